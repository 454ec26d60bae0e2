/* What ttt calls and Emscripten's C library lacks. The page has one thread, and no disk. */
#include "packaging/page/system/missing.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>

static int (*sort_compare)(const void *, const void *, void *);
static void *sort_context;

static int compare_in_context(const void *one, const void *other) {
    return sort_compare(one, other, sort_context);
}

void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *context) {
    sort_compare = compare;
    sort_context = context;
    qsort(items, count, size, compare_in_context);
}

int sched_getaffinity(pid_t process, size_t size, cpu_set_t *cores) {
    (void)process, (void)size, (void)cores;
    errno = ENOSYS;
    return -1;
}

int sync_file_range(int file, off_t offset, off_t len, unsigned flags) {
    (void)file, (void)offset, (void)len, (void)flags;
    return 0;
}
