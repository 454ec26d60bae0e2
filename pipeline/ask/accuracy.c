#include "pipeline/ask/accuracy.h"

#include <stdlib.h>

#include "pipeline/ask/turns.h"

const Column ACCURACY_COLUMN_LIST[ACCURACY_COLUMNS] = {
    {"player", TEXT_COLUMN}, {"moves", 0},           {"blunders", 0},          {"missed_wins", 0},
    {"missed_blocks", 0},    {"illegal_moves", 0},   {"rejected_attempts", 0}, {"blunder_rate", 3},
    {"blunder_low", 3},      {"blunder_high", 3},    {"illegal_rate", 3},      {"illegal_low", 3},
    {"illegal_high", 3},     {"missed_win_rate", 3}, {"missed_block_rate", 3}, {"solved_moves", 0},
    {"win_chances", 0},      {"block_chances", 0},
};

const Measure BLUNDER_MEASURE = {"Blunder rate", .is_share = true, .value = 7, .low = 8},
              ILLEGAL_MEASURE = {"Illegal rate", .is_share = true, .value = 10, .low = 11};

typedef struct {
    const Scope *scope;
    MoveJudge *judge;
    PlayerAccuracy *rows; /* by mover */
    Mistakes *mistakes;
} AccuracyCount;

/* What one mover did in one game. */
typedef struct {
    int mover, moves, blunders, bad_moves;
} Side;

/* A game of self-play is one game of its player, and not two. */
static Side *side_of(Side sides[2], Mark mark) {
    return &sides[sides[0].mover == sides[1].mover ? 0 : mark - MARK_X];
}

static void count_bad_moves(AccuracyCount *count, const ScopeGame *game, Side sides[2]) {
    for (int i = 0; i < game->bad_move_count; i++) {
        if (!scope_has_turn(game, i))
            continue;
        Side *side = side_of(sides, turns_mark_of_bad_move(game, &game->bad_moves[i]));
        side->bad_moves++;
        if (game->bad_moves[i].was_refused)
            count->rows[side->mover].rejected_attempts++;
        else
            count->rows[side->mover].illegal_moves++;
    }
}

static void count_moves(AccuracyCount *count, const ScopeGame *game, Side sides[2]) {
    JudgedMove judged[MOVE_LIST_MAX];
    const JudgedMove *end = judged + judging_game(count->judge, game, judged);
    for (const JudgedMove *move = judged; move < end; move++) {
        Side *side = side_of(sides, move->played.before.turn);
        PlayerAccuracy *row = &count->rows[side->mover];
        side->moves++;
        side->blunders += move->quality.blunder;
        row->missed_wins += move->quality.missed_win;
        row->win_chances += move->quality.could_win;
        row->missed_blocks += move->quality.missed_block;
        row->block_chances += move->quality.had_to_block;
        if (move->quality.blunder && count->mistakes && scope_has_player(count->scope, side->mover))
            mistakes_add(count->mistakes, move->played);
    }
}

static void add_side(PlayerAccuracy *row, const ScopeGame *game, const Side *side) {
    /* Where single moves are picked, a side with none of them is not in scope. */
    bool has_legal_play = game->picks ? side->moves > 0 : game->moves.len > 0;
    row->is_in_scope |= !game->picks || side->moves || side->bad_moves;
    row->has_moves |= has_legal_play || side->bad_moves;
    row->moves += side->moves;
    rate_add_game(&row->illegal, side->moves + side->bad_moves, side->bad_moves);
    if (has_legal_play && solver_covers(game->kind->options.shape)) {
        row->has_solved_games = true;
        rate_add_game(&row->blunders, side->moves, side->blunders);
    }
}

