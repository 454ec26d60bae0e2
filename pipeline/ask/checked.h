/* Says what the audit looked at in each log, so that "no errors" never means more than that. */
#ifndef TTT_CHECKED_H
#define TTT_CHECKED_H

#include "pipeline/ask/summary.h"

/* Counts of games. Destroy `kept`. */
typedef struct {
    int64_t logs, old_logs; /* an old one was stored before any of this was noted */
    int64_t moves, boards, results;
    int64_t with_play, claims[STATUS_DRAW + 1];
    Buffer kept; /* the names of the columns with no role, each followed by a NUL */
} Checked;

bool checked_read(Checked *checked, sqlite3 *db, SourceRange sources, Error *error);

/* "checked the moves of 40 games, ...", with no line end. */
void checked_write(const Checked *checked, Buffer *out);

/* Both steps. */
bool checked_say(sqlite3 *db, SourceRange sources, Buffer *out, Error *error);

#endif
