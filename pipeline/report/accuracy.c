#include "pipeline/report/accuracy.h"

#include <stdlib.h>

#include "pipeline/report/judging.h"

const Column ACCURACY_COLUMN_LIST[ACCURACY_COLUMNS] = {
    {"player", TEXT_COLUMN}, {"moves", 0},         {"blunders", 0},          {"missed_wins", 0},
    {"missed_blocks", 0},    {"illegal_moves", 0}, {"rejected_attempts", 0}, {"blunder_rate", 3},
    {"blunder_low", 3},      {"blunder_high", 3},  {"illegal_rate", 3},
};

const uint8_t ACCURACY_SPARE_COLUMNS[ACCURACY_COLUMNS] = {
    [5] = SPARE_IF_EMPTY, [6] = SPARE_IF_EMPTY, [10] = SPARE_IF_EMPTY};

typedef struct {
    int player;           /* the only one to count, or EVERY_PLAYER */
    PlayerAccuracy *rows; /* by player; the row before the first takes those with no name */
    Dict *blunders;
    bool out_of_memory;
} Judge;

static void count_bad_moves(Judge *judge, const ScopeGame *game) {
    for (int i = 0; i < game->bad_move_count; i++) {
        if (!scope_has_turn(game, i))
            continue;
        PlayerAccuracy *row = &judge->rows[game->bad_moves[i].player];
        row->is_in_scope = row->has_moves = true;
        ++*(game->bad_moves[i].was_refused ? &row->rejected_attempts : &row->illegal_moves);
    }
}

static void count_blunder(Judge *judge, ClassicMove move) {
    int64_t *count = dict_put(judge->blunders, KEY_OF(move));
    judge->out_of_memory |= !count;
    if (count)
        ++*count;
}

static void count_moves(Judge *judge, const ScopeGame *game) {
    JudgedMove judged[MOVE_LIST_MAX];
    int count = judging_replay(game, judged), moves[2] = {0}, blunders[2] = {0};
    bool is_solved = shape_is_classic(game->kind->options.shape);
    bool is_self_play = game->players[0] == game->players[1]; /* which is one game, not two */
    for (const JudgedMove *move = judged; move < judged + count; move++) {
        int side = is_self_play ? 0 : move->move.mover - 1, player = game->players[side];
        moves[side]++;
        blunders[side] += move->quality.blunder;
        judge->rows[player].missed_wins += move->quality.missed_win;
        judge->rows[player].missed_blocks += move->quality.missed_block;
        if (move->quality.blunder && (judge->player == EVERY_PLAYER || judge->player == player))
            count_blunder(judge, move->move);
    }
    for (int side = 0; side < 2; side++) {
        PlayerAccuracy *row = &judge->rows[game->players[side]];
        if (game->picks && !moves[side])
            continue;
        row->is_in_scope = row->has_moves = true;
        row->has_solved_moves |= is_solved;
        row->moves += moves[side];
        if (is_solved)
            rate_add_game(&row->blunders, moves[side], blunders[side]);
    }
}

static void judge_game(void *context, const ScopeGame *game) {
    Judge *judge = context;
    for (int side = 0; side < 2 && !game->picks; side++)
        judge->rows[game->players[side]].is_in_scope = true;
    if (game->kind->is_duplicate)
        return;
    count_bad_moves(judge, game);
    if (game->moves.len)
        count_moves(judge, game);
}

static double blunder_rate(const PlayerAccuracy *row) {
    return row->blunders.moves ? (double)row->blunders.events / (double)row->blunders.moves : 2;
}

static int cleanest_first(const void *one, const void *other) {
    const PlayerAccuracy *a = one, *b = other;
    return blunder_rate(a) < blunder_rate(b)   ? -1
           : blunder_rate(a) > blunder_rate(b) ? 1
                                               : a->player - b->player;
}

bool accuracy_of(const Scope *scope, Accuracy *accuracy, Error *error) {
    const League *league = &scope->league;
    *accuracy = (Accuracy){.blunders = DICT_OF(int64_t)};
    PlayerAccuracy *all =
        buffer_push(&accuracy->rows, ((size_t)league->players.count + 1) * sizeof *all);
    if (!all)
        return fail_memory(error);
    Judge judge = {scope->player, all + 1, &accuracy->blunders, false};
    bool ok = scope_scan(scope, SCAN_TURNS, judge_game, &judge, error) &&
              (!judge.out_of_memory || fail_memory(error));
    int kept = 0;
    for (int player = 0; ok && player < league->players.count; player++)
        if (judge.rows[player].is_in_scope && !league_is_bye(league, player) &&
            (scope->player == EVERY_PLAYER || scope->player == player)) {
            all[kept] = judge.rows[player];
            all[kept++].player = player;
        }
    accuracy->rows.len = (size_t)kept * sizeof *all;
    qsort(all, (size_t)kept, sizeof *all, cleanest_first);
    return ok;
}

void accuracy_destroy(Accuracy *accuracy) {
    buffer_destroy(&accuracy->rows);
    dict_destroy(&accuracy->blunders);
}

void accuracy_values(const League *league, const PlayerAccuracy *row,
                     Value values[ACCURACY_COLUMNS]) {
    enum { BLUNDERS = 2, BLUNDER_RATE = 7, BLUNDER_LOW, BLUNDER_HIGH, ILLEGAL_RATE };
    const int64_t counts[] = {row->moves,         row->blunders.events, row->missed_wins,
                              row->missed_blocks, row->illegal_moves,   row->rejected_attempts};
    int64_t bad = row->illegal_moves + row->rejected_attempts;
    values[0] = value_span(dict_key(&league->players, row->player));
    for (int i = 1; i < ACCURACY_COLUMNS; i++)
        values[i] =
            row->has_moves && i <= COUNT_OF(counts) ? value_int(counts[i - 1]) : value_null();
    if (!row->has_solved_moves)
        values[BLUNDERS] = value_null();
    if (row->blunders.moves) {
        RateEstimate rate = rate_estimate(&row->blunders);
        values[BLUNDER_RATE] = value_real(rate.value);
        values[BLUNDER_LOW] = value_real(rate.low);
        values[BLUNDER_HIGH] = value_real(rate.high);
    }
    if (row->moves + bad)
        values[ILLEGAL_RATE] = value_real((double)bad / (double)(row->moves + bad));
}
