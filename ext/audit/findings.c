#include "ext/audit/findings.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    const Entry *entry;
    const Verdict *verdict;
    FindingVisit visit;
    void *context;
    int count;
} Finder;

static void note_finding(Finder *finder, Code code, int turn, int ply, Mark at_fault) {
    finder->count++;
    finder->visit(finder->context, &(GameFinding){code, turn, ply, at_fault});
}

/* Nobody is blamed for a move while it is unknown which side started. */
static Mark blame(const Verdict *verdict, Mark side) {
    return verdict->starter ? side : MARK_NONE;
}

static void find_rejections(Finder *finder) {
    const Verdict *verdict = finder->verdict;
    int judged = verdict->code ? verdict->turn : finder->entry->turn_count, plies = 0;
    Mark starter = verdict->starter ? verdict->starter : MARK_X;
    for (int i = 0; i < judged; i++) {
        const Turn *turn = &finder->entry->turns[i];
        if (!turn->rejected)
            continue;
        while (plies < verdict->action_count && verdict->action_turns[plies] < i)
            plies++;
        Mark mover = move_mover(turn->moves[0], starter, plies % 2 ? mark_other(starter) : starter);
        note_finding(finder, CODE_REJECTED_ATTEMPT, i, plies + 1, blame(verdict, mover));
    }
}

static void find_unreadable_rows(Finder *finder) {
    const Verdict *verdict = finder->verdict;
    for (int i = 0; i < finder->entry->turn_count; i++) {
        if (!finder->entry->turns[i].problem.len)
            continue;
        if (finder->entry->is_game && verdict->code == CODE_UNREADABLE_ROW && verdict->turn == i)
            note_finding(finder, verdict->code, i, verdict->ply, blame(verdict, verdict->offender));
        else
            note_finding(finder, CODE_UNREADABLE_ROW, i, 0, MARK_NONE);
    }
}

static void find_wrong_claim(Finder *finder) {
    const Verdict *verdict = finder->verdict;
    Code code = CODE_NONE;
    if (verdict_denies_claim(verdict))
        code = CODE_WRONG_RESULT;
    else if (verdict->basis == BASIS_CLAIM && verdict->status == STATUS_UNFINISHED)
        code = CODE_UNPROVEN_RESULT;
    else if (finder->entry->claim == CLAIM_UNKNOWN)
        code = CODE_UNKNOWN_RESULT;
    if (code)
        note_finding(finder, code, finder->entry->claim_turn, 0, MARK_NONE);
}

/* The turn whose move ended a stepwise game; past the last one if the game is not over. */
static int ending_turn(const Entry *entry, const Verdict *verdict) {
    return status_is_result(verdict->status) && verdict->action_count
               ? verdict->action_turns[verdict->action_count - 1]
               : entry->turn_count;
}

/* `done` must be true once the game is over, and not before, unless a forfeit ends it. */
static void find_wrong_done(Finder *finder) {
    const Entry *entry = finder->entry;
    const Verdict *verdict = finder->verdict;
    int end = ending_turn(entry, verdict), last = entry->turn_count - 1;
    bool is_logged = false, is_closed = end > last;
    for (int i = 0; i <= last; i++) {
        const Turn *turn = &entry->turns[i];
        bool forfeits = i == last && (verdict->forfeiter || entry->claim == CLAIM_FORFEIT);
        if (turn->done == DONE_TRUE && i < end && !forfeits) {
            note_finding(finder, CODE_WRONG_DONE, i, 0, MARK_NONE);
            return;
        }
        is_logged |= turn->done != DONE_NOT_LOGGED;
        is_closed |= turn->done >= DONE_TRUE && i >= end;
    }
    if (is_logged && !is_closed)
        note_finding(finder, CODE_WRONG_DONE, end, 0, MARK_NONE);
}

void findings_visit(const Entry *entry, const Verdict *verdict, FindingVisit visit, void *context) {
    Finder finder = {entry, verdict, visit, context, 0};
    if (!verdict->is_game) {
        find_unreadable_rows(&finder);
        return;
    }
    if (entry->o_seldom_starts && verdict->starter == MARK_O && verdict->code != CODE_O_STARTED)
        note_finding(&finder, CODE_O_STARTED, 0, verdict->action_count > 0, MARK_O);
    find_rejections(&finder);
    if (verdict->code && verdict->code != CODE_UNREADABLE_ROW)
        note_finding(&finder, verdict->code, verdict->turn, verdict->ply,
                     blame(verdict, verdict->offender));
    find_unreadable_rows(&finder);
    find_wrong_claim(&finder);
    if (entry->stepwise && !verdict->code)
        find_wrong_done(&finder);
    if (!finder.count && !verdict->result && verdict->players[0].len && verdict->players[1].len)
        note_finding(&finder, CODE_NO_RESULT, entry->turn_count - 1, 0, MARK_NONE);
}

static PRINTF_LIKE(2, 3) void say(Sentence *sentence, const char *format, ...) {
    size_t len = strlen(sentence->text);
    va_list args;
    va_start(args, format);
    vsnprintf(sentence->text + len, sizeof sentence->text - len, format, args);
    va_end(args);
}

