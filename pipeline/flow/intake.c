#include "pipeline/flow/intake.h"

#include <stdio.h>

#include "pipeline/base/text.h"
#include "pipeline/flow/relay.h"
#include "pipeline/store/database.h"

bool destination_start_part(Destination *destination, Error *error) {
    if (!destination->db)
        destination->db = database_open(destination->database, DATABASE_CREATE, error);
    return destination->db && database_start_part(destination->db, error);
}

/* With no flags, the columns mean what they did last time, unless the file no longer fits that. */
static bool open_log(Intake *intake, const Destination *destination, Error *error) {
    const Source *known = intake->reload.source;
    LogPlan *plan = &intake->plan.log;
    if (!known || destination->request->any || plan->settled)
        return log_open(&intake->log, plan, error);
    Request *saved = &intake->saved_request;
    plan->request = saved;
    if (!reload_restore_flags(known->saved_flags, &intake->old_flags, saved, error))
        return false;
    if (log_open(&intake->log, plan, error))
        return true;
    if (error_is_final(error) || intake->reload.state != FILE_CHANGED || saved->dialect.query)
        return false;
    log_close(&intake->log);
    *saved = (Request){.options.first = saved->options.first};
    return log_open(&intake->log, plan, error);
}

static bool is_outdated(const Source *source, const Destination *destination) {
    return source->must_read_again || (destination->shared_ids && !source->shared_ids);
}

bool intake_must_read(const Source *source, const Destination *destination) {
    return destination->most_games || destination->request->any || is_outdated(source, destination);
}

static bool write_flags(Intake *intake, Error *error) {
    intake->options.len = intake->saved_flags.len = 0;
    log_write_flags(&intake->log, FLAGS_SHELL, &intake->options);
    log_write_flags(&intake->log, FLAGS_SAVED, &intake->saved_flags);
    return buffer_check(&intake->options, error) && buffer_check(&intake->saved_flags, error);
}

static bool is_read_alike(const Intake *intake, const Source *source) {
    return span_equal(buffer_span(&intake->options), span_of(source->options));
}

bool intake_open(Intake *intake, const Destination *destination, const IntakePlan *plan,
                 Error *error) {
    *intake = (Intake){.plan = *plan};
    Reload *reload = &intake->reload;
    if (!reload_init(reload, destination->db, plan->log.input, plan->path, error) ||
        (!plan->copies && !reload_find_copy(reload, destination->db, error)))
        return false;
    intake->previous = reload->source;
    bool is_trial = destination->most_games, is_unchanged = reload->state == FILE_UNCHANGED;
    if (!is_trial && (reload->state == FILE_A_COPY ||
                      (is_unchanged && !intake_must_read(reload->source, destination)))) {
        intake->outcome = is_unchanged ? INTAKE_UNCHANGED : INTAKE_A_COPY;
        return true;
    }
    if (!open_log(intake, destination, error) || !write_flags(intake, error))
        return false;
    if (!is_trial && is_unchanged && !is_outdated(reload->source, destination) &&
        is_read_alike(intake, reload->source))
        intake->outcome = INTAKE_UNCHANGED;
    return true;
}

/* Equal one-game files of a folder are stored until there are as many sources as files. */
static bool settle_one_game(Intake *intake, sqlite3 *db, Error *error) {
    Copies *copies = dict_put(intake->plan.copies, span_of(intake->source.digest.hash));
    if (!copies)
        return fail_memory(error);
    if (!copies->has_counted_sources &&
        !sources_find(db, NULL, intake->source.digest.hash, NULL, &intake->twins, error))
        return false;
    copies->sources += sources_count(&intake->twins);
    copies->has_counted_sources = true;
    if (copies->sources >= ++copies->files)
        intake->outcome = INTAKE_A_COPY;
    else
        copies->sources++;
    return true;
}

/*
 * A new file may prove, once it is read, to be there already. A pipe with new flags replaces
 * itself.
 */
static bool settle_twin(Intake *intake, const Destination *destination, Error *error) {
    if (intake->reload.state == FILE_UNCHANGED)
        return true;
    if (intake->plan.copies && intake->log.pass.audit.games == 1)
        return settle_one_game(intake, destination->db, error);
    if (!sources_find_copy(destination->db, intake->source.digest.hash, 0, &intake->twins, error))
        return false;
    if (!sources_count(&intake->twins))
        return true;
    const Source *twin = intake->previous = sources_at(&intake->twins, 0);
    bool both_pipes = !twin->path && !intake->plan.path;
    if (both_pipes && (is_outdated(twin, destination) ||
                       (destination->request->any && !is_read_alike(intake, twin))))
        return sources_remove(destination->db, twin->id, error);
    intake->outcome = both_pipes ? INTAKE_UNCHANGED : INTAKE_A_COPY;
    return true;
}

