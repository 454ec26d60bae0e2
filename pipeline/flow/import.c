#include "pipeline/flow/import.h"

#include <stdio.h>

#include "pipeline/base/text.h"
#include "pipeline/flow/batch_queue.h"

enum { SMALL_LOG = 1 << 20 };

static bool start_write(Destination *destination, Error *error) {
    if (!destination->db)
        destination->db = database_open(destination->database, DATABASE_CREATE, error);
    return destination->db && database_begin(destination->db, error);
}

bool destination_start_part(Destination *destination, Error *error) {
    return start_write(destination, error) && database_start_part(destination->db, error);
}

bool import_make_request(const Flags *flags, Request *request, Error *error) {
    *request = (Request){0};
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        if (!request_set(request, flag.name, flag.value, error))
            return false;
    return true;
}

bool import_start(Import *import, const Destination *destination, const Destination *trial,
                  const ImportJob *job, Error *error) {
    Reload *reload = &import->reload;
    Arrival arrival = job->arrival;
    *import = (Import){.job = *job, .namesakes = destination->namesakes};
    arrival.neighbours = trial ? NULL : arrival.neighbours;
    bool ok = reload_by_bytes(reload, destination, &arrival, error);
    import->has_own_flags = reload->source || reload->stored.words.len;
    if (!ok || !trial)
        return ok;
    Reload real = *reload;
    Destination tried = *trial;
    tried.flags = &real.flags;
    ok = reload_by_bytes(reload, &tried, &job->arrival, error);
    dict_destroy(&reload->other_extracts);
    reload->other_extracts = real.other_extracts;
    real.other_extracts = DICT_OF(char);
    reload_destroy(&real);
    return ok;
}

bool import_open(Import *import, Error *error) {
    const Reload *reload = &import->reload;
    log_close(&import->log);
    import->job.log.request = &import->request;
    bool ok = import_make_request(&reload->flags, &import->request, error);
    import->request.namesakes = import->namesakes;
    if (ok && log_open(&import->log, &import->job.log, error))
        return true;
    if (reload->stored.words.len && !error_is_final(error)) {
        Buffer flags = {0};
        Error refusal = *error;
        flags_write_shell(&reload->stored, &flags);
        error_set(
            error, refusal.line,
            "%s\nThe flags of an earlier load apply too: %s. To start from none, add --replace",
            refusal.text, buffer_text(&flags));
        error->kind = refusal.kind;
        buffer_destroy(&flags);
    }
    return false;
}

static bool has_text_in(const Sample *sample, int column) {
    for (int row = 0; row < sample->count; row++)
        if (record_text(&sample->rows[row], column).len)
            return true;
    return false;
}

/* The columns with no role, as a JSON list. One with no name goes as @3, unless it seems empty. */
static void write_kept_columns(const Plan *plan, Buffer *out) {
    const Reading *reading = plan_reading(plan);
    int count = reading->header ? reading->header->count : reading->width;
    const char *comma = "";
    buffer_add_char(out, '[');
    for (int column = reading->has_index; column < count; column++) {
        Span name = reading_name(reading, column);
        if (reading_uses(reading, column) || (!name.len && !has_text_in(plan_sample(plan), column)))
            continue;
        buffer_add_text(out, comma);
        if (name.len)
            text_add_json(out, name);
        else
            buffer_printf(out, "\"@%d\"", column + 1);
        comma = ",";
    }
    buffer_add_char(out, ']');
}

/* Fills in the source from the log that was read, and from the one that it replaces. */
static void describe(Import *import, const Destination *destination) {
    const Source *old = import->reload.source;
    const Audit *audit = &import->log.pass.audit;
    const char *event = destination->event ? destination->event : old ? old->event : NULL;
    import->options.len = import->saved_flags.len = import->kept_columns.len =
        import->loose_names.len = 0;
    namesakes_write(import->namesakes, &import->log.pass.loose_names, &import->loose_names);
    Flags reading = {0};
    log_add_flags(&import->log, plan_reading(&import->log.plan), &reading);
    flags_write_shell(&reading, &import->options);
    flags_destroy(&reading);
    flags_write_saved(&import->reload.given, &import->saved_flags);
    write_kept_columns(&import->log.plan, &import->kept_columns);
    import->source =
        (Source){.digest = input_digest(import->job.log.input),
                 .path = import->job.arrival.path,
                 .options = buffer_text(&import->options),
                 .saved_flags = buffer_text(&import->saved_flags),
                 .event = event && *event ? event : NULL,
                 .shared_ids = destination->shared_ids || (old && old->shared_ids),
                 .rows_in_games = audit->rows_in_games,
                 .rows_unreadable = audit->rows_unreadable,
                 .rows_skipped = log_rows_skipped(&import->log),
                 .games_with_moves = audit->games_with_moves,
                 .games_with_boards = audit->games_with_boards,
                 .winners_unchecked = audit->winners_unchecked,
                 .denials_checked = audit->denials_checked,
                 .loose_names = import->loose_names.len ? buffer_text(&import->loose_names) : NULL,
                 .kept_columns = buffer_text(&import->kept_columns)};
}

/* What the source is to be called, if no other has that name. */
static void write_wanted_name(const Import *import, const Destination *destination, Buffer *out) {
    if (import->reload.is_in_place)
        buffer_add_text(out, import->reload.source->name);
    else if (import->source.path)
        buffer_add_text(out, import->source.path);
    else
        buffer_printf(out, *destination->database ? "stdin-%.12s" : "stdin",
                      import->source.digest.hash);
}

