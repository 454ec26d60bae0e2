/* ttt merge: adds other databases' sources, rulings and aliases. */
#include "pipeline/store/merge.h"

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/report/terminal.h"

typedef struct {
    const char *database;
    sqlite3 *db;
    Buffer said;
    bool some_refused;
} Merging;

static void refuse(Merging *merging, const Error *error) {
    command_complain(error);
    merging->some_refused = true;
}

/* Fails only if the whole write is lost; a refused input does not stop the others. */
static bool copy_one(Merging *merging, const char *other, int slot, Error *error) {
    Merged merged = {0};
    if (database_start_part(merging->db, error) &&
        merge_copy(merging->db, merging->database, other, slot, &merged, error) &&
        interrupt_check(error) && database_keep_part(merging->db, error)) {
        buffer_printf(&merging->said, "%s: added %s source%s with %s game%s", other,
                      COUNTED(merged.sources), COUNTED(merged.games));
        buffer_printf(&merging->said, merged.sources_known ? "; %s already there\n" : "\n",
                      count_text(merged.sources_known).text);
        return true;
    }
    database_drop_part(merging->db);
    error_locate(error, other);
    if (!database_is_writing(merging->db) || interrupt_signal())
        return false;
    refuse(merging, error);
    error->text[0] = '\0';
    return true;
}

/* Sources are compared for repeated games once, with the last group. */
static bool merge_group(Merging *merging, char **others, int count, bool is_last, Error *error) {
    bool attached[MERGE_SLOTS] = {0}, ok = true;
    for (int slot = 0; slot < count; slot++) {
        Error refusal;
        if (common_same_file(others[slot], merging->database))
            terminal_say(stderr, "%s: it is the database being merged into; nothing to do\n",
                         others[slot]);
        else if (merge_attach(merging->db, others[slot], slot, &refusal))
            attached[slot] = true;
        else
            refuse(merging, &refusal);
    }
    for (int slot = 0; ok && slot < count; slot++)
        ok = !attached[slot] || copy_one(merging, others[slot], slot, error);
    ok = ok && database_begin(merging->db, error) && database_commit(merging->db, is_last, error);
    if (ok)
        terminal_print(stdout, buffer_span(&merging->said));
    merging->said.len = 0;
    for (int slot = 0; ok && slot < count; slot++)
        ok = !attached[slot] || merge_detach(merging->db, slot, error);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    Merging merging = {.database = arguments->operands[0]};
    interrupt_watch();
    bool any_database = false;
    for (int i = 1; i < arguments->count && !any_database; i++)
        any_database = database_is_sqlite(arguments->operands[i]);
    if (!any_database) { /* so that a slip leaves no empty database behind */
        database_close(database_open(arguments->operands[1], DATABASE_READ, error));
        return EXIT_NOT_DONE;
    }
    merging.db = database_open(merging.database, DATABASE_CREATE, error);
    bool ok = merging.db;
    for (int first = 1; ok && first < arguments->count; first += MERGE_SLOTS) {
        int left = arguments->count - first;
        ok = merge_group(&merging, arguments->operands + first,
                         left < MERGE_SLOTS ? left : MERGE_SLOTS, left <= MERGE_SLOTS, error);
    }
    database_close(merging.db);
    buffer_destroy(&merging.said);
    return exit_of(ok && !merging.some_refused);
}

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
    .run = run,
};
