/* Runs a function once, however many threads ask, with nothing but C11's atomics. */
#ifndef TTT_ONCE_H
#define TTT_ONCE_H

#include <stdatomic.h>

/* One with static storage starts out ready for use. */
typedef atomic_int Once;

enum { ONCE_NOT_RUN, ONCE_RUNNING, ONCE_DONE };

/* Returns when `work` has finished. Latecomers spin, so it should take only milliseconds. */
static inline void run_once(Once *once, void (*work)(void)) {
    while (atomic_load_explicit(once, memory_order_acquire) != ONCE_DONE) {
        int expected = ONCE_NOT_RUN;
        if (atomic_compare_exchange_strong(once, &expected, ONCE_RUNNING)) {
            work();
            atomic_store_explicit(once, ONCE_DONE, memory_order_release);
        }
    }
}

#endif
