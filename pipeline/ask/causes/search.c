/*
 * The faulty games propose bugs. Those that five of them fit are held against every game of the
 * log, until too many contradict them. What is left is named, the best first.
 */
#include <math.h>
#include <stdlib.h>

#include "pipeline/ask/causes/models.h"
#include "pipeline/ask/selection.h"

enum { FEWEST_GAMES = 5, FITS_FOR_A_MISS = 9 };

/* Of some player or other making so many of the illegal moves, if all were alike. */
static const double GREATEST_CHANCE = 1e-4;

typedef struct {
    int32_t model;
    Detail detail;
} Bug;

typedef struct {
    Bug bug;
    int64_t proposed, last_proposer; /* how many games proposed it, and the key of the last */
    int64_t misses;
    Buffer fits; /* of int: places in the log's faults */
} Suspect;

typedef struct {
    int64_t key;
    unsigned codes;
} Explained;

typedef struct {
    PlayedLog log;
    Span name;
    Selection *selection; /* NULL if all the games count */
    Buffer suspects;
    int64_t games; /* with moves or a board */
} Search;

static int64_t fits_of(const Suspect *suspect) {
    return BUFFER_COUNT(suspect->fits, int);
}

static bool is_of(const Suspect *suspect, const DetailKind *kind) {
    return MODELS[suspect->bug.model].detail == kind;
}

static const Played *game_to_weigh(Search *search, int64_t key) {
    bool counts = !search->selection || selection_has_game(search->selection, key, search->name);
    return counts ? played_game(&search->log, key) : NULL;
}

static Evidence weigh(const Bug *bug, const Played *game) {
    const Model *model = &MODELS[bug->model];
    Evidence evidence = model->weigh(game, &bug->detail);
    return evidence == FITS && !played_has(game, model->codes) ? NOT_SHOWN : evidence;
}

static void propose(const Played *game, Dict *proposals, Buffer *details) {
    for (int model = 0; model < MODEL_COUNT; model++) {
        details->len = 0;
        if (played_has(game, MODELS[model].codes))
            MODELS[model].detail->propose(game, details);
        for (int i = 0; i < BUFFER_COUNT(*details, Detail); i++) {
            Bug bug = {model, BUFFER_ITEMS(*details, Detail)[i]};
            if (weigh(&bug, game) != FITS)
                continue;
            Suspect *suspect = dict_put(proposals, KEY_OF(bug));
            suspect->bug = bug;
            suspect->proposed += suspect->last_proposer != game->faults.key;
            suspect->last_proposer = game->faults.key;
        }
    }
}

static void gather_suspects(Search *search) {
    const Buffer *faults = &search->log.faults;
    Dict proposals = DICT_OF(Suspect);
    Buffer details = {0};
    for (int i = 0;
         faults->len >= FEWEST_GAMES * sizeof(Faults) && i < BUFFER_COUNT(*faults, Faults); i++) {
        const Played *game = game_to_weigh(search, BUFFER_ITEMS(*faults, Faults)[i].key);
        if (game)
            propose(game, &proposals, &details);
    }
    for (int i = 0; i < proposals.count; i++)
        if (((const Suspect *)dict_value(&proposals, i))->proposed >= FEWEST_GAMES)
            buffer_add(&search->suspects, dict_value(&proposals, i), sizeof(Suspect));
    dict_destroy(&proposals);
    buffer_destroy(&details);
}

/* The last one takes its place. */
static void clear_suspect(Search *search, Suspect *suspect) {
    buffer_destroy(&suspect->fits);
    search->suspects.len -= sizeof *suspect;
    *suspect = BUFFER_ITEMS(search->suspects, Suspect)[BUFFER_COUNT(search->suspects, Suspect)];
}

static void try_suspects(Search *search) {
    PlayedLog *log = &search->log;
    for (int64_t key = log->first_game; search->suspects.len && key < log->end; key++) {
        const Played *game = game_to_weigh(search, key);
        if (!game || !game->verdict)
            continue;
        search->games++;
        for (int side = 0; side < 2; side++)
            if (game->players[side] >= 0)
                ++*(int64_t *)dict_value(&log->players, game->players[side]);
        for (int i = BUFFER_COUNT(search->suspects, Suspect) - 1; i >= 0; i--) {
            Suspect *suspect = &BUFFER_ITEMS(search->suspects, Suspect)[i];
            Evidence evidence = weigh(&suspect->bug, game);
            if (evidence == FITS)
                buffer_add(&suspect->fits, &game->place, sizeof game->place);
            else if (evidence == CONTRADICTS &&
                     ++suspect->misses * FITS_FOR_A_MISS > suspect->proposed)
                clear_suspect(search, suspect);
        }
    }
}

