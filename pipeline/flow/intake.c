#include "pipeline/flow/intake.h"

#include <stdio.h>
#include <sys/stat.h>

#include "pipeline/base/text.h"
#include "pipeline/flow/relay.h"
#include "pipeline/store/database.h"

const char *intake_label(const char *file) {
    return strcmp(file, "-") == 0 ? "standard input" : file;
}

static const char *path_of(const Intake *intake) {
    return intake->path.len ? buffer_text(&intake->path) : NULL;
}

static bool find_path(Intake *intake, const Destination *destination, Error *error) {
    struct stat status;
    Span file = span_of(intake->file);
    if (span_is_any(file, "-|/dev/stdin") || span_starts(file, "/dev/fd/") ||
        stat(intake->file, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    if (*destination->database)
        return sources_path(destination->database, intake->file, &intake->path, error);
    buffer_add_text(&intake->path, intake->file);
    return buffer_check(&intake->path, error);
}

/* With no flags, the columns mean what they did last time, unless the file no longer fits that. */
static bool open_log(Intake *intake, const Request *request, Error *error) {
    const Source *known = intake->reload.source;
    if (known && !request->any) {
        buffer_add_text(&intake->old_flags, known->saved_flags ? known->saved_flags : "");
        if (!buffer_check(&intake->old_flags, error) ||
            !request_restore(&intake->saved_request, (char *)buffer_text(&intake->old_flags),
                             error))
            return false;
        if (log_open(&intake->log, intake->input, &intake->saved_request, error))
            return true;
        if (error->out_of_memory || intake->reload.state != FILE_CHANGED)
            return false;
        log_close(&intake->log);
        request = &intake->saved_request;
        intake->saved_request = (Request){.options.first = request->options.first};
    }
    return log_open(&intake->log, intake->input, request, error);
}

static bool is_outdated(const Source *source, const Destination *destination) {
    return source->must_read_again || (destination->shared_ids && !source->shared_ids);
}

static bool write_flags(Intake *intake, Error *error) {
    intake->options.len = intake->saved_flags.len = 0;
    log_write_flags(&intake->log, FLAGS_SHELL, &intake->options);
    log_write_flags(&intake->log, FLAGS_SAVED, &intake->saved_flags);
    return buffer_check(&intake->options, error) && buffer_check(&intake->saved_flags, error);
}

bool intake_open(Intake *intake, const Destination *destination, const char *file, Error *error) {
    *intake = (Intake){.file = file};
    const Reload *reload = &intake->reload;
    intake->input = input_open((Location){.file = file}, error);
    if (!intake->input || !find_path(intake, destination, error) ||
        !reload_init(&intake->reload, destination->db, intake->input, path_of(intake), error))
        return false;
    intake->previous = reload->source;
    if (!destination->most_games &&
        (reload->state == FILE_A_COPY ||
         (reload->state == FILE_UNCHANGED && !destination->request->any &&
          !is_outdated(reload->source, destination)))) {
        intake->outcome = reload->state == FILE_A_COPY ? INTAKE_A_COPY : INTAKE_UNCHANGED;
        return true;
    }
    if (!open_log(intake, destination->request, error))
        return false;
    if (!write_flags(intake, error))
        return false;
    if (!destination->most_games && reload->state == FILE_UNCHANGED &&
        !is_outdated(reload->source, destination) &&
        span_equal(buffer_span(&intake->options), span_of(reload->source->options)))
        intake->outcome = INTAKE_UNCHANGED;
    return true;
}

/* A new file may prove, once it is read, to be there already. A pipe with new flags replaces
 * itself. */
static bool settle_twin(Intake *intake, const Destination *destination, Error *error) {
    if (!sources_find(destination->db, NULL, intake->source.digest.hash, NULL, &intake->twins,
                      error))
        return false;
    if (!sources_count(&intake->twins))
        return true;
    const Source *twin = intake->previous = sources_at(&intake->twins, 0);
    bool both_pipes = !twin->path && !path_of(intake);
    if (both_pipes && destination->request->any &&
        !span_equal(buffer_span(&intake->options), span_of(twin->options)))
        return sources_remove(destination->db, twin->id, error);
    intake->outcome = both_pipes ? INTAKE_UNCHANGED : INTAKE_A_COPY;
    return true;
}

static bool name_source(Intake *intake, const Destination *destination, Writer *writer,
                        const Source *replaced, Error *error) {
    Source *source = &intake->source;
    char piped[32] = "stdin";
    if (*destination->database)
        snprintf(piped, sizeof piped, "stdin-%.12s", source->digest.hash);
    if (!sources_free_name(destination->db,
                           replaced          ? replaced->name
                           : path_of(intake) ? path_of(intake)
                                             : piped,
                           &intake->name, error))
        return false;
    source->name = buffer_text(&intake->name);
    source->path = path_of(intake);
    source->options = buffer_text(&intake->options);
    source->saved_flags = buffer_text(&intake->saved_flags);
    source->rows_in_games = intake->log.pass.audit.rows_in_games;
    source->rows_unreadable = intake->log.pass.audit.rows_unreadable;
    source->rows_skipped =
        intake->log.pass.rows_skipped + records_skipped(intake->log.file.records);
    source->shared_ids = destination->shared_ids || (replaced && replaced->shared_ids);
    return writer_name_source(writer, source, error);
}

static bool write_source(Intake *intake, const Destination *destination, const Source *replaced,
                         Error *error) {
    Writer *writer = !replaced || sources_remove(destination->db, replaced->id, error)
                         ? writer_new(destination->db, error)
                         : NULL;
    bool ok = writer && relay_run(&intake->log, writer, intake_label(intake->file),
                                  destination->most_games, error);
    if (ok)
        intake->source.digest = input_digest(intake->log.file.input);
    ok = ok && write_flags(intake, error) && settle_twin(intake, destination, error) &&
         (intake->outcome != INTAKE_STORED ||
          name_source(intake, destination, writer, replaced, error));
    writer_free(writer);
    return ok;
}

static bool refuse_change(const Intake *intake, sqlite3 *db, Error *error) {
    Difference difference;
    return sources_compare(db, intake->reload.source->id, intake->source.id, &difference, error) &&
           fail(error,
                "it has changed since it was loaded: %s game%s added, %s gone and %s changed. "
                "Nothing was stored. "
                "Give --replace to drop the old games, or --append to keep both as two sources",
                COUNTED(difference.added), count_text(difference.gone).text,
                count_text(difference.changed).text);
}

bool intake_store(Intake *intake, Destination *destination, Error *error) {
    bool changed = intake->reload.state == FILE_CHANGED;
    const Source *replaced = changed && !destination->replace ? NULL : intake->reload.source;
    intake->previous = replaced;
    if (!destination->db)
        destination->db = database_open(destination->database, DATABASE_CREATE, error);
    if (!destination->db || !database_start_part(destination->db, error))
        return false;
    bool ok = write_source(intake, destination, replaced, error);
    while (!ok && intake->log.pass.surprised) {
        database_drop_part(destination->db);
        if (!database_is_writing(destination->db) || !pass_reconsider(&intake->log.pass, error) ||
            !database_start_part(destination->db, error))
            return false;
        ok = write_source(intake, destination, replaced, error);
    }
    if (ok && changed && !destination->replace && !destination->append &&
        intake->outcome == INTAKE_STORED)
        ok = refuse_change(intake, destination->db, error);
    if (ok && intake->outcome == INTAKE_STORED && database_keep_part(destination->db, error))
        return true;
    database_drop_part(destination->db);
    return ok && intake->outcome != INTAKE_STORED;
}

bool intake_run(Intake *intake, Destination *destination, const char *file, Error *error) {
    *intake = (Intake){0};
    return (!destination->db || database_begin(destination->db, error)) &&
           intake_open(intake, destination, file, error) &&
           (intake->outcome != INTAKE_STORED || intake_store(intake, destination, error));
}

void intake_destroy(Intake *intake) {
    log_close(&intake->log);
    input_close(intake->input);
    reload_destroy(&intake->reload);
    sources_destroy(&intake->twins);
    Buffer *buffers[] = {&intake->path, &intake->name, &intake->options, &intake->saved_flags,
                         &intake->old_flags};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}
