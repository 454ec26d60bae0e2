/* The flags that say how a log's bytes become records, and finding its delimiter. */
#ifndef TTT_DIALECT_H
#define TTT_DIALECT_H

#include "ext/rules/span.h"
#include "pipeline/base/error.h"

/* A zeroed Dialect leaves all to be found. Its text is borrowed from the flags. */
typedef struct {
    char delimiter;
    const char *encoding, *records, *query;
    bool has_skip;
    int64_t skip;
} Dialect;

/* Whether a flag, named without its dashes, is one of those; and taking it if so. */
bool dialect_has_flag(const char *flag);
bool dialect_set(Dialect *dialect, const char *flag, const char *value, Error *error);

enum { DIALECT_CHOICES = 5 };

/* Fills `ranked` with the delimiters worth trying, the likeliest first, and a NUL after them. */
bool dialect_rank(Span text, int64_t skip, char ranked[DIALECT_CHOICES + 1], Error *error);

#endif
