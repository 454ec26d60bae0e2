#include "ext/rules/position.h"

#include "ext/rules/classic.h"

static const char *const STATUS_NAMES[STATUS_COUNT] = {NULL, "X",          "O",
                                                       "D",  "unfinished", "illegal"};

const char *status_name(Status status) {
    return STATUS_NAMES[status];
}

Status status_of_name(const char *name) {
    for (int status = STATUS_X; name && status < STATUS_COUNT; status++)
        if (span_is(span_of(name), STATUS_NAMES[status]))
            return (Status)status;
    return STATUS_NONE;
}

Position position_judge(const Board *board, First first) {
    Facts facts = shape_is_classic(board->shape)
                      ? classic_table()->facts[classic_index(board->cells)]
                      : referee_examine(board);
    Position position = {.facts = facts, .status = STATUS_ILLEGAL, .flaw = facts.flaw};
    unsigned allowed = first == FIRST_X ? MARK_X : first == FIRST_O ? MARK_O : MARK_X | MARK_O;
    unsigned starters = facts.starters & allowed;
    if (!starters) {
        position.starter = facts.starters;
        if (facts.starters)
            position.flaw = facts.starters == MARK_O ? FLAW_O_STARTED : FLAW_X_STARTED;
        return position;
    }
    Mark starter = starters & MARK_X ? MARK_X : MARK_O;
    position.starter = starters == starter ? starter : MARK_NONE;
    position.status = status_of_facts(facts);
    if (position.status == STATUS_UNFINISHED)
        position.turn = facts.counts[0] == facts.counts[1] ? starter : mark_other(starter);
    return position;
}

void position_explain(const Position *position, Why *why) {
    int x = position->facts.counts[0], o = position->facts.counts[1];
    char winner = position->facts.lines == MARK_X ? 'X' : 'O';
    char loser = winner == 'X' ? 'O' : 'X';
    char starter = mark_letter(position->starter);
    switch (position->flaw) {
    case FLAW_TOO_MANY_X:
        why_not(why, "X has %d marks and O has %d, so X moved twice in a row", x, o);
        break;
    case FLAW_TOO_MANY_O:
        why_not(why, "O has %d marks and X has %d, so O moved twice in a row", o, x);
        break;
    case FLAW_BOTH_WON:
        why_not(why, "X and O both have a line, but play stops at the first");
        break;
    case FLAW_PLAYED_ON:
        why_not(why, "%c moved after %c had completed a line", loser, winner);
        break;
    case FLAW_WON_TWICE:
        why_not(why, "%c has lines that no single move completes, so play went on after a win",
                winner);
        break;
    default:
        if (x == o)
            why_not(why,
                    "%c has a line and no more marks than %c, so either %c started or %c moved "
                    "after the win",
                    winner, loser, loser, loser);
        else
            why_not(why, "%c has more marks than %c, so %c started", starter,
                    starter == 'X' ? 'O' : 'X', starter);
    }
}
