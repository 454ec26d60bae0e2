#include "pipeline/commands/operand.h"

#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/flow/groups.h"
#include "pipeline/flow/progress.h"
#include "pipeline/store/aliases.h"

enum { MOST_REFUSALS_TOLD = 10 };

typedef struct {
    Intake *intake;
    Outcome *outcome;
    OperandOutcome *operand;
    Destination *into;
    FileSet files;
    Groups *groups;
    int64_t games, refused;
    bool in_part;   /* an archive's part of the write has started */
    bool must_stop; /* the last failure was not just that log's own */
} OperandLoad;

void intake_start(Intake *intake, Destination *destination, char *const *operands, int count) {
    *intake = (Intake){.destination = destination,
                       .loose = neighbours_start(),
                       .adviser = {.operands = operands, .count = count}};
    file_set_list_loose(destination->database, operands, count, &intake->loose);
}

void intake_destroy(Intake *intake) {
    neighbours_destroy(&intake->loose);
    dict_destroy(&intake->namesakes);
    adviser_destroy(&intake->adviser);
    outcome_destroy(&intake->outcome);
}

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
    const LogJob *job = &import->job.log;
    return load->files.kind != FILE_SET_ONE_LOG && job->request && !job->shared &&
           !error_is_final(error) &&
           log_holds_no_games(job, members_named(members_name(&load->files.members,
                                                              import->job.number)) >= NAMED_LOG);
}

/* `import` is NULL, unless it is the log's reading that is refused. */
static void refuse(OperandLoad *load, const OpenFile *file, const Import *import, bool has_no_games,
                   const Error *error) {
    const char *label = buffer_text(file->label.len ? &file->label : &load->files.label);
    LogOutcome *log = outcome_add_refusal(load->outcome, label, import, error);
    load->must_stop |= error_is_final(error) ||
                       (load->operand->sources.first && !database_is_writing(load->into->db));
    log->fate = has_no_games ? FATE_NO_GAMES : FATE_REFUSED;
    log->is_told = !has_no_games && (load->refused++ < MOST_REFUSALS_TOLD || load->must_stop);
    load->must_stop |= !has_no_games && load->files.kind == FILE_SET_ARCHIVE;
}

/* `others`, unless NULL, gets the extracts of the file's other sources. */
static bool take_source(OperandLoad *load, OpenFile *file, Dict *others) {
    const Intake *intake = load->intake;
    Import import;
    Error error;
    bool ok = import_start(&import, intake->destination, intake->trial, &file->job, &error);
    bool is_opened = false, has_no_games = false;
    if (ok && !reload_adds_nothing(&import.reload)) {
        is_opened = groups_open_log(load->groups, &import, &error);
        has_no_games = !is_opened && others && is_no_log(load, &import, &error);
        ok = is_opened && store(load, &import, &error);
    }
    if (ok && !(ok = outcome_add_log(load->outcome, &import, load->into, &error)))
        database_abandon(load->into->db);
    if (!ok)
        refuse(load, file, !is_opened || import.log.refusal.suggestions.len ? &import : NULL,
               has_no_games, &error);
    else if (import.has_spare_doubt && !reload_adds_nothing(&import.reload))
        load->files.unread.cause.len = 0;
    for (int i = 0; others && i < import.reload.other_extracts.count; i++)
        dict_add(others, dict_key(&import.reload.other_extracts, i));
    import_destroy(&import);
    return ok;
}

/* A file that was read in several ways is loaded again in each. */
static void take_log(OperandLoad *load, int number) {
    OpenFile file;
    Error error;
    Dict others = DICT_OF(char);
    bool ok = file_set_open_file(&load->files, number, &file, &error);
    if (!ok)
        refuse(load, &file, NULL, false, &error);
    ok = ok && take_source(load, &file, &others);
    file.job.arrival.neighbours = NULL;
    for (int i = 0; ok && i < others.count; i++) {
        file.job.arrival.extract = dict_key(&others, i).at;
        ok = take_source(load, &file, NULL);
    }
    dict_destroy(&others);
    file_set_close_file(&file);
}

