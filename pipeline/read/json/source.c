#include "pipeline/read/json/source.h"

#include <stdlib.h>

#include "pipeline/read/json/flatten.h"
#include "pipeline/read/json/table.h"

struct JsonSource {
    JsonPlan plan;
    Span records;
    bool by_line;
    bool is_keyed;    /* the last key of `records` is a wildcard */
    bool found_place; /* the walk has come to where the records lie */
    bool has_games, has_rows;
    int64_t lists, skipped, left_out;
    Buffer first_left_out;
    bool is_pending;      /* the next three are of a record that is not yet given out */
    const JsonNode *root; /* NULL at the end, and for a broken record */
    int64_t line;
    Record broken;
    Buffer id; /* the keys that the wildcards stand for */
    JsonWalk walk;
    JsonTree tree;
    JsonTable table;
    Flattener flat;
};

void json_source_close(JsonSource *source) {
    if (!source)
        return;
    buffer_destroy(&source->id);
    buffer_destroy(&source->first_left_out);
    json_walk_destroy(&source->walk);
    json_tree_destroy(&source->tree);
    json_table_destroy(&source->table);
    flattener_destroy(&source->flat);
    free(source);
}

/* This and take_value set the text of the next record, which is all zero at the end. */
static bool take_line(JsonSource *source, Span *text, Error *error) {
    Lines *lines = source->plan.lines;
    for (Span line;; source->skipped++) {
        source->line = lines->number;
        if (!lines_peek(lines, &line, error))
            return false;
        *text = json_line_value(line);
        if (!line.at)
            return true;
        lines_consume(lines, line, 1);
        if (text->len)
            return true;
    }
}

/* Whether the wildcard at the end of --records stands for an id. */
static bool is_under_an_id(const JsonSource *source) {
    const Buffer *path = &source->walk.path;
    const char *step = source->is_keyed ? memrchr(path->data, JSON_PATH_STEP, path->len) : NULL;
    Span key = step ? span_between(step + 1, path->data + path->len) : (Span){0};
    return step && json_key_is_id(key, source->plan.topic_of(key));
}

/* A list where the records lie is entered, unless it is itself one game's list of plain moves. */
static bool starts_record(const JsonSource *source, char next) {
    Span text = source->plan.lines->rest;
    bool in_list = json_walk_in_list(&source->walk);
    if (next != '[')
        return next == '{' || in_list ||
               (next == 'n' ? source->is_keyed : next == '"' && is_under_an_id(source));
    Span inside = json_first_inside(text);
    return in_list ? !span_starts(inside, "{") && !span_starts(inside, "]")
                   : json_starts_a_game(text, source->is_keyed);
}

/* Joins with slashes the keys that the wildcards of --records stand for. */
static void find_id(JsonSource *source) {
    Span path = buffer_span(&source->walk.path), records = source->records;
    source->id.len = 0;
    span_take(&path, JSON_PATH_STEP);
    while (path.len && span_has(records, '*')) {
        Span key = span_take(&path, JSON_PATH_STEP), step = span_take(&records, '.');
        if (span_has(step, '*')) {
            buffer_add_text(&source->id, source->id.len ? "/" : "");
            text_add_file_name(&source->id, key);
        }
    }
}

/* Goes on into or past a value that is no record. Each of several lists may be a game's moves. */
static bool step_over(JsonSource *source, char next, PathPlace place, Error *error) {
    JsonWalk *walk = &source->walk;
    if (place == PATH_AT && next == '[') {
        source->flat.row.part += source->lists++ || source->is_keyed;
        source->skipped += walk->depth && span_starts(json_first_inside(walk->lines->rest), "]");
    }
    if (source->plan.is_trial && place == PATH_APART)
        return json_walk_skip(walk, error);
    if (json_is_opener(next))
        return json_walk_enter(walk, error);
    if (next != 'n' && !source->left_out++)
        json_path_write(buffer_span(&walk->path), &source->first_left_out);
    Span text;
    return json_walk_take(walk, &text, error) &&
           json_tree_parse(&source->tree, text, source->line, error);
}

static bool take_value(JsonSource *source, Span *text, Error *error) {
    JsonWalk *walk = &source->walk;
    while (!source->table.rows_left) {
        char next;
        int depth = walk->depth;
        if (!json_walk_peek(walk, &next, error))
            return false;
        if (!next && !depth)
            return source->found_place ||
                   fail(error,
                        "--records %s: nothing lies there; write the keys that lead to the "
                        "games with dots between them, or leave the flag out",
                        source->records.at);
        if (!next)
            continue;
        PathPlace place = json_path_place(buffer_span(&walk->path), source->records);
        bool is_table = place == PATH_AT && next == '{' && source->plan.is_table;
        source->found_place |= place == PATH_AT;
        source->line = walk->lines->number;
        if (place == PATH_AT)
            find_id(source);
        if (place == PATH_AT && !is_table && starts_record(source, next))
            return json_walk_take(walk, text, error);
        if (!(is_table ? json_table_read(&source->table, walk, error)
                       : step_over(source, next, place, error)))
            return false;
    }
    return json_table_next(&source->table, text, &source->line, error);
}

static bool note_broken(JsonSource *source, Span text, const char *problem) {
    source->broken = (Record){.line = source->line,
                              .part = source->flat.row.part + source->has_games,
                              .raw = text,
                              .fields = source->flat.fields,
                              .bad_quoting = true,
                              .problem = problem};
    source->flat.row.part = source->broken.part;
    source->root = NULL;
    return true;
}

