/* Applies --where, --by and --distinct: one pass over the games sorts them into slices. */
#ifndef TTT_SELECTION_H
#define TTT_SELECTION_H

#include "pipeline/ask/filter.h"

/* What the figures are made of. A column that varies within a game selects moves, if they count. */
enum { COUNTS_GAMES = 1, COUNTS_MOVES = 2, COUNTS_RESULTS = 4 | COUNTS_GAMES };

enum { MOST_SLICES = 65536 };

typedef struct {
    Picks games, turns;
} SlicePicks;

/* One --by. */
typedef struct {
    int column;   /* of the filter */
    double width; /* of its bins, or 0 */
    Dict
        names; /* to the text of each: from the lower bound of a bin, or else from a plain number */
    Number number;
} Grouping;

/* It must not move while it is in use. */
typedef struct Selection {
    unsigned counts;
    bool is_narrowed; /* by --where or --distinct */
    bool by_turns;    /* moves are picked one by one */
    Filter filter;
    Scope whole;    /* all that --where and --distinct leave */
    SlicePicks all; /* its picks */
    Buffer keys;    /* of its games, once they are asked for */
    Buffer by;      /* of Grouping */
    Dict slices;    /* from their values, each followed by a NUL, to SlicePicks */
    Buffer order;   /* of int: their numbers, by value: numbers, then text, then no value */
} Selection;

/*
 * It borrows the flags. It refuses conditions that no game meets, and a column by which a game
 * that counts whole has no one value. Destroy the selection even if this fails.
 */
bool selection_init(Selection *selection, sqlite3 *db, const Flags *flags, unsigned counts,
                    Error *error);
void selection_destroy(Selection *selection);

/*
 * Whether a game, by the key of its counted account, is selected. The key 0 stands for a row of the
 * source that is in no game. It has no columns, so it is selected only if all of the source is.
 */
bool selection_has_game(Selection *selection, int64_t key, Span source);

static inline int selection_by_count(const Selection *selection) {
    return BUFFER_COUNT(selection->by, Grouping);
}
static inline Grouping *selection_grouping(const Selection *selection, int i) {
    return &BUFFER_ITEMS(selection->by, Grouping)[i];
}
static inline LogColumn *selection_by(const Selection *selection, int i) {
    return log_columns_at(&selection->filter.columns, selection_grouping(selection, i)->column);
}

/*
 * Keeps a copy of the whole to the slice at this place in the order, and adds the slice's values.
 */
void selection_slice(const Selection *selection, int place, Scope *scope, Buffer *values);

/* The value of one --by among those. */
Span selection_value(Span values, int by);

enum { NO_AXIS = -1 };

/*
 * The --by that curves run over: the first with bins, or else the first with no text. It must have
 * two different numbers. It is NO_AXIS if there is none.
 */
int selection_axis(const Selection *selection);

/* "prompt=terse, round=3", but for the --by at `except`, which may be NO_AXIS. */
void selection_write_label(const Selection *selection, Span values, int except, Buffer *out);

#endif
