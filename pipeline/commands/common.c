#include "pipeline/commands/common.h"

#include <sys/stat.h>

#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/print/terminal.h"

const Flag FORMAT_FLAGS[] = {
    {"format", "table|csv|json|markdown|latex", "how to print the rows (default table)", 0}, {0}};

const Flag GAME_EVENT_FLAGS[] = {
    {"event", "NAME", "the event that GAME is in, where ids start again; or write GAME as EVENT:ID",
     0},
    {0}};

TypedGame common_typed_game(const Arguments *arguments) {
    return (TypedGame){arguments->operands[0], arguments->operands[1],
                       arguments_flag(arguments, "event")};
}

bool common_name(const char *typed, Buffer *out, const char **name, Error *error) {
    text_add_name(out, span_of(typed));
    *name = typed ? buffer_text(out) : NULL;
    return !typed || out->len || fail(error, "a player's name cannot be blank");
}

sqlite3 *common_open(const Arguments *arguments, Error *error) {
    Opened opened;
    bool ok = open_logs(arguments, arguments->logs, true, &opened, error);
    if (ok && opened.has_refusal)
        ok = fail(
            error,
            "figures from only some of the logs would mislead, so none are given. Mend or move "
            "those that were refused, or keep the others with: ttt load DB LOG...");
    if (ok)
        return opened.db;
    database_close(opened.db);
    return NULL;
}

Exit common_change(const Arguments *arguments, Change change, Error *error) {
    interrupt_watch();
    sqlite3 *db = database_open(arguments->operands[0], DATABASE_WRITE, error);
    Buffer said = {0};
    bool ok = db && database_begin(db, error) && change(arguments, db, &said, error) &&
              interrupt_check(error) && database_commit(db, error);
    if (ok)
        terminal_print_prose(stdout, buffer_span(&said));
    buffer_destroy(&said);
    database_close(db);
    return exit_of(ok);
}

bool common_same_file(const char *one, const char *other) {
    struct stat a, b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
