/*
 * Ranks a league: by points, then points among the tied if all of them have met, then
 * Sonneborn-Berger, then wins. Players with no counted game come last, and have no rank.
 */
#ifndef TTT_RANKING_H
#define TTT_RANKING_H

#include "pipeline/store/league.h"

enum { RANK_KEYS = 5, STANDING_COLUMNS = 14 };

/* Points are kept in halves, and Sonneborn-Berger in quarters, so that ties are exact. */
typedef struct {
    int player, rank;
    int64_t wins, draws, losses, forfeits, uncounted, games_first, halves_first;
    int64_t keys[RANK_KEYS]; /* whether it has a counted game, then those named above */
    const char *decided_by;
} Standing;

static inline int64_t standing_games(const Standing *standing) {
    return standing->wins + standing->draws + standing->losses;
}

/*
 * Fills `standings` with a Standing for each player who met another, but for BYE, the best first.
 */
bool ranking_of(const League *league, Buffer *standings, Error *error);

/* A row of the standings view. */
void ranking_values(const League *league, const Standing *standing, Value values[STANDING_COLUMNS]);

/* Rewrites the stored standings. */
bool ranking_store(sqlite3 *db, Error *error);

#endif
