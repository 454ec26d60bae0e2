#include "pipeline/report/standings.h"

#include <stdlib.h>

#include "pipeline/base/text.h"

enum { MOST_NAMED = 10, MOST_CROSSED = 2000 };

const Column STANDING_COLUMN_LIST[STANDING_COLUMNS] = {
    {"rank", 0},
    {"player", TEXT_COLUMN},
    {"games", 0},
    {"wins", 0},
    {"draws", 0},
    {"losses", 0},
    {"points", 1},
    {"score", 3},
    {"sonneborn_berger", 2},
    {"forfeits", 0},
    {"uncounted", 0},
    {"games_first", 0},
    {"points_first", 1},
    {"decided_by", TEXT_COLUMN},
};

bool standings_print(const League *league, const Buffer *standings, Format format, Error *error) {
    Table table = table_start(stdout, format, STANDING_COLUMN_LIST, STANDING_COLUMNS);
    for (int i = 0; i < BUFFER_COUNT(*standings, Standing); i++) {
        Value values[STANDING_COLUMNS];
        ranking_values(league, &BUFFER_ITEMS(*standings, Standing)[i], values);
        table_add(&table, values);
    }
    return table_finish(&table, error);
}

Score standings_score(const League *league, int player, int opponent) {
    const Meeting *meetings = league_meetings(league);
    int count = league_meeting_count(league);
    Score score = {0};
    for (int side = 0; side < 2; side++) {
        Meeting wanted = {.players = {side ? opponent : player, side ? player : opponent}};
        int low = 0;
        for (int high = count; low < high;) {
            int middle = low + (high - low) / 2;
            if (meeting_compare(&meetings[middle], &wanted) < 0)
                low = middle + 1;
            else
                high = middle;
        }
        for (; low < count && meetings[low].players[0] == wanted.players[0] &&
               meetings[low].players[1] == wanted.players[1];
             low++) {
            score.games += meeting_games(&meetings[low]);
            score.halves += 2 * (int64_t)meetings[low].wins[side] + meetings[low].draws;
        }
    }
    return score;
}

enum { LEADING = 3, LABEL_SIZE = 12 };

static void add_cross_row(Table *table, const League *league, const Standing *all, int count,
                          int row, Value *values) {
    Value standing[STANDING_COLUMNS];
    ranking_values(league, &all[row], standing);
    values[0] = value_int(row + 1);
    values[1] = standing[1];
    values[2] = standing[6];
    for (int i = 0; i < count; i++) {
        Score score = standings_score(league, all[row].player, all[i].player);
        values[LEADING + i] = score.games                     ? value_real((double)score.halves / 2)
                              : table->format == FORMAT_TABLE ? value_string(i == row ? "-" : ".")
                                                              : value_null();
    }
    table_add(table, values);
}

/* Opponents are headed by their place, which is short, and cannot clash with another column's name.
 */
bool standings_print_cross(const League *league, const Buffer *standings, Format format,
                           Error *error) {
    int count = BUFFER_COUNT(*standings, Standing);
    if (count > MOST_CROSSED)
        return fail(error,
                    "a crosstable takes at most 2,000 players, and there are %s; narrow it with "
                    "--where, or query the pairings view",
                    count_text(count).text);
    Column *columns = calloc((size_t)count + LEADING, sizeof *columns);
    Value *values = calloc((size_t)count + LEADING, sizeof *values);
    char(*labels)[LABEL_SIZE] = calloc((size_t)count + 1, LABEL_SIZE);
    bool ok = (columns && values && labels) || fail_memory(error);
    if (ok) {
        memcpy(columns,
               (const Column[LEADING]){{"place", 0}, {"player", TEXT_COLUMN}, {"points", 1}},
               LEADING * sizeof *columns);
        for (int i = 0; i < count; i++) {
            snprintf(labels[i], LABEL_SIZE, "%d", i + 1);
            columns[LEADING + i] = (Column){labels[i], 1};
        }
        Table table = table_start(stdout, format, columns, count + LEADING);
        for (int row = 0; row < count; row++)
            add_cross_row(&table, league, BUFFER_ITEMS(*standings, Standing), count, row, values);
        ok = table_finish(&table, error);
    }
    free(columns);
    free(values);
    free(labels);
    return ok;
}

static Excerpt name_of(const League *league, int player) {
    return span_excerpt(dict_key(&league->players, player));
}

/* It is a round robin if most pairs met, and equally often. `met` is by the players' places. */
static void write_uneven(const League *league, const Standing *all, int count, const uint32_t *met,
                         Buffer *out) {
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
    buffer_printf(out,
                  odd > MOST_NAMED ? ", and %s more pairs differ; the pairings view has them all.\n"
                                   : ".\n",
                  count_text(odd - MOST_NAMED).text);
}

static void note_uneven(const League *league, const Standing *all, int count, Buffer *out) {
    if (count < 3 || (int64_t)count * (count - 1) / 4 > league_meeting_count(league))
        return;
    int *places = calloc((size_t)league->players.count, sizeof *places);
    uint32_t *met = calloc((size_t)count * (size_t)count, sizeof *met);
    out->failed |= !places || !met;
    if (places && met) {
        for (int i = 0; i < count; i++)
            places[all[i].player] = i;
        for (const Meeting *meeting = league_meetings(league);
             meeting < league_meetings(league) + league_meeting_count(league); meeting++) {
            int a = places[meeting->players[0]], b = places[meeting->players[1]];
            met[a < b ? a * count + b : b * count + a] += (uint32_t)meeting_games(meeting);
        }
        write_uneven(league, all, count, met, out);
    }
    free(places);
    free(met);
}

static void note_look_alikes(const League *league, const Standing *all, int count, Buffer *out) {
    Dict seen = DICT_OF(int);
    Buffer folded = {0};
    for (int i = 0, named = 0; i < count && named < MOST_NAMED && !out->failed; i++) {
        folded.len = 0;
        text_add_folded(&folded, dict_key(&league->players, all[i].player));
        int *first = dict_put(&seen, buffer_span(&folded));
        out->failed |= !first || folded.failed;
        if (first && !*first)
            *first = all[i].player + 1;
        else if (first && ++named)
            buffer_printf(out,
                          "'%s' and '%s' differ only in letter case; if they are one player, join "
                          "them with ttt alias.\n",
                          name_of(league, *first - 1).text, name_of(league, all[i].player).text);
    }
    dict_destroy(&seen);
    buffer_destroy(&folded);
}

void standings_write_notes(const League *league, const Buffer *standings, const Summary *summary,
                           Buffer *out) {
    const Standing *all = BUFFER_ITEMS(*standings, Standing);
    int count = BUFFER_COUNT(*standings, Standing);
    int64_t counted = 0, errors = summary_errors(summary);
    for (int i = 0; i < league_meeting_count(league); i++)
        counted += meeting_games(&league_meetings(league)[i]);
    buffer_printf(
        out, "%s game%s counted, %s left out%s.\n", COUNTED(counted),
        count_text(summary->games - counted).text,
        summary->games > counted ? " for want of a result, or of two different named players" : "");
    if (summary->games && !league->players.count)
        buffer_add_text(
            out,
            "No game names its players; load the log again with --map x=COLUMN --map o=COLUMN.\n");
    buffer_printf(out, "%s error%s unsettled%s.\n", count_text(errors).text,
                  errors == 1 ? " is" : "s are", errors ? "; see ttt check" : "");
    note_uneven(league, all, count, out);
    note_look_alikes(league, all, count, out);
}
