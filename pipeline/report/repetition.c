#include "pipeline/report/repetition.h"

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
} Repeats;

static void drop_repeat(void *context, const ScopeGame *game) {
    Repeats *repeats = context;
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
    Repeats repeats = {.picks = BUFFER_ITEMS(*picks, Pick), .kept = DICT_OF(KeptGame)};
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

/* Boyer and Moore's vote finds the one game that could be a majority; then its ballots are counted.
 */
typedef struct {
    uint32_t candidate, games, lead, repeats;
} Vote;

/* A game, by a hash of its moves. */
typedef struct {
    uint32_t pairing, game;
} Ballot;

typedef struct {
    Dict votes; /* by X and O */
    Buffer ballots;
} Election;

static void cast(void *context, const ScopeGame *game) {
    Election *election = context;
    int pairing = game->kind->result && game->moves.len
                      ? dict_find(&election->votes, KEY_OF(game->players))
                      : -1;
    if (pairing < 0)
        return;
    Vote *vote = dict_value(&election->votes, pairing);
    Ballot ballot = {(uint32_t)pairing, (uint32_t)hash_of(game->moves)};
    vote->candidate = vote->lead ? vote->candidate : ballot.game;
    vote->lead = ballot.game == vote->candidate ? vote->lead + 1 : vote->lead - 1;
    buffer_add(&election->ballots, &ballot, sizeof ballot);
}

static void count_ballots(const Election *election) {
    for (int i = 0; i < BUFFER_COUNT(election->ballots, Ballot); i++) {
        Ballot ballot = BUFFER_ITEMS(election->ballots, Ballot)[i];
        Vote *vote = dict_value(&election->votes, (int)ballot.pairing);
        vote->repeats += ballot.game == vote->candidate;
    }
}

static void write_warnings(const League *league, const Dict *votes, Buffer *out) {
    int64_t found = 0;
    for (int i = 0; i < votes->count; i++) {
        const Vote *vote = dict_value(votes, i);
        int players[2];
        memcpy(players, dict_key(votes, i).at, sizeof players);
        if (vote->repeats >= FEWEST_GAMES && vote->repeats > vote->games / 2 &&
            found++ < MOST_NAMED)
            buffer_printf(out,
                          "Warning: %s of the %s games of %s (X) against %s are the same game "
                          "repeated, so their intervals claim too much; add --distinct.\n",
                          count_text(vote->repeats).text, count_text(vote->games).text,
                          span_excerpt(dict_key(&league->players, players[0])).text,
                          span_excerpt(dict_key(&league->players, players[1])).text);
    }
    if (found > MOST_NAMED)
        buffer_printf(out, "Warning: the same holds for %s more pairing%s.\n",
                      COUNTED(found - MOST_NAMED));
}

bool repetition_write_warnings(const Scope *scope, Buffer *out, Error *error) {
    const League *league = &scope->league;
    Election election = {.votes = DICT_OF(Vote)};
    bool ok = true;
    for (int i = 0; ok && i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        if (meeting_games(meeting) < FEWEST_GAMES || league_has_bye_in(league, meeting))
            continue;
        Vote *vote = dict_put(&election.votes, KEY_OF(meeting->players));
        ok = vote || fail_memory(error);
        if (vote)
            vote->games += (uint32_t)meeting_games(meeting);
    }
    ok = ok && (!election.votes.count || scope_scan(scope, SCAN_GAMES, cast, &election, error)) &&
         buffer_check(&election.ballots, error);
    count_ballots(&election);
    if (ok)
        write_warnings(league, &election.votes, out);
    dict_destroy(&election.votes);
    buffer_destroy(&election.ballots);
    return ok;
}
