/*
 * The stages of the search. Each takes a reading that has been tried, and offers the readings that
 * may follow from it. It need not mind the flags: the search drops what goes against them.
 */
#ifndef TTT_OFFERS_H
#define TTT_OFFERS_H

#include "pipeline/detect/score.h"

typedef struct {
    const Survey *survey;
    const Reading *from;
    const Evidence *evidence, *best; /* of `from`, and of the best reading so far */
    int rows;                        /* of the sample, that both were tried on */
    Buffer readings;
} Offers;

static inline void offer(Offers *offers, const Reading *reading) {
    buffer_add(&offers->readings, reading, sizeof *reading);
}

static inline Reading reading_with(const Reading *reading, Role role, Columns columns) {
    Reading changed = *reading;
    changed.roles[role] = columns;
    return changed;
}

/* The first role of the reading that passes the test; or ROLE_COUNT. */
static inline Role first_role(const Reading *reading, bool (*test)(Role)) {
    Role role = 0;
    while (role < ROLE_COUNT && !(test(role) && reading_has(reading, role)))
        role++;
    return role;
}

static inline bool role_gives_moves(Role role) {
    return role_is_of_play(role) && !role_is_of_boards(role);
}

/* The columns of the reading's board, and of its moves, in whichever role. There may be none. */
static inline Columns boards_of(const Reading *reading) {
    Role role = first_role(reading, role_is_of_boards);
    return role == ROLE_COUNT    ? (Columns){0}
           : role == ROLE_BOARDS ? columns_one(reading->roles[role].first)
                                 : reading->roles[role];
}
static inline Columns moves_of(const Reading *reading) {
    Role role = first_role(reading, role_gives_moves);
    return role == ROLE_COUNT ? (Columns){0} : reading->roles[role];
}

/* Whether lone boards are mostly games in progress, so that the log is a table of positions. */
static inline bool are_positions(const Evidence *seen) {
    return seen->positions > seen->final_boards;
}

typedef void Stage(Offers *offers);

/* These say where the play is. They offer `from` itself only if no column is surely theirs. */
Stage offer_boards, offer_moves;

/*
 * These are other ways to read the same play (ways.c). The search always keeps `from` beside them.
 */
Stage offer_marks, offer_numberings, offer_turns, offer_sizes, offer_accepted, offer_starters;

/* This adds the result, and what its values mean (results.c). */
Stage offer_result;

/* Whether an unread column looks like results. If so, `with_it` is the reading that has them. */
bool looks_like_results(const Survey *survey, const Reading *reading, int column, Reading *with_it);

/* Whether the column holds boards, in the reading's marks. */
ValuesFit holds_boards;

/* How well the name of the reading's column of moves says so. */
int fit_of_moves(const Survey *survey, const Reading *reading);

/* The numbering that the least and greatest moves suggest, and the size that the boards show. */
void guess_options(const Survey *survey, Reading *reading);

#endif
