#include "pipeline/ask/repetition.h"

#include <math.h>
#include <stdlib.h>

#include "pipeline/ask/stats/contest.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/spill.h"
#include "pipeline/base/text.h"

enum { FEWEST_REPEATS = 3, MOST_NAMED = 5 };

typedef struct {
    uint64_t hash;     /* of the players, the board, who started and the moves */
    uint32_t words[2]; /* its meeting; or its place, and whether it has a result */
} Note;

typedef struct {
    const League *league;
    Spill notes;
    uint32_t games; /* that were visited */
    bool ok;
    Error *error;
    char *is_dropped; /* by place */
    Buffer *shares;
    Dict sampled; /* from each meeting, to its games in the sample */
    bool has_signs;
} Search;

static void add_note(Search *search, const ScopeGame *game, uint32_t one, uint32_t other) {
    const Shape shape = game->kind->options.shape;
    uint64_t players = (uint64_t)(uint32_t)game->players[0] << 32 | (uint32_t)game->players[1],
             rules = (uint64_t)(game->kind->first << 24 |
                                (unsigned)(shape.rows << 16 | shape.cols << 8 | shape.k));
    Note note = {hash_with(hash_with(0, KEY_OF(players)) + rules, game->moves), {one, other}};
    search->ok = search->ok && spill_add(&search->notes, &note, search->error);
}

static bool run_search(Search *search, Scope scope, unsigned mode, GameVisit note,
                       SpillMatch match) {
    scope.player = EVERY_PLAYER;
    search->ok = true;
    search->notes =
        (Spill){sizeof(Note), .has_one_part = mode & SCAN_SAMPLE ||
                                              scope_game_count(&scope) < SPILL_ITEMS_IN_MEMORY};
    bool ok = scope_scan(&scope, mode, note, search, search->error) && search->ok &&
              spill_match(&search->notes, 2 * sizeof(uint32_t), match, search, search->error);
    spill_destroy(&search->notes);
    return ok;
}

static void note_place(void *context, const ScopeGame *game) {
    Search *search = context;
    search->games++;
    if (game->moves.len)
        add_note(search, game, search->games, game->kind->result != STATUS_NONE);
}

static bool drop_repeat(void *context, const void *item, void *shared, Error *error) {
    enum { PLACE, HAS_RESULT };
    const uint32_t *game = ((const Note *)item)->words;
    uint32_t *kept = shared;
    bool is_better = !kept[PLACE] || game[HAS_RESULT] > kept[HAS_RESULT];
    (void)error;
    ((Search *)context)->is_dropped[is_better ? kept[PLACE] : game[PLACE]] = true;
    if (is_better)
        memcpy(kept, game, 2 * sizeof *kept);
    return true;
}

bool repetition_drop(const Scope *scope, Picks *picks, Error *error) {
    Search search = {.error = error, .is_dropped = memory_new((size_t)picks->count + 1)};
    Scope picked = *scope;
    picked.games = picks;
    bool ok = run_search(&search, picked, SCAN_GAMES, note_place, drop_repeat);
    picks_drop(picks, search.is_dropped + 1); /* places count from 1 */
    free(search.is_dropped);
    return ok;
}

static bool may_be_repeat(const ScopeGame *game) {
    const int *players = game->players;
    return game->kind->result && game->moves.len && players[0] >= 0 && players[1] >= 0 &&
           players[0] != players[1];
}

static void note_meeting(void *search, const ScopeGame *game) {
    if (may_be_repeat(game))
        add_note(search, game, (uint32_t)game->players[0],
                 (uint32_t)game->players[1] << 2 | game->kind->first);
}

static bool count_repeat(void *context, const void *item, void *shared, Error *error) {
    enum { TIMES, MEETING };
    const Search *search = context;
    const League *league = search->league;
    const uint32_t *words = ((const Note *)item)->words;
    uint32_t *game = shared;
    (void)error;
    if (++game[TIMES] < FEWEST_REPEATS)
        return true;
    if (game[TIMES] == FEWEST_REPEATS)
        game[MEETING] = (uint32_t)contest_find_meeting(
            league,
            &(Meeting){{(int32_t)words[0], (int32_t)(words[1] >> 2)}, .first = words[1] & 3});
    if (game[MEETING] == (uint32_t)league_meeting_count(league))
        return true;
    const Meeting *meeting = &league_meetings(league)[game[MEETING]];
    double games = (double)meeting_games(meeting);
    if (game[TIMES] <= games / 2 || league_has_bye_in(league, meeting))
        return true;
    while (BUFFER_COUNT(*search->shares, double) < league_meeting_count(league))
        buffer_add(search->shares, &(double){1}, sizeof(double));
    BUFFER_ITEMS(*search->shares, double)[game[MEETING]] = (games - game[TIMES] + 1) / games;
    return true;
}

