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
    KEY_SCORES, /* one for each player */
} KeyKind;

KeyKind json_key_kind(Span key);

/* Whether a key can stand for one of many things that are alike. Those before FORM_NAME are ids. */
typedef enum {
    FORM_GENERATED, /* a long id, such as a UUID */
    FORM_NUMBERED,  /* 7, game_7 */
    FORM_NAME,      /* any other word */
    FORM_SEAT,      /* X, white, player1 */
    FORM_ABOUT,     /* metadata, standings: what stands beside the games */
} KeyForm;

enum { JSON_SHORTEST_GENERATED = 16 };

KeyForm json_key_form(Span key);

/* What a list is to a table that is saved as names and rows. */
typedef enum { PART_NONE, PART_NAMES, PART_ROWS, PART_INDEX } KeyPart;

KeyPart json_key_part(Span key);

/* The column that holds the key which a record lies under. */
#define JSON_KEY_COLUMN "_key"
/* And the one for the name of the list that a game is in. */
#define JSON_LIST_COLUMN "_list"

#endif
