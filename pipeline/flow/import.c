#include "pipeline/flow/import.h"

#include <stdio.h>

#include "pipeline/base/text.h"
#include "pipeline/flow/batch_queue.h"
#include "pipeline/store/database.h"

static bool start_write(Destination *destination, Error *error) {
    if (!destination->db)
        destination->db = database_open(destination->database, DATABASE_CREATE, error);
    return destination->db && database_begin(destination->db, error);
}

bool destination_start_part(Destination *destination, Error *error) {
    return start_write(destination, error) && database_start_part(destination->db, error);
}

/* With no flags, it goes by those that were given last time, unless it no longer fits them. */
static bool open_log(Import *import, const Destination *destination, Error *error) {
    const Source *known = import->reload.source;
    LogPlan *plan = &import->plan.log;
    if (!known || destination->request->any || plan->shared)
        return log_open(&import->log, plan, error);
    Request *saved = &import->saved_request;
    plan->request = saved;
    if (!reload_restore_flags(known->saved_flags, &import->old_flags, saved, error))
        return false;
    if (log_open(&import->log, plan, error))
        return true;
    if (error_is_final(error) || import->reload.state != FILE_CHANGED || saved->dialect.query ||
        saved->dialect.pattern_count)
        return false;
    log_close(&import->log);
    Request fewer = {.options.first = saved->options.first,
                     .dialect.constant_count = saved->dialect.constant_count};
    memcpy(fewer.dialect.constants, saved->dialect.constants, sizeof fewer.dialect.constants);
    *saved = fewer;
    return log_open(&import->log, plan, error);
}

static bool is_outdated(const Source *source, const Destination *destination) {
    return source->must_read_again || (destination->shared_ids && !source->shared_ids) ||
           (destination->event && !span_equal(span_of(destination->event), span_of(source->event)));
}

bool import_must_read(const Source *source, const Destination *destination) {
    return destination->most_games || destination->request->any || is_outdated(source, destination);
}

static bool write_flags(Import *import, Error *error) {
    import->options.len = import->saved_flags.len = 0;
    log_write_flags(&import->log, FLAGS_SHELL, &import->options);
    log_write_flags(&import->log, FLAGS_SAVED, &import->saved_flags);
    reload_write_extract(buffer_span(&import->options), &import->extract);
    return buffer_check(&import->options, error) && buffer_check(&import->saved_flags, error) &&
           buffer_check(&import->extract, error);
}

/* A flag that only confirms what was detected still has to be saved, for when the log grows. */
static bool is_read_alike(const Import *import, const Source *source) {
    return span_equal(buffer_span(&import->options), span_of(source->options)) &&
           span_equal(buffer_span(&import->saved_flags), span_of(source->saved_flags));
}

/* The event that the log is in once it has taken the place of `replaced`, which may be NULL. */
static const char *event_of(const Destination *destination, const Source *replaced) {
    if (destination->event)
        return *destination->event ? destination->event : NULL;
    return replaced ? replaced->event : NULL;
}

/*
 * Finds the oldest of the sources that this log would only repeat, and counts them. The same bytes
 * are another log in another event, and with another extract that was asked for as such.
 */
static bool find_copies(Import *import, const Destination *destination, const char *hash,
                        const Source **oldest, int64_t *count, Error *error) {
    const char *event = event_of(destination, import->reload.source);
    bool extracts_count = destination->append || import->reload.source;
    Sources *found = &import->same_content;
    Buffer extract = {0};
    found->items.len = 0;
    *oldest = NULL;
    *count = 0;
    bool ok = sources_find(destination->db, NULL, hash, NULL, found, error);
    for (int i = sources_count(found); ok && i--;) {
        const Source *source = sources_at(found, i);
        reload_write_extract(span_of(source->options), &extract);
        if ((event && source->event && strcmp(event, source->event) != 0) ||
            (extracts_count && !span_equal(buffer_span(&extract), buffer_span(&import->extract))))
            continue;
        *oldest = source;
        ++*count;
    }
    ok = ok && buffer_check(&extract, error);
    buffer_destroy(&extract);
    return ok;
}

/* Flags that were given say which of the file's sources is meant. With --append, it may be none. */
static bool open_with_flags(Import *import, const Destination *destination, Error *error) {
    Reload *reload = &import->reload;
    bool found = false;
    if (!open_log(import, destination, error) || !write_flags(import, error) ||
        !reload_keep_to_extract(reload, buffer_span(&import->extract), &found, error))
        return false;
    if (!found && destination->append) {
        reload->state = FILE_NEW;
        reload->source = NULL;
    }
    return true;
}

