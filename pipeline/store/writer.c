#include "pipeline/store/writer.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/text.h"
#include "pipeline/store/feed.h"
#include "pipeline/store/move_packer.h"
#include "pipeline/store/rulings.h"
#include "pipeline/store/tally.h"

/* Past this, a cache starts afresh. A name may then be stored twice, which does no harm. */
enum { MOST_CACHED = 1 << 17, MOST_CACHED_BYTES = 4 << 20 };

/* The keys that stand for a game's texts. `extra` is 0 if it is stored in the row itself. */
typedef struct {
    int32_t players[2];
    int64_t kind, extra;
} RowKeys;

typedef struct {
    int64_t games, first_game;
} NameUse;

enum { GAMES, NAMES, EXTRA, KIND, FINDING, PAIR, SET_KIND, QUERIES };

struct Writer {
    sqlite3 *db;
    NextKeys first, next;
    Dict names;  /* to their NameUse; these are still to be stored, from the key `next.name` on */
    Dict extras; /* to their keys */
    Dict kinds;  /* to their counts of games; numbered as their keys are */
    int64_t lowest_id, highest_id;
    bool has_duplicates;
    int64_t new_extras_in_a_row;
    Tally tally;
    MovePacker packer;
    const Batch *batch;
    Buffer row_keys, message;
    Query queries[QUERIES];
};

Writer *writer_new(sqlite3 *db, Error *error) {
    NextKeys keys;
    if (!sources_next_keys(db, &keys, error))
        return NULL;
    Writer *writer = calloc(1, sizeof *writer);
    if (!writer) {
        fail_memory(error);
        return NULL;
    }
    writer->db = db;
    writer->first = writer->next = keys;
    writer->names = DICT_OF(NameUse);
    writer->extras = writer->kinds = DICT_OF(int64_t);
    writer->lowest_id = INT64_MAX;
    writer->highest_id = INT64_MIN;
    writer->tally = tally_start(keys.name);
    writer->packer = move_packer_start(db, keys.source);
    return writer;
}

void writer_free(Writer *writer) {
    if (!writer)
        return;
    for (int i = 0; i < QUERIES; i++)
        query_free(&writer->queries[i]);
    dict_destroy(&writer->names);
    dict_destroy(&writer->extras);
    dict_destroy(&writer->kinds);
    tally_destroy(&writer->tally);
    move_packer_destroy(&writer->packer);
    buffer_destroy(&writer->row_keys);
    buffer_destroy(&writer->message);
    free(writer);
}

static Query *query_of(Writer *writer, int which) {
    static const char *const SQL[QUERIES] = {
        SQL_INSERT_GAMES,   SQL_INSERT_NAMES,  SQL_INSERT_EXTRA, SQL_INSERT_KIND,
        SQL_INSERT_FINDING, SQL_REPEATED_PAIR, SQL_SET_KIND};
    if (!writer->queries[which].db)
        writer->queries[which] = query_start(writer->db, SQL[which], NO_VALUES);
    return &writer->queries[which];
}

static bool is_full(const Dict *cache) {
    return cache->count >= MOST_CACHED || cache->keys.len > MOST_CACHED_BYTES;
}

static void name_row(const void *rows, int row, FeedCell cells[FEED_COLUMNS]) {
    const Writer *writer = rows;
    const NameUse *use = dict_value(&writer->names, row);
    Span name = dict_key(&writer->names, row);
    cells[0] = cell_int(writer->next.name + row);
    cells[1] = cell_int(writer->first.source);
    cells[2] = (FeedCell){name.at, (int64_t)name.len};
    cells[3] = cell_int(use->games);
    cells[4] = cell_int(use->first_game);
}

static bool store_names(Writer *writer, Error *error) {
    int count = writer->names.count;
    bool ok = !count || feed_run(query_of(writer, NAMES), writer, count, name_row, error);
    writer->next.name += count;
    dict_clear(&writer->names);
    return ok;
}

static inline int32_t key_of_name(Writer *writer, Span name, int64_t game) {
    if (!name.len)
        return 0;
    int number = dict_add(&writer->names, name);
    NameUse *use = &BUFFER_ITEMS(writer->names.values, NameUse)[number];
    if (!use->games++)
        use->first_game = game;
    return (int32_t)writer->next.name + number;
}

/*
 * An extra is stored apart from its second sighting on: most are unique or repeat many times. After
 * a long run of new ones, as in a log with a time in each row, only a few are looked up.
 */
static bool key_of_extra(Writer *writer, Span extra, int64_t *key, Error *error) {
    enum { SEEN_ONCE = -1, LONGEST_CACHED = 512, LONG_RUN = 8192, ONE_IN = 256 };
    *key = 0;
    if (!extra.len || extra.len > LONGEST_CACHED)
        return true;
    if (++writer->new_extras_in_a_row > LONG_RUN && writer->new_extras_in_a_row % ONE_IN)
        return true;
    if (is_full(&writer->extras))
        dict_clear(&writer->extras);
    int64_t *known = dict_put(&writer->extras, extra);
    if (!*known) {
        *known = SEEN_ONCE;
        return true;
    }
    writer->new_extras_in_a_row = 0;
    bool is_new = *known == SEEN_ONCE;
    if (is_new)
        *known = writer->next.extra++;
    *key = *known;
    return !is_new ||
           query_run(query_of(writer, EXTRA),
                     VALUES(value_int(*key), value_int(writer->first.source), value_span(extra)),
                     error);
}

