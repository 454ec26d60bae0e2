/* Reads a log with a row a game. */
#ifndef TTT_WHOLE_GAME_H
#define TTT_WHOLE_GAME_H

#include "pipeline/map/row.h"

/* Room for one game, reused from row to row. */
typedef struct {
    Entry entry;
    Turn turn;
    Board board;
    MoveList list, sides[2];
    Buffer seat_names[2];
} WholeGame;

/* Fills `game->entry` from the row, except for its place. Fails only when memory runs out. */
bool whole_game_read(WholeGame *game, Row *row, Error *error);
void whole_game_destroy(WholeGame *game);

#endif
