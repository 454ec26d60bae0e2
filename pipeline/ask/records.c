/*
 * Games won, drawn and lost: by opening square, and for one player in all, by opponent and by side.
 */
#include <math.h>

#include "pipeline/ask/inquiry.h"
#include "pipeline/ask/stats/rate.h"
#include "pipeline/base/text.h"

static const Column COLUMNS[] = {
    {"name", TEXT_COLUMN, NEVER_SPARE},
    {"score", 2, NEVER_SPARE},
    {"games", 0, NEVER_SPARE},
    {"wins", 0, NEVER_SPARE},
    {"draws", 0, NEVER_SPARE},
    {"losses", 0, NEVER_SPARE},
    {0},
};

static const PageColumn PAGE[] = {
    {"name", "", "name", 0},         {"score", "Score", "key", SHOW_PERCENT},
    {"games", "Games", "wide", 0},   {"wins", "Won", "", 0},
    {"draws", "Drawn", "", 0},       {"losses", "Lost", "", 0},
    {"wins", "", "bar", SHOW_SPLIT}, {0},
};

#define KEY_TO_BARS                                                                                \
    "games <span class=\"swatch won\">won</span>, <span class=\"swatch drawn\">drawn</span> and "  \
    "<span class=\"swatch lost\">lost</span>."

static void add_record(Table *table, Value name, Score score) {
    int64_t games = score_games(score);
    table_add(table,
              (Value[]){name,
                        games ? value_real(score_points(score) / (double)games) : value_null(),
                        value_int(games), value_int(score.wins), value_int(score.draws),
                        value_int(score.losses)});
}

static void count_opening(void *scores, const ScopeGame *game) {
    const GameKind *kind = game->kind;
    int square = game->moves.len ? game->moves.at[0] - '0' : -1;
    if (!kind->result || !kind->first || !shape_is_classic(kind->options.shape) || square < 0 ||
        square >= CLASSIC_CELLS)
        return;
    Score *score = (Score *)scores + square;
    ++*(kind->result == STATUS_DRAW           ? &score->draws
        : kind->result == (Status)kind->first ? &score->wins
                                              : &score->losses);
}

static bool ask_openings(Inquiry *inquiry, Table *table, Error *error) {
    Score scores[CLASSIC_CELLS] = {{0}};
    int64_t games = 0;
    bool ok = scope_scan(&inquiry->scope, SCAN_GAMES, count_opening, scores, error);
    for (int square = 0; square < CLASSIC_CELLS; square++)
        games += score_games(scores[square]);
    for (int square = 0; games && square < CLASSIC_CELLS; square++)
        add_record(table, value_int(square), scores[square]);
    return ok;
}

const Question ASK_OPENINGS = {
    {COLUMNS, .id = "openings", .title = "Results by opening square",
     .intro = "The share of the points that went to the side that opened there on 3x3, and "
              "its " KEY_TO_BARS,
     .page = PAGE},
    COUNTS_GAMES,
    ask_openings,
};

static void add_tile(Table *table, const char *label, const char *figure) {
    table_add(table, (Value[]){value_string(label), value_string(figure)});
}

