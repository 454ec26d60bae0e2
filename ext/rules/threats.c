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

static WinAtOnce win_at_once(const Threats *threats, Mark side, int square) {
    return (WinAtOnce){threats->counts[side] > 0, threats->marks[square] & side};
}

Quality threats_judge(const Threats *threats, const Game *game, Move move) {
    Mark mover = game_mover(game, move);
    if (game->table)
        return classic_play(game->index, mover)->moves[move.action];
    return quality_of_wins(win_at_once(threats, mover, move.action),
                           win_at_once(threats, mark_other(mover), move.action));
}
