/* The columns of the logs that a question is about, and their values in a game or a move. */
#ifndef TTT_LOG_COLUMNS_H
#define TTT_LOG_COLUMNS_H

#include "pipeline/ask/number.h"
#include "pipeline/ask/roles.h"

/*
 * `source` always means the log's name. `event` is the one that a log was loaded with, or else its
 * own column. Any other is in a game's `extra`, or has a role.
 */
typedef struct {
    Buffer name, key; /* the second is as it stands in an `extra` */
    bool is_source, is_event;
    bool is_logged;         /* some game has it in its `extra` */
    bool varies;            /* and there it differs within some game */
    const ColumnRole *role; /* in some log */
    Buffer places, marks;   /* its RolePlace by style; and its decimal mark by log, once known */
    Span value;             /* of the game or move that was read last; empty if it has none */
    bool is_of_source;      /* that value holds for all of its log */
    Buffer room;
} LogColumn;

static inline bool column_is_of_turn(const LogColumn *column) {
    return column->varies || (column->role && column->role->is_of_turn);
}

/*
 * Zero it but for `scope`. A failure while values are read sticks, and shows at log_columns_check.
 */
typedef struct {
    const Scope *scope;
    Buffer list;       /* of LogColumn */
    unsigned scan;     /* the mode of a scan that gives what they need */
    Dict logs, styles; /* by name, and by flags */
    int log;           /* of the game that was read last */
    Buffer events;
    Error error;
} LogColumns;

void log_columns_destroy(LogColumns *columns);
bool log_columns_check(const LogColumns *columns, Error *error);

/* Finds or adds a column. If there is none of that name, `column` is -1. */
bool log_columns_find(LogColumns *columns, Span name, int *column, Error *error);

/* The same, but it refuses an unknown name, and lists those that there are. */
bool log_columns_add(LogColumns *columns, Span name, int *column, Error *error);

static inline int log_columns_count(const LogColumns *columns) {
    return BUFFER_COUNT(columns->list, LogColumn);
}
static inline LogColumn *log_columns_at(const LogColumns *columns, int column) {
    return &BUFFER_ITEMS(columns->list, LogColumn)[column];
}

/* Each sets values, which borrow the text: those of a log; of a game; and then of one move. */
void log_columns_read_source(LogColumns *columns, Span source);
void log_columns_read_game(LogColumns *columns, const ScopeGame *game, Span extra);
void log_columns_read_turn(LogColumns *columns, const ScopeGame *game, const LoggedTurn *turn,
                           Span extra);

/* The style of the log that was read last. */
const LogStyle *log_columns_style(const LogColumns *columns);

/* A column's value in an `extra`, with its escapes. */
Span log_columns_value_in(const LogColumn *column, Span extra);

/* Sets the value to one of those. */
void log_columns_set_value(LogColumn *column, Span escaped);

/* Reads the value as a number. Whether 1,200 is 1200 or 1.2 goes by the rest of its column. */
bool log_columns_number(LogColumns *columns, LogColumn *column, Number *number);

#endif
