/* Makes the nth allocation fail, and counts SQLite's that are never freed. */
#ifndef TTT_ALLOCATIONS_H
#define TTT_ALLOCATIONS_H

#include <stdbool.h>

/* Watches SQLite's allocations, and counts one in `step`. Call it before SQLite is first used. */
void allocations_watch_sqlite(int step);

/* Counting from 1 and from now. 0 fails none. */
void allocations_fail_at(long n);

/* Counts an allocation, and says whether it is the one to fail. */
bool allocations_must_fail(void);

bool allocations_have_failed(void);
long allocations_held_by_sqlite(void);

#endif
