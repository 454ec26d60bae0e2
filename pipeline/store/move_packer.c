#include "pipeline/store/move_packer.h"

#include "pipeline/base/quoted.h"

/* The view reads a row's texts once for each of its moves, so long ones get rows of their own. */
enum { MOST_MOVES = 64, MOST_TEXT = 8192, PART_BITS = 20, MOST_KEYS = 12 };

/* Below this, the source's keys save as much, and the view need not look the game up. */
enum { FEWEST_SHARED_BYTES = 200 };

enum { PLIES, ACTIONS, LINES, STARTS, NAME_SIZES, EXTRA_SIZES, LISTS };

/*
 * The bytes that the extras of a game and of all its moves start and end with. Zero if they are
 * few.
 */
typedef struct {
    size_t head, tail;
} SharedEnds;

typedef struct {
    int64_t id, line, width;
    SharedEnds shared;
    Slice marks, lists[LISTS], texts;
} PackedRow;

/* One "name":"value" of a JSON object of texts. `key` runs from the value before to this one. */
typedef struct {
    Span key, name, value;
    bool varies; /* it is known to be among the packer's `varying` */
} JsonMember;

MovePacker move_packer_start(sqlite3 *db, int64_t source) {
    return (MovePacker){
        .db = db, .source = source, .keys = DICT_OF(char), .varying = DICT_OF(char)};
}

void move_packer_destroy(MovePacker *packer) {
    dict_destroy(&packer->keys);
    dict_destroy(&packer->varying);
    Buffer *buffers[] = {&packer->rows, &packer->text, &packer->scratch, &packer->members[0],
                         &packer->members[1]};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}

/*
 * Rows mostly have the keys of the row before, whose members are in `like`. That spares a search.
 * Returns whether this one has just those, in that order.
 */
static bool split(Span json, const Buffer *like, Buffer *members) {
    const JsonMember *expected = BUFFER_ITEMS(*like, JsonMember);
    bool is_alike = true;
    members->len = 0;
    for (const char *key = json.at; json.len > 1;) {
        Span name, rest = span_between(key, json.at + json.len);
        bool is_expected = members->len < like->len && expected->key.len <= rest.len &&
                           memcmp(key, expected->key.at, expected->key.len) == 0;
        if (is_expected) {
            name = (Span){key + (expected->name.at - expected->key.at), expected->name.len};
            json = span_after(rest, expected++->key.len - 1);
        } else {
            name = quoted_take_string(&json);
        }
        Span value = quoted_take_string(&json);
        if (!value.at)
            break;
        buffer_add(members, &(JsonMember){span_between(key, value.at), name, value, false},
                   sizeof(JsonMember));
        key = value.at + value.len;
        is_alike &= is_expected;
    }
    return is_alike && members->len == like->len;
}

/* Notes each column of `one` that `other` lacks, or has another value in. */
static void note_differences(MovePacker *packer, const Buffer *one, const Buffer *other) {
    const JsonMember *ours = BUFFER_ITEMS(*one, JsonMember),
                     *theirs = BUFFER_ITEMS(*other, JsonMember);
    int count = BUFFER_COUNT(*other, JsonMember);
    for (int i = 0, next = 0; i < BUFFER_COUNT(*one, JsonMember); i++) {
        const JsonMember *match = NULL;
        for (int tried = 0; !match && tried < count; tried++, next++) {
            next = next < count ? next : 0;
            match = span_equal(theirs[next].name, ours[i].name) ? &theirs[next] : NULL;
        }
        if (!match || !span_equal(match->value, ours[i].value))
            dict_add(&packer->varying, ours[i].name);
    }
}

static void add_literal(Buffer *format, Span text) {
    for (const char *sign; text.len && (sign = memchr(text.at, '%', text.len));) {
        buffer_add_span(format, span_between(text.at, sign + 1));
        buffer_add_char(format, '%');
        text = span_between(sign + 1, text.at + text.len);
    }
    buffer_add_span(format, text);
}

/* The keys that the source's first rows have, in their order, become %s. Any other is spelled. */
static void add_format(MovePacker *packer, const Buffer *members) {
    int next = 0;
    for (int i = 0; i < BUFFER_COUNT(*members, JsonMember); i++) {
        const JsonMember *member = &BUFFER_ITEMS(*members, JsonMember)[i];
        if (next == packer->keys.count && next < MOST_KEYS)
            dict_add(&packer->keys, member->key);
        if (next < packer->keys.count && span_equal(member->key, dict_key(&packer->keys, next))) {
            buffer_add(&packer->scratch, "%s", 2);
            next++;
        } else {
            add_literal(&packer->scratch, member->key);
        }
        add_literal(&packer->scratch, member->value);
    }
}

