#include "pipeline/report/turns.h"

static Mark mark_at(const ScopeGame *game, int ply) {
    Mark starter = game->kind->first == MARK_O ? MARK_O : MARK_X;
    return ply % 2 ? starter : mark_other(starter);
}

/* A move out of turn is not by the side whose ply it is. */
static Mark mark_of_bad_move(const ScopeGame *game, const BadMove *move) {
    if (game->players[0] == game->players[1])
        return mark_at(game, move->ply);
    return move->player == game->players[0] ? MARK_X : MARK_O;
}

void turns_read(Turns *turns, const ScopeGame *game) {
    int plies = game->moves.len ? (int)span_count(game->moves, ' ') + 1 : 0;
    plies -= plies && game->kind->last_move_is_bad;
    turns->list.len = turns->text.len = 0;
    LoggedTurn *list =
        buffer_push(&turns->list, (size_t)(game->bad_move_count + plies) * sizeof *list);
    if (!list)
        return;
    for (int i = 0; i < game->bad_move_count; i++)
        list[i].mark = mark_of_bad_move(game, &game->bad_moves[i]);
    for (int i = 0; i < plies; i++)
        list[game->bad_move_count + i].mark = mark_at(game, i + 1);
}

void turns_load_filter(const Turns *turns, const ScopeGame *game, int turn) {
    const LoggedTurn *logged = &BUFFER_ITEMS(turns->list, LoggedTurn)[turn];
    filter_read_move(turns->filter, logged->mark,
                     logged->has_row ? buffer_slice(&turns->text, logged->extra) : game->extra);
}

void turns_load_side(Turns *turns, const ScopeGame *game, Mark side) {
    filter_read_move(turns->filter, side, game->extra);
}

bool turns_finish(Turns *turns, Error *error) {
    bool ok = query_end(&turns->rows, error) && buffer_check(&turns->list, error) &&
              buffer_check(&turns->text, error) && filter_check(turns->filter, error);
    buffer_destroy(&turns->list);
    buffer_destroy(&turns->text);
    return ok;
}