static void take_logs(OperandLoad *load) {
    const Destination *trial = load->intake->trial;
    Progress progress = progress_start(buffer_text(&load->files.label));
    int count = file_set_count(&load->files);
    for (int i = 0; i < count && !load->must_stop && !(trial && load->games >= trial->most_games);
         i++) {
        take_log(load, i);
        if (count > 1)
            progress_show(&progress, (double)(i + 1) / count, load->games);
    }
    progress_end(&progress);
}

/* The first file that held no games then says why. */
static bool refuse_for_no_log(const OperandLoad *load, Error *error) {
    int no_logs = load->operand->end_log - load->operand->first_log;
    if (no_logs)
        outcome_log(load->outcome, load->operand->first_log)->is_told = true;
    return fail(error,
                "there is no log in it (%s file%s skipped, hidden or not logs); a log's name "
                "ends in .csv, .tsv, .json, .jsonl, .txt or the like",
                COUNTED(load->files.members.skipped + no_logs));
}

/* Keeps or drops what was stored. It leaves the error empty if there is no more to say. */
static bool finish(OperandLoad *load, Error *error) {
    const OperandOutcome *operand = load->operand;
    sqlite3 *db = load->into->db;
    bool is_archive = load->files.kind == FILE_SET_ARCHIVE;
    *error = (Error){0};
    if (load->files.kind == FILE_SET_ONE_LOG && load->refused && !operand->sources.first)
        return false;
    if (load->in_part && (load->refused || !database_keep_part(db, error))) {
        database_drop_part(db);
        if (!load->refused)
            return false;
    }
    if (is_archive && load->refused)
        return fail(error, "an archive goes in whole or not at all, so nothing of it was stored");
    if (operand->sources.first && !database_is_writing(db))
        return fail(error, "that error also undid its other files, so nothing of it was stored");
    return outcome_count(load->outcome, operand, FATE_NO_GAMES) <
               operand->end_log - operand->first_log ||
           refuse_for_no_log(load, error);
}

static bool open_files(OperandLoad *load, const char *name, Error *error) {
    Destination *destination = load->intake->destination;
    /* Closing any other descriptor of the database's file would drop its locks. */
    if (common_same_file(name, destination->database)) {
        text_add_file_name(&load->files.label, span_of(name));
        return fail(error, "it is the database itself; name the logs after it");
    }
    if (!file_set_open(&load->files, destination, name, &load->intake->loose, error) ||
        (destination->db && !load->intake->trial && !database_begin(destination->db, error)))
        return false;
    /* Not before, since the start of a write is what migrates an older database. */
    bool has_read_them = destination->namesakes;
    destination->namesakes = &load->intake->namesakes;
    return has_read_them ||
           aliases_read_namesakes(destination->db, &load->intake->namesakes, error);
}

/* If advice fails, the logs are none the worse: they only go without it. */
const OperandOutcome *operand_take(Intake *intake, const char *name) {
    Outcome *outcome = &intake->outcome;
    OperandOutcome *operand = outcome_start_operand(outcome);
    OperandLoad load = {.intake = intake,
                        .outcome = outcome,
                        .operand = operand,
                        .into = intake->trial ? intake->trial : intake->destination};
    Error error;
    load.groups = groups_new(&load.files);
    bool is_open = open_files(&load, name, &error);
    if (is_open)
        take_logs(&load);
    operand->is_kept = is_open && finish(&load, &error);
    operand->label = buffer_keep(&outcome->text, buffer_span(&load.files.label));
    operand->notes = buffer_keep(&outcome->text, buffer_span(&load.files.notes));
    operand->kind = load.files.kind;
    operand->skipped_files = load.files.members.skipped;
    if (!operand->is_kept)
        outcome_undo(outcome, outcome_operand_count(outcome) - 1);
    if (!operand->is_kept && error.text[0])
        outcome_add_refusal(outcome, buffer_text(&load.files.label), NULL, &error);
    groups_free(load.groups);
    if (is_open)
        advise(&intake->adviser, outcome, &load.files, load.into->db, &error);
    file_set_close(&load.files);
    return operand;
}
