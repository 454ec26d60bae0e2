#include "pipeline/commands/outcome.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/ask/causes/causes.h"
#include "pipeline/store/spellings.h"

enum { MOST_SHOWN = 5, MOST_PREVIEWS = 20 };

void offers_destroy(Buffer *offers) {
    for (int i = 0; i < BUFFER_COUNT(*offers, Offer); i++)
        flags_destroy(&BUFFER_ITEMS(*offers, Offer)[i].flags);
    buffer_destroy(offers);
}

void offer_write(const Offer *offer, Buffer *out) {
    buffer_printf(out, "%s%s:", offer->harms_others ? "this log alone, " : "",
                  offer->overrules ? "instead" : "adding");
    flags_write_shell(&offer->flags, out);
}

int64_t outcome_count(const Outcome *outcome, const OperandOutcome *operand, Fate fate) {
    int64_t count = 0;
    for (int i = operand->first_log; i < operand->end_log; i++)
        count += outcome_log(outcome, i)->fate == fate;
    return count;
}

OperandOutcome *outcome_start_operand(Outcome *outcome) {
    OperandOutcome *operand = buffer_push(&outcome->operands, sizeof *operand);
    operand->first_log = operand->end_log = BUFFER_COUNT(outcome->logs, LogOutcome);
    return operand;
}

static OperandOutcome *current(const Outcome *outcome) {
    return outcome_operand(outcome, outcome_operand_count(outcome) - 1);
}

static LogOutcome *add_log(Outcome *outcome, const char *label, Fate fate) {
    LogOutcome *log = buffer_push(&outcome->logs, sizeof *log);
    *log = (LogOutcome){
        .fate = fate, .number = -1, .label = buffer_keep(&outcome->text, span_of(label))};
    current(outcome)->end_log++;
    return log;
}

static void add_preview(Outcome *outcome, const Import *import, LogOutcome *log) {
    if (!plan_sample(&import->log.plan))
        return;
    bool is_early = outcome->previews[log->fate == FATE_REFUSED]++ < MOST_PREVIEWS;
    bool is_needed =
        (log->trouble.cause.len || log->is_unchecked) && outcome->previews[2]++ < MOST_PREVIEWS;
    if (is_needed || (is_early && outcome->wants_json))
        log->preview = preview_new(&import->log, outcome->wants_json);
}

static void note_relation(const Reload *reload, Buffer *notes) {
    Buffer flags = {0};
    if (reload->relation == LOG_IS_A_PART)
        remarks_add(notes, REMARK_NOTE, 0,
                    "%s begins with all its games, so they count once. If these are two logs, "
                    "load this one with --append",
                    reload->source->name);
    else if (reload->relation == LOG_HAS_GROWN && !reload->is_in_place)
        remarks_add(notes, REMARK_NOTE, 0,
                    "it begins with the whole of %s, so it is that log grown, and takes its "
                    "place. If they are two logs, load that one again with --append",
                    reload->source->name);
    flags_write_shell(&reload->forgotten, &flags);
    if (flags.len && !reload_adds_nothing(reload))
        remarks_add(notes, REMARK_NOTE, 0,
                    "an earlier ttt may have guessed these from the games, so they are dropped; "
                    "if you gave them, give them again: %s",
                    buffer_text(&flags));
    buffer_destroy(&flags);
}

static void note_stored(const Import *import, Buffer *notes) {
    const Log *log = &import->log;
    const Source *before = import->reload.source;
    log_add_notes(log, notes);
    if (import->source.shared_ids && log->pass.audit.games &&
        !reading_has(plan_reading(&log->plan), ROLE_GAME))
        remarks_add(notes, REMARK_NOTE, 0,
                    "no column is read as the game's id, so --shared-ids matches none of its "
                    "games, and they may count twice; name one with --map game=COLUMN");
    if (before && before->event &&
        !span_equal(span_of(before->event), span_of(import->source.event)))
        remarks_add(notes, REMARK_NOTE, 0, "its games are no longer in the event %s",
                    before->event);
    if (!log->pass.audit.games && !log->pass.audit.rows_unreadable)
        remarks_add(notes, REMARK_NOTE, 0, "%s",
                    log->query ? "the query gave no rows" : "it has a header and no games");
}

