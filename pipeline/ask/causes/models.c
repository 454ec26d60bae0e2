#include "pipeline/ask/causes/models.h"

enum {
    WRONG_RESULT = CODE_BIT(CODE_WRONG_RESULT),
    WRONG_DONE = CODE_BIT(CODE_WRONG_DONE),
    AFTER_END = CODE_BIT(FAULT_AFTER_END),
    IMPOSSIBLE = CODE_BIT(CODE_IMPOSSIBLE_BOARD),
    MISMATCH = CODE_BIT(CODE_BOARD_MISMATCH),
    UNREADABLE = CODE_BIT(CODE_UNREADABLE_ROW),
    STOPPED_EARLY = CODE_BIT(CODE_UNPROVEN_RESULT) | CODE_BIT(CODE_NO_RESULT),
    BAD_MOVE = CODE_BIT(FAULT_OCCUPIED) | CODE_BIT(FAULT_OFF_BOARD) | CODE_BIT(FAULT_OUT_OF_TURN),
};

static Evidence fits_if(bool is_as_logged) {
    return is_as_logged ? FITS : CONTRADICTS;
}

static bool is_win(Status status) {
    return status == STATUS_X || status == STATUS_O;
}

static int count_marks(const Board *board, Mark mark) {
    int count = 0;
    for (int square = 0; square < shape_cells(board->shape); square++)
        count += board->cells[square] == mark;
    return count;
}

/* Whether it may be this side's turn on the game's board. A board alone may leave that open. */
static bool may_be_next(const Played *game, Mark side) {
    if (game->legal)
        return game->marks[game->legal - 1] != side;
    int lead = count_marks(&game->board, side) - count_marks(&game->board, mark_other(side));
    return lead == 0 || lead == -1;
}

/* Programs that play rightly, and log the wrong result. */

static Evidence would_claim(const Played *game, bool is_affected, Status claim) {
    return is_affected && game->claimed && status_is_result(game->verdict) && claim != game->verdict
               ? fits_if(game->claimed == claim)
               : NOT_SHOWN;
}

static Evidence last_square_draw(const Played *game, const Detail *detail) {
    (void)detail;
    return would_claim(game, !count_marks(&game->board, MARK_NONE), STATUS_DRAW);
}

static Evidence draw_as_win(const Played *game, const Detail *side) {
    return would_claim(game, game->verdict == STATUS_DRAW, (Status)side->number);
}

static Evidence win_as_draw(const Played *game, const Detail *side) {
    return would_claim(game, game->sides_are_known && game->verdict == (Status)side->number,
                       STATUS_DRAW);
}

static Evidence one_winner(const Played *game, const Detail *side) {
    return would_claim(game, is_win(game->verdict), (Status)side->number);
}

static Evidence sides_swapped(const Played *game, const Detail *detail) {
    (void)detail;
    return would_claim(game, is_win(game->verdict), (Status)mark_other((Mark)game->verdict));
}

/* Its results are in another code, where the value that was read as a draw is this side's win. */
static Evidence other_code(const Played *game, const Detail *side) {
    return game->claimed && status_is_result(game->verdict)
               ? fits_if((game->claimed == STATUS_DRAW) == (game->verdict == (Status)side->number))
               : NOT_SHOWN;
}

static Evidence would_claim_that_of(const Played *game, const Played *other) {
    return other ? would_claim(game, status_is_result(other->ending), other->ending) : NOT_SHOWN;
}

static Evidence result_is_late(const Played *game, const Detail *detail) {
    (void)detail;
    return would_claim_that_of(game, game->before);
}

static Evidence result_is_early(const Played *game, const Detail *detail) {
    (void)detail;
    return would_claim_that_of(game, game->after);
}

/* Programs that end a game at the wrong time. */

/* Play that went on stops in a draw on a full board, or in a win for whoever moved last. */
static bool ends_as_claimed(const Played *game) {
    if (!game->claimed || (game->count && !game->has_all_moves))
        return true;
    if (game->claimed == STATUS_DRAW)
        return game->count ? game->count >= shape_cells(game->board.shape)
                           : !count_marks(&game->board, MARK_NONE);
    return game->count ? game->marks[game->count - 1] == (Mark)game->claimed
                       : may_be_next(game, mark_other((Mark)game->claimed));
}

