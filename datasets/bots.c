#include "datasets/bots.h"

#include <stdbool.h>

/* A side's marks are nine bits. */
enum { FULL = 0777 };

/* Vigna's SplitMix64. */
uint64_t dice_roll(Dice *dice) {
    uint64_t z = dice->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

static bool has_line(int marks) {
    static const int LINES[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    for (int i = 0; i < 8; i++)
        if ((marks & LINES[i]) == LINES[i])
            return true;
    return false;
}

/* 1, 0 or -1 for the side to move. */
// NOLINTNEXTLINE(misc-no-recursion): nine deep at most
static int worth(int mine, int theirs) {
    static int known[FULL + 1][FULL + 1]; /* plus two */
    if (known[mine][theirs])
        return known[mine][theirs] - 2;
    bool lost = has_line(theirs);
    int best = lost || (mine | theirs) != FULL ? -1 : 0;
    for (int square = 0; square < 9 && !lost; square++)
        if (!((mine | theirs) >> square & 1) && -worth(theirs, mine | 1 << square) > best)
            best = -worth(theirs, mine | 1 << square);
    known[mine][theirs] = best + 2;
    return best;
}

static int choose(Dice *dice, int skill, int mine, int theirs) {
    bool careful = dice_below(dice, 100) < skill;
    int choices[9] = {0}, count = 0;
    for (int square = 0; square < 9; square++)
        if (!((mine | theirs) >> square & 1) &&
            (!careful || -worth(theirs, mine | 1 << square) == worth(mine, theirs)))
            choices[count++] = square;
    return choices[count > 1 ? dice_below(dice, count) : 0];
}

Played bots_play(Dice *dice, int x_skill, int o_skill) {
    Played game = {.board = ".........", .result = 'D'};
    int marks[2] = {0, 0};
    for (int side = 0; game.count < 9 && game.result == 'D'; side = !side) {
        int square = choose(dice, side ? o_skill : x_skill, marks[side], marks[!side]);
        marks[side] |= 1 << square;
        game.squares[game.count++] = square;
        game.board[square] = "XO"[side];
        if (has_line(marks[side]))
            game.result = "XO"[side];
    }
    return game;
}
