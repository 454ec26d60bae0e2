/* One game as its log tells it, not yet judged. All of it is borrowed. */
#ifndef TTT_ENTRY_H
#define TTT_ENTRY_H

#include "ext/audit/result_words.h"
#include "ext/rules/move.h"

/* What a row says of the episode. A truncated one was cut off, and says nothing of the game. */
typedef enum { DONE_NOT_LOGGED, DONE_FALSE, DONE_TRUE, DONE_TRUNCATED } Done;

/* What one row of the log adds to a game. */
typedef struct {
    int64_t line;
    Span raw;
    Span problem;                  /* why the row, or a move in it, cannot be read */
    const uint8_t *before, *after; /* cells, or NULL */
    const Move *moves;
    int move_count;
    bool rejected; /* the log marks the move as refused */
    uint8_t done;  /* a Done */
    Span player;   /* in a log with a row a move: whom the row names as its mover, if anyone */
    Span extra;    /* likewise: the row's other columns, as a JSON object; or empty */
    Span standard; /* the text of its moves, if that is known to be in standard form */
} Turn;

typedef struct {
    bool is_game;  /* if not, these are unreadable rows that belong to no game */
    bool stepwise; /* if not, there is one turn, and its `after` is the final board */
    bool has_play; /* the log has moves or boards, even if this game does not */
    int64_t place; /* among the log's games, from 1 */
    int64_t part;  /* in a log with a row a game: its record's, if that stands for one game */
    Span id;       /* empty if the log gives none */
    Names names;
    Shape shape;
    int base; /* what the log calls its first square */
    First first;
    bool o_seldom_starts; /* so if O starts this game, that is more likely a slip than a rule */
    Claim claim;
    Span claim_text;
    bool claim_needs_an_end; /* its word also stands for "not over yet", as a blank does */
    int claim_turn;
    Span extra;    /* a JSON object, or empty */
    uint64_t hash; /* of its fields; set if it has an id */
    const Turn *turns;
    int turn_count;
} Entry;

#endif
