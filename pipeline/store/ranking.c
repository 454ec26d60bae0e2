#include "pipeline/store/ranking.h"

#include <stdlib.h>

enum { HAS_PLAYED, POINTS, AMONG_TIED, SONNEBORN_BERGER, WINS };

static const char *const KEY_NAMES[RANK_KEYS] = {NULL, NULL, "head_to_head", "sonneborn_berger",
                                                 "wins"};

static int64_t halves_of(const Meeting *meeting, int side) {
    return 2 * (int64_t)meeting->wins[side] + meeting->draws;
}

static void add_results(const Meeting *meeting, int side, Standing *standing) {
    standing->wins += meeting->wins[side];
    standing->losses += meeting->wins[!side];
    standing->draws += meeting->draws;
    standing->forfeits += meeting->forfeits[side];
    standing->uncounted += meeting->uncounted;
    standing->keys[POINTS] += halves_of(meeting, side);
    standing->keys[WINS] = standing->wins;
    standing->keys[HAS_PLAYED] = standing_games(standing) > 0;
    if (meeting->first == (uint32_t)side + MARK_X) {
        standing->games_first += meeting_games(meeting);
        standing->halves_first += halves_of(meeting, side);
    }
}

static bool are_tied(const Standing *a, const Standing *b) {
    return a->keys[HAS_PLAYED] && b->keys[HAS_PLAYED] && a->keys[POINTS] == b->keys[POINTS];
}

static void add_tie_breaks(const Meeting *meeting, int side, Standing *standing,
                           const Standing *opponent) {
    standing->keys[SONNEBORN_BERGER] += halves_of(meeting, side) * opponent->keys[POINTS];
    if (are_tied(standing, opponent))
        standing->keys[AMONG_TIED] += halves_of(meeting, side);
}

/* The players on one number of points. */
typedef struct {
    int64_t players, pairs_that_met;
} Tie;

static bool count_ties(const League *league, const Standing *all, Dict *ties) {
    Dict pairs = DICT_OF(char);
    bool ok = true;
    for (int player = 0; ok && player < league->players.count; player++) {
        Tie *tie = dict_put(ties, KEY_OF(all[player].keys[POINTS]));
        ok = tie;
        if (ok)
            tie->players += all[player].keys[HAS_PLAYED];
    }
    for (int i = 0; ok && i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        int x = meeting->players[0], o = meeting->players[1], known = pairs.count;
        if (!meeting_games(meeting) || !are_tied(&all[x], &all[o]))
            continue;
        int pair[2] = {x < o ? x : o, x < o ? o : x};
        Tie *tie = dict_value(ties, dict_find(ties, KEY_OF(all[x].keys[POINTS])));
        ok = dict_add(&pairs, KEY_OF(pair)) >= 0;
        tie->pairs_that_met += pairs.count - known;
    }
    dict_destroy(&pairs);
    return ok;
}

/* Points among the tied say nothing of a player who did not meet the others. */
static bool drop_incomplete_head_to_head(const League *league, Standing *all, Error *error) {
    Dict ties = DICT_OF(Tie);
    bool ok = count_ties(league, all, &ties) || fail_memory(error);
    for (int player = 0; ok && player < league->players.count; player++) {
        const Tie *tie = dict_value(&ties, dict_find(&ties, KEY_OF(all[player].keys[POINTS])));
        if (tie->pairs_that_met < tie->players * (tie->players - 1) / 2)
            all[player].keys[AMONG_TIED] = 0;
    }
    dict_destroy(&ties);
    return ok;
}

/* The first key on which two players differ, or RANK_KEYS. */
static int parting_key(const Standing *a, const Standing *b) {
    int key = 0;
    while (key < RANK_KEYS && a->keys[key] == b->keys[key])
        key++;
    return key;
}

static int best_first(const void *one, const void *other) {
    const Standing *a = one, *b = other;
    int key = parting_key(a, b);
    return key == RANK_KEYS ? a->player - b->player : a->keys[key] > b->keys[key] ? -1 : 1;
}

static void place(Standing *standings, int count) {
    qsort(standings, (size_t)count, sizeof *standings, best_first);
    for (int i = 0; i < count; i++) {
        int above = i > 0 ? parting_key(&standings[i], &standings[i - 1]) : POINTS;
        int below = i + 1 < count ? parting_key(&standings[i], &standings[i + 1]) : POINTS;
        int last_needed = above > below ? above : below;
        standings[i].rank = i > 0 && above == RANK_KEYS ? standings[i - 1].rank : i + 1;
        standings[i].decided_by = last_needed < RANK_KEYS ? KEY_NAMES[last_needed] : NULL;
    }
}

bool ranking_of(const League *league, Buffer *standings, Error *error) {
    const Meeting *meetings = league_meetings(league);
    int count = league_meeting_count(league), kept = 0;
    standings->len = 0;
    Standing *all = buffer_push(standings, (size_t)league->players.count * sizeof *all);
    if (!all)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            if (!league_is_bye(league, meetings[i].players[side]))
                add_results(&meetings[i], side, &all[meetings[i].players[side]]);
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            add_tie_breaks(&meetings[i], side, &all[meetings[i].players[side]],
                           &all[meetings[i].players[!side]]);
    if (!drop_incomplete_head_to_head(league, all, error))
        return false;
    for (int player = 0; player < league->players.count; player++)
        if (standing_games(&all[player]) || all[player].uncounted) {
            all[kept] = all[player];
            all[kept++].player = player;
        }
    standings->len = (size_t)kept * sizeof *all;
    place(all, kept);
    return true;
}

void ranking_values(const League *league, const Standing *standing,
                    Value values[STANDING_COLUMNS]) {
    int64_t games = standing_games(standing);
    double points = (double)standing->keys[POINTS] / 2;
    const Value row[STANDING_COLUMNS] = {
        games ? value_int(standing->rank) : value_null(),
        value_span(dict_key(&league->players, standing->player)),
        value_int(games),
        value_int(standing->wins),
        value_int(standing->draws),
        value_int(standing->losses),
        value_real(points),
        games ? value_real(points / (double)games) : value_null(),
        value_real((double)standing->keys[SONNEBORN_BERGER] / 4),
        value_int(standing->forfeits),
        value_int(standing->uncounted),
        value_int(standing->games_first),
        value_real((double)standing->halves_first / 2),
        value_string(standing->decided_by),
    };
    memcpy(values, row, sizeof row);
}

bool ranking_store(sqlite3 *db, Error *error) {
    League league;
    Buffer standings = {0};
    bool ok = league_init(&league, db, error) && league_add_all(&league, db, error) &&
              ranking_of(&league, &standings, error) &&
              sql_run(db, SQL_CLEAR_STANDINGS, NO_VALUES, error);
    Query insert = ok ? query_start(db, SQL_INSERT_STANDING, NO_VALUES) : (Query){0};
    for (int i = 0; ok && i < BUFFER_COUNT(standings, Standing); i++) {
        Value values[STANDING_COLUMNS];
        ranking_values(&league, &BUFFER_ITEMS(standings, Standing)[i], values);
        ok = query_run(&insert, (Values){values, STANDING_COLUMNS}, error);
    }
    query_free(&insert);
    buffer_destroy(&standings);
    league_destroy(&league);
    return ok;
}
