/*
 * The flattening of JSON. Any text is refused with a reason, or gives rows of UTF-8 that fit their
 * names. A line that is a sound record gives the same rows as it does inside a document.
 */
#include "pipeline/base/file_name.h"
#include "pipeline/read/json/places.h"
#include "pipeline/read/json/source.h"
#include "tests/fuzz/fuzz.h"

/* Writes each field with its name. Returns whether all of the text was sound. */
static bool flatten(Span text, JsonStyle style, const char *records, Buffer *out) {
    Error error = {0};
    Lines lines = lines_of_text(text);
    JsonColumns *columns = json_columns_new(&error);
    JsonSource *source = json_source_open(&lines, style, records, columns, &error);
    const Record *row = NULL;
    bool ok, is_sound = true;
    while ((ok = json_source_next(source, &row, &error)) && row) {
        require(row->line > 0 && row->count <= columns->names.count);
        is_sound &= !row->problem;
        for (int i = 0; i < row->count; i++) {
            Span name = columns->names.fields[i].text, value = row->fields[i].padded;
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span text = {size ? (const char *)data : "", size};
    text.len = utf8_valid_length(text);
    Buffer places = {0}, document = {0}, of_line = {0}, of_document = {0};
    Lines lines = lines_of_text(text);
    Error error = {0};
    int rivals = 0;
    json_style_of(text, size % 2);
    require(json_places_find(&lines, false, &places, &rivals, &error) ? places.len
                                                                      : (size_t)error.text[0]);
    for (size_t at = 0; at < places.len; at += strlen(places.data + at) + 1)
        flatten(text, JSON_DOCUMENT, places.data + at, &of_document);

    Span line = lines_split(&text);
    of_document.len = 0;
    buffer_printf(&document, "{\"a\": [1], \"games\": [\n%.*s]}", SPAN_ARGS(line));
    if (flatten(line, JSON_LINES, ".", &of_line) && span_starts(line, "{") &&
        line.at[line.len - 1] == '}')
        require(flatten(buffer_span(&document), JSON_DOCUMENT, "games", &of_document) &&
                span_equal(buffer_span(&of_line), buffer_span(&of_document)));
    Buffer *buffers[] = {&places, &document, &of_line, &of_document};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    return 0;
}
