#include "ext/rules/classic_play.h"

#include "ext/rules/once.h"

enum { WIN_NOW = CLASSIC_CELLS + 1 };

static ClassicPlay classic_plays[CLASSIC_BOARDS][2];

static int sign_of_score(int score) {
    return (score > 0) - (score < 0);
}

/* The squares on which `side` would complete a line. */
static unsigned classic_wins(const Facts *facts, int index, unsigned empty, Mark side) {
    unsigned wins = 0;
    for (int square = 0; square < CLASSIC_CELLS; square++)
        if (empty >> square & 1 && facts[index + CLASSIC_WEIGHTS[square] * (int)side].lines)
            wins |= 1U << square;
    return wins;
}

static ClassicPlay solve_classic(const Facts *facts, int index, Mark turn) {
    ClassicPlay play = {.best = -1};
    if (facts[index].lines) {
        play.score = facts[index].lines == turn ? WIN_NOW : -WIN_NOW;
        return play;
    }
    int scores[CLASSIC_CELLS] = {0};
    unsigned empty = 0;
    for (int square = 0, digits = index; square < CLASSIC_CELLS; square++, digits /= 3) {
        if (digits % 3)
            continue;
        empty |= 1U << square;
        int next = index + CLASSIC_WEIGHTS[square] * (int)turn;
        int score = -classic_plays[next][mark_other(turn) - 1].score;
        scores[square] = score - sign_of_score(score);
        if (play.best < 0 || scores[square] > play.score) {
            play.score = (int16_t)scores[square];
            play.best = (int16_t)square;
        }
    }
    unsigned own = classic_wins(facts, index, empty, turn);
    unsigned other = classic_wins(facts, index, empty, mark_other(turn));
    for (int square = 0; square < CLASSIC_CELLS; square++) {
        play.moves[square] = quality_of_wins((WinAtOnce){own != 0, own >> square & 1},
                                             (WinAtOnce){other != 0, other >> square & 1});
        play.moves[square].blunder = sign_of_score(scores[square]) < sign_of_score(play.score);
    }
    return play;
}

/* A move only raises the index, so going down meets each board after all that follow it. */
static void solve_all_classic(void) {
    const Facts *facts = classic_table()->facts;
    for (int index = CLASSIC_BOARDS - 1; index >= 0; index--)
        for (Mark turn = MARK_X; turn <= MARK_O && facts[index].starters; turn++)
            classic_plays[index][turn - 1] = solve_classic(facts, index, turn);
}

const ClassicPlay *classic_play(int index, Mark turn) {
    static Once once;
    run_once(&once, solve_all_classic);
    return &classic_plays[index][turn - 1];
}
