#include "pipeline/commands/receipt.h"

#include <inttypes.h>

#include "pipeline/ask/checked.h"
#include "pipeline/base/text.h"
#include "pipeline/print/terminal.h"
#include "pipeline/store/spellings.h"

/* Starts a line that is a notice, not a result. */
#define NOTICE "\x01"

enum { MOST_SHOWN = 5 };

typedef struct {
    int64_t count;
    Slice first; /* its name, in `first_logs` */
} CountedLogs;

Receipt receipt_start(const FileSet *files, bool has_tally) {
    return (Receipt){.files = files,
                     .has_tally = has_tally,
                     .readings = DICT_OF(CountedLogs),
                     .notes = DICT_OF(CountedLogs)};
}

void receipt_destroy(Receipt *receipt) {
    dict_destroy(&receipt->readings);
    dict_destroy(&receipt->notes);
    Buffer *buffers[] = {&receipt->doubts, &receipt->rows, &receipt->no_log_names,
                         &receipt->outcome, &receipt->first_logs};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}

/* Counts the text, and empties it. */
static void count_text_in(Receipt *receipt, Dict *counts, const Import *import, Buffer *text) {
    CountedLogs *logs = dict_put(counts, buffer_span(text));
    if (!logs->count++)
        logs->first = buffer_keep(&receipt->first_logs, span_of(import->plan.label));
    text->len = 0;
}

static void write_relation(const Import *import, Buffer *out) {
    const Reload *reload = &import->reload;
    Buffer flags = {0};
    if (reload->relation == LOG_IS_A_PART)
        buffer_printf(out,
                      "%s begins with all its games, so they count once. If these are two logs, "
                      "load this one with --append\n",
                      reload->source->name);
    else if (reload->relation == LOG_HAS_GROWN && !reload->is_in_place)
        buffer_printf(out,
                      "it begins with the whole of %s, so it is that log grown, and takes its "
                      "place. If they are two logs, load that one again with --append\n",
                      reload->source->name);
    flags_write_shell(&reload->forgotten, &flags);
    if (flags.len && !reload_adds_nothing(reload))
        buffer_printf(out,
                      "an earlier ttt may have guessed these from the games, so they are dropped; "
                      "if you gave them, give them again: %s\n",
                      buffer_text(&flags));
    buffer_destroy(&flags);
}

void receipt_write_notes(const Import *import, Buffer *out) {
    const Log *log = &import->log;
    const Source *before = import->reload.source;
    write_relation(import, out);
    if (reload_adds_nothing(&import->reload))
        return;
    log_write_notes(log, out);
    if (import->source.shared_ids && log->pass.audit.games &&
        !reading_has(pass_reading(&log->pass), ROLE_GAME))
        buffer_add_text(
            out, "no column is read as the game's id, so --shared-ids matches none of its games, "
                 "and they may count twice; name one with --map game=COLUMN\n");
    if (before && before->event &&
        !span_equal(span_of(before->event), span_of(import->source.event)))
        buffer_printf(out, "its games are no longer in the event %s\n", before->event);
    if (!log->pass.audit.games && !log->pass.audit.rows_unreadable)
        buffer_add_text(out,
                        log->query ? "the query gave no rows\n" : "it has a header and no games\n");
}

static void add_reading(Receipt *receipt, const Import *import) {
    Buffer text = {0}, notes = {0};
    if (!reload_adds_nothing(&import->reload)) {
        buffer_printf(&text, "%s, read with\n  %s", pass_shape_name(&import->log.pass),
                      buffer_text(&import->options));
        count_text_in(receipt, &receipt->readings, import, &text);
    }
    receipt_write_notes(import, &notes);
    for (Span rest = buffer_span(&notes); rest.len;) {
        buffer_add_span(&text, span_take(&rest, '\n'));
        count_text_in(receipt, &receipt->notes, import, &text);
    }
    buffer_destroy(&notes);
    buffer_destroy(&text);
}

/* Adds findings as `ttt check` shows them, while fewer than MOST_SHOWN have been. */
static bool add_findings(Query findings, const char *label, Code code, int64_t *shown, Buffer *out,
                         Error *error) {
    for (; *shown < MOST_SHOWN && query_next(&findings); ++*shown) {
        buffer_printf(out, NOTICE "%s:%" PRId64 ": %s: ", label, query_int(&findings, 0),
                      code_severity(code));
        for (Span message = query_span(&findings, 1); message.len;) {
            buffer_add_span(out, span_take(&message, '\n'));
            buffer_add_text(out, message.len ? "\n" NOTICE : "");
        }
        buffer_printf(out, " [%s]\n", code_name(code));
    }
    return query_end(&findings, error);
}