static bool ask_place(Inquiry *inquiry, Table *table, Error *error) {
    const Study *study = inquiry->study;
    const Standing *own = NULL;
    int ranked = 0;
    if (!study_work_out(inquiry->study, NEEDS_STANDINGS | NEEDS_FIT, &inquiry->choices, error) &&
        rating_fit_count(&study->fit) <= MOST_RATED)
        return false;
    for (int i = 0; i < BUFFER_COUNT(study->standings, Standing); i++) {
        const Standing *standing = &BUFFER_ITEMS(study->standings, Standing)[i];
        ranked += standing_games(standing) > 0;
        own = standing->player == inquiry->scope.player ? standing : own;
    }
    if (!own || !standing_games(own)) {
        table_remark(table,
                     "No game of theirs against another named player has a result that counts.");
        return true;
    }
    char label[96], figure[96];
    snprintf(label, sizeof label, "place, of %s", count_text(ranked).text);
    add_tile(table, label, count_text(own->rank).text);
    snprintf(label, sizeof label, "points, of %s", count_text(standing_games(own)).text);
    snprintf(figure, sizeof figure, "%.1f",
             score_points((Score){own->wins, own->draws, own->losses}));
    add_tile(table, label, figure);
    snprintf(figure, sizeof figure, "%s\u2009/\u2009%s\u2009/\u2009%s", count_text(own->wins).text,
             count_text(own->draws).text, count_text(own->losses).text);
    add_tile(table, "won, drawn, lost", figure);
    const Rating *rating = rating_fit_find(&study->fit, own->player);
    if (!rating || !rating->is_rated || ratings_lack_anchor(inquiry))
        return true;
    snprintf(label, sizeof label, "rating (%ld to %ld)",
             lround(rating->rating - Z_95 * rating->error),
             lround(rating->rating + Z_95 * rating->error));
    snprintf(figure, sizeof figure, "%ld", lround(rating->rating));
    add_tile(table, study->fit.is_mixed_with_starts ? "rating, with moving first" : label, figure);
    return true;
}

const Question ASK_PLACE = {
    {TILE_COLUMNS, .id = "results", .layout = LAYOUT_TILES}, COUNTS_RESULTS, ask_place};

static void add_opponent(Inquiry *inquiry, Table *table, int opponent) {
    Score score = contest_score(&inquiry->study->scope.league, inquiry->scope.player, opponent);
    if (score_games(score))
        add_record(table, inquiry_name(inquiry, opponent), score);
}

/* The strongest come first, and byes last. */
static bool ask_opponents(Inquiry *inquiry, Table *table, Error *error) {
    const Study *study = inquiry->study;
    bool ok = study_work_out(inquiry->study, NEEDS_STANDINGS, NULL, error);
    for (int i = 0; i < BUFFER_COUNT(study->standings, Standing); i++)
        add_opponent(inquiry, table, BUFFER_ITEMS(study->standings, Standing)[i].player);
    for (int player = 0; player < study->scope.league.players.count; player++)
        if (league_is_bye(&study->scope.league, player))
            add_opponent(inquiry, table, player);
    return ok;
}

const Question ASK_OPPONENTS = {
    {COLUMNS, .id = "opponents", .title = "By opponent",
     .intro = "The share of the points taken, and the " KEY_TO_BARS,
     .more = "opponents. <code>ttt compare</code> lists them all.", .page = PAGE},
    COUNTS_RESULTS,
    ask_opponents,
};

/* Moving first or second has rows of its own only where O started some of the games. */
static bool ask_sides(Inquiry *inquiry, Table *table, Error *error) {
    static const char *const NAMES[] = {"As X", "As O", "Moving first", "Moving second"};
    const League *league = &inquiry->study->scope.league;
    Score scores[COUNT_OF(NAMES)] = {{0}};
    bool ok = study_work_out(inquiry->study, NEEDS_MEETINGS, NULL, error);
    int rows = 0, player = inquiry->scope.player;
    for (int i = 0; i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        int side = meeting->players[1] == player;
        if (meeting->players[side] != player || league_has_bye_in(league, meeting) ||
            !meeting_games(meeting))
            continue;
        score_add(&scores[side], meeting, side);
        if (meeting->first)
            score_add(&scores[meeting->first == (uint32_t)side + MARK_X ? 2 : 3], meeting, side);
        rows = meeting->first == MARK_O || rows > 2 ? 4 : 2;
    }
    for (int i = 0; i < rows; i++)
        add_record(table, value_string(NAMES[i]), scores[i]);
    return ok;
}

const Question ASK_SIDES = {
    {COLUMNS, .id = "sides", .title = "By side", .page = PAGE}, COUNTS_RESULTS, ask_sides};
