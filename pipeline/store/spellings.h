/*
 * Which names are one player. Those that differ only in letter case or spacing are, unless they met
 * or a user parted them. One that is a slip away from another only gets a warning.
 *
 * All this is worked out afresh from the names and the user's aliases, whenever those change. So
 * the order of loading does not matter.
 */
#ifndef TTT_SPELLINGS_H
#define TTT_SPELLINGS_H

#include "pipeline/base/dict.h"
#include "pipeline/store/sources.h"

/* At a recount: rewrites the aliases that no user gave, and the similar_names findings. */
bool spellings_update(sqlite3 *db, Error *error);

/* After one: a line for each of the first few spellings that these sources brought together. */
bool spellings_write_notes(sqlite3 *db, SourceRange sources, Buffer *out, Error *error);

/* A name, for slips_find. */
typedef struct {
    Span name;
    int64_t games; /* of its player */
    bool may_be_a_slip;
    int meant; /* the number of the name that it is a slip of, or -1 */
} Spelled;

/* Sets each `meant`. The time that it takes is in step with the length of all the names. */
void slips_find(Spelled *names, int count);

#endif
