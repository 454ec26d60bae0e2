/* A file or a pipe, opened as a source of records. This is the read stage's door. */
#ifndef TTT_LOG_FILE_H
#define TTT_LOG_FILE_H

#include "pipeline/read/dialect.h"
#include "pipeline/read/flag_writer.h"
#include "pipeline/read/record_source.h"
#include "pipeline/read/records.h"

/* It must not move while it is open. */
typedef struct {
    RecordSource source;
    const Dialect *given;
    Input *input;
    Decoder *decoder;
    Lines lines;
    Records *records;
    Span start; /* whole lines from the start of the text, until a record is asked for past them */
    char delimiters[DIALECT_CHOICES + 1];
    int choice;
} LogFile;

/* The input and `given` must outlive the file. Close it even if this fails. */
bool log_file_open(LogFile *file, Input *input, const Dialect *given, Error *error);
void log_file_close(LogFile *file);

/* Writes the flags that say how its bytes became records. */
void log_file_write_flags(const LogFile *file, FlagStyle style, Buffer *out);

#endif
