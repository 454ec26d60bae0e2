#include "pipeline/read/json/flatten.h"

#include <stdlib.h>

#include "ext/rules/move.h"
#include "ext/rules/square_words.h"

enum { MOST_CARRIED_BYTES = 256 << 20, OBJECTS_SEEN = 3 };

/* How sure it is that a list of objects holds the game's moves. */
enum { NOT_MOVES, BY_SHORT_VALUES, BY_SQUARES, BY_HISTORY_AND_SQUARES, BY_NAME };

typedef struct {
    const JsonNode *node;
    JsonKey *key;
} ObjectList;

void flattener_init(Flattener *flat, JsonColumns *columns) {
    memset(flat, 0, offsetof(Flattener, fields));
    flat->columns = columns;
    flat->row.fields = flat->fields;
    flat->unquoted.takes_python = true;
}

void flattener_destroy(Flattener *flat) {
    buffer_destroy(&flat->object_lists);
    buffer_destroy(&flat->move_columns);
    buffer_destroy(&flat->moves);
    json_tree_destroy(&flat->unquoted);
    buffer_destroy(&flat->written);
}

/* As a mark, a number or a square is. */
static bool is_short(const JsonNode *value) {
    return value->type >= NODE_OBJECT ? value->size == 3 : value->text.len && value->text.len <= 3;
}

static int move_score(const Flattener *flat, const JsonNode *list, Topic topic) {
    bool has_square = false, has_short_value = false;
    int seen = 0;
    if (topic == TOPIC_MOVES)
        return BY_NAME;
    if (topic > TOPIC_BOARD || topic == TOPIC_GAME)
        return NOT_MOVES;
    for (const JsonNode *object = list + 1; object < list + list->size && seen < OBJECTS_SEEN;
         object += object->size, seen++)
        FOR_EACH_CHILD(member, object) {
            Topic own =
                object->type == NODE_OBJECT ? flat->columns->topic_of(member->key) : TOPIC_NONE;
            has_square |= own == TOPIC_SQUARE || own == TOPIC_BOARD;
            has_short_value |= is_short(member);
        }
    if (has_square)
        return topic == TOPIC_HISTORY ? BY_HISTORY_AND_SQUARES : BY_SQUARES;
    return has_short_value && (seen == OBJECTS_SEEN || topic == TOPIC_HISTORY) ? BY_SHORT_VALUES
                                                                               : NOT_MOVES;
}

/*
 * Whether an object is a list under ids. Short ones, as in {"1": ..., "2": ...}, make good column
 * names, so they count only for move objects.
 */
static bool is_keyed_list(const Flattener *flat, const JsonNode *object, Topic topic) {
    bool are_generated = true;
    if (object->size == 1 || topic == TOPIC_BOARD ||
        (object[1].type != NODE_OBJECT && object[1].key.len < JSON_SHORTEST_GENERATED))
        return false;
    FOR_EACH_CHILD(member, object) {
        if (!json_key_is_id(member->key, flat->columns->topic_of(member->key)) ||
            (member->type == NODE_OBJECT) != (object[1].type == NODE_OBJECT))
            return false;
        are_generated &= json_key_is_generated(member->key);
    }
    return are_generated ||
           (object[1].type == NODE_OBJECT && move_score(flat, object, topic) >= BY_SQUARES);
}

/* Two letters in a row, which no square or cell has. */
static bool is_word(const JsonNode *value) {
    for (size_t i = 1; value->type == NODE_STRING && i < value->text.len; i++)
        if ((is_letter(value->text.at[i]) && is_letter(value->text.at[i - 1])) ||
            (signed char)value->text.at[i] < 0)
            return true;
    return false;
}

/* Whether it has a name or a reward for each of the two players. */
static bool is_pair(const JsonNode *list, Topic topic) {
    if (list->size != 3 || list[1].type >= NODE_OBJECT || list[2].type >= NODE_OBJECT ||
        span_is_any(list[1].text, "X|O"))
        return false;
    return (topic >= TOPIC_RESULT && topic <= TOPIC_NAME) ||
           (topic <= TOPIC_GAME && is_word(list + 1) && is_word(list + 2));
}

