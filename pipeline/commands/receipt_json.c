/* Prints a load's outcome as one JSON object. */
#include <inttypes.h>

#include "pipeline/base/text.h"
#include "pipeline/commands/receipt.h"

/* Adds a list of the texts, each of which ends with a NUL. */
static void add_list(Buffer *out, const char *key, Span texts) {
    json_add_key(out, key);
    buffer_add_char(out, '[');
    while (texts.len) {
        json_separate(out);
        text_add_json(out, span_take(&texts, '\0'));
    }
    buffer_add_char(out, ']');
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
    buffer_destroy(&words);
}

static void write_checked(const Checked *checked, Buffer *out) {
    Buffer words = {0};
    checked_write(checked, &words);
    buffer_add_text(out, ",\"checked\":{");
    json_add_text(out, "words", buffer_span(&words));
    buffer_printf(out, ",\"moves\":%" PRId64 ",\"boards\":%" PRId64 ",\"results\":%" PRId64,
                  checked->moves, checked->boards, checked->results);
    add_list(out, "kept", buffer_span(&checked->kept));
    buffer_add_char(out, '}');
    buffer_destroy(&words);
}

/* A program adds them to its whole command, so those that harm another log are left out. */
static void write_offers(const Buffer *offers, Buffer *out) {
    buffer_add_text(out, ",\"suggestions\":[");
    for (int i = 0; i < BUFFER_COUNT(*offers, Offer); i++)
        if (!BUFFER_ITEMS(*offers, Offer)[i].harms_others) {
            json_separate(out);
            json_add_arguments(out, &BUFFER_ITEMS(*offers, Offer)[i].flags);
        }
    buffer_add_char(out, ']');
}

static void write_remarks(const Outcome *outcome, const LogOutcome *log, Buffer *out) {
    bool is_refused = log->trouble.kind == REMARK_REFUSAL;
    Buffer text = {0};
    if (is_refused)
        outcome_write_refusal(outcome, log, &text);
    json_add_text(out, "message", buffer_span(&text));
    write_offers(is_refused ? &log->offers : &(Buffer){0}, out);
    text.len = 0;
    for (int i = 0; i < BUFFER_COUNT(log->notes, Remark); i++)
        buffer_printf(&text, "%s%c", buffer_text(&BUFFER_ITEMS(log->notes, Remark)[i].cause), '\0');
    add_list(out, "notes", buffer_span(&text));
    buffer_add_text(out, ",\"doubts\":[");
    if (log->fate == FATE_STORED && log->trouble.cause.len) {
        buffer_printf(out, "{\"line\":%" PRId64, log->trouble.line);
        json_add_text(out, "message", buffer_span(&log->trouble.cause));
        write_offers(&log->offers, out);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, ']');
    buffer_destroy(&text);
}

static void write_log(const Outcome *outcome, const LogOutcome *log, Buffer *out) {
    static const char *const FATES[] = {"stored",   "unchanged", "copy",
                                        "no_games", "refused",   "undone"};
    buffer_printf(out, "\n{\"status\":\"%s\",\"name\":", FATES[log->fate]);
    text_add_json(out, outcome_text(outcome, log->label));
    json_add_text(out, "source", outcome_text(outcome, log->name));
    write_remarks(outcome, log, out);
    preview_write_json(log->preview, out);
    if (log->counts) {
        write_checked(&log->counts->checked, out);
        write_tally(&log->counts->summary, out);
    }
    buffer_add_text(out, log->counts ? "}" : ",\"checked\":null,\"tally\":null}");
}

void receipt_print_json(const Outcome *outcome, const Buffer *lines, bool is_dry_run) {
    Buffer out = {0};
    Summary total = {0};
    buffer_printf(&out, "{\"dry_run\":%s", is_dry_run ? "true" : "false");
    preview_write_choices(&out);
    buffer_add_text(&out, ",\n\"logs\":[");
    for (int i = 0; i < BUFFER_COUNT(outcome->logs, LogOutcome); i++) {
        const LogOutcome *log = outcome_log(outcome, i);
        if (log->counts)
            summary_add(&total, &log->counts->summary);
        json_separate(&out);
        write_log(outcome, log, &out);
    }
    buffer_add_text(&out, "]\n");
    add_list(&out, "notes", buffer_span(lines));
    write_tally(&total, &out);
    printf("%s}\n", buffer_text(&out));
    buffer_destroy(&out);
}
