/*
 * Patterns, with the text after a NUL. Any text is refused with a reason or gives rows, and a match
 * of one line agrees with a matcher that tries every length for every hole.
 */
#include "pipeline/read/text/pattern.h"
#include "pipeline/base/file_name.h"
#include "pipeline/flow/log_parts.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_TRIED_HOLES = 4, LONGEST_TRIED = 40 };

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MOST_TRIED_HOLES
static bool try_all(Span pattern, Span line, Span *taken) {
    while (pattern.len && pattern.at[0] != '{') {
        if (!line.len || line.at[0] != pattern.at[0])
            return false;
        pattern = span_after(pattern, 1);
        line = span_after(line, 1);
    }
    if (!pattern.len)
        return !line.len;
    span_take(&pattern, '}');
    for (*taken = (Span){line.at, 0}; taken->len <= line.len; taken->len++)
        if (try_all(pattern, span_after(line, taken->len), taken + 1))
            return true;
    return false;
}

/* Each byte stands for a letter or a hole, so that most inputs are sound and many match. */
static void compare_matchers(Span shape, Span text) {
    Buffer written = {0}, line = {0};
    int holes = 0;
    for (size_t i = 0; i < shape.len && i < LONGEST_TRIED; i++) {
        bool is_hole = shape.at[i] % 3 == 0 && holes < MOST_TRIED_HOLES &&
                       (!written.len || written.data[written.len - 1] != '}');
        buffer_add_text(&written, is_hole ? "{h}" : shape.at[i] & 1 ? "a" : "b");
        holes += is_hole;
    }
    for (size_t i = 0; i < text.len && i < LONGEST_TRIED; i++)
        buffer_add_char(&line, text.at[i] & 1 ? 'a' : 'b');
    Pattern pattern;
    Dict names = DICT_OF(char);
    Error error;
    Capture captures[MOST_TRIED_HOLES];
    Span taken[MOST_TRIED_HOLES], whole = span_of(buffer_text(&line));
    if (pattern_compile(&pattern, buffer_text(&written), &names, &error)) {
        bool matches = try_all(buffer_span(&written), whole, taken);
        require(pattern_match(&pattern, &whole, captures) == (matches ? holes : -1));
        for (int i = 0; matches && i < holes; i++)
            require(captures[i].text.at == taken[i].at && captures[i].text.len == taken[i].len);
    }
    pattern_destroy(&pattern);
    dict_destroy(&names);
    buffer_destroy(&written);
    buffer_destroy(&line);
}

static void read_rows(const Dialect *dialect, Span text) {
    Error error = {0};
    Lines lines = lines_of_text(text);
    PatternSource *source = pattern_source_open(dialect, text, log_topic_of, &error);
    const Record *row = NULL;
    bool ok = source;
    if (ok)
        pattern_source_restart(source, &lines);
    for (int64_t last = 0; ok && (ok = pattern_source_next(source, &row, &error)) && row;
         last = row->line) {
        require(row->line > last &&
                row->count == (row->problem ? 0 : pattern_source_names(source)->count));
        for (int i = 0; i < row->count; i++)
            require(!row->fields[i].text.len ||
                    utf8_valid_length(row->fields[i].text) == row->fields[i].text.len);
    }
    require(ok ? !lines.rest.len : error.text[0]);
    pattern_source_close(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Span text = {size ? (const char *)data : "", size};
    text.len = utf8_valid_length(text);
    Span patterns = span_take(&text, '\0');
    compare_matchers(patterns, text);

    Buffer copy = {0};
    Flags all = {0}, with_roles = {0};
    Dialect dialect = {0};
    Error error;
    buffer_add_span(&copy, patterns);
    buffer_add_char(&copy, '\0');
    bool ok = true;
    for (char *rest = copy.data; ok && rest;)
        ok = dialect_set(&dialect, "pattern", strsep(&rest, "\n"), &error);
    if (ok)
        read_rows(&dialect, text);
    pattern_suggest(text, log_topic_of, &all, &with_roles);
    for (FlagItem flag = {0}; flags_next(&with_roles, &flag);)
        require(dialect_set(&(Dialect){0}, flag.name, flag.value, &error));
    buffer_destroy(&copy);
    flags_destroy(&all);
    flags_destroy(&with_roles);
    return 0;
}
