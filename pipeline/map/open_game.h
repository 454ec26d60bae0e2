/* A game whose rows are still arriving, in any order. It owns copies of all that they say. */
#ifndef TTT_OPEN_GAME_H
#define TTT_OPEN_GAME_H

#include "pipeline/map/step.h"

/* A zeroed one is ready for open_game_reset. */
typedef struct {
    Buffer rows, text;
    int64_t place, part;
    int64_t lowest_ply, highest_ply;
    uint64_t hash;
    Slice id, players[2], first, result, first_mover, final_board;
    Shape shape;
    bool has_own_name[2]; /* from a row in which that side moves */
    int row_count, move_count;
    uint8_t first_mark;
    bool has_ply, has_move, has_fresh_board, has_sound_row, has_gaps, is_out_of_order;
} OpenGame;

/* Empties the game for reuse, keeping its memory unless that is much. */
void open_game_reset(OpenGame *game);
void open_game_destroy(OpenGame *game);

bool open_game_add(OpenGame *game, const Step *step, Mapping *mapping, Error *error);

/* Puts its rows in order, and hands it on as an entry. `turns` is room to do that in. */
bool open_game_close(OpenGame *game, Mapping *mapping, Buffer *turns, Error *error);

#endif
