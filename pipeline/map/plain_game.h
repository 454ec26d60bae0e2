/*
 * A short cut through whole_game.c for the logs that self-play makes by the million: a 3x3 game
 * a row, with one column a role and moves such as "4 0 8". It declines any row that needs thought.
 */
#ifndef TTT_PLAIN_GAME_H
#define TTT_PLAIN_GAME_H

#include "pipeline/map/row.h"

typedef struct {
    bool applies;
    int columns[ROLE_COUNT]; /* NO_COLUMN for a role that the log lacks */
    Entry entry;
    Turn turn;
    uint8_t cells[CLASSIC_CELLS];
    MoveList list;
} PlainGame;

/* It must not be moved after this. */
void plain_game_init(PlainGame *game, const Reading *reading);

/* Fills `game->entry` as whole_game_read would, or returns false. */
bool plain_game_read(PlainGame *game, Row *row);

#endif
