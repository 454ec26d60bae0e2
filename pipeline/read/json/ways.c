/*
 * Lists the places in a JSON document at which records lie. One walk sums up the values under each
 * path, and a few rules on those sums tell a list of records from a record, a table by columns, or
 * records under their ids.
 */
#include "pipeline/base/hash.h"
#include "pipeline/read/json/source.h"
#include "pipeline/read/json/table.h"

/* One move has at most 3 items. A board has 9 cells, and a won game is 9 characters as text. */
enum { SHORTEST_LIST = 4, SHORTEST_TEXT = 9 };
enum { MEMBERS_SEEN = 200, MOST_PLACES = 4096, MOST_CHILDREN = 64, MOST_IDS = 2, NOWHERE = -1 };

/* What is known of a value once the walk has passed it. */
typedef struct {
    char first;
    bool is_long; /* a list or a text that could be a whole game */
    int64_t count, containers, objects, long_ones, ids; /* of its members */
    uint64_t first_key, keys; /* hashes. A list has the `first_key` of its first object */
    unsigned topics;          /* of its keys, as bits; likewise. Those of play must hold some */
} Outline;

/* How an object's members compare. These leave out what a * passes over. */
typedef struct {
    Outline last, model; /* of its lists and objects; the model is like the one before it */
    int64_t columns, constants, ids, seats, repeats, plain_lists;
    bool is_uneven, is_indexed, has_values, has_results, has_games, has_one_game, has_header,
        has_rows;
} Members;

/* All the values under one path. */
typedef struct {
    int parent, first_child, last_child, next_sibling, children, ids;
    Slice key;
    Topic topic;
    int64_t line, bytes;
    uint64_t shape;
    bool has_objects, has_lists; /* as items of a list; the lists or texts are long */
    unsigned topics;
    bool is_keyed, is_table, is_a_pair, has_unseen;
} Place;

typedef struct {
    JsonWalk walk;
    TopicOf topic_of;
    bool is_lines, sees_all, has_stopped;
    bool adds_unions; /* the path has a * where the places are under names */
    Dict places;      /* of Place, by the parent's number and the key */
    Buffer key, keys, path;
    Dict paths;    /* of the ways, each with a letter for its kind after it */
    Buffer unseen; /* the paths at which values were skipped, each with a NUL after it */
    int open_lists;
    int64_t bytes;
    Ways *ways;
} Survey;

enum { PLAY_TOPICS = 1 << TOPIC_MOVES | 1 << TOPIC_BOARD };

static Place *place_at(const Survey *survey, int number) {
    return dict_value(&survey->places, number);
}

static Span place_key(Survey *survey, int parent, Span key) {
    survey->key.len = 0;
    buffer_add(&survey->key, &parent, sizeof parent);
    buffer_add_span(&survey->key, key);
    return buffer_span(&survey->key);
}

/* Past a few ids, or many names, the rest of an object's keys share the place "*". */
static int find_place(Survey *survey, int parent, Span key, Topic topic, bool is_id) {
    int number = dict_find(&survey->places, place_key(survey, parent, key));
    if (number >= 0)
        return number;
    const Place *outer = place_at(survey, parent);
    if (outer->children >= MOST_CHILDREN || (is_id && outer->ids >= MOST_IDS) ||
        survey->places.count >= MOST_PLACES || span_has(key, '\0'))
        key = span_of("*");
    int count = survey->places.count;
    number = dict_add(&survey->places, place_key(survey, parent, key));
    if (number == count) {
        Place *above = place_at(survey, parent);
        *place_at(survey, number) = (Place){.parent = parent,
                                            .key = buffer_keep(&survey->keys, key),
                                            .topic = topic,
                                            .line = survey->walk.lines->number};
        *(above->last_child ? &place_at(survey, above->last_child)->next_sibling
                            : &above->first_child) = number;
        above->last_child = number;
        above->children++;
        above->ids += is_id;
    }
    return number;
}

