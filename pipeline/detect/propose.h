/*
 * The proposers. Each takes a reading that has been tried, and offers others that say one thing
 * more or otherwise. It need not be right, nor mind the flags: the scorer and the search see to
 * that.
 */
#ifndef TTT_PROPOSE_H
#define TTT_PROPOSE_H

#include "pipeline/detect/score.h"

typedef struct {
    const Survey *survey;
    const Reading *from;
    const Evidence *evidence, *best; /* of `from`, and of the best reading so far */
    const Sample *sample;
    Buffer readings;
    bool is_sure; /* the names and values leave no doubt, so `from` itself is given up */
} Offers;

static inline void offer(Offers *offers, const Reading *reading) {
    buffer_add(&offers->readings, reading, sizeof *reading);
}

static inline Reading reading_with(const Reading *reading, Role role, Columns columns) {
    Reading changed = *reading;
    changed.roles[role] = columns;
    return changed;
}

static inline bool role_is_open(const Survey *survey, const Reading *reading, Role role) {
    return !reading_has(reading, role) && !survey->request->map[role];
}

/* The board of a reading, in whichever role; its count is 0 if there is none. */
Columns boards_of(const Reading *reading);

typedef void Proposer(Offers *offers);

/* propose_boards.c */
Proposer propose_board_field, propose_cells, propose_marks;
/* propose_games.c: a row a game */
Proposer propose_list, propose_sides, propose_move_columns, propose_moves_to_the_end;
/* propose_steps.c: a row a move */
Proposer propose_move, propose_coordinates, propose_snapshots, propose_accepted;
/* propose_numbering.c */
Proposer propose_base, propose_turns, propose_size;
/* propose_labels.c */
Proposer propose_id, propose_mover, propose_starter;
/* propose_results.c */
Proposer propose_result, propose_meanings, propose_no_result;

/*
 * What a column is by its name and its values together is not proposed but pinned, so that no
 * search can drop the column that shows a fault. These fill in the roles that are open.
 */
void pin_labels(const Survey *survey, Reading *reading);
void pin_results(const Survey *survey, Reading *reading);
/* Not a pin, but the numbering to try first: the one that the least and greatest moves suggest. */
void guess_base(const Survey *survey, Reading *reading);
void pin_board_shape(const Survey *survey, Reading *reading);

enum { MOST_IDS = 3 };

/* The free columns that most look like an id shared by the rows of a game. Returns how many. */
int likely_ids(const Survey *survey, const Reading *reading, double fewest_rows_a_game,
               int columns[MOST_IDS]);

/* Gives a reading with a row a move the move numbers that fit its id, if some column has them. */
void add_ply(const Survey *survey, Reading *reading);

/* The free columns that share the stem of `first`'s name, in the order that their names give. */
Columns series_from(const Survey *survey, const Reading *reading, int first, ValuesFit values_fit);

bool holds_anything(const Survey *survey, const Reading *reading, int column);

/* Whether the column holds boards, in the reading's marks. */
bool holds_boards(const Survey *survey, const Reading *reading, int column);

#endif
