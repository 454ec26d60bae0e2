/* The flags that say how a log's bytes become records. */
#ifndef TTT_DIALECT_H
#define TTT_DIALECT_H

#include "pipeline/base/flags.h"
#include "pipeline/read/record.h"

enum { MOST_CONSTANTS = 16, MOST_PATTERNS = 32 };

/* A column that --set gives to every row. */
typedef struct {
    Span name, value;
} Constant;

/* A zeroed Dialect leaves all to be found. Its text is borrowed from the flags. */
typedef struct {
    char delimiter;
    const char *encoding, *records, *query;
    bool has_skip;
    int64_t skip;
    Constant constants[MOST_CONSTANTS];
    const char *patterns[MOST_PATTERNS];
    int constant_count, pattern_count;
} Dialect;

/*
 * Constants are in no record, so they move no field and never sway detection. As columns, they are
 * numbered from here, past any that a record can have.
 */
enum { FIRST_CONSTANT_COLUMN = RECORD_MAX_FIELDS + 1 };

/* The constant that has this column number; all zero if none has. */
static inline Constant dialect_constant(const Dialect *dialect, int column) {
    unsigned number = (unsigned)(column - FIRST_CONSTANT_COLUMN);
    return number < (unsigned)dialect->constant_count ? dialect->constants[number] : (Constant){0};
}

/* Whether a flag, named without its dashes, is one of those; and taking it if so. */
bool dialect_has_flag(const char *flag);
bool dialect_set(Dialect *dialect, const char *flag, const char *value, Error *error);

/* Takes sound flags, such as a Way has, and borrows from them. */
void dialect_take_flags(Dialect *dialect, const Flags *flags);

/* The value of --delimiter that gives this character. */
Span dialect_spell_delimiter(const char *delimiter);

#endif