static bool insert_kind(Writer *writer, const Kind *kind, int64_t key, Error *error) {
    static const char *const BASES[] = {NULL, "board", "forfeit", "claim"};
    char rules[RULES_TEXT_SIZE];
    options_write_rules(kind->shape, kind->o_starts, rules);
    return query_run(query_of(writer, KIND),
                     VALUES(value_int(key), value_int(writer->first.source),
                            value_string(status_name(kind->first)), value_span(span_of(rules)),
                            value_string(status_name(kind->verdict)),
                            value_string(status_name(kind->claimed)),
                            value_string(status_name(kind->result)),
                            value_string(BASES[kind->basis]), value_int(kind->has_id),
                            value_int(kind->last_move_is_bad), value_int(kind->is_duplicate)),
                     error);
}

static inline bool key_of_kind(Writer *writer, const Kind *kind, int64_t *key, Error *error) {
    int known = writer->kinds.count, number = dict_add(&writer->kinds, KEY_OF(*kind));
    if (number < 0)
        return fail_memory(error);
    ++BUFFER_ITEMS(writer->kinds.values, int64_t)[number];
    *key = writer->first.kind + number;
    return number < known || insert_kind(writer, kind, *key, error);
}

static void note_id(Writer *writer, const Judged *game) {
    int64_t low = game->id.len ? INT64_MIN : game->number,
            high = game->id.len ? INT64_MAX : game->number;
    writer->lowest_id = low < writer->lowest_id ? low : writer->lowest_id;
    writer->highest_id = high > writer->highest_id ? high : writer->highest_id;
}

static bool find_keys(Writer *writer, const Judged *games, int count, RowKeys *keys, Error *error) {
    const Buffer *text = &writer->batch->text;
    for (int i = 0; i < count; i++) {
        Slice extra = games[i].extra;
        if (i && keys[i - 1].extra && extra.len && extra.at == games[i - 1].extra.at)
            keys[i].extra = keys[i - 1].extra;
        else if (!key_of_extra(writer, buffer_slice(text, extra), &keys[i].extra, error))
            return false;
        for (int side = 0; side < 2; side++)
            keys[i].players[side] = key_of_name(writer, buffer_slice(text, games[i].players[side]),
                                                writer->next.game + i);
        if (!key_of_kind(writer, &games[i].kind, &keys[i].kind, error))
            return false;
        if (games[i].kind.has_id)
            note_id(writer, &games[i]);
        tally_prefetch(&writer->tally, keys[i].players[0], keys[i].players[1]);
    }
    for (int i = 0; i < count; i++)
        if (keys[i].players[0] && keys[i].players[1] &&
            !tally_add(&writer->tally, keys[i].players[0], keys[i].players[1], &games[i].kind,
                       error))
            return false;
    return true;
}

static void game_row(const void *rows, int row, FeedCell cells[FEED_COLUMNS]) {
    const Writer *writer = rows;
    const Judged *game = &BUFFER_ITEMS(writer->batch->games, Judged)[row];
    const RowKeys *keys = &BUFFER_ITEMS(writer->row_keys, RowKeys)[row];
    const char *text = writer->batch->text.data;
    cells[0] = cell_slice(text, game->board);
    cells[1] = cell_slice(text, game->moves);
    cells[2] = game->id.len ? cell_slice(text, game->id) : cell_int(game->number);
    cells[3] = cell_int(game->line);
    cells[4] = cell_key(keys->players[0]);
    cells[5] = cell_key(keys->players[1]);
    cells[6] = cell_int(keys->kind);
    cells[7] = keys->extra ? cell_int(keys->extra) : cell_slice(text, game->extra);
}

static bool insert_finding(Writer *writer, const Finding *finding, const Buffer *text,
                           int64_t other, Error *error) {
    return query_run(
        query_of(writer, FINDING),
        VALUES(value_int(writer->first.source), value_int(finding->line),
               value_key(finding->game == NO_GAME ? 0 : writer->first.game + finding->game),
               value_key(finding->ply), value_span(buffer_slice(text, finding->player)),
               value_string(code_name(finding->code)), value_string(code_severity(finding->code)),
               value_span(buffer_slice(text, finding->message)),
               value_span(buffer_slice(text, finding->raw)), value_key(other)),
        error);
}

bool writer_add(Writer *writer, const Batch *batch, Error *error) {
    int count = BUFFER_COUNT(batch->games, Judged);
    writer->batch = batch;
    RowKeys *keys = (RowKeys *)(void *)buffer_room(&writer->row_keys, (size_t)count * sizeof *keys);
    if ((is_full(&writer->names) && !store_names(writer, error)) ||
        !find_keys(writer, BUFFER_ITEMS(batch->games, Judged), count, keys, error) ||
        !feed_run(query_of(writer, GAMES), writer, count, game_row, error) ||
        !move_packer_add(&writer->packer, batch, writer->next.game, error))
        return false;
    writer->next.game += count;
    for (int i = 0; i < BUFFER_COUNT(batch->findings, Finding); i++)
        if (!insert_finding(writer, &BUFFER_ITEMS(batch->findings, Finding)[i], &batch->text, 0,
                            error))
            return false;
    return true;
}

