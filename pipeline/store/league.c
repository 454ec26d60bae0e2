#include "pipeline/store/league.h"

#include <stdlib.h>

#include "pipeline/store/tally.h"

enum { FOLD_FROM_BYTES = 8 << 20 };

bool league_init(League *league, sqlite3 *db, Error *error) {
    *league = (League){.players = DICT_OF(bool)};
    Query names = query_start(db, SQL_LEAGUE_PLAYERS, NO_VALUES);
    while (query_next(&names)) {
        int player = dict_add(&league->players, query_span(&names, 1));
        if (player < 0 ||
            (!league->by_name.len &&
             !buffer_push(&league->by_name, ((size_t)query_int(&names, 2) + 1) * sizeof(int32_t))))
            names.status = SQLITE_NOMEM;
        else if (query_int(&names, 0) > 0)
            BUFFER_ITEMS(league->by_name, int32_t)[query_int(&names, 0)] = player + 1;
        if (player >= 0)
            *(bool *)dict_value(&league->players, player) = span_is(query_span(&names, 1), "bye");
    }
    return query_end(&names, error);
}

void league_destroy(League *league) {
    dict_destroy(&league->players);
    buffer_destroy(&league->by_name);
    buffer_destroy(&league->meetings);
}

int meeting_compare(const void *one, const void *other) {
    const Meeting *a = one, *b = other;
    if (a->players[0] != b->players[0])
        return a->players[0] - b->players[0];
    return a->players[1] != b->players[1] ? a->players[1] - b->players[1]
                                          : (int)a->first - (int)b->first;
}

void league_fold(League *league) {
    Meeting *meetings = BUFFER_ITEMS(league->meetings, Meeting);
    int count = league_meeting_count(league), last = 0;
    if (league->folded == league->meetings.len)
        return;
    qsort(meetings, (size_t)count, sizeof *meetings, meeting_compare);
    for (int i = 1; i < count; i++) {
        if (meeting_compare(&meetings[last], &meetings[i]) == 0)
            meeting_add(&meetings[last], &meetings[i]);
        else
            meetings[++last] = meetings[i];
    }
    league->folded = league->meetings.len = ((size_t)last + 1) * sizeof *meetings;
}

static bool has_two_players(const Meeting *meeting) {
    return meeting->players[0] >= 0 && meeting->players[1] >= 0 &&
           meeting->players[0] != meeting->players[1];
}

void league_add(League *league, const Meeting *meeting) {
    if (!has_two_players(meeting))
        return;
    buffer_add(&league->meetings, meeting, sizeof *meeting);
    if (league->meetings.len > FOLD_FROM_BYTES + 8 * league->folded)
        league_fold(league);
}

typedef struct {
    const League *league;
    MeetingVisit visit;
    void *context;
} LeagueScan;

/* `stored` has keys of ttt_name for its players. */
static void visit_stored(void *context, const Meeting *stored) {
    const LeagueScan *scan = context;
    Meeting meeting = *stored;
    for (int side = 0; side < 2; side++)
        meeting.players[side] = league_player(scan->league, stored->players[side]);
    if (has_two_players(&meeting))
        scan->visit(scan->context, &meeting);
}

bool league_scan(const League *league, sqlite3 *db, MeetingVisit visit, void *context,
                 Error *error) {
    LeagueScan scan = {league, visit, context};
    return tally_scan(db, visit_stored, &scan, error);
}

static void add_meeting(void *league, const Meeting *meeting) {
    league_add(league, meeting);
}

bool league_add_all(League *league, sqlite3 *db, Error *error) {
    return league_scan(league, db, add_meeting, league, error) &&
           buffer_check(&league->meetings, error);
}