static void describe_stored(Outcome *outcome, const Import *import, LogOutcome *log) {
    const Source *source = &import->source;
    Span flags = buffer_span(&import->options);
    bool is_as_before =
        log > outcome_log(outcome, 0) && span_equal(flags, outcome_text(outcome, log[-1].flags));
    log->source = source->id;
    log->has_a_new_name =
        !import->reload.is_in_place && (!source->path || strcmp(source->name, source->path) != 0);
    log->is_unchecked = source->games && !source->games_with_moves && !source->games_with_boards;
    log->shape = reading_shape_name(plan_reading(&import->log.plan));
    log->flags = is_as_before ? log[-1].flags : buffer_keep(&outcome->text, flags);
    log->trouble = remark_copy(&import->doubt);
    note_stored(import, &log->notes);
}

/* Many errors are no sign of a misreading if bugs explain two in three, and the rest are few. */
static bool weigh_doubt(const Outcome *outcome, const Suspicion *seen, sqlite3 *db, LogOutcome *log,
                        Error *error) {
    Causes causes = {0};
    bool ok = log->trouble.kind != REMARK_DOUBT_BY_ERRORS ||
              causes_find(&causes, db, (SourceRange){log->source, log->source}, NULL, error);
    int64_t left = seen->errors - causes.games_with_errors;
    if (ok && causes.games_with_errors > 2 * left && !doubt_errors_are_many(left, seen->games)) {
        remark_destroy(&log->trouble);
        log->trouble = (Remark){0};
        for (int i = 0; outcome->wants_counts && i < causes_count(&causes); i++)
            remarks_add(&log->notes, REMARK_NOTE, 0, "%.*s",
                        SPAN_ARGS(buffer_slice(&causes.text, causes_at(&causes, i)->message)));
        ok = sql_run(db, SQL_DROP_DOUBT, VALUES(value_int(log->source)), error);
    }
    causes_destroy(&causes);
    return ok;
}

/* The query gives each one's line and message, and then its log's name unless that is given. */
static bool add_findings(Outcome *outcome, Query findings, Slice label, Buffer *shown,
                         Error *error) {
    while (BUFFER_COUNT(*shown, ShownFinding) < MOST_SHOWN && query_next(&findings)) {
        ShownFinding finding = {
            .label = label.len ? label : buffer_keep(&outcome->text, query_span(&findings, 2)),
            .line = query_int(&findings, 0)};
        finding.message = buffer_keep(&outcome->text, query_span(&findings, 1));
        buffer_add(shown, &finding, sizeof finding);
    }
    return query_end(&findings, error);
}

static bool count_stored(Outcome *outcome, const Import *import, const Destination *into,
                         Slice label, Error *error) {
    OperandOutcome *operand = current(outcome);
    const Source *old = import->reload.source;
    Values source = VALUES(value_int(import->source.id));
    bool was_just_stored = old && !import->reload.is_in_place && old->id >= into->first_stored;
    operand->sources.first = operand->sources.first ? operand->sources.first : import->source.id;
    operand->sources.last = import->source.id;
    operand->games += import->source.games - (was_just_stored ? old->games : 0);
    operand->replaced += old != NULL;
    operand->games_replaced += old ? old->games : 0;
    int64_t unreadable = 0;
    if (outcome->wants_counts && import->source.has_findings &&
        !sql_ints(into->db, SQL_COUNT_UNREADABLE_ROWS, source, &unreadable, 1, error))
        return false;
    operand->unreadable_rows += unreadable;
    return !unreadable ||
           add_findings(outcome, query_start(into->db, SQL_FIRST_UNREADABLE_ROWS, source), label,
                        &operand->rows, error);
}

bool outcome_add_log(Outcome *outcome, const Import *import, const Destination *into,
                     Error *error) {
    const Reload *reload = &import->reload;
    bool is_stored = !reload_adds_nothing(reload);
    LogOutcome *log = add_log(outcome, import->job.label,
                              is_stored                              ? FATE_STORED
                              : reload->relation == LOG_IS_UNCHANGED ? FATE_UNCHANGED
                                                                     : FATE_COPY);
    log->number = import->job.number;
    log->relation = reload->relation;
    log->name = buffer_keep(&outcome->text,
                            span_of(is_stored ? import->source.name : reload->source->name));
    note_relation(reload, &log->notes);
    if (is_stored)
        describe_stored(outcome, import, log);
    if (!weigh_doubt(outcome, &import->log.pass.suspicion, into->db, log, error))
        return false;
    add_preview(outcome, import, log);
    return !is_stored || count_stored(outcome, import, into, log->label, error);
}

