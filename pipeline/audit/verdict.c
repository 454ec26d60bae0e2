#include "pipeline/audit/verdict.h"

typedef struct {
    const Entry *entry;
    Verdict *verdict;
    Buffer *rejections;
    int turn;
    bool saw_play;
} Walk;

static bool stop(Walk *walk, Code code, int ply, Mark offender) {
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

static bool play(Walk *walk, const Move *moves, int count) {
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
    return stop(walk, (Code)fault, game->plies + 1, mover);
}

static Excerpt board_excerpt(Shape shape, const uint8_t *cells) {
    char text[BOARD_TEXT_SIZE];
    return span_excerpt((Span){text, board_write(shape, cells, text)});
}

static bool mismatch(Walk *walk, const uint8_t *logged, int ply, const char *link) {
    const Board *board = &walk->verdict->game.board;
    why_not(&walk->verdict->why, "the logged board is %s, %s %s",
            board_excerpt(board->shape, logged).text, link,
            board_excerpt(board->shape, board->cells).text);
    return stop(walk, CODE_BOARD_MISMATCH, ply, MARK_NONE);
}

static bool compare(Walk *walk, const uint8_t *logged) {
    const Game *game = &walk->verdict->game;
    if (!logged || memcmp(logged, game->board.cells, (size_t)shape_cells(game->board.shape)) == 0)
        return true;
    return mismatch(walk, logged, game->plies, "but the moves lead to");
}

/* With no move to go by, the board may add one mark to the board before it. */
static bool catch_up(Walk *walk, const uint8_t *logged) {
    const Game *game = &walk->verdict->game;
    int square = logged ? board_added_square(&game->board, logged) : BOARD_UNCHANGED;
    walk->saw_play |= logged != NULL;
    if (square == BOARD_NOT_ONE_MOVE)
        return mismatch(walk, logged, game->plies + 1, "which is not one move on from");
    return square == BOARD_UNCHANGED ||
           play(walk, &(Move){.action = (int16_t)square, .mark = logged[square]}, 1);
}

static void reject(Walk *walk, Move attempt) {
    Verdict *verdict = walk->verdict;
    Rejection rejection = {walk->turn, verdict->game.plies + 1,
                           game_mover(&verdict->game, attempt)};
    if (walk->rejections)
        buffer_add(walk->rejections, &rejection, sizeof rejection);
    if (verdict->game.either_starts)
        verdict->game.starter = verdict->game.turn = rejection.mover;
    verdict->forfeiter = verdict->game.status == STATUS_UNFINISHED ? rejection.mover : MARK_NONE;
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
        return stop(walk, CODE_UNREADABLE_ROW, walk->verdict->game.plies + 1, MARK_NONE);
    if (turn->rejected) {
        reject(walk, turn->moves[0]);
        return true;
    }
    if (!turn->move_count)
        return catch_up(walk, turn->before) && catch_up(walk, turn->after);
    return compare(walk, turn->before) && play(walk, turn->moves, turn->move_count) &&
           compare(walk, turn->after);
}

static void clear(Verdict *verdict) {
    verdict->code = CODE_NONE;
    verdict->starter = verdict->to_move = verdict->forfeiter = verdict->offender = MARK_NONE;
    verdict->turn = verdict->ply = verdict->action_count = 0;
    verdict->last_action_is_bad = false;
    verdict->standard = (Span){0};
}

static void walk_turns(const Entry *entry, First first, Verdict *verdict, Buffer *rejections) {
    Walk walk = {entry, verdict, rejections, 0, false};
    const Game *game = &verdict->game;
    clear(verdict);
    game_start(&verdict->game, entry->shape, first);
    if (rejections)
        rejections->len = 0;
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
    clear(verdict);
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
static void try_other_starter(const Entry *entry, Verdict *verdict, Buffer *rejections) {
    Mark other = mark_other(verdict->game.starter);
    Verdict attempt;
    walk_turns(entry, first_of(other), &attempt, NULL);
    if (attempt.code && attempt.turn <= verdict->turn)
        return;
    if (entry->first == FIRST_ANY) {
        walk_turns(entry, first_of(other), verdict, rejections);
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
static bool judge_if_sound(const Entry *entry, Verdict *verdict) {
    const Turn *turn = entry->turns;
    if (entry->stepwise || turn->problem.len || !shape_is_classic(entry->shape))
        return false;
    Mark starter = entry->first == FIRST_O ? MARK_O : MARK_X;
    int index = game_run_classic(turn->moves, turn->move_count, starter);
    Status status = index < 0 ? STATUS_ILLEGAL : classic_table()->statuses[index];
    if (!status_is_result(status) || (turn->after && classic_index(turn->after) != index))
        return false;
    clear(verdict);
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

void verdict_reach(const Entry *entry, Verdict *verdict, Buffer *rejections) {
    if (rejections)
        rejections->len = 0;
    if (judge_if_sound(entry, verdict))
        return;
    if (!entry->stepwise && !entry->turns[0].move_count && entry->turns[0].after) {
        judge_board(entry, verdict);
        return;
    }
    walk_turns(entry, entry->first, verdict, rejections);
    if (verdict->code == CODE_BOARD_MISMATCH && verdict->action_count)
        try_other_starter(entry, verdict, rejections);
}
