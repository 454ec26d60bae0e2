/* One log of any format, opened as records and with its reading chosen. */
#ifndef TTT_LOG_H
#define TTT_LOG_H

#include "pipeline/flow/pass.h"
#include "pipeline/read/log_file.h"
#include "pipeline/read/sql/log_table.h"
#include "pipeline/read/sql/select.h"

/* All that it points to must outlive the log. */
typedef struct {
    Input *input;
    const char *file; /* NULL unless it is a file of its own on disk */
    const char *name; /* as UTF-8, for `_file` and for its ending */
    const Request *request;
    const Plan *shared;   /* as in a Plan */
    JsonColumns *columns; /* to share with other files, or NULL */
    bool is_at_top;       /* as in a LogFilePlan */
    Dict *grades;         /* NULL, or zeroed at first: what a folder's files of each shape held */
} LogJob;

/* It must not move while it is open. A zeroed one may be closed. */
typedef struct {
    RecordSource own_source; /* `records`, with advice on an encoding that does not fit */
    LogJob job;
    bool is_database;
    LogFile file;
    Ways database_ways;
    Ways *ways;     /* the file's or the database's */
    const Way *way; /* the one that is taken */
    Buffer grades;  /* a byte for each way: what it was found to hold */
    bool has_rivals;

    /* With a query, or for a database: */
    sqlite3 *db;
    const char *query;
    Select select;
    LogTable table;
    bool has_header;

    RecordSource *records; /* the file's or the query's */
    RecordSource *source;  /* NULL until it has records */
    Request request;       /* what is left for the plan */
    Plan plan;
    Pass pass;      /* the last */
    Buffer remarks; /* of Remark: what the other ways hold */
    Remark refusal; /* its suggestions; the error has the cause */
    bool is_prose;  /* it was refused as text that is no table */
} Log;

/* Close the log even if either fails. The first stops short of a reading, and takes no database. */
bool log_open_records(Log *log, const LogJob *job, Error *error);
bool log_open(Log *log, const LogJob *job, Error *error);
void log_close(Log *log);

/*
 * The one loop that reads an opened log. `run` calls pass_run with the log's plan and pass, and
 * keeps nothing if that fails. After a setback it is called again, with a new plan.
 */
bool log_read(Log *log, bool (*run)(Log *log, void *context, Error *error), void *context,
              Error *error);

/*
 * Copies the header of CSV records into `header`, if they have one, and finds the lines above it.
 */
bool log_find_header(Log *log, Sample *header, int64_t *skip, Error *error);

/*
 * For a log that was refused: whether it just holds something else. With `must_parse`, it has to be
 * a sound table or sound JSON for that.
 */
bool log_holds_no_games(const LogJob *job, bool must_parse);

/* Adds the flags that say how its bytes became rows, and then those that repeat the reading. */
void log_add_flags(const Log *log, const Reading *reading, Flags *flags);

/* Once it is read: adds its notes; and gives its doubt, or a zeroed Remark. Destroy that. */
void log_add_notes(const Log *log, Buffer *remarks);
Remark log_doubt(const Log *log);

/* Blank lines, titles and headers, once it is read. */
int64_t log_rows_skipped(const Log *log);

#endif
