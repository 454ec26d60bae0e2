/* The files of a folder or an archive that may be logs, in name order. */
#ifndef TTT_MEMBERS_H
#define TTT_MEMBERS_H

#include "pipeline/read/spool.h"

/* What a file's name says of it. */
typedef enum {
    NAMED_NO_LOG, /* a README or a licence */
    NAMED_OTHER,
    NAMED_ARCHIVE,
    NAMED_WORKBOOK,
    NAMED_DATA_FRAME, /* Parquet and the like */
    NAMED_MAYBE_LOG,
    NAMED_LOG,
    NAMED_JSON
} NameKind;

typedef struct {
    uint32_t name_at;
    int64_t start, size; /* in the spool, for an archive's */
} Member;

/* A zeroed Members is empty. */
typedef struct {
    Buffer items, names;
    Spool spool;     /* an archive's members, end to end */
    int64_t skipped; /* for their names; a hidden folder counts once */
    Buffer unread;   /* of Member: those among them that are neither hidden nor NAMED_NO_LOG */
    Buffer renamed;  /* the first name that two different members of an archive had */
} Members;

NameKind members_named(const char *path);

/* Whether a file or folder of this name is passed over, with all that it holds. */
static inline bool members_is_hidden(Span name) {
    return span_starts(name, ".") || span_starts(name, "_");
}

/* Adds the file, or counts it as skipped and gives NULL. `path` leads from the top. */
Member *members_add(Members *members, Span path);

/* Writes a path as members are named: with no empty parts, and no "." or "..". */
void members_write_name(Span path, Buffer *out);

/*
 * Puts them in name order. Of two with one name, the later replaces the earlier if it has only
 * grown, and is otherwise renamed, as in "games (2).csv".
 */
bool members_sort(Members *members, Error *error);

/*
 * Names the files that were not read, in `notes`, a line for each kind. Those that are likely to
 * hold games go in `doubt` as well, unless a log beside them has the same name but for its ending.
 */
void members_explain_unread(const Members *members, Buffer *notes, Buffer *doubt);

/* Lists a folder at any depth, without following links to folders. It leaves out `except`. */
bool members_of_folder(Members *members, const char *folder, const char *except, Error *error);

void members_destroy(Members *members);

static inline int members_count(const Members *members) {
    return BUFFER_COUNT(members->items, Member);
}
static inline const Member *members_at(const Members *members, int i) {
    return &BUFFER_ITEMS(members->items, Member)[i];
}
static inline const char *members_name(const Members *members, int i) {
    return members->names.data + members_at(members, i)->name_at;
}

#endif
