/* Applies --where, --by and --distinct: one pass over the games sorts them into slices. */
#ifndef TTT_SELECTION_H
#define TTT_SELECTION_H

#include "pipeline/ask/scope.h"

/* What the figures are made of. A column that varies within a game selects moves, if they count. */
enum { COUNTS_GAMES = 1, COUNTS_MOVES = 2, COUNTS_RESULTS = 4 | COUNTS_GAMES };

enum { MOST_SLICES = 65536 };

/* What was asked for. The selection borrows it. */
typedef struct {
    Buffer wheres, bys; /* of const char * */
    bool distinct;
    unsigned counts; /* with COUNTS_RESULTS, each scope's league has its meetings */
} Slicing;

/* The picks of one slice. */
typedef struct {
    Buffer games, turns;
} Picks;

/* One --by. */
typedef struct {
    int column;   /* of the filter */
    double width; /* of its bins, or 0 */
    double bin;   /* the last one, and its name */
    char bin_name[32];
    bool accounts_differ; /* so that some game is in two slices */
} Grouping;

/* It must not move while it is in use. */
typedef struct {
    const Slicing *slicing;
    Filter filter;
    Scope whole;   /* all that --where and --distinct leave */
    Picks all;     /* its picks */
    Buffer by;     /* of Grouping */
    Dict slices;   /* from their values, each followed by a NUL, to Picks */
    bool by_turns; /* moves are picked one by one */
} Selection;

/* Refuses conditions that no game meets. Destroy the selection even if this fails. */
bool selection_init(Selection *selection, sqlite3 *db, const Slicing *slicing, Error *error);
void selection_destroy(Selection *selection);

static inline int selection_by_count(const Selection *selection) {
    return BUFFER_COUNT(selection->by, Grouping);
}
static inline Grouping *selection_grouping(const Selection *selection, int i) {
    return &BUFFER_ITEMS(selection->by, Grouping)[i];
}
static inline const FilterColumn *selection_by(const Selection *selection, int i) {
    return filter_column(&selection->filter, selection_grouping(selection, i)->column);
}

enum { NO_AXIS = -1 };

/*
 * The --by that curves run over: the first with bins, or else the first with no text. It must have
 * two different numbers. It is NO_AXIS if there is none.
 */
int selection_axis(const Selection *selection);

/* `values` has the slice's value of each --by column, each followed by a NUL. */
typedef bool (*SliceVisit)(void *context, const Scope *scope, Span values, Error *error);

/*
 * Visits the first `most` slices in order of their values: numbers, then text, then no value.
 * With no --by, the whole is the one slice.
 */
bool selection_each(Selection *selection, int most, SliceVisit visit, void *context, Error *error);

/* The value of one --by among those. */
Span selection_value(Span values, int by);

/* "prompt=terse, round=3", but for the --by at `except`, which may be NO_AXIS. */
void selection_write_label(const Selection *selection, Span values, int except, Buffer *out);

#endif
