#include "pipeline/read/log_file.h"

#include "pipeline/read/archives.h"

static bool next(RecordSource *source, const Record **record, Error *error) {
    LogFile *file = (LogFile *)source;
    return file->records ? records_next(file->records, record, error)
           : file->json  ? json_source_next(file->json, record, error)
                         : pattern_source_next(file->patterns, record, error);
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

/* Goes back to the first line. A short file is read only once. */
static bool open_text(LogFile *file, Error *error) {
    close_text(file);
    file->lines = lines_of_text(buffer_span(&file->whole));
    if (file->whole.data)
        return true;
    input_rewind(file->plan.input);
    file->decoder = decoder_open(file->plan.input, file->plan.given->encoding, error);
    file->lines = lines_of_decoder(file->decoder);
    return file->decoder;
}

static bool open_text_after_skip(LogFile *file, Error *error) {
    if (!open_text(file, error))
        return false;
    for (Span line = {"", 0}; line.at && file->lines.number <= file->plan.given->skip;) {
        if (!lines_peek(&file->lines, &line, error))
            return false;
        lines_consume(&file->lines, line, 1);
    }
    return true;
}

static bool restart(RecordSource *source, Error *error) {
    LogFile *file = (LogFile *)source;
    if (file->patterns) {
        source->names = pattern_source_names(file->patterns);
        pattern_source_restart(file->patterns, &file->lines);
        return open_text_after_skip(file, error);
    }
    if (file->json_style) {
        if (!open_text_after_skip(file, error) ||
            !(file->json = json_source_open(&file->json_plan, error)))
            return false;
        source->names = json_source_has_rows(file->json) ? NULL : &file->json_plan.columns->names;
        return true;
    }
    Dialect taken = {0};
    dialect_take_flags(&taken, &file->way->flags);
    return open_text(file, error) &&
           (file->records = records_open(&file->lines, taken.delimiter, file->plan.given->skip));
}

static Topic no_topic(Span name) {
    (void)name;
    return TOPIC_NONE;
}

static bool list_places(LogFile *file, bool sees_all, Error *error) {
    JsonPlan plan = {.lines = &file->lines,
                     .style = file->json_style,
                     .topic_of = file->plan.topic_of,
                     .records = file->plan.given->records};
    file->way = NULL;
    ways_destroy(&file->ways);
    return open_text_after_skip(file, error) && json_list_ways(&plan, sees_all, &file->ways, error);
}

bool log_file_list_all_ways(LogFile *file, Error *error) {
    return list_places(file, true, error);
}

static bool list_ways(LogFile *file, Span start, Error *error) {
    const Dialect *given = file->plan.given;
    Span unskipped = start;
    for (int64_t i = 0; i < given->skip && unskipped.len; i++)
        lines_split(&unskipped);
    if (given->pattern_count && (given->delimiter || given->records))
        return fail(error, "--pattern is for text that is no table, and --%s; give only one",
                    given->records ? "records for JSON" : "delimiter for CSV");
    if (given->pattern_count) {
        ways_add(&file->ways, WAY_PLAIN, NULL, (Span){0});
        return (file->patterns = pattern_source_open(given, unskipped, file->plan.topic_of, error));
    }
    if (file->plan.is_at_top) {
        file->json_style = JSON_DOCUMENT;
        ways_add(&file->ways, WAY_PLAIN, "records", span_of("."));
        return true;
    }
    if (!given->delimiter &&
        (file->json_style = json_style_of(unskipped, file->plan.is_named_json || given->records)))
        return list_places(file, false, error);
    if (given->delimiter)
        ways_add(&file->ways, WAY_PLAIN, "delimiter", dialect_spell_delimiter(&given->delimiter));
    else
        records_list_ways(start, given->skip, &file->ways);
    return !given->records ||
           fail(error, "--records is for JSON, and this is not; leave the flag out");
}

bool log_file_list_ways(LogFile *file, const LogFilePlan *plan, Error *error) {
    *file = (LogFile){.source = {.next = next, .restart = restart}, .plan = *plan};
    file->plan.topic_of = plan->topic_of ? plan->topic_of : no_topic;
    Span start;
    if (!archives_refuse_foreign(input_start(plan->input), error) || !open_text(file, error) ||
        !lines_sample(&file->lines, &start, error))
        return false;
    if (!file->lines.decoder) {
        file->whole = file->lines.buffer;
        file->lines.buffer = (Buffer){0};
    }
    return list_ways(file, start, error);
}

bool log_file_take_way(LogFile *file, int way, JsonColumns *columns, bool is_trial, Error *error) {
    file->way = ways_at(&file->ways, way);
    file->source.names = NULL;
    json_columns_free(file->own_columns);
    file->own_columns = file->json_style && !columns ? json_columns_new() : NULL;
    file->json_plan = (JsonPlan){.lines = &file->lines,
                                 .style = file->json_style,
                                 .topic_of = file->plan.topic_of,
                                 .records = log_file_choice(file),
                                 .columns = columns ? columns : file->own_columns,
                                 .is_table = file->way->is_table,
                                 .keeps_lists = file->way->keeps_lists,
                                 .is_trial = is_trial};
    return restart(&file->source, error);
}

bool log_file_open(LogFile *file, const LogFilePlan *plan, Error *error) {
    return log_file_list_ways(file, plan, error) &&
           log_file_take_way(file, file->ways.likeliest, NULL, false, error);
}

void log_file_close(LogFile *file) {
    close_text(file);
    json_columns_free(file->own_columns);
    pattern_source_close(file->patterns);
    ways_destroy(&file->ways);
    buffer_destroy(&file->whole);
    *file = (LogFile){0};
}

int64_t log_file_skipped(const LogFile *file) {
    return file->json       ? json_source_skipped(file->json)
           : file->patterns ? pattern_source_skipped(file->patterns)
           : file->records  ? records_skipped(file->records)
                            : 0;
}

void log_file_add_remarks(const LogFile *file, Buffer *remarks) {
    if (file->patterns)
        pattern_source_add_remarks(file->patterns, remarks);
    if (file->json)
        json_source_add_remarks(file->json, remarks);
}

bool log_file_is_prose(LogFile *file, Flags *patterns, Flags *with_roles) {
    Span text;
    Error unused;
    Dialect taken = {0};
    if (!file->records || !open_text(file, &unused) || !lines_sample(&file->lines, &text, &unused))
        return false;
    dialect_take_flags(&taken, &file->way->flags);
    bool is_prose = records_are_prose(text, taken.delimiter, file->plan.given->skip);
    while (span_starts(text, "\n") || span_starts(text, "\r"))
        text = span_after(text, 1);
    if (!is_prose && !pattern_board_lines(text))
        return false;
    pattern_suggest(text, file->plan.topic_of, patterns, with_roles);
    return true;
}
