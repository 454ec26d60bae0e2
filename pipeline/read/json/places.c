#include "pipeline/read/json/places.h"

#include "pipeline/read/json/outline.h"
#include "pipeline/read/json/walk.h"

enum { MOST_PLACES = 32, MOST_WEAK_PLACES = 8, TOP_RECORDS_SEEN = 200, GAMES_SEEN = 1000 };

/* Paths that differ only in their ids are one place, which has a * for each id. */
typedef struct {
    Rank rank;
    Slice first_path; /* with its ids */
    bool has_other_paths, is_table;
} Place;

typedef struct {
    JsonWalk walk;
    bool is_lines;
    const char *given;
    Outline outlines[JSON_MAX_DEPTH + 1]; /* the first stands for the whole text */
    Dict places;                          /* of Place */
    Buffer name, path, first_paths;
    int top_records, open_lists;
    bool has_given_table;
} PlaceSearch;

/* Writes the walk's path as --records takes it. With `any_key`, a last step takes every key. */
static Span write_path(const JsonWalk *walk, bool hides_ids, bool any_key, Buffer *out) {
    Span rest = buffer_span(&walk->path);
    out->len = 0;
    for (span_take(&rest, JSON_PATH_STEP); rest.len;) {
        Span key = span_take(&rest, JSON_PATH_STEP);
        buffer_add_span(out, hides_ids && json_key_form(key) < FORM_NAME ? span_of("*") : key);
        buffer_add_text(out, rest.len || any_key ? "." : "");
    }
    buffer_add_text(out, any_key ? "*" : out->len ? "" : ".");
    return buffer_span(out);
}

typedef enum { AS_RECORDS, AS_KEYED, AS_TABLE } Layout;

/* Notes that records lie in the value that has just ended. */
static bool note_place(PlaceSearch *search, Outline *value, Rank rank, Layout layout,
                       Error *error) {
    Span name = write_path(&search->walk, true, layout == AS_KEYED, &search->name),
         path = write_path(&search->walk, false, layout == AS_KEYED, &search->path);
    int count = search->places.count;
    value->inner = rank > value->inner ? rank : value->inner;
    search->has_given_table |= layout == AS_TABLE && search->given &&
                               json_walk_is_at(&search->walk, span_of(search->given));
    bool is_full = count >= (rank < RANK_HAS_RESULT ? MOST_WEAK_PLACES : MOST_PLACES);
    if (search->walk.path.len &&
        (span_has(path, '\0') || (is_full && dict_find(&search->places, name) < 0)))
        return true;
    Place *place = dict_put(&search->places, name);
    if (!place || search->name.failed || search->path.failed)
        return fail_memory(error);
    if (search->places.count > count)
        place->first_path = buffer_keep(&search->first_paths, path);
    place->has_other_paths |=
        !span_equal(path, buffer_slice(&search->first_paths, place->first_path));
    if (rank > place->rank) {
        place->rank = rank;
        place->is_table = layout == AS_TABLE;
    }
    return buffer_check(&search->first_paths, error);
}

static bool end_listed_object(PlaceSearch *search, Outline *object, Outline *list, Error *error) {
    KeyKind kind = list->label.kind;
    bool is_lone = !search->walk.depth && !search->is_lines;
    search->top_records += object->is_top && !is_lone;
    if (kind == KEY_UNPLAYED || kind == KEY_PLAYERS || kind == KEY_BOARD)
        return true;
    if (kind != KEY_GAMES && outline_is_move(object, kind)) {
        list->has_moves = true;
        return !object->is_top || note_place(search, object, RANK_HAS_PLAY, AS_RECORDS, error);
    }
    Rank rank = outline_as_game(object, kind, object->is_top, is_lone);
    list->values += rank == RANK_ANY_OBJECT;
    bool holds_the_games = object->inner >= rank && object->inner > RANK_ANY_OBJECT;
    return holds_the_games || note_place(search, object, rank, AS_RECORDS, error);
}

/* A table inside a list, or on one line of many, is taken for a part of a game. */
static bool end_object(PlaceSearch *search, Outline *object, Outline *outer, Error *error) {
    Rank as_table = search->open_lists || search->is_lines ? RANK_NONE : outline_as_table(object);
    Rank as_keyed = as_table ? RANK_NONE : outline_as_keyed_games(object);
    if (as_table)
        return note_place(search, object, as_table, AS_TABLE, error);
    if (as_keyed && !note_place(search, object, as_keyed, AS_KEYED, error))
        return false;
    object->has_moves &= as_keyed < RANK_HAS_RESULT; /* those were its games' */
    return !outer->is_list || end_listed_object(search, object, outer, error);
}

/* {"games": [[4, 0, 8], ...]} has no object to go by. */
static bool end_list(PlaceSearch *search, Outline *list, const Outline *outer, Error *error) {
    KeyKind kind = list->label.kind;
    search->open_lists--;
    bool holds_games = kind == KEY_GAMES || (kind == KEY_UNKNOWN && !search->open_lists);
    return outer->is_list || !holds_games || !list->has_long || list->inner || list->has_moves ||
           note_place(search, list, kind == KEY_GAMES ? RANK_HAS_RESULT : RANK_ANY_OBJECT,
                      AS_RECORDS, error);
}

