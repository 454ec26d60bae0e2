/*
 * The flattening of JSON. Any text is refused with a reason, or gives rows of UTF-8 that fit their
 * names. A line that is a sound record gives the same rows as it does inside a document.
 */
#include "pipeline/base/file_name.h"
#include "pipeline/flow/log_parts.h"
#include "pipeline/read/json/tree.h"
#include "tests/fuzz/fuzz.h"

/* Writes each field with its name. Returns whether all of the text was sound. */
static bool flatten(Span text, JsonStyle style, const char *records, bool is_table, Buffer *out) {
    Error error = {0};
    Lines lines = lines_of_text(text);
    JsonColumns *columns = json_columns_new();
    JsonPlan plan = {.lines = &lines,
                     .style = style,
                     .topic_of = log_topic_of,
                     .records = records,
                     .columns = columns,
                     .is_table = is_table};
    JsonSource *source = json_source_open(&plan, &error);
    const Record *row = NULL;
    bool ok = source, is_sound = true, has_names = ok && !json_source_has_rows(source);
    while (ok && (ok = json_source_next(source, &row, &error)) && row) {
        require(row->line > 0 && (!has_names || row->count <= columns->names.count));
        is_sound &= !row->problem;
        for (int i = 0; i < row->count; i++) {
            Span name = record_text(&columns->names, i), value = row->fields[i].padded;
            require(utf8_valid_length(name) == name.len && utf8_valid_length(value) == value.len);
            buffer_printf(out, "%.*s=%.*s,", SPAN_ARGS(name), SPAN_ARGS(value));
        }
        buffer_add_char(out, '\n');
    }
    require(ok || error.text[0]);
    json_source_close(source);
    json_columns_free(columns);
    return ok && is_sound;
}

static void compare_parsers(Span text) {
    JsonTree plain = {0}, general = {0};
    Error error;
    if (json_tree_parse_plain(&plain, text))
        require(json_tree_parse(&general, text, 1, &error) && plain.nodes.len == general.nodes.len);
    json_tree_destroy(&plain);
    json_tree_destroy(&general);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span text = {size ? (const char *)data : "", size};
    text.len = utf8_valid_length(text);
    compare_parsers(text);
    Buffer document = {0}, of_line = {0}, of_document = {0};
    Ways ways = {0};
    Lines lines = lines_of_text(text);
    Error error = {0};
    JsonPlan plan = {
        .lines = &lines, .style = json_style_of(text, size % 2), .topic_of = log_topic_of};
    require(json_list_ways(&plan, size % 3, &ways, &error) ? ways.likeliest < ways_count(&ways)
                                                           : error.text[0]);
    for (int i = 0; i < ways_count(&ways); i++)
        flatten(text, JSON_DOCUMENT, flags_find(&ways_at(&ways, i)->flags, "records"),
                ways_at(&ways, i)->is_table, &of_document);
    flatten(text, JSON_DOCUMENT, ".", true, &of_document);
    ways_destroy(&ways);

    Span line = lines_split(&text);
    of_document.len = 0;
    buffer_printf(&document, "{\"a\": [1], \"games\": [\n%.*s]}", SPAN_ARGS(line));
    bool is_strict = flatten(line, JSON_DOCUMENT, ".", false, &of_line); /* and not Python's */
    of_line.len = 0;
    if (flatten(line, JSON_LINES, ".", false, &of_line) && is_strict && span_starts(line, "{") &&
        line.at[line.len - 1] == '}')
        require(flatten(buffer_span(&document), JSON_DOCUMENT, "games", false, &of_document) &&
                span_equal(buffer_span(&of_line), buffer_span(&of_document)));
    Buffer *buffers[] = {&document, &of_line, &of_document};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    return 0;
}
