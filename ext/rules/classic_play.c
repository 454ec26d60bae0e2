#include "ext/rules/classic_play.h"

#include "ext/rules/once.h"

enum { WIN_NOW = CLASSIC_CELLS + 1 };

static ClassicPlay classic_plays[CLASSIC_BOARDS][2];

static int sign_of_score(int score) {
    return (score > 0) - (score < 0);
}

static ClassicPlay solve_classic(const Facts *facts, int index, Mark turn) {
    ClassicPlay play = {.best = -1};
    if (facts[index].lines) {
        play.score = facts[index].lines == turn ? WIN_NOW : -WIN_NOW;
        return play;
    }
    unsigned by_result[3] = {0}; /* the moves that lose, draw and win */
    for (int square = 0, digits = index; square < CLASSIC_CELLS; square++, digits /= 3) {
        if (digits % 3)
            continue;
        int next = index + CLASSIC_WEIGHTS[square] * (int)turn;
        int score = -classic_plays[next][mark_other(turn) - 1].score;
        score -= sign_of_score(score);
        by_result[sign_of_score(score) + 1] |= 1U << square;
        if (facts[next].lines)
            play.wins |= (uint16_t)(1U << square);
        if (play.best < 0 || score > play.score) {
            play.score = (int16_t)score;
            play.best = (int16_t)square;
        }
    }
    for (int result = 0; result <= sign_of_score(play.score); result++)
        play.blunders |= (uint16_t)by_result[result];
    return play;
}

/* A move only raises the index, so going down meets each board after all that follow it. */
static void solve_all_classic(void) {
    const Facts *facts = classic_table()->facts;
    for (int index = CLASSIC_BOARDS - 1; index >= 0; index--)
        for (Mark turn = MARK_X; turn <= MARK_O; turn++)
            classic_plays[index][turn - 1] = solve_classic(facts, index, turn);
}

const ClassicPlay *classic_play(int index) {
    static Once once;
    run_once(&once, solve_all_classic);
    return classic_plays[index];
}
