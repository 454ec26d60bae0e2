/*
 * The plain description of how to read one log. Flags and detection both end up here, mapping knows
 * nothing else, and all that is chosen in it can be written as flags.
 */
#ifndef TTT_READING_H
#define TTT_READING_H

#include "pipeline/map/request.h"
#include "pipeline/read/record.h"

/*
 * The fields that a role takes. They count from 0; -1 is a row's last field, and -2 the one before.
 */

enum { NO_COLUMN = INT16_MAX, MOST_FROM_THE_END = 16 };

/* A plain value. A zeroed one has no columns. */
typedef struct {
    int16_t count, first;
    int16_t until;     /* if below 0, the run goes on to that field, however long the row is */
    const int16_t *at; /* borrowed; NULL for a run that counts up from `first` */
} Columns;

static inline Columns columns_run(int first, int count) {
    return (Columns){.count = (int16_t)count, .first = (int16_t)first};
}

static inline Columns columns_one(int column) {
    return column == NO_COLUMN ? (Columns){0} : columns_run(column, 1);
}

static inline int columns_at(const Columns *columns, int i) {
    return columns->at ? columns->at[i] : columns->first + i;
}

/* Whether they hold the column. A run to the end holds all from its first on. */
bool columns_have(const Columns *columns, int column);
bool columns_equal(const Columns *one, const Columns *other);

/* Owns the lists of those that are no runs. A zeroed one is empty. */
typedef struct {
    Buffer all;
} ColumnLists;

Columns columns_list(ColumnLists *lists, const int16_t *at, int count);
void column_lists_destroy(ColumnLists *lists);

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

    Options options;
    bool view_is_movers;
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

/* The first role of the reading that passes the test; or ROLE_COUNT. */
static inline Role reading_first_role(const Reading *reading, bool (*test)(Role)) {
    Role role = 0;
    while (role < ROLE_COUNT && !(test(role) && reading_has(reading, role)))
        role++;
    return role;
}

static inline bool reading_has_players(const Reading *reading) {
    return reading_has_any(reading, ROLE_X, ROLE_OPPONENT) || reading_has(reading, ROLE_PLAYER);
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

/* What a flag, or else detection, says that this spelling of a result means; or NULL. */
const Meaning *reading_find_meaning(const Reading *reading, Span text);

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

/* Adds the flags that repeat the reading. */
void reading_add_flags(const Reading *reading, Flags *flags);

/* Adds those of `to` that `from` lacks, and a flag to drop each role that only `from` has. */
void reading_add_changes(const Reading *from, const Reading *to, Flags *flags);

/* "a row a move" and the like. */
const char *reading_shape_name(const Reading *reading);

/* If not, only the rules tell where one game ends and the next starts. */
static inline bool reading_shows_starts(const Reading *reading) {
    return !reading_is_stepwise(reading) || reading_has(reading, ROLE_GAME) ||
           reading_has(reading, ROLE_PLY) || reading_has_any(reading, ROLE_BEFORE, ROLE_REPLY);
}

#endif
