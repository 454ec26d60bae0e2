/* How well each player moves, and the positions in which blunders are made most often. */
#include <stdlib.h>

#include "ext/rules/board_read.h"
#include "pipeline/ask/inquiry.h"
#include "pipeline/ask/means.h"
#include "pipeline/ask/repetition.h"
#include "pipeline/ask/stats/rate.h"
#include "pipeline/base/text.h"

enum { OWN_COLUMNS = 18, MOST_DRAWN = 12, MOST_DRAWN_ON_A_PAGE = 8 };

typedef struct {
    int mover;
    bool is_in_scope, has_moves, has_solved_games;
    int64_t moves, illegal_moves, rejected_attempts;
    int64_t missed_wins, win_chances, missed_blocks, block_chances;
    Rate blunders; /* over the moves on boards that the solver covers */
    Rate illegal;  /* illegal moves and rejected attempts, over all tries */
} PlayerAccuracy;

typedef struct {
    Inquiry *inquiry;
    PlayerAccuracy *rows; /* by mover */
    Mistakes *mistakes;   /* or NULL */
    int64_t unstarted;    /* games with moves, in which nothing shows who started */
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
    const JudgedMove *end = judged + judging_game(&count->inquiry->judge, game, judged);
    for (const JudgedMove *move = judged; move < end; move++) {
        Side *side = side_of(sides, move->played.before.turn);
        PlayerAccuracy *row = &count->rows[side->mover];
        side->moves++;
        side->blunders += move->quality.blunder;
        row->missed_wins += move->quality.missed_win;
        row->win_chances += move->quality.could_win;
        row->missed_blocks += move->quality.missed_block;
        row->block_chances += move->quality.had_to_block;
        if (move->quality.blunder && count->mistakes &&
            scope_has_player(&count->inquiry->scope, side->mover))
            mistakes_add(count->mistakes, move->played);
    }
}

static void add_side(PlayerAccuracy *row, const ScopeGame *game, const Side *side) {
    /* Where single moves are picked, a side with none of them is not in scope. */
    bool has_legal_play = game->turns.len ? side->moves > 0 : game->moves.len > 0;
    row->is_in_scope |= !game->turns.len || side->moves || side->bad_moves;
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
    const League *league = &count->inquiry->scope.league;
    Side sides[2] = {{.mover = mover_of(league, game, MARK_X)},
                     {.mover = mover_of(league, game, MARK_O)}};
    if (game->kind->is_duplicate || (game->moves.len && !game->kind->first)) {
        count->unstarted += !game->kind->is_duplicate;
        for (int i = 0; i < 2 && !game->turns.len; i++)
            count->rows[sides[i].mover].is_in_scope = true;
        return;
    }
    count_bad_moves(count, game, sides);
    if (game->moves.len)
        count_moves(count, game, sides);
    for (int i = 0; i < 2; i++)
        add_side(&count->rows[sides[i].mover], game, &sides[i]);
}