static bool write_doubt(Import *import, Writer *writer, Error *error) {
    import->doubt = log_doubt(&import->log);
    import->has_spare_doubt =
        import->job.spare_doubt &&
        (!import->doubt.cause.len || import->doubt.kind == REMARK_DOUBT_BY_ERRORS);
    if (import->has_spare_doubt) {
        remark_destroy(&import->doubt);
        import->doubt = remark_copy(import->job.spare_doubt);
    }
    return !import->doubt.cause.len ||
           writer_add_doubt(writer, import->doubt.line, &import->doubt.cause, error);
}

/* While it stands beside the source that it is to replace, it has no name. */
static bool write_source(Import *import, const Destination *destination, const NextKeys *first,
                         bool is_beside, Error *error) {
    sqlite3 *db = destination->db;
    Buffer wanted = {0};
    Writer *writer = writer_new(db, first);
    bool ok =
        batch_queue_run(&import->log, writer, import->job.label, destination->most_games, error) &&
        write_doubt(import, writer, error);
    import->name.len = 0;
    if (ok) {
        describe(import, destination);
        write_wanted_name(import, destination, &wanted);
        ok = is_beside || sources_free_name(db, buffer_text(&wanted), &import->name, error);
        import->source.name = buffer_text(&import->name);
    }
    ok = ok && writer_name_source(writer, &import->source, error) &&
         growth_note_source(db, &import->source, &import->reload.heads, error);
    writer_free(writer);
    buffer_destroy(&wanted);
    return ok;
}

static bool take_over(Import *import, const Destination *destination, bool follows_lines,
                      Error *error) {
    const Reload *reload = &import->reload;
    Source *source = &import->source;
    import->name.len = 0;
    write_wanted_name(import, destination, &import->name);
    Succession succession = {.old = reload->source,
                             .new = source,
                             .takes_event = !destination->event,
                             .follows_lines = follows_lines};
    return growth_take_over(destination->db, succession, &import->name, error);
}

/*
 * A source that is surely replaced goes first, so that its room in the file is used again. Any
 * other is still needed once the log is stored: for its games, or for the lines of its rulings.
 */
static bool replace_source(Import *import, const Destination *destination, NextKeys *first,
                           Error *error) {
    Reload *reload = &import->reload;
    const Log *log = &import->log;
    bool follows_lines = reload->is_read_otherwise && reload->source->has_rulings;
    bool goes_first = reload->is_in_place && !follows_lines &&
                      (reload->relation != LOG_HAS_CHANGED || destination->replace);
    return (!goes_first || sources_remove(destination->db, reload->source->id, error)) &&
           sources_next_keys(destination->db, first, error) &&
           write_source(import, destination, first, reload->source && !goes_first, error) &&
           reload_by_games(reload, destination, &import->source,
                           log->is_database || log->file.json_style == JSON_DOCUMENT, error) &&
           (goes_first || !reload->source || reload_adds_nothing(reload) ||
            take_over(import, destination, follows_lines, error));
}

/*
 * A new log only adds rows, so deleting them undoes it. With thousands of small files, a savepoint
 * for each would write far more than their games do.
 */
static bool store_without_part(Import *import, Destination *destination, Error *error) {
    NextKeys first = {0};
    bool ok = start_write(destination, error) && replace_source(import, destination, &first, error);
    if ((!ok || reload_adds_nothing(&import->reload)) && first.source &&
        database_is_writing(destination->db) &&
        !sources_remove_last(destination->db, &first, ok ? error : &(Error){0})) {
        database_abandon(destination->db);
        return false;
    }
    return ok;
}

static bool store_in_part(Import *import, Destination *destination, Error *error) {
    if (!destination_start_part(destination, error))
        return false;
    bool ok = replace_source(import, destination, &(NextKeys){0}, error);
    if (ok && !reload_adds_nothing(&import->reload) &&
        (ok = database_keep_part(destination->db, error)))
        return true;
    database_drop_part(destination->db);
    return ok;
}

typedef struct {
    Import *import;
    Destination *destination;
} Storing;

/* One pass over the log. Unless it ends with a new source, it leaves the database as it was. */
static bool store_pass(Log *log, void *context, Error *error) {
    const Storing *job = context;
    int64_t size = input_raw(log->job.input)->location.size;
    bool needs_no_part =
        job->import->reload.relation == LOG_IS_NEW && size >= 0 && size < SMALL_LOG;
    bool ok =
        (needs_no_part ? store_without_part : store_in_part)(job->import, job->destination, error);
    if (!log->pass.setback || database_is_writing(job->destination->db))
        return ok;
    log->pass.setback = SETBACK_NONE;
    return fail(error, "it had to be read again, and what was stored could not be undone alone; "
                       "run the command again");
}

bool import_store(Import *import, Destination *destination, Error *error) {
    if (!log_read(&import->log, store_pass, &(Storing){import, destination}, error))
        return false;
    if (!reload_adds_nothing(&import->reload) &&
        (!destination->first_stored || import->source.id < destination->first_stored))
        destination->first_stored = import->source.id;
    return true;
}

void import_destroy(Import *import) {
    log_close(&import->log);
    reload_destroy(&import->reload);
    remark_destroy(&import->doubt);
    Buffer *buffers[] = {&import->name, &import->options, &import->saved_flags,
                         &import->kept_columns, &import->loose_names};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}
