/* Text, as CSV, as JSON or by patterns, opened as a source of records. */
#ifndef TTT_LOG_FILE_H
#define TTT_LOG_FILE_H

#include "pipeline/read/csv/records.h"
#include "pipeline/read/dialect.h"
#include "pipeline/read/flag_writer.h"
#include "pipeline/read/json/places.h"
#include "pipeline/read/json/source.h"
#include "pipeline/read/record_source.h"
#include "pipeline/read/text/source.h"

/* All that it points to must outlive the file. */
typedef struct {
    Input *input;
    const Dialect *given;
    bool is_named_json;
    JsonColumns *columns; /* to share with other files, or NULL */
    bool is_at_top;       /* it is known to be a JSON document whose records lie at the top */
} LogFilePlan;

/* It must not move while it is open. */
typedef struct {
    RecordSource source;
    LogFilePlan plan;
    JsonStyle json_style;
    Decoder *decoder;
    Lines lines;
    Records *records; /* for CSV */
    JsonSource *json;
    JsonColumns *own_columns;
    JsonPlaces places;
    PatternSource *patterns;
    /* The delimiters, or the values for --records, that are worth trying. A NUL follows each. */
    Buffer choices;
    size_t choice_at;
} LogFile;

/* Starts with the likeliest choice. Close the file even if this fails. */
bool log_file_open(LogFile *file, const LogFilePlan *plan, Error *error);
void log_file_close(LogFile *file);

/* Starts again with the next choice, and with other columns. There must be one. */
bool log_file_has_next_choice(const LogFile *file);
bool log_file_choose_next(LogFile *file, Error *error);
bool log_file_choose_first(LogFile *file, Error *error);

static inline const char *log_file_choice(const LogFile *file) {
    return file->choices.data + file->choice_at;
}

/* Whether `is_at_top` may be set when it is opened again. */
static inline bool log_file_is_at_top(const LogFile *file) {
    return file->json_style == JSON_DOCUMENT && !file->places.tables.len &&
           strcmp(log_file_choice(file), ".") == 0;
}

/* How many lines were dropped so far as blank or skipped. */
int64_t log_file_skipped(const LogFile *file);

/* Remarks for the user on how it was read, a line each, once all of it has been. */
void log_file_write_notes(const LogFile *file, Buffer *out);

/*
 * For a file that was read as CSV: if it is no table, or one with labels in its fields, adds
 * patterns to `command`. `*is_prose` is whether it is no table. The file is restarted.
 */
bool log_file_suggest_patterns(LogFile *file, Buffer *command, bool *is_prose, Error *error);

/* Writes the flags that say how its bytes became records. */
void log_file_write_flags(const LogFile *file, FlagStyle style, Buffer *out);

#endif
