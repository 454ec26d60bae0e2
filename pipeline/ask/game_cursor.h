/* Finds a game's items in a list that is in order of games, where each item starts with its key. */
#ifndef TTT_GAME_CURSOR_H
#define TTT_GAME_CURSOR_H

#include "pipeline/base/buffer.h"

typedef struct {
    const Buffer *list;
    size_t item_size, at; /* in bytes */
} GameCursor;

/* Returns the game's first item, or NULL, and moves past the last. Keys must come in order. */
const void *game_cursor_take(GameCursor *cursor, int64_t game_key, int *count);

#endif
