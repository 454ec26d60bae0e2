#include "pipeline/audit/findings.h"

#include <inttypes.h>

#include "pipeline/base/text.h"

/* Starts a finding. What is added to the batch's text until `finish` is its message. */
static Finding begin(const Case *game, Code code, int turn, int ply, Mark at_fault) {
    const Entry *entry = game->entry;
    Buffer *text = &game->batch->text;
    Finding finding = {
        .line = entry->turns[turn].line, .game = game->game, .ply = ply, .code = code};
    finding.raw = buffer_keep(text, entry->turns[turn].raw);
    finding.player = buffer_keep(text, at_fault ? game->players[at_fault - 1] : (Span){0});
    finding.message.at = (uint32_t)text->len;
    if (game->game != NO_GAME && entry->id.len)
        buffer_printf(text, "game %s: ", span_excerpt(entry->id).text);
    else if (game->game != NO_GAME)
        buffer_printf(text, "game %" PRId64 ": ", entry->place);
    return finding;
}

static void finish(Batch *batch, Finding finding) {
    finding.message.len = (uint32_t)batch->text.len - finding.message.at;
    buffer_add(&batch->findings, &finding, sizeof finding);
}

/* "ann (X)", or "X". */
static void add_side(const Case *game, Mark side) {
    if (game->players[side - 1].len)
        buffer_printf(&game->batch->text, "%s (%c)", span_excerpt(game->players[side - 1]).text,
                      mark_letter(side));
    else
        buffer_add_char(&game->batch->text, mark_letter(side));
}

void findings_of_unreadable_rows(const Case *game) {
    const Verdict *verdict = game->verdict;
    for (int i = 0; i < game->entry->turn_count; i++) {
        Span problem = game->entry->turns[i].problem;
        if (!problem.len)
            continue;
        bool stopped_here = verdict && verdict->code == CODE_UNREADABLE_ROW && verdict->turn == i;
        Finding finding = begin(game, CODE_UNREADABLE_ROW, i, stopped_here ? verdict->ply : 0,
                                stopped_here ? verdict->offender : MARK_NONE);
        buffer_printf(&game->batch->text, "the row is unreadable: %.*s", SPAN_ARGS(problem));
        finish(game->batch, finding);
    }
}

void findings_of_rejections(const Case *game, const Buffer *rejections) {
    for (int i = 0; i < BUFFER_COUNT(*rejections, Rejection); i++) {
        Rejection rejection = BUFFER_ITEMS(*rejections, Rejection)[i];
        Finding finding =
            begin(game, CODE_REJECTED_ATTEMPT, rejection.turn, rejection.ply, rejection.mover);
        buffer_printf(&game->batch->text, "on move %d, an attempt by ", rejection.ply);
        add_side(game, rejection.mover);
        buffer_add_text(&game->batch->text, " was refused");
        finish(game->batch, finding);
    }
}

void findings_of_illegal_step(const Case *game) {
    const Verdict *verdict = game->verdict;
    Buffer *text = &game->batch->text;
    if (!verdict->code || verdict->code == CODE_UNREADABLE_ROW)
        return;
    Finding finding = begin(game, verdict->code, verdict->turn, verdict->ply, verdict->offender);
    const char *why = verdict->why.text;
    if (verdict->code == CODE_IMPOSSIBLE_BOARD)
        buffer_add_text(text, "no legal play reaches the board: ");
    else if (verdict->ply && (verdict->offender || game->entry->stepwise))
        buffer_printf(text, "on move %d, ", verdict->ply);
    if (verdict->offender && why[0] == mark_letter(verdict->offender)) {
        add_side(game, verdict->offender);
        why++;
    }
    buffer_add_text(text, why);
    if (game->kind.basis == BASIS_FORFEIT)
        buffer_add_text(text, "; it counts as a forfeit");
    finish(game->batch, finding);
}

void findings_of_claim(const Case *game) {
    static const char *const SAYS[] = {
        [STATUS_X] = "X won", [STATUS_O] = "O won", [STATUS_DRAW] = "it was a draw"};
    Kind kind = game->kind;
    bool wrong = kind.basis == BASIS_BOARD && kind.claimed && kind.claimed != kind.verdict;
    if (!wrong && !(kind.basis == BASIS_CLAIM && kind.verdict == STATUS_UNFINISHED))
        return;
    Buffer *text = &game->batch->text;
    int plies = game->verdict->action_count;
    Finding finding = begin(game, wrong ? CODE_WRONG_RESULT : CODE_UNPROVEN_RESULT,
                            game->entry->claim_turn, 0, MARK_NONE);
    buffer_printf(text, "the log says %s, but ", SAYS[kind.claimed]);
    if (!wrong)
        buffer_add_text(text,
                        "the game is unfinished, so that result rests on the log's word alone");
    else if (kind.verdict == STATUS_DRAW)
        buffer_add_text(text, "the board is full with no line, which is a draw");
    else if (plies)
        buffer_printf(text, "%s completed a line on move %d", status_name(kind.verdict), plies);
    else
        buffer_printf(text, "%s has a line on the board", status_name(kind.verdict));
    finish(game->batch, finding);
}

void findings_add_unknown_result(const Case *game) {
    Buffer *text = &game->batch->text;
    Span word = game->entry->claim_text;
    Finding finding = begin(game, CODE_UNKNOWN_RESULT, game->entry->claim_turn, 0, MARK_NONE);
    Excerpt excerpt = span_excerpt(word);
    buffer_printf(text, "the result '%s' is not understood. ", excerpt.text);
    if (!game->entry->has_player_columns)
        buffer_add_text(text, "If it names a player, give --map x and --map o. ");
    buffer_add_text(text, "If it always means the same, give --result ");
    text_add_shell_word(text, span_of(excerpt.text));
    buffer_add_text(text, "=X (or O, D, first, second, side, opponent, forfeit, none)");
    finish(game->batch, finding);
}

void findings_add_no_result(const Case *game) {
    Finding finding = begin(game, CODE_NO_RESULT, game->entry->turn_count - 1, 0, MARK_NONE);
    buffer_printf(&game->batch->text, "%s against %s has no result, so the standings leave it out",
                  span_excerpt(game->players[0]).text, span_excerpt(game->players[1]).text);
    finish(game->batch, finding);
}

void findings_add_ragged_rows(Batch *batch, const RowCounts *counts, const Reading *reading) {
    Finding finding = {
        .line = counts->first_ragged_line, .game = NO_GAME, .code = CODE_RAGGED_ROWS};
    finding.raw = buffer_keep(&batch->text, buffer_span(&counts->first_ragged_raw));
    finding.message.at = (uint32_t)batch->text.len;
    buffer_printf(&batch->text, "this row has %d field%s and %s %d; in all, %s row%s so",
                  counts->first_ragged_width, plural(counts->first_ragged_width),
                  reading->header ? "the header has" : "most have", reading->width,
                  count_text(counts->ragged_rows).text,
                  counts->ragged_rows == 1 ? " differs" : "s differ");
    finish(batch, finding);
}
