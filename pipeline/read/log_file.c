#include "pipeline/read/log_file.h"

#include "pipeline/base/text.h"
#include "pipeline/read/foreign.h"

static bool next(RecordSource *source, const Record **record, Error *error) {
    return records_next(((LogFile *)source)->records, record, error);
}

static bool restart(RecordSource *source, Error *error) {
    LogFile *file = (LogFile *)source;
    log_file_close(file);
    input_rewind(file->input);
    file->decoder = decoder_open(file->input, file->given->encoding, error);
    file->lines = lines_of_decoder(file->decoder);
    file->records = file->decoder ? records_open(&file->lines, file->delimiters[file->choice],
                                                 file->given->skip, error)
                                  : NULL;
    return file->records;
}

bool log_file_open(LogFile *file, Input *input, const Dialect *given, Error *error) {
    *file = (LogFile){.source = {.next = next, .restart = restart},
                      .given = given,
                      .input = input,
                      .delimiters = {given->delimiter}};
    input_rewind(input);
    file->decoder = foreign_refuse_binary(input_start(input), error)
                        ? decoder_open(input, given->encoding, error)
                        : NULL;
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
    file->records = NULL;
    file->decoder = NULL;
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
