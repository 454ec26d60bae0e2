#include "pipeline/ask/repetition.h"

#include <stdlib.h>

#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"

enum { FEWEST_GAMES = 3, MOST_NAMED = 5 };

typedef struct {
    int first_pick, pick_count;
    bool has_result;
} KeptGame;

typedef struct {
    Pick *picks;
    int at;
    Dict kept; /* from the players, the rules and the moves */
    Buffer key;
} RepeatFilter;

static void drop_repeat(void *context, const ScopeGame *game) {
    RepeatFilter *repeats = context;
    while (repeats->picks[repeats->at].game_key < game->key)
        repeats->at++;
    KeptGame this = {repeats->at, game->picks ? game->pick_count : 1, game->kind->result};
    if (!game->moves.len)
        return;
    repeats->key.len = 0;
    buffer_add_span(&repeats->key, KEY_OF(game->players));
    buffer_add_span(&repeats->key, KEY_OF(game->kind->options.shape));
    buffer_add_char(&repeats->key, mark_letter(game->kind->first));
    buffer_add_span(&repeats->key, game->moves);
    KeptGame *kept = dict_put(&repeats->kept, buffer_span(&repeats->key)), dropped = this;
    repeats->key.failed |= !kept;
    if (kept && (!kept->pick_count || (this.has_result && !kept->has_result))) {
        dropped = *kept;
        *kept = this;
    }
    for (int i = 0; i < dropped.pick_count; i++)
        repeats->picks[dropped.first_pick + i].turns = 0;
}

bool repetition_drop(const Scope *scope, ScanMode mode, Buffer *picks, Error *error) {
    RepeatFilter repeats = {.picks = BUFFER_ITEMS(*picks, Pick), .kept = DICT_OF(KeptGame)};
    bool ok =
        scope_scan(scope, mode, drop_repeat, &repeats, error) && buffer_check(&repeats.key, error);
    size_t kept = 0;
    for (int i = 0; i < BUFFER_COUNT(*picks, Pick); i++)
        if (repeats.picks[i].turns)
            repeats.picks[kept++] = repeats.picks[i];
    picks->len = kept * sizeof(Pick);
    dict_destroy(&repeats.kept);
    buffer_destroy(&repeats.key);
    return ok;
}

/*
 * Boyer and Moore's vote finds the one game that could be a majority, whose ballots are then
 * counted.
 */
typedef struct {
    int players[2];
    uint32_t games, candidate, lead, repeats;
} Vote;

/* A game, by a hash of its moves. */
typedef struct {
    uint32_t vote, game;
} Ballot;

/* Pairings are found in a square table, which is quicker than hashing each game's players. */
typedef struct {
    Buffer votes, ballots;
    int *seats;      /* by player: its row and column, from 1; 0 if it is in no vote */
    uint32_t *table; /* the number of a vote, from 1 */
    size_t size;
} RepeatCount;

static uint32_t *cell_of(const RepeatCount *counting, const int players[2]) {
    return &counting->table[(size_t)counting->seats[players[0]] * counting->size +
                            (size_t)counting->seats[players[1]]];
}

static bool open_votes(RepeatCount *counting, const League *league) {
    counting->seats = calloc((size_t)league->players.count + 1, sizeof *counting->seats);
    counting->size = 1;
    for (int i = 0; counting->seats && i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        if (meeting_games(meeting) < FEWEST_GAMES || league_has_bye_in(league, meeting))
            continue;
        Vote vote = {{meeting->players[0], meeting->players[1]},
                     .games = (uint32_t)meeting_games(meeting)};
        buffer_add(&counting->votes, &vote, sizeof vote);
        for (int side = 0; side < 2; side++)
            if (!counting->seats[vote.players[side]])
                counting->seats[vote.players[side]] = (int)counting->size++;
    }
    counting->table = calloc(counting->size * counting->size, sizeof *counting->table);
    if (!counting->seats || !counting->table || counting->votes.failed)
        return false;
    Vote *votes = BUFFER_ITEMS(counting->votes, Vote);
    for (int i = 0; votes && i < BUFFER_COUNT(counting->votes, Vote); i++) {
        uint32_t *cell = cell_of(counting, votes[i].players);
        if (*cell) /* the same pairing, with the other starter */
            votes[*cell - 1].games += votes[i].games;
        else
            *cell = (uint32_t)i + 1;
    }
    return true;
}

static void take_ballot(void *context, const ScopeGame *game) {
    RepeatCount *counting = context;
    if (!game->kind->result || !game->moves.len || game->players[0] < 0 || game->players[1] < 0)
        return;
    Ballot ballot = {*cell_of(counting, game->players), (uint32_t)hash_of(game->moves)};
    buffer_add(&counting->ballots, &ballot, ballot.vote ? sizeof ballot : 0);
}

static void count_ballots(const RepeatCount *counting) {
    const Ballot *ballots = BUFFER_ITEMS(counting->ballots, Ballot);
    Vote *votes = BUFFER_ITEMS(counting->votes, Vote);
    int count = BUFFER_COUNT(counting->ballots, Ballot);
    for (int i = 0; i < count; i++) {
        Vote *vote = &votes[ballots[i].vote - 1];
        vote->candidate = vote->lead ? vote->candidate : ballots[i].game;
        vote->lead = ballots[i].game == vote->candidate ? vote->lead + 1 : vote->lead - 1;
    }
    for (int i = 0; i < count; i++)
        votes[ballots[i].vote - 1].repeats +=
            ballots[i].game == votes[ballots[i].vote - 1].candidate;
}

static void write_warning(const League *league, const Buffer *votes, Buffer *out) {
    int64_t found = 0;
    for (int i = 0; i < BUFFER_COUNT(*votes, Vote); i++) {
        const Vote *vote = &BUFFER_ITEMS(*votes, Vote)[i];
        if (vote->repeats >= FEWEST_GAMES && vote->repeats > vote->games / 2 &&
            found++ < MOST_NAMED)
            buffer_printf(out, "%s %s of the %s games of %s (X) against %s",
                          found == 1 ? "Warning:" : ",", count_text(vote->repeats).text,
                          count_text(vote->games).text,
                          span_excerpt(dict_key(&league->players, vote->players[0])).text,
                          span_excerpt(dict_key(&league->players, vote->players[1])).text);
    }
    if (found > MOST_NAMED)
        buffer_printf(out, ", and most games of %s more pairing%s,", COUNTED(found - MOST_NAMED));
    if (found)
        buffer_add_text(out, " are the same game repeated, so their intervals are too narrow; add "
                             "--distinct to count each once.\n");
}

bool repetition_write_warning(const Scope *scope, Buffer *out, Error *error) {
    RepeatCount counting = {0};
    bool ok =
        (open_votes(&counting, &scope->league) || fail_memory(error)) &&
        (!counting.votes.len || scope_scan(scope, SCAN_GAMES, take_ballot, &counting, error)) &&
        buffer_check(&counting.ballots, error);
    if (ok) {
        count_ballots(&counting);
        write_warning(&scope->league, &counting.votes, out);
    }
    buffer_destroy(&counting.votes);
    buffer_destroy(&counting.ballots);
    free(counting.seats);
    free(counting.table);
    return ok;
}