/* Free the rows even if this fails. */
static bool count_games(AccuracyCount *count, Table *table, Error *error) {
    const Scope *scope = &count->inquiry->scope;
    count->rows = memory_new((size_t)mover_count(&scope->league) * sizeof *count->rows);
    bool ok = scope_scan(scope, SCAN_TURNS, count_game, count, error);
    if (count->unstarted)
        table_remark(table,
                     "Left out: the moves of %s game%s, as nothing shows who started, and so whose "
                     "they are.",
                     COUNTED(count->unstarted));
    return ok;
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

static Value share_of(int64_t part, int64_t whole) {
    return whole ? value_real((double)part / (double)whole) : value_null();
}

/* Writes three values, and returns the place after them. */
static Value *add_rate(Value *next, const Rate *rate, double share) {
    RateEstimate estimate = rate->moves ? rate_estimate(rate, share) : (RateEstimate){0};
    const double figures[] = {estimate.value, estimate.low, estimate.high};
    for (int i = 0; i < COUNT_OF(figures); i++)
        *next++ = rate->moves ? value_real(figures[i]) : value_null();
    return next;
}

static void fill_values(const Inquiry *inquiry, const PlayerAccuracy *row, Value *values) {
    int unnamed = row->mover - inquiry->scope.league.players.count;
    double share = study_share(inquiry->study, row->mover);
    Value *next = values;
    *next++ = unnamed < 0 ? inquiry_name(inquiry, row->mover)
                          : value_string(unnamed ? "(unnamed O)" : "(unnamed X)");
    *next++ = value_int(row->moves);
    *next++ = row->has_solved_games ? value_int(row->blunders.events) : value_null();
    *next++ = value_int(row->missed_wins);
    *next++ = value_int(row->missed_blocks);
    *next++ = value_int(row->illegal_moves);
    *next++ = value_int(row->rejected_attempts);
    next = add_rate(next, &row->blunders, share);
    next = add_rate(next, &row->illegal, share);
    *next++ = share_of(row->missed_wins, row->win_chances);
    *next++ = share_of(row->missed_blocks, row->block_chances);
    *next++ = value_int(row->blunders.moves);
    *next++ = value_int(row->win_chances);
    *next = value_int(row->block_chances);
    for (int i = 1; !row->has_moves && i < OWN_COLUMNS; i++)
        values[i] = value_null();
}

typedef struct {
    Means means;
    bool any_moves, any_named, any_unsolved;
} Accuracy;

static bool add_accuracy(Inquiry *inquiry, Table *table, void *state, Error *error) {
    Accuracy *seen = state;
    const Scope *scope = &inquiry->scope;
    AccuracyCount count = {inquiry, .mistakes = inquiry->blunders};
    bool ok = count_games(&count, table, error) && means_count(&seen->means, scope, error);
    Value *values = memory_new((size_t)table_column_count(table) * sizeof *values);
    int kept = 0;
    for (int mover = 0; ok && mover < mover_count(&scope->league); mover++)
        if (is_listed(scope, &count.rows[mover], mover)) {
            count.rows[kept] = count.rows[mover];
            seen->any_moves |= count.rows[kept].has_moves;
            count.rows[kept++].mover = mover;
        }
    qsort(count.rows, (size_t)kept, sizeof *count.rows, cleanest_first);
    for (int i = 0; i < kept && (seen->any_moves || table->format != FORMAT_HTML); i++) {
        const PlayerAccuracy *row = &count.rows[i];
        seen->any_named |= row->mover < scope->league.players.count;
        seen->any_unsolved |= row->blunders.moves < row->moves;
        fill_values(inquiry, row, values);
        means_fill(&seen->means, row->mover, values + OWN_COLUMNS);
        table_add(table, values);
    }
    if (!inquiry->keeps_slice)
        repetition_write(&inquiry->study->scope.league, &inquiry->study->shares, &table->remarks);
    free(values);
    free(count.rows);
    return ok;
}

static bool ask_accuracy(Inquiry *inquiry, Table *table, Error *error) {
    Accuracy seen = {0};
    bool ok =
        means_start(&seen.means, inquiry, table, error) &&
        inquiry_answer(inquiry, table, NEEDS_SHARES | MIXES_BOARDS, add_accuracy, &seen, error);
    ok = means_finish(&seen.means, table, ok, error);
    if (seen.any_moves && !seen.any_named && !inquiry->keeps_slice)
        table_remark(table,
                     "No player is named. If the log has names, read it with --map player=COLUMN "
                     "(who made each move), or --map x=COLUMN --map o=COLUMN.");
    if (seen.any_unsolved)
        table_remark(table,
                     "Blunders are known only on boards of up to %d squares, so their rate is over "
                     "the moves on those.",
                     SOLVER_MAX_CELLS);
    if (!seen.any_moves && !inquiry->keeps_slice)
        table_remark(table, "These games have no moves to judge.");
    else if (table->is_on_screen && !table->wanted)
        table_remark(table,
                     "There are more columns: --format csv prints all, and --columns picks some.");
    return ok;
}

static const Column ACCURACY_COLUMNS[OWN_COLUMNS + 1] = {
    {"player", TEXT_COLUMN, NEVER_SPARE},
    {"moves", 0, NEVER_SPARE},
    {"blunders", 0, NEVER_SPARE},
    {"missed_wins", 0, NEVER_SPARE},
    {"missed_blocks", 0, NEVER_SPARE},
    {"illegal_moves", 0, SPARE_IF_EMPTY},
    {"rejected_attempts", 0, SPARE_IF_EMPTY},
    {"blunder_rate", 3, NEVER_SPARE},
    {"blunder_low", 3, NEVER_SPARE},
    {"blunder_high", 3, NEVER_SPARE},
    {"illegal_rate", 3, SPARE_IF_EMPTY},
    {"illegal_low", 3, SPARE_ALWAYS},
    {"illegal_high", 3, SPARE_ALWAYS},
    {"missed_win_rate", 3, SPARE_ALWAYS},
    {"missed_block_rate", 3, SPARE_ALWAYS},
    {"solved_moves", 0, SPARE_ALWAYS},
    {"win_chances", 0, SPARE_ALWAYS},
    {"block_chances", 0, SPARE_ALWAYS},
};

static const PageColumn ACCURACY_PAGE[] = {
    {"player", "Player", "name", 0},
    {"blunder_rate", "Blunder rate", "key", SHOW_PERCENT | SHOW_IF_KNOWN},
    {"blunder_low", "95% interval", "quiet", SHOW_PERCENT | SHOW_RANGE | SHOW_IF_KNOWN},
    {"blunders", "Blunders", "wide", SHOW_IF_KNOWN},
    {"moves", "Moves", "", 0},
    {"missed_wins", "Missed wins", "wide", 0},
    {"missed_blocks", "Missed blocks", "wide", 0},
    {"illegal_moves", "Illegal moves", "wide", SHOW_IF_ANY},
    {"rejected_attempts", "Refused attempts", "wide", SHOW_IF_ANY},
    {0},
};

const Question ASK_ACCURACY = {
    {ACCURACY_COLUMNS,
     {{"Blunder rate", .is_share = true, .value = 7, .low = 8},
      {"Illegal rate", .is_share = true, .value = 10, .low = 11, .is_spare = true}},
     .id = "accuracy",
     .title = "Accuracy",
     .intro = "A blunder makes the mover's result worse under perfect play.",
     .more = "players. <code>ttt accuracy</code> lists them all.",
     .page = ACCURACY_PAGE},
    COUNTS_MOVES,
    ask_accuracy,
};

enum { BOARD, MOVER, ACTION, COUNT, POSITIONS };

static void add_mistake(Inquiry *inquiry, Table *table, Query *row) {
    Picture picture = {.square = (int)query_int(row, ACTION),
                       .mover = (Mark)query_int(row, MOVER),
                       .is_blunder = true};
    if (!board_read(query_span(row, BOARD), &(Options){0}, &picture.board, NULL))
        return;
    picture.best = judging_best(&inquiry->judge, bitboard_of(&picture.board, picture.mover));
    if (table_takes_pictures(table)) {
        int used = snprintf(picture.captions[0], CAPTION_SIZE, "%.13s blunder%s",
                            COUNTED(query_int(row, COUNT)));
        if (!shape_is_classic(picture.board.shape))
            snprintf(picture.captions[0] + used, CAPTION_SIZE - (size_t)used, ", k = %d",
                     picture.board.shape.k);
        snprintf(picture.captions[1], CAPTION_SIZE, "%c on %d; best %d", mark_letter(picture.mover),
                 picture.square, picture.best);
        table_add_picture(table, &picture);
    }
    table_add(table,
              (Value[]){query_value(row, BOARD), value_int(picture.square), value_int(picture.best),
                        query_value(row, COUNT), value_string(status_name((Status)picture.mover))});
}

static bool add_mistakes(Inquiry *inquiry, Table *table, void *state, Error *error) {
    Mistakes own = NO_MISTAKES, *mistakes = inquiry->blunders ? inquiry->blunders : &own;
    AccuracyCount count = {inquiry, .mistakes = &own};
    int64_t most = table->format == FORMAT_HTML ? MOST_DRAWN_ON_A_PAGE
                   : table_takes_pictures(table) && !flags_find(inquiry->flags, "all") ? MOST_DRAWN
                                                                                       : INT64_MAX;
    bool ok = inquiry->blunders || count_games(&count, table, error);
    (void)state;
    free(count.rows);
    mistakes_sort(mistakes);
    for (int64_t shown = 1; ok && shown <= most && query_next(&mistakes->query); shown++) {
        add_mistake(inquiry, table, &mistakes->query);
        table->left_out += shown == most ? query_int(&mistakes->query, POSITIONS) - most : 0;
    }
    return mistakes_finish(mistakes, error) && ok;
}

static bool ask_mistakes(Inquiry *inquiry, Table *table, Error *error) {
    bool ok = inquiry_answer(inquiry, table, 0, add_mistakes, NULL, error);
    if (inquiry->keeps_slice)
        return ok;
    if (!table->rows)
        table_remark(table, "No blunders were found. They are known only in games with moves, on "
                            "boards of up to 25 squares.");
    else if (table_takes_pictures(table))
        buffer_add_text(&table->remarks, "?X? the commonest blunder there   (.) a best "
                                         "move\nSquares count from 0, row by row.\n");
    if (table->left_out)
        table_remark(table, "These are the commonest %d; --all draws the rest.", MOST_DRAWN);
    return ok;
}

const Question ASK_MISTAKES = {
    {(const Column[]){{"board", TEXT_COLUMN, NEVER_SPARE},
                      {"action", 0, NEVER_SPARE},
                      {"best", 0, NEVER_SPARE},
                      {"count", 0, NEVER_SPARE},
                      {"mover", TEXT_COLUMN, NEVER_SPARE},
                      {0}},
     .id = "mistakes", .title = "Commonest mistakes",
     .intro =
         "Rotations and reflections count together. Each position shows its "
         "<span class=\"swatch bad-move\">commonest blunder</span> and "
         "<span class=\"swatch best-move\">a best move</span>. Squares count from 0, row by row.",
     .more = "positions. <code>ttt mistakes</code> lists them all.", .layout = LAYOUT_CARDS},
    COUNTS_MOVES,
    ask_mistakes,
};
