/* ttt merge: adds other databases' sources, rulings and aliases. */
#include "pipeline/store/merge.h"

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/print/terminal.h"
#include "pipeline/store/spellings.h"

/* Adds its receipt to `said`. After a failure, nothing of this input is left. */
static bool copy_one(sqlite3 *db, Merged merged, Buffer *said, Error *error) {
    sqlite3 *theirs = database_open(merged.other, DATABASE_READ, error);
    if (!theirs)
        return false;
    bool ok = database_start_part(db, error) && merge_copy(db, theirs, &merged, error) &&
              interrupt_check(error) && database_keep_part(db, error);
    database_close(theirs);
    if (ok) {
        buffer_printf(said, "%s: added %s source%s with %s game%s", merged.other,
                      COUNTED(merged.sources), COUNTED(merged.games));
        buffer_printf(said, merged.sources_known ? "; %s already there\n" : "\n",
                      count_text(merged.sources_known).text);
    } else {
        database_drop_part(db);
        error_locate(error, merged.other);
    }
    for (Span rest = buffer_span(&merged.notes); ok && rest.len;) {
        Span note = span_take(&rest, '\n');
        buffer_printf(said, "%s: %.*s. If they are two logs, merge both with --append\n",
                      merged.other, SPAN_ARGS(note));
    }
    buffer_destroy(&merged.notes);
    return ok;
}

static bool commit(sqlite3 *db, int64_t first_source, Buffer *said, Error *error) {
    return database_recount(db, error) &&
           spellings_write_notes(db, (SourceRange){first_source, INT64_MAX}, said, error) &&
           database_commit(db, error);
}

/* All go in one write. A refused input does not stop the others, unless the write went with it. */
static bool copy_all(sqlite3 *db, const Arguments *arguments, Buffer *said, Error *error) {
    const char *database = arguments->operands[0];
    bool all_copied = true;
    NextKeys first;
    if (!merge_register(db, error) || !database_begin(db, error) ||
        !sources_next_keys(db, &first, error))
        return false;
    for (int i = 1; i < arguments->count && !interrupt_signal(); i++) {
        const char *other = arguments->operands[i];
        Merged merged = {
            .database = database, .other = other, .append = arguments_flag(arguments, "append")};
        if (common_same_file(other, database)) {
            terminal_say(stderr, "%s: it is the database being merged into; nothing to do\n",
                         other);
        } else if (!copy_one(db, merged, said, error)) {
            if (!database_is_writing(db))
                return false;
            command_complain(error);
            error->text[0] = '\0';
            all_copied = false;
        }
    }
    if (said->len && !commit(db, first.source, said, error))
        return false;
    terminal_print(stdout, buffer_span(said));
    return all_copied && interrupt_check(error);
}

static Exit run(const Arguments *arguments, Error *error) {
    interrupt_watch();
    bool any_database = false;
    for (int i = 1; i < arguments->count && !any_database; i++)
        any_database = database_is_sqlite(arguments->operands[i]);
    if (!any_database) { /* so that a slip leaves no empty database behind */
        database_close(database_open(arguments->operands[1], DATABASE_READ, error));
        return EXIT_NOT_DONE;
    }
    Buffer said = {0};
    sqlite3 *db = database_open(arguments->operands[0], DATABASE_CREATE, error);
    bool ok = db && copy_all(db, arguments, &said, error);
    database_close(db);
    buffer_destroy(&said);
    return exit_of(ok);
}

static const Flag FLAGS[] = {
    {"append", NULL, "keep both, as two sources, where one log begins with the whole of another",
     0},
    {0},
};

const Command MERGE = {
    .name = "merge",
    .operands = "DB OTHER.db...",
    .summary = "add other databases to this one",
    .details = "Copies the sources of other databases into DB, which is made if need be, with "
               "their games, findings, rulings and aliases. Nothing is judged again, "
               "and merging twice changes nothing. Each input goes in whole or not at all; one "
               "whose rulings or aliases conflict is refused.",
    .example = "ttt merge all.db cup.db league.db",
    .least = 2,
    .most = ANY_NUMBER,
    .groups = {FLAGS},
    .run = run,
};
