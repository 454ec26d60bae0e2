/* Functions that judge a board.    SELECT ttt_status('XXXOO....');  -- X */
#include "ext/rules/board_read.h"
#include "ext/scalars.h"

static void result_winner(sqlite3_context *context, unsigned lines) {
    if (lines != (MARK_X | MARK_O))
        sqlite3_result_text(context, &"DXO"[lines], 1, SQLITE_STATIC);
}

bool scalar_winner_quickly(sqlite3_context *context, sqlite3_value *value) {
    /* No number prints as nine letters, so the value's type needs no check. */
    const char *at = (const char *)sqlite3_value_text(value);
    uint8_t cells[CLASSIC_CELLS];
    if (!at || !board_read_letters((Span){at, (size_t)sqlite3_value_bytes(value)}, cells))
        return false;
    result_winner(context, classic_table()->lines[classic_index(cells)]);
    return true;
}

void scalar_winner(const Call *call) {
    Board board;
    if (call_board(call, &board))
        result_winner(call->context, position_judge(&board, FIRST_ANY).facts.lines);
}

/* Judges the board without raising: the status is STATUS_NONE if it is unreadable. */
static bool audit(const Call *call, Position *position, Why *why) {
    Board board;
    ValueStatus status = value_board(call->values[0], call->options, &board, why);
    if (status == VALUE_NO_MEMORY)
        sqlite3_result_error_nomem(call->context);
    *position = status == VALUE_READ ? position_judge(&board, call->options->first) : (Position){0};
    return status != VALUE_NO_MEMORY;
}

void scalar_valid(const Call *call) {
    Position position;
    if (audit(call, &position, NULL))
        sqlite3_result_int(call->context, position.status && position.status != STATUS_ILLEGAL);
}

void scalar_status(const Call *call) {
    Position position;
    if (audit(call, &position, NULL))
        sqlite3_result_text(call->context,
                            position.status ? status_name(position.status) : "unreadable", -1,
                            SQLITE_STATIC);
}

void scalar_problem(const Call *call) {
    Position position;
    Why why;
    if (!audit(call, &position, &why) || (position.status && position.status != STATUS_ILLEGAL))
        return;
    if (position.status)
        position_explain(&position, &why);
    char sentence[sizeof why.text + 40];
    sqlite3_snprintf(sizeof sentence, sentence, "%s%s.",
                     position.status ? "" : "The board cannot be read: ", why.text);
    sqlite3_result_text(call->context, sentence, -1, SQLITE_TRANSIENT);
}

void scalar_turn(const Call *call) {
    Board board;
    if (call_board(call, &board))
        result_status(call->context, (Status)position_judge(&board, call->options->first).turn);
}
