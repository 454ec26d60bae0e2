#include "pipeline/read/json/flatten.h"

#include <stdlib.h>

#include "pipeline/read/json/lists.h"

enum { MOST_CARRIED_BYTES = 256 << 20 };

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
        flat->is_a_game |= key->kind == KEY_MOVES && key->column < 0;
        return key->column < 0 || set_field(flat, key, span_of("[]"), error);
    }
    if (list[1].type != NODE_OBJECT || flat->in_move) {
        flat->has_plain_moves |= key->kind == KEY_MOVES;
        flat->has_board |= key->kind == KEY_BOARD;
        return set_list(flat, key, list, error) &&
               (!json_is_pair(list, key->kind) || add_players(flat, key, list, error));
    }
    if (key->kind == KEY_PLAYERS && count_children(list) == 2)
        return add_players(flat, key, list, error);
    buffer_add(&flat->object_lists, &(ObjectList){list, key}, sizeof(ObjectList));
    return buffer_check(&flat->object_lists, error);
}

static bool add_members(Flattener *flat, const JsonKey *parent, const JsonNode *object,
                        Error *error) {
    FOR_EACH_CHILD(member, object) {
        JsonKey *key = json_columns_key(flat->columns, parent, member->key, error);
        if (!key ||
            !(member->type < NODE_OBJECT && key->kind != KEY_MOVES && key->kind != KEY_HISTORY
                  ? set_field(flat, key, member->text, error)
                  : add_value(flat, key, member, error)))
            return false;
    }
    return true;
}

static bool add_value(Flattener *flat, JsonKey *key, const JsonNode *node, Error *error) {
    if (node->type == NODE_OBJECT && (flat->in_move || !json_is_keyed_list(node, key->kind)))
        return add_members(flat, key, node, error);
    if (node->type >= NODE_OBJECT)
        return add_list(flat, key, node, error);
    if (!flat->in_move && !flat->has_unquoted && json_needs_unquoting(node->text)) {
        const JsonNode *list = json_tree_parse(&flat->unquoted, node->text, 0, error);
        if ((flat->has_unquoted = list))
            return add_list(flat, key, list, error);
        if (error_is_final(error))
            return false;
    }
    flat->has_plain_moves |= key->kind == KEY_MOVES && node->type == NODE_STRING;
    return set_field(flat, key, node->text, error);
}
// NOLINTEND(misc-no-recursion)

/* Takes the likeliest list of objects for the moves, and leaves each of the others as one field. */
static bool choose_move_list(Flattener *flat, Error *error) {
    const ObjectList *lists = BUFFER_ITEMS(flat->object_lists, ObjectList);
    int count = BUFFER_COUNT(flat->object_lists, ObjectList);
    int best = flat->has_plain_moves ? BY_SQUARES : flat->has_board ? BY_SHORT_VALUES : NOT_MOVES;
    for (int i = 0; i < count; i++) {
        JsonKey *key = lists[i].key;
        int score =
            key->move_score < BY_SQUARES ? json_move_score(lists[i].node, key->kind) : NOT_MOVES;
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
    if (record->type == NODE_OBJECT && !json_is_keyed_list(record, KEY_UNKNOWN))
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
static bool list_moves(Flattener *flat, Error *error) {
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
    if (are_numbered && !flat->moves.failed)
        qsort(flat->moves.data, (size_t)BUFFER_COUNT(flat->moves, ListedMove), sizeof(ListedMove),
              by_number);
    return buffer_check(&flat->moves, error);
}

static bool clear(Flattener *flat, const JsonNode *record, Error *error) {
    flat->row.count = flat->next_move = 0;
    flat->row.raw = record->text;
    flat->move_list = NULL;
    flat->has_unquoted = false;
    flat->is_a_game = flat->in_move = flat->has_plain_moves = flat->has_board = false;
    flat->game_bytes = flat->object_lists.len = flat->move_columns.len = 0;
    flat->moves.len = flat->written.len = 0;
    /* With this much room, it never moves under the fields. */
    return buffer_room(&flat->written, JSON_MAX_GROWTH * record->text.len + 8) ||
           fail_memory(error);
}

static bool add_id(Flattener *flat, Span id, Error *error) {
    JsonKey *key = json_columns_key(flat->columns, NULL, span_of(flat->id_column), error);
    return key && set_field(flat, key, id, error);
}

bool flattener_start(Flattener *flat, const JsonNode *record, Span id, Error *error) {
    if (!clear(flat, record, error))
        return false;
    widen_row(flat);
    if (!add_record(flat, record, error) || (id.at && !add_id(flat, id, error)))
        return false;
    if (!flat->move_list)
        return true;
    if (!list_moves(flat, error))
        return false;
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
    return add_value(flat, flat->move_key, move, error) && buffer_check(&flat->move_columns, error);
}

bool flattener_spread(Flattener *flat, const JsonNode *list, Error *error) {
    if (!clear(flat, list, error))
        return false;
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
