/* One call of an SQL function: its arguments going in, and its result or error coming out. */
#ifndef TTT_CALL_H
#define TTT_CALL_H

#include <sqlite3ext.h>

#include "ext/rules/game.h"
#include "ext/search_memory.h"

SQLITE_EXTENSION_INIT3

typedef struct {
    sqlite3_context *context;
    const char *name;
    int count; /* of arguments, without the options */
    sqlite3_value **values;
    const Options *options;
    SearchMemory *memory; /* only for the functions that solve */
} Call;

/* A value as text, owned by SQLite. Fails only when memory runs out. */
bool value_text(sqlite3_value *value, Span *text);

/* An empty text, as .import leaves for an empty cell, is no board. Neither is NULL. */
typedef enum { VALUE_READ, VALUE_EMPTY, VALUE_UNREADABLE, VALUE_NO_MEMORY } ValueStatus;
ValueStatus value_board(sqlite3_value *value, const Options *options, Board *board, Why *why);

/* The error for a board that cannot be read, from sqlite3_mprintf. */
char *unreadable_board_message(const char *function, sqlite3_value *value, const Why *why);

/* These return false once they have raised an error, or if there is no board. */
bool call_text(const Call *call, int argument, Span *text);
bool call_board(const Call *call, Board *board);

/* Raises "name: ...". Takes the formats of sqlite3_mprintf. */
void call_raise(const Call *call, const char *format, ...);

void result_board(sqlite3_context *context, const Board *board);
void result_status(sqlite3_context *context, Status status);

/*
 * Whether the solver can be asked about `game`, with `*search`. If not, the result stays NULL for a
 * board that is too large, and is an error if memory has run out.
 */
bool ready_to_solve(sqlite3_context *context, SearchMemory *memory, const Game *game,
                    Search **search);

/* The game's result under perfect play, if the solver is ready for it. */
void result_value(sqlite3_context *context, SearchMemory *memory, const Game *game);

#endif
