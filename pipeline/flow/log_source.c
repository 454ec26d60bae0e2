/* The records that a log's pass reads: the flags that made them, and what they leave out. */
#include <inttypes.h>
#include <stdio.h>

#include "pipeline/base/text.h"
#include "pipeline/flow/log_parts.h"

static void write_constants(const Dialect *given, FlagStyle style, Buffer *out) {
    Buffer setting = {0};
    for (int i = 0; i < given->constant_count; i++, setting.len = 0) {
        buffer_printf(&setting, "%.*s=%.*s", SPAN_ARGS(given->constants[i].name),
                      SPAN_ARGS(given->constants[i].value));
        flag_write(out, style, "set", buffer_span(&setting));
    }
    out->failed |= setting.failed;
    buffer_destroy(&setting);
}

/* The flags that come before the pass's own. */
static void write_source_flags(const Log *log, FlagStyle style, Buffer *out) {
    const Dialect *given = &log->plan.request->dialect;
    if (!log->is_database)
        log_file_write_flags(&log->file, style, out);
    if (log->source->names && !log->is_database &&
        (given->has_skip || (style == FLAGS_SHELL && log->table.skip))) {
        char number[24];
        snprintf(number, sizeof number, "%" PRId64,
                 given->has_skip ? given->skip : log->table.skip);
        flag_write(out, style, "skip", span_of(number));
    }
    if (log->query && !log->is_database && !log->file.source.names)
        flag_write(out, style, log->has_header ? "header" : "no-header", (Span){0});
    if (log->query)
        flag_write(out, style, "query", span_of(log->query));
    write_constants(given, style, out);
}

static void write_quoted_names(const Log *log, Buffer *out) {
    buffer_printf(out,
                  "in the query, no column is named %s, so that was taken as text. Check the "
                  "spelling, or write text in 'single quotes'",
                  buffer_text(&log->quoted_names.list));
}

static bool next(RecordSource *source, const Record **record, Error *error) {
    RecordSource *records = ((Log *)source)->records;
    return records->next(records, record, error);
}

static bool restart(RecordSource *source, Error *error) {
    RecordSource *records = ((Log *)source)->records;
    return records->restart(records, error);
}

static bool explain_left_out(RecordSource *source, const char *command, Buffer *message,
                             int64_t *line, Error *error) {
    Log *log = (Log *)source;
    RecordSource *file = &log->file.source;
    if (!log->is_database && !file->explain_left_out(file, command, message, line, error))
        return false;
    if (!message->len && log->file.json)
        json_left_out_compare(json_source_left_out(log->file.json),
                              span_of(log_file_choice(&log->file)), file->names, message, line);
    if (message->len)
        return buffer_check(message, error);
    if (log->quoted_names.is_a_column)
        write_quoted_names(log, message);
    else if (log->tables.doubt.len)
        buffer_add_span(message, buffer_span(&log->tables.doubt));
    else if (log->plan.unread &&
             (!log->plan.unread->carrier || log->plan.unread->carrier == log->plan.number + 1)) {
        log->plan.unread->carrier = log->plan.number + 1;
        buffer_add_span(message, buffer_span(&log->plan.unread->message));
    }
    *line = 1;
    return buffer_check(message, error);
}

bool log_set_source(Log *log, RecordSource *records, Error *error) {
    log->records = records;
    log->own_source = (RecordSource){records->names, next, restart, explain_left_out};
    log->source = &log->own_source;
    log->request = *log->plan.request;
    if (records->names) {
        log->request.header = HEADER_DETECT;
        log->request.dialect.has_skip = false;
        log->request.dialect.skip = 0;
    }
    log->command.len = 0;
    buffer_add_text(&log->command, log->plan.command);
    write_source_flags(log, FLAGS_SHELL, &log->command);
    return buffer_check(&log->command, error);
}

bool log_open_pass(Log *log, Error *error) {
    PassPlan plan = {&log->request, buffer_text(&log->command), log->plan.shared};
    return pass_open(&log->pass, log->source, &plan, error);
}

void log_write_flags(const Log *log, FlagStyle style, Buffer *out) {
    write_source_flags(log, style, out);
    pass_write_flags(&log->pass, style, out);
}

int64_t log_rows_skipped(const Log *log) {
    return log->pass.rows_skipped + log_file_skipped(&log->file) + log->table.skipped +
           log->select.skipped;
}

void log_write_notes(const Log *log, Buffer *out) {
    buffer_add_span(out, pass_notices(&log->pass));
    log_file_write_notes(&log->file, out);
    if (log->table.titles)
        buffer_printf(out,
                      "skipped %s title line%s ahead of the query, starting with '%s'; --skip 0 "
                      "keeps all lines\n",
                      COUNTED(log->table.titles), log->table.first_title.text);
    if (log->quoted_names.list.len && !log->quoted_names.is_a_column) {
        write_quoted_names(log, out);
        buffer_add_char(out, '\n');
    }
    buffer_add_span(out, buffer_span(&log->table_notes));
}
