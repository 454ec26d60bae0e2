/* cmocka, with the headers that it needs first. */
#ifndef TTT_UNIT_H
#define TTT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the name belongs to pipeline/base/error.h */

#define TEST(name) static void name(void **state __attribute__((unused)))
#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Seeded numbers from 0 up to `bound`. */
static inline int random_below(uint64_t *seed, int bound) {
    *seed = *seed * UINT64_C(6364136223846793005) + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)bound);
}

#endif
