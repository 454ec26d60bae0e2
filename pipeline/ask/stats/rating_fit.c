#include "pipeline/ask/stats/rating_fit.h"

#include <math.h>
#include <stdlib.h>

#include "pipeline/ask/stats/bradley_terry.h"
#include "pipeline/ask/stats/rate.h"
#include "pipeline/base/text.h"

static const double ELO_SCALE = 400 / M_LN10;

/* A bit for each player that each player has scored against. */
typedef struct {
    uint64_t *bits;
    size_t words; /* a row */
} Reach;

static uint64_t *row_of(const Reach *reach, int player) {
    return reach->bits + (size_t)player * reach->words;
}
static bool reaches(const Reach *reach, int from, int to) {
    return row_of(reach, from)[to / 64] >> to % 64 & 1;
}
static void connect(Reach *reach, int from, int to) {
    row_of(reach, from)[to / 64] |= UINT64_C(1) << to % 64;
}

/* Warshall's transitive closure. */
static void close_over(Reach *reach, int players) {
    for (int via = 0; via < players; via++) {
        connect(reach, via, via);
        for (int from = 0; from < players; from++)
            if (reaches(reach, from, via))
                for (size_t word = 0; word < reach->words; word++)
                    row_of(reach, from)[word] |= row_of(reach, via)[word];
    }
}

/* `pools` holds each player's first pool-mate, and `sizes` is by that player. */
static void number_by_size(int *pools, int *sizes, int players) {
    int *numbers = sizes + players;
    for (int i = 0; i < players; i++)
        for (int other = 0; other < players && sizes[i]; other++)
            numbers[i] += sizes[other] > sizes[i] || (sizes[other] == sizes[i] && other < i);
    for (int i = 0; i < players; i++)
        pools[i] = numbers[pools[i]];
}

/*
 * Two players share a pool if each has scored against the other, directly or through others. Only
 * then is the gap between them finite (Ford, American Mathematical Monthly 64, 1957). Pools are
 * numbered from 0, the largest first.
 */
static void find_pools(const Pairing *pairings, int pairing_count, int players, int *pools) {
    Reach reach = {.words = (size_t)players / 64 + 1};
    reach.bits = memory_new((size_t)players * reach.words * sizeof *reach.bits);
    int *sizes = memory_new(2 * (size_t)players * sizeof *sizes);
    for (const Pairing *pairing = pairings; pairing < pairings + pairing_count; pairing++) {
        if (pairing->wins || pairing->draws)
            connect(&reach, pairing->a, pairing->b);
        if (pairing->losses || pairing->draws)
            connect(&reach, pairing->b, pairing->a);
    }
    close_over(&reach, players);
    for (int i = 0; i < players; i++) {
        for (pools[i] = 0; !reaches(&reach, i, pools[i]) || !reaches(&reach, pools[i], i);)
            pools[i]++;
        sizes[pools[i]]++;
    }
    number_by_size(pools, sizes, players);
    free(reach.bits);
    free(sizes);
}

static bool lower_to(int *level, int bound) {
    bool lowered = *level > bound;
    *level = lowered ? bound : *level;
    return lowered;
}

/*
 * Whether the advantage can grow in this direction for ever with no game made less likely. That is
 * a system of difference constraints, which Bellman-Ford solves unless it has a negative cycle. It
 * can if, say, the first mover never lost a point, or each player always took the same side.
 */
static bool can_run_away(const Model *model, int direction) {
    const Pairing *pairings = model->pairings;
    int levels[MOST_RATED] = {0}, players = model->players;
    for (int round = 0; round <= players; round++) {
        bool changed = false;
        for (const Pairing *pairing = pairings; pairing < pairings + model->pairing_count;
             pairing++) {
            if (pairing->wins || pairing->draws)
                changed |=
                    lower_to(&levels[pairing->b], levels[pairing->a] + direction * pairing->first);
            if (pairing->losses || pairing->draws)
                changed |=
                    lower_to(&levels[pairing->a], levels[pairing->b] - direction * pairing->first);
            if (levels[pairing->a] < -players)
                return false;
        }
        if (!changed)
            return true;
    }
    return false;
}

