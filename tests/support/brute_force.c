#include "tests/support/brute_force.h"

#include <stdlib.h>
#include <string.h>

static bool line_from(Rules rules, const char *cells, char mark, int row, int col, int down,
                      int right) {
    for (int i = 0; i < rules.k; i++, row += down, col += right)
        if (row >= rules.rows || col < 0 || col >= rules.cols ||
            cells[row * rules.cols + col] != mark)
            return false;
    return true;
}

bool brute_has_line(Rules rules, const char *cells, char mark) {
    for (int row = 0; row < rules.rows; row++)
        for (int col = 0; col < rules.cols; col++)
            if (line_from(rules, cells, mark, row, col, 0, 1) ||
                line_from(rules, cells, mark, row, col, 1, 0) ||
                line_from(rules, cells, mark, row, col, 1, 1) ||
                line_from(rules, cells, mark, row, col, 1, -1))
                return true;
    return false;
}

int brute_board_count(Rules rules) {
    int count = 1;
    for (int i = 0; i < rules.rows * rules.cols; i++)
        count *= 3;
    return count;
}

void brute_board(Rules rules, int number, char *cells) {
    for (int i = 0; i < rules.rows * rules.cols; i++, number /= 3)
        *cells++ = ".XO"[number % 3];
    *cells = '\0';
}

char *brute_reach(Rules rules, char starter) {
    int count = brute_board_count(rules);
    char *turns = calloc((size_t)count, 1), cells[32] = {0};
    if (!turns)
        abort();
    turns[0] = starter;
    for (int number = 0; number < count; number++) { /* a move always leads to a higher number */
        if (!turns[number])
            continue;
        brute_board(rules, number, cells);
        if (brute_has_line(rules, cells, 'X') || brute_has_line(rules, cells, 'O') ||
            !strchr(cells, '.'))
            turns[number] = '-';
        for (int i = 0, weight = 1; cells[i] && turns[number] != '-'; i++, weight *= 3)
            if (cells[i] == '.')
                turns[number + weight * (turns[number] == 'X' ? 1 : 2)] =
                    turns[number] == 'X' ? 'O' : 'X';
    }
    return turns;
}

// NOLINTNEXTLINE(misc-no-recursion): nine deep at most
int brute_minimax(char *cells, char turn, int *best) {
    char other = turn == 'X' ? 'O' : 'X';
    int blanks = 0, best_score = 0, ignored = 0;
    for (int i = 0; i < 9; i++)
        blanks += cells[i] == '.';
    *best = -1;
    if (brute_has_line((Rules){3, 3, 3}, cells, other))
        return -1 - blanks;
    for (int i = 0; i < 9; i++) {
        if (cells[i] != '.')
            continue;
        cells[i] = turn;
        int score = -brute_minimax(cells, other, &ignored);
        cells[i] = '.';
        if (*best < 0 || score > best_score) {
            best_score = score;
            *best = i;
        }
    }
    return best_score;
}
