#include "pipeline/read/json/source.h"

#include <stdlib.h>

#include "pipeline/read/ahead.h"
#include "pipeline/read/field.h"
#include "pipeline/read/json/flatten.h"
#include "pipeline/read/json/walk.h"

enum { LINES_SEEN = 50 };

struct JsonSource {
    Lines *lines;
    Span records;
    bool by_line;
    bool found_place; /* the walk has come to where the records lie */
    bool has_games;   /* some record had a list of move objects, so each is a game */
    int64_t lists, skipped;
    Record broken;
    Ahead *ahead;
    JsonWalk walk;
    JsonTree tree;
    Flattener flat;
};

typedef struct {
    int root;
    bool is_ascii;
} TreeAhead;

typedef struct {
    JsonTree nodes;
    Buffer trees;
} TreesAhead;

static bool start_trees(void *state, size_t bytes, char delimiter) {
    (void)delimiter;
    TreesAhead *trees = state;
    trees->trees.len = 0;
    return json_tree_clear(&trees->nodes, bytes);
}

static bool add_tree(void *state, Span line) {
    TreesAhead *trees = state;
    Error unused;
    int root = BUFFER_COUNT(trees->nodes.nodes, JsonNode);
    size_t decoded = trees->nodes.decoded.len;
    if (!span_starts(line, "{") || !json_tree_add(&trees->nodes, field_of(line).text, 0, &unused))
        return false;
    buffer_add(&trees->trees,
               &(TreeAhead){root, trees->nodes.decoded.len == decoded && text_is_ascii(line)},
               sizeof(TreeAhead));
    return !trees->trees.failed;
}

static void destroy_trees(void *state) {
    json_tree_destroy(&((TreesAhead *)state)->nodes);
    buffer_destroy(&((TreesAhead *)state)->trees);
}

/* What comes after an opening bracket and any spaces. */
static char first_inside(Span text) {
    size_t at = 1;
    while (at < text.len && is_space(text.at[at]))
        at++;
    return (char)(at < text.len ? text.at[at] : '\0');
}

/* JSON under a comment or a Markdown fence is still taken for JSON, so that its fault is named. */
static Span after_remarks(Span text) {
    while (span_starts(text, "//") || span_starts(text, "```") || span_starts(text, "#")) {
        lines_split(&text);
        text = span_trim(text);
    }
    return text;
}

JsonStyle json_style_of(Span start, bool is_named_json) {
    Span text = after_remarks(text_trim(start)), rest = text;
    int lines = 0, objects = 0;
    while (rest.len && lines < LINES_SEEN) {
        Span line = lines_split(&rest);
        lines += span_trim(line).len > 0;
        objects += span_starts(line, "{") && first_inside(line) == '"' &&
                   span_trim(line).at[span_trim(line).len - 1] == '}';
    }
    if (span_starts(text, "[")) { /* a line of CSV may start with a list of moves */
        char inside = first_inside(text);
        bool is_spread = text.len > 1 && (text.at[1] == '\n' || text.at[1] == '\r');
        bool holds_objects =
            inside == '{' || (inside == '[' && first_inside(span_trim(span_after(text, 1))) == '{');
        return is_spread || holds_objects || (is_named_json && (lines == 1 || is_space(text.at[1])))
                   ? JSON_DOCUMENT
                   : NOT_JSON;
    }
    if (lines > 1 && 2 * objects >= lines)
        return JSON_LINES;
    return span_starts(text, "{") && (is_named_json || first_inside(text) == '"') ? JSON_DOCUMENT
                                                                                  : NOT_JSON;
}

JsonSource *json_source_open(Lines *lines, JsonStyle style, const char *records,
                             JsonColumns *columns, Error *error) {
    static const LineParser PARSER = {sizeof(TreesAhead), start_trees, add_tree, destroy_trees};
    Ahead *ahead = ahead_new(lines, &PARSER, '\0', error);
    JsonSource *source = ahead ? malloc(sizeof *source) : NULL;
    if (!source) {
        ahead_free(ahead);
        fail_memory(error);
        return NULL;
    }
    memset(source, 0, offsetof(JsonSource, flat));
    source->lines = lines;
    source->ahead = ahead;
    source->records = span_of(records);
    source->found_place = strcmp(records, ".") == 0;
    source->by_line = style == JSON_LINES && source->found_place;
    json_walk_init(&source->walk, lines);
    flattener_init(&source->flat, columns);
    return source;
}