/*
 * Splits a move's extra into members[0], and compares it with the move before's, if there is one.
 */
static void take_extra(MovePacker *packer, Span extra, bool is_first) {
    Buffer *now = &packer->members[0], *before = &packer->members[1], spare = *before;
    *before = *now;
    *now = spare;
    before->len = is_first ? 0 : before->len; /* its text may be gone */
    if (split(extra, before, now)) {
        const JsonMember *was = BUFFER_ITEMS(*before, JsonMember);
        JsonMember *member = BUFFER_ITEMS(*now, JsonMember);
        for (int left = BUFFER_COUNT(*now, JsonMember); left; left--, member++, was++) {
            member->varies = was->varies || !span_equal(member->value, was->value);
            if (member->varies && !was->varies)
                dict_add(&packer->varying, member->name);
        }
    } else if (!is_first) {
        note_differences(packer, now, before);
        note_differences(packer, before, now);
    }
}

static int64_t largest_of(const int64_t *numbers, int count) {
    int64_t largest = 0;
    for (int i = 0; i < count; i++)
        largest = numbers[i] > largest ? numbers[i] : largest;
    return largest;
}

static size_t width_of(int64_t number) {
    size_t width = 1;
    for (; number >= 10; number /= 10)
        width++;
    return width;
}

/* It uses the numbers up. */
static Slice add_list(Buffer *text, int64_t *numbers, int count, size_t width) {
    Slice list = {(uint32_t)text->len, (uint32_t)(width * (size_t)count)};
    char *room = buffer_room(text, list.len);
    for (size_t digit = width; digit--;)
        for (int i = 0; i < count; i++) {
            room[(size_t)i * width + digit] = (char)('0' + (uint64_t)numbers[i] % 10);
            numbers[i] = (int64_t)((uint64_t)numbers[i] / 10);
        }
    text->len += list.len;
    return list;
}

static SharedEnds find_shared_ends(const Batch *batch, Span of_game, const LoggedMove *moves,
                                   int count) {
    SharedEnds shared = {of_game.len, of_game.len};
    size_t shortest = of_game.len;
    for (int i = 0; i < count && shortest >= FEWEST_SHARED_BYTES; i++) {
        Span of_move = buffer_slice(&batch->text, moves[i].extra);
        size_t head = 0, tail = 0;
        shortest = of_move.len < shortest ? of_move.len : shortest;
        if (span_equal(of_move, of_game))
            continue;
        while (head < shared.head && head < shortest && of_move.at[head] == of_game.at[head])
            head++;
        while (tail < shared.tail && tail < shortest &&
               of_move.at[of_move.len - 1 - tail] == of_game.at[of_game.len - 1 - tail])
            tail++;
        shared = (SharedEnds){head, tail};
    }
    if (shortest < FEWEST_SHARED_BYTES || shared.head + shared.tail < FEWEST_SHARED_BYTES)
        return (SharedEnds){0};
    /* The two must not overlap in any of them. The tail is never empty, since all end alike. */
    shared.head = shared.head + shared.tail > shortest ? shortest - shared.tail : shared.head;
    return shared;
}

