#include "pipeline/store/tally.h"

#include <stdlib.h>

#include "pipeline/store/feed.h"

enum { LEAST_CAPACITY = 64, MOST_CAPACITY = 1 << 18 };

static uint32_t home_of(const Tally *tally, int32_t x, int32_t o) {
    return (uint32_t)(((uint64_t)x << 32 | (uint32_t)o) * UINT64_C(0x9e3779b97f4a7c15) >> 40) &
           (tally->capacity - 1);
}

static Meeting *slot_of(const Tally *tally, int32_t x, int32_t o, uint32_t first) {
    for (uint32_t i = home_of(tally, x, o);; i = (i + 1) & (tally->capacity - 1)) {
        Meeting *slot = &tally->slots[i];
        if (!slot->players[0] ||
            (slot->players[0] == x && slot->players[1] == o && slot->first == first))
            return slot;
    }
}

void tally_expect(const Tally *tally, int32_t x, int32_t o) {
    if (tally->slots)
        __builtin_prefetch(&tally->slots[home_of(tally, x, o)]);
}

static bool grow(Tally *tally, Error *error) {
    Tally larger = *tally;
    larger.capacity = tally->capacity ? tally->capacity * 2 : LEAST_CAPACITY;
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return fail_memory(error);
    for (uint32_t i = 0; i < tally->capacity; i++) {
        const Meeting *old = &tally->slots[i];
        if (old->players[0])
            *slot_of(&larger, old->players[0], old->players[1], old->first) = *old;
    }
    free(tally->slots);
    tally->slots = larger.slots;
    tally->capacity = larger.capacity;
    return true;
}

bool tally_add(Tally *tally, int32_t x, int32_t o, const Kind *kind, Error *error) {
    if (tally->count >= tally->capacity / 4 * 3 &&
        !(tally->capacity < MOST_CAPACITY ? grow(tally, error) : tally_flush(tally, error)))
        return false;
    Meeting *slot = slot_of(tally, x, o, kind->first);
    if (!slot->players[0]) {
        *slot = (Meeting){.players = {x, o}, .first = kind->first};
        tally->count++;
    }
    meeting_add_game(slot, kind->result, kind->basis == BASIS_FORFEIT);
    return true;
}

static void column_of(const void *rows, int row, int column, sqlite3_context *result) {
    const Tally *tally = rows;
    const Meeting *meeting = &tally->slots[row];
    const int64_t numbers[] = {
        tally->source,        meeting->players[0], meeting->players[1], 0,
        meeting->wins[0],     meeting->wins[1],    meeting->draws,      meeting->uncounted,
        meeting->forfeits[0], meeting->forfeits[1]};
    if (column == 3)
        sqlite3_result_text(result, meeting->first ? status_name((Status)meeting->first) : "", -1,
                            SQLITE_STATIC);
    else
        sqlite3_result_int64(result, numbers[column]);
}

bool tally_flush(Tally *tally, Error *error) {
    if (!tally->count)
        return true;
    for (uint32_t i = 0, kept = 0; i < tally->capacity; i++)
        if (tally->slots[i].players[0])
            tally->slots[kept++] = tally->slots[i];
    qsort(tally->slots, tally->count, sizeof *tally->slots,
          meeting_compare); /* the table's own order */
    Query add = query_start(tally->db, SQL_ADD_TALLIES, NO_VALUES);
    bool ok = feed_run(&add, tally, (int)tally->count, column_of, error);
    query_free(&add);
    memset(tally->slots, 0, tally->capacity * sizeof *tally->slots);
    tally->count = 0;
    return ok;
}

void tally_destroy(Tally *tally) {
    free(tally->slots);
}
