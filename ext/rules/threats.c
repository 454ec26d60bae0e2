#include "ext/rules/threats.h"

#include "ext/rules/classic_play.h"

void threats_start(Threats *threats, const Game *game) {
    if (game->table)
        return;
    int cells = shape_cells(game->board.shape);
    bool any_move_wins = game->board.shape.k == 1;
    memset(threats->marks, any_move_wins ? MARK_X | MARK_O : MARK_NONE, (size_t)cells);
    threats->counts[MARK_X] = threats->counts[MARK_O] = any_move_wins ? cells : 0;
}

void threats_update(Threats *threats, const Game *game, int square) {
    if (game->table)
        return;
    for (Mark side = MARK_X; side <= MARK_O; side++)
        threats->counts[side] -= (threats->marks[square] & side) != 0;
    Mark mark = game->board.cells[square];
    int gaps[REFEREE_MOST_GAPS];
    int count = referee_winning_gaps(&game->board, square, gaps);
    for (int i = 0; i < count; i++) {
        threats->counts[mark] += !(threats->marks[gaps[i]] & mark);
        threats->marks[gaps[i]] |= (uint8_t)mark;
    }
}

typedef struct {
    bool anywhere, here;
} Wins;

static Wins wins_of(const Threats *threats, const Game *game, Mark side, int square) {
    if (!game->table)
        return (Wins){threats->counts[side] > 0, threats->marks[square] & side};
    unsigned wins = classic_play(game->index)[side - 1].wins;
    return (Wins){wins != 0, wins >> square & 1};
}

Quality threats_judge(const Threats *threats, const Game *game, Move move) {
    Mark mover = game_mover(game, move);
    Wins own = wins_of(threats, game, mover, move.action);
    Wins other = wins_of(threats, game, mark_other(mover), move.action);
    bool had_to_block = !own.anywhere && other.anywhere;
    return (Quality){.could_win = own.anywhere,
                     .missed_win = own.anywhere && !own.here,
                     .had_to_block = had_to_block,
                     .missed_block = had_to_block && !other.here};
}
