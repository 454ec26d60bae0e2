/*
 * The rules again, as plainly as they can be written, to check the referee against. Boards are
 * text.
 */
#ifndef TTT_BRUTE_FORCE_H
#define TTT_BRUTE_FORCE_H

#include <stdbool.h>

typedef struct {
    int rows, cols, k;
} Rules;

bool brute_has_line(Rules rules, const char *cells, char mark);

/* Boards are numbered in base 3, with ".XO" as the digits and the first cell lowest. */
int brute_board_count(Rules rules);
void brute_board(Rules rules, int number, char *cells);

/*
 * Plays out every game. For each board it gives the side to move, '-' if play is over, or 0 if it
 * is never reached.
 */
char *brute_reach(Rules rules, char starter);

/*
 * Minimax on 3x3 for the side to move: above 0 wins, the sooner the higher. Sets the lowest best
 * square.
 */
int brute_minimax(char *cells, char turn, int *best);

#endif
