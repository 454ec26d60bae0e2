#include "pipeline/report/judging.h"

/*
 * The empty squares on which each side would complete a line. solver_judge looks at the whole board
 * to find them, which is slow on a large one; a move can only add those next to its own runs.
 */
typedef struct {
    uint8_t marks[BOARD_MAX_CELLS]; /* MARK_X | MARK_O */
    int counts[3];                  /* by Mark */
} Threats;

typedef struct {
    int row, col, down, right;
} Ray;

/* The square that the ray is on, or -1 off the board. */
static int square_of(const Ray *ray, Shape shape) {
    bool is_on = (unsigned)ray->row < shape.rows && (unsigned)ray->col < shape.cols;
    return is_on ? ray->row * shape.cols + ray->col : -1;
}

/* Steps to the first square ahead that does not hold `mark`, and counts those that did. */
static int pass_run(Ray *ray, const Board *board, Mark mark) {
    for (int length = 0;; length++) {
        ray->row += ray->down;
        ray->col += ray->right;
        int square = square_of(ray, board->shape);
        if (square < 0 || board->cells[square] != mark)
            return length;
    }
}

static void update_threats(Threats *threats, const Board *board, int square) {
    static const int DIRECTIONS[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    Mark mark = board->cells[square];
    int row = square / board->shape.cols, col = square % board->shape.cols;
    for (Mark side = MARK_X; side <= MARK_O; side++)
        threats->counts[side] -= (threats->marks[square] & side) != 0;
    for (int i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        int down = DIRECTIONS[i][0], right = DIRECTIONS[i][1];
        Ray ends[2] = {{row, col, down, right}, {row, col, -down, -right}};
        int run = 1 + pass_run(&ends[0], board, mark) + pass_run(&ends[1], board, mark);
        for (Ray *end = ends; end < ends + 2; end++) {
            int gap = square_of(end, board->shape);
            if (gap >= 0 && !board->cells[gap] && !(threats->marks[gap] & mark) &&
                run + 1 + pass_run(end, board, mark) >= board->shape.k) {
                threats->marks[gap] |= (uint8_t)mark;
                threats->counts[mark]++;
            }
        }
    }
}

static Quality judge_by_threats(const Threats *threats, Mark mover, int square) {
    Mark opponent = mark_other(mover);
    if (threats->counts[mover])
        return (Quality){.missed_win = !(threats->marks[square] & mover)};
    return (Quality){.missed_block =
                         threats->counts[opponent] && !(threats->marks[square] & opponent)};
}

typedef struct {
    bool is_known;
    Quality quality;
} KnownQuality;

/* There are few moves on 3x3, and each comes up again and again. */
static Quality judge_by_solver(const Game *game, Move move) {
    static KnownQuality memory[CLASSIC_BOARDS][2][CLASSIC_CELLS];
    KnownQuality *known = &memory[game->index][game->turn - 1][move.action];
    if (!known->is_known) {
        known->quality = solver_judge(game, move);
        known->is_known = true;
    }
    return known->quality;
}

int judging_replay(const ScopeGame *logged, JudgedMove judged[MOVE_LIST_MAX]) {
    const Options *options = &logged->kind->options;
    MoveList list;
    Game game;
    Threats threats;
    Fault fault = FAULT_NONE;
    int count = 0;
    move_list_read(logged->moves, options->shape, options, SPELLING_ACTIONS, &list);
    game_start(&game, options->shape, options->first);
    bool is_solved = game.table;
    if (!is_solved)
        threats = (Threats){0};
    for (int i = 0;
         i < list.count - logged->kind->last_move_is_bad && !game_check(&game, list.moves[i]);
         i++) {
        int square = list.moves[i].action;
        if (scope_has_turn(logged, logged->bad_move_count + i))
            judged[count++] =
                (JudgedMove){{(int16_t)game.index, (uint8_t)game.turn, (uint8_t)square},
                             is_solved ? judge_by_solver(&game, list.moves[i])
                                       : judge_by_threats(&threats, game.turn, square)};
        game_play(&game, &list.moves[i], 1, &fault);
        if (!is_solved)
            update_threats(&threats, &game.board, square);
    }
    return count;
}
