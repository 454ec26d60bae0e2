#include "pipeline/commands/operand.h"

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
    bool in_part;       /* an archive's part of the write has started */
    bool must_stop;     /* the last failure was not just that log's own */
    Error first_no_log; /* why the first file that held no games was refused */
} OperandLoad;

static bool store(OperandLoad *load, Intake *intake, Error *error) {
    if (load->operand->trial)
        intake->reload.source = NULL;
    if (load->lot.kind == LOT_ARCHIVE && !load->in_part &&
        !(load->in_part = destination_start_part(load->into, error)))
        return false;
    bool ok = intake_store(intake, load->into, error);
    load->games += ok ? intake->source.games : 0;
    load->must_stop = !database_is_writing(load->into->db);
    return ok;
}

static bool is_no_log(const OperandLoad *load, int number, const LotLog *log, const Error *error) {
    return load->lot.kind != LOT_ONE_LOG && log->plan.log.input && !log->plan.log.settled &&
           !error_is_final(error) &&
           log_holds_no_games(&log->plan.log,
                              members_named(members_name(&load->lot.members, number)) >= NAMED_LOG);
}

static bool take_log(OperandLoad *load, int number, Error *error) {
    LotLog log;
    Intake intake = {0};
    bool is_open = groups_open_log(&load->groups, number, &log, error) &&
                   intake_open(&intake, load->operand->destination, &log.plan, error);
    bool ok = is_open && (intake.outcome != INTAKE_STORED || store(load, &intake, error));
    if (ok && !(ok = receipt_add(&load->receipt, &intake, load->into->db, error)))
        database_abandon(load->into->db);
    intake_destroy(&intake);
    if (!ok) {
        load->must_stop |=
            error_is_final(error) || (load->receipt.stored && !database_is_writing(load->into->db));
        ok = !is_open && is_no_log(load, number, &log, error);
        error_locate(error, buffer_text(log.label.len ? &log.label : &load->lot.label));
        if (ok && !load->receipt.no_logs)
            load->first_no_log = *error;
        if (ok)
            receipt_add_no_log(&load->receipt, log.plan.label);
    }
    lot_close_log(&log);
    return ok;
}

static void complain(OperandLoad *load, const Error *error) {
    progress_end(&load->progress);
    command_complain(error);
    load->operand->has_refusal = true;
}

static void take_logs(OperandLoad *load) {
    const Destination *trial = load->operand->trial;
    int count = lot_count(&load->lot);
    for (int i = 0; i < count && !load->must_stop && !(trial && load->games >= trial->most_games);
         i++) {
        Error error;
        if (!take_log(load, i, &error)) {
            if (load->receipt.refused++ < MOST_REFUSALS_SHOWN || load->must_stop)
                complain(load, &error);
            load->must_stop |= load->lot.kind == LOT_ARCHIVE;
        }
        if (count > 1)
            progress_show(&load->progress, (double)(i + 1) / count, load->games);
    }
    progress_end(&load->progress);
}

/* Keeps or drops what was stored. It leaves the error empty if there is no more to say. */
static bool finish(OperandLoad *load, Error *error) {
    const Receipt *receipt = &load->receipt;
    sqlite3 *db = load->into->db;
    bool is_archive = load->lot.kind == LOT_ARCHIVE;
    if (load->lot.kind == LOT_ONE_LOG && receipt->refused)
        return false;
    if (load->in_part && (receipt->refused || !database_keep_part(db, error))) {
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
        const Members *members = &load->lot.members;
        if (receipt->no_logs)
            complain(load, &load->first_no_log);
        return fail(error, "there is no log in it (%s file%s skipped, hidden or not logs); %s",
                    COUNTED(members->skipped + receipt->no_logs),
                    members->archive.len
                        ? "archives in it are not opened, so load them by their own names"
                        : "a log's name ends in .csv, .tsv, .json, .jsonl, .txt or the like");
    }
    size_t before = load->operand->receipt->len;
    if (receipt_write(receipt, load->operand->receipt, error))
        return true;
    load->operand->receipt->len = before;
    database_abandon(db);
    return false;
}

static bool open_lot(OperandLoad *load, const char *name, Error *error) {
    Destination *destination = load->operand->destination;
    /* Closing any other descriptor of the database's file would drop its locks. */
    if (common_same_file(name, destination->database)) {
        text_add_file_name(&load->lot.label, span_of(name));
        return fail(error, "it is the database itself; name the logs after it");
    }
    return lot_open(&load->lot, destination, name, error) &&
           (!destination->db || load->operand->trial || database_begin(destination->db, error)) &&
           groups_find(&load->groups, &load->lot, error);
}

void operand_take(Operand *operand, const char *name) {
    OperandLoad load = {.operand = operand,
                        .into = operand->trial ? operand->trial : operand->destination};
    Error error;
    load.receipt = receipt_start(&load.lot, operand->wants_tally);
    bool ok = open_lot(&load, name, &error);
    if (ok) {
        load.progress = progress_start(buffer_text(&load.lot.label));
        take_logs(&load);
        error = (Error){0};
        ok = finish(&load, &error);
    }
    if (ok) {
        const Summary *summary = &load.receipt.summary;
        operand->logs = load.receipt.stored;
        operand->games = summary->games;
        operand->findings = summary_errors(summary) + summary_warnings(summary);
        operand->has_unreadable_rows = summary->open[CODE_UNREADABLE_ROW];
    } else if (error.text[0]) {
        error_locate(&error, buffer_text(&load.lot.label));
        complain(&load, &error);
    }
    receipt_destroy(&load.receipt);
    groups_destroy(&load.groups);
    lot_close(&load.lot);
}
