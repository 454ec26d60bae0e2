/* The flags and steps that several commands share. */
#ifndef TTT_COMMON_H
#define TTT_COMMON_H

#include "pipeline/commands/command.h"
#include "pipeline/print/table.h"
#include "pipeline/store/database.h"
#include "pipeline/store/subjects.h"

extern const Flag FORMAT_FLAGS[], GAME_EVENT_FLAGS[];

/*
 * A name from the command line, cleaned as names in logs are. It lives in `out`. NULL stays NULL.
 */
bool common_name(const char *typed, Buffer *out, const char **name, Error *error);

/*
 * Opens the first operand for reading. For a command that `takes_logs`, it may be a log or a
 * folder, which is loaded into a database that vanishes at database_close.
 */
sqlite3 *common_open(const Arguments *arguments, Error *error);

/*
 * Opens the first operand and runs `change` in one write. What it puts in `said` is printed once
 * that is committed.
 */
typedef bool (*Change)(const Arguments *arguments, sqlite3 *db, Buffer *said, Error *error);
Exit common_change(const Arguments *arguments, Change change, Error *error);

/* The game that the second operand names, with GAME_EVENT_FLAGS. */
TypedGame common_typed_game(const Arguments *arguments);

bool common_same_file(const char *one, const char *other);

#endif