static Evidence missed_line(const Played *game, const Detail *line) {
    const Board *board = &game->board;
    if (!detail_count_lines(line, board))
        return NOT_SHOWN;
    if (played_has(game, AFTER_END))
        return fits_if(ends_as_claimed(game));
    if (played_has(game, IMPOSSIBLE))
        return fits_if((may_be_next(game, MARK_X) || may_be_next(game, MARK_O)) &&
                       ends_as_claimed(game));
    if (!is_win(game->verdict))
        return NOT_SHOWN;
    bool is_full = !count_marks(board, MARK_NONE);
    if (is_full && game->claimed == STATUS_DRAW)
        return FITS;
    return (is_full && !game->claimed) || detail_leaves_a_line(line, board) ? NOT_SHOWN
                                                                            : CONTRADICTS;
}

static Evidence false_line(const Played *game, const Detail *squares) {
    Mark holder = detail_holder(squares, &game->board);
    bool came_last = holder && may_be_next(game, mark_other(holder)) && !game->legal;
    for (int i = 0; holder && game->legal && i < squares->count; i++)
        came_last |= squares->squares[i] == game->squares[game->legal - 1];
    if (!holder ||
        (came_last && (game->ending == (Status)holder || game->verdict == STATUS_ILLEGAL ||
                       (game->verdict == STATUS_DRAW && !game->claimed))))
        return NOT_SHOWN;
    return fits_if(came_last && (game->claimed ? game->claimed == (Status)holder : game->legal));
}

/* Whether a move on this square would end the game, and as the log says. */
static bool would_end(const Played *game, int square, Mark mover, int free_squares) {
    Status ending = referee_makes_line(&game->board, square, mover) ? (Status)mover
                    : free_squares == 1                             ? STATUS_DRAW
                                                                    : STATUS_NONE;
    return ending && (game->claimed ? game->claimed == ending : game->legal);
}

/* A program that leaves its loop only at a win still logs the whole of a draw. */
static Evidence last_move_missing(const Played *game, const Detail *detail) {
    (void)detail;
    if (!played_has(game, STOPPED_EARLY | MISMATCH))
        return is_win(game->ending) ? CONTRADICTS : NOT_SHOWN;
    if (!game->verdict)
        return NOT_SHOWN;
    const Board *board = &game->board;
    int shown = board_added_square(board, game->logged.cells),
        free_squares = count_marks(board, MARK_NONE);
    for (Mark mover = MARK_X; mover <= MARK_O; mover++) {
        bool is_next = may_be_next(game, mover) && game->count == game->legal;
        for (int square = 0; is_next && square < shape_cells(board->shape); square++)
            if (!board->cells[square] && (!played_has(game, MISMATCH) || square == shown) &&
                would_end(game, square, mover, free_squares))
                return FITS;
    }
    return CONTRADICTS;
}

/* Each side's moves then pass for the other's, so its wins look as if it named the loser. */
static Evidence first_move_missing(const Played *game, const Detail *detail) {
    (void)detail;
    const Board *board = &game->board;
    int free_squares = count_marks(board, MARK_NONE);
    if (!game->count || game->count != game->legal || !game->claimed)
        return NOT_SHOWN;
    if (game->claimed == STATUS_DRAW || !free_squares)
        return fits_if(free_squares == 1);
    Mark seeming_winner = mark_other((Mark)game->claimed);
    for (int square = 0; seeming_winner != game->starter && square < shape_cells(board->shape);
         square++)
        if (!board->cells[square] && referee_makes_line(board, square, seeming_winner))
            return FITS;
    return fits_if(game->verdict == (Status)seeming_winner);
}

static Evidence draw_not_done(const Played *game, const Detail *detail) {
    (void)detail;
    if (!game->log->has_done || game->ending != STATUS_DRAW)
        return NOT_SHOWN;
    return fits_if(played_has(game, AFTER_END) ||
                   (played_has(game, WRONG_DONE) && game->faults.done_line >= game->last_line));
}

/* It stops at none of this side's wins; or with no side, at no end at all. */
static Evidence never_stops(const Played *game, const Detail *side) {
    if (played_has(game, IMPOSSIBLE))
        return !side->number || referee_examine(&game->board).lines & side->number ? FITS
                                                                                   : NOT_SHOWN;
    if (side->number ? game->ending != (Status)side->number : !status_is_result(game->ending))
        return NOT_SHOWN;
    bool is_full = !count_marks(&game->board, MARK_NONE);
    if (played_has(game, AFTER_END | WRONG_DONE) ||
        (is_full && is_win(game->ending) && game->claimed == STATUS_DRAW))
        return FITS;
    return is_full && !game->log->has_done ? NOT_SHOWN : CONTRADICTS;
}

