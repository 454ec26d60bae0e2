#include "pipeline/audit/logged_moves.h"

typedef struct {
    const Case *game;
    Mark starter, to_move;
    LoggedMove last;
    int32_t plies;
} MoveLister;

static void add(MoveLister *lister, const Turn *turn, Move move) {
    Batch *batch = lister->game->batch;
    LoggedMove *last = &lister->last;
    Mark mark = move.mark                  ? move.mark
                : move.seat == SEAT_FIRST  ? lister->starter
                : move.seat == SEAT_SECOND ? mark_other(lister->starter)
                                           : lister->to_move;
    Span name = turn->player;
    bool is_stranger = name.len && !span_equal(name, lister->game->players[mark - 1]) &&
                       (turn->move_count < 2 || move.seat == SEAT_STRANGER);
    last->line = turn->line;
    last->ply = lister->plies + 1;
    last->action = move.action;
    last->mark = (uint8_t)mark;
    last->accepted = !turn->rejected;
    last->player = is_stranger ? buffer_keep(&batch->text, name) : (Slice){0};
    if (!span_equal(turn->extra, buffer_slice(&batch->text, last->extra)))
        last->extra = buffer_keep(&batch->text, turn->extra);
    buffer_add(&batch->moves, last, sizeof *last);
    if (last->accepted) {
        lister->plies++;
        lister->to_move = mark_other(mark);
    }
}

void logged_moves_add(const Case *game) {
    const Entry *entry = game->entry;
    const Verdict *verdict = game->verdict;
    Mark starter = verdict->starter ? verdict->starter : MARK_X;
    MoveLister lister = {
        game, starter, starter, {.game = BUFFER_COUNT(game->batch->games, Judged) - 1}, 0};
    int judged = 0;
    for (int i = 0; i < entry->turn_count; i++) {
        const Turn *turn = &entry->turns[i];
        for (int j = 0; j < turn->move_count; j++)
            add(&lister, turn, turn->moves[j]);
        /* A row with only a board logs the moves that the referee found in it. */
        for (; judged < verdict->action_count && verdict->action_turns[judged] == i; judged++) {
            bool is_bad = verdict->last_action_is_bad && judged + 1 == verdict->action_count;
            if (!turn->move_count)
                add(&lister, turn,
                    (Move){verdict->actions[judged],
                           (uint8_t)(is_bad ? verdict->offender : MARK_NONE), SEAT_UNKNOWN});
        }
    }
}
