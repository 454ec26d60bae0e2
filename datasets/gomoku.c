#include "datasets/gomoku.h"

#include <stdbool.h>

enum { TO_WIN = 5 };

static bool is_on_board(int row, int col) {
    return row >= 0 && row < GOMOKU_SIDE && col >= 0 && col < GOMOKU_SIDE;
}

/* The longest line that `mark` would have through `square`. */
static int line_through(const char *cells, int square, char mark) {
    static const int STEPS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    int longest = 0;
    for (int i = 0; i < 4; i++) {
        int length = 1;
        for (int way = -1; way <= 1; way += 2)
            for (int far = way;; far += way, length++) {
                int row = square / GOMOKU_SIDE + far * STEPS[i][0];
                int col = square % GOMOKU_SIDE + far * STEPS[i][1];
                if (!is_on_board(row, col) || cells[row * GOMOKU_SIDE + col] != mark)
                    break;
            }
        longest = length > longest ? length : longest;
    }
    return longest;
}

static int free_square_near_a_mark(Dice *dice, const Gomoku *game, const char *cells) {
    for (;;) {
        int near = game->count ? game->squares[dice_below(dice, game->count)] : GOMOKU_CELLS / 2;
        int row = near / GOMOKU_SIDE + dice_below(dice, 3) - 1;
        int col = near % GOMOKU_SIDE + dice_below(dice, 3) - 1;
        if (is_on_board(row, col) && !cells[row * GOMOKU_SIDE + col])
            return row * GOMOKU_SIDE + col;
    }
}

Gomoku gomoku_play(Dice *dice) {
    Gomoku game = {.result = 'D'};
    char cells[GOMOKU_CELLS] = {0};
    while (game.result == 'D' && game.count < GOMOKU_CELLS) {
        char mark = game.count % 2 ? 'O' : 'X';
        int square = free_square_near_a_mark(dice, &game, cells);
        cells[square] = mark;
        game.squares[game.count++] = square;
        if (line_through(cells, square, mark) >= TO_WIN)
            game.result = mark;
    }
    return game;
}
