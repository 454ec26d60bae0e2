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

static size_t sort_key(const Meeting *meeting, bool by_x) {
    return by_x ? (size_t)meeting->players[0] : (size_t)meeting->players[1] * 3 + meeting->first;
}

/* Two counting sorts, there and back: by O and starter, then by X. */
static bool sort_meetings(League *league) {
    size_t count = (size_t)league_meeting_count(league),
           keys = (size_t)league->players.count * 3 + 1;
    Meeting *lists[2] = {BUFFER_ITEMS(league->meetings, Meeting), calloc(count, sizeof(Meeting))};
    uint32_t *starts = malloc(keys * sizeof *starts);
    bool ok = lists[0] && lists[1] && starts;
    for (int by_x = 0; ok && by_x < 2; by_x++) {
        const Meeting *from = lists[by_x];
        memset(starts, 0, keys * sizeof *starts);
        for (size_t i = 0; i < count; i++)
            starts[sort_key(&from[i], by_x) + 1]++;
        for (size_t key = 1; key < keys; key++)
            starts[key] += starts[key - 1];
        for (size_t i = 0; i < count; i++)
            lists[!by_x][starts[sort_key(&from[i], by_x)]++] = from[i];
    }
    free(lists[1]);
    free(starts);
    return ok;
}

void league_fold(League *league) {
    Meeting *meetings = BUFFER_ITEMS(league->meetings, Meeting);
    int count = league_meeting_count(league), last = 0;
    if (!count || league->folded == league->meetings.len)
        return;
    league->meetings.failed |= !sort_meetings(league);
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
