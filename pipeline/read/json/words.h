/*
 * What a key's name suggests about a document's structure: which objects are games, and which are
 * their moves. What a column means is for detection to say.
 */
#ifndef TTT_JSON_WORDS_H
#define TTT_JSON_WORDS_H

#include "ext/rules/span.h"

typedef enum {
    KEY_UNKNOWN,
    KEY_GAMES,
    KEY_MOVES,
    KEY_HISTORY,  /* a list of moves, or of games */
    KEY_UNPLAYED, /* squares that are not the game's moves: invalid ones, the winning line */
    KEY_SQUARE,
    KEY_BOARD,
    KEY_RESULT,
    KEY_PLAYERS,
} KeyKind;

KeyKind json_key_kind(Span key);

#endif