/* With no flags, the log need not be opened to know its source. */
static bool choose_source(Import *import, Error *error) {
    Reload *reload = &import->reload;
    bool found = false;
    if (import->plan.extract &&
        !reload_keep_to_extract(reload, span_of(import->plan.extract), &found, error))
        return false;
    if (reload->source)
        reload_write_extract(span_of(reload->source->options), &import->extract);
    return buffer_check(&import->extract, error);
}

/* Sets the outcome if a file that was loaded before is in the database as it is now. */
static bool look_for_content(Import *import, const Destination *destination, Error *error) {
    const Reload *reload = &import->reload;
    const Source *copy = NULL;
    int64_t count = 0;
    if (reload->state == FILE_UNCHANGED) {
        if (!is_outdated(reload->source, destination) &&
            (!destination->request->any || is_read_alike(import, reload->source)))
            import->outcome = IMPORT_UNCHANGED;
    } else if (reload->state != FILE_NEW && !import->plan.copies) {
        if (!find_copies(import, destination, reload->digest.hash, &copy, &count, error))
            return false;
    }
    if (copy) {
        import->outcome = IMPORT_A_COPY;
        import->previous = copy;
    }
    return true;
}

bool import_open(Import *import, const Destination *destination, const ImportPlan *plan,
                 Error *error) {
    bool has_flags = destination->request->any, is_trial = destination->most_games;
    *import = (Import){.plan = *plan};
    if (!reload_init(&import->reload, destination->db, plan->log.input, plan->path, error) ||
        !(has_flags ? open_with_flags(import, destination, error) : choose_source(import, error)))
        return false;
    import->previous = import->reload.source;
    if (!is_trial && !look_for_content(import, destination, error))
        return false;
    return has_flags || import->outcome != IMPORT_STORED || open_log(import, destination, error);
}

/* Equal one-game files of a folder are stored until there are as many sources as files. */
static bool count_one_game_file(Import *import, const Destination *destination, Error *error) {
    const char *hash = import->source.digest.hash;
    const Source *oldest = NULL;
    Copies *copies = dict_put(import->plan.copies, span_of(hash));
    if (!copies)
        return fail_memory(error);
    if (!copies->has_counted_sources &&
        !find_copies(import, destination, hash, &oldest, &copies->sources, error))
        return false;
    copies->has_counted_sources = true;
    if (copies->sources >= ++copies->files)
        import->outcome = IMPORT_A_COPY;
    else
        copies->sources++;
    return true;
}

/*
 * A new file may prove, once it is read, to be there already. A pipe with new flags replaces
 * itself.
 */
static bool look_for_copy(Import *import, const Destination *destination, Error *error) {
    const Source *copy = NULL;
    int64_t count = 0;
    if (import->reload.state == FILE_UNCHANGED)
        return true;
    if (import->plan.copies && import->log.pass.audit.games == 1)
        return count_one_game_file(import, destination, error);
    if (!find_copies(import, destination, import->source.digest.hash, &copy, &count, error))
        return false;
    if (!copy)
        return true;
    import->previous = copy;
    bool both_pipes = !copy->path && !import->plan.path;
    if (both_pipes && (is_outdated(copy, destination) ||
                       (destination->request->any && !is_read_alike(import, copy))))
        return sources_remove(destination->db, copy->id, error);
    import->outcome = both_pipes ? IMPORT_UNCHANGED : IMPORT_A_COPY;
    return true;
}

static bool has_text_in(const Sample *sample, int column) {
    for (int row = 0; row < sample->count; row++)
        if (record_text(&sample->rows[row], column).len)
            return true;
    return false;
}

