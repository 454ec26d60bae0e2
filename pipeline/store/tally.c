#include "pipeline/store/tally.h"

#include <stdlib.h>

enum { MOST_PAIRS = 1 << 17, GRID = 256, GAMES_BEFORE_GRID = 1024, RESULTS = STATUS_DRAW + 1 };

/* Past this, the names start afresh. One may then be stored twice, which does no harm. */
enum { MOST_NAMES = 1 << 17, MOST_NAME_BYTES = 4 << 20 };

struct TallyGrid {
    uint8_t counts[GRID][GRID][RESULTS];
};

typedef struct {
    uint32_t games, first_game; /* counted from 0 through the source */
} NameUse;

Tally tally_start(const NextKeys *first) {
    return (Tally){.first = *first,
                   .names = DICT_OF(NameUse),
                   .first_name = (int32_t)first->name,
                   .meetings = DICT_OF(Meeting)};
}

static void forget_results(Tally *tally) {
    dict_destroy(&tally->meetings);
    free(tally->grid);
    tally->grid = NULL;
}

void tally_destroy(Tally *tally) {
    dict_destroy(&tally->names);
    forget_results(tally);
}

void batch_players_destroy(BatchPlayers *players) {
    buffer_destroy(&players->keys);
    dict_destroy(&players->names);
}

static void add_meeting(Tally *tally, const Meeting *more) {
    int32_t key[] = {more->players[0], more->players[1], (int32_t)more->first};
    Meeting *meeting = dict_put(&tally->meetings, KEY_OF(key));
    if (meeting->players[0])
        meeting_add(meeting, more);
    else
        *meeting = *more;
    if (tally->meetings.count == MOST_PAIRS) {
        tally->gave_up = true;
        forget_results(tally);
    }
}

/* NULL if these two are not in the grid. */
static uint8_t *cell_of(const Tally *tally, const int32_t players[2]) {
    uint64_t row = (uint64_t)(players[0] - tally->first.name),
             column = (uint64_t)(players[1] - tally->first.name);
    return tally->grid && row < GRID && column < GRID ? tally->grid->counts[row][column] : NULL;
}

static void empty_cell(Tally *tally, const int32_t players[2]) {
    uint8_t *counts = cell_of(tally, players);
    Meeting meeting = {.players = {players[0], players[1]},
                       .first = MARK_X,
                       .wins = {counts[STATUS_X], counts[STATUS_O]},
                       .draws = counts[STATUS_DRAW],
                       .uncounted = counts[STATUS_NONE]};
    memset(counts, 0, RESULTS);
    if (meeting_games(&meeting) + meeting.uncounted)
        add_meeting(tally, &meeting);
}

static void add_game(Tally *tally, const int32_t players[2], const Kind *kind) {
    bool by_forfeit = kind->basis == BASIS_FORFEIT;
    uint8_t *cell = cell_of(tally, players);
    if (cell && kind->first == MARK_X && !by_forfeit) {
        if (++cell[kind->result] == UINT8_MAX)
            empty_cell(tally, players);
        return;
    }
    if (!tally->grid && ++tally->games_before_grid == GAMES_BEFORE_GRID)
        tally->grid = memory_new(sizeof *tally->grid);
    Meeting meeting = {.players = {players[0], players[1]}, .first = kind->first};
    meeting_add_game(&meeting, kind->result, by_forfeit);
    add_meeting(tally, &meeting);
}

static inline int32_t key_of_name(Tally *tally, Span name) {
    if (!name.len)
        return 0;
    int number = dict_add(&tally->names, name);
    NameUse *use = &BUFFER_ITEMS(tally->names.values, NameUse)[number];
    if (!use->games++)
        use->first_game = (uint32_t)tally->games;
    return tally->first_name + number;
}

static void hand_names_on(Tally *tally, BatchPlayers *players) {
    players->names = tally->names;
    players->first_name = tally->first_name;
    tally->first_name += tally->names.count;
    tally->names = DICT_OF(NameUse);
}

void tally_add(Tally *tally, const Batch *batch, BatchPlayers *players) {
    const Judged *games = BUFFER_ITEMS(batch->games, Judged);
    int count = BUFFER_COUNT(batch->games, Judged);
    int32_t(*keys)[2] = (void *)buffer_room(&players->keys, (size_t)count * sizeof *keys);
    if (tally->names.count >= MOST_NAMES || tally->names.keys.len > MOST_NAME_BYTES)
        hand_names_on(tally, players);
    for (int i = 0; i < count; i++, tally->games++) {
        for (int side = 0; side < 2; side++)
            keys[i][side] = key_of_name(tally, buffer_slice(&batch->text, games[i].players[side]));
        __builtin_prefetch(cell_of(tally, keys[i]), 1);
    }
    for (int i = 0; i < count && !tally->gave_up; i++)
        if (keys[i][0] && keys[i][1])
            add_game(tally, keys[i], &games[i].kind);
}

typedef struct {
    const BatchPlayers *players;
    const NextKeys *first;
} NameRows;

static void fill_name(const void *context, int row, FeedCell cells[FEED_COLUMNS]) {
    const NameRows *rows = context;
    const NameUse *use = dict_value(&rows->players->names, row);
    Span name = dict_key(&rows->players->names, row);
    cells[0] = cell_int(rows->players->first_name + row);
    cells[1] = cell_int(rows->first->source);
    cells[2] = (FeedCell){name.at, (int64_t)name.len};
    cells[3] = cell_int(use->games);
    cells[4] = cell_int(rows->first->game + use->first_game);
}

bool tally_store_names(BatchPlayers *players, sqlite3 *db, const NextKeys *first, Error *error) {
    bool ok = !players->names.count || feed_sql(db, SQL_INSERT_NAMES, &(NameRows){players, first},
                                                players->names.count, fill_name, error);
    dict_destroy(&players->names);
    return ok;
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

bool tally_store(Tally *tally, sqlite3 *db, Error *error) {
    BatchPlayers last = {0};
    int32_t first = (int32_t)tally->first.name;
    hand_names_on(tally, &last);
    for (int32_t cell = 0; tally->grid && cell < GRID * GRID; cell++)
        empty_cell(tally, (int32_t[]){first + cell / GRID, first + cell % GRID});
    Rows rows = {tally->first.source, BUFFER_ITEMS(tally->meetings.values, Meeting)};
    int count = tally->meetings.count;
    if (count) /* as ttt_tally's key is */
        qsort(tally->meetings.values.data, (size_t)count, sizeof(Meeting), meeting_compare);
    bool ok = tally_store_names(&last, db, &tally->first, error) &&
              (!count || feed_sql(db, SQL_INSERT_TALLIES, &rows, count, fill_row, error));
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
    int64_t kind = sqlite3_value_int64(argv[0]); /* the last column first: one pass over the row */
    int number = dict_find(&scan->kinds, KEY_OF(kind));
    if (number < 0)
        return;
    Meeting meeting = BUFFER_ITEMS(scan->kinds.values, Meeting)[number];
    for (int side = 0; side < 2; side++)
        meeting.players[side] = sqlite3_value_int(argv[2 - side]);
    if (meeting.players[0] && meeting.players[1])
        scan->visit(scan->context, &meeting);
}

bool tally_scan(sqlite3 *db, MeetingVisit visit, void *context, Error *error) {
    TallyScan scan = {visit, context, DICT_OF(Meeting)};
    Query kinds = query_start(db, SQL_UNTALLIED_KINDS, NO_VALUES);
    while (query_next(&kinds)) {
        int64_t key = query_int(&kinds, 0);
        Meeting *meeting = dict_put(&scan.kinds, KEY_OF(key));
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
