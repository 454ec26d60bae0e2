/*
 * The usual exact search, for `ttt accuracy` to be timed against: bitboards, a transposition table,
 * forced blocks, dead squares dropped, the Erdos-Selfridge bound, and the heaviest square first.
 *
 *     solving_baseline ROWS COLS K FILE
 *
 * Each line of the file is a game's squares, X first. It prints the moves and blunders of X, then
 * those of O.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CELLS = 25, MOST_LINES = 4 * MOST_CELLS, TABLE_BITS = 23, WHOLE = 1 << MOST_CELLS };

static uint32_t lines[MOST_LINES];
static int line_count;
static uint64_t table[1 << TABLE_BITS]; /* 64 MiB of keys, each with its answer in the low bit */

static void list_lines(int rows, int cols, int k) {
    static const int STEPS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int square = 0; square < rows * cols; square++)
        for (int i = 0; i < 4; i++) {
            uint32_t line = 0;
            int row = square / cols, col = square % cols, length = 0;
            for (; length < k && row < rows && col >= 0 && col < cols; length++) {
                line |= 1U << (row * cols + col);
                row += STEPS[i][0];
                col += STEPS[i][1];
            }
            if (length == k)
                lines[line_count++] = line;
        }
}

typedef struct {
    uint32_t live, wins[2], weight; /* `wins` are the attacker's and the defender's */
} Outlook;

static Outlook look(uint32_t attacker, uint32_t defender) {
    Outlook outlook = {0};
    for (int i = 0; i < line_count; i++) {
        uint32_t empty = lines[i] & ~(attacker | defender), last = empty & (empty - 1) ? 0 : empty;
        if (!(lines[i] & defender)) {
            outlook.live |= empty;
            outlook.wins[0] |= last;
            outlook.weight += (uint32_t)WHOLE >> __builtin_popcount(empty);
        }
        if (!(lines[i] & attacker)) {
            outlook.live |= empty;
            outlook.wins[1] |= last;
        }
    }
    return outlook;
}

static void weigh_squares(uint32_t attacker, uint32_t defender, uint32_t weights[MOST_CELLS]) {
    for (int i = 0; i < line_count; i++) {
        uint32_t empty = lines[i] & ~(attacker | defender);
        bool is_dead = lines[i] & attacker && lines[i] & defender;
        uint32_t weight = is_dead ? 0 : (uint32_t)WHOLE >> __builtin_popcount(empty);
        for (; weight && empty; empty &= empty - 1)
            weights[__builtin_ctz(empty)] += weight;
    }
}

/* Nobody has a line yet. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the board has squares
static bool attacker_wins(uint32_t attacker, uint32_t defender, bool attacker_moves) {
    Outlook outlook = look(attacker, defender);
    if (outlook.wins[!attacker_moves])
        return attacker_moves;
    if (outlook.weight < (uint32_t)WHOLE >> attacker_moves)
        return false;
    uint64_t key = (((uint64_t)attacker << MOST_CELLS | defender) << 2 | 2U | attacker_moves) << 1;
    uint64_t *entry = &table[key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - TABLE_BITS)];
    if ((*entry | 1) == (key | 1))
        return *entry & 1;
    uint32_t weights[MOST_CELLS] = {0};
    weigh_squares(attacker, defender, weights);
    uint32_t left = outlook.wins[attacker_moves] ? outlook.wins[attacker_moves] : outlook.live;
    bool wins = !attacker_moves;
    while (left && wins != attacker_moves) {
        int best = __builtin_ctz(left);
        for (uint32_t rest = left; rest; rest &= rest - 1)
            best = weights[__builtin_ctz(rest)] > weights[best] ? __builtin_ctz(rest) : best;
        left &= ~(1U << best);
        wins = attacker_moves ? attacker_wins(attacker | 1U << best, defender, false)
                              : attacker_wins(attacker, defender | 1U << best, true);
    }
    *entry = key | wins;
    return wins;
}

/* 1, 0 or -1, for the side to move. */
static int value_of(uint32_t mover, uint32_t other) {
    for (int i = 0; i < line_count; i++)
        if ((lines[i] & other) == lines[i])
            return -1;
    return attacker_wins(mover, other, true) ? 1 : -attacker_wins(other, mover, false);
}

int main(int argc, char **argv) {
    if (argc != 5 || !freopen(argv[4], "r", stdin))
        return 2;
    list_lines(atoi(argv[1]), atoi(argv[2]), atoi(argv[3]));
    long moves[2] = {0}, blunders[2] = {0};
    for (char text[256]; fgets(text, sizeof text, stdin);) {
        uint32_t marks[2] = {0};
        int before = value_of(0, 0), side = 0;
        for (char *at = text, *end;; at = end, side = !side) {
            long square = strtol(at, &end, 10);
            if (end == at)
                break;
            marks[side] |= 1U << square;
            int after = value_of(marks[!side], marks[side]);
            moves[side]++;
            blunders[side] += -after < before;
            before = after;
        }
    }
    printf("%ld %ld %ld %ld\n", moves[0], blunders[0], moves[1], blunders[1]);
    return 0;
}
