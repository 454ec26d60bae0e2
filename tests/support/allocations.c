#include "tests/support/allocations.h"

#include <sqlite3.h>
#include <stdatomic.h>
#include <stddef.h>

static sqlite3_mem_methods real;
static atomic_long countdown, held, made_by_sqlite;
static int sample_step;
static atomic_bool failed;

void allocations_fail_at(long n) {
    countdown = n;
    made_by_sqlite = 0;
    failed = false;
}

bool allocations_must_fail(void) {
    if (atomic_fetch_sub(&countdown, 1) != 1)
        return false;
    failed = true;
    return true;
}

bool allocations_have_failed(void) {
    return failed;
}
long allocations_held_by_sqlite(void) {
    return held;
}

static void *watched_realloc(void *old, int size) {
    if (made_by_sqlite++ % sample_step == 0 && allocations_must_fail())
        return NULL;
    void *memory = old ? real.xRealloc(old, size) : real.xMalloc(size);
    held += memory && !old;
    return memory;
}

static void *watched_malloc(int size) {
    return watched_realloc(NULL, size);
}

static void watched_free(void *memory) {
    held -= memory != NULL;
    real.xFree(memory);
}

void allocations_watch_sqlite(int step) {
    sample_step = step;
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real);
    sqlite3_mem_methods watched = real;
    watched.xMalloc = watched_malloc;
    watched.xRealloc = watched_realloc;
    watched.xFree = watched_free;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &watched);
    sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
}
