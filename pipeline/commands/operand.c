#include "pipeline/commands/operand.h"

#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/flow/groups.h"
#include "pipeline/flow/progress.h"

enum { MOST_REFUSALS_SHOWN = 10 };

typedef struct {
    Operand *operand;
    Destination *into;
    FileSet files;
    Groups *groups;
    Receipt receipt;
    Progress progress;
    int64_t games;
    bool in_part;       /* an archive's part of the write has started */
    bool must_stop;     /* the last failure was not just that log's own */
    Error first_no_log; /* why the first file that held no games was refused */
} OperandLoad;

static bool store(OperandLoad *load, Import *import, Error *error) {
    if (load->files.kind == FILE_SET_ARCHIVE && !load->in_part &&
        !(load->in_part = destination_start_part(load->into, error)))
        return false;
    bool ok = import_store(import, load->into, error);
    load->games += ok ? import->source.games : 0;
    load->must_stop = !database_is_writing(load->into->db);
    return ok;
}

static bool is_no_log(const OperandLoad *load, const Import *import, const Error *error) {
    const LogPlan *plan = &import->plan.log;
    return load->files.kind != FILE_SET_ONE_LOG && plan->request && !plan->shared &&
           !error_is_final(error) &&
           log_holds_no_games(
               plan, members_named(members_name(&load->files.members, plan->number)) >= NAMED_LOG);
}

/* `others`, unless NULL, gets the extracts of the file's other sources. */
static bool take_source(OperandLoad *load, OpenFile *file, Dict *others, bool *has_no_games,
                        Error *error) {
    const Operand *operand = load->operand;
    Import import;
    bool ok = import_start(&import, operand->destination, operand->trial, &file->plan, error);
    if (ok && !reload_adds_nothing(&import.reload)) {
        ok = groups_open_log(load->groups, file, &import, error);
        *has_no_games = !ok && others && is_no_log(load, &import, error);
        ok = ok && store(load, &import, error);
    }
    if (ok && !(ok = receipt_add(&load->receipt, &import, load->into, error)))
        database_abandon(load->into->db);
    if (operand->json && (ok || !error_is_final(error)))
        load_json_preview(operand->json, &import, !ok);
    if (operand->json && ok)
        load_json_add(operand->json, &import);
    for (int i = 0; others && i < import.reload.other_extracts.count; i++)
        dict_add(others, dict_key(&import.reload.other_extracts, i));
    import_destroy(&import);
    return ok;
}

/* A file that was read in several ways is loaded again in each. */
static bool take_sources(OperandLoad *load, OpenFile *file, bool *has_no_games, Error *error) {
    Dict others = DICT_OF(char);
    bool ok = take_source(load, file, &others, has_no_games, error);
    file->plan.arrival.neighbours = NULL;
    for (int i = 0; ok && i < others.count; i++) {
        file->plan.arrival.extract = dict_key(&others, i).at;
        ok = take_source(load, file, NULL, has_no_games, error);
    }
    dict_destroy(&others);
    return ok;
}

static bool take_log(OperandLoad *load, int number, Error *error) {
    OpenFile log;
    bool has_no_games = false;
    bool ok = file_set_open_file(&load->files, number, &log, error) &&
              take_sources(load, &log, &has_no_games, error);
    if (!ok) {
        const char *label = buffer_text(log.label.len ? &log.label : &load->files.label);
        load->must_stop |=
            error_is_final(error) || (load->receipt.stored && !database_is_writing(load->into->db));
        ok = has_no_games;
        error_locate(error, label);
        if (load->operand->json)
            load_json_add_refused(load->operand->json, label, buffer_text(&log.command), ok, error);
        if (ok && !load->receipt.no_logs)
            load->first_no_log = *error;
        if (ok)
            receipt_add_no_log(&load->receipt, log.plan.label);
    }
    file_set_close_file(&log);
    return ok;
}

static void complain(OperandLoad *load, const Error *error) {
    progress_end(&load->progress);
    command_complain(error);
    load->operand->has_refusal = true;
}

static void take_logs(OperandLoad *load) {
    const Destination *trial = load->operand->trial;
    int count = file_set_count(&load->files);
    for (int i = 0; i < count && !load->must_stop && !(trial && load->games >= trial->most_games);
         i++) {
        Error error;
        if (!take_log(load, i, &error)) {
            if (load->receipt.refused++ < MOST_REFUSALS_SHOWN || load->must_stop)
                complain(load, &error);
            load->must_stop |= load->files.kind == FILE_SET_ARCHIVE;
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
    bool is_archive = load->files.kind == FILE_SET_ARCHIVE;
    if (load->files.kind == FILE_SET_ONE_LOG && receipt->refused && !receipt->stored)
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
                        : "that error also undid its other files, so nothing of it was stored");
    if (!receipt->stored && !receipt->unchanged && !receipt->copies && !receipt->refused) {
        const Members *members = &load->files.members;
        if (receipt->no_logs)
            complain(load, &load->first_no_log);
        return fail(error,
                    "there is no log in it (%s file%s skipped, hidden or not logs); a log's name "
                    "ends in .csv, .tsv, .json, .jsonl, .txt or the like",
                    COUNTED(members->skipped + receipt->no_logs));
    }
    receipts_add(load->operand->receipts, receipt);
    return true;
}

static bool open_files(OperandLoad *load, const char *name, Error *error) {
    Destination *destination = load->operand->destination;
    /* Closing any other descriptor of the database's file would drop its locks. */
    if (common_same_file(name, destination->database)) {
        text_add_file_name(&load->files.label, span_of(name));
        return fail(error, "it is the database itself; name the logs after it");
    }
    return file_set_open(&load->files, destination, name, load->operand->loose, error) &&
           (!destination->db || load->operand->trial || database_begin(destination->db, error));
}

void operand_take(Operand *operand, const char *name) {
    OperandLoad load = {.operand = operand,
                        .into = operand->trial ? operand->trial : operand->destination};
    int logs_before = operand->json ? load_json_count(operand->json) : 0;
    Error error;
    load.receipt = receipt_start(&load.files, operand->wants_tally);
    load.groups = groups_new(&load.files);
    bool ok = open_files(&load, name, &error);
    if (ok) {
        load.progress = progress_start(buffer_text(&load.files.label));
        take_logs(&load);
        error = (Error){0};
        ok = finish(&load, &error);
    }
    if (ok) {
        operand->logs = load.receipt.stored;
        operand->games = load.receipt.games;
        operand->has_unreadable_rows = load.receipt.unreadable_rows;
    } else if (error.text[0]) {
        const char *label = buffer_text(&load.files.label);
        error_locate(&error, label);
        complain(&load, &error);
        if (operand->json) {
            load_json_undo(operand->json, logs_before);
            load_json_add_refused(operand->json, label, NULL, false, &error);
        }
    }
    receipt_destroy(&load.receipt);
    groups_free(load.groups);
    file_set_close(&load.files);
}