/* The columns with no role, as a JSON list. One with no name goes as @3, unless it seems empty. */
static void write_kept_columns(const Pass *pass, Buffer *out) {
    const Reading *reading = pass_reading(pass);
    int count = reading->header ? reading->header->count : reading->width;
    const char *comma = "";
    buffer_add_char(out, '[');
    for (int column = reading->has_index; column < count; column++) {
        Span name = reading_name(reading, column);
        if (reading_uses(reading, column) || (!name.len && !has_text_in(pass_sample(pass), column)))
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

static bool name_source(Import *import, const Destination *destination, Writer *writer,
                        Error *error) {
    Source *source = &import->source;
    const Source *replaced = import->previous;
    const char *path = import->plan.path;
    char piped[32] = "stdin";
    if (*destination->database)
        snprintf(piped, sizeof piped, "stdin-%.12s", source->digest.hash);
    import->name.len = 0;
    if (!sources_free_name(destination->db,
                           replaced ? replaced->name
                           : path   ? path
                                    : piped,
                           &import->name, error))
        return false;
    source->name = buffer_text(&import->name);
    source->path = path;
    source->options = buffer_text(&import->options);
    source->saved_flags = buffer_text(&import->saved_flags);
    source->rows_in_games = import->log.pass.audit.rows_in_games;
    source->rows_unreadable = import->log.pass.audit.rows_unreadable;
    source->rows_skipped = log_rows_skipped(&import->log);
    source->shared_ids = destination->shared_ids || (replaced && replaced->shared_ids);
    source->event = event_of(destination, replaced);
    source->games_with_moves = import->log.pass.audit.games_with_moves;
    source->games_with_boards = import->log.pass.audit.games_with_boards;
    import->kept_columns.len = 0;
    write_kept_columns(&import->log.pass, &import->kept_columns);
    source->kept_columns = buffer_text(&import->kept_columns);
    return buffer_check(&import->kept_columns, error) && writer_name_source(writer, source, error);
}

static bool write_source(Import *import, const Destination *destination, Error *error) {
    const Source *replaced = import->previous;
    Writer *writer = !replaced || sources_remove(destination->db, replaced->id, error)
                         ? writer_new(destination->db, error)
                         : NULL;
    bool ok = writer && batch_queue_run(&import->log, writer, import->plan.label,
                                        destination->most_games, error);
    if (ok)
        import->source.digest = input_digest(import->plan.log.input);
    ok = ok && write_flags(import, error) && look_for_copy(import, destination, error) &&
         (import->outcome != IMPORT_STORED || name_source(import, destination, writer, error));
    writer_free(writer);
    return ok;
}

/*
 * Refuses a file that has changed. But a JSON document or a database does not keep its first bytes
 * as it grows. If it has kept its games, it is to be read again, in place of the old source.
 */
static bool refuse_change(Import *import, sqlite3 *db, Error *error) {
    SourceChanges difference;
    if (!sources_compare(db, import->reload.source->id, import->source.id, &difference, error))
        return false;
    import->has_only_grown =
        (import->log.is_database || import->log.file.json_style == JSON_DOCUMENT) &&
        !difference.gone && !difference.changed;
    if (import->has_only_grown)
        return fail_as(error, ERROR_READ_AGAIN, "it has grown");
    return fail(error,
                "it has changed since it was loaded: %s game%s added, %s gone and %s changed. "
                "Nothing was stored. "
                "Give --replace to drop the old games, or --append to keep both as two sources",
                COUNTED(difference.added), count_text(difference.gone).text,
                count_text(difference.changed).text);
}

/*
 * A new file of a folder only adds rows, so deleting them undoes it. With thousands of small files,
 * a savepoint for each would write far more than their games do.
 */
static bool add_source(Import *import, const Destination *destination, Error *error) {
    NextKeys first;
    if (!sources_next_keys(destination->db, &first, error))
        return false;
    bool ok = write_source(import, destination, error);
    if ((!ok || import->outcome != IMPORT_STORED) && database_is_writing(destination->db) &&
        !sources_remove_last(destination->db, &first, ok ? error : &(Error){0})) {
        database_abandon(destination->db);
        return false;
    }
    return ok;
}

/* One pass over the log. Unless it ends with a new source, it leaves the database as it was. */
static bool store_pass(Import *import, Destination *destination, Error *error) {
    bool keeps_old = import->reload.state == FILE_CHANGED && !destination->replace;
    import->previous = keeps_old ? NULL : import->reload.source;
    if (import->plan.copies && import->reload.state == FILE_NEW)
        return start_write(destination, error) && add_source(import, destination, error);
    if (!destination_start_part(destination, error))
        return false;
    bool ok = write_source(import, destination, error);
    if (ok && import->outcome == IMPORT_STORED) {
        ok = keeps_old && !destination->append ? refuse_change(import, destination->db, error)
                                               : database_keep_part(destination->db, error);
        if (ok)
            return true;
    }
    database_drop_part(destination->db);
    return ok;
}

static bool start_again(Import *import, Error *error) {
    if (!import->has_only_grown)
        return pass_reconsider(&import->log.pass, error);
    import->has_only_grown = false;
    import->reload.state = FILE_GROWN;
    import->plan.copies = NULL; /* it has been counted */
    log_close(&import->log);
    return log_open(&import->log, &import->plan.log, error);
}

/*
 * Every pass that stores a log starts here. Most logs take one. Another is needed when late rows
 * call for another reading, when a game's rows lie far apart, or when a changed file has only
 * grown.
 */
bool import_store(Import *import, Destination *destination, Error *error) {
    while (!store_pass(import, destination, error)) {
        if (error->kind != ERROR_READ_AGAIN)
            return false;
        if (!database_is_writing(destination->db))
            return fail(error, "it had to be read again, and what was stored could not be undone "
                               "alone; run the command again");
        if (!start_again(import, error))
            return false;
    }
    return true;
}

void import_destroy(Import *import) {
    log_close(&import->log);
    reload_destroy(&import->reload);
    sources_destroy(&import->same_content);
    Buffer *buffers[] = {&import->name,      &import->options, &import->saved_flags,
                         &import->old_flags, &import->extract, &import->kept_columns};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}
