#include "pipeline/read/json/left_out.h"

#include "pipeline/base/text.h"
#include "pipeline/read/json/words.h"

enum { SHORTEST_TEXT = sizeof "\"X.O...X..\"" - 1 };

static void write_path(const JsonWalk *walk, Buffer *out) {
    for (size_t i = 1; i < walk->path.len; i++)
        buffer_add_char(out,
                        (char)(walk->path.data[i] == JSON_PATH_STEP ? '.' : walk->path.data[i]));
    buffer_add_text(out, out->len ? "" : ".");
}

/*
 * A list or a long text under a word for moves or a board does. So does a square or a result in
 * one of many objects, unless that object holds the records: a round may have a winner.
 */
static bool looks_like_a_game(const JsonWalk *walk, Span records) {
    KeyKind kind = json_key_kind(buffer_slice(&walk->path, walk->key));
    Span value = walk->lines->rest;
    if (kind == KEY_MOVES || kind == KEY_BOARD)
        return json_walk_in_list(walk) || json_token_length(value) >= SHORTEST_TEXT;
    if ((kind != KEY_RESULT && kind != KEY_SQUARE) || walk->depth < 2)
        return false;
    Span parent = {buffer_text(&walk->path), walk->key.at - 1}, last = parent;
    while (span_has(last, JSON_PATH_STEP))
        span_take(&last, JSON_PATH_STEP);
    bool is_one_of_many = walk->open[walk->depth - 2].is_list || json_key_form(last) < FORM_NAME;
    for (size_t len = 1; is_one_of_many && len < records.len; len++)
        if (records.at[len] == '.' && json_path_matches(parent, (Span){records.at, len}))
            return json_key_kind(span_after(records, len + 1)) == KEY_MOVES;
    return is_one_of_many && parent.len;
}

bool json_left_out_add(JsonLeftOut *left_out, const JsonWalk *walk, Span records, Error *error) {
    if (!left_out->count++)
        write_path(walk, &left_out->first_path);
    if (!left_out->game_path.len && walk->path.len && looks_like_a_game(walk, records)) {
        write_path(walk, &left_out->game_path);
        left_out->game_line = walk->lines->number;
    }
    return buffer_check(&left_out->first_path, error) && buffer_check(&left_out->game_path, error);
}

void json_left_out_write_note(const JsonLeftOut *left_out, Span records, Buffer *out) {
    if (left_out->count)
        buffer_printf(out, "left out %s value%s outside --records %s, starting with %s\n",
                      COUNTED(left_out->count), span_excerpt(records).text,
                      span_excerpt(buffer_span(&left_out->first_path)).text);
}

void json_left_out_explain(const JsonLeftOut *left_out, Span records, Buffer *message,
                           int64_t *line) {
    if (!left_out->game_path.len)
        return;
    *line = left_out->game_line;
    buffer_printf(message,
                  "%s looks like a part of a game, but lies outside --records %s and was not "
                  "checked. If it is one, give a --records that takes it in, with * for a key that "
                  "differs, or load the file again with its path and --append",
                  span_excerpt(buffer_span(&left_out->game_path)).text, span_excerpt(records).text);
}

void json_left_out_destroy(JsonLeftOut *left_out) {
    buffer_destroy(&left_out->first_path);
    buffer_destroy(&left_out->game_path);
}
