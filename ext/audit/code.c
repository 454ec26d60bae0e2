#include "ext/audit/code.h"

const char *code_name(Code code) {
    static const char *const NAMES[CODE_COUNT] = {
        [CODE_IMPOSSIBLE_BOARD] = "impossible_board",
        [CODE_BOARD_MISMATCH] = "board_mismatch",
        [CODE_WRONG_RESULT] = "wrong_result",
        [CODE_WRONG_DONE] = "wrong_done",
        [CODE_DUPLICATE_GAME] = "duplicate_game",
        [CODE_REPLAYED_GAME] = "replayed_game",
        [CODE_STALE_RULING] = "stale_ruling",
        [CODE_UNPROVEN_RESULT] = "unproven_result",
        [CODE_NO_RESULT] = "no_result",
        [CODE_REJECTED_ATTEMPT] = "rejected_attempt",
        [CODE_REUSED_ID] = "reused_id",
        [CODE_RAGGED_ROWS] = "ragged_rows",
        [CODE_UNKNOWN_RESULT] = "unknown_result",
        [CODE_CONFLICTING_ACCOUNTS] = "conflicting_accounts",
        [CODE_REPEATED_GAME] = "repeated_game",
        [CODE_SIMILAR_NAMES] = "similar_names",
        [CODE_DOUBTFUL_READING] = "doubtful_reading",
    };
    return NAMES[code] ? NAMES[code] : fault_code((Fault)code);
}

Code code_of_name(Span name) {
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++)
        if (span_equal(name, span_of(code_name(code))))
            return code;
    return CODE_NONE;
}
