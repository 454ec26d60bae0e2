/* The players, after aliases, and the results between each pair of them. */
#ifndef TTT_LEAGUE_H
#define TTT_LEAGUE_H

#include "ext/rules/position.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/query.h"

/* The games of two players with the same marks and the same starter. Arrays go X, O. */
typedef struct {
    int32_t players[2];
    uint32_t first; /* a Mark */
    uint32_t wins[2], draws, uncounted, forfeits[2];
} Meeting;

/* For qsort: by X, O and starter. */
int meeting_compare(const void *one, const void *other);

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

typedef struct {
    Dict players;    /* numbered in the byte order of their names; true for BYE */
    Buffer by_name;  /* for each key of ttt_name, its player plus one */
    Buffer meetings; /* between different players */
    size_t folded;   /* how much of that is known to be sorted, with no two alike */
} League;

/* Reads the players, and no meetings yet. Destroy it even if this fails. */
bool league_init(League *league, sqlite3 *db, Error *error);
void league_destroy(League *league);

/* The player of a ttt_name key, or -1. */
static inline int league_player(const League *league, int64_t name) {
    return name > 0 && name < BUFFER_COUNT(league->by_name, int32_t)
               ? BUFFER_ITEMS(league->by_name, int32_t)[name] - 1
               : -1;
}

/* BYE, in any letter case, is no player: a point against it counts, and nothing else does. */
static inline bool league_is_bye(const League *league, int player) {
    return *(const bool *)dict_value(&league->players, player);
}

static inline bool league_has_bye_in(const League *league, const Meeting *meeting) {
    return league_is_bye(league, meeting->players[0]) || league_is_bye(league, meeting->players[1]);
}

static inline int league_meeting_count(const League *league) {
    return BUFFER_COUNT(league->meetings, Meeting);
}
static inline const Meeting *league_meetings(const League *league) {
    return BUFFER_ITEMS(league->meetings, Meeting);
}

typedef void (*MeetingVisit)(void *context, const Meeting *meeting);

/*
 * Visits the results of every game between two different named players, in no order and unfolded.
 */
bool league_scan(const League *league, sqlite3 *db, MeetingVisit visit, void *context,
                 Error *error);

/* Adds every game in the database, from the stored tallies. */
bool league_add_all(League *league, sqlite3 *db, Error *error);

/* Leaves out a meeting with an unnamed player, or of a player with itself. */
void league_add(League *league, const Meeting *meeting);

/*
 * Sorts the meetings by X, O and starter, and adds up those that are alike. Check the buffer
 * afterwards.
 */
void league_fold(League *league);

#endif
