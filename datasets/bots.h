/*
 * Seeded bots that play 3x3 games. They know the rules on their own, so their logs can test the
 * referee.
 */
#ifndef TTT_BOTS_H
#define TTT_BOTS_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} Dice;

uint64_t dice_roll(Dice *dice);

static inline int dice_below(Dice *dice, int bound) {
    return (int)(dice_roll(dice) % (uint64_t)bound);
}

typedef struct {
    int count;
    int squares[9];
    char board[10];
    char result; /* 'X', 'O' or 'D' */
} Played;

/* Each side plays a best move `skill` times in 100, and otherwise any move. X starts. */
Played bots_play(Dice *dice, int x_skill, int o_skill);

#endif
