#include "ext/audit/verdict.h"

typedef struct {
    const Entry *entry;
    Verdict *verdict;
    int turn;
    bool saw_play;
} Walk;

static bool walk_stop(Walk *walk, Code code, int ply, Mark offender) {
    Verdict *verdict = walk->verdict;
    verdict->code = code;
    verdict->turn = walk->turn;
    verdict->ply = ply;
    verdict->offender = offender;
    if (code == CODE_O_STARTED || code == CODE_X_STARTED)
        verdict->starter = code == CODE_O_STARTED ? MARK_O : MARK_X;
    return false;
}

static bool moves_follow(const Walk *walk) {
    for (int i = walk->turn + 1; i < walk->entry->turn_count; i++)
        if (walk->entry->turns[i].move_count || walk->entry->turns[i].problem.len)
            return true;
    return false;
}

static bool walk_play(Walk *walk, const Move *moves, int count) {
    Verdict *verdict = walk->verdict;
    Game *game = &verdict->game;
    Fault fault;
    int played = game_play(game, moves, count, &fault);
    verdict->last_action_is_bad = fault && moves[played].action >= 0;
    for (int i = 0; i < count && i < played + verdict->last_action_is_bad; i++) {
        verdict->action_turns[verdict->action_count] = walk->turn;
        verdict->actions[verdict->action_count++] = moves[i].action;
    }
    walk->saw_play |= count > 0;
    if (count)
        verdict->forfeiter = MARK_NONE;
    if (!fault)
        return true;
    Mark mover = game_mover(game, moves[played]);
    while (fault == FAULT_UNREADABLE && count > played + 1 &&
           moves[count - 1].action == ACTION_UNREADABLE)
        count--; /* several words in place of a move are one bad move */
    bool may_forfeit =
        fault == FAULT_OCCUPIED || fault == FAULT_OFF_BOARD || fault == FAULT_UNREADABLE;
    if (may_forfeit && game->status == STATUS_UNFINISHED && played + 1 == count &&
        !moves_follow(walk))
        verdict->forfeiter = mover;
    fault_explain(game, moves[played], fault, walk->entry->base, &verdict->why);
    return walk_stop(walk, (Code)fault, game->plies + 1, mover);
}

static Excerpt board_excerpt(Shape shape, const uint8_t *cells) {
    char text[BOARD_TEXT_SIZE];
    return span_excerpt((Span){text, board_write(shape, cells, text)});
}

static bool walk_mismatch(Walk *walk, const uint8_t *logged, int ply, const char *link) {
    const Board *board = &walk->verdict->game.board;
    why_not(&walk->verdict->why, "the logged board is %s, %s %s",
            board_excerpt(board->shape, logged).text, link,
            board_excerpt(board->shape, board->cells).text);
    return walk_stop(walk, CODE_BOARD_MISMATCH, ply, MARK_NONE);
}

static bool walk_compare(Walk *walk, const uint8_t *logged) {
    const Game *game = &walk->verdict->game;
    if (!logged || memcmp(logged, game->board.cells, (size_t)shape_cells(game->board.shape)) == 0)
        return true;
    return walk_mismatch(walk, logged, game->plies, "but the moves lead to");
}

/* With no move to go by, the board may add one mark to the board before it. */
static bool catch_up(Walk *walk, const uint8_t *logged) {
    const Game *game = &walk->verdict->game;
    int square = logged ? board_added_square(&game->board, logged) : BOARD_UNCHANGED;
    walk->saw_play |= logged != NULL;
    if (square == BOARD_NOT_ONE_MOVE)
        return walk_mismatch(walk, logged, game->plies + 1, "which is not one move on from");
    return square == BOARD_UNCHANGED ||
           walk_play(walk, &(Move){.action = (int16_t)square, .mark = logged[square]}, 1);
}

static void walk_reject(Walk *walk, Move attempt) {
    Verdict *verdict = walk->verdict;
    Mark mover = game_mover(&verdict->game, attempt);
    if (verdict->game.either_starts)
        verdict->game.starter = verdict->game.turn = mover;
    verdict->forfeiter = verdict->game.status == STATUS_UNFINISHED ? mover : MARK_NONE;
    walk->saw_play = true;
}

static bool has_unreadable_move(const Turn *turn) {
    for (int i = 0; i < turn->move_count; i++)
        if (turn->moves[i].action == ACTION_UNREADABLE)
            return !turn->rejected;
    return false;
}

static bool take_turn(Walk *walk, const Turn *turn) {
    if (turn->problem.len && !has_unreadable_move(turn))
        return walk_stop(walk, CODE_UNREADABLE_ROW, walk->verdict->game.plies + 1, MARK_NONE);
    if (turn->rejected) {
        walk_reject(walk, turn->moves[0]);
        return true;
    }
    if (!turn->move_count)
        return catch_up(walk, turn->before) && catch_up(walk, turn->after);
    return walk_compare(walk, turn->before) && walk_play(walk, turn->moves, turn->move_count) &&
           walk_compare(walk, turn->after);
}