/* Packs as many of a game's moves as fit in a row, and returns how many. */
static int pack_row(MovePacker *packer, const Batch *batch, const LoggedMove *moves, int left,
                    int64_t id, SharedEnds shared) {
    int64_t lists[LISTS][MOST_MOVES];
    char marks[MOST_MOVES];
    PackedRow row = {.id = id, .line = INT64_MAX, .shared = shared};
    Buffer *texts = &packer->scratch;
    int count = 0;
    for (texts->len = 0; count < left && count < MOST_MOVES && texts->len < MOST_TEXT; count++) {
        const LoggedMove *move = &moves[count];
        marks[count] = (move->accepted ? ".XO" : ".xo")[move->mark];
        lists[PLIES][count] = move->ply;
        lists[ACTIONS][count] = move->action < 0 ? 0 : move->action + 1;
        row.line = move->line < row.line ? move->line : row.line;
        if (count && !move->player.len && !move[-1].player.len &&
            memcmp(&move->extra, &move[-1].extra, sizeof move->extra) == 0) {
            for (int list = STARTS; list < LISTS; list++)
                lists[list][count] = lists[list][count - 1];
            continue;
        }
        lists[STARTS][count] = (int64_t)texts->len;
        lists[NAME_SIZES][count] = move->player.len;
        buffer_add_span(texts, buffer_slice(&batch->text, move->player));
        size_t start = texts->len;
        Span extra = buffer_slice(&batch->text, move->extra);
        take_extra(packer, extra, !count && id % (1 << PART_BITS) == 0);
        if (shared.tail)
            buffer_add(texts, extra.at + shared.head, extra.len - shared.head - shared.tail);
        else
            add_format(packer, &packer->members[0]);
        lists[EXTRA_SIZES][count] = (int64_t)(texts->len - start);
    }
    for (int i = 0; i < count; i++)
        lists[LINES][i] = moves[i].line - row.line;
    row.marks = buffer_keep(&packer->text, (Span){marks, (size_t)count});
    row.width = (int64_t)width_of((int64_t)texts->len);
    for (int list = 0; list < LISTS; list++) {
        int64_t largest = largest_of(lists[list], count);
        if (list < STARTS || largest)
            row.lists[list] = add_list(&packer->text, lists[list], count,
                                       list < STARTS ? width_of(largest) : (size_t)row.width);
    }
    row.texts = buffer_keep(&packer->text, buffer_span(texts));
    buffer_add(&packer->rows, &row, sizeof row);
    return count;
}

static void pack_game(MovePacker *packer, const Batch *batch, const LoggedMove *moves, int count,
                      int64_t key) {
    Span extra = buffer_slice(&batch->text, BUFFER_ITEMS(batch->games, Judged)[moves->game].extra);
    SharedEnds shared = find_shared_ends(batch, extra, moves, count);
    for (int done = 0, part = 0; done < count; part++)
        done +=
            pack_row(packer, batch, moves + done, count - done, (key << PART_BITS) + part, shared);
    /* The game's own extra may come from a last row that has no move. */
    if (!span_equal(extra, buffer_slice(&batch->text, moves[count - 1].extra))) {
        split(extra, &packer->members[0], &packer->members[1]);
        note_differences(packer, &packer->members[0], &packer->members[1]);
    }
}

static void fill_row(const void *context, int number, FeedCell cells[FEED_COLUMNS]) {
    const MovePacker *packer = context;
    const PackedRow *row = &BUFFER_ITEMS(packer->rows, PackedRow)[number];
    *cells++ = cell_int(row->id);
    *cells++ = cell_int(packer->source);
    *cells++ = cell_int(row->line);
    *cells++ = cell_slice(packer->text.data, row->marks);
    for (int list = 0; list < LISTS; list++)
        *cells++ = cell_slice(packer->text.data, row->lists[list]);
    *cells++ = cell_int(row->width);
    *cells++ = cell_slice(packer->text.data, row->texts);
    *cells++ = cell_int(row->shared.tail ? (int64_t)row->shared.head : -1);
    *cells = cell_key((int64_t)row->shared.tail);
}

bool move_packer_add(MovePacker *packer, const Batch *batch, int64_t first_game, Error *error) {
    const LoggedMove *moves = BUFFER_ITEMS(batch->moves, LoggedMove);
    int count = BUFFER_COUNT(batch->moves, LoggedMove);
    if (!count)
        return true;
    packer->rows.len = packer->text.len = 0;
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && moves[end].game == moves[start].game)
            end++;
        pack_game(packer, batch, moves + start, end - start, first_game + moves[start].game);
    }
    return feed_sql(packer->db, SQL_INSERT_MOVES, packer, BUFFER_COUNT(packer->rows, PackedRow),
                    fill_row, error);
}

bool move_packer_finish(MovePacker *packer, Error *error) {
    Value values[1 + MOST_KEYS] = {value_int(packer->source)};
    for (int i = 0; i < packer->keys.count; i++)
        values[1 + i] = value_span(dict_key(&packer->keys, i));
    bool ok = !packer->keys.count || sql_run(packer->db, SQL_INSERT_MOVE_KEYS,
                                             (Values){values, 1 + packer->keys.count}, error);
    for (int i = 0; ok && i < packer->varying.count; i++)
        ok = sql_run(packer->db, SQL_INSERT_VARYING,
                     VALUES(values[0], value_string(dict_key(&packer->varying, i).at)), error);
    return ok;
}
