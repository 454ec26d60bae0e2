/*
 * Which role a column may have, by its name and its type, and how surely. It is all in one table,
 * RULES in rules.c. Whether the column's games are legal plays no part.
 */
#ifndef TTT_RULES_H
#define TTT_RULES_H

#include "pipeline/detect/survey.h"

typedef enum {
    HINT,    /* it cannot be read so, but it looks as if it should be: that casts a doubt */
    TRY_IT,  /* the games must bear it out */
    BY_FORM, /* it has the role, unless another column has it by name */
    BY_NAME,
} Sureness;

typedef struct {
    int column;
    Sureness sure;
    int fit;  /* of its name */
    int rule; /* its place in the table */
} Match;

enum { MOST_MATCHES = 16 };

typedef struct {
    Match at[MOST_MATCHES]; /* the best first */
    int count;
} Matches;

/* The reading's free columns that may be read in the role, which may also be a NAME_ value. */
Matches rules_match(const Survey *survey, const Reading *reading, int role);

/* The best of them, or none. A role that the reading has, or that a flag rules out, stays so. */
Columns rules_choose(const Survey *survey, const Reading *reading, int role);

/* Whether a column that is not read looks as if it had the role. */
bool rules_hint(const Survey *survey, const Reading *reading, Role role, int column);

/* Tests that are also used on runs of columns. */
ColumnTest holds_marks, holds_squares, holds_coordinates, holds_players, varies_as_moves_do;

/* ---- labels.c ---- */

/*
 * Sets the roles that label a game or a move, such as its id and its players, to go with the
 * reading's play. `id` is NO_COLUMN to go by the name.
 */
void labels_find(const Survey *survey, Reading *reading, int id);

/* Gives the players `keeper` and `opponent` to a reading that has a `side` and no players. */
void labels_find_keeper(const Survey *survey, Reading *reading);

/* ---- ids.c: which rows belong to one game, and their order ---- */

ColumnTest holds_ids, holds_plies, counts_moves_unnamed;

/* An id that starts again in each run or round needs that column beside it. */
Columns ids_with_series(const Survey *survey, const Reading *reading, int id);

enum { MOST_IDS = 3 };

/* The columns that most look like an id shared by the rows of a game. Returns how many. */
int ids_find_likely(const Survey *survey, const Reading *reading, double fewest_rows_a_game,
                    int columns[MOST_IDS]);

/* The column by which to gather each game's rows, if they seem to lie far apart; else NO_COLUMN. */
int ids_find_scattered(const Survey *survey, const Reading *reading);

#endif