bool flattener_is_row(const JsonNode *list) {
    NodeType first = NODE_NULL;
    if (list->type != NODE_LIST)
        return false;
    FOR_EACH_CHILD(item, list) {
        first = first ? first : item->type;
        Span rest = item->text;
        bool is_square = item->type == NODE_STRING && square_words_take(&rest) >= 0 && !rest.len;
        if ((item->type && item->type != first) || (is_word(item) && !is_square))
            return true;
    }
    return false;
}

/*
 * Whether a string holds move objects whose keys the reader of move lists cannot go by. As rows,
 * detection can. Of "index" and "move", either may be the square.
 */
static bool needs_unquoting(Span text) {
    if (!span_starts(text, "[") || !span_starts(json_first_inside(text), "{"))
        return false;
    Span first = json_first_inside(text);
    first.len = json_value_length(first);
    return move_read(first, SHAPE_CLASSIC, &(Options){0}, NULL).action == ACTION_UNREADABLE ||
           (memmem(first.at, first.len, "index", 5) && memmem(first.at, first.len, "move", 4));
}

static void widen_row(Flattener *flat) {
    int width = flat->columns->names.count;
    memset(flat->fields + flat->row.count, 0, (size_t)(width - flat->row.count) * sizeof(Field));
    flat->row.count = width;
}

static inline bool set_field(Flattener *flat, JsonKey *key, Span text, Error *error) {
    if (key->column < 0) {
        if (!json_columns_add(flat->columns, key, error))
            return false;
        widen_row(flat);
    }
    flat->fields[key->column] = field_of(text);
    if (flat->in_move)
        buffer_add(&flat->move_columns, &key->column, sizeof key->column);
    else
        flat->game_bytes += text.len + sizeof(Field);
    return true;
}

/* On one line. Plain values under ids are written as a list; objects keep their ids. */
static Span list_text(Flattener *flat, const JsonNode *list) {
    Buffer *out = &flat->written;
    size_t start = out->len;
    if (list->type == NODE_LIST && !span_has(list->text, '\n') && !span_has(list->text, '\\'))
        return list->text;
    if (list->type == NODE_OBJECT && list[1].type == NODE_OBJECT) {
        json_tree_write(list, out);
        return span_after(buffer_span(out), start);
    }
    FOR_EACH_CHILD(item, list) {
        buffer_add_char(out, item == list + 1 ? '[' : ',');
        json_tree_write(item, out);
    }
    buffer_add_text(out, list->size > 1 ? "]" : "[]");
    return span_after(buffer_span(out), start);
}

static bool set_list(Flattener *flat, JsonKey *key, const JsonNode *list, Error *error) {
    return set_field(flat, key, list_text(flat, list), error);
}

static int count_children(const JsonNode *parent) {
    int count = 0;
    FOR_EACH_CHILD(child, parent)
    count++;
    return count;
}

/* One of two players is called by its mark if it gives one, and else by its place. */
static Span player_label(const JsonNode *player, bool is_first) {
    FOR_EACH_CHILD(member, player)
    if (member->type == NODE_STRING && span_is_any(member->text, "X|O") &&
        !span_is(member->key, "name"))
        return span_of(span_is(member->text, "X") ? "X" : "O");
    return span_of(is_first ? "1" : "2");
}

// NOLINTBEGIN(misc-no-recursion): no deeper than JSON_MAX_DEPTH
static bool add_value(Flattener *flat, JsonKey *key, const JsonNode *node, Error *error);

static bool add_players(Flattener *flat, const JsonKey *key, const JsonNode *list, Error *error) {
    const JsonNode *players[2] = {list + 1, list + 1 + list[1].size};
    Span labels[2] = {player_label(players[0], true), player_label(players[1], false)};
    if (span_equal(labels[0], labels[1]))
        labels[1] = span_of("2");
    for (int i = 0; i < 2; i++) {
        JsonKey *player = json_columns_key(flat->columns, key, labels[i], error);
        if (!player || !add_value(flat, player, players[i], error))
            return false;
    }
    return true;
}