/* It plays to a shorter line than the log was read with. */
static Evidence shorter_line(const Played *game, const Detail *detail) {
    (void)detail;
    Board board;
    board_set(&board, game->board.shape, game->board.cells);
    while (game->verdict == STATUS_UNFINISHED && --board.shape.k >= 3)
        if (referee_examine(&board).lines)
            return fits_if(referee_examine(&board).starters);
    return is_win(game->verdict) ? CONTRADICTS : NOT_SHOWN;
}

/* Programs that log what they should not have kept. A run's first game is sound, so these can
 * show only in games that have such an error. */

static Evidence moves_not_cleared(const Played *game, const Detail *detail) {
    (void)detail;
    const Played *before = game->before;
    if (!before || !played_has(game, AFTER_END))
        return NOT_SHOWN;
    int kept = game->has_all_moves ? before->count : game->legal,
        shortest_game = game->has_all_moves ? 2 * game->board.shape.k - 1 : 0;
    return fits_if(status_is_result(before->ending) && kept <= before->count &&
                   (game->count >= kept + shortest_game || game->count == MOVE_LIST_MAX) &&
                   !memcmp(game->squares, before->squares, (size_t)kept * sizeof *game->squares));
}

/* The squares that the game's own moves leave alone are as the last game left them. */
static Evidence board_not_cleared(const Played *game, const Detail *detail) {
    (void)detail;
    const Board *old = game->before ? &game->before->logged : NULL, *new = &game->logged;
    if (!old || !played_has(game, MISMATCH | IMPOSSIBLE) || !shape_equal(old->shape, new->shape))
        return NOT_SHOWN;
    bool is_played[BOARD_MAX_CELLS] = {0}, has_old_marks = false;
    for (int i = 0; i < game->count; i++)
        if (game->squares[i] >= 0)
            is_played[game->squares[i]] = true;
    for (int square = 0; square < shape_cells(old->shape); square++) {
        if (!is_played[square] && old->cells[square] != new->cells[square] &&
            (game->count || old->cells[square]))
            return CONTRADICTS;
        has_old_marks |= !is_played[square] && old->cells[square];
    }
    int added = game->count ? BOARD_NOT_ONE_MOVE : board_added_square(old, new->cells);
    if (added == BOARD_UNCHANGED)
        return NOT_SHOWN; /* it may be the same faulty game again */
    if (added >= 0 && !referee_examine(old).lines)
        return CONTRADICTS; /* it is the next move of the same game */
    bool starts_wrong = game->log->has_both_boards && !game->faults.ply;
    return has_old_marks || starts_wrong ? FITS : NOT_SHOWN;
}

/*
 * Only a game's last board is stored. If both show each move, the first board is wrong and the last
 * is right. If neither does, the board after the first move is wrong, and the last lacks a move.
 */
static Evidence board_not_copied(const Played *game, const Detail *detail) {
    (void)detail;
    if (!game->log->has_both_boards || !game->count)
        return NOT_SHOWN;
    if (!played_has(game, MISMATCH) || !game->has_all_moves || game->faults.ply > 1)
        return CONTRADICTS;
    Board board;
    board_clear(&board, game->board.shape);
    for (int i = 0; i < game->count - game->faults.ply; i++)
        if (game->squares[i] >= 0)
            board.cells[game->squares[i]] = game->marks[i];
    for (int square = 0; square < shape_cells(board.shape); square++)
        if (!board.cells[square] != !game->logged.cells[square])
            return CONTRADICTS;
    return FITS;
}

/* A move after the end is left out: the fault is with whoever asked for it. */
static Evidence one_player(const Played *game, const Detail *player) {
    int offender = game->faults.offender;
    return played_has(game, offender < 0 ? BAD_MOVE : BAD_MOVE | UNREADABLE)
               ? fits_if(offender == player->number)
               : NOT_SHOWN;
}

