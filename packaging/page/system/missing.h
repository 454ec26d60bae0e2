/* What ttt needs and Emscripten's headers lack. Every file of the page includes it. */
#ifndef TTT_PAGE_MISSING_H
#define TTT_PAGE_MISSING_H

#include <sched.h>
#include <stdlib.h>
#include <sys/types.h>

#ifdef __EMSCRIPTEN__
void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *context);

#undef CPU_COUNT
#define CPU_COUNT(cores) 1
#endif

#endif
