#include "pipeline/store/tally.h"

#include <stdlib.h>

#include "pipeline/store/feed.h"

enum { LEAST_CAPACITY = 64, MOST_CAPACITY = 1 << 18, GRID = 256, RESULTS = STATUS_DRAW + 1 };

struct Tally {
    sqlite3 *db;
    int64_t source;
    int32_t first_name;
    Query add;
    Meeting *slots; /* a hash table, in which player 0 marks a free slot */
    uint32_t capacity, count;
    /*
     * That table soon outgrows the processor's cache. So among the source's first names, games
     * that X starts and nobody forfeits are counted here, until a count is full.
     */
    uint32_t grid_reach; /* no row or column past this one is used */
    uint8_t grid[GRID][GRID][RESULTS];
};

Tally *tally_new(sqlite3 *db, int64_t source, int64_t first_name) {
    Tally *tally = calloc(1, sizeof *tally);
    if (tally) {
        tally->db = db;
        tally->source = source;
        tally->first_name = (int32_t)first_name;
    }
    return tally;
}

void tally_free(Tally *tally) {
    if (!tally)
        return;
    query_free(&tally->add);
    free(tally->slots);
    free(tally);
}

typedef struct {
    int64_t source;
    const Meeting *meetings;
} Rows;

static void fill_row(const void *context, int row, Cell cells[FEED_COLUMNS]) {
    const Rows *rows = context;
    const Meeting *meeting = &rows->meetings[row];
    cells[0] = cell_int(rows->source);
    cells[1] = cell_int(meeting->players[0]);
    cells[2] = cell_int(meeting->players[1]);
    cells[3] = meeting->first ? (Cell){status_name((Status)meeting->first), 1} : (Cell){"", 0};
    cells[4] = cell_int(meeting->wins[0]);
    cells[5] = cell_int(meeting->wins[1]);
    cells[6] = cell_int(meeting->draws);
    cells[7] = cell_int(meeting->uncounted);
    cells[8] = cell_int(meeting->forfeits[0]);
    cells[9] = cell_int(meeting->forfeits[1]);
}

/* Quickest for meetings in the order of ttt_tally's key. */
static bool store(Tally *tally, const Meeting *meetings, uint32_t count, Error *error) {
    if (!count)
        return true;
    if (!tally->add.db)
        tally->add = query_start(tally->db, SQL_ADD_TALLIES, NO_VALUES);
    return feed_run(&tally->add, &(Rows){tally->source, meetings}, (int)count, fill_row, error);
}

static bool flush_table(Tally *tally, Error *error) {
    if (!tally->count)
        return true;
    for (uint32_t i = 0, kept = 0; i < tally->capacity; i++)
        if (tally->slots[i].players[0])
            tally->slots[kept++] = tally->slots[i];
    qsort(tally->slots, tally->count, sizeof *tally->slots, meeting_compare);
    bool ok = store(tally, tally->slots, tally->count, error);
    memset(tally->slots, 0, tally->capacity * sizeof *tally->slots);
    tally->count = 0;
    return ok;
}

static uint64_t home_of(int32_t x, int32_t o) {
    return ((uint64_t)x << 32 | (uint32_t)o) * UINT64_C(0x9e3779b97f4a7c15) >> 40;
}

static Meeting *slot_of(Meeting *slots, uint32_t capacity, const Meeting *wanted) {
    for (uint64_t i = home_of(wanted->players[0], wanted->players[1]);; i++) {
        Meeting *slot = &slots[i & (capacity - 1)];
        if (!slot->players[0] || meeting_compare(slot, wanted) == 0)
            return slot;
    }
}

static bool grow(Tally *tally, Error *error) {
    uint32_t capacity = tally->capacity ? tally->capacity * 2 : LEAST_CAPACITY;
    Meeting *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return fail_memory(error);
    for (uint32_t i = 0; i < tally->capacity; i++)
        if (tally->slots[i].players[0])
            *slot_of(slots, capacity, &tally->slots[i]) = tally->slots[i];
    free(tally->slots);
    tally->slots = slots;
    tally->capacity = capacity;
    return true;
}

static bool add_to_table(Tally *tally, const Meeting *more, Error *error) {
    if (tally->count >= tally->capacity / 4 * 3 &&
        !(tally->capacity < MOST_CAPACITY ? grow(tally, error) : flush_table(tally, error)))
        return false;
    Meeting *slot = slot_of(tally->slots, tally->capacity, more);
    if (slot->players[0]) {
        meeting_add(slot, more);
    } else {
        *slot = *more;
        tally->count++;
    }
    return true;
}

static Meeting take_from_grid(Tally *tally, uint32_t row, uint32_t column) {
    uint8_t *counts = tally->grid[row][column];
    Meeting meeting = {
        .players = {tally->first_name + (int32_t)row, tally->first_name + (int32_t)column},
        .first = MARK_X,
        .wins = {counts[STATUS_X], counts[STATUS_O]},
        .draws = counts[STATUS_DRAW],
        .uncounted = counts[STATUS_NONE]};
    memset(counts, 0, RESULTS);
    return meeting;
}

void tally_expect(const Tally *tally, int32_t x, int32_t o) {
    uint32_t row = (uint32_t)(x - tally->first_name), column = (uint32_t)(o - tally->first_name);
    if (row < GRID && column < GRID)
        __builtin_prefetch(tally->grid[row][column], 1);
    else if (tally->slots)
        __builtin_prefetch(&tally->slots[home_of(x, o) & (tally->capacity - 1)], 1);
}

bool tally_add(Tally *tally, int32_t x, int32_t o, const Kind *kind, Error *error) {
    uint32_t row = (uint32_t)(x - tally->first_name), column = (uint32_t)(o - tally->first_name);
    bool by_forfeit = kind->basis == BASIS_FORFEIT;
    Meeting meeting;
    if (row < GRID && column < GRID && kind->first == MARK_X && !by_forfeit) {
        tally->grid_reach |= row | column;
        if (++tally->grid[row][column][kind->result] < UINT8_MAX)
            return true;
        meeting = take_from_grid(tally, row, column);
    } else {
        meeting = (Meeting){.players = {x, o}, .first = kind->first};
        meeting_add_game(&meeting, kind->result, by_forfeit);
    }
    return add_to_table(tally, &meeting, error);
}

bool tally_finish(Tally *tally, Error *error) {
    for (uint32_t row = 0; row <= tally->grid_reach; row++) {
        Meeting meetings[GRID];
        uint32_t count = 0;
        for (uint32_t column = 0; column <= tally->grid_reach; column++) {
            meetings[count] = take_from_grid(tally, row, column);
            count += meeting_games(&meetings[count]) || meetings[count].uncounted;
        }
        if (!store(tally, meetings, count, error))
            return false;
    }
    return flush_table(tally, error);
}
