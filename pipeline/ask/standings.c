#include "pipeline/ask/standings.h"

#include <stdlib.h>

#include "pipeline/ask/stats/rate.h"
#include "pipeline/base/text.h"

enum { MOST_NAMED = 10 };

const Column STANDING_COLUMN_LIST[STANDING_TABLE_COLUMNS] = {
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
    {"score_low", 3},
    {"score_high", 3},
};

const uint8_t STANDING_SPARE_COLUMNS[STANDING_TABLE_COLUMNS] = {
    [8] = SPARE_IF_WIDE + 1,  [9] = SPARE_IF_WIDE + 2,  [10] = SPARE_IF_WIDE + 3,
    [11] = SPARE_IF_WIDE + 5, [12] = SPARE_IF_WIDE + 5, [13] = SPARE_IF_WIDE,
    [14] = SPARE_IF_WIDE + 4, [15] = SPARE_IF_WIDE + 4,
};

const Measure SCORE_MEASURE = {"Score", .is_share = true, .player = 1, .value = 7, .low = 14};

void standings_values(const League *league, const Standing *standing,
                      Value values[STANDING_TABLE_COLUMNS]) {
    RateEstimate score = rate_of_points(standing->wins, standing->draws, standing->losses);
    ranking_values(league, standing, values);
    values[STANDING_COLUMNS] = standing_games(standing) ? value_real(score.low) : value_null();
    values[STANDING_COLUMNS + 1] = standing_games(standing) ? value_real(score.high) : value_null();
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
             low++)
            score_add(&score, &meetings[low], side);
    }
    return score;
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

void standings_write_uneven(const League *league, const Buffer *standings, Buffer *out) {
    const Standing *all = BUFFER_ITEMS(*standings, Standing);
    int count = BUFFER_COUNT(*standings, Standing);
    while (count > 0 && !standing_games(&all[count - 1]))
        count--;
    if (count < 3 || (int64_t)count * (count - 1) / 4 > league_meeting_count(league))
        return;
    int *places = calloc((size_t)league->players.count + 1, sizeof *places);
    uint32_t *met = calloc((size_t)count * (size_t)count, sizeof *met);
    out->failed |= !places || !met;
    if (places && met) {
        for (int i = 0; i < count; i++)
            places[all[i].player] = i;
        for (const Meeting *meeting = league_meetings(league);
             meeting < league_meetings(league) + league_meeting_count(league); meeting++) {
            if (league_has_bye_in(league, meeting) || !meeting_games(meeting))
                continue;
            int a = places[meeting->players[0]], b = places[meeting->players[1]];
            met[a < b ? a * count + b : b * count + a] += (uint32_t)meeting_games(meeting);
        }
        write_uneven(league, all, count, met, out);
    }
    free(places);
    free(met);
}

void standings_write_look_alikes(const League *league, const Buffer *standings, Buffer *out) {
    const Standing *all = BUFFER_ITEMS(*standings, Standing);
    int count = BUFFER_COUNT(*standings, Standing);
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
