#include "pipeline/ask/turns.h"

#include <stdlib.h>

#include "pipeline/base/hash.h"

/* How many other accounts may supply a missing column. It keeps the work linear. */
enum { MOST_CONSULTED = 16 };

typedef struct {
    int64_t counted_key, key;
    Slice source, extra;
} Account;

bool turns_start(Turns *turns, LogColumns *columns, Error *error) {
    sqlite3 *db = columns->scope->db;
    *turns = (Turns){.columns = columns};
    for (int i = 0; i < log_columns_count(columns); i++) {
        const LogColumn *column = log_columns_at(columns, i);
        turns->needs_squares |=
            column->role && span_is_any(span_of(column->role->name), "move|row|col");
        turns->needs_rows |= column->varies || turns->needs_squares;
    }
    Query query = query_start(db, SQL_OTHER_ACCOUNTS, NO_VALUES);
    while (query_next(&query)) {
        Account account = {query_int(&query, 0), query_int(&query, 1), {0}, {0}};
        account.source = buffer_keep(&turns->accounts_text, query_span(&query, 2));
        account.extra = buffer_keep(&turns->accounts_text, query_span(&query, 3));
        buffer_add(&turns->accounts, &account, sizeof account);
    }
    return query_end(&query, error);
}

bool turns_finish(Turns *turns, bool ok, Error *error) {
    Buffer *buffers[] = {&turns->list,     &turns->text,          &turns->last_values,
                         &turns->accounts, &turns->accounts_text, &turns->all_extras};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    ok = ok && query_check(&turns->rows, error) && log_columns_check(turns->columns, error);
    query_free(&turns->rows);
    return ok;
}

void turns_each_account(Turns *turns, const ScopeGame *game, GameVisit visit, void *context) {
    int count = 0;
    const Account *others = turns->accounts.len
                                ? keyed_find(&turns->accounts, sizeof *others, game->key, &count)
                                : NULL;
    if (!others) {
        log_columns_read_game(turns->columns, game, game->extra);
        visit(context, game);
        return;
    }
    for (int i = -1; i < count; i++) {
        ScopeGame account = *game;
        Buffer *all = &turns->all_extras;
        if (i >= 0) {
            account.key = others[i].key;
            account.source = buffer_slice(&turns->accounts_text, others[i].source);
            account.extra = buffer_slice(&turns->accounts_text, others[i].extra);
        }
        all->len = 0;
        buffer_add_span(all, account.extra);
        buffer_add_span(all, game->extra);
        for (int j = 0; j < count && j < MOST_CONSULTED; j++)
            buffer_add_span(all, buffer_slice(&turns->accounts_text, others[j].extra));
        log_columns_read_game(turns->columns, &account, buffer_span(all));
        visit(context, &account);
    }
}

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

enum { PLY, MARK, ACCEPTED, EXTRA, ACTION };

static Query *start_rows(Turns *turns, const ScopeGame *game) {
    if (!turns->rows.db)
        turns->rows = query_start(turns->columns->scope->db, SQL_ROWS_OF_GAME, NO_VALUES);
    query_restart(&turns->rows, VALUES(value_int(game->key), value_int(turns->needs_squares)));
    return &turns->rows;
}

/* Rows and bad moves both go by ply. A row that was not played is the next bad move at its ply. */
static void match_rows(Turns *turns, const ScopeGame *game, LoggedTurn *list, int plies) {
    Span moves = game->moves;
    int bad = 0;
    for (int i = 0; turns->needs_squares && i < plies; i++)
        for (Span digits = span_take(&moves, ' '); digits.len; digits = span_after(digits, 1)) {
            int *square = &list[game->bad_move_count + i].square;
            *square = (*square < 0 ? 0 : 10 * *square) + digits.at[0] - '0';
        }
    for (Query *rows = start_rows(turns, game); query_next(rows);) {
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
            turn->square = (int)query_int(rows, ACTION);
            turn->extra = buffer_keep(&turns->text, query_span(rows, EXTRA));
        }
    }
}

int turns_read(Turns *turns, const ScopeGame *game) {
    int plies = game->moves.len ? (int)span_count(game->moves, ' ') + 1 : 0;
    plies -= plies && game->kind->last_move_is_bad;
    turns->list.len = turns->text.len = 0;
    turns->has_rows = false;
    int count = game->bad_move_count + plies;
    LoggedTurn *list = buffer_push(&turns->list, (size_t)count * sizeof *list);
    for (int i = 0; i < game->bad_move_count; i++) {
        const BadMove *move = &game->bad_moves[i];
        list[i] = (LoggedTurn){turns_mark_of_bad_move(game, move), move->ply, -1,
                               .was_refused = move->was_refused};
    }
    for (int ply = 1; ply <= plies; ply++)
        list[game->bad_move_count + ply - 1] = (LoggedTurn){mark_at(game, ply), ply, .square = -1};
    if (turns->needs_rows)
        match_rows(turns, game, list, plies);
    return count;
}

void turns_load(const Turns *turns, const ScopeGame *game, int turn) {
    const LoggedTurn *logged = &BUFFER_ITEMS(turns->list, LoggedTurn)[turn];
    bool has_own = turns->has_rows && logged->has_row;
    log_columns_read_turn(turns->columns, game, logged,
                          has_own ? buffer_slice(&turns->text, logged->extra) : game->extra);
}

void turns_load_side(Turns *turns, const ScopeGame *game, Mark side) {
    bool has_rows = false;
    turns->text.len = 0;
    for (Query *rows = start_rows(turns, game); query_next(rows);) {
        has_rows |= query_string(rows, EXTRA) != NULL;
        if (status_of_name(query_string(rows, MARK)) != (Status)side)
            continue;
        turns->text.len = 0;
        buffer_add_span(&turns->text, query_span(rows, EXTRA));
    }
    log_columns_read_turn(turns->columns, game, &(LoggedTurn){side, 1, .square = -1},
                          has_rows ? buffer_span(&turns->text) : game->extra);
}

void turns_watch(Turns *turns, const ScopeGame *game, LogColumn *column, Variation *variation) {
    uint64_t own[2] = {0}, own_or_empty[2] = {0}, last = 0; /* hashes of values */
    bool is_telling = false, lacks_value = !column->value.len;
    turns->last_values.len = 0;
    for (Query *rows = start_rows(turns, game); query_next(rows);) {
        Span value = log_columns_value_in(column, query_span(rows, EXTRA));
        uint64_t hash = hash_of(value);
        int side = span_is(query_span(rows, MARK), "O");
        is_telling |= own_or_empty[side] && own_or_empty[side] != hash;
        own_or_empty[side] = hash;
        if (!value.len)
            continue;
        variation->sides_differ |= last && last != hash;
        variation->own_differ |= own[side] && own[side] != hash;
        variation->comes_back |= own[side] == hash && last != hash;
        last = own[side] = hash;
        turns->last_values.len = 0;
        buffer_add_span(&turns->last_values, value);
    }
    variation->games += is_telling || variation->comes_back;
    if (!lacks_value)
        return;
    log_columns_set_value(column, buffer_span(&turns->last_values));
    if (column->value.at != column->room.data) {
        column->room.len = 0;
        buffer_add_span(&column->room, column->value);
        column->value = buffer_span(&column->room);
    }
}
