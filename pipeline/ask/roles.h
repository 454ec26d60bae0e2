/*
 * What a stored log's flags say of it, and the values of its columns that were read as the game.
 * Those are not stored as logged, so they are worked out again from the game.
 */
#ifndef TTT_ROLES_H
#define TTT_ROLES_H

#include "pipeline/ask/scope.h"
#include "pipeline/base/flags.h"

typedef struct {
    Flags flags;
    Options options; /* how it numbers its squares */
    bool in_pairs;   /* by row and column */
    char delimiter;
} LogStyle;

/* `options` is a source's. Destroy the style's flags. */
LogStyle roles_read_style(const char *options);

/* Adds a square as the log numbers it: "5", or "2,2". */
void roles_write_square(const LogStyle *style, Shape shape, int square, Buffer *out);

/* A move or an attempt. */
typedef struct {
    Mark mark;
    int ply, square; /* -1 if it is on none */
    bool was_refused, has_row;
    Slice extra; /* of its own row */
} LoggedTurn;

typedef struct RoleValue RoleValue;

typedef struct {
    const char *name;
    bool is_of_turn;    /* each move has its own value */
    const char *values; /* all that it takes, if they are ours and not the log's */
    void (*write)(const RoleValue *value, Buffer *out); /* NULL if the column is also in `extra` */
} ColumnRole;

/* Where a column is in a log's roles. */
typedef struct {
    const ColumnRole *role; /* NULL if it has none */
    int place, of;          /* from 0, among the role's columns; -1 for an end of a run */
    bool is_name;           /* a whole one, which then goes by its alias and not as it was logged */
} RolePlace;

struct RoleValue {
    RolePlace at;
    const LogStyle *style;
    const League *league;
    const ScopeGame *game;
    const LoggedTurn *turn; /* for a role that is of a turn */
};

RolePlace roles_find(const LogStyle *style, Span column);

/* One that every log has, though with no column: first, mark or shape. Otherwise NULL. */
const ColumnRole *roles_built_in(Span name);

/* Adds the names of the columns that have roles; for a run, as FIRST..LAST. */
void roles_list(const LogStyle *style, Dict *names);

#endif
