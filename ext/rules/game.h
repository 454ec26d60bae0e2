/* A game in play: takes moves one at a time and stops at the first bad one. */
#ifndef TTT_GAME_H
#define TTT_GAME_H

#include "ext/rules/classic.h"
#include "ext/rules/move.h"
#include "ext/rules/position.h"

typedef enum {
    FAULT_NONE,
    FAULT_UNREADABLE,
    FAULT_OCCUPIED,
    FAULT_OFF_BOARD,
    FAULT_OUT_OF_TURN,
    FAULT_AFTER_END,
    FAULT_O_STARTED,
    FAULT_X_STARTED,
    FAULT_COUNT,
} Fault;

typedef struct {
    Status status; /* never illegal: a bad move changes nothing */
    Mark turn;     /* goes on alternating after the end */
    Mark starter;
    bool either_starts;
    int plies;
    int index;            /* into `table` */
    const Classic *table; /* NULL unless the game is 3x3 with k = 3 */
    Board board;
} Game;

void game_start(Game *game, Shape shape, First first);

/* Takes up the game at a reachable position. */
void game_resume(Game *game, const Board *board, const Position *position);

/* The side that makes `move`, rightly or not, when it is the turn of `turn`. */
static inline Mark move_mover(Move move, Mark starter, Mark turn) {
    if (move.mark)
        return move.mark;
    if (move.seat == SEAT_FIRST || move.seat == SEAT_SECOND)
        return move.seat == SEAT_FIRST ? starter : mark_other(starter);
    return turn;
}

static inline Mark game_mover(const Game *game, Move move) {
    return move_mover(move, game->starter, game->turn);
}

/* What is wrong with playing `move` now, if anything. */
Fault game_check(const Game *game, Move move);

/* Plays a move that game_check has passed. */
void game_place(Game *game, int square, Mark mark);

/* Plays moves until one is bad. Returns how many were played, and sets `fault`. */
int game_play(Game *game, const Move *moves, int count, Fault *fault);

/*
 * A short cut for the commonest game by far: unmarked moves from the empty 3x3 board. Returns the
 * index of the board that they lead to, or -1 if one is marked or bad.
 */
int game_run_classic(const Move *moves, int count, Mark starter);

/* The finding code of a fault, such as "occupied_square". */
const char *fault_code(Fault fault);

/* Says what is wrong with `move`, as in "X played square 4, which...", counting from `base`. */
void fault_explain(const Game *game, Move move, Fault fault, int base, Why *why);

#endif
