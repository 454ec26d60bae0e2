#include "pipeline/read/json/outline.h"

#include "pipeline/base/hash.h"
#include "pipeline/read/json/lists.h"
#include "pipeline/read/json/syntax.h"

/* One move has at most 3 items. A board has 9 cells, and a won game is 9 characters as text. */
enum { SHORTEST_GAME = 4, SHORTEST_TEXT = 9, MOST_MOVES = 26 * 26, TEXTS_SEEN = 20 };

static Rank higher(Rank one, Rank other) {
    return one > other ? one : other;
}

static void note_plain_member(Outline *object, Label label, bool is_long) {
    object->values++;
    bool may_be_game = is_long && label.kind == KEY_UNKNOWN && label.form < FORM_NAME;
    object->keyed.lists += may_be_game;
    object->keyed.id_lists += may_be_game;
    object->table.has_one_game |= label.kind == KEY_MOVES || label.kind == KEY_BOARD;
}

Label outline_start_member(Outline *outline, Span key, Span text) {
    char first = text.at[0];
    bool is_plain = first != '[' && first != '{', is_text = first == '[' || first == '"';
    bool is_long = first == '"' && json_token_length(text) >= SHORTEST_TEXT + 2;
    outline->members++;
    outline->leaves += is_plain;
    outline->has_long |= is_long;
    outline->has_lists |= first == '[';
    if (!key.at && is_long && outline->label.kind == KEY_UNKNOWN &&
        outline->members <= TEXTS_SEEN && !outline->has_play_text)
        outline->has_play_text =
            json_text_is_play((Span){text.at + 1, json_token_length(text) - 2});
    if (!key.at)
        return (Label){.kind = outline->label.kind, .form = FORM_NAME};
    Label label = {json_key_kind(key), json_key_form(key),
                   first == '[' ? json_key_part(key) : PART_NONE};
    outline->key_hash = hash_with(outline->key_hash, key);
    outline->ids += label.form < FORM_NAME;
    outline->seats += label.form == FORM_SEAT;
    if ((label.kind == KEY_MOVES || label.kind == KEY_BOARD) && is_text)
        outline->own = RANK_HAS_PLAY;
    if (label.kind == KEY_RESULT)
        outline->own = higher(outline->own, RANK_HAS_RESULT);
    outline->has_known_key |= label.kind != KEY_UNKNOWN;
    outline->has_moves |= label.kind == KEY_MOVES && is_text;
    outline->has_board |= label.kind == KEY_BOARD && is_text;
    outline->has_result |= label.kind == KEY_RESULT;
    outline->has_square |= label.kind == KEY_SQUARE;
    if (is_plain)
        note_plain_member(outline, label, is_long);
    return label;
}

static void note_column(Outline *object, const Outline *column) {
    KeyKind kind = column->label.kind;
    bool is_play = kind == KEY_MOVES || kind == KEY_BOARD;
    bool is_history = kind == KEY_HISTORY && !(column->has_lists && column->has_long);
    if (!column->is_list && column->label.form == FORM_ABOUT && kind == KEY_UNKNOWN)
        return;
    if (!object->table.columns++) {
        object->table.length = column->members;
        object->table.key_hash = column->key_hash;
    }
    object->table.is_uneven |= column->members != object->table.length ||
                               column->key_hash != object->table.key_hash || column->has_known_key;
    bool is_indexed = column->is_list || column->ids * 2 > column->members;
    object->table.is_indexed |= is_indexed;
    object->table.has_values |= column->containers < column->members || column->has_long;
    object->table.game_lists +=
        kind == KEY_UNKNOWN && (column->has_play_text || (column->has_lists && column->has_long));
    object->table.has_results |= kind == KEY_RESULT;
    object->table.has_many_results |= kind == KEY_RESULT && column->members > 2 && is_indexed;
    object->table.has_play |= is_play && column->has_long;
    object->table.has_one_game |= (is_play && !column->has_long) || is_history;
    object->table.has_names |= column->label.part == PART_NAMES && !column->containers;
    object->table.has_rows |= column->label.part == PART_ROWS && column->has_lists;
}

static Rank rank_of(const Outline *object) {
    return object->has_moves || object->has_board ? RANK_HAS_PLAY
           : object->has_result                   ? RANK_HAS_RESULT
                                                  : RANK_ANY_OBJECT;
}

static void note_keyed(Outline *object, const Outline *member) {
    KeyKind kind = object->label.kind;
    bool is_id = member->label.form < FORM_NAME;
    if (member->label.kind != KEY_UNKNOWN || member->label.form > FORM_NAME)
        return;
    if (member->is_list) {
        bool may_be_game = !member->inner || kind == KEY_GAMES;
        object->keyed.lists += may_be_game;
        object->keyed.id_lists += may_be_game && is_id;
        object->keyed.lists_have_moves |= member->has_moves;
        return;
    }
    if (is_id && kind != KEY_GAMES && outline_is_move(member, kind)) {
        object->keyed.moves++;
        return;
    }
    Rank rank = outline_as_game(member, kind, object->is_top, false);
    if (member->inner >= rank)
        return;
    if (!object->keyed.alike)
        object->keyed.key_hash = member->key_hash;
    object->keyed.alike += member->key_hash == object->keyed.key_hash;
    object->keyed.objects += is_id || member->has_moves || member->has_result;
    object->keyed.rank = higher(object->keyed.rank, rank);
}

