/* The games that a report is about: all of them, or those that --where picks. */
#ifndef TTT_SCOPE_H
#define TTT_SCOPE_H

#include "ext/rules/options.h"
#include "pipeline/store/league.h"

typedef struct {
    Options options; /* its rules, with the shape filled in */
    Mark first;
    Status result;
    bool by_forfeit, last_move_is_bad, is_duplicate, source_fits;
    int64_t games; /* in the scope; counted only if it is narrowed */
} ScopeKind;

typedef struct {
    sqlite3 *db;
    League league; /* folded */
    const char *const *wheres;
    int where_count;
    Buffer kinds, chosen; /* by key; a bit for each game */
    Buffer needles, needle_text;
} Scope;

/*
 * Each of `wheres` is COLUMN=VALUE. A game must fit every column named, and any one value given
 * for it. The scope must not move while it is in use. Destroy it even if this fails.
 */
bool scope_init(Scope *scope, sqlite3 *db, const char *const *wheres, int where_count,
                Error *error);
void scope_destroy(Scope *scope);

const ScopeKind *scope_kind(const Scope *scope, int64_t key);

/* A game that has moves. A player who is not named is -1. */
typedef struct {
    const ScopeKind *kind;
    int players[2];
    Span moves;
} ScopeGame;

/* Visits each game in the scope that has moves and is no duplicate. */
bool scope_scan(const Scope *scope, void (*visit)(void *context, const ScopeGame *game),
                void *context, Error *error);

#endif
