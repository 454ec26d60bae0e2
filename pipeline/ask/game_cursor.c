#include "pipeline/ask/game_cursor.h"

static int64_t key_at(const GameCursor *cursor, size_t at) {
    int64_t key = INT64_MAX;
    if (at < cursor->list->len)
        memcpy(&key, cursor->list->data + at, sizeof key);
    return key;
}

const void *game_cursor_take(GameCursor *cursor, int64_t game_key, int *count) {
    size_t size = cursor->item_size;
    for (size_t end = cursor->list->len; key_at(cursor, cursor->at) < game_key;) {
        size_t middle = cursor->at + (end - cursor->at) / size / 2 * size;
        if (key_at(cursor, middle) < game_key)
            cursor->at = middle + size;
        else
            end = middle;
    }
    size_t first = cursor->at;
    for (*count = 0; cursor->at < cursor->list->len && key_at(cursor, cursor->at) == game_key;
         ++*count)
        cursor->at += size;
    return *count ? cursor->list->data + first : NULL;
}
