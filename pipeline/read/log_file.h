/* Text, as CSV, as JSON or by patterns, opened as a source of records. */
#ifndef TTT_LOG_FILE_H
#define TTT_LOG_FILE_H

#include "pipeline/read/csv/records.h"
#include "pipeline/read/json/source.h"
#include "pipeline/read/record_source.h"
#include "pipeline/read/text/source.h"

/* All that it points to must outlive the file. */
typedef struct {
    Input *input;
    const Dialect *given;
    TopicOf topic_of; /* NULL if no name is known */
    bool is_named_json;
    bool is_at_top; /* it is known to be a JSON document whose records lie at the top */
} LogFilePlan;

/* It must not move while it is open. A zeroed one may be closed. */
typedef struct {
    RecordSource source;
    LogFilePlan plan;
    JsonStyle json_style;
    Ways ways;
    const Way *way; /* the one that is taken, or NULL */
    Decoder *decoder;
    Lines lines;
    Buffer whole;     /* the text, if all of it came with its first lines */
    Records *records; /* for CSV */
    JsonSource *json;
    JsonPlan json_plan;
    JsonColumns *own_columns;
    PatternSource *patterns;
} LogFile;

/* Finds the file's format and lists its ways, but takes none. Close the file even if this fails. */
bool log_file_list_ways(LogFile *file, const LogFilePlan *plan, Error *error);

/* Lists them again, and this time leaves none with `may_miss_some`. */
bool log_file_list_all_ways(LogFile *file, Error *error);

/*
 * Starts the records afresh. `columns` is NULL, or JSON's columns to share with other files. A
 * trial neither counts nor checks what it leaves out.
 */
bool log_file_take_way(LogFile *file, int way, JsonColumns *columns, bool is_trial, Error *error);

/* Lists the ways, and takes the likeliest. */
bool log_file_open(LogFile *file, const LogFilePlan *plan, Error *error);
void log_file_close(LogFile *file);

/* The value of the flag of the way that is taken: the delimiter, or the path of the records. */
static inline const char *log_file_choice(const LogFile *file) {
    FlagItem flag = {0};
    return file->way && flags_next(&file->way->flags, &flag) ? flag.value : "";
}

/* Whether `is_at_top` may be set when it is opened again. */
static inline bool log_file_is_at_top(const LogFile *file) {
    return file->json_style == JSON_DOCUMENT && file->way && !file->way->is_table &&
           strcmp(log_file_choice(file), ".") == 0;
}

/* How many lines were dropped so far as blank or skipped. */
int64_t log_file_skipped(const LogFile *file);

/* Says what is in no record, once all of it has been read. */
void log_file_add_remarks(const LogFile *file, Buffer *remarks);

/*
 * Whether a file that was read as CSV is no table. If so, this adds patterns as pattern_suggest
 * does. Its records are then closed.
 */
bool log_file_is_prose(LogFile *file, Flags *patterns, Flags *with_roles);

#endif