static void clear_verdict(Verdict *verdict) {
    verdict->code = CODE_NONE;
    verdict->starter = verdict->to_move = verdict->forfeiter = verdict->offender = MARK_NONE;
    verdict->turn = verdict->ply = verdict->action_count = 0;
    verdict->last_action_is_bad = false;
    verdict->standard = (Span){0};
}

static void walk_turns(const Entry *entry, First first, Verdict *verdict) {
    Walk walk = {entry, verdict, 0, false};
    const Game *game = &verdict->game;
    clear_verdict(verdict);
    game_start(&verdict->game, entry->shape, first);
    while (walk.turn < entry->turn_count && take_turn(&walk, &entry->turns[walk.turn]))
        walk.turn++;
    verdict->status = verdict->code ? STATUS_ILLEGAL : walk.saw_play ? game->status : STATUS_NONE;
    if (verdict->code)
        verdict->forfeiter =
            verdict->forfeiter == verdict->offender ? verdict->forfeiter : MARK_NONE;
    else if (game->status == STATUS_UNFINISHED && (first != FIRST_ANY || game->plies))
        verdict->to_move = game->turn;
    if (!verdict->starter && (first != FIRST_ANY || game->plies || verdict->forfeiter))
        verdict->starter = game->plies || !verdict->offender ? game->starter : verdict->offender;
    verdict->board = walk.saw_play ? game->board.cells : NULL;
    for (int i = 0; i < entry->turn_count; i++)
        if (entry->turns[i].after || entry->turns[i].move_count)
            verdict->board = entry->turns[i].after ? entry->turns[i].after : game->board.cells;
}

static void judge_board(const Entry *entry, Verdict *verdict) {
    clear_verdict(verdict);
    game_start(&verdict->game, entry->shape, entry->first);
    verdict->board = entry->turns[0].after;
    board_set(&verdict->game.board, entry->shape, verdict->board);
    Position position = position_judge(&verdict->game.board, entry->first);
    verdict->status = position.status;
    verdict->starter =
        position.starter || entry->first == FIRST_ANY ? position.starter : verdict->game.starter;
    verdict->to_move = position.turn;
    if (position.status != STATUS_ILLEGAL)
        return;
    verdict->code = position.flaw == FLAW_O_STARTED   ? CODE_O_STARTED
                    : position.flaw == FLAW_X_STARTED ? CODE_X_STARTED
                                                      : CODE_IMPOSSIBLE_BOARD;
    position_explain(&position, &verdict->why);
}

/* Moves with no marks say nothing of who started, but the boards beside them may. */
static void try_other_starter(const Entry *entry, Verdict *verdict) {
    Mark other = mark_other(verdict->game.starter);
    Verdict attempt;
    walk_turns(entry, first_of(other), &attempt);
    if (attempt.code && attempt.turn <= verdict->turn)
        return;
    if (either_may_start(entry->first)) {
        walk_turns(entry, first_of(other), verdict);
        return;
    }
    why_not(&verdict->why, "%c moved first, as the board shows, but %c should start",
            mark_letter(other), mark_letter(mark_other(other)));
    verdict->code = other == MARK_O ? CODE_O_STARTED : CODE_X_STARTED;
    verdict->starter = verdict->offender = other;
    verdict->ply = verdict->action_count = 1;
    verdict->last_action_is_bad = true;
}

/* Judges a row whose moves are legal, end the game and lead to its board, and declines the rest. */
static bool judge_if_sound(const Entry *entry, First first, Verdict *verdict) {
    const Turn *turn = entry->turns;
    if (entry->stepwise || turn->problem.len || !shape_is_classic(entry->shape))
        return false;
    Mark starter = first == FIRST_O ? MARK_O : MARK_X;
    int index = game_run_classic(turn->moves, turn->move_count, starter);
    Status status = index < 0 ? STATUS_ILLEGAL : classic_table()->statuses[index];
    if (!status_is_result(status) || (turn->after && classic_index(turn->after) != index))
        return false;
    clear_verdict(verdict);
    verdict->status = status;
    verdict->starter = starter;
    if (!turn->after)
        classic_board(index, &verdict->game.board);
    verdict->board = turn->after ? turn->after : verdict->game.board.cells;
    verdict->standard = turn->standard;
    verdict->action_count = turn->move_count;
    for (int i = 0; !turn->standard.len && i < turn->move_count; i++)
        verdict->actions[i] = turn->moves[i].action;
    return true;
}

static inline void judge_play(const Entry *entry, First first, Verdict *verdict) {
    if (judge_if_sound(entry, first, verdict))
        return;
    if (!entry->stepwise && !entry->turns[0].move_count && entry->turns[0].after) {
        judge_board(entry, verdict);
        return;
    }
    walk_turns(entry, first, verdict);
    if (verdict->code == CODE_BOARD_MISMATCH && verdict->action_count)
        try_other_starter(entry, verdict);
}