static void compare_member(Members *members, const Outline *value, Topic topic, bool is_id) {
    bool is_list = value->first == '[', has_values = value->containers < value->count;
    if (!json_is_opener(value->first)) {
        members->ids += is_id && value->is_long;
        members->constants += !(is_id && value->is_long);
        members->has_one_game |= topic_is_play(topic);
        return;
    }
    const Outline *last = members->columns++ ? &members->last : NULL;
    if (last && value->first == last->first && value->first_key == last->first_key) {
        members->repeats++;
        members->model = *value;
    }
    members->is_uneven |= (!is_list && value->topics) ||
                          (last && (value->count != last->count || value->keys != last->keys));
    members->last = *value;
    members->ids += is_id;
    members->seats += topic == TOPIC_PLAYER;
    members->plain_lists += is_list && value->is_long && !value->objects && topic == TOPIC_NONE;
    bool is_indexed = is_list || value->ids * 2 > value->count;
    members->is_indexed |= is_indexed;
    members->has_values |= has_values && !value->long_ones;
    members->has_results |=
        topic == TOPIC_RESULT && has_values && (is_indexed || (value->count > 2 && !value->topics));
    members->has_games |= topic_is_play(topic) && value->long_ones;
    members->has_one_game |= (topic_is_play(topic) || topic == TOPIC_HISTORY) && !value->long_ones;
}

/* A table that has lost a value is still one, to be refused as such. */
static bool is_table(const Members *members, const Outline *object) {
    bool is_even = !members->is_uneven && members->last.count;
    if (members->has_header && members->has_rows)
        return true;
    if (members->ids * 2 > members->columns || members->seats == members->columns ||
        !(members->is_indexed || object->topics))
        return false;
    if (members->has_results && members->columns > 1)
        return is_even ? !(members->constants && members->has_one_game)
                       : members->has_games && !members->has_one_game;
    return is_even && !members->has_one_game &&
           (members->has_games
                ? members->columns > 1 || !members->constants
                : members->columns > 1 && members->has_values && !members->constants);
}