static bool add_list(Flattener *flat, JsonKey *key, const JsonNode *list, Error *error) {
    if (list->size == 1) { /* an empty list makes no column, as it may be one of move objects */
        flat->is_a_game |= key->topic == TOPIC_MOVES && key->column < 0;
        return key->column < 0 || set_field(flat, key, span_of("[]"), error);
    }
    if (list[1].type != NODE_OBJECT || flat->in_move) {
        flat->has_plain_moves |= key->topic == TOPIC_MOVES;
        flat->has_board |= key->topic == TOPIC_BOARD;
        return set_list(flat, key, list, error) &&
               (!is_pair(list, key->topic) || add_players(flat, key, list, error));
    }
    if (key->topic == TOPIC_PLAYER && count_children(list) == 2)
        return add_players(flat, key, list, error);
    buffer_add(&flat->object_lists, &(ObjectList){list, key}, sizeof(ObjectList));
    return true;
}

static bool add_members(Flattener *flat, const JsonKey *parent, const JsonNode *object,
                        Error *error) {
    FOR_EACH_CHILD(member, object) {
        JsonKey *key = json_columns_key(flat->columns, parent, member->key, error);
        if (!key ||
            !(member->type < NODE_OBJECT && key->topic != TOPIC_MOVES && key->topic != TOPIC_HISTORY
                  ? set_field(flat, key, member->text, error)
                  : add_value(flat, key, member, error)))
            return false;
    }
    return true;
}

static bool add_value(Flattener *flat, JsonKey *key, const JsonNode *node, Error *error) {
    if (node->type == NODE_OBJECT && (flat->in_move || !is_keyed_list(flat, node, key->topic)))
        return add_members(flat, key, node, error);
    if (node->type >= NODE_OBJECT)
        return add_list(flat, key, node, error);
    if (!flat->in_move && !flat->has_unquoted && needs_unquoting(node->text)) {
        const JsonNode *list = json_tree_parse(&flat->unquoted, node->text, 0, error);
        if ((flat->has_unquoted = list))
            return add_list(flat, key, list, error);
    }
    flat->has_plain_moves |= key->topic == TOPIC_MOVES && node->type == NODE_STRING;
    return set_field(flat, key, node->text, error);
}
// NOLINTEND(misc-no-recursion)

/* Takes the likeliest list of objects for the moves, and leaves each of the others as one field. */
static bool choose_move_list(Flattener *flat, Error *error) {
    const ObjectList *lists = BUFFER_ITEMS(flat->object_lists, ObjectList);
    int count = BUFFER_COUNT(flat->object_lists, ObjectList);
    int best = flat->has_plain_moves ? BY_SQUARES : flat->has_board ? BY_SHORT_VALUES : NOT_MOVES;
    for (int i = 0; i < count && !flat->keeps_lists; i++) {
        JsonKey *key = lists[i].key;
        int score =
            key->move_score < BY_SQUARES ? move_score(flat, lists[i].node, key->topic) : NOT_MOVES;
        key->move_score = score > key->move_score ? score : key->move_score;
        if (key->move_score > best) {
            best = key->move_score;
            flat->move_list = lists[i].node;
            flat->move_key = key;
        }
    }
    for (int i = 0; i < count; i++)
        if (lists[i].node != flat->move_list && !set_list(flat, lists[i].key, lists[i].node, error))
            return false;
    return true;
}

static bool add_record(Flattener *flat, const JsonNode *record, Error *error) {
    if (record->type == NODE_OBJECT && !is_keyed_list(flat, record, TOPIC_NONE))
        return add_members(flat, NULL, record, error) && choose_move_list(flat, error);
    bool has_objects = record->size > 1 && record[1].type == NODE_OBJECT;
    JsonKey *key =
        json_columns_key(flat->columns, NULL, span_of(has_objects ? "moves" : "value"), error);
    if (key && has_objects)
        return add_list(flat, key, record, error) && choose_move_list(flat, error);
    return key && (record->type >= NODE_OBJECT ? set_list(flat, key, record, error)
                                               : set_field(flat, key, record->text, error));
}

