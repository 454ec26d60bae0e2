/* Who has the most points, and what each player took from each other. */
#include <stdlib.h>

#include "pipeline/ask/findings.h"
#include "pipeline/ask/repetition.h"
#include "pipeline/ask/stats/rate.h"
#include "pipeline/base/text.h"

enum { MOST_NAMED = 10, MOST_CROSSED = 2000, MOST_CROSSED_ON_A_PAGE = 20, CROSS_LEADING = 3 };

typedef enum { ILLEGAL, VOID, DISPUTED, DUPLICATE, NO_RESULT, UNNAMED, SELF_PLAY, REASONS } Reason;

static Reason why_no_result(const GameKind *kind) {
    return strcmp(kind->basis, "ruling") == 0     ? VOID
           : strcmp(kind->basis, "conflict") == 0 ? DISPUTED
           : kind->is_duplicate                   ? DUPLICATE
           : kind->verdict == STATUS_ILLEGAL      ? ILLEGAL
                                                  : NO_RESULT;
}

/* The first cause that fits is counted, so that a fault is not lost among games of self-play. */
static void count_cause(void *context, const ScopeGame *game) {
    int64_t *games = context;
    if (!game->kind->result)
        games[why_no_result(game->kind)]++;
    else if (game->players[0] < 0 || game->players[1] < 0)
        games[UNNAMED]++;
    else if (game->players[0] == game->players[1])
        games[SELF_PLAY]++;
}

static bool write_left_out(const Scope *scope, Buffer *out, Error *error) {
    static const char *const WORDS[REASONS] = {
        "illegal",        "ruled void",          "in dispute",  "logged twice",
        "with no result", "with a name missing", "of self-play"};
    int64_t counted = 0, all = scope_game_count(scope), games[REASONS] = {0};
    for (int i = 0; i < league_meeting_count(&scope->league); i++)
        counted += meeting_games(&league_meetings(&scope->league)[i]);
    if (all == counted)
        return true;
    if (!scope_scan(scope, SCAN_GAMES, count_cause, games, error))
        return false;
    buffer_printf(out, "%s game%s counted, %s left out", COUNTED(counted),
                  count_text(all - counted).text);
    for (int cause = 0, written = 0; cause < REASONS; cause++)
        if (games[cause])
            buffer_printf(out, "%s %s %s", written++ ? "," : ":", count_text(games[cause]).text,
                          WORDS[cause]);
    buffer_add_text(out, ".\n");
    if (!scope->league.players.count)
        buffer_add_text(out, "No game names its players; load the log again with --map x=COLUMN "
                             "--map o=COLUMN or, if one player kept it, with --set keeper=NAME.\n");
    return true;
}

static Excerpt name_of(const League *league, int player) {
    return span_excerpt(dict_key(&league->players, player));
}

/* It is a round robin if most pairs met, and equally often. `met` is by the players' places. */
static void write_odd_pairs(const League *league, const Standing *all, int count,
                            const uint32_t *met, Buffer *out) {
    int64_t usual = 0, lead = 0, pairs = 0, odd = 0;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++, pairs++) { /* Boyer and Moore's majority vote */
            usual = lead ? usual : met[a * count + b];
            lead += met[a * count + b] == usual ? 1 : -1;
        }
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++)
            odd += met[a * count + b] != usual;
    if (!usual || !odd || odd * 2 >= pairs)
        return;
    buffer_printf(out, "Most pairs met in %s counted game%s, but", COUNTED(usual));
    for (int a = 0, named = 0; a < count; a++)
        for (int b = a + 1; b < count; b++)
            if (met[a * count + b] != usual && named++ < MOST_NAMED)
                buffer_printf(out, "%s %s and %s in %s", named > 1 ? "," : "",
                              name_of(league, all[a].player).text,
                              name_of(league, all[b].player).text,
                              count_text(met[a * count + b]).text);
    buffer_printf(
        out, odd > MOST_NAMED ? ", and %s more pairs differ; ttt compare lists them all.\n" : ".\n",
        count_text(odd - MOST_NAMED).text);
}

static void write_uneven(const Study *study, Buffer *out) {
    const League *league = &study->scope.league;
    const Standing *all = BUFFER_ITEMS(study->standings, Standing);
    int count = BUFFER_COUNT(study->standings, Standing);
    while (count > 0 && !standing_games(&all[count - 1]))
        count--;
    if (count < 3 || (int64_t)count * (count - 1) / 4 > league_meeting_count(league))
        return;
    int *places = memory_new((size_t)league->players.count * sizeof *places);
    uint32_t *met = memory_new((size_t)count * (size_t)count * sizeof *met);
    for (int i = 0; i < count; i++)
        places[all[i].player] = i;
    for (int i = 0; i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        int a = places[meeting->players[0]], b = places[meeting->players[1]];
        if (!league_has_bye_in(league, meeting))
            met[a < b ? a * count + b : b * count + a] += (uint32_t)meeting_games(meeting);
    }
    write_odd_pairs(league, all, count, met, out);
    free(places);
    free(met);
}

