#include "ext/call.h"

#include <stdarg.h>

#include "ext/rules/board_read.h"
#include "ext/rules/solver.h"

bool value_text(sqlite3_value *value, Span *text) {
    bool may_be_empty = sqlite3_value_type(value) >= SQLITE_BLOB && sqlite3_value_bytes(value) == 0;
    const char *at = may_be_empty ? "" : (const char *)sqlite3_value_text(value);
    *text = (Span){at, at ? (size_t)sqlite3_value_bytes(value) : 0};
    return at != NULL;
}

ValueStatus value_board(sqlite3_value *value, const Options *options, Board *board, Why *why) {
    int type = sqlite3_value_type(value);
    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
        why_not(why, "it is a number, so any leading zeros are gone; store boards as TEXT");
        return VALUE_UNREADABLE;
    }
    Span text;
    if (!value_text(value, &text))
        return VALUE_NO_MEMORY;
    if (!text.len) {
        why_not(why, "it is empty");
        return VALUE_EMPTY;
    }
    return board_read(text, options, board, why) ? VALUE_READ : VALUE_UNREADABLE;
}

char *unreadable_board_message(const char *function, sqlite3_value *value, const Why *why) {
    Span text;
    if (!value_text(value, &text))
        return NULL;
    return sqlite3_mprintf(
        "%s: cannot read the board '%s': %s. To audit boards without errors, use ttt_status",
        function, span_excerpt(text).text, why->text);
}

static void raise_and_free(sqlite3_context *context, char *message) {
    if (message)
        sqlite3_result_error(context, message, -1);
    else
        sqlite3_result_error_nomem(context);
    sqlite3_free(message);
}

bool call_text(const Call *call, int argument, Span *text) {
    if (value_text(call->values[argument], text))
        return true;
    sqlite3_result_error_nomem(call->context);
    return false;
}

bool call_board(const Call *call, Board *board) {
    Why why;
    ValueStatus status = value_board(call->values[0], call->options, board, &why);
    if (status == VALUE_READ || status == VALUE_EMPTY)
        return status == VALUE_READ;
    raise_and_free(call->context, status == VALUE_UNREADABLE
                                      ? unreadable_board_message(call->name, call->values[0], &why)
                                      : NULL);
    return false;
}

void call_raise(const Call *call, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *cause = sqlite3_vmprintf(format, args);
    va_end(args);
    raise_and_free(call->context, cause ? sqlite3_mprintf("%s: %s", call->name, cause) : NULL);
    sqlite3_free(cause);
}

void result_board(sqlite3_context *context, const Board *board) {
    char text[BOARD_TEXT_SIZE];
    size_t len = board_write(board->shape, board->cells, text);
    sqlite3_result_text(context, text, (int)len, SQLITE_TRANSIENT);
}

void result_status(sqlite3_context *context, Status status) {
    if (status)
        sqlite3_result_text(context, status_name(status), -1, SQLITE_STATIC);
}

bool ready_to_solve(sqlite3_context *context, SearchMemory *memory, const Game *game,
                    Search **search) {
    *search = NULL;
    if (!solver_needs_search(game->board.shape))
        return solver_covers(game->board.shape);
    *search = search_memory_get(memory);
    if (!*search)
        sqlite3_result_error_nomem(context);
    return *search != NULL;
}

void result_value(sqlite3_context *context, SearchMemory *memory, const Game *game) {
    Search *search;
    if (ready_to_solve(context, memory, game, &search))
        result_status(context, solver_value(search, game));
}
