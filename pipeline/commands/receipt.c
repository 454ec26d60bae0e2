#include "pipeline/commands/receipt.h"

#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/report/terminal.h"

void receipt_add_reading(Buffer *receipt, const Intake *intake) {
    const Log *log = &intake->log;
    const char *label = intake_label(intake->file);
    if (intake->outcome != INTAKE_STORED)
        return;
    buffer_printf(receipt, "%s: %s, read with\n  %s\n", label, pass_shape_name(&log->pass),
                  buffer_text(&intake->options));
    for (Span notices = pass_notices(&log->pass); notices.len;) {
        Span notice = span_take(&notices, '\n');
        buffer_printf(receipt, RECEIPT_NOTICE "%s: note: %.*s\n", label, SPAN_ARGS(notice));
    }
    if (decoder_invalid_bytes(log->file.decoder))
        buffer_printf(receipt,
                      RECEIPT_NOTICE
                      "%s: note: %s byte%s did not fit %s; if names look wrong, give --encoding\n",
                      label, COUNTED(decoder_invalid_bytes(log->file.decoder)),
                      decoder_encoding(log->file.decoder));
    if (!log->pass.audit.games && !log->pass.audit.rows_unreadable)
        buffer_printf(receipt, RECEIPT_NOTICE "%s: note: it has a header and no games\n", label);
}

static bool add_unreadable_rows(Buffer *receipt, const Intake *intake, sqlite3 *db, int64_t total,
                                Error *error) {
    Query rows = query_start(db, SQL_FIRST_UNREADABLE_ROWS, VALUES(value_int(intake->source.id)));
    for (; query_next(&rows); total--)
        buffer_printf(receipt, RECEIPT_NOTICE "%s:%" PRId64 ": error: %s [unreadable_row]\n",
                      intake_label(intake->file), query_int(&rows, 0), query_string(&rows, 1));
    if (total > 0)
        buffer_printf(receipt,
                      RECEIPT_NOTICE
                      "%s: and %s more unreadable row%s, all kept; ttt check lists them\n",
                      intake_label(intake->file), COUNTED(total));
    return query_end(&rows, error);
}

static void add_tally(Buffer *receipt, const Intake *intake, const Summary *summary) {
    const char *label = intake_label(intake->file);
    buffer_printf(receipt, "%s: ", label);
    summary_write_games(summary, receipt);
    buffer_printf(receipt, "\n%s: ", label);
    summary_write_findings(summary, receipt);
    buffer_add_char(receipt, '\n');
    if (intake->previous)
        buffer_printf(receipt, "%s: replaced the %s game%s loaded before\n", label,
                      COUNTED(intake->previous->games));
    else if (!intake->source.path || strcmp(intake->source.name, intake->source.path) != 0)
        buffer_printf(receipt, "%s: stored as the source %s\n", label, intake->source.name);
    if (summary->open[CODE_UNKNOWN_RESULT])
        buffer_printf(receipt,
                      "%s: %s spelling%s of the result not understood; ttt check shows the "
                      "--result flag to give\n",
                      label, COUNTED(summary->open[CODE_UNKNOWN_RESULT]));
    summary_write_hints(summary, receipt);
}

bool receipt_add_outcome(Buffer *receipt, const Intake *intake, sqlite3 *db, Summary *summary,
                         Error *error) {
    if (intake->outcome == INTAKE_UNCHANGED) {
        buffer_printf(receipt, "%s: unchanged since it was loaded; nothing to do\n",
                      intake_label(intake->file));
    } else if (intake->outcome == INTAKE_A_COPY) {
        buffer_printf(receipt,
                      "%s: it has the same content as %s, which is already loaded; nothing to do\n",
                      intake_label(intake->file), intake->previous->name);
    } else {
        if (!summary_add_games(summary, db, intake->source.id, error) ||
            !summary_add_findings(summary, db, intake->source.id, error) ||
            (summary->open[CODE_UNREADABLE_ROW] &&
             !add_unreadable_rows(receipt, intake, db, summary->open[CODE_UNREADABLE_ROW], error)))
            return false;
        add_tally(receipt, intake, summary);
    }
    return buffer_check(receipt, error);
}

void receipt_print(Buffer *receipt, FILE *out) {
    for (Span rest = buffer_span(receipt); rest.len;) {
        Span line = span_take(&rest, '\n');
        FILE *stream = span_starts(line, RECEIPT_NOTICE) ? stderr : out;
        terminal_print(stream,
                       span_after(line, stream == stderr && span_starts(line, RECEIPT_NOTICE)));
        fputc('\n', stream);
    }
    receipt->len = 0;
}
