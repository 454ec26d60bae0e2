/*
 * ttt_game(ply, move): joins a row a move into one list, in the order of the plies.
 *
 *     SELECT game, ttt_verdict(ttt_game(ply, move)) FROM log GROUP BY game;
 */
#ifndef TTT_GAME_AGGREGATE_H
#define TTT_GAME_AGGREGATE_H

#include "ext/call.h"

/* SQLite's xStep and xFinal. A third argument is the options. */
void game_aggregate_step(sqlite3_context *context, int argc, sqlite3_value **argv);
void game_aggregate_final(sqlite3_context *context);

#endif
