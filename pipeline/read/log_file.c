#include "pipeline/read/log_file.h"

#include "pipeline/base/text.h"
#include "pipeline/read/foreign.h"

static bool next(RecordSource *source, const Record **record, Error *error) {
    return records_next(((LogFile *)source)->records, record, error);
}

static bool restart(RecordSource *source, Error *error) {
    LogFile *file = (LogFile *)source;
    int choice = file->choice;
    log_file_close(file);
    if (!log_file_open(file, file->path, file->given, error))
        return false;
    records_close(file->records);
    file->choice = choice;
    file->records = records_open(&file->lines, file->delimiters[choice], file->given->skip, error);
    return file->records;
}

bool log_file_open(LogFile *file, const char *path, const Dialect *given, Error *error) {
    *file = (LogFile){.source = {.next = next, .restart = restart},
                      .path = path,
                      .given = given,
                      .input = input_open(path, error),
                      .delimiters = {given->delimiter}};
    file->decoder = file->input ? decoder_open(file->input, given->encoding, error) : NULL;
    file->lines = lines_of_decoder(file->decoder);
    if (!file->decoder || !lines_sample(&file->lines, &file->start, error) ||
        (!given->delimiter && (!foreign_refuse_json(text_trim(file->start), error) ||
                               !dialect_rank(file->start, given->skip, file->delimiters, error))))
        return false;
    file->records = records_open(&file->lines, file->delimiters[0], given->skip, error);
    return file->records;
}

void log_file_close(LogFile *file) {
    records_close(file->records);
    lines_destroy(&file->lines);
    decoder_close(file->decoder);
    input_close(file->input);
    file->records = NULL;
    file->decoder = NULL;
    file->input = NULL;
}

void log_file_write_flags(const LogFile *file, FlagStyle style, Buffer *out) {
    const char *delimiter = &file->delimiters[file->choice];
    const char *encoding = decoder_encoding(file->decoder);
    if (file->given->delimiter || (style == FLAGS_SHELL && *delimiter != ','))
        flag_write(out, style, "delimiter",
                   *delimiter == '\t' ? span_of("tab") : (Span){delimiter, 1});
    if (file->given->encoding || (style == FLAGS_SHELL && strcmp(encoding, "utf-8") != 0))
        flag_write(out, style, "encoding", span_of(encoding));
}
