/* Takes one log into a database, whole or not at all, as its relation to the stored ones asks. */
#ifndef TTT_IMPORT_H
#define TTT_IMPORT_H

#include "pipeline/flow/log.h"
#include "pipeline/flow/reload.h"
#include "pipeline/store/database.h"

/* Opens the database if need be, and starts a part of a write. */
bool destination_start_part(Destination *destination, Error *error);

/* All that it points to must outlive the import. */
typedef struct {
    LogJob log; /* but for its request */
    Arrival arrival;
    const char *label;         /* for messages */
    int number;                /* in its folder or archive */
    const Remark *spare_doubt; /* NULL, or one to store with it if it has none of its own */
} ImportJob;

/* It must not move while it is in use. A zeroed one may be destroyed. */
typedef struct {
    ImportJob job;
    Reload reload;
    bool has_own_flags; /* it was loaded before, so it takes none from the logs beside it */
    const Namesakes *namesakes;
    Request request;
    Log log;
    Source source; /* as stored */
    Remark doubt;
    bool has_spare_doubt;
    Buffer name, options, saved_flags, kept_columns, loose_names;
} Import;

/*
 * Finds the log's relation and its flags. For a dry run, the flags come from `destination`, and the
 * relation is to what `trial` holds; otherwise that is NULL.
 */
bool import_start(Import *import, const Destination *destination, const Destination *trial,
                  const ImportJob *job, Error *error);

/* Opens the log with those flags, and chooses its reading. It may be called again. */
bool import_open(Import *import, Error *error);

/* Stores an opened log, unless it adds nothing. It leaves the write open, for the caller. */
bool import_store(Import *import, Destination *destination, Error *error);

void import_destroy(Import *import);

/* The request borrows from the flags. */
bool import_make_request(const Flags *flags, Request *request, Error *error);

#endif