static bool parse_record(JsonSource *source, Error *error) {
    Span text = {0};
    source->root = NULL;
    source->broken.problem = NULL;
    if (!(source->by_line ? take_line : take_value)(source, &text, error))
        return false;
    if (!text.at)
        return true;
    if (source->by_line && !json_is_opener(text.at[0]))
        return note_broken(source, text, "the line is not a JSON object or list");
    const JsonNode *root = source->root =
        json_tree_parse_plain(&source->tree, text)
            ? BUFFER_ITEMS(source->tree.nodes, JsonNode)
            : json_tree_parse(&source->tree, text, source->line, error);
    source->flat.row.is_ascii =
        !source->tree.decoded.len && text_is_ascii(text) && text_is_ascii(buffer_span(&source->id));
    if (root && root->size == 1 && (root->type == NODE_NULL || root->type == NODE_OBJECT))
        return note_broken(source, text, "nothing was saved of its game");
    if (root || !source->by_line || !source->tree.is_broken)
        return root;
    bool is_whole = text.at[text.len - 1] == (text.at[0] == '{' ? '}' : ']');
    return note_broken(source, text,
                       is_whole ? "the line is not valid JSON" : "the line's JSON is cut off");
}

/* The key over a list of moves names their game. Over whole games, it only names their list. */
static bool is_named_by_its_key(const JsonSource *source, const JsonNode *item) {
    bool is_a_move = false, has_a_board = false, has_a_result = false;
    if (item->type != NODE_OBJECT)
        return false;
    FOR_EACH_CHILD(member, item) {
        Topic topic = source->plan.topic_of(member->key);
        if (topic == TOPIC_MOVES || (topic == TOPIC_HISTORY && member->type == NODE_LIST))
            return false;
        is_a_move |= topic == TOPIC_SQUARE;
        has_a_board |= topic == TOPIC_BOARD;
        has_a_result |= topic == TOPIC_RESULT;
    }
    return is_a_move || !source->is_keyed ||
           (is_under_an_id(source) && (has_a_board || !has_a_result));
}

/* Where the first line is broken, the next one tells. */
static bool starts_with_a_row(JsonSource *source) {
    Error unused;
    Span rest = source->plan.lines->rest;
    Span line = source->by_line && !source->root ? json_line_value(lines_split(&rest)) : (Span){0};
    const JsonNode *root =
        span_starts(line, "[") ? json_tree_parse(&source->tree, line, 0, &unused) : source->root;
    return root && flattener_is_row(root);
}

JsonSource *json_source_open(const JsonPlan *plan, Error *error) {
    JsonSource *source = memory_needed(malloc(sizeof *source));
    memset(source, 0, offsetof(JsonSource, flat));
    source->plan = *plan;
    source->walk.lines = plan->lines;
    source->records = span_of(plan->records);
    source->is_keyed = source->records.at[source->records.len - 1] == '*';
    source->found_place = strcmp(plan->records, ".") == 0;
    source->by_line = source->tree.takes_python = plan->style == JSON_LINES && source->found_place;
    plan->columns->topic_of = plan->topic_of;
    flattener_init(&source->flat, plan->columns);
    source->flat.keeps_lists = plan->keeps_lists;
    source->is_pending = true;
    if (!parse_record(source, error)) {
        json_source_close(source);
        return NULL;
    }
    source->has_rows = starts_with_a_row(source);
    return source;
}

bool json_source_next(JsonSource *source, const Record **record, Error *error) {
    Flattener *flat = &source->flat;
    *record = &flat->row;
    if (flattener_has_more(flat))
        return flattener_advance(flat, error);
    if (!source->is_pending && !parse_record(source, error))
        return false;
    source->is_pending = false;
    if (source->root && source->has_rows && source->root->type != NODE_LIST)
        note_broken(source, source->root->text, "it is not a list, as the rows before it are");
    if (!source->root) {
        *record = source->broken.problem ? &source->broken : NULL;
        return true;
    }
    Span id = source->id.len ? buffer_span(&source->id) : (Span){0};
    if (id.at && !flat->id_column)
        flat->id_column =
            json_walk_in_list(&source->walk) && !is_named_by_its_key(source, source->root)
                ? JSON_LIST_COLUMN
                : JSON_KEY_COLUMN;
    if (source->has_rows ? !flattener_spread(flat, source->root, error)
                         : !flattener_start(flat, source->root, id, error)) {
        error->line = source->line;
        return false;
    }
    source->has_games |= flat->is_a_game;
    flat->row.line = source->line;
    flat->row.part += source->has_games;
    return true;
}

bool json_source_has_rows(const JsonSource *source) {
    return source->has_rows;
}

bool json_source_has_games(const JsonSource *source) {
    const char *id = source->flat.id_column;
    return source->has_games ||
           (source->lists && source->is_keyed && id && !strcmp(id, JSON_KEY_COLUMN));
}

int64_t json_source_skipped(const JsonSource *source) {
    return source->skipped;
}

void json_source_add_remarks(const JsonSource *source, Buffer *remarks) {
    if (source->left_out)
        remarks_add(remarks, REMARK_NOTE, 0,
                    "left out %s value%s outside --records %s, starting with %s",
                    COUNTED(source->left_out), span_excerpt(source->records).text,
                    span_excerpt(buffer_span(&source->first_left_out)).text);
}
