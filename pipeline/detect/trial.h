/* Reads records under one reading, with the real mapper and referee, and counts what it finds. */
#ifndef TTT_TRIAL_H
#define TTT_TRIAL_H

#include "pipeline/audit/verdict.h"
#include "pipeline/detect/survey.h"

typedef struct {
    int64_t rows, games, unreadable_rows;
    int64_t verdicts[STATUS_COUNT];
    int64_t errors;  /* games and unreadable rows that the audit would call errors */
    uint64_t digest; /* of each game's verdict, claim and players */

    int64_t ended, unfinished, faulty; /* games with moves, or with a board a row */
    int64_t o_started;
    int64_t off_board_games, off_board_moves, repeated_moves, marked_moves, rejected_moves;
    double bits_of_free_squares; /* saved because a move can only be on a free square */
    int64_t boards_of_moves, boards_one_on, boards_astray; /* that follow, or that do not */
    int64_t final_boards, positions, impossible_boards;    /* with no moves to go by */
    int64_t continued; /* games on one row that only carry on the row above */
    int64_t claims, claims_right, claims_wrong, claims_swapped;
    int64_t claimed[STATUS_COUNT];
} Evidence;

/* Who may start is taken from the reading, so set that first. */
bool trial_run(RecordSource *source, const Reading *reading, Evidence *evidence, Error *error);

/* Hands on the games of the sample's first `most_rows`. It notes a lack of memory in the survey. */
void trial_visit(const Survey *survey, int most_rows, const Reading *reading, EntrySink sink,
                 void *context);

/* Counts what is in them. */
Evidence trial_on_sample(const Survey *survey, int most_rows, const Reading *reading);

/* The same reading, except that either side may start: who starts is never detected. */
static inline Reading with_any_starter(const Reading *reading) {
    Reading any = *reading;
    any.options.first = any.options.first == FIRST_X ? FIRST_ANY : any.options.first;
    return any;
}

/* A claim for the first or the second mover as one for X or O. */
static inline Claim claim_by_mark(Claim claim, const Verdict *verdict) {
    if (claim != CLAIM_FIRST && claim != CLAIM_SECOND)
        return claim;
    return (claim == CLAIM_FIRST) == (verdict->starter != MARK_O) ? CLAIM_X : CLAIM_O;
}

#endif
