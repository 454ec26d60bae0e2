/* Reads what a log says of a game's result. The rules play no part: that would audit the log
 * against itself. */
#ifndef TTT_CLAIM_H
#define TTT_CLAIM_H

#include "pipeline/map/entry.h"
#include "pipeline/map/reading.h"

Claim claim_read_words(Span text, const Reading *reading, const Entry *entry, Buffer *scratch);

/* `entry` gives the players' names, and may be NULL. `scratch` is overwritten. */
static inline Claim claim_read(Span text, const Reading *reading, const Entry *entry,
                               Buffer *scratch) {
    static const uint8_t LETTERS[256] = {['X'] = CLAIM_X, ['O'] = CLAIM_O, ['D'] = CLAIM_DRAW};
    bool is_a_letter =
        text.len == 1 && !reading->request->result_count && !reading->results_are_names;
    Claim claim = is_a_letter ? LETTERS[(unsigned char)text.at[0]] : CLAIM_NONE;
    return claim ? claim : claim_read_words(text, reading, entry, scratch);
}

#endif
