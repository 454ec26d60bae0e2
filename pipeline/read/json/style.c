/* Tells JSON, and JSON Lines, from other text. */
#include "pipeline/read/json/source.h"
#include "pipeline/read/json/tree.h"
#include "pipeline/read/record.h"

enum { LINES_SEEN = 50 };

/* JSON under a comment or a Markdown fence is still taken for JSON, so that its fault is named. */
static Span after_remarks(Span text) {
    while (span_starts(text, "//") || span_starts(text, "```") || span_starts(text, "#")) {
        lines_split(&text);
        text = span_trim(text);
    }
    return text;
}

Span json_line_value(Span line) {
    line = field_of(line).text;
    line.len -= line.len > 2 && line.at[line.len - 1] == ',';
    return line;
}

/* Counts the first lines that are not blank, and those that are one list, or else one object. */
static int count_lines(Span text, int *values) {
    bool wants_lists = span_starts(text, "[");
    int lines = 0;
    while (text.len && lines < LINES_SEEN) {
        Span line = lines_split(&text), value = json_line_value(line);
        lines += value.len > 0;
        if (!wants_lists && span_starts(line, "{"))
            *values += value.at[value.len - 1] == '}' && is_quote(json_first_inside(value).at[0]);
        else if (wants_lists && span_starts(line, "["))
            *values += json_value_length(value) == value.len && value.at[value.len - 1] == ']';
    }
    return lines;
}

/* A line of CSV may be a list that is no JSON, such as [4 0 8] or [a1, b2]. */
static bool starts_with_a_list(Span text) {
    JsonTree tree = {.takes_python = true};
    Error unused;
    bool is_list = json_tree_parse(&tree, json_line_value(lines_split(&text)), 1, &unused);
    json_tree_destroy(&tree);
    return is_list;
}

JsonStyle json_style_of(Span start, bool is_named_json) {
    Span text = after_remarks(text_trim(start));
    int values = 0, lines = count_lines(text, &values);
    bool are_lines = lines > 1 && 2 * values >= lines;
    if (!span_starts(text, "[")) {
        bool is_object =
            span_starts(text, "{") && (is_named_json || span_starts(json_first_inside(text), "\""));
        return are_lines ? JSON_LINES : is_object ? JSON_DOCUMENT : NOT_JSON;
    }
    Span inside = json_first_inside(text);
    bool is_nested = span_starts(inside, "["), is_list = are_lines && starts_with_a_list(text);
    bool is_spread = text.len > 1 && (text.at[1] == '\n' || text.at[1] == '\r');
    bool holds_objects = span_starts(is_nested ? json_first_inside(inside) : inside, "{");
    bool is_one_list = is_named_json
                           ? lines == 1 || is_nested || (text.len > 1 && is_space(text.at[1]))
                           : lines == 1 && is_nested && !json_starts_a_game(text, false);
    return is_list && !(span_starts(inside, "{") && span_starts(json_first_inside(inside), "\""))
               ? JSON_LINES
           : is_spread || holds_objects || is_one_list ? JSON_DOCUMENT
                                                       : NOT_JSON;
}
