#include "pipeline/read/json/source.h"

#include <stdlib.h>

#include "pipeline/read/json/flatten.h"
#include "pipeline/read/json/lists.h"
#include "pipeline/read/json/mend.h"
#include "pipeline/read/json/table.h"

struct JsonSource {
    Lines *lines;
    Span records;
    bool by_line, is_table;
    bool is_keyed;    /* the last key of `records` is a wildcard */
    bool found_place; /* the walk has come to where the records lie */
    bool has_games;   /* some record had a list of move objects, so each is a game */
    bool has_rows;
    int64_t lists, skipped;
    bool is_pending;      /* the next three are of a record that is not yet given out */
    const JsonNode *root; /* NULL at the end, and for a broken line */
    int64_t line;
    Record broken;
    Buffer id; /* the keys that the wildcards stand for */
    JsonWalk walk;
    JsonTree tree;
    JsonTable table;
    JsonLeftOut left_out;
    Flattener flat;
};

static bool starts_a_container(Span text) {
    return text.len && (text.at[0] == '{' || text.at[0] == '[');
}

void json_source_close(JsonSource *source) {
    if (!source)
        return;
    buffer_destroy(&source->id);
    json_walk_destroy(&source->walk);
    json_tree_destroy(&source->tree);
    json_table_destroy(&source->table);
    json_left_out_destroy(&source->left_out);
    flattener_destroy(&source->flat);
    free(source);
}

/* This and take_value set the text of the next record, which is all zero at the end. */
static bool take_line(JsonSource *source, Span *text, Error *error) {
    for (Span line;; source->skipped++) {
        source->line = source->lines->number;
        if (!lines_peek(source->lines, &line, error))
            return false;
        *text = json_line_value(line);
        if (!line.at)
            return true;
        lines_consume(source->lines, line, 1);
        if (text->len)
            return true;
    }
}

/* Of the key that the wildcard at the end of --records stands for. */
static KeyForm form_of_key(const JsonSource *source) {
    const Buffer *path = &source->walk.path;
    const char *step = source->is_keyed ? memrchr(path->data, JSON_PATH_STEP, path->len) : NULL;
    return step ? json_key_form(span_between(step + 1, path->data + path->len)) : FORM_NAME;
}

/* Whether a value that starts here lies where the records do. * leaves out "metadata". */
static bool is_at_place(const JsonSource *source) {
    return json_walk_is_at(&source->walk, source->records) && form_of_key(source) != FORM_ABOUT;
}

/* A list where the records lie is entered, unless it is itself one game's list of plain moves. */
static bool starts_record(const JsonSource *source, char next) {
    const JsonWalk *walk = &source->walk;
    if (next == '{')
        return true;
    if (next != '[')
        return json_walk_in_list(walk) ? next != 'n'
                                       : next == '"' && form_of_key(source) < FORM_NAME;
    Span inside = json_first_inside(walk->lines->rest);
    if (json_walk_in_list(walk))
        return !span_starts(inside, "{") && !span_starts(inside, "]");
    return json_starts_a_game(walk->lines->rest, source->is_keyed);
}

/* Joins with slashes the keys that the wildcards of --records stand for. */
static bool find_id(JsonSource *source, Error *error) {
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
    return buffer_check(&source->id, error);
}

/* Takes one token that is in no record. Each of several lists at the place may be a game's moves.
 */
static bool step_over(JsonSource *source, char next, bool is_there, Error *error) {
    JsonWalk *walk = &source->walk;
    if (is_there && next == '[') {
        source->flat.row.part += source->lists++ || source->is_keyed;
        source->skipped += walk->depth && span_starts(json_first_inside(walk->lines->rest), "]");
    }
    bool is_plain = !strchr("{}[]n", next);
    return (!is_plain || json_left_out_add(&source->left_out, walk, source->records, error)) &&
           json_walk_step(walk, error);
}

