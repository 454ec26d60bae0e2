/*
 * The plain description of how to read one log. Flags and detection both end up here, and the
 * reader knows nothing else.
 */
#ifndef TTT_READING_H
#define TTT_READING_H

#include "pipeline/base/buffer.h"
#include "pipeline/map/request.h"
#include "pipeline/read/record.h"

enum { NO_COLUMN = -1 };

typedef struct {
    int count;
    int16_t at[MOVE_LIST_MAX];
} Columns;

/* A plain value: it borrows its request, header and encoding, and may be copied. */
typedef struct {
    const Request *request;
    int64_t skip;
    const Record *header; /* NULL if the log has none */
    int width;            /* the fields that a row should have */
    bool has_index;       /* the first column only numbers the rows */

    bool stepwise; /* a row a move */
    Columns roles[ROLE_COUNT];
    bool as_decimals[ROLE_COUNT]; /* the column's whole numbers were all saved as 4.0 */
    int accepted_column;
    Span accepted_value;

    Options options;
    Shape shape; /* of a game whose board does not say */
    Spelling spelling;
    bool base_is_a_guess;   /* the sample reads alike from 0 and from 1 */
    bool roles_are_guesses; /* the sample has no rows to bear the names out */
    bool results_are_names; /* so "D" is the player of that name, where there is one */
} Reading;

static inline bool reading_has(const Reading *reading, Role role) {
    return reading->roles[role].count > 0;
}

static inline bool reading_has_moves(const Reading *reading) {
    return reading_has(reading, ROLE_MOVES) || reading_has(reading, ROLE_X_MOVES) ||
           reading_has(reading, ROLE_MOVE) || reading_has(reading, ROLE_ROW);
}

static inline bool reading_has_boards(const Reading *reading) {
    return reading_has(reading, ROLE_BOARD) || reading_has(reading, ROLE_BEFORE) ||
           reading_has(reading, ROLE_AFTER);
}

static inline bool reading_has_play(const Reading *reading) {
    return reading_has_moves(reading) || reading_has_boards(reading);
}

/* Whether a role or --accepted takes the column. */
bool reading_uses(const Reading *reading, int column);

/* The column's header text, which is empty if it has none. */
static inline Span reading_name(const Reading *reading, int column) {
    return reading->header ? record_text(reading->header, column) : (Span){0};
}

/* Writes the column as --map takes it: its name where that is safe, else @N. */
void reading_write_column(const Reading *reading, int column, Buffer *out);

void reading_write(const Reading *reading, FlagStyle style, Buffer *out);

/* "a row a move" and the like. */
const char *reading_shape_name(const Reading *reading);

#endif
