/*
 * What is wrong with one judged game, and that in a sentence which a tournament director could pass
 * on. A new finding is a code in code.h, a test in findings_visit and a case in finding_explain.
 */
#ifndef TTT_FINDINGS_H
#define TTT_FINDINGS_H

#include "ext/audit/verdict.h"

typedef struct {
    Code code;
    int turn; /* the entry's, whose row shows it */
    int ply;  /* 0 if it is about no one move */
    Mark at_fault;
} GameFinding;

typedef void (*FindingVisit)(void *context, const GameFinding *finding);

/* A quick test that most games pass. If it is true, there is no finding to visit. */
static inline bool findings_are_none(const Entry *entry, const Verdict *verdict) {
    return verdict->is_game && !entry->stepwise && verdict->result == verdict->status &&
           verdict->result && (verdict->claimed == verdict->result || !entry->claim) &&
           !(entry->o_seldom_starts && verdict->starter == MARK_O);
}

void findings_visit(const Entry *entry, const Verdict *verdict, FindingVisit visit, void *context);

typedef struct {
    char text[640];
} Sentence;

void finding_explain(const Entry *entry, const Verdict *verdict, const GameFinding *finding,
                     Sentence *sentence);

/* These word a turn's `problem`, and return it. The list must have a move that is unreadable. */
Span explain_unreadable_move(const MoveList *list, Sentence *sentence);
Span explain_unreadable_board(Span text, const Why *why, Sentence *sentence);

#endif
