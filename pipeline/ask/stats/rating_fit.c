#include "pipeline/ask/stats/rating_fit.h"

#include <stdlib.h>

#include "pipeline/ask/stats/normal.h"
#include "pipeline/ask/stats/pools.h"
#include "pipeline/base/text.h"

static const double ELO_SCALE = 400 / M_LN10;

/* The model's arrays. It numbers players by their places in the fit. */
typedef struct {
    Buffer pairings;
    int pools[MOST_RATED], pool_sizes[MOST_RATED];
    double estimates[MOST_RATED + 1], errors[MOST_RATED + 1];
} Workspace;

static int add_side(RatingFit *fit, const Meeting *meeting, int side) {
    int *place = &BUFFER_ITEMS(fit->places, int)[meeting->players[side]];
    if (!*place && !buffer_push(&fit->ratings, sizeof(Rating)))
        return 0;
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

static bool gather(const League *league, RatingFit *fit, Buffer *pairings, Error *error) {
    if (!buffer_push(&fit->places, (size_t)league->players.count * sizeof(int)))
        return fail_memory(error);
    for (int i = 0; i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        if (!meeting_games(meeting) || league_has_bye_in(league, meeting))
            continue;
        Pairing pairing = {.first = (meeting->first == MARK_X) - (meeting->first == MARK_O),
                           .wins = meeting->wins[0],
                           .losses = meeting->wins[1],
                           .draws = meeting->draws};
        pairing.a = add_side(fit, meeting, 0);
        pairing.b = add_side(fit, meeting, 1);
        buffer_add(pairings, &pairing, sizeof pairing);
    }
    return buffer_check(&fit->ratings, error) && buffer_check(pairings, error) &&
           (rating_fit_count(fit) <= MOST_RATED ||
            fail(error,
                 "one rating fit takes at most 2,000 players, and there are %s; narrow it with "
                 "--where, or use ttt standings",
                 count_text(rating_fit_count(fit)).text));
}

/*
 * Games between pools all went one way, so they say nothing of the gaps within a pool. A prior
 * joins everyone into one.
 */
static bool split_into_pools(RatingFit *fit, Workspace *work, bool has_prior, Error *error) {
    Pairing *pairings = BUFFER_ITEMS(work->pairings, Pairing);
    int count = BUFFER_COUNT(work->pairings, Pairing), kept = 0;
    if (!pools_find(pairings, count, rating_fit_count(fit), work->pools, error))
        return false;
    for (int i = 0; i < rating_fit_count(fit); i++) {
        fit->needs_prior |= has_prior && work->pools[i];
        work->pools[i] = has_prior ? 0 : work->pools[i];
        fit->rated_pools += ++work->pool_sizes[work->pools[i]] == 2;
    }
    for (int i = 0; i < count; i++)
        if (work->pools[pairings[i].a] == work->pools[pairings[i].b])
            pairings[kept++] = pairings[i];
    work->pairings.len = (size_t)kept * sizeof *pairings;
    return true;
}

static void keep_results(RatingFit *fit, const Workspace *work, double level) {
    int count = rating_fit_count(fit);
    for (int i = 0; i < count; i++) {
        Rating *row = &BUFFER_ITEMS(fit->ratings, Rating)[i];
        row->pool = work->pools[i] + 1;
        row->is_rated = work->pool_sizes[work->pools[i]] > 1;
        row->rating = level + ELO_SCALE * work->estimates[i];
        row->error = ELO_SCALE * work->errors[i];
    }
    fit->first_move = ELO_SCALE * work->estimates[count];
    fit->first_move_error = ELO_SCALE * work->errors[count];
}

static bool solve(RatingFit *fit, Workspace *work, const RatingChoices *choices,
                  bool with_covariance, Error *error) {
    size_t unknowns = (size_t)rating_fit_count(fit) + 1;
    if (with_covariance && !buffer_push(&fit->covariance, unknowns * unknowns * sizeof(double)))
        return fail_memory(error);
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
    if ((choices->with_first_move &&
         !pools_can_fit_advantage(model.pairings, model.pairing_count, model.players,
                                  &model.with_advantage, error)) ||
        !bradley_terry_fit(&model, error))
        return false;
    fit->has_first_move = model.with_advantage;
    keep_results(fit, work, choices->level);
    return true;
}

bool rating_fit(const League *league, const RatingChoices *choices, bool with_covariance,
                RatingFit *fit, Error *error) {
    *fit = (RatingFit){0};
    Workspace *work = calloc(1, sizeof *work);
    if (!work)
        return fail_memory(error);
    bool ok = gather(league, fit, &work->pairings, error) &&
              (!fit->ratings.len || (split_into_pools(fit, work, choices->prior > 0, error) &&
                                     solve(fit, work, choices, with_covariance, error)));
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
                                     normal_two_sided_p(value / error)};
    return true;
}