static bool end_container(PlaceSearch *search, Error *error) {
    Outline *outer = &search->outlines[search->walk.depth], *ended = outer + 1;
    bool ok = ended->is_list ? end_list(search, ended, outer, error)
                             : end_object(search, ended, outer, error);
    outline_end_member(outer, ended);
    return ok;
}

/* After so many games, the others beside them add nothing, unless one is too big to be a game. */
static bool may_skip(const Outline *outer, Span text) {
    bool has_games = outer->is_list ? outer->inner >= RANK_HAS_RESULT && outer->members > GAMES_SEEN
                                    : outer->keyed.objects > GAMES_SEEN;
    text.len = text.len < RECORD_MAX_BYTES ? text.len : RECORD_MAX_BYTES;
    return has_games && text.at[0] == '{' && json_value_length(text) < text.len;
}

static bool start_value(PlaceSearch *search, char first, Error *error) {
    JsonWalk *walk = &search->walk;
    Outline *outer = &search->outlines[walk->depth];
    Label label = outline_start_member(
        outer, outer->is_list ? (Span){0} : buffer_slice(&walk->path, walk->key),
        walk->lines->rest);
    search->top_records += !walk->path.len && walk->depth == 1 && first != '{';
    if (may_skip(outer, walk->lines->rest))
        return json_walk_take(walk, &(Span){0}, error);
    if (!json_walk_step(walk, error))
        return false;
    if (first == '{' || first == '[')
        outer[1] = (Outline){.label = label, .is_list = first == '[', .is_top = !walk->path.len};
    search->open_lists += first == '[';
    return true;
}

static bool search_document(PlaceSearch *search, Error *error) {
    JsonWalk *walk = &search->walk;
    for (char next; search->top_records < TOP_RECORDS_SEEN;) {
        if (!json_walk_peek(walk, &next, error))
            return false;
        if (!next ||
            (next == '[' && search->given && json_walk_is_at(walk, span_of(search->given))))
            break;
        if (next == '}' || next == ']'
                ? !json_walk_step(walk, error) || !end_container(search, error)
                : !start_value(search, next, error))
            return false;
    }
    return true;
}

static void add_path(Buffer *paths, Span path) {
    buffer_add_span(paths, path);
    buffer_add_char(paths, '\0');
}

static void add_place(const PlaceSearch *search, int number, JsonPlaces *places) {
    const Place *place = dict_value(&search->places, number);
    Span path = place->has_other_paths ? dict_key(&search->places, number)
                                       : buffer_slice(&search->first_paths, place->first_path);
    add_path(&places->paths, path);
    if (place->is_table)
        add_path(&places->tables, path);
}

/*
 * Among equals, a list or lines at the top come first, as they leave nothing out. A lone object at
 * the top that looks like no game comes last.
 */
static void write_places(const PlaceSearch *search, JsonPlaces *places) {
    const Dict *found = &search->places;
    int top = dict_find(found, span_of("."));
    Rank top_rank = top < 0 ? RANK_NONE : ((Place *)dict_value(found, top))->rank;
    if (top_rank <= RANK_ANY_OBJECT)
        top_rank = search->top_records ? RANK_ANY_OBJECT : RANK_NONE;
    for (int rank = RANK_HAS_PLAY; rank >= RANK_NONE; rank--) {
        if (rank == (int)top_rank && top < 0)
            add_path(&places->paths, span_of("."));
        else if (rank == (int)top_rank)
            add_place(search, top, places);
        bool are_rivals = !places->paths.len && rank > RANK_HAS_SHORT_LIST;
        for (int i = 0; i < found->count; i++)
            if (i != top && (int)((Place *)dict_value(found, i))->rank == rank) {
                add_place(search, i, places);
                places->rivals += are_rivals;
            }
    }
}

bool json_places_find(JsonPlaces *places, Lines *lines, bool is_lines, const char *given,
                      Error *error) {
    PlaceSearch search = {.is_lines = is_lines, .given = given, .places = DICT_OF(Place)};
    search.outlines[0] = (Outline){.label.form = FORM_NAME, .is_list = true};
    json_walk_init(&search.walk, lines);
    bool ok = (given && (is_lines || given[strlen(given) - 1] == '*')) ||
              search_document(&search, error) || (is_lines && !error_is_final(error));
    if (given)
        add_path(&places->paths, span_of(given));
    else if (ok)
        write_places(&search, places);
    if (search.has_given_table)
        add_path(&places->tables, span_of(given));
    json_walk_destroy(&search.walk);
    dict_destroy(&search.places);
    buffer_destroy(&search.name);
    buffer_destroy(&search.path);
    buffer_destroy(&search.first_paths);
    return ok && buffer_check(&places->paths, error) && buffer_check(&places->tables, error);
}

void json_places_destroy(JsonPlaces *places) {
    buffer_destroy(&places->paths);
    buffer_destroy(&places->tables);
}

bool json_places_has_table(const JsonPlaces *places, const char *path) {
    for (Span rest = buffer_span(&places->tables); rest.len;)
        if (span_equal(span_take(&rest, '\0'), span_of(path)))
            return true;
    return false;
}
