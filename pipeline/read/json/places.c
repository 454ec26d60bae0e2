#include "pipeline/read/json/places.h"

#include "pipeline/base/dict.h"
#include "pipeline/read/json/walk.h"
#include "pipeline/read/json/words.h"

/* How much an object looks like a game. Its shape tells, where its keys are not known. */
typedef enum {
    RANK_NONE,
    RANK_ANY_OBJECT,
    RANK_HAS_SHORT_LIST, /* values of its own, and a list of objects that could be moves */
    RANK_HAS_RESULT,
    RANK_HAS_PLAY
} Rank;

enum { MOST_PLACES = 32, MOST_WEAK_PLACES = 8, TOP_RECORDS_SEEN = 200, MOST_MOVES = 26 * 26 };

/* An open list or object. An object's facts take in those of the plain objects inside it. */
typedef struct {
    KeyKind kind; /* of the key that it lies under */
    bool has_moves, has_board, has_result, has_square;
    bool has_short_list;
    int values;      /* an object's plain members, or a list's objects of no rank */
    int keyed_games; /* members that look like games */
    Rank inner;      /* the best of the records found inside it */
} Level;

typedef struct {
    JsonWalk walk;
    bool is_lines;
    Level levels[JSON_MAX_DEPTH + 1]; /* the first stands for the whole text */
    Dict places;                      /* to their Rank */
    Buffer name;
    int top_records;
} PlaceSearch;

/* Notes that records lie at the walk's path, or with `any_key`, under each key beside it. */
static bool note_place(PlaceSearch *search, Rank rank, bool any_key, Error *error) {
    const JsonWalk *walk = &search->walk;
    Buffer *name = &search->name;
    size_t len = any_key ? walk->open[walk->depth - 1].path_len : walk->path.len;
    name->len = 0;
    for (size_t i = 1; i < len; i++)
        buffer_add_char(name,
                        (char)(walk->path.data[i] == JSON_PATH_STEP ? '.' : walk->path.data[i]));
    buffer_add_text(name, any_key ? len ? ".*" : "*" : len ? "" : ".");
    Level *outer = &search->levels[walk->depth];
    outer->inner = rank > outer->inner ? rank : outer->inner;
    if (len &&
        (span_has(buffer_span(name), '\0') ||
         (search->places.count >= (rank < RANK_HAS_RESULT ? MOST_WEAK_PLACES : MOST_PLACES) &&
          dict_find(&search->places, buffer_span(name)) < 0)))
        return true;
    Rank *best = name->failed ? NULL : dict_put(&search->places, buffer_span(name));
    if (best && rank > *best)
        *best = rank;
    return best || fail_memory(error);
}

static Rank rank_of(const Level *object) {
    return object->has_moves || object->has_board ? RANK_HAS_PLAY
           : object->has_result                   ? RANK_HAS_RESULT
                                                  : RANK_ANY_OBJECT;
}

/* A board alone makes no game of an object in an unknown list: each move may have one. */
static Rank rank_in_list(const Level *object, KeyKind list_kind, bool is_top, bool is_lone) {
    bool may_be_move =
        !is_top && list_kind != KEY_GAMES && !object->has_moves && !object->has_result;
    Rank rank = may_be_move ? RANK_ANY_OBJECT : rank_of(object);
    if (rank > RANK_ANY_OBJECT)
        return rank;
    if (list_kind == KEY_GAMES)
        return RANK_HAS_RESULT;
    return object->has_short_list && object->values > is_lone ? RANK_HAS_SHORT_LIST : rank;
}

static bool is_move(const Level *object, KeyKind list_kind) {
    return list_kind == KEY_MOVES ||
           (!object->has_moves &&
            (object->has_square || (list_kind == KEY_HISTORY && !object->has_result)));
}

static bool close_listed_object(PlaceSearch *search, const Level *object, Level *list,
                                Error *error) {
    bool is_top = !search->walk.path.len;
    bool is_lone = !search->walk.depth && !search->is_lines;
    search->top_records += is_top && !is_lone;
    if (list->kind == KEY_UNPLAYED || list->kind == KEY_PLAYERS || list->kind == KEY_BOARD)
        return true;
    if (list->kind != KEY_GAMES && is_move(object, list->kind) && object->inner < RANK_HAS_PLAY) {
        list->has_moves = true;
        return !is_top || note_place(search, RANK_HAS_PLAY, false, error);
    }
    Rank rank = rank_in_list(object, list->kind, is_top, is_lone);
    list->values += rank == RANK_ANY_OBJECT;
    bool holds_the_games = object->inner >= rank && object->inner > RANK_ANY_OBJECT;
    return holds_the_games || note_place(search, rank, false, error);
}

