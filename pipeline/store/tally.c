#include "pipeline/store/tally.h"

#include <stdlib.h>

#include "pipeline/store/feed.h"

enum { MOST_PAIRS = 1 << 17, GRID = 256, GAMES_BEFORE_GRID = 1024, RESULTS = STATUS_DRAW + 1 };

struct TallyGrid {
    uint8_t counts[GRID][GRID][RESULTS];
};

Tally tally_start(int64_t first_name) {
    return (Tally){.first_name = (int32_t)first_name, .meetings = DICT_OF(Meeting)};
}

void tally_destroy(Tally *tally) {
    dict_destroy(&tally->meetings);
    free(tally->grid);
    tally->grid = NULL;
}

static bool add_meeting(Tally *tally, const Meeting *more, Error *error) {
    int32_t key[] = {more->players[0], more->players[1], (int32_t)more->first};
    Meeting *meeting = dict_put(&tally->meetings, KEY_OF(key));
    if (!meeting)
        return fail_memory(error);
    if (meeting->players[0])
        meeting_add(meeting, more);
    else
        *meeting = *more;
    if (tally->meetings.count == MOST_PAIRS) {
        tally->gave_up = true;
        tally_destroy(tally);
    }
    return true;
}

static bool empty_cell(Tally *tally, uint32_t row, uint32_t column, Error *error) {
    uint8_t *counts = tally->grid->counts[row][column];
    Meeting meeting = {
        .players = {tally->first_name + (int32_t)row, tally->first_name + (int32_t)column},
        .first = MARK_X,
        .wins = {counts[STATUS_X], counts[STATUS_O]},
        .draws = counts[STATUS_DRAW],
        .uncounted = counts[STATUS_NONE]};
    memset(counts, 0, RESULTS);
    return !(meeting_games(&meeting) + meeting.uncounted) || add_meeting(tally, &meeting, error);
}

void tally_prefetch(const Tally *tally, int32_t x, int32_t o) {
    uint32_t row = (uint32_t)(x - tally->first_name), column = (uint32_t)(o - tally->first_name);
    if (tally->grid && row < GRID && column < GRID)
        __builtin_prefetch(tally->grid->counts[row][column], 1);
}

bool tally_add(Tally *tally, int32_t x, int32_t o, const Kind *kind, Error *error) {
    uint32_t row = (uint32_t)(x - tally->first_name), column = (uint32_t)(o - tally->first_name);
    bool by_forfeit = kind->basis == BASIS_FORFEIT;
    if (tally->grid && row < GRID && column < GRID && kind->first == MARK_X && !by_forfeit)
        return ++tally->grid->counts[row][column][kind->result] < UINT8_MAX ||
               empty_cell(tally, row, column, error);
    if (tally->gave_up)
        return true;
    if (!tally->grid && ++tally->games_before_grid == GAMES_BEFORE_GRID) {
        tally->grid = calloc(1, sizeof *tally->grid);
        if (!tally->grid)
            return fail_memory(error);
    }
    Meeting meeting = {.players = {x, o}, .first = kind->first};
    meeting_add_game(&meeting, kind->result, by_forfeit);
    return add_meeting(tally, &meeting, error);
}

typedef struct {
    int64_t source;
    const Meeting *meetings;
} Rows;

static void fill_row(const void *context, int row, FeedCell cells[FEED_COLUMNS]) {
    const Rows *rows = context;
    const Meeting *meeting = &rows->meetings[row];
    cells[0] = cell_int(rows->source);
    cells[1] = cell_int(meeting->players[0]);
    cells[2] = cell_int(meeting->players[1]);
    cells[3] =
        meeting->first ? (FeedCell){status_name((Status)meeting->first), 1} : (FeedCell){"", 0};
    cells[4] = cell_int(meeting->wins[0]);
    cells[5] = cell_int(meeting->wins[1]);
    cells[6] = cell_int(meeting->draws);
    cells[7] = cell_int(meeting->uncounted);
    cells[8] = cell_int(meeting->forfeits[0]);
    cells[9] = cell_int(meeting->forfeits[1]);
}

bool tally_store(Tally *tally, sqlite3 *db, int64_t source, Error *error) {
    for (uint32_t cell = 0; tally->grid && cell < GRID * GRID; cell++)
        if (!empty_cell(tally, cell / GRID, cell % GRID, error))
            return false;
    Meeting *meetings = BUFFER_ITEMS(tally->meetings.values, Meeting);
    int count = tally->meetings.count;
    if (!count)
        return true;
    qsort(meetings, (size_t)count, sizeof *meetings, meeting_compare); /* as ttt_tally's key is */
    Query insert = query_start(db, SQL_INSERT_TALLIES, NO_VALUES);
    bool ok = feed_run(&insert, &(Rows){source, meetings}, count, fill_row, error);
    query_free(&insert);
    tally_destroy(tally);
    return ok;
}

typedef struct {
    MeetingVisit visit;
    void *context;
    Dict kinds; /* those of the sources with no tallies, to a Meeting of one such game */
} TallyScan;

static void note_tally(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    const TallyScan *scan = sqlite3_user_data(context);
    Span first = sql_argument(context, argv[2]);
    uint32_t counts[6];
    for (int i = 0; i < COUNT_OF(counts); i++)
        counts[i] = (uint32_t)sqlite3_value_int64(argv[3 + i]);
    scan->visit(scan->context, &(Meeting){{sqlite3_value_int(argv[0]), sqlite3_value_int(argv[1])},
                                          first.len ? mark_of_letter(first.at[0]) : MARK_NONE,
                                          {counts[0], counts[1]},
                                          counts[2],
                                          counts[3],
                                          {counts[4], counts[5]}});
}

static void note_result(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    const TallyScan *scan = sqlite3_user_data(context);
    int64_t kind = sqlite3_value_int64(argv[2]);
    int number = dict_find(&scan->kinds, KEY_OF(kind));
    if (number < 0)
        return;
    Meeting meeting = BUFFER_ITEMS(scan->kinds.values, Meeting)[number];
    for (int side = 0; side < 2; side++)
        meeting.players[side] = sqlite3_value_int(argv[side]);
    if (meeting.players[0] && meeting.players[1])
        scan->visit(scan->context, &meeting);
}

bool tally_scan(sqlite3 *db, MeetingVisit visit, void *context, Error *error) {
    TallyScan scan = {visit, context, DICT_OF(Meeting)};
    Query kinds = query_start(db, SQL_UNTALLIED_KINDS, NO_VALUES);
    while (query_next(&kinds)) {
        int64_t key = query_int(&kinds, 0);
        Meeting *meeting = dict_put(&scan.kinds, KEY_OF(key));
        if (!meeting) {
            kinds.status = SQLITE_NOMEM;
            break;
        }
        meeting->first = status_of_name(query_string(&kinds, 1));
        meeting_add_game(meeting, status_of_name(query_string(&kinds, 2)), query_int(&kinds, 3));
    }
    bool ok =
        query_end(&kinds, error) &&
        sql_visit(db, SQL_SCAN_TALLIES, NO_VALUES, "ttt_note_tally", note_tally, &scan, error) &&
        (!scan.kinds.count || sql_visit(db, SQL_SCAN_UNTALLIED_GAMES, NO_VALUES, "ttt_note_result",
                                        note_result, &scan, error));
    dict_destroy(&scan.kinds);
    return ok;
}