static bool add_notices(Receipt *receipt, const Import *import, sqlite3 *db, Error *error) {
    enum { DOUBTS, ROWS, COUNTS };
    int64_t open[COUNTS] = {0};
    Values source = VALUES(value_int(import->source.id));
    if (!sql_ints(db, SQL_COUNT_NOTICES, source, open, COUNTS, error))
        return false;
    receipt->doubted_logs += open[DOUBTS];
    receipt->unreadable_rows += open[ROWS];
    return (!open[DOUBTS] ||
            add_findings(query_start(db, SQL_SOURCE_DOUBT, source), import->plan.label,
                         CODE_DOUBTFUL_READING, &receipt->doubts_shown, &receipt->doubts, error)) &&
           (!open[ROWS] ||
            add_findings(query_start(db, SQL_FIRST_UNREADABLE_ROWS, source), import->plan.label,
                         CODE_UNREADABLE_ROW, &receipt->rows_shown, &receipt->rows, error));
}

/* What became of an operand that is one log. */
static void add_outcome(Receipt *receipt, const Import *import) {
    const char *label = import->plan.label;
    const Source *source = &import->source;
    Buffer *out = &receipt->outcome;
    const Reload *reload = &import->reload;
    if (reload->relation == LOG_IS_UNCHANGED)
        buffer_printf(out, "%s: unchanged since it was loaded; nothing to do\n", label);
    else if (reload->relation == LOG_IS_A_COPY)
        buffer_printf(out,
                      "%s: it has the same content as %s, which is already loaded; nothing to do\n",
                      label, reload->source->name);
    else if (reload->relation == LOG_IS_A_PART)
        buffer_printf(out, "%s: its games are all in %s, which is already loaded; nothing to do\n",
                      label, reload->source->name);
    else if (receipt->has_tally && !reload->is_in_place &&
             (!source->path || strcmp(source->name, source->path) != 0))
        buffer_printf(out, "%s: stored as the source %s\n", label, source->name);
}

bool receipt_add(Receipt *receipt, const Import *import, const Destination *into, Error *error) {
    const Reload *reload = &import->reload;
    const Source *old = reload->source;
    if (receipt->files->kind == FILE_SET_ONE_LOG)
        add_outcome(receipt, import);
    add_reading(receipt, import);
    if (reload_adds_nothing(reload)) {
        ++*(reload->relation == LOG_IS_UNCHANGED ? &receipt->unchanged : &receipt->copies);
        return true;
    }
    if (!receipt->stored++)
        receipt->sources.first = import->source.id;
    receipt->sources.last = import->source.id;
    bool was_just_stored = old && !reload->is_in_place && old->id >= into->first_stored;
    receipt->games += import->source.games - (was_just_stored ? old->games : 0);
    receipt->replaced += old != NULL;
    receipt->games_replaced += old ? old->games : 0;
    return !receipt->has_tally || !import->source.has_findings ||
           add_notices(receipt, import, into->db, error);
}

void receipt_add_no_log(Receipt *receipt, const char *label) {
    if (receipt->no_logs++ < MOST_SHOWN)
        buffer_printf(&receipt->no_log_names, "%s%s", receipt->no_logs > 1 ? ", " : "", label);
}

static void write_counted(const Receipt *receipt, const Dict *texts, bool are_notes, Buffer *out) {
    const char *label = buffer_text(&receipt->files->label);
    for (int i = 0;
         i < texts->count && (i < MOST_SHOWN || receipt->files->kind == FILE_SET_ONE_LOG); i++) {
        const CountedLogs *logs = dict_value(texts, i);
        Span first = buffer_slice(&receipt->first_logs, logs->first);
        bool is_all = receipt->files->kind == FILE_SET_ONE_LOG || (!are_notes && texts->count == 1);
        buffer_add_text(out, are_notes ? NOTICE : "");
        buffer_add_span(out, is_all ? span_of(label) : first);
        if (!is_all && logs->count > 1)
            buffer_printf(out, " and %s more file%s", COUNTED(logs->count - 1));
        buffer_add_text(out, are_notes ? ": note: " : ": ");
        if (is_all && receipt->files->kind != FILE_SET_ONE_LOG)
            buffer_printf(out, "%s file%s, ", COUNTED(logs->count));
        buffer_printf(out, "%s\n", dict_key(texts, i).at);
    }
    if (texts->count > MOST_SHOWN && receipt->files->kind != FILE_SET_ONE_LOG)
        buffer_printf(out,
                      are_notes ? NOTICE "%s: and %s more note%s\n"
                                : "%s: and %s more reading%s; the view sources has them all\n",
                      label, COUNTED(texts->count - MOST_SHOWN));
}

