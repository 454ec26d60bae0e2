#include "pipeline/commands/load_json.h"

#include <inttypes.h>

#include "pipeline/ask/checked.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/preview.h"

enum { MOST_PREVIEWS = 20 };

typedef struct {
    const char *status;
    int64_t source;         /* its id, if it was stored */
    Slice members, command; /* in `text` */
    Slice audit;            /* the members that wait for the recount */
    Summary summary;
} JsonLog;

static JsonLog *log_at(const LoadJson *json, int number) {
    return &BUFFER_ITEMS(json->logs, JsonLog)[number];
}

int load_json_count(const LoadJson *json) {
    return BUFFER_COUNT(json->logs, JsonLog);
}

static Slice text_since(const Buffer *text, size_t start) {
    return (Slice){(uint32_t)start, (uint32_t)(text->len - start)};
}

void load_json_preview(LoadJson *json, const Import *import, bool is_refused) {
    json->preview.len = 0;
    if (pass_sample(&import->log.pass) && json->previews[is_refused]++ < MOST_PREVIEWS)
        preview_write(&import->log, &json->preview);
}

static void add_log(LoadJson *json, JsonLog log, const char *label, const char *source,
                    const char *command, Span message, Span notes) {
    Buffer *out = &json->text;
    log.command = buffer_keep(out, span_of(command));
    size_t start = out->len;
    buffer_add_text(out, "\"name\":");
    text_add_json(out, span_of(label));
    json_add_text(out, "source", span_of(source));
    json_add_text(out, "message", message);
    json_add_key(out, "suggestions");
    preview_write_suggestions(message, span_of(command), out);
    buffer_add_text(out, ",\"notes\":[");
    while (notes.len) {
        json_separate(out);
        text_add_json(out, span_take(&notes, '\n'));
    }
    buffer_add_char(out, ']');
    if (!json->preview.len)
        preview_write(&(Log){0}, out);
    buffer_add_span(out, buffer_span(&json->preview));
    json->preview.len = 0;
    log.members = text_since(out, start);
    buffer_add(&json->logs, &log, sizeof log);
    out->failed |= json->preview.failed || json->logs.failed;
}

void load_json_add(LoadJson *json, const Import *import) {
    bool is_stored = !reload_adds_nothing(&import->reload);
    const char *status = is_stored                                     ? "stored"
                         : import->reload.relation == LOG_IS_UNCHANGED ? "unchanged"
                                                                       : "copy";
    const Source *source = is_stored ? &import->source : import->reload.source;
    Buffer notes = {0};
    receipt_write_notes(import, &notes);
    add_log(json, (JsonLog){.status = status, .source = is_stored ? source->id : 0},
            import->plan.label, source ? source->name : NULL, import->plan.log.command, (Span){0},
            buffer_span(&notes));
    json->text.failed |= notes.failed;
    buffer_destroy(&notes);
}

void load_json_add_refused(LoadJson *json, const char *label, const char *command,
                           bool has_no_games, const Error *error) {
    add_log(json, (JsonLog){.status = has_no_games ? "no_games" : "refused"}, label, NULL, command,
            span_of(error->text), (Span){0});
}

void load_json_undo(LoadJson *json, int from) {
    for (int i = from; i < load_json_count(json); i++) {
        JsonLog *log = log_at(json, i);
        if (log->source)
            *log = (JsonLog){.status = "undone", .members = log->members};
    }
}

static void write_tally(const Summary *summary, Buffer *out) {
    static const char *const VERDICTS[STATUS_COUNT] = {"without_play", "x_wins",     "o_wins",
                                                       "draws",        "unfinished", "illegal"};
    Buffer words = {0};
    summary_write_games(summary, &words);
    buffer_add_text(&words, "; ");
    summary_write_findings(summary, &words);
    buffer_add_text(out, ",\"tally\":{");
    json_add_text(out, "words", buffer_span(&words));
    buffer_printf(out, ",\"games\":%" PRId64, summary->games);
    for (int status = 0; status < STATUS_COUNT; status++)
        buffer_printf(out, ",\"%s\":%" PRId64, VERDICTS[status], summary->verdicts[status]);
    buffer_printf(out, ",\"errors\":%" PRId64 ",\"warnings\":%" PRId64 ",\"findings\":{",
                  summary_errors(summary), summary_warnings(summary));
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++)
        if (summary->open[code]) {
            json_add_key(out, code_name(code));
            buffer_printf(out, "%" PRId64, summary->open[code]);
        }
    buffer_add_text(out, "}}");
    out->failed |= words.failed;
    buffer_destroy(&words);
}

