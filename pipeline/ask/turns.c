#include "pipeline/ask/turns.h"

static Mark mark_at(const ScopeGame *game, int ply) {
    Mark starter = game->kind->first == MARK_O ? MARK_O : MARK_X;
    return ply % 2 ? starter : mark_other(starter);
}

/* A move out of turn is not by the side whose ply it is. */
Mark turns_mark_of_bad_move(const ScopeGame *game, const BadMove *move) {
    if (move->unnamed)
        return move->unnamed;
    if (game->players[0] == game->players[1])
        return mark_at(game, move->ply);
    return move->player == game->players[0] ? MARK_X : MARK_O;
}

enum { PLY, MARK, ACCEPTED, EXTRA };

static bool needs_rows(const Filter *filter) {
    for (int i = 0; i < filter_column_count(filter); i++)
        if (filter_column(filter, i)->varies && filter_column(filter, i)->is_logged)
            return true;
    return false;
}

static void start_rows(Turns *turns, const ScopeGame *game) {
    if (!turns->rows.db)
        turns->rows = query_start(turns->filter->db, SQL_ROWS_OF_GAME, NO_VALUES);
    query_restart(&turns->rows, VALUES(value_int(game->key)));
}

/* Rows and bad moves both go by ply. A row that was not played is the next bad move at its ply. */
static void match_rows(Turns *turns, const ScopeGame *game, LoggedTurn *list, int plies) {
    Query *rows = &turns->rows;
    int bad = 0;
    for (start_rows(turns, game); query_next(rows);) {
        int64_t ply = query_int(rows, PLY);
        LoggedTurn *turn = NULL;
        while (bad < game->bad_move_count && game->bad_moves[bad].ply < ply)
            bad++;
        if (query_int(rows, ACCEPTED) && ply >= 1 && ply <= plies)
            turn = &list[game->bad_move_count + ply - 1];
        else if (bad < game->bad_move_count && game->bad_moves[bad].ply == ply)
            turn = &list[bad++];
        turns->has_rows |= query_string(rows, EXTRA) != NULL;
        if (turn && !turn->has_row) {
            turn->has_row = true;
            turn->extra = buffer_keep(&turns->text, query_span(rows, EXTRA));
        }
    }
}

void turns_read(Turns *turns, const ScopeGame *game) {
    int plies = game->moves.len ? (int)span_count(game->moves, ' ') + 1 : 0;
    plies -= plies && game->kind->last_move_is_bad;
    turns->list.len = turns->text.len = 0;
    turns->has_rows = false;
    LoggedTurn *list =
        buffer_push(&turns->list, (size_t)(game->bad_move_count + plies) * sizeof *list);
    if (!list)
        return;
    for (int i = 0; i < game->bad_move_count; i++)
        list[i].mark = turns_mark_of_bad_move(game, &game->bad_moves[i]);
    for (int i = 0; i < plies; i++)
        list[game->bad_move_count + i].mark = mark_at(game, i + 1);
    if (needs_rows(turns->filter))
        match_rows(turns, game, list, plies);
}

void turns_load_filter(const Turns *turns, const ScopeGame *game, int turn) {
    const LoggedTurn *logged = &BUFFER_ITEMS(turns->list, LoggedTurn)[turn];
    bool has_own = turns->has_rows && logged->has_row;
    filter_read_move(turns->filter, logged->mark,
                     has_own ? buffer_slice(&turns->text, logged->extra) : game->extra);
}

void turns_load_side(Turns *turns, const ScopeGame *game, Mark side) {
    bool has_rows = false;
    turns->text.len = 0;
    for (start_rows(turns, game); query_next(&turns->rows);) {
        has_rows |= query_string(&turns->rows, EXTRA) != NULL;
        if (status_of_name(query_string(&turns->rows, MARK)) != (Status)side)
            continue;
        turns->text.len = 0;
        buffer_add_span(&turns->text, query_span(&turns->rows, EXTRA));
    }
    filter_read_move(turns->filter, side, has_rows ? buffer_span(&turns->text) : game->extra);
}

bool turns_finish(Turns *turns, Error *error) {
    bool ok = query_end(&turns->rows, error) && buffer_check(&turns->list, error) &&
              buffer_check(&turns->text, error) && filter_check(turns->filter, error);
    buffer_destroy(&turns->list);
    buffer_destroy(&turns->text);
    return ok;
}
