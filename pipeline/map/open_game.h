/* A game whose rows are still arriving. Many may wait at once, so each is packed into one buffer.
 */
#ifndef TTT_OPEN_GAME_H
#define TTT_OPEN_GAME_H

#include "pipeline/map/step.h"

typedef struct OpenGame {
    struct OpenGame *next, *next_with_hash; /* the joiner's */
    uint64_t id_hash;
    int64_t place;
    bool parked, superseded;

    bool shows_start, has_move, has_ply, has_sound_row;
    uint8_t first_mark;
    int move_count, turn_count, result_turn;
    int64_t first_ply, last_ply;
    uint64_t hash;
    Slice id, players[2], seats[2], first, result, extra;
    uint32_t last_turn;
    Buffer packed;
} OpenGame;

/* Empties the game for reuse, keeping its memory. */
void open_game_reset(OpenGame *game, Span id);

bool open_game_add(OpenGame *game, const Step *step, Row *row, Error *error);

/* Unpacks the game into `entry`, which borrows from it, from `turns` and from `row`. */
bool open_game_entry(OpenGame *game, Row *row, Buffer *turns, Entry *entry, Error *error);

#endif