static bool write_checked(sqlite3 *db, SourceRange source, Buffer *out, Error *error) {
    Checked checked;
    Buffer words = {0};
    bool ok = checked_read(&checked, db, source, error);
    checked_write(&checked, &words);
    buffer_add_text(out, ",\"checked\":{");
    json_add_text(out, "words", buffer_span(&words));
    buffer_printf(
        out, ",\"moves\":%" PRId64 ",\"boards\":%" PRId64 ",\"results\":%" PRId64 ",\"kept\":[",
        checked.moves, checked.boards, checked.results);
    for (Span names = buffer_span(&checked.kept); names.len;) {
        json_separate(out);
        text_add_json(out, span_take(&names, '\0'));
    }
    buffer_add_text(out, "]}");
    ok = ok && buffer_check(&words, error);
    buffer_destroy(&words);
    buffer_destroy(&checked.kept);
    return ok;
}

static bool write_doubts(sqlite3 *db, int64_t source, Span command, Buffer *out, Error *error) {
    Query doubts = query_start(db, SQL_SOURCE_DOUBT, VALUES(value_int(source)));
    buffer_add_text(out, ",\"doubts\":[");
    while (query_next(&doubts)) {
        json_separate(out);
        buffer_printf(out, "{\"line\":%" PRId64, query_int(&doubts, 0));
        json_add_text(out, "message", query_span(&doubts, 1));
        json_add_key(out, "suggestions");
        preview_write_suggestions(query_span(&doubts, 1), command, out);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
    return query_end(&doubts, error);
}

bool load_json_fill_in(LoadJson *json, sqlite3 *db, Error *error) {
    Buffer audit = {0};
    bool ok = true;
    for (; ok && json->filled_in < load_json_count(json); json->filled_in++) {
        JsonLog *log = log_at(json, json->filled_in);
        SourceRange source = {log->source, log->source};
        if (!log->source)
            continue;
        audit.len = 0;
        ok =
            write_doubts(db, log->source, buffer_slice(&json->text, log->command), &audit, error) &&
            write_checked(db, source, &audit, error) &&
            summary_of_sources(&log->summary, db, source, error);
        write_tally(&log->summary, &audit);
        log->audit = buffer_keep(&json->text, buffer_span(&audit));
    }
    ok = ok && buffer_check(&audit, error) && buffer_check(&json->text, error);
    buffer_destroy(&audit);
    return ok;
}

void load_json_add_notes(LoadJson *json, const Receipts *receipts) {
    for (Span lines = buffer_span(&receipts->lines); lines.len;) {
        bool is_notice = false;
        json_separate(&json->notes);
        text_add_json(&json->notes, receipts_take_line(&lines, &is_notice));
    }
}

bool load_json_print(const LoadJson *json, bool is_dry_run, Error *error) {
    Buffer out = {0};
    Summary total = {0};
    buffer_printf(&out, "{\"dry_run\":%s", is_dry_run ? "true" : "false");
    preview_write_choices(&out);
    buffer_add_text(&out, ",\n\"logs\":[");
    for (int i = 0; i < load_json_count(json); i++) {
        const JsonLog *log = log_at(json, i);
        summary_add(&total, &log->summary);
        buffer_printf(&out, "%s\n{\"status\":\"%s\",", i ? "," : "", log->status);
        buffer_add_span(&out, buffer_slice(&json->text, log->members));
        buffer_add_span(&out, buffer_slice(&json->text, log->audit));
        buffer_add_text(&out,
                        log->audit.len ? "}" : ",\"doubts\":[],\"checked\":null,\"tally\":null}");
    }
    buffer_printf(&out, "],\n\"notes\":[%s]", buffer_text(&json->notes));
    write_tally(&total, &out);
    bool ok = !out.failed && !json->text.failed && !json->notes.failed;
    if (ok)
        printf("%s}\n", buffer_text(&out));
    buffer_destroy(&out);
    return ok || fail_as(error, ERROR_MEMORY,
                         "out of memory for the JSON, though logs may have been stored; free some "
                         "and run the command again");
}

void load_json_destroy(LoadJson *json) {
    Buffer *buffers[] = {&json->logs, &json->text, &json->preview, &json->notes};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}