/* The model's arrays. It numbers players by their places in the fit. */
typedef struct {
    Buffer pairings;
    int pools[MOST_RATED], pool_sizes[MOST_RATED];
    double estimates[MOST_RATED + 1], errors[MOST_RATED + 1];
} Workspace;

static int add_side(RatingFit *fit, const Meeting *meeting, int side) {
    int *place = &BUFFER_ITEMS(fit->places, int)[meeting->players[side]];
    if (!*place)
        buffer_push(&fit->ratings, sizeof(Rating));
    *place = *place ? *place : rating_fit_count(fit);
    Rating *row = &BUFFER_ITEMS(fit->ratings, Rating)[*place - 1];
    int64_t games = meeting_games(meeting);
    row->player = meeting->players[side];
    row->games += games;
    row->wins += meeting->wins[side];
    row->losses += meeting->wins[!side];
    row->starts += meeting->first == (uint32_t)side + MARK_X ? games : 0;
    row->known_starts += meeting->first ? games : 0;
    return *place - 1;
}

static void gather(const League *league, const double *shares, RatingFit *fit, Buffer *pairings) {
    buffer_push(&fit->places, (size_t)league->players.count * sizeof(int));
    for (int i = 0; i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        if (!meeting_games(meeting) || league_has_bye_in(league, meeting))
            continue;
        Pairing pairing = {.first = (meeting->first == MARK_X) - (meeting->first == MARK_O),
                           .wins = meeting->wins[0],
                           .losses = meeting->wins[1],
                           .draws = meeting->draws,
                           .share = shares ? (float)shares[i] : 1};
        pairing.a = add_side(fit, meeting, 0);
        pairing.b = add_side(fit, meeting, 1);
        buffer_add(pairings, &pairing, sizeof pairing);
    }
}

/*
 * Games between pools all went one way, so they say nothing of the gaps within a pool. A prior
 * joins everyone into one.
 */
static void split_into_pools(RatingFit *fit, Workspace *work, bool has_prior) {
    Pairing *pairings = BUFFER_ITEMS(work->pairings, Pairing);
    int count = BUFFER_COUNT(work->pairings, Pairing), kept = 0;
    find_pools(pairings, count, rating_fit_count(fit), work->pools);
    for (int i = 0; i < rating_fit_count(fit); i++) {
        fit->needs_prior |= has_prior && work->pools[i];
        work->pools[i] = has_prior ? 0 : work->pools[i];
        fit->rated_pools += ++work->pool_sizes[work->pools[i]] == 2;
    }
    for (int i = 0; i < count; i++)
        if (work->pools[pairings[i].a] == work->pools[pairings[i].b])
            pairings[kept++] = pairings[i];
    work->pairings.len = (size_t)kept * sizeof *pairings;
}

/* A game that does not say who started counts as half a start. */
static double share_of_starts(const Rating *row) {
    return ((double)row->starts + (double)(row->games - row->known_starts) / 2) /
           (double)row->games;
}

bool rating_starts_differ(const Rating *a, const Rating *b, double share) {
    double gap = fabs(share_of_starts(a) - share_of_starts(b));
    return gap == 1 || (gap > share && gap * fmin((double)a->games, (double)b->games) > 1.001);
}

static void keep_results(RatingFit *fit, const Workspace *work, double level) {
    const Rating *most = NULL, *least = NULL; /* often started */
    int count = rating_fit_count(fit);
    for (int i = 0; i < count; i++) {
        Rating *row = &BUFFER_ITEMS(fit->ratings, Rating)[i];
        row->pool = work->pools[i] + 1;
        row->is_rated = work->pool_sizes[work->pools[i]] > 1;
        row->rating = level + ELO_SCALE * work->estimates[i];
        row->error = ELO_SCALE * work->errors[i];
        if (row->is_rated && (!most || share_of_starts(row) > share_of_starts(most)))
            most = row;
        if (row->is_rated && (!least || share_of_starts(row) < share_of_starts(least)))
            least = row;
    }
    fit->is_mixed_with_starts =
        fit->lacks_first_move && most && least && rating_starts_differ(most, least, UNEVEN_STARTS);
    fit->first_move = ELO_SCALE * work->estimates[count];
    fit->first_move_error = ELO_SCALE * work->errors[count];
}