void json_source_close(JsonSource *source) {
    if (!source)
        return;
    ahead_free(source->ahead);
    json_walk_destroy(&source->walk);
    json_tree_destroy(&source->tree);
    flattener_destroy(&source->flat);
    free(source);
}

/* Each of the next two sets the text of the next record, which is all zero at the end. */
static bool take_line(JsonSource *source, Span *text, int64_t *number, Error *error) {
    for (Span line;; source->skipped++) {
        *number = source->lines->number;
        if (!lines_peek(source->lines, &line, error))
            return false;
        *text = field_of(line).text;
        if (!line.at)
            return true;
        lines_consume(source->lines, line, 1);
        if (text->len)
            return true;
    }
}

/* A list where the records lie is entered, unless it is itself one game's list of plain moves. */
static bool starts_record(const JsonWalk *walk, char next) {
    if (next != '[')
        return next == '{' || (json_walk_in_list(walk) && next != 'n');
    char inside = first_inside(walk->lines->rest);
    return inside != '{' && inside != ']' && (json_walk_in_list(walk) || is_digit(inside));
}

static bool take_value(JsonSource *source, Span *text, int64_t *number, Error *error) {
    JsonWalk *walk = &source->walk;
    for (char next; json_walk_peek(walk, &next, error);) {
        if (!next)
            return source->found_place ||
                   fail(error,
                        "--records %s: nothing lies there; write the keys that lead to the "
                        "games with dots between them, or leave the flag out",
                        source->records.at);
        if (next != '}' && next != ']' && json_walk_is_at(walk, source->records)) {
            source->found_place = true;
            *number = source->lines->number;
            if (starts_record(walk, next))
                return json_walk_take(walk, text, error);
            source->flat.row.part +=
                next == '[' && source->lists++; /* each may be a game's moves */
        }
        if (!json_walk_step(walk, error))
            break;
    }
    return false;
}

static bool start_rows(JsonSource *source, const JsonNode *root, int64_t line, Error *error) {
    Record *row = &source->flat.row;
    if (!flattener_start(&source->flat, root, error)) {
        error->line = line;
        return false;
    }
    source->has_games |= source->flat.is_a_game;
    row->line = line;
    row->part += source->has_games;
    return true;
}

static bool note_broken_line(JsonSource *source, Span text, int64_t line) {
    const char *problem = text.at[0] != '{'              ? "the line is not a JSON object"
                          : text.at[text.len - 1] != '}' ? "the line's JSON is cut off"
                                                         : "the line is not valid JSON";
    source->broken = (Record){.line = line,
                              .part = source->flat.row.part + source->has_games,
                              .raw = text,
                              .fields = source->flat.fields,
                              .bad_quoting = true,
                              .problem = problem};
    source->flat.row.part = source->broken.part;
    return true;
}

/* Leaves `*root` NULL at the end, and for a broken line. */
static bool parse_next(JsonSource *source, const JsonNode **root, int64_t *line, Error *error) {
    ParsedLine parsed = {0};
    Span text = {0};
    if (source->by_line && !ahead_next(source->ahead, &parsed, error))
        return false;
    if (parsed.state) {
        const TreesAhead *trees = parsed.state;
        TreeAhead tree = BUFFER_ITEMS(trees->trees, TreeAhead)[parsed.number];
        *root = &BUFFER_ITEMS(trees->nodes.nodes, JsonNode)[tree.root];
        *line = parsed.line;
        source->flat.row.is_ascii = tree.is_ascii;
        return true;
    }
    if (!(source->by_line ? take_line : take_value)(source, &text, line, error))
        return false;
    if (!text.at)
        return true;
    if (source->by_line && text.at[0] != '{')
        return note_broken_line(source, text, *line);
    *root = json_tree_parse(&source->tree, text, *line, error);
    source->flat.row.is_ascii = !source->tree.decoded.len && text_is_ascii(text);
    return *root ||
           (source->by_line && source->tree.is_broken && note_broken_line(source, text, *line));
}

bool json_source_next(JsonSource *source, const Record **record, Error *error) {
    *record = &source->flat.row;
    if (source->flat.next_move)
        return flattener_advance(&source->flat, error);
    for (source->broken.problem = NULL;; source->skipped++) {
        const JsonNode *root = NULL;
        int64_t line = 0;
        if (!parse_next(source, &root, &line, error))
            return false;
        if (!root) {
            *record = source->broken.problem ? &source->broken : NULL;
            return true;
        }
        if (root->type != NODE_OBJECT || root->size > 1)
            return start_rows(source, root, line, error);
    }
}

int64_t json_source_skipped(const JsonSource *source) {
    return source->skipped;
}