static void note_sampled(void *context, const ScopeGame *game) {
    Search *search = context;
    if (!may_be_repeat(game))
        return;
    int key[] = {game->players[0], game->players[1], (int)game->kind->first};
    int meeting = dict_add(&search->sampled, KEY_OF(key));
    ++*(uint32_t *)dict_value(&search->sampled, meeting);
    add_note(search, game, (uint32_t)meeting, 0);
}

/* A third of a meeting's games is sign enough, which allows for chance. */
static bool count_sampled(void *context, const void *item, void *shared, Error *error) {
    Search *search = context;
    uint32_t times = ++*(uint32_t *)shared,
             games = *(uint32_t *)dict_value(&search->sampled, (int)((const Note *)item)->words[0]);
    (void)error;
    search->has_signs |= times >= FEWEST_REPEATS && 3 * times > games;
    return true;
}

bool repetition_sample(const Scope *scope, bool *has_signs, Error *error) {
    Search search = {.error = error, .sampled = DICT_OF(uint32_t)};
    bool ok = run_search(&search, *scope, SCAN_SAMPLE, note_sampled, count_sampled);
    *has_signs = search.has_signs;
    dict_destroy(&search.sampled);
    return ok;
}

/* One game has one result, so only a meeting in which most results are alike can be one game. */
static int64_t smallest_suspect(const League *league) {
    int64_t smallest = INT64_MAX;
    for (int i = 0; i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        int64_t games = meeting_games(meeting),
                most = meeting->wins[meeting->wins[1] > meeting->wins[0]];
        most = meeting->draws > most ? meeting->draws : most;
        if (most >= FEWEST_REPEATS && 2 * most > games && games < smallest)
            smallest = games;
    }
    return smallest;
}

/* A sample is not fooled where it has hundreds of games of each suspect. */
bool repetition_find(const Scope *scope, Buffer *shares, Error *error) {
    Search search = {&scope->league, .error = error, .shares = shares};
    int64_t smallest = smallest_suspect(&scope->league), games = scope_game_count(scope);
    bool has_signs = smallest < INT64_MAX;
    if (has_signs && games / 8 > SAMPLE_GAMES && smallest > games / 32 &&
        !repetition_sample(scope, &has_signs, error))
        return false;
    return !has_signs || run_search(&search, *scope, SCAN_GAMES, note_meeting, count_repeat);
}

void repetition_by_player(const League *league, const Buffer *shares, Buffer *by_player) {
    size_t size = (size_t)league->players.count * sizeof(double);
    double *counted = buffer_push(by_player, size), *all = memory_new(size);
    for (int i = 0; i < BUFFER_COUNT(*shares, double); i++)
        for (int side = 0; side < 2; side++) {
            const Meeting *meeting = &league_meetings(league)[i];
            all[meeting->players[side]] += (double)meeting_games(meeting);
            counted[meeting->players[side]] +=
                (double)meeting_games(meeting) * BUFFER_ITEMS(*shares, double)[i];
        }
    for (int player = 0; player < league->players.count; player++)
        counted[player] = all[player] > 0 ? counted[player] / all[player] : 1;
    free(all);
}

void repetition_write(const League *league, const Buffer *shares, Buffer *out) {
    int64_t found = 0;
    for (int i = 0; i < BUFFER_COUNT(*shares, double); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        int64_t games = meeting_games(meeting);
        double share = BUFFER_ITEMS(*shares, double)[i];
        if (share < 1 && found++ < MOST_NAMED)
            buffer_printf(out, "%s%s of the %s games of %s (X) against %s",
                          found > 1 ? ", " : "Intervals and p count a repeated game once: ",
                          count_text(llround((1 - share) * (double)games) + 1).text,
                          count_text(games).text,
                          span_excerpt(dict_key(&league->players, meeting->players[0])).text,
                          span_excerpt(dict_key(&league->players, meeting->players[1])).text);
    }
    if (found > MOST_NAMED)
        buffer_printf(out, ", and most games of %s more pairing%s,", COUNTED(found - MOST_NAMED));
    if (found)
        buffer_add_text(out, " are the same game repeated.\n");
}