static void advise_on_swap(const PlayedLog *log, const Played *example, Buffer *out) {
    static const char *const PAIRS[] = {"X", "O", "first", "second", "side", "opponent"};
    Flags swapped = {0};
    for (FlagItem flag = {0}; flags_next(&log->style.flags, &flag);) {
        const char *sign = strcmp(flag.name, "result") == 0 ? strrchr(flag.value, '=') : NULL;
        for (int i = 0; sign && i < COUNT_OF(PAIRS); i++)
            if (span_is(span_of(sign + 1), PAIRS[i]))
                flags_printf(&swapped, "result", "%.*s=%s", (int)(sign - flag.value), flag.value,
                             PAIRS[i ^ 1]);
    }
    if (example->legal)
        buffer_add_text(out, " If O started them and the log does not show it, give --first any.");
    buffer_printf(out, " If the results are meant that way round, %s",
                  swapped.words.len ? "read the log with:" : "say so with --result.");
    flags_write_shell(&swapped, out);
    flags_destroy(&swapped);
}

const Model MODELS[] = {
    {"sides_swapped", &NO_DETAIL, sides_swapped, WRONG_RESULT,
     "the program names the loser as the winner, in # games that were won.", advise_on_swap},
    {"one_winner", &A_SIDE, one_winner, WRONG_RESULT,
     "the program gives every win to @. It did so in # games that the other side won.", NULL},
    {"draw_as_win", &A_SIDE, draw_as_win, WRONG_RESULT,
     "the program gives draws to @. It did so in # drawn games.", NULL},
    {"last_square_draw", &NO_DETAIL, last_square_draw, WRONG_RESULT,
     "the program calls a win on the last free square a draw, in # games that were won so. It may "
     "test for a full board before it looks for a line.",
     NULL},
    {"win_as_draw", &A_SIDE, win_as_draw, WRONG_RESULT,
     "the program calls the wins of @ draws. It did so in # games that @ won.", NULL},
    {"results_shifted", &NO_DETAIL, result_is_late, WRONG_RESULT,
     "the program logs the result of the game before, in # games where the two differ.", NULL},
    {"results_shifted", &NO_DETAIL, result_is_early, WRONG_RESULT,
     "the program logs the result of the game after, in # games where the two differ.", NULL},
    {"not_cleared", &NO_DETAIL, moves_not_cleared, AFTER_END,
     "the program keeps the last game's moves. They come first in # games that go on after the "
     "end.",
     NULL},
    {"board_not_copied", &NO_DETAIL, board_not_copied, MISMATCH,
     "the program logs the same board before and after each move, in # games. It may change one "
     "board in place, where it needs a copy.",
     NULL},
    {"not_cleared", &NO_DETAIL, board_not_cleared, MISMATCH | IMPOSSIBLE,
     "the program keeps the last game's board. Its marks are still there in # games with a wrong "
     "board.",
     NULL},
    {"last_move_missing", &NO_DETAIL, last_move_missing, STOPPED_EARLY | MISMATCH | WRONG_DONE,
     "the program does not log the move that ends the game. It stops one move short in # games.",
     NULL},
    {"draw_not_done", &NO_DETAIL, draw_not_done, WRONG_DONE | AFTER_END,
     "the program does not end an episode at a draw. The full board is not marked as done in # "
     "drawn games.",
     NULL},
    {"missed_line", &A_LINE, missed_line, AFTER_END | IMPOSSIBLE | WRONG_RESULT | WRONG_DONE,
     "the program does not see @. Play went on after it, or the game was called a draw, in # games "
     "that have it.",
     NULL},
    {"false_line", &SOME_SQUARES, false_line, STOPPED_EARLY | WRONG_RESULT | WRONG_DONE,
     "the program takes the squares @ for a line. It ended the game there in # games in which one "
     "side has them.",
     NULL},
    {"one_player", &A_PLAYER, one_player, BAD_MOVE | UNREADABLE,
     "the fault is in one player: @ made the illegal move in # games that have one, which chance "
     "does not explain.",
     NULL},
    {NULL, &NO_DETAIL, never_stops, AFTER_END | IMPOSSIBLE | WRONG_RESULT | WRONG_DONE, NULL, NULL},
    {NULL, &A_SIDE, never_stops, AFTER_END | IMPOSSIBLE | WRONG_RESULT | WRONG_DONE, NULL, NULL},
    {NULL, &A_SIDE, other_code, WRONG_RESULT, NULL, NULL},
    {NULL, &NO_DETAIL, first_move_missing, STOPPED_EARLY | WRONG_RESULT, NULL, NULL},
    {NULL, &NO_DETAIL, shorter_line, STOPPED_EARLY, NULL, NULL},
};

const int MODEL_COUNT = COUNT_OF(MODELS);
