/* Takes one log into a database, whole or not at all, by the rules for loading again. */
#ifndef TTT_INTAKE_H
#define TTT_INTAKE_H

#include "pipeline/flow/log.h"
#include "pipeline/flow/reload.h"

/* What holds for all the files of a command. */
typedef struct {
    const char *database; /* "" for a private one; sources are then named as they were typed */
    sqlite3 *db;          /* NULL until there is something to store; the caller closes it */
    const Request *request;
    bool replace, append;
    int64_t most_games; /* for a trial; 0 for all */
    bool shared_ids;
} Destination;

typedef enum { INTAKE_STORED, INTAKE_UNCHANGED, INTAKE_A_COPY } Outcome;

/* It must not move while it is in use. */
typedef struct {
    const char *file;
    Outcome outcome;
    Source source;          /* as stored */
    const Source *previous; /* what it replaced, or what it is the same as; or NULL */
    Input *input;
    Log log;
    Reload reload;
    Sources twins;
    Request saved_request;
    Buffer path, name, options, saved_flags, old_flags;
} Intake;

/* Leaves the write open, for the caller to commit. Destroy the intake even if this fails. */
bool intake_run(Intake *intake, Destination *destination, const char *file, Error *error);
void intake_destroy(Intake *intake);

/* Only opens the log, with the flags that a load would use. `destination->db` may be read-only. */
bool intake_open(Intake *intake, const Destination *destination, const char *file, Error *error);

/* Stores an opened log. */
bool intake_store(Intake *intake, Destination *destination, Error *error);

/* What to call the file in messages. */
const char *intake_label(const char *file);

#endif
