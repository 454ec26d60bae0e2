/*
 * When memory runs out, the tool says so and exits with 2, so no caller checks for it. SQLite's
 * journal then undoes an unfinished write, as it does after a crash.
 */
#ifndef TTT_MEMORY_H
#define TTT_MEMORY_H

#include <stddef.h>

_Noreturn void memory_ran_out(void);

/* Returns `memory`, which a library has just allocated, unless it is NULL. */
static inline void *memory_needed(void *memory) {
    if (!memory)
        memory_ran_out();
    return memory;
}

/* Zeroed. Free it with free. */
void *memory_new(size_t size);

/* Makes SQLite's allocations do likewise. Call it before SQLite is first used. */
void memory_guard_sqlite(void);

#endif
