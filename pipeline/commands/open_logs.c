#include "pipeline/commands/open_logs.h"

#include "pipeline/commands/operand.h"
#include "pipeline/commands/receipt.h"

/* Another program's database is a log. A file that is missing or empty is taken by its name. */
static bool is_our_database(const char *file, bool is_alone) {
    if (!database_is_sqlite(file))
        return is_alone && span_is_any(span_of(strrchr(file, '.')), ".db|.sqlite|.sqlite3");
    return !tables_are_foreign(file);
}

/* With nothing but refusals, there is no tally to give. */
static bool load_privately(const Arguments *arguments, int count, bool wants_tally,
                           Destination *destination, Opened *opened, Error *error) {
    Intake intake;
    int64_t stored = 0;
    intake_start(&intake, destination, arguments->operands, count);
    intake.outcome.wants_counts = wants_tally;
    for (int i = 0; i < count; i++) {
        const OperandOutcome *operand = operand_take(&intake, arguments->operands[i]);
        opened->has_refusal |= outcome_has_refusal(&intake.outcome, operand);
        stored += outcome_count(&intake.outcome, operand, FATE_STORED);
    }
    sqlite3 *db = opened->db = destination->db;
    bool ok = stored && database_is_writing(db) && outcome_fill_in(&intake.outcome, db, error) &&
              database_commit(db, error);
    if (!ok && stored)
        outcome_undo(&intake.outcome, 0);
    receipt_print(&intake.outcome, (ReceiptPlace){.results = stderr});
    intake_destroy(&intake);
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
