/*
 * ttt_audit(moves, board, result): a row for each finding of one game, from the tool's own referee.
 *     SELECT code, message FROM ttt_audit('0 3 1 4 2', NULL, 'O');
 */
#include "ext/audit/findings.h"
#include "ext/table_function.h"

enum { AUDIT_CODE, AUDIT_SEVERITY, AUDIT_PLY, AUDIT_MARK, AUDIT_MESSAGE, AUDIT_COLUMNS };
enum { AUDIT_MOVES, AUDIT_BOARD, AUDIT_RESULT, AUDIT_INPUTS };

/* A game on one row has at most one finding of each code. */
typedef struct {
    const Entry *entry; /* these two are set only while the findings are being listed */
    const Verdict *verdict;
    int count, row;
    GameFinding findings[CODE_COUNT];
    Sentence messages[CODE_COUNT];
} AuditState;

static bool is_spelled(Span text, const char *spelling) {
    int64_t number = 0, wanted = 0;
    return span_is(text, spelling) || (span_whole(text, &number) &&
                                       span_whole(span_of(spelling), &wanted) && number == wanted);
}

/* The option `results` takes the place of the usual numbers. Words always mean what they say. */
static Claim claim_in(Span text, const Options *options) {
    static const char *const USUAL[] = {"1", "2", "0"};
    if (text.len == 1 && mark_of_letter(text.at[0]) && !options->has_results)
        return (Claim)mark_of_letter(text.at[0]);
    for (int i = 0; i < 3; i++)
        if (is_spelled(text, options->has_results ? options->results[i] : USUAL[i]))
            return (Claim)(CLAIM_X + i);
    if (!options->has_results && is_spelled(text, "-1"))
        return CLAIM_O;
    Claim claim = result_of_word(text);
    if (claim == CLAIM_UNKNOWN && span_is_any(text, "positive|negative"))
        return span_is(text, "positive") ? CLAIM_X : CLAIM_NOT + CLAIM_X;
    return claim == CLAIM_UNKNOWN ? result_of_sentence(text, NULL) : claim;
}

static void keep_finding(void *context, const GameFinding *finding) {
    AuditState *state = context;
    finding_explain(state->entry, state->verdict, finding, &state->messages[state->count]);
    state->findings[state->count++] = *finding;
}

static void list_findings(AuditState *state, const Entry *entry) {
    Verdict verdict;
    verdict_reach(entry, &verdict);
    state->entry = entry;
    state->verdict = &verdict;
    state->count = state->row = 0;
    if (!findings_are_none(entry, &verdict))
        findings_visit(entry, &verdict, keep_finding, state);
    state->entry = NULL;
    state->verdict = NULL;
}

static int audit_start(void *data, sqlite3_value **inputs, const Options *options, char **error) {
    AuditState *state = data;
    Turn turn = {0};
    Entry entry = {.is_game = true,
                   .has_play = true,
                   .base = options->base,
                   .first = options->first,
                   .turns = &turn,
                   .turn_count = 1};
    Span texts[AUDIT_INPUTS];
    Why why;
    if (!options_shape(options, &entry.shape, &why)) {
        *error = sqlite3_mprintf("%s: %s", TABLE_AUDIT.name, why.text);
        return SQLITE_ERROR;
    }
    Board board; /* it is read first, since asking for a number's text may change its type */
    ValueStatus board_status = value_board(inputs[AUDIT_BOARD], options, &board, &why);
    for (int i = 0; i < AUDIT_INPUTS; i++)
        if (!value_text(inputs[i], &texts[i]) || board_status == VALUE_NO_MEMORY)
            return SQLITE_NOMEM;
    Sentence problem;
    if (board_status == VALUE_READ) {
        entry.shape = board.shape;
        turn.after = board.cells;
    } else if (!is_blank(span_trim(texts[AUDIT_BOARD]))) {
        entry.is_game = false;
        turn.problem = explain_unreadable_board(texts[AUDIT_BOARD], &why, &problem);
    }
    MoveList list;
    move_list_read(is_blank(texts[AUDIT_MOVES]) ? span_of("") : texts[AUDIT_MOVES], entry.shape,
                   options, SPELLING_ANY, &list);
    turn.moves = list.moves;
    turn.move_count = list.count;
    turn.standard = list.standard;
    if (list.unreadable.at && entry.is_game)
        turn.problem = explain_unreadable_move(&list, &problem);
    entry.names.seats[0] = list.seats[0];
    entry.names.seats[1] = list.seats[1];
    entry.claim_text = span_trim(texts[AUDIT_RESULT]);
    entry.claim =
        list.seats[0].len ? result_of_name(entry.claim_text, &entry.names) : CLAIM_UNKNOWN;
    entry.claim = entry.claim == CLAIM_UNKNOWN ? claim_in(entry.claim_text, options) : entry.claim;
    entry.claim_needs_an_end = !entry.claim_text.len;

    list_findings(state, &entry);
    return SQLITE_OK;
}

static bool audit_advance(void *data) {
    AuditState *state = data;
    return state->row++ < state->count;
}

static void audit_column(void *data, SearchMemory *memory, sqlite3_context *context, int which) {
    const AuditState *state = data;
    const GameFinding *finding = &state->findings[state->row - 1];
    (void)memory;
    if (which == AUDIT_CODE)
        sqlite3_result_text(context, code_name(finding->code), -1, SQLITE_STATIC);
    else if (which == AUDIT_SEVERITY)
        sqlite3_result_text(context, code_severity(finding->code), -1, SQLITE_STATIC);
    else if (which == AUDIT_PLY && finding->ply)
        sqlite3_result_int(context, finding->ply);
    else if (which == AUDIT_MARK)
        result_status(context, (Status)finding->at_fault);
    else if (which == AUDIT_MESSAGE)
        sqlite3_result_text(context, state->messages[state->row - 1].text, -1, SQLITE_TRANSIENT);
}

const TableFunction TABLE_AUDIT = {
    .name = "ttt_audit",
    .inputs = "moves, board, result",
    .input_count = AUDIT_INPUTS,
    .columns = "code TEXT, severity TEXT, ply INTEGER, mark TEXT, message TEXT",
    .key = "code",
    .column_count = AUDIT_COLUMNS,
    .state_size = sizeof(AuditState),
    .start = audit_start,
    .advance = audit_advance,
    .column = audit_column,
};