/* Where a tally goes among the lines, and what it is of. */
typedef struct {
    size_t at;
    SourceRange sources;
    bool had_games;
    Slice label;
} PendingTally;

static void leave_room_for_tally(const Receipt *receipt, const char *label, Receipts *receipts) {
    Buffer *out = &receipts->lines;
    int64_t more_rows = receipt->unreadable_rows - receipt->rows_shown;
    buffer_add_span(out, buffer_span(&receipt->rows));
    if (more_rows > 0)
        buffer_printf(out,
                      NOTICE "%s: and %s more unreadable row%s, all kept; ttt check lists them\n",
                      label, COUNTED(more_rows));
    PendingTally tally = {out->len, receipt->sources, receipt->games > 0,
                          buffer_keep(&receipts->labels, (Span){label, strlen(label) + 1})};
    buffer_add(&receipts->tallies, &tally, sizeof tally);
    if (receipt->replaced)
        buffer_printf(out, "%s: replaced the %s game%s loaded before\n", label,
                      COUNTED(receipt->games_replaced));
}

static bool write_tally(sqlite3 *db, const PendingTally *tally, const char *label,
                        Receipts *receipts, Buffer *out, Error *error) {
    SourceRange sources = tally->sources;
    Summary summary;
    if (!summary_of_sources(&summary, db, sources, error))
        return false;
    summary_add(&receipts->total, &summary);
    buffer_printf(out, "%s: ", label);
    if (tally->had_games && !summary.games) {
        buffer_add_text(out, "its games are counted below, in the log that grew from it\n");
        return true;
    }
    if (summary.games) {
        if (!checked_say(db, sources, out, error))
            return false;
        buffer_printf(out, "\n%s: ", label);
    }
    summary_write_games(&summary, out);
    buffer_printf(out, "\n%s: ", label);
    summary_write_findings(&summary, out);
    buffer_add_char(out, '\n');
    receipts->verdict_end = out->len;
    if (summary.open[CODE_UNKNOWN_RESULT])
        buffer_printf(out,
                      "%s: %s spelling%s of the result not understood; ttt check shows the "
                      "--result flag to give\n",
                      label, COUNTED(summary.open[CODE_UNKNOWN_RESULT]));
    if (summary.open[CODE_STALE_RULING])
        buffer_printf(
            out,
            "%s: %s ruling%s now stale, and not applied: the game is gone or has changed. "
            "See ttt check --code stale_ruling\n",
            label, count_text(summary.open[CODE_STALE_RULING]).text,
            summary.open[CODE_STALE_RULING] == 1 ? " is" : "s are");
    return summary_write_starter_hints(&summary, db, sources, out, error);
}

static void write_passed_over(const Receipt *receipt, const char *label, Buffer *out) {
    const Members *members = &receipt->files->members;
    const char *ending = receipt->stored || receipt->refused ? "" : "; nothing to do";
    if (receipt->unchanged)
        buffer_printf(out, "%s: %s file%s unchanged since the last load%s\n", label,
                      COUNTED(receipt->unchanged), receipt->copies ? "" : ending);
    if (receipt->copies)
        buffer_printf(out, "%s: %s file%s with the same content as what is already loaded%s\n",
                      label, COUNTED(receipt->copies), ending);
    if (members->skipped + receipt->no_logs)
        buffer_printf(out, "%s: skipped %s file%s, hidden or not logs\n", label,
                      COUNTED(members->skipped + receipt->no_logs));
    if (receipt->no_logs)
        buffer_printf(
            out, NOTICE "%s: note: no games were found in %s%s; load a file alone to see why\n",
            label, buffer_text(&receipt->no_log_names),
            receipt->no_logs > MOST_SHOWN ? " and others" : "");
    for (Span rest = buffer_span(&receipt->files->notes); rest.len;) {
        Span note = span_take(&rest, '\n');
        buffer_printf(out, NOTICE "%s: note: %.*s\n", label, SPAN_ARGS(note));
    }
    if (receipt->refused)
        buffer_printf(out, NOTICE "%s: %s file%s refused\n", label, COUNTED(receipt->refused));
}

