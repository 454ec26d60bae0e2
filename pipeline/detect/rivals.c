#include "pipeline/detect/rivals.h"

#include <math.h>

#include "pipeline/detect/offers.h"

/* Odds of about a hundred to one. */
static const double MARGIN = 7;

/* Two columns of sound boards differ by chance, and by more the longer the log is. */
static const double SHARE_OF_CHANCE = 1.0 / 3;

static bool have_same_moves(const Reading *one, const Reading *other) {
    Columns ours = moves_of(one), theirs = moves_of(other);
    return columns_equal(&ours, &theirs);
}

/* Two columns that could each be the moves are a tie, however many faults either has. */
static bool moves_tie(const Survey *survey, const Candidate *best, const Candidate *other) {
    const Reading *one = &best->reading, *two = &other->reading;
    Role ours = first_role(one, role_gives_moves), theirs = first_role(two, role_gives_moves);
    if (ours == ROLE_COUNT || theirs == ROLE_COUNT || have_same_moves(one, two) ||
        (ours != theirs && (role_is_of_games(ours) || role_is_of_games(theirs))))
        return false;
    int our_fit = fit_of_moves(survey, one), their_fit = fit_of_moves(survey, two);
    if (our_fit >= FIT_GOOD && their_fit >= FIT_GOOD) /* unless the worse name has no game at all */
        return their_fit >= our_fit || other->evidence.ended;
    return ours == ROLE_MOVES && one->roles[ours].count == 1 && !one->roles[ours].until &&
           profile_is(survey_of_role(survey, one, ours), FORM_GAME) &&
           profile_is(survey_of_role(survey, two, ours), FORM_GAME) &&
           !profile_is(survey_of_role(survey, two, ours), FORM_WHOLE);
}

bool rivals_is_close(const Survey *survey, const Candidate *candidates, int other) {
    const Candidate *best = candidates, *rival = &candidates[other];
    const Columns *ours = &best->reading.roles[ROLE_BOARD],
                  *theirs = &rival->reading.roles[ROLE_BOARD];
    bool is_best_with_its_moves = true;
    for (int better = 0; better < other; better++)
        is_best_with_its_moves &= !have_same_moves(&candidates[better].reading, &rival->reading);
    if (is_best_with_its_moves && moves_tie(survey, best, rival))
        return true;
    bool has_other_boards = ours->count && theirs->count && !columns_equal(ours, theirs);
    return rival->bits - best->bits <
           MARGIN + has_other_boards * SHARE_OF_CHANCE * fabs(best->bits);
}

/* A reading that only leaves columns unread does not contradict one that reads them. */
static bool reads_less(const Reading *part, const Reading *whole) {
    if (!reading_has_play(part) && reading_has_play(whole))
        return true;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (reading_has(part, role) && !columns_equal(&part->roles[role], &whole->roles[role]))
            return false;
    return options_equal(&part->options, &whole->options) &&
           (!part->accepted.count || columns_equal(&part->accepted, &whole->accepted));
}

static void move_up(Candidate *candidates, int from, int to) {
    Candidate moved = candidates[from];
    memmove(candidates + to + 1, candidates + to, (size_t)(from - to) * sizeof moved);
    candidates[to] = moved;
}

void candidates_sort(Candidate *candidates, int count) {
    for (int from = 1, to; from < count; from++) {
        for (to = from; to && candidates[to - 1].bits > candidates[from].bits + 1e-6;)
            to--;
        if (to < from)
            move_up(candidates, from, to);
    }
}

int rivals_find(const Survey *survey, Candidate *candidates, int count) {
    const Candidate *best = candidates;
    int rivals = 0;
    candidates_sort(candidates, count);
    for (int i = 1; i < count; i++) {
        const Candidate *other = &candidates[i];
        bool explains_nothing =
            !other->evidence.games ||
            (other->evidence.impossible_boards * 2 >= other->evidence.games && other->bits >= 0);
        bool is_rival = rivals_is_close(survey, candidates, i) && !explains_nothing &&
                        !reads_less(&best->reading, &other->reading);
        for (const Candidate *twin = candidates; twin < candidates + count; twin++)
            is_rival &= twin->evidence.digest != best->evidence.digest ||
                        !reads_less(&other->reading, &twin->reading);
        for (int known = 0; known <= rivals; known++)
            is_rival &= other->evidence.digest != candidates[known].evidence.digest;
        if (is_rival)
            move_up(candidates, i, ++rivals);
    }
    return rivals;
}