/* An earlier release kept such names apart. Two who met each other are not one player. */
static void write_look_alikes(const Study *study, Table *table) {
    const League *league = &study->scope.league;
    Dict seen = DICT_OF(int);
    Buffer folded = {0};
    for (int i = 0, named = 0; i < BUFFER_COUNT(study->standings, Standing) && named < MOST_NAMED;
         i++) {
        int player = BUFFER_ITEMS(study->standings, Standing)[i].player;
        folded.len = 0;
        text_add_folded(&folded, dict_key(&league->players, player));
        int *first = dict_put(&seen, buffer_span(&folded));
        if (!*first)
            *first = player + 1;
        else if (!score_games(contest_score(league, player, *first - 1)) && ++named)
            table_remark(table,
                         "'%s' and '%s' differ only in letter case; if they are one player, join "
                         "them with ttt alias.",
                         name_of(league, *first - 1).text, name_of(league, player).text);
    }
    dict_destroy(&seen);
    buffer_destroy(&folded);
}

/* The two tables have the same remarks, which a report gives under the first. */
static bool answer_with_remarks(Inquiry *inquiry, Table *table, unsigned needs, Answer answer,
                                Error *error) {
    Summary summary = {0};
    bool ok = study_work_out(inquiry->study, NEEDS_STANDINGS, NULL, error) &&
              write_left_out(&inquiry->study->scope, &table->remarks, error) &&
              inquiry_answer(inquiry, table, needs | MIXES_BOARDS, answer, NULL, error) &&
              (inquiry->keeps_slice || findings_count(inquiry, &summary, error));
    int64_t errors = summary_errors(&summary);
    if (errors)
        table_remark(table, "%s error%s unsettled; see ttt check.", count_text(errors).text,
                     errors == 1 ? " is" : "s are");
    if (ok && inquiry->study == &inquiry->whole)
        write_look_alikes(inquiry->study, table);
    return ok;
}

static bool add_standings(Inquiry *inquiry, Table *table, void *state, Error *error) {
    const Study *study = inquiry->study;
    (void)state, (void)error;
    for (int i = 0; i < BUFFER_COUNT(study->standings, Standing); i++) {
        const Standing *standing = &BUFFER_ITEMS(study->standings, Standing)[i];
        Value values[STANDING_COLUMNS + 2];
        ranking_values(&study->scope.league, standing, values);
        values[STANDING_COLUMNS] = values[STANDING_COLUMNS + 1] = value_null();
        if (standing_games(standing)) {
            RateEstimate score = rate_of_points(standing->wins, standing->draws, standing->losses,
                                                study_share(study, standing->player));
            values[STANDING_COLUMNS] = value_real(score.low);
            values[STANDING_COLUMNS + 1] = value_real(score.high);
        }
        if (table->format == FORMAT_HTML && span_has(span_of(standing->decided_by), '_'))
            values[STANDING_COLUMNS - 1] =
                value_string(*standing->decided_by == 'h' ? "head to head" : "Sonneborn-Berger");
        if (scope_has_player(&inquiry->scope, standing->player))
            table_add(table, values);
    }
    write_uneven(study, &table->remarks);
    if (table->format != FORMAT_HTML)
        repetition_write(&study->scope.league, &study->shares, &table->remarks);
    return true;
}

static bool ask_standings(Inquiry *inquiry, Table *table, Error *error) {
    return answer_with_remarks(inquiry, table, NEEDS_STANDINGS | NEEDS_SHARES, add_standings,
                               error);
}

static const Column STANDINGS_COLUMNS[] = {
    {"rank", 0, NEVER_SPARE},
    {"player", TEXT_COLUMN, NEVER_SPARE},
    {"games", 0, NEVER_SPARE},
    {"wins", 0, NEVER_SPARE},
    {"draws", 0, NEVER_SPARE},
    {"losses", 0, NEVER_SPARE},
    {"points", 1, NEVER_SPARE},
    {"score", 3, NEVER_SPARE},
    {"sonneborn_berger", 2, SPARE_IF_WIDE + 1},
    {"forfeits", 0, SPARE_IF_WIDE + 2},
    {"uncounted", 0, SPARE_IF_WIDE + 3},
    {"games_first", 0, SPARE_IF_WIDE + 5},
    {"points_first", 1, SPARE_IF_WIDE + 5},
    {"decided_by", TEXT_COLUMN, SPARE_IF_WIDE},
    {"score_low", 3, SPARE_IF_WIDE + 4},
    {"score_high", 3, SPARE_IF_WIDE + 4},
    {0},
};