void outline_end_member(Outline *outline, const Outline *member) {
    KeyKind kind = outline->label.kind;
    outline->containers++;
    outline->leaves += member->leaves;
    outline->has_long |=
        (member->is_list || member->ids) &&
        (kind == KEY_BOARD ? member->leaves >= SHORTEST_TEXT : member->members >= SHORTEST_GAME);
    outline->inner = higher(outline->inner, member->inner);
    if (outline->is_list && !member->is_list)
        return;
    if (!outline->is_list) {
        note_column(outline, member);
        note_keyed(outline, member);
    }
    bool is_move = member->label.form < FORM_NAME && !member->is_list && outline->keyed.moves;
    outline->has_moves |= is_move || (member->has_moves && member->inner < RANK_HAS_RESULT);
    outline->has_short_list |=
        member->is_list ? member->values && member->values <= MOST_MOVES : member->has_short_list;
    outline->values += !member->is_list && member->values;
    outline->has_board |= member->has_board && !is_move;
    outline->has_result |= member->has_result && !is_move;
    outline->has_square |= member->has_square && !is_move;
}

/*
 * {"moves": [4, 0], "times": [1.5, 0.2]} is one game, and no table. So is a list for each player.
 * A column of results settles it.
 */
Rank outline_as_table(const Outline *object) {
    if (object->table.has_names && object->table.has_rows)
        return RANK_HAS_PLAY;
    /* Columns called c0 to c8 have more rows than a board, with its cells under ids, has cells. */
    bool has_names =
        object->ids < object->members ||
        (!object->has_lists && object->table.length > 25 && object->table.length > object->members);
    bool has_constants = object->table.columns < object->members;
    bool is_even = object->table.length && !object->table.is_uneven && has_names &&
                   object->inner < RANK_HAS_RESULT && object->table.has_values &&
                   (object->table.is_indexed || object->has_known_key);
    if (!is_even) /* a table that has lost a value is still one, to be refused as such */
        return object->table.has_many_results && object->table.has_play &&
                       !object->table.has_one_game
                   ? RANK_HAS_PLAY
                   : RANK_NONE;
    if (object->table.has_results && object->table.columns > 1 &&
        (!has_constants || !object->table.has_one_game))
        return object->is_top ? RANK_HAS_PLAY : object->own;
    if (has_constants || object->table.has_one_game || object->seats == object->members ||
        (object->table.columns == 1 && !object->table.has_play))
        return RANK_NONE;
    if (object->table.game_lists == object->members) /* likelier several lists of games */
        return RANK_ANY_OBJECT;
    return object->is_top || object->label.kind == KEY_GAMES || object->has_moves ? RANK_HAS_PLAY
                                                                                  : RANK_ANY_OBJECT;
}

/* Most of its lists and objects must be such. Names are weaker evidence than ids, so take more. */
Rank outline_as_keyed_games(const Outline *object) {
    enum { FEWEST_NAMES = 3, FEWEST_NAMES_OF_LISTS = 5 };
    KeyKind kind = object->label.kind;
    int64_t half = object->containers / 2, objects = object->keyed.objects,
            lists = object->keyed.lists;
    Rank rank = object->keyed.rank;
    if (kind == KEY_UNPLAYED || kind == KEY_PLAYERS || kind == KEY_BOARD)
        return RANK_NONE;
    bool one_will_do =
        object->ids == object->members && (kind == KEY_GAMES || object->label.form < FORM_NAME);
    bool has_objects =
        (objects >= 2 - one_will_do && (objects > half || rank >= RANK_HAS_RESULT)) ||
        (object->keyed.alike >= FEWEST_NAMES && object->keyed.alike > half);
    if (has_objects && rank >= object->own)
        return rank;
    if (object->keyed.moves && object->keyed.moves == object->members)
        return object->is_top ? RANK_HAS_PLAY : RANK_NONE; /* each is a row of a table */
    bool are_games = kind == KEY_GAMES || object->keyed.lists_have_moves;
    bool has_lists =
        object->keyed.id_lists >= 2 || lists >= (are_games ? FEWEST_NAMES : FEWEST_NAMES_OF_LISTS);
    if (!has_lists || lists <= half || object->own == RANK_HAS_PLAY)
        return RANK_NONE;
    return are_games ? RANK_HAS_RESULT : RANK_ANY_OBJECT;
}

bool outline_is_move(const Outline *object, KeyKind list_kind) {
    bool has_the_look = object->has_square || (list_kind == KEY_HISTORY && !object->has_result);
    return object->inner < RANK_HAS_PLAY &&
           (list_kind == KEY_MOVES || (!object->has_moves && has_the_look));
}

/* A board alone makes no game of an object in an unknown list: each move may have one. */
Rank outline_as_game(const Outline *object, KeyKind list_kind, bool is_top, bool is_lone) {
    bool may_be_move =
        !is_top && list_kind != KEY_GAMES && !object->has_moves && !object->has_result;
    Rank rank = may_be_move ? RANK_ANY_OBJECT : rank_of(object);
    if (rank > RANK_ANY_OBJECT)
        return rank;
    if (list_kind == KEY_GAMES)
        return RANK_HAS_RESULT;
    return object->has_short_list && object->values > is_lone ? RANK_HAS_SHORT_LIST : rank;
}
