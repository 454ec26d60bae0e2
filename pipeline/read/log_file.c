#include "pipeline/read/log_file.h"

#include "pipeline/base/text.h"
#include "pipeline/read/archives.h"
#include "pipeline/read/text/suggest.h"

static bool next_of_csv(RecordSource *source, const Record **record, Error *error) {
    return records_next(((LogFile *)source)->records, record, error);
}

static bool next_of_json(RecordSource *source, const Record **record, Error *error) {
    return json_source_next(((LogFile *)source)->json, record, error);
}

static bool next_of_patterns(RecordSource *source, const Record **record, Error *error) {
    return pattern_source_next(((LogFile *)source)->patterns, record, error);
}

static bool explain_left_out(RecordSource *source, const char *command, Buffer *message,
                             int64_t *line, Error *error) {
    (void)command;
    const LogFile *file = (LogFile *)source;
    if (file->patterns)
        pattern_source_explain(file->patterns, message, line);
    if (file->json)
        json_left_out_explain(json_source_left_out(file->json), span_of(log_file_choice(file)),
                              message, line);
    return buffer_check(message, error);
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

static bool skip_lines(Lines *lines, int64_t skip, Error *error) {
    for (Span line = {"", 0}; line.at && lines->number <= skip;) {
        if (!lines_peek(lines, &line, error))
            return false;
        lines_consume(lines, line, 1);
    }
    return true;
}

static bool open_json(LogFile *file, Error *error) {
    if (!file->plan.columns && !file->own_columns && !(file->own_columns = json_columns_new(error)))
        return false;
    JsonPlan plan = {&file->lines, file->json_style, log_file_choice(file),
                     json_places_has_table(&file->places, log_file_choice(file)),
                     file->plan.columns ? file->plan.columns : file->own_columns};
    if (!(file->json = json_source_open(&plan, error)))
        return false;
    file->source.next = next_of_json;
    file->source.names = json_source_has_rows(file->json) ? NULL : &plan.columns->names;
    return true;
}

static bool open_records(LogFile *file, Error *error) {
    int64_t skip = file->plan.given->skip;
    if (file->json_style)
        return skip_lines(&file->lines, skip, error) && open_json(file, error);
    if (file->patterns) {
        file->source.next = next_of_patterns;
        file->source.names = pattern_source_names(file->patterns);
        pattern_source_restart(file->patterns, &file->lines);
        return skip_lines(&file->lines, skip, error);
    }
    file->source.next = next_of_csv;
    return (file->records = records_open(&file->lines, *log_file_choice(file), skip));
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
    /* Text that is all in memory need not be read again. */
    Lines whole = lines_of_text(file->lines.rest),
          *lines = file->lines.decoder ? &file->lines : &whole;
    if (!skip_lines(lines, given->skip, error) ||
        !json_places_find(&file->places, lines, file->json_style == JSON_LINES, given->records,
                          error))
        return false;
    buffer_add_span(&file->choices, buffer_span(&file->places.paths));
    return lines == &whole || open_text(file, error);
}

static bool open_patterns(LogFile *file, Span start, Error *error) {
    const Dialect *given = file->plan.given;
    if (given->delimiter || given->records)
        return fail(error, "--pattern is for text that is no table, and --%s; give only one",
                    given->records ? "records for JSON" : "delimiter for CSV");
    buffer_add(&file->choices, ",", 2);
    return (file->patterns = pattern_source_open(given, start, error));
}

static bool find_choices(LogFile *file, Span start, Error *error) {
    const Dialect *given = file->plan.given;
    Span unskipped = start;
    for (int64_t i = 0; i < given->skip && unskipped.len; i++)
        lines_split(&unskipped);
    if (file->plan.is_at_top) {
        file->json_style = JSON_DOCUMENT;
        buffer_add(&file->choices, ".", 2);
        return true;
    }
    if (given->pattern_count)
        return open_patterns(file, unskipped, error);
    if (!given->delimiter && !json_style_of(unskipped, file->plan.is_named_json || given->records,
                                            &file->json_style, error))
        return false;
    return file->json_style ? find_places(file, error) : find_delimiters(file, start, error);
}

bool log_file_open(LogFile *file, const LogFilePlan *plan, Error *error) {
    *file = (LogFile){.source = {.restart = restart, .explain_left_out = explain_left_out},
                      .plan = *plan};
    Span start;
    return archives_refuse_foreign(input_start(plan->input), error) && open_text(file, error) &&
           lines_sample(&file->lines, &start, error) && find_choices(file, start, error) &&
           buffer_check(&file->choices, error) && open_records(file, error);
}

void log_file_close(LogFile *file) {
    close_text(file);
    json_columns_free(file->own_columns);
    json_places_destroy(&file->places);
    pattern_source_close(file->patterns);
    buffer_destroy(&file->choices);
    *file = (LogFile){0};
}

bool log_file_has_next_choice(const LogFile *file) {
    return file->choices.len &&
           file->choice_at + strlen(log_file_choice(file)) + 1 < file->choices.len;
}

static bool choose(LogFile *file, size_t choice_at, Error *error) {
    file->choice_at = choice_at;
    json_columns_free(file->own_columns);
    file->source.names = NULL;
    file->own_columns = file->plan.columns = NULL;
    return restart(&file->source, error);
}

bool log_file_choose_next(LogFile *file, Error *error) {
    return choose(file, file->choice_at + strlen(log_file_choice(file)) + 1, error);
}

bool log_file_choose_first(LogFile *file, Error *error) {
    return choose(file, 0, error);
}

int64_t log_file_skipped(const LogFile *file) {
    return file->json       ? json_source_skipped(file->json)
           : file->patterns ? pattern_source_skipped(file->patterns)
           : file->records  ? records_skipped(file->records)
                            : 0;
}

void log_file_write_notes(const LogFile *file, Buffer *out) {
    if (file->patterns)
        pattern_source_write_note(file->patterns, out);
    if (file->json)
        json_left_out_write_note(json_source_left_out(file->json), span_of(log_file_choice(file)),
                                 out);
}

bool log_file_suggest_patterns(LogFile *file, Buffer *command, bool *is_prose, Error *error) {
    Span start;
    if (!open_text(file, error) || !lines_sample(&file->lines, &start, error) ||
        !dialect_is_prose(start, *log_file_choice(file), file->plan.given->skip, is_prose, error))
        return false;
    Span rest = start, first = lines_split(&rest), text = start;
    while (span_starts(text, "\n") || span_starts(text, "\r"))
        text = span_after(text, 1);
    *is_prose |= pattern_board_lines(text) > 0;
    if (*is_prose || (first.len && memmem(first.at, first.len, ": ", 2)))
        pattern_suggest(start, command);
    return buffer_check(command, error) && open_records(file, error);
}

void log_file_write_flags(const LogFile *file, FlagStyle style, Buffer *out) {
    const Dialect *given = file->plan.given;
    Span choice = span_of(log_file_choice(file));
    if (given->delimiter || given->records ||
        (style == FLAGS_SHELL && !span_is(choice, file->json_style ? "." : ",")))
        flag_write(out, style, file->json_style ? "records" : "delimiter",
                   span_is(choice, "\t") ? span_of("tab") : choice);
    for (int i = 0; i < given->pattern_count; i++)
        flag_write(out, style, "pattern", span_of(given->patterns[i]));
    if (given->encoding)
        flag_write(out, style, "encoding", span_of(given->encoding));
}