static bool close_level(PlaceSearch *search, char bracket, Error *error) {
    const JsonWalk *walk = &search->walk;
    const Level *closed = &search->levels[walk->depth + 1];
    Level *outer = &search->levels[walk->depth];
    outer->inner = closed->inner > outer->inner ? closed->inner : outer->inner;
    if (bracket == '}' && (!walk->depth || json_walk_in_list(walk)))
        return close_listed_object(search, closed, outer, error);
    outer->has_moves |= closed->has_moves && closed->inner < RANK_HAS_PLAY;
    outer->has_short_list |=
        bracket == '}' ? closed->has_short_list : closed->values && closed->values <= MOST_MOVES;
    outer->values += bracket == '}' && closed->values;
    outer->has_board |= closed->has_board;
    outer->has_result |= closed->has_result;
    outer->has_square |= closed->has_square;
    bool is_game = bracket == '}' && closed->kind == KEY_UNKNOWN &&
                   (closed->has_moves || closed->has_result) && closed->inner < rank_of(closed);
    return !is_game || ++outer->keyed_games < 2 || note_place(search, rank_of(closed), true, error);
}

static KeyKind note_member(PlaceSearch *search, char first) {
    const JsonWalk *walk = &search->walk;
    Level *level = &search->levels[walk->depth];
    if (!walk->depth || json_walk_in_list(walk))
        return level->kind;
    KeyKind kind = json_key_kind(buffer_slice(&walk->path, walk->key));
    bool is_text = first == '[' || first == '"';
    level->values += first != '[' && first != '{';
    level->has_moves |= kind == KEY_MOVES && is_text;
    level->has_board |= kind == KEY_BOARD && is_text;
    level->has_result |= kind == KEY_RESULT;
    level->has_square |= kind == KEY_SQUARE;
    return kind;
}

static bool search_document(PlaceSearch *search, Error *error) {
    JsonWalk *walk = &search->walk;
    for (char next; search->top_records < TOP_RECORDS_SEEN;) {
        if (!json_walk_peek(walk, &next, error))
            return false;
        if (!next)
            break;
        bool closes = next == '}' || next == ']';
        KeyKind kind = closes ? KEY_UNKNOWN : note_member(search, next);
        search->top_records += !walk->path.len && walk->depth == 1 && next != '{' && !closes;
        if (!json_walk_step(walk, error) || (closes && !close_level(search, next, error)))
            return false;
        if (next == '{' || next == '[')
            search->levels[walk->depth] = (Level){.kind = kind};
    }
    return true;
}

/*
 * Among equals, a list or lines at the top come first, as they leave nothing out. A lone object at
 * the top that looks like no game comes last.
 */
static void write_places(const PlaceSearch *search, Buffer *places, int *rivals) {
    const Dict *found = &search->places;
    int top = dict_find(found, span_of("."));
    Rank top_rank = top < 0 ? RANK_NONE : *(Rank *)dict_value(found, top);
    if (top_rank == RANK_ANY_OBJECT && !search->top_records)
        top_rank = RANK_NONE;
    for (int rank = RANK_HAS_PLAY; rank >= RANK_NONE; rank--) {
        if (rank == (int)top_rank)
            buffer_add(places, ".", 2);
        bool are_rivals = !places->len && rank > RANK_HAS_SHORT_LIST;
        for (int i = 0; i < found->count; i++)
            if (i != top && (int)*(Rank *)dict_value(found, i) == rank) {
                buffer_add(places, dict_key(found, i).at, dict_key(found, i).len + 1);
                *rivals += are_rivals;
            }
    }
}

bool json_places_find(Lines *lines, bool is_lines, Buffer *places, int *rivals, Error *error) {
    PlaceSearch search = {.is_lines = is_lines, .places = DICT_OF(Rank)};
    json_walk_init(&search.walk, lines);
    bool ok = search_document(&search, error) || (is_lines && !error_is_final(error));
    *rivals = 0;
    if (ok)
        write_places(&search, places, rivals);
    json_walk_destroy(&search.walk);
    dict_destroy(&search.places);
    buffer_destroy(&search.name);
    return ok && buffer_check(places, error);
}
