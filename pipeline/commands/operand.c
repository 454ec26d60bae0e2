#include "pipeline/commands/operand.h"

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/flow/groups.h"
#include "pipeline/flow/progress.h"

enum { MOST_REFUSALS_SHOWN = 10 };

typedef struct {
    Operand *operand;
    Destination *into;
    Lot lot;
    Groups groups;
    Receipt receipt;
    Progress progress;
    int64_t games;
    bool in_part;     /* an archive's part of the write has started */
    bool must_stop;   /* the last failure was not just that log's own */
    Error no_log_why; /* for the first file that held no games */
} Taking;

static bool store(Taking *taking, Intake *intake, Error *error) {
    if (taking->operand->trial)
        intake->reload.source = NULL;
    if (taking->lot.kind == LOT_ARCHIVE && !taking->in_part &&
        !(taking->in_part = destination_start_part(taking->into, error)))
        return false;
    bool ok = intake_store(intake, taking->into, error);
    taking->games += ok ? intake->source.games : 0;
    taking->must_stop = !database_is_writing(taking->into->db);
    return ok;
}

static bool is_no_log(const Taking *taking, int number, const LotLog *log, const Error *error) {
    return taking->lot.kind != LOT_ONE_LOG && log->plan.log.input && !log->plan.log.settled &&
           !error->out_of_memory &&
           log_holds_no_games(&log->plan.log, members_named(members_name(&taking->lot.members,
                                                                         number)) >= NAMED_LOG);
}

static bool take_log(Taking *taking, int number, Error *error) {
    LotLog log;
    Intake intake = {0};
    bool is_open = groups_open_log(&taking->groups, number, &log, error) &&
                   intake_open(&intake, taking->operand->destination, &log.plan, error);
    bool ok = is_open && (intake.outcome != INTAKE_STORED || store(taking, &intake, error));
    if (ok && !(ok = receipt_add(&taking->receipt, &intake, taking->into->db, error)))
        database_abandon(taking->into->db);
    intake_destroy(&intake);
    if (!ok) {
        taking->must_stop |= error->out_of_memory || interrupt_signal() ||
                             (taking->receipt.stored && !database_is_writing(taking->into->db));
        ok = !is_open && is_no_log(taking, number, &log, error);
        error_locate(error, buffer_text(log.label.len ? &log.label : &taking->lot.label));
        if (ok && !taking->receipt.no_logs)
            taking->no_log_why = *error;
        if (ok)
            receipt_add_no_log(&taking->receipt, log.plan.label);
    }
    lot_close_log(&log);
    return ok;
}

static void complain(Taking *taking, const Error *error) {
    progress_end(&taking->progress);
    command_complain(error);
    taking->operand->has_refusal = true;
}

static void take_logs(Taking *taking) {
    const Destination *trial = taking->operand->trial;
    int count = lot_count(&taking->lot);
    for (int i = 0;
         i < count && !taking->must_stop && !(trial && taking->games >= trial->most_games); i++) {
        Error error;
        if (!take_log(taking, i, &error)) {
            if (taking->receipt.refused++ < MOST_REFUSALS_SHOWN || taking->must_stop)
                complain(taking, &error);
            taking->must_stop |= taking->lot.kind == LOT_ARCHIVE;
        }
        if (count > 1)
            progress_show(&taking->progress, (double)(i + 1) / count, taking->games);
    }
    progress_end(&taking->progress);
}

/* Keeps or drops what was stored. It leaves the error empty if there is no more to say. */
static bool finish(Taking *taking, Error *error) {
    const Receipt *receipt = &taking->receipt;
    sqlite3 *db = taking->into->db;
    bool is_archive = taking->lot.kind == LOT_ARCHIVE;
    if (taking->lot.kind == LOT_ONE_LOG && receipt->refused)
        return false;
    if (taking->in_part && (receipt->refused || !database_keep_part(db, error))) {
        database_drop_part(db);
        if (!receipt->refused)
            return false;
    }
    if ((is_archive && receipt->refused) || (receipt->stored && !database_is_writing(db)))
        return fail(error,
                    is_archive
                        ? "an archive goes in whole or not at all, so nothing of it was stored"
                        : "that undid its other files, so nothing of it was stored");
    if (!receipt->stored && !receipt->unchanged && !receipt->copies && !receipt->refused) {
        if (receipt->no_logs)
            complain(taking, &taking->no_log_why);
        return fail(error,
                    "there is no log in it (%s file%s skipped, hidden or not logs); a log's name "
                    "ends in .csv, .tsv, .json, .jsonl, .txt or the like",
                    COUNTED(taking->lot.members.skipped + receipt->no_logs));
    }
    size_t before = taking->operand->receipt->len;
    if (receipt_write(receipt, taking->operand->receipt, error))
        return true;
    taking->operand->receipt->len = before;
    database_abandon(db);
    return false;
}

static bool open_lot(Taking *taking, const char *name, Error *error) {
    Destination *destination = taking->operand->destination;
    /* Closing any other descriptor of the database's file would drop its locks. */
    if (common_same_file(name, destination->database)) {
        text_add_file_name(&taking->lot.label, span_of(name));
        return fail(error, "it is the database itself; name the logs after it");
    }
    return lot_open(&taking->lot, destination, name, error) &&
           (!destination->db || taking->operand->trial || database_begin(destination->db, error)) &&
           groups_find(&taking->groups, &taking->lot, error);
}

void operand_take(Operand *operand, const char *name) {
    Taking taking = {.operand = operand,
                     .into = operand->trial ? operand->trial : operand->destination};
    Error error;
    taking.receipt = receipt_start(&taking.lot, operand->wants_tally);
    bool ok = open_lot(&taking, name, &error);
    if (ok) {
        taking.progress = progress_start(buffer_text(&taking.lot.label));
        take_logs(&taking);
        error = (Error){0};
        ok = finish(&taking, &error);
    }
    if (ok) {
        const Summary *summary = &taking.receipt.summary;
        operand->logs = taking.receipt.stored;
        operand->games = summary->games;
        operand->findings = summary_errors(summary) + summary_warnings(summary);
        operand->has_unreadable_rows = summary->open[CODE_UNREADABLE_ROW];
    } else if (error.text[0]) {
        error_locate(&error, buffer_text(&taking.lot.label));
        complain(&taking, &error);
    }
    receipt_destroy(&taking.receipt);
    groups_destroy(&taking.groups);
    lot_close(&taking.lot);
}
