/* Seeded games of five in a row on 15x15, by rules that owe nothing to the referee. */
#ifndef TTT_GOMOKU_H
#define TTT_GOMOKU_H

#include "datasets/bots.h"

enum { GOMOKU_SIDE = 15, GOMOKU_CELLS = GOMOKU_SIDE * GOMOKU_SIDE };

typedef struct {
    int count;
    int squares[GOMOKU_CELLS];
    char result; /* 'X', 'O' or 'D' */
} Gomoku;

/* X starts. Each move is at random, next to some earlier one. */
Gomoku gomoku_play(Dice *dice);

#endif
