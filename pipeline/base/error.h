/* How a failure travels up: a function returns false (or NULL) having filled the caller's Error. */
#ifndef TTT_ERROR_H
#define TTT_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#include "pipeline/base/memory.h"

typedef enum {
    ERROR_PLAIN,
    ERROR_NO_GAMES, /* the records hold nothing that reads as games, and no flag is known to help */
    ERROR_INTERRUPTED,
} ErrorKind;

typedef struct {
    ErrorKind kind;
    int64_t line;    /* in the log being read; 0 if no line is to blame */
    char text[4096]; /* the cause and the fix */
} Error;

__attribute__((format(printf, 3, 4))) void error_set(Error *error, int64_t line, const char *format,
                                                     ...);

/* Whether trying another way is pointless. */
static inline bool error_is_final(const Error *error) {
    return error->kind == ERROR_INTERRUPTED;
}

/* Puts "name: " or "name:line: " in front. The kind stays. */
void error_locate(Error *error, const char *name);

/* Each of these is false, so that a function can `return fail(...)`. */
#define fail(error, ...) (error_set(error, 0, __VA_ARGS__), false)
#define fail_at(error, line, ...) (error_set(error, line, __VA_ARGS__), false)
#define fail_as(error, its_kind, ...)                                                              \
    (error_set(error, 0, __VA_ARGS__), (error)->kind = (its_kind), false)

#endif
