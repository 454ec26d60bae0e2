/* Judges a board that comes with no moves: can play reach it, who has won, whose turn is it? */
#ifndef TTT_POSITION_H
#define TTT_POSITION_H

#include "ext/rules/options.h"
#include "ext/rules/referee.h"

typedef struct {
    Facts facts;
    Status status;
    Flaw flaw;
    Mark starter; /* MARK_NONE if either side may have started, or neither */
    Mark turn;    /* MARK_NONE unless the status is unfinished */
} Position;

Position position_judge(const Board *board, First first);

/* Says what is wrong with a position whose status is illegal. */
void position_explain(const Position *position, Why *why);

/* "X", "O", "D", "unfinished", "illegal"; NULL for STATUS_NONE. */
const char *status_name(Status status);
Status status_of_name(const char *name);

static inline bool status_is_result(Status status) {
    return status >= STATUS_X && status <= STATUS_DRAW;
}

#endif
