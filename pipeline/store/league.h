/* The players, after aliases, and the results between each pair of them. */
#ifndef TTT_LEAGUE_H
#define TTT_LEAGUE_H

#include "pipeline/base/dict.h"
#include "pipeline/store/query.h"
#include "pipeline/store/tally.h"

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

/*
 * Visits the results of every game between two different named players, in no order and unfolded.
 */
bool league_scan(const League *league, sqlite3 *db, MeetingVisit visit, void *context,
                 Error *error);

/* Adds every game in the database, from the stored tallies. */
bool league_add_all(League *league, sqlite3 *db, Error *error);

/* Leaves out a meeting with an unnamed player, or of a player with itself. */
void league_add(League *league, const Meeting *meeting);

/* Sorts the meetings by X, O and starter, and adds up those that are alike. */
void league_fold(League *league);

#endif