LogOutcome *outcome_add_refusal(Outcome *outcome, const char *label, const Import *import,
                                const Error *error) {
    LogOutcome *log = add_log(outcome, label, FATE_REFUSED);
    log->trouble = (Remark){.kind = REMARK_REFUSAL, .line = error->line};
    log->is_told = true;
    log->is_unchecked = error->kind == ERROR_NO_GAMES;
    buffer_add_text(&log->trouble.cause, error->text);
    if (import && !error_is_final(error)) {
        log->number = import->job.number;
        remark_suggest_all(&log->trouble, &import->log.refusal);
        add_preview(outcome, import, log);
    }
    return log;
}

void outcome_write_refusal(const Outcome *outcome, const LogOutcome *log, Buffer *out) {
    buffer_add_span(out, outcome_text(outcome, log->label));
    if (log->trouble.line)
        buffer_printf(out, ":%" PRId64, log->trouble.line);
    buffer_printf(out, "%s%s", log->label.len ? ": " : "", buffer_text(&log->trouble.cause));
}

static void free_counts(LogOutcome *log) {
    if (log->counts)
        buffer_destroy(&log->counts->checked.kept);
    free(log->counts);
    log->counts = NULL;
}

void outcome_undo(Outcome *outcome, int from) {
    for (int i = from; i < outcome_operand_count(outcome); i++) {
        OperandOutcome *operand = outcome_operand(outcome, i);
        operand->is_kept = false;
        for (int j = operand->first_log; j < operand->end_log; j++) {
            LogOutcome *log = outcome_log(outcome, j);
            log->fate = log->fate == FATE_STORED ? FATE_UNDONE : log->fate;
            free_counts(log);
        }
    }
    outcome->names.len = outcome->hints.len = outcome->slips.len = 0;
}

static bool read_counts(Counts *counts, sqlite3 *db, SourceRange sources, Error *error) {
    return summary_of_sources(&counts->summary, db, sources, error) &&
           checked_read(&counts->checked, db, sources, error);
}

static bool fill_in_operand(Outcome *outcome, OperandOutcome *operand, sqlite3 *db, Error *error) {
    for (int i = operand->first_log; outcome->wants_json && i < operand->end_log; i++) {
        LogOutcome *log = outcome_log(outcome, i);
        if (log->fate == FATE_STORED &&
            !read_counts(log->counts = memory_new(sizeof(Counts)), db,
                         (SourceRange){log->source, log->source}, error))
            return false;
    }
    bool ok = read_counts(&operand->counts, db, operand->sources, error);
    summary_add(&outcome->total, &operand->counts.summary);
    return ok;
}

/* A slip makes one player two in the standings, so it is shown at once. */
bool outcome_fill_in(Outcome *outcome, sqlite3 *db, Error *error) {
    SourceRange all = {INT64_MAX, 0};
    bool ok = database_recount(db, error);
    for (int i = outcome->first_pending; ok && i < outcome_operand_count(outcome); i++) {
        OperandOutcome *operand = outcome_operand(outcome, i);
        if (!operand->is_kept || !operand->sources.first)
            continue;
        all.first = operand->sources.first < all.first ? operand->sources.first : all.first;
        all.last = operand->sources.last;
        ok = !outcome->wants_counts || fill_in_operand(outcome, operand, db, error);
    }
    ok = ok && spellings_write_notes(db, all, &outcome->names, error);
    return ok &&
           (!outcome->wants_counts ||
            (summary_write_id_hints(&outcome->total, db, all, &outcome->hints, error) &&
             add_findings(outcome, query_start(db, SQL_SIMILAR_NAMES_IN, SOURCE_RANGE_VALUES(all)),
                          (Slice){0}, &outcome->slips, error)));
}

void outcome_end_pending(Outcome *outcome) {
    outcome->first_pending = outcome_operand_count(outcome);
    outcome->names.len = outcome->hints.len = outcome->slips.len = 0;
}

void outcome_destroy(Outcome *outcome) {
    for (int i = 0; i < BUFFER_COUNT(outcome->logs, LogOutcome); i++) {
        LogOutcome *log = outcome_log(outcome, i);
        offers_destroy(&log->offers);
        remarks_destroy(&log->notes);
        remark_destroy(&log->trouble);
        preview_free(log->preview);
        free_counts(log);
    }
    for (int i = 0; i < outcome_operand_count(outcome); i++) {
        buffer_destroy(&outcome_operand(outcome, i)->rows);
        buffer_destroy(&outcome_operand(outcome, i)->counts.checked.kept);
    }
    Buffer *buffers[] = {&outcome->text,  &outcome->logs,  &outcome->operands,
                         &outcome->names, &outcome->hints, &outcome->slips};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}
