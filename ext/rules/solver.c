#include "ext/rules/solver.h"

#include "ext/rules/classic_play.h"

static bool wins_at_all(Search *search, Bitboard position, Mark side) {
    return search_wins(search, position, side, BITBOARD_MAX_MOVES);
}

Status solver_value(Search *search, const Game *game) {
    Mark mover = game->turn, opponent = mark_other(mover);
    if (game->status != STATUS_UNFINISHED)
        return game->status;
    if (game->table) {
        int score = classic_play(game->index, mover)->score;
        return score == 0 ? STATUS_DRAW : (Status)(score > 0 ? mover : opponent);
    }
    Bitboard position = bitboard_of(&game->board, mover);
    if (wins_at_all(search, position, mover))
        return (Status)mover;
    return wins_at_all(search, position, opponent) ? (Status)opponent : STATUS_DRAW;
}

/* The lowest move after which it is `wanted` that `side` wins within `moves`. There must be one. */
static int lowest_move(Search *search, Bitboard position, Mark side, int moves, bool wanted) {
    Squares taken = position.marks[0] | position.marks[1];
    int square = 0;
    while (taken >> square & 1 ||
           search_wins(search, bitboard_after(position, square), side, moves) != wanted)
        square++;
    return square;
}

int solver_best_move(Search *search, const Game *game) {
    if (game->table)
        return classic_play(game->index, game->turn)->best;
    Bitboard position = bitboard_of(&game->board, game->turn);
    Status value = solver_value(search, game);
    if (value == STATUS_DRAW)
        return lowest_move(search, position, mark_other(game->turn), BITBOARD_MAX_MOVES, false);
    Mark winner = (Mark)value;
    int too_few = 0;
    while (!search_wins(search, position, winner, too_few + 1))
        too_few++;
    /* After the winner's best move, that many moves are enough. After the loser's, they are not. */
    return lowest_move(search, position, winner, too_few, winner == game->turn);
}

bool solver_is_blunder(Search *search, const Game *game, Move move) {
    Mark mover = game_mover(game, move), opponent = mark_other(mover);
    if (game->table)
        return classic_play(game->index, mover)->moves[move.action].blunder;
    Bitboard before = bitboard_of(&game->board, mover), after = bitboard_after(before, move.action);
    if (wins_at_all(search, after, opponent))
        return !wins_at_all(search, before, opponent);
    return !wins_at_all(search, after, mover) && wins_at_all(search, before, mover);
}
