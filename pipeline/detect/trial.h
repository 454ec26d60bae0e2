/* Reads records under one reading, with the real mapper and referee, and counts what it finds. */
#ifndef TTT_TRIAL_H
#define TTT_TRIAL_H

#include "ext/audit/verdict.h"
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
    int64_t lone_moves; /* rows of one move, but for a game's last */
    int64_t final_boards, positions, impossible_boards; /* with no moves to go by */
    int64_t continued; /* games on one row that only carry on the row above */
    int64_t claims, claims_unknown, claims_right, claims_wrong, claims_swapped;
    int64_t claimed[STATUS_COUNT];
} Evidence;

/* Whether lone boards are mostly games in progress, so that the log is a table of positions. */
static inline bool are_positions(const Evidence *seen) {
    return seen->positions > seen->final_boards;
}

/* In these, O may start wherever the log shows that it did, whatever the flags say. */
bool trial_run(RecordSource *source, const Reading *reading, Evidence *evidence, Error *error);

/* Hands on the games of the sample; and counts what is in them. */
void trial_visit(const Survey *survey, const Reading *reading, EntrySink sink, void *context);
Evidence trial_on_sample(const Survey *survey, const Reading *reading);

/* A reading with its trial. */
typedef struct {
    Reading reading;
    Evidence evidence;
    double
        bits; /* what its games save by following the rules, against what it assumes; low is good */
} Candidate;

/* Tries the reading on the sample, and prices it (score.c). */
Candidate score_reading(const Survey *survey, const Reading *reading);

/* Sets the bits from the reading and the evidence. */
void score_candidate(const Survey *survey, Candidate *candidate);

#endif
