/* Takes one log into a database, whole or not at all, by the rules for loading again. */
#ifndef TTT_IMPORT_H
#define TTT_IMPORT_H

#include "pipeline/base/dict.h"
#include "pipeline/flow/log.h"
#include "pipeline/flow/reload.h"

/* What holds for all the logs of a command. */
typedef struct {
    const char *database; /* "" for a private one; sources are then named as they were typed */
    sqlite3 *db;          /* NULL until there is something to store; the caller closes it */
    const Request *request;
    bool replace, append;
    int64_t most_games; /* for a trial; 0 for all */
    bool shared_ids;
    const char *pipe_name; /* or NULL */
    const char *event;     /* NULL leaves a log in the event that it has, and "" takes it out */
} Destination;

/* Opens the database if need be, and starts a part of a write. */
bool destination_start_part(Destination *destination, Error *error);

/* How often one content comes in a folder or an archive. */
typedef struct {
    int64_t files, sources;
    bool has_counted_sources;
} Copies;

/* All that it points to must outlive the import. */
typedef struct {
    LogPlan log;         /* if no flag was given, a log's saved flags come before its request */
    const char *label;   /* for messages */
    const char *path;    /* from the database's folder; NULL for a pipe with no name */
    Dict *copies;        /* of Copies by hash, in a folder or an archive; else NULL */
    const char *extract; /* NULL, or which of the file's sources to load again: see reload.h */
} ImportPlan;

typedef enum { IMPORT_STORED, IMPORT_UNCHANGED, IMPORT_A_COPY } ImportOutcome;

/* It must not move while it is in use. A zeroed one may be destroyed. */
typedef struct {
    ImportPlan plan;
    ImportOutcome outcome;
    Source source;          /* as stored */
    const Source *previous; /* what it replaced, or what it is the same as; or NULL */
    Log log;
    Reload reload;
    bool has_only_grown; /* it seemed to have changed, until its games were compared */
    Sources same_content;
    Request saved_request;
    Buffer name, options, saved_flags, old_flags, extract, kept_columns;
} Import;

/* Opens the log, unless it is there already. `destination->db` may be read-only. */
bool import_open(Import *import, const Destination *destination, const ImportPlan *plan,
                 Error *error);

/* Stores an opened log, and leaves the write open for the caller to commit. */
bool import_store(Import *import, Destination *destination, Error *error);

void import_destroy(Import *import);

/* Whether a source whose file is unchanged must be read all the same. */
bool import_must_read(const Source *source, const Destination *destination);

#endif
