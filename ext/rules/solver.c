#include "ext/rules/solver.h"

#include "ext/rules/once.h"

enum { WIN_NOW = CLASSIC_CELLS + 1 };

typedef struct {
    int16_t score; /* for the side to move: above 0 wins, and the sooner the higher */
    int16_t best;  /* a square, or -1 */
    uint16_t wins; /* a bit for each square that completes a line for that side */
} Solution;

static Solution solutions[CLASSIC_BOARDS][2];

static Solution *solution_of(int index, Mark turn) {
    return &solutions[index][turn - 1];
}

static Solution solve(const Facts *facts, int index, Mark turn) {
    Solution solution = {.best = -1};
    if (facts[index].lines) {
        solution.score = facts[index].lines == turn ? WIN_NOW : -WIN_NOW;
        return solution;
    }
    for (int square = 0, digits = index; square < CLASSIC_CELLS; square++, digits /= 3) {
        if (digits % 3)
            continue;
        int next = index + CLASSIC_WEIGHTS[square] * (int)turn;
        int score = -solution_of(next, mark_other(turn))->score;
        score -= (score > 0) - (score < 0);
        if (facts[next].lines)
            solution.wins |= (uint16_t)(1U << square);
        if (solution.best < 0 || score > solution.score) {
            solution.score = (int16_t)score;
            solution.best = (int16_t)square;
        }
    }
    return solution;
}

/* A move only raises the index, so going down meets each board after all that follow it. */
static void solve_all(void) {
    const Facts *facts = classic_table()->facts;
    for (int index = CLASSIC_BOARDS - 1; index >= 0; index--)
        for (Mark turn = MARK_X; turn <= MARK_O; turn++)
            *solution_of(index, turn) = solve(facts, index, turn);
}

static const Solution *solved(int index, Mark turn) {
    static Once once;
    run_once(&once, solve_all);
    return solution_of(index, turn);
}

Status solver_value(const Game *game) {
    if (!game->table)
        return STATUS_NONE;
    int score = solved(game->index, game->turn)->score;
    return score == 0 ? STATUS_DRAW : (Status)(score > 0 ? game->turn : mark_other(game->turn));
}

int solver_best(const Game *game) {
    return solved(game->index, game->turn)->best;
}

static bool wins_at(const Game *game, int square, Mark mark) {
    if (game->table)
        return solution_of(game->index, mark)->wins >> square & 1;
    return !game->board.cells[square] && referee_makes_line(&game->board, square, mark);
}

static bool can_win(const Game *game, Mark mark) {
    if (game->table)
        return solution_of(game->index, mark)->wins != 0;
    for (int square = 0; square < shape_cells(game->board.shape); square++)
        if (wins_at(game, square, mark))
            return true;
    return false;
}

static int sign_of_score(int score) {
    return (score > 0) - (score < 0);
}

Quality solver_judge(const Game *game, Move move) {
    Mark mover = game_mover(game, move), opponent = mark_other(mover);
    Quality quality = {0};
    if (game->table) {
        int before = solved(game->index, mover)->score;
        int after =
            -solution_of(game->index + CLASSIC_WEIGHTS[move.action] * (int)mover, opponent)->score;
        quality.blunder = sign_of_score(after) < sign_of_score(before);
    }
    if (can_win(game, mover))
        quality.missed_win = !wins_at(game, move.action, mover);
    else
        quality.missed_block = can_win(game, opponent) && !wins_at(game, move.action, opponent);
    return quality;
}
