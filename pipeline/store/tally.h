/*
 * The names of a source's players, and the results by pair of names, so that standings need not
 * scan the games. A source in which too many pairs met keeps no results: its tallies would be
 * nearly as many as its games, and far slower to store.
 */
#ifndef TTT_TALLY_H
#define TTT_TALLY_H

#include "pipeline/audit/batch.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/sources.h"

/* The games of two players with the same marks and the same starter. Arrays go X, O. */
typedef struct {
    int32_t players[2];
    uint32_t first; /* a Mark */
    uint32_t wins[2], draws, uncounted, forfeits[2];
} Meeting;

/* For qsort: by X, O and starter. */
static inline int meeting_compare(const void *one, const void *other) {
    const Meeting *a = one, *b = other;
    if (a->players[0] != b->players[0])
        return a->players[0] - b->players[0];
    return a->players[1] != b->players[1] ? a->players[1] - b->players[1]
                                          : (int)a->first - (int)b->first;
}

static inline int64_t meeting_games(const Meeting *meeting) {
    return (int64_t)meeting->wins[0] + meeting->wins[1] + meeting->draws;
}

static inline void meeting_add(Meeting *meeting, const Meeting *more) {
    for (int side = 0; side < 2; side++) {
        meeting->wins[side] += more->wins[side];
        meeting->forfeits[side] += more->forfeits[side];
    }
    meeting->draws += more->draws;
    meeting->uncounted += more->uncounted;
}

static inline void meeting_add_game(Meeting *meeting, Status result, bool by_forfeit) {
    meeting->wins[0] += result == STATUS_X;
    meeting->wins[1] += result == STATUS_O;
    meeting->draws += result == STATUS_DRAW;
    meeting->uncounted += result == STATUS_NONE;
    meeting->forfeits[result == STATUS_X] += by_forfeit;
}

typedef void (*MeetingVisit)(void *context, const Meeting *meeting);

/* The counts of one source while it loads. Players are keys of ttt_name. */
typedef struct {
    NextKeys first;
    int64_t games;
    Dict names; /* those that are not handed on yet, from the key `first_name` on */
    int32_t first_name;
    Dict meetings; /* X, O and the starter, to their Meeting */
    /*
     * That soon outgrows the processor's cache. So among the source's first names, games that X
     * starts and nobody forfeits are counted here, until a count is full. A small source has none.
     */
    struct TallyGrid *grid;
    int games_before_grid;
    bool gave_up;
} Tally;

/* What a Tally makes of a batch. A zeroed one is empty. */
typedef struct {
    Buffer keys; /* of ttt_name, as int32_t: X's and O's for each game, or 0 */
    /* Names to store with the batch, since the tally had no room for more. */
    Dict names;
    int32_t first_name;
} BatchPlayers;

Tally tally_start(const NextKeys *first);
void tally_destroy(Tally *tally);
void batch_players_destroy(BatchPlayers *players);

/* Takes each batch in turn. It needs no database, so any one thread at a time may call it. */
void tally_add(Tally *tally, const Batch *batch, BatchPlayers *players);
bool tally_store_names(BatchPlayers *players, sqlite3 *db, const NextKeys *first, Error *error);

/* After the last batch: stores the rest of the names and, unless it gave up, the results. */
bool tally_store(Tally *tally, sqlite3 *db, Error *error);

/*
 * Visits all results between named players in the database, from tallies or from games. Players are
 * keys of ttt_name, and a pair may come many times.
 */
bool tally_scan(sqlite3 *db, MeetingVisit visit, void *context, Error *error);

#endif
