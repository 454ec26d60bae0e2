/*
 * Hunts for the position on which one call of the solver is slowest, for every size and k.
 *
 *     solving_hunt EFFORT
 *
 * It tries the empty board and EFFORT random openings, and then makes EFFORT small changes to the
 * slowest so far. Where a call has taken a while, it works HARD_FACTOR times as long. Each call
 * starts with no proofs. It prints "seconds function board" for each size and k.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "ext/rules/solver.h"

enum { LONGEST_OPENING = 8, HARD_FACTOR = 30 };
static const double HARD_SECONDS = 0.002;

typedef struct {
    double seconds;
    const char *function;
    int count, squares[LONGEST_OPENING];
    Game game;
} Trial;

static Search *search;

static clock_t forget_and_start(void) {
    memset(search, 0, search_size());
    return clock();
}

static void keep_if_slower(Trial *trial, const char *function, clock_t start, Trial *slowest) {
    trial->seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    trial->function = function;
    if (trial->seconds > slowest->seconds)
        *slowest = *trial;
}

/* ttt_best starts by doing all that ttt_value does, so that needs no trial of its own. */
static void try_opening(Trial trial, Shape shape, Trial *slowest) {
    Game *game = &trial.game;
    Fault fault;
    game_start(game, shape, FIRST_X);
    for (int i = 0; i < trial.count; i++) /* a square that is taken is passed over */
        game_play(game, &(Move){.action = (int16_t)trial.squares[i]}, 1, &fault);
    if (game->status != STATUS_UNFINISHED)
        return;
    clock_t start = forget_and_start();
    solver_best_move(search, game);
    keep_if_slower(&trial, "ttt_best", start, slowest);
    Move move = {.action = (int16_t)(rand() % shape_cells(shape))};
    if (game_check(game, move))
        return;
    start = forget_and_start();
    solver_is_blunder(search, game, move);
    keep_if_slower(&trial, "ttt_optimal", start, slowest);
}

static void hunt(Shape shape, int effort, Trial *slowest) {
    for (int round = 0; round < 2 * effort; round++) {
        Trial trial = *slowest;
        bool is_new = round < effort;
        if (is_new || rand() % 3 == 0)
            trial.count = rand() % (LONGEST_OPENING + 1);
        int changed = rand() % (trial.count + 1);
        for (int i = 0; i < LONGEST_OPENING; i++)
            if (is_new || i == changed || i >= slowest->count)
                trial.squares[i] = rand() % shape_cells(shape);
        try_opening(trial, shape, slowest);
    }
}

static void show_slowest(Shape shape, int effort) {
    Trial slowest = {.seconds = -1};
    try_opening(slowest, shape, &slowest);
    hunt(shape, effort, &slowest);
    if (slowest.seconds > HARD_SECONDS)
        hunt(shape, HARD_FACTOR * effort, &slowest);
    char board[BOARD_TEXT_SIZE];
    board_write(shape, slowest.game.board.cells, board);
    printf("%.6f %s %s\n", slowest.seconds, slowest.function, board);
}

int main(int argc, char **argv) {
    if (argc != 2 || !(search = malloc(search_size())))
        return 2;
    for (int rows = 1; rows <= SOLVER_MAX_CELLS; rows++)
        for (int cols = 1; rows * cols <= SOLVER_MAX_CELLS; cols++)
            for (int k = 1; k <= (rows > cols ? rows : cols); k++)
                show_slowest((Shape){(uint8_t)rows, (uint8_t)cols, (uint8_t)k}, atoi(argv[1]));
    free(search);
    return 0;
}
