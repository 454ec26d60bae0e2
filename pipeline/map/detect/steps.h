/* The steps of detection, in the order that they run. Each takes what is still undecided. */
#ifndef TTT_STEPS_H
#define TTT_STEPS_H

#include "pipeline/map/detect/survey.h"

/* given.c: the columns that flags name. */
bool given_resolve(Survey *survey, Error *error);

/* series.c: a column a cell, or a column a move. Each leaves `columns` empty if it finds none. */
bool series_find_cells(Survey *survey, Columns *columns, Error *error);
bool series_find_moves(Survey *survey, Error *error);

/* play.c: boards and moves, and with them the shape of the log. */
bool play_find(Survey *survey, Error *error);

/* labels.c: the id, players, starter and result. */
int labels_find_game(const Survey *survey);
void labels_find(Survey *survey);

/* numbering.c: what the rules can tell: where squares count from, and readings that cannot be
 * right. */
bool numbering_settle(Survey *survey, Error *error);

/* The sample as judged under one reading. */
typedef struct {
    int games, ended, illegal, unreadable;
    int bad_squares;        /* games that fail on a taken square or off the board */
    int off_board;          /* those that fail off the board */
    int moves, stray_moves; /* in all games; those off the board */
    int stray_games;        /* the games that hold any of those */
    uint64_t verdicts;      /* a hash of them all */
} Evidence;

/* trial.c */

/* The reading so far, as a row a game with only this role. */
Reading trial_reading_of(const Survey *survey, Role role, const Columns *columns);

bool trial_run(const Survey *survey, const Reading *reading, Evidence *evidence, Error *error);

/* Runs it counting from 0 and from 1, unless --base is given, and leaves the better base in
 * `reading`. */
bool trial_run_bases(const Survey *survey, Reading *reading, Evidence *evidence, Error *error);

static inline int evidence_score(const Evidence *evidence) {
    return evidence->ended - evidence->illegal - evidence->unreadable;
}

/* Adds a line that holds the reading's flags. */
void trial_write_flags(const Reading *reading, Buffer *out);

/* Fails with the text of `message`, which it destroys. */
bool trial_refuse(Buffer *message, Error *error);

#endif
