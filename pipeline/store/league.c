#include "pipeline/store/league.h"

#include <stdlib.h>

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

void league_add(League *league, const Meeting *meeting) {
    if (meeting->players[0] < 0 || meeting->players[1] < 0 ||
        meeting->players[0] == meeting->players[1])
        return;
    buffer_add(&league->meetings, meeting, sizeof *meeting);
    if (league->meetings.len > FOLD_FROM_BYTES + 8 * league->folded)
        league_fold(league);
}

static void note_meeting(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    League *league = sqlite3_user_data(context);
    Span first = sql_argument(context, argv[2]);
    uint32_t counts[6];
    for (int i = 0; i < COUNT_OF(counts); i++)
        counts[i] = (uint32_t)sqlite3_value_int64(argv[3 + i]);
    league_add(league, &(Meeting){{league_player(league, sqlite3_value_int64(argv[0])),
                                   league_player(league, sqlite3_value_int64(argv[1]))},
                                  first.len ? mark_of_letter(first.at[0]) : MARK_NONE,
                                  {counts[0], counts[1]},
                                  counts[2],
                                  counts[3],
                                  {counts[4], counts[5]}});
}

bool league_add_all(League *league, sqlite3 *db, Error *error) {
    return sql_visit(db, SQL_LEAGUE_TALLIES, NO_VALUES, "ttt_note_meeting", note_meeting, league,
                     error) &&
           buffer_check(&league->meetings, error);
}