/* Each illegal move would be a player's as often as that player takes a side. */
static bool may_be_chance(const Search *search, const Suspect *suspect) {
    if (!is_of(suspect, &A_PLAYER))
        return false;
    const Dict *players = &search->log.players;
    double sides = (double)*(const int64_t *)dict_value(players, suspect->bug.detail.number),
           fits = (double)fits_of(suspect), misses = (double)suspect->misses;
    double ways = lgamma(fits + misses + 1) - lgamma(fits + 1) - lgamma(misses + 1);
    return ways + fits * log(sides / (2 * (double)search->games)) >
           log(GREATEST_CHANCE / players->count);
}

/* Of two that do equally well, the first model comes first, and a line before its family. */
static int best_first(const void *one, const void *other) {
    const Suspect *a = one, *b = other;
    int64_t lead = (fits_of(b) - b->misses) - (fits_of(a) - a->misses);
    if (!lead)
        lead = a->bug.model != b->bug.model ? a->bug.model - b->bug.model
                                            : a->bug.detail.number - b->bug.detail.number;
    for (int i = 0; !lead && i < BOARD_MAX_SIDE; i++)
        lead = a->bug.detail.squares[i] - b->bug.detail.squares[i];
    return (lead > 0) - (lead < 0);
}

/* Whether a later one has other squares that do just as well, as when one game is repeated. */
static bool has_a_twin(const Suspect *suspect, const Suspect *end) {
    for (const Suspect *other = suspect + 1; is_of(suspect, &SOME_SQUARES) && other < end; other++)
        if (other->bug.model == suspect->bug.model && other->misses == suspect->misses &&
            span_equal(buffer_span(&other->fits), buffer_span(&suspect->fits)))
            return true;
    return false;
}

/*
 * One stands if five of its games, and over half, are no better one's. The others lose their fits.
 * One board can show two missed lines, so a line needs only one game that no other line has.
 */
static void choose(Search *search) {
    enum { FREE, OF_A_LINE, TAKEN };
    Suspect *all = BUFFER_ITEMS(search->suspects, Suspect),
            *end = all + BUFFER_COUNT(search->suspects, Suspect);
    uint8_t *games = memory_new(search->log.faults.len / sizeof(Faults));
    qsort(all, (size_t)(end - all), sizeof *all, best_first);
    for (Suspect *suspect = all; suspect < end; suspect++) {
        const int *fits = BUFFER_ITEMS(suspect->fits, int);
        bool is_a_line = is_of(suspect, &A_LINE) && suspect->bug.detail.count;
        int64_t counts[TAKEN + 1] = {0};
        for (int i = 0; i < fits_of(suspect); i++)
            counts[games[fits[i]]]++;
        int64_t own = counts[FREE] + (is_a_line && counts[FREE] ? counts[OF_A_LINE] : 0);
        bool stands =
            own >= FEWEST_GAMES && 2 * own > fits_of(suspect) && !may_be_chance(search, suspect);
        for (int i = 0; stands && i < fits_of(suspect); i++)
            games[fits[i]] = is_a_line && games[fits[i]] != TAKEN ? OF_A_LINE : TAKEN;
        if (!stands || !MODELS[suspect->bug.model].name || has_a_twin(suspect, end))
            suspect->fits.len = 0;
    }
    free(games);
}

/*
 * Several lines missed, and several false ones, say that the squares are numbered in another way.
 */
static void doubt_the_numbering(Search *search) {
    Suspect *all = BUFFER_ITEMS(search->suspects, Suspect);
    int count = BUFFER_COUNT(search->suspects, Suspect), missed = 0, made_up = 0;
    for (int i = 0; i < count; i++) {
        missed += all[i].fits.len && is_of(&all[i], &A_LINE);
        made_up += all[i].fits.len && is_of(&all[i], &SOME_SQUARES);
    }
    for (int i = 0; missed > 1 && made_up > 1 && i < count; i++)
        all[i].fits.len = all[i].bug.detail.shape.k ? 0 : all[i].fits.len;
}