/* Names are weaker evidence than ids, so it takes more of them. Named lists of games are rivals. */
static bool is_keyed(const Members *members, const Outline *object) {
    enum { FEWEST_LISTS = 5 };
    const Outline *model = &members->model;
    int64_t alike = members->repeats + 1, half = members->columns / 2;
    if (object->topics & PLAY_TOPICS)
        return false;
    if (members->ids > half)
        return members->ids == 1 ? !members->constants
                                 : members->ids > 2 || members->repeats || !members->columns;
    bool holds_games =
        (model->topics & 1U << TOPIC_GAME) && !(model->topics & (PLAY_TOPICS | 1U << TOPIC_RESULT));
    if (model->first == '{')
        return alike > half && !holds_games &&
               (alike > 2 || !(members->constants || members->seats == 2));
    bool are_moves = (model->topics & 1U << TOPIC_SQUARE) && !(model->topics & 1U << TOPIC_MOVES);
    return are_moves ? alike > 2 && alike > half
                     : members->plain_lists >= FEWEST_LISTS && members->plain_lists > half;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than JSON_MAX_DEPTH
static bool outline_value(Survey *survey, int place, Outline *value, Error *error);

static void count_member(Outline *outer, const Outline *member) {
    outer->count++;
    outer->containers += json_is_opener(member->first);
    outer->objects += member->first == '{';
    outer->long_ones += member->is_long;
}

/* After so many members, those that follow are taken to be like them, unless all must be seen. */
static bool skips_member(Survey *survey, int place, int64_t seen) {
    bool skips = !survey->sees_all && seen >= MEMBERS_SEEN;
    place_at(survey, place)->has_unseen |= skips;
    return skips;
}

static bool outline_member(Survey *survey, int place, Outline *object, Members *members,
                           Error *error) {
    Span key = json_walk_key(&survey->walk);
    Outline value = {.first = *survey->walk.lines->rest.at};
    Topic topic = survey->topic_of(key);
    bool is_id = json_key_is_id(key, topic), is_about = json_key_is_passed_over(key);
    topic = is_id ? TOPIC_NONE : topic;
    object->first_key = object->count ? object->first_key : hash_of(key);
    object->keys += hash_of(key);
    object->ids += is_id;
    TablePart part = value.first == '[' ? json_table_part(key) : PART_NONE;
    int own = json_is_opener(value.first) || (is_id && value.first == '"')
                  ? find_place(survey, place, key, topic, is_id)
                  : NOWHERE;
    if (is_id && json_is_opener(value.first) && skips_member(survey, own, object->containers)) {
        value = members->last;
        if (!json_walk_skip(&survey->walk, error))
            return false;
    } else if (!outline_value(survey, own, &value, error)) {
        return false;
    }
    count_member(object, &value);
    if (topic && (value.is_long || value.count || !topic_is_play(topic)))
        object->topics |= 1U << topic;
    members->has_header |= part == PART_NAMES && !value.containers;
    members->has_rows |= part == PART_ROWS && value.containers > value.objects;
    if (!is_about || value.first == '[')
        compare_member(members, &value, topic, is_id);
    return true;
}

static bool outline_object(Survey *survey, int number, Outline *object, Error *error) {
    Members members = {0};
    char next;
    bool ok;
    while ((ok = json_walk_peek(&survey->walk, &next, error)) && next)
        if (!outline_member(survey, number, object, &members, error))
            return false;
    Place *place = place_at(survey, number);
    place->is_table |= !survey->open_lists && !survey->is_lines && is_table(&members, object);
    place->is_keyed |= !place->is_table && is_keyed(&members, object);
    place->topics |= object->topics;
    place->shape = place->shape ? place->shape : object->keys;
    return ok;
}

/* A list at the top need not be read to its end. The whole text is such a list of its values. */
static bool outline_list(Survey *survey, int number, Outline *list, Error *error) {
    bool ok = true;
    survey->open_lists += list->first == '[';
    for (char next;
         !survey->has_stopped && (ok = json_walk_peek(&survey->walk, &next, error)) && next;) {
        Outline item = {.first = next};
        bool skips = (!number || json_is_opener(next)) && skips_member(survey, number, list->count);
        survey->has_stopped = skips && !number;
        if (!(skips ? json_walk_skip(&survey->walk, error)
                    : outline_value(survey, number, &item, error)))
            return false;
        if (item.first == '{' && !list->objects) {
            list->first_key = item.first_key;
            list->topics = item.topics;
        }
        count_member(list, &item);
    }
    survey->open_lists -= list->first == '[';
    Place *place = place_at(survey, number);
    place->has_objects |= list->objects > 0;
    place->has_lists |= list->long_ones && !survey->open_lists;
    place->is_a_pair = list->count == 2;
    list->is_long = list->count >= SHORTEST_LIST || list->objects;
    return ok;
}

static bool outline_value(Survey *survey, int number, Outline *value, Error *error) {
    Span text;
    if (!json_is_opener(value->first)) {
        bool ok = json_walk_take(&survey->walk, &text, error);
        value->is_long = value->first == '"' && text.len >= SHORTEST_TEXT + 2;
        survey->bytes += (int64_t)text.len;
        return ok;
    }
    int64_t before = survey->bytes;
    bool ok = json_walk_enter(&survey->walk, error) &&
              (value->first == '[' ? outline_list : outline_object)(survey, number, value, error);
    place_at(survey, number)->bytes += survey->bytes - before;
    return ok;
}

// NOLINTEND(misc-no-recursion)

/* Adds the survey's path as a way, unless it is one already. */
static Way *add_way(Survey *survey, WayKind kind, const Place *place) {
    Buffer *path = &survey->path, *records = &survey->key;
    kind = survey->adds_unions ? WAY_UNION : kind;
    buffer_add_char(path, (char)('a' + kind));
    int number = dict_add(&survey->paths, buffer_span(path));
    path->len--;
    if (number == ways_count(survey->ways)) {
        records->len = 0;
        json_path_write(buffer_span(path), records);
        Way *way = ways_add(survey->ways, kind, "records", buffer_span(records));
        way->name = span_excerpt(path->len ? buffer_span(records) : span_of("its outermost level"));
        way->line = place->line;
        way->shape = place->shape;
    }
    Way *way = ways_at(survey->ways, number);
    way->names_play |= (place->topics & PLAY_TOPICS) != 0;
    return way;
}

/* A list under a word for a part of a game is that part, as far as a name can tell. */
static WayKind kind_of_list(const Place *place, Topic topic) {
    if (topic == TOPIC_MOVES || topic == TOPIC_SQUARE ||
        (place->has_lists && topic > TOPIC_GAME && topic <= TOPIC_BOARD))
        return WAY_LAST_RESORT;
    bool is_a_part = topic == TOPIC_PLAYER ? place->is_a_pair
                                           : (topic == TOPIC_BOARD || topic == TOPIC_OTHER) &&
                                                 !(place->topics & 1U << TOPIC_MOVES);
    return is_a_part ? WAY_ASIDE : WAY_PLAIN;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than JSON_MAX_DEPTH
static bool add_ways(Survey *survey, int number, Span key, bool is_keyed);

/* Those that start under an object's keys. Returns whether any is plain. */
static bool add_inner_ways(Survey *survey, const Place *place) {
    int with_ways = 0, last = 0;
    for (int i = place->first_child; i; i = place_at(survey, i)->next_sibling) {
        const Place *child = place_at(survey, i);
        Span key = buffer_slice(&survey->keys, child->key);
        bool is_about = json_key_is_passed_over(key), is_keyed = place->is_keyed && !is_about;
        if ((!place->is_table || (child->has_objects && !child->has_lists)) &&
            add_ways(survey, i, is_keyed ? span_of("*") : key, is_keyed) && !is_about) {
            with_ways++;
            last = i;
        }
    }
    if (with_ways > 1 && !place->is_keyed && !survey->adds_unions) {
        survey->adds_unions = true;
        add_ways(survey, last, span_of("*"), false);
        survey->adds_unions = false;
    }
    return with_ways;
}

/* NO_WAY if no records lie at the place itself. */
static int kind_of_place(const Survey *survey, const Place *place, bool is_keyed) {
    const Place *outer = place_at(survey, place->parent);
    if (is_keyed)
        return (int)kind_of_list(&(Place){0}, outer->topic);
    if (place == outer)
        return place->is_keyed ? WAY_LAST_RESORT : WAY_PLAIN;
    if (place->is_table || place->has_objects)
        return (int)(place->is_table ? WAY_PLAIN : kind_of_list(place, place->topic));
    if (!place->has_lists || place->topic > TOPIC_BOARD)
        return NO_WAY;
    return outer->topics & PLAY_TOPICS ? WAY_LAST_RESORT : (int)kind_of_list(place, place->topic);
}

/* The inner ones come first. Returns whether any is plain. */
static bool add_ways(Survey *survey, int number, Span key, bool is_keyed) {
    Place *place = place_at(survey, number);
    size_t len = survey->path.len;
    buffer_add(&survey->path, (char[]){JSON_PATH_STEP}, number > 0);
    buffer_add_span(&survey->path, key);
    place->is_table &= survey->adds_unions || !span_has(buffer_span(&survey->path), '*');
    bool has_plain = add_inner_ways(survey, place);
    if (place->has_unseen) {
        buffer_add_span(&survey->unseen, buffer_span(&survey->path));
        buffer_add_char(&survey->unseen, '\0');
    }
    if ((place->topics & PLAY_TOPICS) && !survey->adds_unions) /* its own values may be a game */
        add_way(survey, WAY_ASIDE, place)->keeps_lists = true;
    int kind = kind_of_place(survey, place, is_keyed);
    if (kind != NO_WAY) {
        Way *way = add_way(survey, (WayKind)kind, place);
        way->is_table = place->is_table;
        if (number && way->kind == WAY_PLAIN && place->bytes * 2 > survey->bytes)
            survey->ways->likeliest = (int)(way - ways_at(survey->ways, 0));
    }
    survey->path.len = len;
    return has_plain || kind == WAY_PLAIN;
}
// NOLINTEND(misc-no-recursion)

static Span path_of(const Survey *survey, int way) {
    Span path = dict_key(&survey->paths, way);
    return (Span){path.at, path.len - 1};
}

/*
 * A way reads all that lies at or below its place, but one that keeps its lists reads only itself.
 */
static void find_parts(const Survey *survey, Way *way) {
    Span records = span_of(flags_find(&way->flags, "records"));
    way->parts = 0;
    for (int i = 0; i < survey->paths.count && i < MOST_PARTS; i++)
        if (way->keeps_lists ? way == ways_at(survey->ways, i)
                             : json_path_place(path_of(survey, i), records) >= PATH_AT)
            way->parts |= UINT64_C(1) << i;
    for (Span rest = buffer_span(&survey->unseen); rest.len;)
        way->may_miss_some |= json_path_place(span_take(&rest, '\0'), records) < PATH_AT;
}

/* The user's own way is the only one to take, and the others show what it leaves out. */
static void add_given_way(Survey *survey, const char *records) {
    Ways *ways = survey->ways;
    Way *given = ways_add(ways, WAY_PLAIN, "records", span_of(records));
    ways->likeliest = survey->paths.count;
    for (int i = 0; i < survey->paths.count; i++) {
        Way *way = ways_at(ways, i);
        if (json_path_place(path_of(survey, i), span_of(records)) == PATH_AT) {
            given->is_table |= way->is_table;
            given->shape = way->shape;
        }
        way->kind = way->kind == WAY_UNION ? WAY_UNION : WAY_ASIDE;
    }
}

bool json_list_ways(const JsonPlan *plan, bool sees_all, Ways *ways, Error *error) {
    Survey survey = {.walk.lines = plan->lines,
                     .topic_of = plan->topic_of,
                     .is_lines = plan->style == JSON_LINES,
                     .sees_all = sees_all,
                     .places = DICT_OF(Place),
                     .paths = DICT_OF(char),
                     .ways = ways};
    Outline text = {0};
    *(Place *)dict_put(&survey.places, span_of("")) = (Place){.line = 1};
    bool ok = outline_list(&survey, 0, &text, error) || (survey.is_lines && !error_is_final(error));
    ways->likeliest = NO_WAY;
    add_ways(&survey, 0, (Span){0}, false);
    const Place *top = place_at(&survey, 0);
    if (ways->likeliest == NO_WAY || text.count != 1 || !text.objects || top->is_table ||
        (top->topics & PLAY_TOPICS))
        ways->likeliest = ways_count(ways) - 1;
    while (ways->likeliest && ways_at(ways, ways->likeliest)->kind != WAY_PLAIN)
        ways->likeliest--;
    if (plan->records)
        add_given_way(&survey, plan->records);
    else if (ok && ways_count(ways) > MOST_PARTS)
        ok = fail(error,
                  "it has lists in more than %d places, which is the limit; say where the "
                  "games lie with --records, which is a lone dot for the outermost level",
                  MOST_PARTS);
    for (int i = 0; i < ways_count(ways); i++)
        find_parts(&survey, ways_at(ways, i));
    json_walk_destroy(&survey.walk);
    dict_destroy(&survey.places);
    dict_destroy(&survey.paths);
    Buffer *buffers[] = {&survey.key, &survey.keys, &survey.path, &survey.unseen};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    return ok;
}
