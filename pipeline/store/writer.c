#include "pipeline/store/writer.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/text.h"
#include "pipeline/store/move_packer.h"
#include "pipeline/store/rulings.h"

/* Past this, the extras start afresh. One may then be stored twice, which does no harm. */
enum { MOST_CACHED = 1 << 17, MOST_CACHED_BYTES = 4 << 20 };

/* The keys that stand for a game's texts. `extra` is 0 if it is stored in the row itself. */
typedef struct {
    int64_t kind, extra;
} RowKeys;

enum { EXTRA, KIND, FINDING, PAIR, SET_KIND, QUERIES };

struct Writer {
    sqlite3 *db;
    NextKeys first, next;
    Dict extras; /* to their keys */
    Dict kinds;  /* to their counts of games; numbered as their keys are */
    int64_t lowest_id, highest_id;
    bool has_findings, has_duplicates;
    int64_t new_extras_in_a_row;
    MovePacker packer;
    const Batch *batch;
    const int32_t *players;
    Buffer row_keys, message;
    Query queries[QUERIES];
    Tally tally;
};

Writer *writer_new(sqlite3 *db, const NextKeys *first) {
    Writer *writer = memory_new(sizeof *writer);
    writer->db = db;
    writer->first = writer->next = *first;
    writer->extras = writer->kinds = DICT_OF(int64_t);
    writer->lowest_id = INT64_MAX;
    writer->highest_id = INT64_MIN;
    writer->tally = tally_start(first);
    writer->packer = move_packer_start(db, first->source);
    return writer;
}

void writer_free(Writer *writer) {
    for (int i = 0; i < QUERIES; i++)
        query_free(&writer->queries[i]);
    dict_destroy(&writer->extras);
    dict_destroy(&writer->kinds);
    tally_destroy(&writer->tally);
    move_packer_destroy(&writer->packer);
    buffer_destroy(&writer->row_keys);
    buffer_destroy(&writer->message);
    free(writer);
}

static Query *query_of(Writer *writer, int which) {
    static const char *const SQL[QUERIES] = {SQL_INSERT_EXTRA, SQL_INSERT_KIND, SQL_INSERT_FINDING,
                                             SQL_REPEATED_PAIR, SQL_SET_KIND};
    if (!writer->queries[which].db)
        writer->queries[which] = query_start(writer->db, SQL[which], NO_VALUES);
    return &writer->queries[which];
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
    if (writer->extras.count == MOST_CACHED || writer->extras.keys.len > MOST_CACHED_BYTES)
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

static bool insert_kind(Writer *writer, const Kind *kind, int64_t key, int64_t games,
                        Error *error) {
    static const char *const BASES[] = {NULL, "board", "forfeit", "claim"};
    char rules[RULES_TEXT_SIZE];
    options_write_rules(kind->shape, kind->o_starts, rules);
    return query_run(
        query_of(writer, KIND),
        VALUES(value_int(key), value_int(writer->first.source),
               value_string(status_name(kind->first)), value_span(span_of(rules)),
               value_string(status_name(kind->verdict)), value_string(status_name(kind->claimed)),
               value_string(status_name(kind->result)), value_string(BASES[kind->basis]),
               value_int(kind->has_id), value_int(kind->last_move_is_bad),
               value_int(kind->is_duplicate), value_int(games)),
        error);
}

static inline int64_t key_of_kind(Writer *writer, const Kind *kind) {
    int number = dict_add(&writer->kinds, KEY_OF(*kind));
    ++BUFFER_ITEMS(writer->kinds.values, int64_t)[number];
    return writer->first.kind + number;
}

static Kind kind_at(const Writer *writer, int64_t key) {
    Kind kind;
    memcpy(&kind, dict_key(&writer->kinds, (int)(key - writer->first.kind)).at, sizeof kind);
    return kind;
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
        keys[i].kind = key_of_kind(writer, &games[i].kind);
        if (games[i].kind.has_id)
            note_id(writer, &games[i]);
    }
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
    cells[4] = cell_key(writer->players[2 * (size_t)row]);
    cells[5] = cell_key(writer->players[2 * (size_t)row + 1]);
    cells[6] = cell_int(keys->kind);
    cells[7] = keys->extra ? cell_int(keys->extra) : cell_slice(text, game->extra);
}

static bool insert_finding(Writer *writer, const Finding *finding, const Buffer *text,
                           int64_t other, Error *error) {
    writer->has_findings = true;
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

bool writer_add_doubt(Writer *writer, int64_t line, const Buffer *cause, Error *error) {
    Finding doubt = {.line = line,
                     .game = NO_GAME,
                     .code = CODE_DOUBTFUL_READING,
                     .message = {0, (uint32_t)cause->len}};
    return insert_finding(writer, &doubt, cause, 0, error);
}

void writer_count_players(Writer *writer, const Batch *batch, BatchPlayers *players) {
    tally_add(&writer->tally, batch, players);
}

bool writer_add(Writer *writer, const Batch *batch, BatchPlayers *players, Error *error) {
    int count = BUFFER_COUNT(batch->games, Judged);
    writer->batch = batch;
    writer->players = BUFFER_ITEMS(players->keys, int32_t);
    RowKeys *keys = (RowKeys *)(void *)buffer_room(&writer->row_keys, (size_t)count * sizeof *keys);
    if (!tally_store_names(players, writer->db, &writer->first, error) ||
        !find_keys(writer, BUFFER_ITEMS(batch->games, Judged), count, keys, error) ||
        !feed_sql(writer->db, SQL_INSERT_GAMES, writer, count, game_row, error) ||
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
    Kind kind = kind_at(writer, kind_key);
    kind.result = STATUS_NONE;
    kind.basis = BASIS_NONE;
    kind.is_duplicate = writer->has_duplicates = true;
    int known = writer->kinds.count;
    kind_key = key_of_kind(writer, &kind);
    return (writer->kinds.count == known || insert_kind(writer, &kind, kind_key, 0, error)) &&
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
    return query_check(pair, error) &&
           insert_finding(writer, &finding, &writer->message,
                          repeat->code == CODE_REPLAYED_GAME ? earlier_key : 0, error) &&
           (repeat->code != CODE_DUPLICATE_GAME ||
            mark_duplicate(writer, game_key, kind_key, error));
}

bool writer_finish(Writer *writer, Repeats *repeats, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < writer->kinds.count; i++) {
        Kind kind = kind_at(writer, writer->first.kind + i);
        ok = insert_kind(writer, &kind, writer->first.kind + i,
                         *(int64_t *)dict_value(&writer->kinds, i), error);
    }
    return ok && tally_store(&writer->tally, writer->db, error) &&
           move_packer_finish(&writer->packer, error) &&
           repeats_report(repeats, add_repeat, writer, error) &&
           (!writer->has_duplicates || sql_run(writer->db, SQL_DROP_NEEDLESS_NO_RESULTS,
                                               VALUES(value_int(writer->first.source)), error));
}

bool writer_name_source(Writer *writer, Source *source, Error *error) {
    source->has_findings = writer->has_findings;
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
                          value_string(source->kept_columns), value_int(source->winners_unchecked),
                          value_int(source->denials_checked), value_string(source->loose_names)),
                   error) &&
           (!source->shared_ids || sources_share_ids(writer->db, source->id, error)) &&
           rulings_bind(writer->db, source->name, error);
}
