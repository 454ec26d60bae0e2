/*
 * The plain description of how to read one log. Flags and detection both end up here, mapping knows
 * nothing else, and all that is chosen in it can be written as flags.
 */
#ifndef TTT_READING_H
#define TTT_READING_H

#include "pipeline/map/columns.h"
#include "pipeline/map/request.h"
#include "pipeline/read/record.h"

enum { READING_MAX_MEANINGS = 12 };

/*
 * A plain value, which may be copied. It borrows its request, header, lists of columns and words.
 */
typedef struct {
    const Request *request;
    int64_t skip;
    const Record *header;  /* NULL if the log has none */
    bool source_has_names; /* the header is the source's own, and no row */
    int width;             /* the fields that a row should have */
    bool has_index;        /* the first column only numbers the rows */

    Columns roles[ROLE_COUNT];
    Columns accepted;
    Span accepted_value;
    Meaning meanings[READING_MAX_MEANINGS]; /* of results, beyond the request's */
    int meaning_count;
    bool meanings_are_learned; /* from the games, and not from convention */

    Options options;
    Shape shape; /* of a game whose board does not say */
    Spelling spelling;
    uint32_t also_kept; /* a bit for each role whose columns stay in `extra` too */
} Reading;

static inline bool reading_has(const Reading *reading, Role role) {
    return reading->roles[role].count > 0;
}

/* Whether it has any role from `first` to `last`. */
static inline bool reading_has_any(const Reading *reading, Role first, Role last) {
    for (Role role = first; role <= last; role++)
        if (reading_has(reading, role))
            return true;
    return false;
}

/* Whether a row is a move, and not a game. */
static inline bool reading_is_stepwise(const Reading *reading) {
    return reading->accepted.count || reading_has_any(reading, ROLE_PLY, ROLE_REPLY);
}

static inline bool reading_has_moves(const Reading *reading) {
    return reading_has_any(reading, ROLE_MOVES, ROLE_O_MOVES) ||
           reading_has_any(reading, ROLE_MOVE, ROLE_COL);
}

static inline bool reading_has_boards(const Reading *reading) {
    return reading_has_any(reading, ROLE_BOARD, ROLE_BOARDS) ||
           reading_has_any(reading, ROLE_BEFORE, ROLE_REPLY);
}

static inline bool reading_has_play(const Reading *reading) {
    return reading_has_moves(reading) || reading_has_boards(reading);
}

static inline bool reading_has_results(const Reading *reading) {
    return reading_has_any(reading, ROLE_RESULT, ROLE_O_WON);
}

/* Whether rows are meant to differ in length. */
static inline bool reading_is_open_ended(const Reading *reading) {
    return reading->roles[ROLE_MOVES].until;
}

/* Whether a role or --accepted takes the column. */
bool reading_uses(const Reading *reading, int column);

/* Whether the role's columns are joined into one name, as in "gpt/cot". */
static inline bool reading_joins(const Reading *reading, Role role) {
    int moves_a_row = reading->roles[ROLE_MOVE].count + reading->roles[ROLE_ROW].count;
    return reading->roles[role].count > 1 &&
           ((role >= ROLE_X && role <= ROLE_OPPONENT) || (role == ROLE_PLAYER && moves_a_row < 2));
}

/* Whether they would be written as the same flags. */
bool reading_equal(const Reading *one, const Reading *other);

/* The column's header text, which is empty if it has none. */
static inline Span reading_name(const Reading *reading, int column) {
    if (column >= FIRST_CONSTANT_COLUMN)
        return dialect_constant(&reading->request->dialect, column).name;
    return reading->header && column >= 0 ? record_text(reading->header, column) : (Span){0};
}

/* Writes the column as --map takes it: its name where that is safe, else @N. */
void reading_write_column(const Reading *reading, int column, Buffer *out);

/*
 * Adds the flags to any in `out`. FLAGS_SAVED has only those that the user gave, so that a log
 * which has grown is read as a fresh load would read it.
 */
void reading_write(const Reading *reading, FlagStyle style, Buffer *out);

/* "a row a move" and the like. */
const char *reading_shape_name(const Reading *reading);

#endif
