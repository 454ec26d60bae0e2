/* Text, as CSV or JSON, opened as a source of records. */
#ifndef TTT_LOG_FILE_H
#define TTT_LOG_FILE_H

#include "pipeline/read/dialect.h"
#include "pipeline/read/flag_writer.h"
#include "pipeline/read/json/source.h"
#include "pipeline/read/record_source.h"
#include "pipeline/read/records.h"

/* All that it points to must outlive the file. */
typedef struct {
    Input *input;
    const Dialect *given;
    bool is_named_json;
    JsonColumns *columns; /* to share with other files, or NULL */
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
    /* The delimiters, or the values for --records, that are worth trying. A NUL follows each. */
    Buffer choices;
    size_t choice_at;
    int rivals; /* how many of the first choices each hold games for sure */
} LogFile;

/* Starts with the likeliest choice. Close the file even if this fails. */
bool log_file_open(LogFile *file, const LogFilePlan *plan, Error *error);
void log_file_close(LogFile *file);

/* Starts again with the next choice, and with other columns. There must be one. */
bool log_file_has_next_choice(const LogFile *file);
bool log_file_choose_next(LogFile *file, Error *error);

static inline const char *log_file_choice(const LogFile *file) {
    return file->choices.data + file->choice_at;
}

/* How many lines were dropped so far as blank or skipped. */
int64_t log_file_skipped(const LogFile *file);

/* Writes the flags that say how its bytes became records. */
void log_file_write_flags(const LogFile *file, FlagStyle style, Buffer *out);

#endif
