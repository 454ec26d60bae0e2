/* Reads a list of moves in any of its spellings: "4 0 8", "1,1 0,0", "[('ann', (1, 1))]", "408". */
#ifndef TTT_MOVE_LIST_H
#define TTT_MOVE_LIST_H

#include "ext/rules/move.h"

/* One past a full board is certainly a bad move; one more shows that it was not the last. */
enum { MOVE_LIST_MAX = BOARD_MAX_CELLS + 2 };

/* Settles short lists that read two ways ("1,2", "4-0", "40") for a caller who has seen others. */
typedef enum { SPELLING_ANY, SPELLING_ACTIONS, SPELLING_PAIRS, SPELLING_DIGITS } Spelling;

typedef struct {
    int count;
    Spelling spelling; /* the one that the text turned out to use, if it could be no other */
    Span seats[2];     /* the first and second movers' names; they point into the text */
    Span unreadable;   /* the first move that could not be read */
    Span standard;     /* the text, if it is known to be in standard form already */
    Move moves[MOVE_LIST_MAX];
} MoveList;

/* Never fails: a move that cannot be read is in the list as ACTION_UNREADABLE. */
void move_list_read(Span text, Shape shape, const Options *options, Spelling spelling,
                    MoveList *list);

/* Builds a list move by move: clear, add each, then finish. */
void move_list_clear(MoveList *list);
void move_list_add(MoveList *list, Span text, Shape shape, const Options *options);
void move_list_finish(MoveList *list);

#endif