/* "ann (X)", or "X". */
static void say_side(Sentence *sentence, const Verdict *verdict, Mark side) {
    if (!side)
        say(sentence, "a player");
    else if (verdict->players[side - 1].len)
        say(sentence, "%s (%c)", span_excerpt(verdict->players[side - 1]).text, mark_letter(side));
    else
        say(sentence, "%c", mark_letter(side));
}

static void say_claim(Sentence *sentence, const Verdict *verdict) {
    bool are_named = verdict->players[0].len && verdict->players[1].len,
         is_draw = verdict->claimed == STATUS_DRAW;
    Mark side = is_draw ? MARK_X : verdict->claimed ? (Mark)verdict->claimed : verdict->denied;
    say(sentence, "the log says ");
    if (is_draw && !are_named) {
        say(sentence, "it was a draw");
        return;
    }
    say_side(sentence, verdict, side);
    if (!are_named) {
        say(sentence, verdict->claimed ? " won" : " did not win");
        return;
    }
    say(sentence, is_draw ? " drew with " : verdict->claimed ? " beat " : " did not beat ");
    say_side(sentence, verdict, mark_other(side));
}

static void say_ending(Sentence *sentence, const Verdict *verdict) {
    const char *winner = verdict->starter              ? status_name(verdict->status)
                         : verdict->status == STATUS_X ? "the first player"
                                                       : "the second player";
    if (verdict->status == STATUS_UNFINISHED)
        say(sentence, "the game is unfinished, so that result rests on the log's word alone");
    else if (verdict->status == STATUS_DRAW)
        say(sentence, "the board is full with no line, which is a draw");
    else if (verdict->action_count)
        say(sentence, "%s completed a line on move %d", winner, verdict->action_count);
    else
        say(sentence, "%s has a line on the board", winner);
}

static void say_illegal_step(Sentence *sentence, const Entry *entry, const Verdict *verdict) {
    const char *why = verdict->why.text;
    if (verdict->code == CODE_IMPOSSIBLE_BOARD)
        say(sentence, "no legal play reaches the board: ");
    else if (verdict->ply && (verdict->offender || entry->stepwise))
        say(sentence, "on move %d, ", verdict->ply);
    if (blame(verdict, verdict->offender) && why[0] == mark_letter(verdict->offender)) {
        say_side(sentence, verdict, verdict->offender);
        why++;
    }
    say(sentence, "%s%s", why, verdict->offender && !verdict->starter ? ", if X started" : "");
    if (verdict->basis == BASIS_FORFEIT)
        say(sentence, "; it counts as a forfeit");
    else if (verdict->basis == BASIS_BOARD)
        say(sentence, "; the result still counts");
}

static void say_no_result(Sentence *sentence, const Verdict *verdict) {
    say(sentence, "%s against %s ", span_excerpt(verdict->players[0]).text,
        span_excerpt(verdict->players[1]).text);
    say(sentence, status_is_result(verdict->status)
                      ? "was won, but nothing shows which of them started"
                      : "has no result");
    say(sentence, ", so the standings leave it out");
}

void finding_explain(const Entry *entry, const Verdict *verdict, const GameFinding *finding,
                     Sentence *sentence) {
    const Turn *turn = &entry->turns[finding->turn];
    sentence->text[0] = '\0';
    if (finding->code == CODE_UNREADABLE_ROW) {
        say(sentence, "the row is unreadable: %.*s", SPAN_ARGS(turn->problem));
        return;
    }
    switch (finding->code == verdict->code ? CODE_NONE : finding->code) {
    case CODE_O_STARTED:
        say_side(sentence, verdict, MARK_O);
        say(sentence, verdict->action_count ? " moved first" : " started, or moved once too often");
        say(sentence, ", but X starts nearly every game of this log");
        break;
    case CODE_REJECTED_ATTEMPT:
        say(sentence, "on move %d, an attempt by ", finding->ply);
        say_side(sentence, verdict, finding->at_fault);
        say(sentence, " was refused");
        break;
    case CODE_WRONG_RESULT:
    case CODE_UNPROVEN_RESULT:
        say_claim(sentence, verdict);
        say(sentence, ", but ");
        say_ending(sentence, verdict);
        break;
    case CODE_UNKNOWN_RESULT:
        say(sentence, "the result '%s' is not understood", span_excerpt(entry->claim_text).text);
        break;
    case CODE_WRONG_DONE:
        if (turn->done == DONE_TRUE) {
            say(sentence, "the log says that the episode is done, but the game is not over");
        } else {
            say(sentence, "the log says that the episode is not done, but ");
            say_ending(sentence, verdict);
        }
        break;
    case CODE_NO_RESULT:
        say_no_result(sentence, verdict);
        break;
    default:
        say_illegal_step(sentence, entry, verdict);
    }
}

Span explain_unreadable_move(const MoveList *list, Sentence *sentence) {
    int ply = 1;
    while (ply < list->count && list->moves[ply - 1].action != ACTION_UNREADABLE)
        ply++;
    snprintf(sentence->text, sizeof sentence->text, "move %d, '%s', cannot be read; correct it",
             ply, span_excerpt(list->unreadable).text);
    return span_of(sentence->text);
}

Span explain_unreadable_board(Span text, const Why *why, Sentence *sentence) {
    snprintf(sentence->text, sizeof sentence->text, "its board '%s' cannot be read: %s",
             span_excerpt(text).text, why->text);
    return span_of(sentence->text);
}
