/* The results between two players. */
#ifndef TTT_MEETING_H
#define TTT_MEETING_H

#include "ext/rules/position.h"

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

#endif
