#include "pipeline/read/json/lists.h"

#include "ext/rules/board_read.h"
#include "ext/rules/move_list.h"
#include "ext/rules/square_words.h"

enum { OBJECTS_SEEN = 3 };

/* As a mark, a number or a square is. */
static bool is_short(const JsonNode *value) {
    return value->type >= NODE_OBJECT ? value->size == 3 : value->text.len && value->text.len <= 3;
}

int json_move_score(const JsonNode *list, KeyKind kind) {
    bool has_square = false, has_short_value = false;
    int seen = 0;
    if (kind != KEY_UNKNOWN && kind != KEY_HISTORY)
        return kind == KEY_MOVES ? BY_NAME : NOT_MOVES;
    for (const JsonNode *object = list + 1; object < list + list->size && seen < OBJECTS_SEEN;
         object += object->size, seen++)
        FOR_EACH_CHILD(member, object) {
            KeyKind member_kind =
                object->type == NODE_OBJECT ? json_key_kind(member->key) : KEY_UNKNOWN;
            has_square |= member_kind == KEY_SQUARE || member_kind == KEY_BOARD;
            has_short_value |= is_short(member);
        }
    if (has_square)
        return kind == KEY_HISTORY ? BY_HISTORY_AND_SQUARES : BY_SQUARES;
    return has_short_value && (seen == OBJECTS_SEEN || kind == KEY_HISTORY) ? BY_SHORT_VALUES
                                                                            : NOT_MOVES;
}

bool json_is_keyed_list(const JsonNode *object, KeyKind kind) {
    KeyForm form = FORM_GENERATED;
    if (object->size == 1 || kind == KEY_BOARD ||
        (object[1].type != NODE_OBJECT && object[1].key.len < JSON_SHORTEST_GENERATED))
        return false;
    FOR_EACH_CHILD(member, object) {
        KeyForm own = json_key_form(member->key);
        if (own >= FORM_NAME || (member->type == NODE_OBJECT) != (object[1].type == NODE_OBJECT))
            return false;
        form = own > form ? own : form;
    }
    return form == FORM_GENERATED ||
           (object[1].type == NODE_OBJECT && json_move_score(object, kind) >= BY_SQUARES);
}

/* Two letters in a row, which no square or cell has. */
static bool is_word(const JsonNode *value) {
    for (size_t i = 1; value->type == NODE_STRING && i < value->text.len; i++)
        if ((is_letter(value->text.at[i]) && is_letter(value->text.at[i - 1])) ||
            (signed char)value->text.at[i] < 0)
            return true;
    return false;
}

bool json_is_pair(const JsonNode *list, KeyKind kind) {
    if (list->size != 3 || list[1].type >= NODE_OBJECT || list[2].type >= NODE_OBJECT)
        return false;
    return kind == KEY_PLAYERS || kind == KEY_SCORES || kind == KEY_RESULT ||
           (kind == KEY_UNKNOWN && is_word(list + 1) && is_word(list + 2));
}

bool json_needs_unquoting(Span text) {
    if (!span_starts(text, "[") || !span_starts(json_first_inside(text), "{"))
        return false;
    Span first = json_first_inside(text);
    first.len = json_value_length(first);
    return move_read(first, SHAPE_CLASSIC, &(Options){0}, NULL).action == ACTION_UNREADABLE ||
           (memmem(first.at, first.len, "index", 5) && memmem(first.at, first.len, "move", 4));
}

bool json_is_named_by_its_key(const JsonNode *item, bool is_id) {
    if (item->type != NODE_OBJECT)
        return false;
    FOR_EACH_CHILD(member, item) {
        KeyKind kind = json_key_kind(member->key);
        if (kind == KEY_MOVES || (kind == KEY_HISTORY && member->type == NODE_LIST))
            return false;
        is_id |= kind == KEY_SQUARE;
    }
    return is_id;
}

bool json_text_is_play(Span text) {
    enum { FEWEST_MOVES = 5 };
    Board board;
    MoveList list;
    if (board_read(text, &(Options){0}, &board, NULL) && shape_cells(board.shape) >= CLASSIC_CELLS)
        return true;
    for (int base = 0; base <= 1; base++) {
        unsigned squares = 0;
        move_list_read(text, SHAPE_CLASSIC, &(Options){.base = base}, SPELLING_ANY, &list);
        for (int i = 0; i < list.count; i++)
            squares |= list.moves[i].action < 0 ? 0 : 1U << list.moves[i].action;
        if (list.count >= FEWEST_MOVES && __builtin_popcount(squares) == list.count)
            return true;
    }
    return false;
}

bool json_is_row(const JsonNode *list) {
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
