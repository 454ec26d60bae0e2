/* Lets a command that only reads take logs in place of a database. */
#ifndef TTT_OPEN_LOGS_H
#define TTT_OPEN_LOGS_H

#include "pipeline/base/flags.h"
#include "pipeline/commands/command.h"
#include "pipeline/store/database.h"

/* In reading_flags.c, with the next function. */
extern const Flag READING_FLAGS[], SHARING_FLAGS[];

/* Adds the reading flags that were given, and fails if one is wrong. */
bool open_logs_read_flags(const Arguments *arguments, Flags *flags, Error *error);

/* Close `db` with database_close. */
typedef struct {
    sqlite3 *db;
    bool is_private;  /* it was made from logs, and leaves no file */
    bool has_refusal; /* some of those were refused, which has been said */
} Opened;

/*
 * Opens the first operand for reading if it is a ttt database. Otherwise it loads the first `count`
 * operands by the reading flags, and says on standard error how, and with `wants_tally` what it
 * found. It leaves the error empty if all has been said.
 */
bool open_logs(const Arguments *arguments, int count, bool wants_tally, Opened *opened,
               Error *error);

/* In load.c: as `ttt load` with no flags. */
Exit load_again(const char *database, char **files, int count, Error *error);

#endif