static bool shows_a_mark(const Entry *entry) {
    for (const Turn *turn = entry->turns; turn < entry->turns + entry->turn_count; turn++) {
        for (int i = 0; i < turn->move_count; i++)
            if (turn->moves[i].mark)
                return true;
        for (int square = 0; square < shape_cells(entry->shape); square++)
            if ((turn->before && turn->before[square]) || (turn->after && turn->after[square]))
                return true;
    }
    return false;
}

/* How the game ended, also if moves came after that. */
static Status ending_of(const Verdict *verdict) {
    return verdict->code == (Code)FAULT_AFTER_END ? verdict->game.status : verdict->status;
}

/* Either side may start, and the play has no marks. It was judged as if X had started. */
static void take_starter_from_claim(const Entry *entry, Verdict *verdict) {
    Status ending = ending_of(verdict);
    Mark winner = ending == STATUS_X || ending == STATUS_O ? (Mark)ending
                  : verdict->forfeiter                     ? mark_other(verdict->forfeiter)
                                                           : MARK_NONE;
    verdict->starter_is_claimed = winner && (entry->claim == CLAIM_X || entry->claim == CLAIM_O);
    if (verdict->starter_is_claimed && (Mark)entry->claim != winner)
        judge_play(entry, FIRST_O, verdict);
    /* Movers that are named keep their own moves, whichever marks they had. */
    if (!verdict->starter_is_claimed && (!entry->names.seats[0].len || entry->names.players[0].len))
        verdict->starter = MARK_NONE;
}

static void take_claim(const Entry *entry, Verdict *verdict) {
    Claim claim = (Claim)(entry->claim & ~(unsigned)CLAIM_NOT);
    bool is_by_seat = claim == CLAIM_FIRST || claim == CLAIM_SECOND;
    if (is_by_seat && (verdict->starter || verdict->status || entry->names.seats[0].len))
        claim = (claim == CLAIM_FIRST) == (verdict->starter != MARK_O) ? CLAIM_X : CLAIM_O;
    if (claim > CLAIM_DRAW ||
        (entry->claim_needs_an_end && !verdict->forfeiter && verdict->status == STATUS_UNFINISHED))
        claim = CLAIM_NONE;
    bool is_denied = entry->claim & CLAIM_NOT;
    verdict->claimed = is_denied ? STATUS_NONE : (Status)claim;
    verdict->denied = is_denied && (verdict->starter || is_by_seat) ? (Mark)claim : MARK_NONE;
}

/* The side that loses by forfeit, if any. */
static Mark forfeiter_of(const Entry *entry, const Verdict *verdict) {
    if (verdict->forfeiter && verdict->claimed == (Status)mark_other(verdict->forfeiter))
        return verdict->forfeiter;
    if (entry->claim != CLAIM_FORFEIT || !entry->has_play)
        return MARK_NONE;
    return verdict->forfeiter  ? verdict->forfeiter
           : verdict->offender ? verdict->offender
                               : verdict->to_move;
}

static void count_result(Verdict *verdict, Status result, Basis basis) {
    verdict->result = result;
    verdict->basis = basis;
}

static void settle_result(const Entry *entry, Verdict *verdict) {
    Status ending = ending_of(verdict);
    bool has_ended = status_is_result(ending) && (!verdict->code || ending == verdict->claimed);
    Mark forfeiter = has_ended ? MARK_NONE : forfeiter_of(entry, verdict);
    if (has_ended)
        count_result(verdict, ending, BASIS_BOARD);
    else if (forfeiter)
        count_result(verdict, (Status)mark_other(forfeiter), BASIS_FORFEIT);
    else if (verdict->claimed && verdict->status != STATUS_ILLEGAL)
        count_result(verdict, verdict->claimed, BASIS_CLAIM);
    else
        count_result(verdict, STATUS_NONE, BASIS_NONE);
    /* With the starter unknown, the play says which mover won, but not which side that was. */
    bool names_a_side = verdict->basis == BASIS_CLAIM && entry->claim <= CLAIM_O;
    if (!verdict->starter && verdict->status && verdict->result != STATUS_DRAW && !names_a_side)
        count_result(verdict, STATUS_NONE, BASIS_NONE);
}

void verdict_reach(const Entry *entry, Verdict *verdict) {
    verdict->is_game = entry->is_game;
    if (!entry->is_game)
        return;
    judge_play(entry, entry->first, verdict);
    verdict->starter_is_claimed = false;
    if (entry->first == FIRST_ANY && verdict->status && !shows_a_mark(entry))
        take_starter_from_claim(entry, verdict);
    for (int side = 0; side < 2; side++)
        verdict->players[side] = entry->names.players[side].len
                                     ? entry->names.players[side]
                                     : entry->names.seats[side ^ (verdict->starter == MARK_O)];
    take_claim(entry, verdict);
    settle_result(entry, verdict);
    /* A whole game on one unreadable row is no game, unless that move lost it by forfeit. */
    verdict->is_game =
        entry->stepwise || !entry->turns[0].problem.len || verdict->basis == BASIS_FORFEIT;
}
