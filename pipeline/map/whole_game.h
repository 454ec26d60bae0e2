/* Reads a row that is a whole game: its moves, its final board, its result, or any of them. */
#ifndef TTT_WHOLE_GAME_H
#define TTT_WHOLE_GAME_H

#include "pipeline/map/mapping.h"

/* Room to read in, used again for each row. Its `entry` and `turn` must start zeroed. */
typedef struct {
    Entry entry;
    Turn turn;
    Board board;
    MoveList list, sides[2];
} WholeGame;

/* Reads the mapping's row, and hands the game on. */
bool whole_game_map(WholeGame *game, Mapping *mapping, Error *error);

#endif
