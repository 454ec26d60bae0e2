#include "pipeline/store/ranking.h"

#include <stdlib.h>

#include "pipeline/base/spill.h"

enum { HAS_PLAYED, POINTS, AMONG_TIED, SONNEBORN_BERGER, WINS };

static const char *const KEY_NAMES[RANK_KEYS] = {NULL, NULL, "head_to_head", "sonneborn_berger",
                                                 "wins"};

static int64_t halves_of(const Meeting *meeting, int side) {
    return 2 * (int64_t)meeting->wins[side] + meeting->draws;
}

/* The players on one number of points. */
typedef struct {
    int64_t players, pairs_that_met;
} Tie;

/* What the tie-breaks need of a meeting. Arrays go X, O. */
typedef struct {
    int32_t players[2];
    uint32_t halves[2];
} Score;

/*
 * Tie-breaks depend on everyone's points, so they take a second pass. It goes over the scores that
 * the first one set aside, which is quicker than the database and needs no more memory.
 */
typedef struct {
    const League *league;
    Standing *all; /* by player */
    Spill scores;
    Dict ties;  /* from points to Tie */
    Dict pairs; /* of tied players who met */
    Error *error;
    bool failed;
} Ranker;

static void add_results(void *context, const Meeting *meeting) {
    Ranker *ranker = context;
    Score score = {{meeting->players[0], meeting->players[1]},
                   {(uint32_t)halves_of(meeting, 0), (uint32_t)halves_of(meeting, 1)}};
    if (meeting_games(meeting) && !ranker->failed)
        ranker->failed = !spill_add(&ranker->scores, &score, ranker->error);
    for (int side = 0; side < 2; side++) {
        Standing *standing = &ranker->all[meeting->players[side]];
        if (league_is_bye(ranker->league, meeting->players[side]))
            continue;
        standing->wins += meeting->wins[side];
        standing->losses += meeting->wins[!side];
        standing->draws += meeting->draws;
        standing->forfeits += meeting->forfeits[side];
        standing->uncounted += meeting->uncounted;
        standing->keys[POINTS] += halves_of(meeting, side);
        if (meeting->first == (uint32_t)side + MARK_X) {
            standing->games_first += meeting_games(meeting);
            standing->halves_first += halves_of(meeting, side);
        }
    }
}

static void count_ties(Ranker *ranker) {
    for (int player = 0; player < ranker->league->players.count; player++) {
        Standing *standing = &ranker->all[player];
        standing->keys[WINS] = standing->wins;
        standing->keys[HAS_PLAYED] = standing_games(standing) > 0;
        Tie *tie = dict_put(&ranker->ties, KEY_OF(standing->keys[POINTS]));
        tie->players += standing->keys[HAS_PLAYED];
    }
}

static Tie *tie_of(const Ranker *ranker, const Standing *standing) {
    return dict_value(&ranker->ties, dict_find(&ranker->ties, KEY_OF(standing->keys[POINTS])));
}

static bool add_tie_breaks(void *context, const void *item, Error *error) {
    (void)error;
    Ranker *ranker = context;
    const Score *score = item;
    int x = score->players[0], o = score->players[1], known = ranker->pairs.count;
    Standing *a = &ranker->all[x], *b = &ranker->all[o];
    a->keys[SONNEBORN_BERGER] += score->halves[0] * b->keys[POINTS];
    b->keys[SONNEBORN_BERGER] += score->halves[1] * a->keys[POINTS];
    if (a->keys[POINTS] != b->keys[POINTS] || !a->keys[HAS_PLAYED] || !b->keys[HAS_PLAYED])
        return true;
    Tie *tie = tie_of(ranker, a);
    if (standing_games(a) + 1 < tie->players) /* too few to have met them all */
        return true;
    int pair[2] = {x < o ? x : o, x < o ? o : x};
    dict_add(&ranker->pairs, KEY_OF(pair));
    tie->pairs_that_met += ranker->pairs.count - known;
    a->keys[AMONG_TIED] += score->halves[0];
    b->keys[AMONG_TIED] += score->halves[1];
    return true;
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

/* Goes over the league's own meetings, or over those in `db` if that is given. */
static bool add_all_results(Ranker *ranker, sqlite3 *db, Error *error) {
    if (db)
        return league_scan(ranker->league, db, add_results, ranker, error) && !ranker->failed;
    for (int i = 0; i < league_meeting_count(ranker->league); i++)
        add_results(ranker, &league_meetings(ranker->league)[i]);
    return !ranker->failed;
}

static bool rank(const League *league, sqlite3 *db, Buffer *standings, Error *error) {
    standings->len = 0;
    Standing *all = buffer_push(standings, (size_t)league->players.count * sizeof *all);
    Ranker ranker = {.league = league,
                     .all = all,
                     .scores = {.item_size = sizeof(Score), .has_one_part = true},
                     .ties = DICT_OF(Tie),
                     .pairs = DICT_OF(char),
                     .error = error};
    bool ok = add_all_results(&ranker, db, error);
    count_ties(&ranker);
    ok = ok && spill_visit(&ranker.scores, add_tie_breaks, &ranker, error);
    int kept = 0;
    for (int player = 0; ok && player < league->players.count; player++) {
        const Tie *tie = tie_of(&ranker, &all[player]);
        if (tie->pairs_that_met < tie->players * (tie->players - 1) / 2)
            all[player].keys[AMONG_TIED] = 0;
        if (standing_games(&all[player]) || all[player].uncounted) {
            all[kept] = all[player];
            all[kept++].player = player;
        }
    }
    standings->len = (size_t)kept * sizeof *all;
    place(all, kept);
    spill_destroy(&ranker.scores);
    dict_destroy(&ranker.ties);
    dict_destroy(&ranker.pairs);
    return ok;
}

bool ranking_of(const League *league, Buffer *standings, Error *error) {
    return rank(league, NULL, standings, error);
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
    bool ok = league_init(&league, db, error) && rank(&league, db, &standings, error) &&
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