static bool take_value(JsonSource *source, Span *text, Error *error) {
    JsonWalk *walk = &source->walk;
    while (!source->table.rows_left) {
        char next;
        if (!json_walk_peek(walk, &next, error))
            return false;
        if (!next)
            return source->found_place ||
                   fail(error,
                        "--records %s: nothing lies there; write the keys that lead to the "
                        "games with dots between them, or leave the flag out",
                        source->records.at);
        bool is_there = next != '}' && next != ']' && is_at_place(source), ok;
        source->found_place |= is_there;
        source->line = source->lines->number;
        if (is_there && !find_id(source, error))
            return false;
        if (is_there && next == '{' && source->is_table) {
            ok = json_table_read(&source->table, walk, error);
        } else if (is_there && starts_record(source, next)) {
            return json_walk_take(walk, text, error);
        } else {
            ok = step_over(source, next, is_there, error);
        }
        if (!ok)
            return false;
    }
    return json_table_next(&source->table, text, &source->line, error);
}

static bool note_broken_line(JsonSource *source, Span text, const char *problem) {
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

static bool parse_next(JsonSource *source, Error *error) {
    Span text = {0};
    source->root = NULL;
    source->broken.problem = NULL;
    if (!(source->by_line ? take_line : take_value)(source, &text, error))
        return false;
    if (!text.at)
        return true;
    if (source->by_line && !starts_a_container(text))
        return note_broken_line(source, text, "the line is not a JSON object or list");
    source->root = json_tree_parse(&source->tree, text, source->line, error);
    source->flat.row.is_ascii =
        !source->tree.decoded.len && text_is_ascii(text) && text_is_ascii(buffer_span(&source->id));
    if (source->root || !source->by_line || !source->tree.is_broken)
        return source->root;
    bool is_whole = text.at[text.len - 1] == (text.at[0] == '{' ? '}' : ']');
    return note_broken_line(source, text,
                            is_whole ? "the line is not valid JSON" : "the line's JSON is cut off");
}

static bool parse_record(JsonSource *source, Error *error) {
    for (; parse_next(source, error); source->skipped++)
        if (!source->root || source->root->type != NODE_OBJECT || source->root->size > 1)
            return true;
    return false;
}

/* Where the first line is broken, the next one tells. */
static bool find_if_rows(JsonSource *source, Error *error) {
    const JsonNode *root = source->root;
    if (source->broken.problem) {
        Span rest = source->lines->rest, line = json_line_value(lines_split(&rest));
        if (span_starts(line, "[") && !(root = json_tree_parse(&source->tree, line, 0, error)) &&
            error_is_final(error))
            return false;
    }
    source->has_rows = root && json_is_row(root);
    bool is_listed = root && !source->is_table && json_walk_in_list(&source->walk);
    source->flat.id_column =
        is_listed && !json_is_named_by_its_key(root,
                                               !source->is_keyed || form_of_key(source) < FORM_NAME)
            ? JSON_LIST_COLUMN
            : JSON_KEY_COLUMN;
    return true;
}

JsonSource *json_source_open(const JsonPlan *plan, Error *error) {
    JsonSource *source = memory_needed(malloc(sizeof *source));
    memset(source, 0, offsetof(JsonSource, flat));
    source->lines = plan->lines;
    source->records = span_of(plan->records);
    source->is_table = plan->is_table;
    source->is_keyed = source->records.at[source->records.len - 1] == '*';
    source->found_place = strcmp(plan->records, ".") == 0;
    source->by_line = source->tree.takes_python = plan->style == JSON_LINES && source->found_place;
    json_walk_init(&source->walk, plan->lines);
    flattener_init(&source->flat, plan->columns);
    source->is_pending = true;
    if (!parse_record(source, error) || !find_if_rows(source, error)) {
        json_source_close(source);
        return NULL;
    }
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
        note_broken_line(source, source->root->text, "it is not a list, as the rows before it are");
    if (!source->root) {
        *record = source->broken.problem ? &source->broken : NULL;
        return true;
    }
    Span id = source->id.len ? buffer_span(&source->id) : (Span){0};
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

const JsonLeftOut *json_source_left_out(const JsonSource *source) {
    return &source->left_out;
}

int64_t json_source_skipped(const JsonSource *source) {
    return source->skipped;
}
