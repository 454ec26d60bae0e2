#include "pipeline/store/league.h"

#include <stdlib.h>

enum { FOLD_FROM_BYTES = 8 << 20 };

static int by_name(const void *one, const void *other, void *names) {
    return strcmp(dict_key(names, *(const int *)one).at, dict_key(names, *(const int *)other).at);
}

/* Each source has names of its own, so the few that differ are sorted here, and not all in SQL. */
bool league_init(League *league, sqlite3 *db, Error *error) {
    *league = (League){.players = DICT_OF(bool)};
    Dict seen = DICT_OF(int32_t); /* to its player, plus one */
    Buffer order = {0};
    Query names = query_start(db, SQL_LEAGUE_PLAYERS, NO_VALUES);
    while (query_next(&names)) {
        size_t key = (size_t)query_int(&names, 0);
        int number = dict_add(&seen, query_span(&names, 1));
        buffer_push(&league->by_name, (key + 1) * sizeof(int32_t) - league->by_name.len);
        BUFFER_ITEMS(league->by_name, int32_t)[key] = number + 1;
        if (number == BUFFER_COUNT(order, int))
            buffer_add(&order, &number, sizeof number);
    }
    if (order.data)
        qsort_r(order.data, (size_t)seen.count, sizeof(int), by_name, &seen);
    for (int player = 0; player < BUFFER_COUNT(order, int); player++) {
        int number = BUFFER_ITEMS(order, int)[player];
        *(bool *)dict_put(&league->players, dict_key(&seen, number)) =
            span_is(dict_key(&seen, number), "bye");
        *(int32_t *)dict_value(&seen, number) = player + 1;
    }
    for (int key = 0; key < BUFFER_COUNT(league->by_name, int32_t); key++) {
        int32_t *player = &BUFFER_ITEMS(league->by_name, int32_t)[key];
        *player = *player ? *(int32_t *)dict_value(&seen, *player - 1) : 0;
    }
    dict_destroy(&seen);
    buffer_destroy(&order);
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
static void sort_meetings(League *league) {
    size_t count = (size_t)league_meeting_count(league),
           keys = (size_t)league->players.count * 3 + 1;
    Meeting *lists[2] = {BUFFER_ITEMS(league->meetings, Meeting),
                         memory_new(count * sizeof(Meeting))};
    uint32_t *starts = memory_new(keys * sizeof *starts);
    for (int by_x = 0; by_x < 2; by_x++) {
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
}

void league_fold(League *league) {
    Meeting *meetings = BUFFER_ITEMS(league->meetings, Meeting);
    int count = league_meeting_count(league), last = 0;
    if (!count || league->folded == league->meetings.len)
        return;
    sort_meetings(league);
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
    return league_scan(league, db, add_meeting, league, error);
}