static const PageColumn STANDINGS_PAGE[] = {
    {"rank", "#", "rank", 0},
    {"player", "Player", "name", 0},
    {"points", "Points", "key", 0},
    {"games", "Games", "wide", 0},
    {"wins", "Won", "", 0},
    {"draws", "Drawn", "", 0},
    {"losses", "Lost", "", 0},
    {"score", "Score", "wide", 0},
    {"forfeits", "Forfeits", "wide", SHOW_IF_ANY},
    {"sonneborn_berger", "Sonneborn-Berger", "wide", 0},
    {"decided_by", "Tie broken by", "wide text", SHOW_IF_ANY},
    {0},
};

const Question ASK_STANDINGS = {
    {STANDINGS_COLUMNS,
     {{"Score", .is_share = true, .player = 1, .value = 7, .low = STANDING_COLUMNS}},
     .widest = 100,
     .id = "standings",
     .title = "Standings",
     .intro =
         "A win is 1 point and a draw a half. Ties break by points among the tied if they have "
         "all met, then by Sonneborn-Berger, which adds up the points of those you beat, then by "
         "wins.",
     .more = "players. <code>ttt standings</code> lists them all.",
     .page = STANDINGS_PAGE},
    COUNTS_RESULTS,
    ask_standings,
};

static bool add_crosstable(Inquiry *inquiry, Table *table, void *state, Error *error) {
    const Study *study = inquiry->study;
    const Standing *all = BUFFER_ITEMS(study->standings, Standing);
    int count = BUFFER_COUNT(study->standings, Standing),
        places = table_column_count(table) - table->leading - CROSS_LEADING;
    Value *values = memory_new((size_t)(CROSS_LEADING + places) * sizeof *values);
    (void)state, (void)error;
    for (int row = 0; row < count && row < places; row++) {
        values[0] = value_int(row + 1);
        values[1] = inquiry_name(inquiry, all[row].player);
        values[2] =
            value_real(score_points((Score){all[row].wins, all[row].draws, all[row].losses}));
        for (int i = 0; i < places; i++) {
            Score score = i < count
                              ? contest_score(&study->scope.league, all[row].player, all[i].player)
                              : (Score){0};
            bool shows_gap = table->format == FORMAT_TABLE && i < count;
            values[CROSS_LEADING + i] =
                score_games(score) ? value_of_games(score_points(score), score_games(score))
                : shows_gap        ? value_string(i == row ? "-" : ".")
                                   : value_null();
        }
        table_add(table, values);
    }
    table->left_out += count > places ? count - places : 0;
    free(values);
    if (table->format != FORMAT_HTML)
        write_uneven(study, &table->remarks);
    return true;
}

/* Opponents are headed by their place, which is short and cannot clash with another column. */
static bool ask_crosstable(Inquiry *inquiry, Table *table, Error *error) {
    if (!study_work_out(inquiry->study, NEEDS_STANDINGS, NULL, error))
        return false;
    int places = BUFFER_COUNT(inquiry->study->standings, Standing); /* no slice has more */
    if (table->format == FORMAT_HTML && places > MOST_CROSSED_ON_A_PAGE)
        places = MOST_CROSSED_ON_A_PAGE;
    if (places > MOST_CROSSED)
        return fail(error,
                    "a crosstable takes at most 2,000 players, and there are %s; narrow it with "
                    "--where, or query the pairings view",
                    count_text(places).text);
    for (int i = 1; i <= places; i++) {
        char name[12];
        snprintf(name, sizeof name, "%d", i);
        table_add_column(table, (Column){name, 1, NEVER_SPARE});
    }
    if (table->format != FORMAT_HTML)
        return answer_with_remarks(inquiry, table, NEEDS_STANDINGS, add_crosstable, error);
    return places <= 2 || add_crosstable(inquiry, table, NULL, error);
}

const Question ASK_CROSSTABLE = {
    {(const Column[]){{"place", 0, NEVER_SPARE},
                      {"player", TEXT_COLUMN, NEVER_SPARE},
                      {"points", 1, NEVER_SPARE},
                      {0}},
     .id = "crosstable", .title = "Crosstable",
     .intro = "The points that each row's player took from each column's, over the games they "
              "played. Blue is more than half, orange less.",
     .more = "players. <code>ttt standings --cross</code> has them all.",
     .page = (const PageColumn[]){{"place", "", "rank", 0},
                                  {"player", "Player", "name", 0},
                                  {"points", "Points", "key", 0},
                                  {"1", NULL, "met", SHOW_OF_GAMES},
                                  {0}}},
    COUNTS_RESULTS,
    ask_crosstable,
};
