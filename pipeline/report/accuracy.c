#include "pipeline/report/accuracy.h"

#include <stdlib.h>

#include "ext/rules/move_list.h"
#include "ext/rules/solver.h"

const Column ACCURACY_COLUMN_LIST[ACCURACY_COLUMNS] = {
    {"player", TEXT_COLUMN}, {"moves", 0},         {"blunders", 0},          {"missed_wins", 0},
    {"missed_blocks", 0},    {"illegal_moves", 0}, {"rejected_attempts", 0},
};

/* Row 0 takes the moves of players who are not named. */
static void judge_game(void *context, const ScopeGame *logged) {
    Accuracy *rows = context;
    const Options *options = &logged->kind->options;
    MoveList list;
    Game game;
    Fault fault = FAULT_NONE;
    move_list_read(logged->moves, options->shape, options, SPELLING_ACTIONS, &list);
    game_start(&game, options->shape, options->first);
    for (int side = 0; side < 2; side++) {
        rows[logged->players[side] + 1].has_moves = true;
        rows[logged->players[side] + 1].has_solved_moves |= game.table != NULL;
    }
    for (int i = 0;
         i < list.count - logged->kind->last_move_is_bad && !game_check(&game, list.moves[i]);
         i++) {
        Accuracy *row = &rows[logged->players[game.turn - 1] + 1];
        Quality quality = solver_judge(&game, list.moves[i]);
        row->moves++;
        row->solved_moves += game.table != NULL;
        row->blunders += quality.blunder;
        row->missed_wins += quality.missed_win;
        row->missed_blocks += quality.missed_block;
        game_play(&game, &list.moves[i], 1, &fault);
    }
}

static bool add_faults(const Scope *scope, Accuracy *rows, Error *error) {
    Query faults = query_start(scope->db, SQL_FAULTS_BY_PLAYER, NO_VALUES);
    while (query_next(&faults)) {
        Accuracy *row = &rows[dict_find(&scope->league.players, query_span(&faults, 0)) + 1];
        row->has_moves = true;
        row->illegal_moves = query_int(&faults, 1);
        row->rejected_attempts = query_int(&faults, 2);
    }
    return query_end(&faults, error);
}

static double blunder_rate(const Accuracy *row) {
    return row->solved_moves ? (double)row->blunders / (double)row->solved_moves : 2;
}

static int cleanest_first(const void *one, const void *other) {
    double a = blunder_rate(one), b = blunder_rate(other);
    return a < b   ? -1
           : a > b ? 1
                   : ((const Accuracy *)one)->player - ((const Accuracy *)other)->player;
}

bool accuracy_of(const Scope *scope, Buffer *rows, Error *error) {
    const League *league = &scope->league;
    Accuracy *all = buffer_push(rows, ((size_t)league->players.count + 1) * sizeof *all);
    if (!all)
        return fail_memory(error);
    if (!scope_scan(scope, judge_game, all, error) || !add_faults(scope, all, error))
        return false;
    for (int i = 0; i < 2 * league_meeting_count(league);
         i++) /* `player` marks, for now, those who met someone */
        all[league_meetings(league)[i / 2].players[i % 2] + 1].player = 1;
    int kept = 0;
    for (int player = 0; player < league->players.count; player++)
        if (!scope->where_count || all[player + 1].player || all[player + 1].has_moves) {
            all[kept] = all[player + 1];
            all[kept++].player = player;
        }
    rows->len = (size_t)kept * sizeof *all;
    qsort(all, (size_t)kept, sizeof *all, cleanest_first);
    return true;
}

void accuracy_values(const League *league, const Accuracy *row, Value values[ACCURACY_COLUMNS]) {
    const int64_t counts[] = {row->moves,         row->blunders,      row->missed_wins,
                              row->missed_blocks, row->illegal_moves, row->rejected_attempts};
    values[0] = value_span(dict_key(&league->players, row->player));
    for (int i = 0; i < COUNT_OF(counts); i++)
        values[i + 1] = row->has_moves ? value_int(counts[i]) : value_null();
    if (!row->has_solved_moves)
        values[2] = value_null();
}
