/* How a failure travels up: a function returns false (or NULL) having filled the caller's Error. */
#ifndef TTT_ERROR_H
#define TTT_ERROR_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t line;       /* in the log being read; 0 if no line is to blame */
    bool out_of_memory; /* so trying another way is pointless */
    char text[4096];    /* the cause and the fix */
} Error;

__attribute__((format(printf, 3, 4))) void error_set(Error *error, int64_t line, const char *format,
                                                     ...);

/* Puts "name: " or "name:line: " in front. */
void error_locate(Error *error, const char *name);

/* Each of these is false, so that a function can `return fail(...)`. */
#define fail(error, ...) (error_set(error, 0, __VA_ARGS__), false)
#define fail_at(error, line, ...) (error_set(error, line, __VA_ARGS__), false)

static inline bool fail_memory(Error *error) {
    error_set(error, 0, "out of memory; free some and run the command again");
    error->out_of_memory = true;
    return false;
}

#endif