static bool name_source(Intake *intake, const Destination *destination, Writer *writer,
                        Error *error) {
    Source *source = &intake->source;
    const Source *replaced = intake->previous;
    const char *path = intake->plan.path;
    char piped[32] = "stdin";
    if (*destination->database)
        snprintf(piped, sizeof piped, "stdin-%.12s", source->digest.hash);
    intake->name.len = 0;
    if (!sources_free_name(destination->db,
                           replaced ? replaced->name
                           : path   ? path
                                    : piped,
                           &intake->name, error))
        return false;
    source->name = buffer_text(&intake->name);
    source->path = path;
    source->options = buffer_text(&intake->options);
    source->saved_flags = buffer_text(&intake->saved_flags);
    source->rows_in_games = intake->log.pass.audit.rows_in_games;
    source->rows_unreadable = intake->log.pass.audit.rows_unreadable;
    source->rows_skipped = log_rows_skipped(&intake->log);
    source->shared_ids = destination->shared_ids || (replaced && replaced->shared_ids);
    return writer_name_source(writer, source, error);
}

static bool write_source(Intake *intake, const Destination *destination, Error *error) {
    const Source *replaced = intake->previous;
    Writer *writer = !replaced || sources_remove(destination->db, replaced->id, error)
                         ? writer_new(destination->db, error)
                         : NULL;
    bool ok = writer &&
              relay_run(&intake->log, writer, intake->plan.label, destination->most_games, error);
    if (ok)
        intake->source.digest = input_digest(intake->plan.log.input);
    ok = ok && write_flags(intake, error) && settle_twin(intake, destination, error) &&
         (intake->outcome != INTAKE_STORED || name_source(intake, destination, writer, error));
    writer_free(writer);
    return ok;
}

/*
 * A JSON document or a database does not keep its first bytes as it grows, but it keeps its games.
 */
static bool judge_change(Intake *intake, sqlite3 *db, bool *has_grown, Error *error) {
    SourceChanges difference;
    if (!sources_compare(db, intake->reload.source->id, intake->source.id, &difference, error))
        return false;
    *has_grown = (intake->log.is_database || intake->log.file.json_style == JSON_DOCUMENT) &&
                 !difference.gone && !difference.changed;
    return *has_grown ||
           fail(error,
                "it has changed since it was loaded: %s game%s added, %s gone and %s changed. "
                "Nothing was stored. "
                "Give --replace to drop the old games, or --append to keep both as two sources",
                COUNTED(difference.added), count_text(difference.gone).text,
                count_text(difference.changed).text);
}

static bool reopen_as_grown(Intake *intake, Error *error) {
    intake->reload.state = FILE_GROWN;
    intake->plan.copies = NULL; /* it has been counted */
    log_close(&intake->log);
    return log_open(&intake->log, &intake->plan.log, error);
}

bool intake_store(Intake *intake, Destination *destination, Error *error) {
    for (;;) {
        bool keeps_old = intake->reload.state == FILE_CHANGED && !destination->replace,
             has_grown = false;
        intake->previous = keeps_old ? NULL : intake->reload.source;
        if (!destination_start_part(destination, error))
            return false;
        bool ok = write_source(intake, destination, error),
             is_new = intake->outcome == INTAKE_STORED;
        if (ok && is_new && keeps_old && !destination->append)
            ok = judge_change(intake, destination->db, &has_grown, error);
        if (ok && is_new && !has_grown && database_keep_part(destination->db, error))
            return true;
        database_drop_part(destination->db);
        if (!has_grown && (ok || !intake->log.pass.surprised))
            return ok && !is_new;
        if (!database_is_writing(destination->db))
            return fail(error, "it had to be read again, and what was stored could not be undone "
                               "alone; run the command again");
        if (!(has_grown ? reopen_as_grown(intake, error)
                        : pass_reconsider(&intake->log.pass, error)))
            return false;
    }
}

void intake_destroy(Intake *intake) {
    log_close(&intake->log);
    reload_destroy(&intake->reload);
    sources_destroy(&intake->twins);
    Buffer *buffers[] = {&intake->name, &intake->options, &intake->saved_flags, &intake->old_flags};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}
