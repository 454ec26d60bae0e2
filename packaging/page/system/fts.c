#include "packaging/page/system/fts.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>

#include "pipeline/base/buffer.h"

struct FTS {
    Buffer entries; /* of FTSENT, all listed at the start */
    size_t next;
};

static FTS *opening; /* nftw passes no context */

static int add_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    char *copy = strdup(path);
    FTSENT *entry = copy ? buffer_push(&opening->entries, sizeof *entry) : NULL;
    if (!entry) {
        free(copy);
        return -1;
    }
    *entry = (FTSENT){copy, copy + place->base, place->level, kind == FTW_D ? FTS_D : FTS_F, 0};
    return 0;
}

FTS *fts_open(char *const *paths, int options, void *compare) {
    enum { DEEPEST = 1000 };
    (void)options, (void)compare;
    opening = calloc(1, sizeof *opening);
    if (opening && nftw(paths[0], add_entry, DEEPEST, FTW_PHYS) != 0) {
        fts_close(opening);
        return NULL;
    }
    return opening;
}

static FTSENT *upcoming(FTS *walk) {
    size_t count = walk->entries.len / sizeof(FTSENT);
    return walk->next < count ? BUFFER_ITEMS(walk->entries, FTSENT) + walk->next : NULL;
}

FTSENT *fts_read(FTS *walk) {
    FTSENT *entry = upcoming(walk);
    walk->next++;
    errno = 0;
    return entry;
}

int fts_set(FTS *walk, FTSENT *entry, int instruction) {
    (void)instruction;
    while (upcoming(walk) && upcoming(walk)->fts_level > entry->fts_level)
        walk->next++;
    return 0;
}

int fts_close(FTS *walk) {
    for (walk->next = 0; upcoming(walk); walk->next++)
        free(upcoming(walk)->fts_path);
    buffer_destroy(&walk->entries);
    free(walk);
    return 0;
}
