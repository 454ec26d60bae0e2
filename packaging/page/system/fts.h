/* The part of <fts.h> that ttt uses to walk a folder. Emscripten's C library has none. */
#ifndef TTT_PAGE_FTS_H
#define TTT_PAGE_FTS_H

enum { FTS_D = 1, FTS_DNR, FTS_DP, FTS_ERR, FTS_F, FTS_SKIP };

/* The page's files have no links, and the walk never changes folder, so these ask for nothing. */
enum { FTS_PHYSICAL = 0, FTS_COMFOLLOW = 0, FTS_NOCHDIR = 0, FTS_NOSTAT = 0 };

typedef struct {
    char *fts_path, *fts_name;
    int fts_level, fts_info, fts_errno;
} FTSENT;

typedef struct FTS FTS;

/* Walks only the first of `paths`, in no set order, with each folder ahead of what it holds. */
FTS *fts_open(char *const *paths, int options, void *compare);

/* NULL at the end, with errno 0. */
FTSENT *fts_read(FTS *walk);

/* Passes over all that is inside `entry`, the last one read: FTS_SKIP is the only instruction. */
int fts_set(FTS *walk, FTSENT *entry, int instruction);

int fts_close(FTS *walk);

#endif