static void explain_repeat(const Repeat *repeat, Span id, int64_t earlier_line, Buffer *out) {
    buffer_printf(out, "game %s: ", span_excerpt(id).text);
    if (repeat->code == CODE_DUPLICATE_GAME)
        buffer_printf(
            out, "it repeats the game on line %" PRId64 " field for field, so it is not counted",
            earlier_line);
    else if (repeat->code == CODE_REPLAYED_GAME)
        buffer_printf(
            out,
            "the game on line %" PRId64
            " has the same id and players; both count until ttt rule voids one. "
            "If the log's ids start again, join the columns that tell games apart: --map game=A+B",
            earlier_line);
    else
        buffer_printf(out,
                      "a different game on line %" PRId64
                      " has the same id; in all, %s game%s an earlier id",
                      earlier_line, count_text(repeat->count).text,
                      repeat->count == 1 ? " reuses" : "s reuse");
}

/* The counts of kinds are stored by now, and a trigger keeps them and the tallies right. */
static bool mark_duplicate(Writer *writer, int64_t game_key, int64_t kind_key, Error *error) {
    Kind kind;
    memcpy(&kind, dict_key(&writer->kinds, (int)(kind_key - writer->first.kind)).at, sizeof kind);
    kind.result = STATUS_NONE;
    kind.basis = BASIS_NONE;
    kind.is_duplicate = writer->has_duplicates = true;
    return key_of_kind(writer, &kind, &kind_key, error) &&
           query_run(query_of(writer, SET_KIND), VALUES(value_int(game_key), value_int(kind_key)),
                     error);
}

static bool add_repeat(void *context, const Repeat *repeat, Error *error) {
    Writer *writer = context;
    int64_t game_key = writer->first.game + repeat->game,
            earlier_key = writer->first.game + repeat->earlier;
    Query *pair = query_of(writer, PAIR);
    query_restart(pair, VALUES(value_int(game_key), value_int(earlier_key)));
    if (!query_next(pair))
        return query_check(pair, error);
    Finding finding = {.line = query_int(pair, 0), .game = repeat->game, .code = repeat->code};
    int64_t kind_key = query_int(pair, 2);
    writer->message.len = 0;
    explain_repeat(repeat, query_span(pair, 1), query_int(pair, 3), &writer->message);
    finding.message.len = (uint32_t)writer->message.len;
    query_restart(pair, NO_VALUES);
    return query_check(pair, error) && buffer_check(&writer->message, error) &&
           insert_finding(writer, &finding, &writer->message,
                          repeat->code == CODE_REPLAYED_GAME ? earlier_key : 0, error) &&
           (repeat->code != CODE_DUPLICATE_GAME ||
            mark_duplicate(writer, game_key, kind_key, error));
}

bool writer_finish(Writer *writer, Repeats *repeats, Error *error) {
    Query count = query_start(writer->db, SQL_COUNT_KIND, NO_VALUES);
    bool ok = true;
    for (int i = 0; ok && i < writer->kinds.count; i++)
        ok = query_run(&count,
                       VALUES(value_int(writer->first.kind + i),
                              value_int(*(int64_t *)dict_value(&writer->kinds, i))),
                       error);
    query_free(&count);
    return ok && store_names(writer, error) &&
           tally_store(&writer->tally, writer->db, writer->first.source, error) &&
           move_packer_finish(&writer->packer, error) &&
           repeats_report(repeats, add_repeat, writer, error) &&
           (!writer->has_duplicates || sql_run(writer->db, SQL_DROP_NEEDLESS_NO_RESULTS,
                                               VALUES(value_int(writer->first.source)), error));
}

bool writer_name_source(Writer *writer, Source *source, Error *error) {
    source->id = writer->first.source;
    source->games = writer->next.game - writer->first.game;
    return sql_run(writer->db, SQL_INSERT_SOURCE,
                   VALUES(value_int(source->id), value_string(source->name),
                          value_string(source->path), value_int(source->digest.bytes),
                          value_string(source->digest.hash), value_string(source->options),
                          value_string(source->saved_flags), value_int(source->games),
                          value_int(writer->first.game), value_int(writer->lowest_id),
                          value_int(writer->highest_id), value_int(source->rows_in_games),
                          value_int(source->rows_unreadable), value_int(source->rows_skipped),
                          value_int(!writer->tally.gave_up), value_string(source->event),
                          value_int(source->games_with_moves), value_int(source->games_with_boards),
                          value_string(source->kept_columns), value_int(source->winners_unchecked)),
                   error) &&
           (!source->shared_ids || sources_share_ids(writer->db, source->id, error)) &&
           rulings_bind(writer->db, source->name, error);
}
