#include "pipeline/ask/stats/pools.h"

#include <stdlib.h>
#include <string.h>

/* A bit for each player that each player has scored against. */
typedef struct {
    uint64_t *bits;
    size_t words; /* a row */
} Reach;

static uint64_t *row_of(const Reach *reach, int player) {
    return reach->bits + (size_t)player * reach->words;
}
static bool reaches(const Reach *reach, int from, int to) {
    return row_of(reach, from)[to / 64] >> to % 64 & 1;
}
static void connect(Reach *reach, int from, int to) {
    row_of(reach, from)[to / 64] |= UINT64_C(1) << to % 64;
}

/* Warshall's transitive closure. */
static void close_over(Reach *reach, int players) {
    for (int via = 0; via < players; via++) {
        connect(reach, via, via);
        for (int from = 0; from < players; from++)
            if (reaches(reach, from, via))
                for (size_t word = 0; word < reach->words; word++)
                    row_of(reach, from)[word] |= row_of(reach, via)[word];
    }
}

/* `pools` holds each player's first pool-mate, and `sizes` is by that player. */
static void number_by_size(int *pools, int *sizes, int players) {
    int *numbers = sizes + players;
    for (int i = 0; i < players; i++)
        for (int other = 0; other < players && sizes[i]; other++)
            numbers[i] += sizes[other] > sizes[i] || (sizes[other] == sizes[i] && other < i);
    for (int i = 0; i < players; i++)
        pools[i] = numbers[pools[i]];
}

bool pools_find(const Pairing *pairings, int pairing_count, int players, int *pools, Error *error) {
    Reach reach = {.words = (size_t)players / 64 + 1};
    reach.bits = calloc((size_t)players * reach.words + 1, sizeof *reach.bits);
    int *sizes = calloc(2 * (size_t)players + 1, sizeof *sizes);
    bool ok = (reach.bits && sizes) || fail_memory(error);
    if (ok) {
        for (const Pairing *pairing = pairings; pairing < pairings + pairing_count; pairing++) {
            if (pairing->wins || pairing->draws)
                connect(&reach, pairing->a, pairing->b);
            if (pairing->losses || pairing->draws)
                connect(&reach, pairing->b, pairing->a);
        }
        close_over(&reach, players);
        for (int i = 0; i < players; i++) {
            for (pools[i] = 0; !reaches(&reach, i, pools[i]) || !reaches(&reach, pools[i], i);)
                pools[i]++;
            sizes[pools[i]]++;
        }
        number_by_size(pools, sizes, players);
    }
    free(reach.bits);
    free(sizes);
    return ok;
}

static bool lower_to(int *level, int bound) {
    bool lowered = *level > bound;
    *level = lowered ? bound : *level;
    return lowered;
}

/*
 * Whether the advantage can grow in this direction for ever with no game made less likely. That is
 * a system of difference constraints, which Bellman-Ford solves unless it has a negative cycle.
 */
static bool can_run_away(const Pairing *pairings, int pairing_count, int players, int direction,
                         int *levels) {
    memset(levels, 0, (size_t)players * sizeof *levels);
    for (int round = 0; round <= players; round++) {
        bool changed = false;
        for (const Pairing *pairing = pairings; pairing < pairings + pairing_count; pairing++) {
            if (pairing->wins || pairing->draws)
                changed |=
                    lower_to(&levels[pairing->b], levels[pairing->a] + direction * pairing->first);
            if (pairing->losses || pairing->draws)
                changed |=
                    lower_to(&levels[pairing->a], levels[pairing->b] - direction * pairing->first);
            if (levels[pairing->a] < -players)
                return false;
        }
        if (!changed)
            return true;
    }
    return false;
}

bool pools_can_fit_advantage(const Pairing *pairings, int pairing_count, int players, bool *can,
                             Error *error) {
    int *levels = calloc((size_t)players + 1, sizeof *levels);
    if (!levels)
        return fail_memory(error);
    *can = !can_run_away(pairings, pairing_count, players, 1, levels) &&
           !can_run_away(pairings, pairing_count, players, -1, levels);
    free(levels);
    return true;
}
