#include "pipeline/commands/open_logs.h"

#include "pipeline/commands/operand.h"
#include "pipeline/commands/reading_flags.h"

const Flag SHARING_FLAGS[] = {{"shared-ids", NULL,
                               "count a game once when several logs hold it: an id names the same "
                               "game in every log that is loaded with this flag",
                               0},
                              {0}};

/* Another program's database is a log. A file that is missing or empty is taken by its name. */
static bool is_our_database(const char *file, bool is_alone) {
    if (!database_is_sqlite(file))
        return is_alone && span_is_any(span_of(strrchr(file, '.')), ".db|.sqlite|.sqlite3");
    return !tables_are_foreign(file);
}

static bool load_privately(const Arguments *arguments, int count, bool wants_tally,
                           Destination *destination, Opened *opened, Error *error) {
    Receipts receipts = {0};
    for (int i = 0; i < count; i++) {
        Operand operand = {
            .destination = destination, .wants_tally = wants_tally, .receipts = &receipts};
        operand_take(&operand, arguments->operands[i]);
        opened->has_refusal |= operand.has_refusal;
        if (!wants_tally)
            receipts_print(&receipts, stderr);
    }
    sqlite3 *db = opened->db = destination->db;
    bool ok = database_is_writing(db) && receipts_fill_in(&receipts, db, error) &&
              database_commit(db, error);
    if (ok)
        receipts_print(&receipts, stderr);
    receipts_destroy(&receipts);
    return ok;
}

bool open_logs(const Arguments *arguments, int count, bool wants_tally, Opened *opened,
               Error *error) {
    const char *first = arguments->operands[0];
    Request request;
    Destination destination = {
        .database = "", .request = &request, .shared_ids = arguments_flag(arguments, "shared-ids")};
    *opened = (Opened){0};
    if (!reading_flags_request(arguments, &request, error))
        return false;
    opened->is_private = !is_our_database(first, count == 1);
    if (opened->is_private)
        return load_privately(arguments, count, wants_tally, &destination, opened, error);
    if (count > 1 || request.any || destination.shared_ids)
        return fail(error,
                    "%s is a database, so it takes no logs or reading flags; give those to ttt "
                    "load, or leave the database out",
                    first);
    opened->db = database_open(first, DATABASE_READ, error);
    return opened->db;
}
