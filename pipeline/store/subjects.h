/* Finds what a user means by a game: by its logged id, its place in a source, or both. */
#ifndef TTT_SUBJECTS_H
#define TTT_SUBJECTS_H

#include "pipeline/store/query.h"

/* Each part may be NULL or 0. `source` is its name, or a path to its file. */
typedef struct {
    const char *source;
    int64_t line;
    const char *game, *event;
} Place;

/*
 * `text` is an id, EVENT:ID, SOURCE:LINE, or SOURCE:LINE:ID where several games start on one line.
 */
typedef struct {
    const char *database, *text;
    const char *event; /* or NULL */
} TypedGame;

/* A game, an unreadable row that made none, or a ruling on either. */
typedef struct {
    int64_t line, game_key, finding_key, ruling_key;
    int64_t counted_key; /* as in ttt_account */
    Slice source, event, game, players[2];
} Match;

/* What was found: nothing, one thing, or the accounts of one game. It owns their text. */
typedef struct {
    Buffer items, text;
} Matches;

static inline int matches_count(const Matches *matches) {
    return BUFFER_COUNT(matches->items, Match);
}
static inline const Match *matches_at(const Matches *matches, int i) {
    return &BUFFER_ITEMS(matches->items, Match)[i];
}
void matches_destroy(Matches *matches);

/* Lists their places, one a line, as a user may type them. */
void matches_list(const Matches *matches, Buffer *out);

/*
 * These empty `matches`, run find_subjects or find_rulings, and fail if that gives different games.
 */
bool subjects_find(sqlite3 *db, const char *sql, const char *database, Place place,
                   Matches *matches, Error *error);
bool subjects_find_typed(sqlite3 *db, const char *sql, TypedGame typed, Matches *matches,
                         Error *error);

#endif
