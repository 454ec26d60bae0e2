/* The logs that one operand stands for: a file or a pipe, or those in a folder or an archive. */
#ifndef TTT_LOT_H
#define TTT_LOT_H

#include "pipeline/flow/intake.h"
#include "pipeline/read/members.h"

typedef enum { LOT_ONE_LOG, LOT_FOLDER, LOT_ARCHIVE } LotKind;

/* It must not move while it is open. */
typedef struct {
    const Destination *destination;
    const char *operand;
    LotKind kind;
    bool is_pipe;
    Input *input; /* NULL for a folder */
    Members members;
    Buffer label, path; /* as UTF-8; there is no path for a pipe with no name */
    Dict copies;
    Buffer notes; /* on the files that were not read */
    UnreadFiles unread;
} Lot;

/* One of them, opened as bytes. A zeroed one may be closed. It must not move while it is open. */
typedef struct {
    IntakePlan plan;
    Input *own_input;
    Buffer file, label, path, command;
} LotLog;

/* Close the lot even if this fails. Its label is then still set, unless memory ran out. */
bool lot_open(Lot *lot, const Destination *destination, const char *operand, Error *error);
void lot_close(Lot *lot);

static inline int lot_count(const Lot *lot) {
    return lot->kind == LOT_ONE_LOG ? 1 : members_count(&lot->members);
}

/*
 * With `alone`, advice names a folder's file and not the folder. Close the log even if this fails.
 */
bool lot_open_log(Lot *lot, int number, bool alone, LotLog *log, Error *error);
void lot_close_log(LotLog *log);

/* Remarks for the user on files that were passed over, a line each. */
void lot_write_notes(const Lot *lot, Buffer *out);

/* Whether the operand is standard input or another pipe. */
bool lot_names_a_pipe(const char *operand);

#endif