static int by_number(const void *one, const void *other) {
    const ListedMove *a = one, *b = other;
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : (a->node > b->node) - (a->node < b->node);
}

/* Moves under keys such as move_1 to move_10 go by number, since a writer may have sorted them. */
static void list_moves(Flattener *flat) {
    bool are_numbered = flat->move_list->type == NODE_OBJECT;
    Span first_word = {0};
    FOR_EACH_CHILD(node, flat->move_list) {
        ListedMove move = {node, 0};
        Span word = node->key;
        while (are_numbered && word.len && is_digit(word.at[word.len - 1]))
            word.len--;
        first_word = first_word.at ? first_word : word;
        are_numbered = are_numbered && span_equal(word, first_word) &&
                       span_whole(span_after(node->key, word.len), &move.number);
        buffer_add(&flat->moves, &move, sizeof move);
    }
    if (are_numbered)
        qsort(flat->moves.data, (size_t)BUFFER_COUNT(flat->moves, ListedMove), sizeof(ListedMove),
              by_number);
}

static void clear(Flattener *flat, const JsonNode *record) {
    flat->row.count = flat->next_move = 0;
    flat->row.raw = record->text;
    flat->move_list = NULL;
    flat->has_unquoted = false;
    flat->is_a_game = flat->in_move = flat->has_plain_moves = flat->has_board = false;
    flat->game_bytes = flat->object_lists.len = flat->move_columns.len = 0;
    flat->moves.len = flat->written.len = 0;
    /* With this much room, it never moves under the fields. */
    buffer_room(&flat->written, JSON_MAX_GROWTH * record->text.len + 8);
}

static bool add_id(Flattener *flat, Span id, Error *error) {
    JsonKey *key = json_columns_key(flat->columns, NULL, span_of(flat->id_column), error);
    return key && set_field(flat, key, id, error);
}

bool flattener_start(Flattener *flat, const JsonNode *record, Span id, Error *error) {
    clear(flat, record);
    widen_row(flat);
    if (!add_record(flat, record, error) || (id.at && !add_id(flat, id, error)))
        return false;
    if (!flat->move_list)
        return true;
    list_moves(flat);
    if (flat->game_bytes * (size_t)BUFFER_COUNT(flat->moves, ListedMove) > MOST_CARRIED_BYTES)
        return fail(error,
                    "a game's fields, repeated for each of its moves, come to more than 256 MiB, "
                    "which is the limit; if its list holds games, name that with --records");
    flat->is_a_game = flat->in_move = true;
    return flattener_advance(flat, error);
}

bool flattener_advance(Flattener *flat, Error *error) {
    const JsonNode *move = BUFFER_ITEMS(flat->moves, ListedMove)[flat->next_move++].node;
    for (int i = 0; i < BUFFER_COUNT(flat->move_columns, int); i++)
        flat->fields[BUFFER_ITEMS(flat->move_columns, int)[i]] = (Field){0};
    flat->move_columns.len = 0;
    flat->row.raw = move->text;
    return add_value(flat, flat->move_key, move, error);
}

bool flattener_spread(Flattener *flat, const JsonNode *list, Error *error) {
    clear(flat, list);
    FOR_EACH_CHILD(item, list) {
        if (flat->row.count == RECORD_MAX_FIELDS)
            return fail(error, "the row has more than 4,096 fields, which is the limit; drop some");
        size_t start = flat->written.len;
        if (item->type >= NODE_OBJECT)
            json_tree_write(item, &flat->written);
        flat->fields[flat->row.count++] =
            field_of(item->type >= NODE_OBJECT ? span_after(buffer_span(&flat->written), start)
                                               : item->text);
    }
    return true;
}