/* A finding that two causes explain counts for the better one. */
static bool name_causes(Search *search, Causes *causes, Error *error) {
    const Faults *faults = BUFFER_ITEMS(search->log.faults, Faults);
    int count = BUFFER_COUNT(search->log.faults, Faults);
    unsigned *explained = memory_new((size_t)count * sizeof *explained);
    bool ok = true;
    for (int i = 0; ok && i < BUFFER_COUNT(search->suspects, Suspect); i++) {
        const Suspect *suspect = &BUFFER_ITEMS(search->suspects, Suspect)[i];
        const Model *model = &MODELS[suspect->bug.model];
        const int *fits = BUFFER_ITEMS(suspect->fits, int);
        if (!suspect->fits.len)
            continue;
        Cause cause = {model->name, buffer_keep(&causes->text, search->name),
                       .games = fits_of(suspect), .of = fits_of(suspect) + suspect->misses,
                       .game = faults[fits[0]].key};
        for (const int *fit = fits; fit < fits + cause.games; fit++) {
            cause.findings +=
                __builtin_popcount(faults[*fit].codes & model->codes & ~explained[*fit]);
            explained[*fit] |= faults[*fit].codes & model->codes;
        }
        ok =
            cause_describe(&cause, model, &suspect->bug.detail, &search->log, &causes->text, error);
        buffer_add(&causes->items, &cause, sizeof cause);
    }
    for (int i = 0; i < count; i++)
        if (explained[i]) {
            buffer_add(&causes->explained, &(Explained){faults[i].key, explained[i]},
                       sizeof(Explained));
            causes->games++;
            causes->games_with_errors += explained[i] % CODE_BIT(CODE_FIRST_WARNING) != 0;
        }
    free(explained);
    return ok;
}

static bool search_log(Search *search, Causes *causes, Error *error) {
    unsigned codes = 0;
    for (int model = 0; model < MODEL_COUNT; model++)
        codes |= MODELS[model].codes;
    bool ok = played_start(&search->log, codes, error);
    if (ok)
        gather_suspects(search);
    try_suspects(search);
    if (search->suspects.len) {
        choose(search);
        doubt_the_numbering(search);
        ok = name_causes(search, causes, error);
    }
    while (search->suspects.len)
        clear_suspect(search, BUFFER_ITEMS(search->suspects, Suspect));
    buffer_destroy(&search->suspects);
    return played_end(&search->log, error) && ok;
}

bool causes_find(Causes *causes, sqlite3 *db, SourceRange sources, Selection *selection,
                 Error *error) {
    enum { ID, NAME, OPTIONS, FIRST_GAME, GAMES, HAS_PACKED_MOVES };
    Query logs = query_start(
        db, SQL_LOGS_WITH_FAULTS,
        VALUES(value_int(sources.first), value_int(sources.last), value_int(FEWEST_GAMES)));
    bool ok = true;
    while (ok && query_next(&logs)) {
        Span name = query_span(&logs, NAME);
        if (selection && !filter_fits_source(&selection->filter, name))
            continue;
        bool is_whole = !selection || filter_fits_all_of_source(&selection->filter, name);
        Search search = {{db, query_int(&logs, ID), query_int(&logs, FIRST_GAME),
                          query_int(&logs, FIRST_GAME) + query_int(&logs, GAMES),
                          query_int(&logs, HAS_PACKED_MOVES),
                          .style = roles_read_style(query_string(&logs, OPTIONS))},
                         name,
                         .selection = is_whole ? NULL : selection};
        ok = search_log(&search, causes, error);
    }
    if (causes->explained.len)
        qsort(causes->explained.data, causes->explained.len / sizeof(Explained), sizeof(Explained),
              keyed_compare);
    return query_end(&logs, error) && ok;
}

void causes_destroy(Causes *causes) {
    buffer_destroy(&causes->items);
    buffer_destroy(&causes->text);
    buffer_destroy(&causes->explained);
}

bool causes_explain(const Causes *causes, int64_t game, Code code) {
    const Explained *found = keyed_find(&causes->explained, sizeof *found, game, &(int){0});
    return found && found->codes & CODE_BIT(code);
}
