#include "pipeline/base/memory.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void memory_ran_out(void) {
    fflush(stdout);
    fputs("ttt: out of memory; free some and run the command again\n", stderr);
    _exit(2); /* exit would run clean-ups while another thread is still at work */
}

void *memory_new(size_t size) {
    return memory_needed(calloc(1, size ? size : 1));
}

static sqlite3_mem_methods unguarded;

static void *guarded_malloc(int size) {
    return memory_needed(unguarded.xMalloc(size));
}

static void *guarded_realloc(void *old, int size) {
    return memory_needed(unguarded.xRealloc(old, size));
}

void memory_guard_sqlite(void) {
    if (unguarded.xMalloc || sqlite3_config(SQLITE_CONFIG_GETMALLOC, &unguarded) != SQLITE_OK)
        return;
    sqlite3_mem_methods guarded = unguarded;
    guarded.xMalloc = guarded_malloc;
    guarded.xRealloc = guarded_realloc;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &guarded);
}
