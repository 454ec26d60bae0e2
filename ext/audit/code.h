/* The kinds of finding. Their names are public: users script against them. */
#ifndef TTT_CODE_H
#define TTT_CODE_H

#include "ext/rules/game.h"

/* It goes on from Fault, so that a bad move's fault is its code. */
typedef enum {
    CODE_NONE = FAULT_NONE,
    CODE_UNREADABLE_ROW = FAULT_UNREADABLE,
    CODE_O_STARTED = FAULT_O_STARTED,
    CODE_X_STARTED = FAULT_X_STARTED,
    CODE_IMPOSSIBLE_BOARD = FAULT_COUNT,
    CODE_BOARD_MISMATCH,
    CODE_WRONG_RESULT,
    CODE_WRONG_DONE,
    CODE_DUPLICATE_GAME,
    CODE_REPLAYED_GAME,
    CODE_STALE_RULING,
    CODE_CONFLICTING_ACCOUNTS,
    CODE_FIRST_WARNING,
    CODE_UNPROVEN_RESULT = CODE_FIRST_WARNING,
    CODE_NO_RESULT,
    CODE_REJECTED_ATTEMPT,
    CODE_REUSED_ID,
    CODE_RAGGED_ROWS,
    CODE_UNKNOWN_RESULT,
    CODE_REPEATED_GAME,
    CODE_SIMILAR_NAMES,
    CODE_DOUBTFUL_READING,
    CODE_COUNT,
} Code;

const char *code_name(Code code);

/* CODE_NONE if there is no such code. */
Code code_of_name(Span name);

static inline const char *code_severity(Code code) {
    return code < CODE_FIRST_WARNING ? "error" : "warning";
}

#endif