void receipts_add(Receipts *receipts, const Receipt *receipt) {
    Buffer *lines = &receipts->lines;
    const char *label = buffer_text(&receipt->files->label);
    int64_t more_doubts = receipt->doubted_logs - receipt->doubts_shown;
    buffer_add_span(lines, buffer_span(&receipt->doubts));
    if (more_doubts > 0)
        buffer_printf(lines, NOTICE "%s: and %s more doubtful reading%s; ttt check lists them\n",
                      label, COUNTED(more_doubts));
    write_counted(receipt, &receipt->readings, false, lines);
    write_counted(receipt, &receipt->notes, true, lines);
    if (receipt->stored &&
        (!receipts->sources.first || receipt->sources.first < receipts->sources.first))
        receipts->sources.first = receipt->sources.first;
    if (receipt->stored)
        receipts->sources.last = receipt->sources.last;
    if (receipt->has_tally && receipt->stored)
        leave_room_for_tally(receipt, label, receipts);
    if (receipt->files->kind != FILE_SET_ONE_LOG)
        write_passed_over(receipt, label, lines);
    buffer_add_span(lines, buffer_span(&receipt->outcome));
}

/* A slip makes one player two in the standings, so it is shown without waiting for ttt check. */
static bool write_names(sqlite3 *db, SourceRange sources, bool with_slips, Buffer *out,
                        Error *error) {
    Buffer notes = {0};
    bool ok = spellings_write_notes(db, sources, &notes, error);
    for (Span rest = buffer_span(&notes); rest.len;) {
        Span note = span_take(&rest, '\n');
        buffer_printf(out, NOTICE "note: %.*s\n", SPAN_ARGS(note));
    }
    buffer_destroy(&notes);
    Query slips = query_start(db, SQL_SIMILAR_NAMES_IN,
                              VALUES(value_int(sources.first), value_int(sources.last),
                                     value_int(with_slips ? MOST_SHOWN : 0)));
    while (ok && query_next(&slips)) {
        buffer_printf(out, NOTICE "%s:%" PRId64 ": %s: ", query_string(&slips, 0),
                      query_int(&slips, 1), code_severity(CODE_SIMILAR_NAMES));
        text_add_printable(out, query_span(&slips, 2));
        buffer_printf(out, " [%s]\n", code_name(CODE_SIMILAR_NAMES));
    }
    return query_end(&slips, error) && ok;
}

bool receipts_fill_in(Receipts *receipts, sqlite3 *db, Error *error) {
    const PendingTally *tallies = BUFFER_ITEMS(receipts->tallies, PendingTally);
    const char *old = buffer_text(&receipts->lines);
    Buffer lines = {0};
    size_t done = 0;
    bool ok = database_recount(db, error);
    int count = BUFFER_COUNT(receipts->tallies, PendingTally);
    for (int i = 0; ok && i < count; i++) {
        buffer_add(&lines, old + done, tallies[i].at - done);
        done = tallies[i].at;
        ok = write_tally(db, &tallies[i], buffer_slice(&receipts->labels, tallies[i].label).at,
                         receipts, &lines, error);
    }
    buffer_add(&lines, old + done, receipts->lines.len - done);
    if (ok && count)
        ok = summary_write_id_hints(
            &receipts->total, db,
            (SourceRange){tallies[0].sources.first, tallies[count - 1].sources.last}, &lines,
            error);
    ok = ok && write_names(db, receipts->sources, count, &lines, error);
    receipts_clear(receipts);
    receipts->sources = (SourceRange){0};
    buffer_destroy(&receipts->lines);
    receipts->lines = lines;
    receipts->ends_in_verdict = receipts->verdict_end == lines.len;
    return ok;
}

Span receipts_take_line(Span *lines, bool *is_notice) {
    Span line = span_take(lines, '\n');
    *is_notice = span_starts(line, NOTICE);
    return span_after(line, *is_notice);
}

void receipts_print(Receipts *receipts, FILE *out) {
    for (Span rest = buffer_span(&receipts->lines); rest.len;) {
        bool is_notice = false;
        Span line = receipts_take_line(&rest, &is_notice);
        FILE *stream = is_notice ? stderr : out;
        if (stream) {
            terminal_print(stream, line);
            fputc('\n', stream);
        }
    }
    receipts_clear(receipts);
}

void receipts_clear(Receipts *receipts) {
    receipts->lines.len = receipts->tallies.len = receipts->labels.len = 0;
}

void receipts_destroy(Receipts *receipts) {
    buffer_destroy(&receipts->lines);
    buffer_destroy(&receipts->tallies);
    buffer_destroy(&receipts->labels);
}