static void count_game(void *context, const ScopeGame *game) {
    AccuracyCount *count = context;
    const League *league = &count->scope->league;
    Side sides[2] = {{.mover = accuracy_mover(league, game, MARK_X)},
                     {.mover = accuracy_mover(league, game, MARK_O)}};
    if (game->kind->is_duplicate) {
        for (int i = 0; i < 2 && !game->picks; i++)
            count->rows[sides[i].mover].is_in_scope = true;
        return;
    }
    count_bad_moves(count, game, sides);
    if (game->moves.len)
        count_moves(count, game, sides);
    for (int i = 0; i < 2; i++)
        add_side(&count->rows[sides[i].mover], game, &sides[i]);
}

static double blunder_rate(const PlayerAccuracy *row) {
    return row->blunders.moves ? (double)row->blunders.events / (double)row->blunders.moves : 2;
}

static int cleanest_first(const void *one, const void *other) {
    const PlayerAccuracy *a = one, *b = other;
    return blunder_rate(a) < blunder_rate(b)   ? -1
           : blunder_rate(a) > blunder_rate(b) ? 1
                                               : a->mover - b->mover;
}

static bool is_listed(const Scope *scope, const PlayerAccuracy *row, int mover) {
    if (!scope_has_player(scope, mover))
        return false;
    if (mover >= scope->league.players.count)
        return row->has_moves;
    return row->is_in_scope && !league_is_bye(&scope->league, mover);
}

bool accuracy_of(const Scope *scope, MoveJudge *judge, Buffer *rows, Mistakes *mistakes,
                 Error *error) {
    int movers = accuracy_mover_count(&scope->league), kept = 0;
    PlayerAccuracy *all = buffer_push(rows, (size_t)movers * sizeof *all);
    if (!all)
        return fail_memory(error);
    AccuracyCount count = {scope, judge, all, mistakes};
    bool ok = scope_scan(scope, SCAN_TURNS, count_game, &count, error) &&
              (!judge->failed || fail_memory(error));
    for (int mover = 0; ok && mover < movers; mover++)
        if (is_listed(scope, &all[mover], mover)) {
            all[kept] = all[mover];
            all[kept++].mover = mover;
        }
    rows->len = (size_t)kept * sizeof *all;
    qsort(all, (size_t)kept, sizeof *all, cleanest_first);
    return ok;
}

static Value share_of(int64_t part, int64_t whole) {
    return whole ? value_real((double)part / (double)whole) : value_null();
}

/* Writes three values, and returns the place after them. */
static Value *add_rate(Value *next, const Rate *rate) {
    RateEstimate estimate = rate->moves ? rate_estimate(rate) : (RateEstimate){0};
    const double figures[] = {estimate.value, estimate.low, estimate.high};
    for (int i = 0; i < COUNT_OF(figures); i++)
        *next++ = rate->moves ? value_real(figures[i]) : value_null();
    return next;
}

void accuracy_values(const League *league, const PlayerAccuracy *row,
                     Value values[ACCURACY_COLUMNS]) {
    int unnamed = row->mover - league->players.count;
    Value *next = values;
    *next++ = unnamed < 0 ? value_span(dict_key(&league->players, row->mover))
                          : value_string(unnamed ? "(unnamed O)" : "(unnamed X)");
    *next++ = value_int(row->moves);
    *next++ = row->has_solved_games ? value_int(row->blunders.events) : value_null();
    *next++ = value_int(row->missed_wins);
    *next++ = value_int(row->missed_blocks);
    *next++ = value_int(row->illegal_moves);
    *next++ = value_int(row->rejected_attempts);
    next = add_rate(next, &row->blunders);
    next = add_rate(next, &row->illegal);
    *next++ = share_of(row->missed_wins, row->win_chances);
    *next++ = share_of(row->missed_blocks, row->block_chances);
    *next++ = value_int(row->blunders.moves);
    *next++ = value_int(row->win_chances);
    *next = value_int(row->block_chances);
    for (int i = 1; !row->has_moves && i < ACCURACY_COLUMNS; i++)
        values[i] = value_null();
}