static bool solve(RatingFit *fit, Workspace *work, const RatingChoices *choices,
                  bool with_covariance, Error *error) {
    size_t unknowns = (size_t)rating_fit_count(fit) + 1;
    if (with_covariance)
        buffer_push(&fit->covariance, unknowns * unknowns * sizeof(double));
    split_into_pools(fit, work, choices->prior > 0);
    Model model = {.players = rating_fit_count(fit),
                   .pools = work->pools,
                   .pairings = BUFFER_ITEMS(work->pairings, Pairing),
                   .pairing_count = BUFFER_COUNT(work->pairings, Pairing),
                   .prior = choices->prior,
                   .anchor = choices->anchor == NO_ANCHOR
                                 ? -1
                                 : BUFFER_ITEMS(fit->places, int)[choices->anchor] - 1,
                   .estimates = work->estimates,
                   .errors = work->errors,
                   .covariance = BUFFER_ITEMS(fit->covariance, double)};
    fit->has_first_move = model.with_advantage =
        choices->with_first_move && !can_run_away(&model, 1) && !can_run_away(&model, -1);
    fit->lacks_first_move = choices->with_first_move && !fit->has_first_move;
    if (!bradley_terry_fit(&model, error))
        return false;
    keep_results(fit, work, choices->level);
    return true;
}

bool rating_fit(const League *league, const double *shares, const RatingChoices *choices,
                bool with_covariance, RatingFit *fit, Error *error) {
    *fit = (RatingFit){.has_prior = choices->prior > 0};
    Workspace *work = memory_new(sizeof *work);
    gather(league, shares, fit, &work->pairings);
    bool ok = rating_fit_count(fit) > MOST_RATED
                  ? fail(error,
                         "one rating fit takes at most 2,000 players, and there are %s; narrow it "
                         "with --where, or use ttt standings",
                         count_text(rating_fit_count(fit)).text)
                  : !fit->ratings.len || solve(fit, work, choices, with_covariance, error);
    buffer_destroy(&work->pairings);
    free(work);
    return ok;
}

void rating_fit_destroy(RatingFit *fit) {
    buffer_destroy(&fit->ratings);
    buffer_destroy(&fit->places);
    buffer_destroy(&fit->covariance);
}

const Rating *rating_fit_find(const RatingFit *fit, int player) {
    int place = BUFFER_ITEMS(fit->places, int)[player];
    return place ? &BUFFER_ITEMS(fit->ratings, Rating)[place - 1] : NULL;
}

bool rating_fit_difference(const RatingFit *fit, int player, int opponent,
                           RatingDifference *difference) {
    const Rating *a = rating_fit_find(fit, player), *b = rating_fit_find(fit, opponent);
    if (!a || !b || a->pool != b->pool)
        return false;
    const double *covariance = BUFFER_ITEMS(fit->covariance, double);
    size_t n = (size_t)rating_fit_count(fit) + 1;
    size_t i = (size_t)(a - BUFFER_ITEMS(fit->ratings, Rating)),
           j = (size_t)(b - BUFFER_ITEMS(fit->ratings, Rating));
    double value = a->rating - b->rating;
    double error =
        ELO_SCALE * sqrt(covariance[i * n + i] + covariance[j * n + j] - 2 * covariance[i * n + j]);
    *difference = (RatingDifference){value, value - Z_95 * error, value + Z_95 * error,
                                     erfc(fabs(value / error) / M_SQRT2)};
    return true;
}
