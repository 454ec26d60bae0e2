#include "pipeline/audit/repeats.h"

#include "pipeline/base/dict.h"
#include "pipeline/base/hash.h"

enum { COUNTS = 1 }; /* it has a result and two players */

typedef struct {
    uint64_t id, fields;
    uint32_t players; /* their hash, with COUNTS as its lowest bit */
    uint32_t game;
} IdNote;

/* All that is kept of a game in the run, whose place there tells its id. */
typedef struct {
    uint32_t fields[2], players;
} RunNote;

void repeats_init(Repeats *repeats) {
    *repeats = (Repeats){.spill = {.item_size = sizeof(IdNote)},
                         .run = {.item_size = sizeof(RunNote), .has_one_part = true}};
}

void repeats_destroy(Repeats *repeats) {
    spill_destroy(&repeats->spill);
    spill_destroy(&repeats->run);
}

static RunNote run_note_of(const Judged *game, const Buffer *text) {
    Slice x = game->players[0], o = game->players[1];
    uint32_t counts = game->kind.result && x.len && o.len ? COUNTS : 0;
    uint32_t players =
        (uint32_t)hash_of(buffer_slice(text, (Slice){x.at, x.len + o.len})) + 2 * x.len;
    return (RunNote){{(uint32_t)game->hash, (uint32_t)(game->hash >> 32)},
                     (players & ~(uint32_t)COUNTS) | counts};
}

static uint64_t hash_of_number(int64_t number) {
    return hash_of(KEY_OF(number)) + 1; /* unlike the text with the same bytes */
}

static bool add_note(Repeats *repeats, uint64_t id, RunNote short_note, int64_t game,
                     Error *error) {
    IdNote note = {id, (uint64_t)short_note.fields[1] << 32 | short_note.fields[0],
                   short_note.players, (uint32_t)game};
    return spill_add(&repeats->spill, &note, error);
}

static bool note_from_run(void *context, const void *short_note, Error *error) {
    Repeats *repeats = context;
    int64_t left = repeats->run_length--;
    return add_note(repeats, hash_of_number(repeats->next_id - left), *(const RunNote *)short_note,
                    repeats->games - left, error);
}

static bool end_run(Repeats *repeats, Error *error) {
    bool ok = spill_visit(&repeats->run, note_from_run, repeats, error);
    spill_destroy(&repeats->run);
    return ok;
}

static bool note_game(Repeats *repeats, const Judged *game, const Buffer *text, Error *error) {
    bool runs_on = game->kind.has_id && !game->id.len && repeats->run_length == repeats->games &&
                   (!repeats->games || game->number == repeats->next_id);
    if (!runs_on && repeats->run_length && !end_run(repeats, error))
        return false;
    if (!game->kind.has_id)
        return true;
    repeats->out_of_order |= game->id.len || game->number < repeats->next_id;
    repeats->next_id = game->number + 1;
    repeats->run_length += runs_on;
    RunNote short_note = run_note_of(game, text);
    if (runs_on)
        return spill_add(&repeats->run, &short_note, error);
    uint64_t id =
        game->id.len ? hash_of(buffer_slice(text, game->id)) : hash_of_number(game->number);
    return add_note(repeats, id, short_note, repeats->games, error);
}

bool repeats_note(Repeats *repeats, const Batch *batch, Error *error) {
    const Judged *games = BUFFER_ITEMS(batch->games, Judged);
    int count = BUFFER_COUNT(batch->games, Judged);
    if (repeats->games + count > UINT32_MAX)
        return fail(error, "it has more than 4,294,967,295 games, the limit for one log; split it");
    for (int i = 0; i < count; i++, repeats->games++)
        if (!note_game(repeats, &games[i], &batch->text, error))
            return false;
    return true;
}

/* What the games of one id share. */
typedef struct {
    IdNote first;
    int64_t games;
} Holder;

typedef struct {
    int part;              /* of the spill, that the traits are of */
    Dict first_with_trait; /* from an id with its fields or its players, to a game plus one */
    Repeat reused;
    RepeatSink sink;
    void *context;
} RepeatSearch;

/* The first game with this id and trait, or -1 if this is it. */
static int64_t first_alike(RepeatSearch *search, const IdNote *note, uint64_t trait) {
    uint64_t key[2] = {note->id, trait};
    int64_t *first = dict_put(&search->first_with_trait, KEY_OF(key)), earlier = *first - 1;
    if (!*first)
        *first = (int64_t)note->game + 1;
    return earlier;
}

static Repeat classify(RepeatSearch *search, const IdNote *note) {
    int64_t earlier = first_alike(search, note, note->fields);
    if (earlier >= 0 || !(note->players & COUNTS))
        return (Repeat){CODE_DUPLICATE_GAME, note->game, earlier, 1};
    return (Repeat){CODE_REPLAYED_GAME, note->game, first_alike(search, note, note->players), 1};
}

static bool match(void *context, const void *item, void *shared, Error *error) {
    RepeatSearch *search = context;
    const IdNote *note = item;
    Holder *holder = shared;
    if (!holder->games++) {
        holder->first = *note;
        return true;
    }
    if (search->part != spill_part_of(note->id))
        dict_clear(&search->first_with_trait);
    search->part = spill_part_of(note->id);
    if (holder->games == 2)
        classify(search, &holder->first);
    Repeat repeat = classify(search, note);
    if (repeat.earlier >= 0)
        return search->sink(search->context, &repeat, error);
    if (!search->reused.count++ || note->game < search->reused.game) {
        search->reused.game = note->game;
        search->reused.earlier = holder->first.game;
    }
    return true;
}

bool repeats_report(Repeats *repeats, RepeatSink sink, void *context, Error *error) {
    RepeatSearch search = {0, DICT_OF(int64_t), {.code = CODE_REUSED_ID}, sink, context};
    bool ok = !repeats->out_of_order ||
              spill_match(&repeats->spill, sizeof(Holder), match, &search, error);
    dict_destroy(&search.first_with_trait);
    return ok && (!search.reused.count || sink(context, &search.reused, error));
}
