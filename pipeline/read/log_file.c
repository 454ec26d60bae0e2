#include "pipeline/read/log_file.h"

#include "pipeline/read/foreign.h"
#include "pipeline/read/json/places.h"

static bool next_of_csv(RecordSource *source, const Record **record, Error *error) {
    return records_next(((LogFile *)source)->records, record, error);
}

static bool next_of_json(RecordSource *source, const Record **record, Error *error) {
    return json_source_next(((LogFile *)source)->json, record, error);
}

static void close_text(LogFile *file) {
    records_close(file->records);
    json_source_close(file->json);
    lines_destroy(&file->lines);
    decoder_close(file->decoder);
    file->records = NULL;
    file->json = NULL;
    file->decoder = NULL;
}

static bool open_text(LogFile *file, Error *error) {
    close_text(file);
    input_rewind(file->plan.input);
    file->decoder = decoder_open(file->plan.input, file->plan.given->encoding, error);
    file->lines = lines_of_decoder(file->decoder);
    return file->decoder;
}

/* Drops the lines of --skip, and a byte-order mark. */
static bool go_to_json(Lines *lines, int64_t skip, Error *error) {
    for (Span line = {"", 0}; line.at && lines->number <= skip;) {
        if (!lines_peek(lines, &line, error))
            return false;
        lines_consume(lines, line, 1);
    }
    if (!lines_gather(lines, 3, error))
        return false;
    lines->rest = span_after(lines->rest, span_starts(lines->rest, "\xef\xbb\xbf") ? 3 : 0);
    return true;
}

static bool open_records(LogFile *file, Error *error) {
    int64_t skip = file->plan.given->skip;
    if (!file->json_style) {
        file->source.next = next_of_csv;
        return (file->records = records_open(&file->lines, *log_file_choice(file), skip, error));
    }
    if (!file->plan.columns && !file->own_columns && !(file->own_columns = json_columns_new(error)))
        return false;
    JsonColumns *columns = file->plan.columns ? file->plan.columns : file->own_columns;
    file->source.next = next_of_json;
    file->source.names = &columns->names;
    return go_to_json(&file->lines, skip, error) &&
           (file->json = json_source_open(&file->lines, file->json_style, log_file_choice(file),
                                          columns, error));
}

static bool restart(RecordSource *source, Error *error) {
    return open_text((LogFile *)source, error) && open_records((LogFile *)source, error);
}

static bool find_delimiters(LogFile *file, Span start, Error *error) {
    const Dialect *given = file->plan.given;
    char ranked[DIALECT_CHOICES + 1] = {given->delimiter};
    if (given->records)
        return fail(error, "--records is for JSON, and this is not; leave the flag out");
    if (!given->delimiter && !dialect_rank(start, given->skip, ranked, error))
        return false;
    for (const char *delimiter = ranked; *delimiter; delimiter++)
        buffer_add(&file->choices, (char[]){*delimiter, '\0'}, 2);
    return true;
}

static bool find_places(LogFile *file, Error *error) {
    const Dialect *given = file->plan.given;
    if (given->records) {
        buffer_add(&file->choices, given->records, strlen(given->records) + 1);
        return true;
    }
    /* Text that is all in memory need not be read again. */
    Lines whole = lines_of_text(file->lines.rest),
          *lines = file->lines.decoder ? &file->lines : &whole;
    return go_to_json(lines, given->skip, error) &&
           json_places_find(lines, file->json_style == JSON_LINES, &file->choices, &file->rivals,
                            error) &&
           (lines == &whole || open_text(file, error));
}

bool log_file_open(LogFile *file, const LogFilePlan *plan, Error *error) {
    *file = (LogFile){.source.restart = restart, .plan = *plan};
    Span start;
    if (!foreign_refuse(input_start(plan->input), error) || !open_text(file, error) ||
        !lines_sample(&file->lines, &start, error))
        return false;
    Span unskipped = start;
    for (int64_t i = 0; i < plan->given->skip && unskipped.len; i++)
        lines_split(&unskipped);
    if (!plan->given->delimiter)
        file->json_style = json_style_of(unskipped, plan->is_named_json || plan->given->records);
    return (file->json_style ? find_places(file, error) : find_delimiters(file, start, error)) &&
           buffer_check(&file->choices, error) && open_records(file, error);
}

void log_file_close(LogFile *file) {
    close_text(file);
    json_columns_free(file->own_columns);
    buffer_destroy(&file->choices);
    *file = (LogFile){0};
}

bool log_file_has_next_choice(const LogFile *file) {
    return file->choices.len &&
           file->choice_at + strlen(log_file_choice(file)) + 1 < file->choices.len;
}

bool log_file_choose_next(LogFile *file, Error *error) {
    file->choice_at += strlen(log_file_choice(file)) + 1;
    json_columns_free(file->own_columns);
    file->own_columns = file->plan.columns = NULL;
    return restart(&file->source, error);
}

int64_t log_file_skipped(const LogFile *file) {
    return file->json      ? json_source_skipped(file->json)
           : file->records ? records_skipped(file->records)
                           : 0;
}

void log_file_write_flags(const LogFile *file, FlagStyle style, Buffer *out) {
    const Dialect *given = file->plan.given;
    Span choice = span_of(log_file_choice(file));
    const char *encoding = decoder_encoding(file->decoder);
    if (given->delimiter || given->records ||
        (style == FLAGS_SHELL && !span_is(choice, file->json_style ? "." : ",")))
        flag_write(out, style, file->json_style ? "records" : "delimiter",
                   span_is(choice, "\t") ? span_of("tab") : choice);
    if (given->encoding || (style == FLAGS_SHELL && strcmp(encoding, "utf-8") != 0))
        flag_write(out, style, "encoding", span_of(encoding));
}
