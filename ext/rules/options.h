/* How to read boards and moves, and who may start. A zeroed Options holds the defaults. */
#ifndef TTT_OPTIONS_H
#define TTT_OPTIONS_H

#include "ext/rules/board.h"

/* Who may start. FIRST_SHOWN is the tool's default: X, unless the log shows that O did. */
typedef enum { FIRST_X, FIRST_O, FIRST_ANY, FIRST_SHOWN } First;

static inline bool either_may_start(First first) {
    return first >= FIRST_ANY;
}

enum { OPTIONS_MARK_SIZE = 24, RULES_TEXT_SIZE = 32 };

typedef struct {
    First first;
    Shape shape; /* a part that was not given is 0 */
    int base;
    bool letters_name_rows, letters_skip_i;
    bool digits_are_pairs; /* 12 is a row and a column */
    bool cols_first;       /* in a pair; and actions count down each column */
    bool from_bottom;      /* the first row is the lowest */
    bool planes_last;      /* a board as planes goes square by square, and not plane by plane */
    bool has_marks;
    char marks[3][OPTIONS_MARK_SIZE]; /* by Mark */
    bool has_results;
    char results[3][OPTIONS_MARK_SIZE]; /* a win by X, a win by O and a draw */
} Options;

/* As the blank's spelling: any number is a blank, as where empty squares show their own. */
#define OPTIONS_ANY_NUMBER "number"

/* Reads "key=value" words into fresh options. */
bool options_read(Span text, Options *options, Why *why);
bool options_set(Options *options, Span key, Span value, Why *why);

bool options_equal(const Options *one, const Options *other);

/* The board that moves are played on. Fails if it needs a k and has none. */
bool options_shape(const Options *options, Shape *shape, Why *why);

/* Writes the options that replay a game, "" for the defaults, into RULES_TEXT_SIZE bytes. */
void options_write_rules(Shape shape, bool o_starts, char *text);

static inline First first_of(Mark starter) {
    return starter == MARK_O ? FIRST_O : FIRST_X;
}

#endif
