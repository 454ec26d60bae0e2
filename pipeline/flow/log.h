/* One log of any format, opened as records and with its reading chosen. */
#ifndef TTT_LOG_H
#define TTT_LOG_H

#include "pipeline/flow/pass.h"
#include "pipeline/read/log_file.h"
#include "pipeline/read/sql/log_table.h"
#include "pipeline/read/sql/select.h"

/* A doubt about files of a folder or an archive that were not read. One of its logs carries it. */
typedef struct {
    Buffer message;
    int carrier; /* that log's number plus one; 0 until there is one */
} UnreadFiles;

/* All that it points to must outlive the log. */
typedef struct {
    Input *input;
    const char *file;    /* NULL unless it is a file of its own on disk */
    const char *name;    /* as UTF-8, for `_file` and for its ending */
    const char *command; /* how advice starts: "ttt load cup.db log.csv" */
    const Request *request;
    const Pass *shared;   /* as in a PassPlan */
    JsonColumns *columns; /* to share with other files, or NULL */
    bool is_at_top;       /* as in a LogFilePlan */
    Dict *grades;         /* NULL, or zeroed at first: what a folder's files of each shape held */
    UnreadFiles *unread;  /* or NULL */
    int number;           /* in its folder or archive */
} LogPlan;

/* It must not move while it is open. A zeroed one may be closed. */
typedef struct {
    RecordSource own_source; /* `records`, with all that the log leaves out */
    LogPlan plan;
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
    Request request;       /* what is left for the pass */
    Buffer command;        /* with the flags that made these records */
    Pass pass;
    Buffer remarks; /* of Remark: what the other ways hold, and last any refusal */
} Log;

/* Close the log even if either fails. The first stops short of a reading, and takes no database. */
bool log_open_records(Log *log, const LogPlan *plan, Error *error);
bool log_open(Log *log, const LogPlan *plan, Error *error);
void log_close(Log *log);

/* Copies the header of CSV records into `header`, if they have one, and finds the lines above it.
 */
bool log_find_header(Log *log, Sample *header, int64_t *skip, Error *error);

/*
 * For a log that was refused: whether it just holds something else. With `must_parse`, it has to be
 * a sound table or sound JSON for that.
 */
bool log_holds_no_games(const LogPlan *plan, bool must_parse);

/* Adds the flags that say how its bytes became rows: all of them, or only those that were given. */
void log_add_flags(const Log *log, bool only_given, Flags *flags);

/* All of those and then the pass's, ready for a shell. */
void log_write_flags(const Log *log, Buffer *out);

/* Adds what its records leave out, as notes and doubts, once the pass has run. */
void log_add_remarks(const Log *log, Buffer *remarks);

/* The pass's notes and those, a line each. */
void log_write_notes(const Log *log, Buffer *out);

/* Blank lines, titles and headers, once the pass has run. */
int64_t log_rows_skipped(const Log *log);

#endif
