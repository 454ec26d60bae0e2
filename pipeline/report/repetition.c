#include "pipeline/report/repetition.h"

#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"

enum { FEWEST_GAMES = 3, MOST_NAMED = 5 };

/* Boyer and Moore's vote finds the one game that could be a majority, and a second pass counts it.
 */
typedef struct {
    uint64_t candidate;
    uint32_t games, lead, repeats;
} Vote;

static Vote *vote_of(Dict *votes, const ScopeGame *game) {
    int number = game->kind->result ? dict_find(votes, KEY_OF(game->players)) : -1;
    return number < 0 ? NULL : dict_value(votes, number);
}

static void cast(void *context, const ScopeGame *game) {
    Vote *vote = vote_of(context, game);
    if (!vote)
        return;
    uint64_t hash = hash_of(game->moves);
    vote->candidate = vote->lead ? vote->candidate : hash;
    vote->lead = hash == vote->candidate ? vote->lead + 1 : vote->lead - 1;
}

static void count(void *context, const ScopeGame *game) {
    Vote *vote = vote_of(context, game);
    if (vote)
        vote->repeats += hash_of(game->moves) == vote->candidate;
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
                          "repeated, so their intervals claim too much.\n",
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
    Dict votes = DICT_OF(Vote);
    bool ok = true;
    for (int i = 0; ok && i < league_meeting_count(league); i++) {
        const Meeting *meeting = &league_meetings(league)[i];
        if (meeting_games(meeting) < FEWEST_GAMES)
            continue;
        Vote *vote = dict_put(&votes, KEY_OF(meeting->players));
        ok = vote || fail_memory(error);
        if (vote)
            vote->games += (uint32_t)meeting_games(meeting);
    }
    ok = ok && (!votes.count || (scope_scan(scope, cast, &votes, error) &&
                                 scope_scan(scope, count, &votes, error)));
    if (ok)
        write_warnings(league, &votes, out);
    dict_destroy(&votes);
    return ok;
}
