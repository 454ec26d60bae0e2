#include "pipeline/read/json/left_out.h"

#include "ext/rules/move.h"
#include "pipeline/base/text.h"
#include "pipeline/read/flag_writer.h"
#include "pipeline/read/json/lists.h"
#include "pipeline/read/json/words.h"

enum { SHORTEST_TEXT = sizeof "\"X.O...X..\"" - 1, MOST_KEYS = 256 };

static void write_path(const JsonWalk *walk, Buffer *out) {
    for (size_t i = 1; i < walk->path.len; i++)
        buffer_add_char(out,
                        (char)(walk->path.data[i] == JSON_PATH_STEP ? '.' : walk->path.data[i]));
    buffer_add_text(out, walk->path.len > 1 ? "" : ".");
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

/* A square in a list of lists is, and so is a whole game as a text in a list. */
static bool is_in_game_list(const JsonWalk *walk) {
    KeyKind kind = json_key_kind(buffer_slice(&walk->path, walk->key));
    Span value = {walk->lines->rest.at, json_token_length(walk->lines->rest)};
    if (!json_walk_in_list(walk) || kind == KEY_UNPLAYED || kind == KEY_PLAYERS ||
        kind == KEY_SCORES || kind == KEY_MOVES || kind == KEY_BOARD)
        return false;
    if (value.len >= 2 && value.at[0] == '"') {
        value = (Span){value.at + 1, value.len - 2};
        if (json_text_is_play(value))
            return true;
    }
    return walk->depth > 1 && walk->open[walk->depth - 2].is_list && !span_has(value, '.') &&
           move_read(value, SHAPE_CLASSIC, &(Options){0}, NULL).action != ACTION_UNREADABLE;
}

static LeftOutValue keep_value(JsonLeftOut *left_out, const JsonWalk *walk) {
    uint32_t start = (uint32_t)left_out->paths.len;
    write_path(walk, &left_out->paths);
    return (LeftOutValue){
        {start, (uint32_t)left_out->paths.len - start}, walk->lines->number, is_in_game_list(walk)};
}

bool json_left_out_add(JsonLeftOut *left_out, const JsonWalk *walk, Span records, Error *error) {
    if (!left_out->count++) {
        write_path(walk, &left_out->first_path);
        left_out->keys = DICT_OF(LeftOutValue);
    }
    if (left_out->game.line || !walk->path.len)
        return buffer_check(&left_out->first_path, error);
    if (looks_like_a_game(walk, records) || is_in_game_list(walk)) {
        left_out->game = keep_value(left_out, walk);
    } else if (walk->key.at > 1 && left_out->keys.count < MOST_KEYS) {
        LeftOutValue *first = dict_put(&left_out->keys, buffer_slice(&walk->path, walk->key));
        if (!first)
            return fail_memory(error);
        if (!first->line)
            *first = keep_value(left_out, walk);
    }
    return buffer_check(&left_out->first_path, error) && buffer_check(&left_out->paths, error);
}

void json_left_out_write_note(const JsonLeftOut *left_out, Span records, Buffer *out) {
    if (left_out->count)
        buffer_printf(out, "left out %s value%s outside --records %s, starting with %s\n",
                      COUNTED(left_out->count), span_excerpt(records).text,
                      span_excerpt(buffer_span(&left_out->first_path)).text);
}

/* A value from what has three in four of the records' keys, whatever those mean; or NULL. */
static const LeftOutValue *find_like_records(const JsonLeftOut *left_out, const Record *names) {
    int found = -1, shared = 0, count = 0;
    for (int i = 0; names && left_out->keys.count && i < names->count; i++) {
        Span key = names->fields[i].text;
        while (span_has(key, '.'))
            span_take(&key, '.');
        int number = dict_find(&left_out->keys, key);
        count += number >= 0 || (key.len && key.at[0] != '_' && !is_digit(key.at[0]));
        shared += number >= 0;
        found = number >= 0 ? number : found;
    }
    return shared && 4 * shared >= 3 * count ? dict_value(&left_out->keys, found) : NULL;
}

int json_path_widen(Span records, Span other, Buffer *out) {
    int more = 0;
    while (records.len) {
        Span key = span_take(&records, '.');
        more -= !other.len;
        buffer_add_span(out, span_equal(key, span_take(&other, '.')) ? key : span_of("*"));
        buffer_add_text(out, records.len ? "." : "");
    }
    for (; other.len; more++)
        span_take(&other, '.');
    return more;
}

static void explain(const JsonLeftOut *left_out, const LeftOutValue *value, Span records,
                    Buffer *message, int64_t *line) {
    if (!value)
        return;
    Buffer wider = {0};
    Span path = buffer_slice(&left_out->paths, value->path);
    *line = value->line;
    buffer_printf(message,
                  "%s looks like a part of a game, but lies outside --records %s and was not "
                  "checked. If it is one, ",
                  span_excerpt(path).text, span_excerpt(records).text);
    if (json_path_widen(records, path, &wider) >= !value->is_in_game_list &&
        !span_equal(buffer_span(&wider), records) && !span_has(path, '\0')) {
        buffer_add_text(message, "take it in with");
        flag_write(message, FLAGS_SHELL, "records", buffer_span(&wider));
        buffer_add_text(message, ", or ");
    }
    buffer_add_text(message,
                    "load the file again with --append and the --records that leads to it");
    message->failed |= wider.failed;
    buffer_destroy(&wider);
}

void json_left_out_explain(const JsonLeftOut *left_out, Span records, Buffer *message,
                           int64_t *line) {
    explain(left_out, left_out->game.line ? &left_out->game : NULL, records, message, line);
}

void json_left_out_compare(const JsonLeftOut *left_out, Span records, const Record *names,
                           Buffer *message, int64_t *line) {
    explain(left_out, find_like_records(left_out, names), records, message, line);
}

void json_left_out_destroy(JsonLeftOut *left_out) {
    buffer_destroy(&left_out->first_path);
    buffer_destroy(&left_out->paths);
    dict_destroy(&left_out->keys);
}
