/*
 * What is wrong with the program that wrote a log? Each cause is a model of a faulty program, and
 * models.c has them all. One is named if it explains at least five games, and nine in ten of those
 * in which it would show, unless a better one explains the same games.
 */
#ifndef TTT_CAUSES_H
#define TTT_CAUSES_H

#include "pipeline/ask/summary.h"
#include "pipeline/print/table.h"

/* Its slices are of the list's `text`. */
typedef struct {
    const char *name; /* as in "missed_line" */
    Slice source, detail;
    Slice message;      /* "the program does not see ...", with a full stop and no line end */
    int64_t games, of;  /* that it explains; in which it would show */
    int64_t findings;   /* that it explains */
    int64_t game, line; /* the key and the line of the first example */
    Slice place;        /* of that game, as ttt show takes it */
    Board board;        /* that game's; or if `has_squares`, X on the squares of the detail */
    bool has_squares;
} Cause;

/* A zeroed list is empty. */
typedef struct {
    Buffer items, text;
    int64_t games;             /* that the causes explain, each counted once */
    int64_t games_with_errors; /* of those; the others have only warnings */
    Buffer explained;          /* those games, for causes_explain */
} Causes;

/*
 * Adds the causes of some sources, each one's best first. It only reads, so it works inside a
 * write, once a source's games, names and kinds are stored. A source with fewer than five findings
 * costs one look at an index. Unless `selection` is NULL, only its games count.
 */
bool causes_find(Causes *causes, sqlite3 *db, SourceRange sources, struct Selection *selection,
                 Error *error);
void causes_destroy(Causes *causes);

static inline int causes_count(const Causes *causes) {
    return BUFFER_COUNT(causes->items, Cause);
}
static inline const Cause *causes_at(const Causes *causes, int i) {
    return &BUFFER_ITEMS(causes->items, Cause)[i];
}

/* Whether one of them explains this finding of the game with this key. */
bool causes_explain(const Causes *causes, int64_t game, Code code);

/* In tell.c: */

/* The columns of ttt causes; and the cards of a report. */
extern const TableForm CAUSES_FORM, CAUSE_CARDS_FORM;

/* A row for each, in either form. */
void causes_add_rows(const Causes *causes, bool are_folded, Table *table);

/*
 * A paragraph for each, and an empty line after it. It has a ttt show command, with `operand` as
 * DB, or the cause's own log if that is NULL, and with `flags`, which may be NULL.
 */
void causes_write(const Causes *causes, bool are_folded, const char *operand, const Flags *flags,
                  Buffer *out);

#endif
