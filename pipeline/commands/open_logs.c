#include "pipeline/commands/open_logs.h"

#include "pipeline/commands/operand.h"
#include "pipeline/commands/reading_flags.h"

const Flag SHARING_FLAGS[] = {{"shared-ids", NULL,
                               "count a game once when several logs hold it: an id names the same "
                               "game in every log that is loaded with this flag",
                               0},
                              {0}};

bool open_logs_read_flags(const Arguments *arguments, Flags *flags, Error *error) {
    const Given *given = BUFFER_ITEMS(arguments->given, Given);
    Request request;
    for (int i = 0; i < BUFFER_COUNT(arguments->given, Given); i++)
        for (const Flag *flag = READING_FLAGS; flag->name; flag++)
            if (given[i].flag == flag)
                flags_add(flags, flag->name, span_of(given[i].value));
    return reading_flags_request(arguments, &request, error);
}

/* Another program's database is a log. A file that is missing or empty is taken by its name. */
static bool is_our_database(const char *file, bool is_alone) {
    if (!database_is_sqlite(file))
        return is_alone && span_is_any(span_of(strrchr(file, '.')), ".db|.sqlite|.sqlite3");
    return !tables_are_foreign(file);
}

static bool load_privately(const Arguments *arguments, int count, bool wants_tally,
                           Destination *destination, Opened *opened, Error *error) {
    Receipts receipts = {0};
    Neighbours loose = neighbours_start();
    file_set_list_loose("", arguments->operands, count, &loose);
    for (int i = 0; i < count; i++) {
        Operand operand = {.destination = destination,
                           .loose = &loose,
                           .wants_tally = wants_tally,
                           .receipts = &receipts};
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
    neighbours_destroy(&loose);
    return ok;
}

bool open_logs(const Arguments *arguments, int count, bool wants_tally, Opened *opened,
               Error *error) {
    const char *first = arguments->operands[0];
    Flags flags = {0};
    Destination destination = {
        .database = "", .flags = &flags, .shared_ids = arguments_flag(arguments, "shared-ids")};
    *opened = (Opened){.is_private = !is_our_database(first, count == 1)};
    bool ok = open_logs_read_flags(arguments, &flags, error);
    if (ok && opened->is_private)
        ok = load_privately(arguments, count, wants_tally, &destination, opened, error);
    else if (ok && (count > 1 || flags.words.len || destination.shared_ids))
        ok = fail(error,
                  "%s is a database, so it takes no logs or reading flags; give those to ttt "
                  "load, or leave the database out",
                  first);
    else if (ok)
        ok = (opened->db = database_open(first, DATABASE_READ, error));
    flags_destroy(&flags);
    return ok;
}
