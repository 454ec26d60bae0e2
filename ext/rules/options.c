#include "ext/rules/options.h"

#include <stdio.h>

static bool read_side(Span text, uint8_t *side) {
    int64_t value = 0;
    if (!span_whole(text, &value) || value < 1 || value > BOARD_MAX_SIDE)
        return false;
    *side = (uint8_t)value;
    return true;
}

static bool set_first(Options *options, Span value) {
    options->first = span_is(value, "x") ? FIRST_X : span_is(value, "o") ? FIRST_O : FIRST_ANY;
    return span_is_any(value, "x|o|any");
}

static bool set_size(Options *options, Span value) {
    Span rows = span_take(&value, span_has(value, 'X') ? 'X' : 'x');
    return read_side(rows, &options->shape.rows) && read_side(value, &options->shape.cols);
}

static bool set_k(Options *options, Span value) {
    return read_side(value, &options->shape.k);
}

/* Reads "a/b/c", of which only the last may be empty, into the three places. */
static bool set_spellings(Span value, char *first, char *second, char *third) {
    if (span_count(value, '/') != 2 || span_has(value, '\0'))
        return false;
    char *places[] = {first, second, third};
    Span spellings[3];
    for (int i = 0; i < 3; i++)
        spellings[i] = span_take(&value, '/');
    for (int i = 0; i < 3; i++) {
        if (spellings[i].len >= OPTIONS_MARK_SIZE ||
            span_alike(spellings[i], spellings[(i + 1) % 3]))
            return false;
        snprintf(places[i], OPTIONS_MARK_SIZE, "%.*s", SPAN_ARGS(spellings[i]));
    }
    return spellings[0].len && spellings[1].len;
}

static bool set_marks(Options *options, Span value) {
    options->has_marks = true;
    return set_spellings(value, options->marks[MARK_X], options->marks[MARK_O],
                         options->marks[MARK_NONE]);
}

static bool set_results(Options *options, Span value) {
    options->has_results = true;
    return set_spellings(value, options->results[0], options->results[1], options->results[2]);
}

static bool set_base(Options *options, Span value) {
    options->base = span_is(value, "1");
    return span_is_any(value, "0|1");
}

static bool set_letters(Options *options, Span value) {
    options->letters_name_rows = span_is(value, "rows");
    options->letters_skip_i = span_is(value, "go");
    return span_is_any(value, "rows|cols|go");
}

static bool set_digits(Options *options, Span value) {
    options->digits_are_pairs = span_is(value, "pair");
    return span_is_any(value, "action|pair");
}

static bool set_order(Options *options, Span value) {
    options->cols_first = span_is(value, "cols");
    return span_is_any(value, "rows|cols");
}

static bool set_origin(Options *options, Span value) {
    options->from_bottom = span_is(value, "bottom");
    return span_is_any(value, "top|bottom");
}

static bool set_planes(Options *options, Span value) {
    options->planes_last = span_is(value, "last");
    return span_is_any(value, "first|last");
}

static const struct {
    const char *key;
    bool (*set)(Options *, Span);
    const char *wanted;
} KEYS[] = {
    {"first", set_first, "X, O or any"},
    {"size", set_size, "ROWSxCOLS, each from 1 to 26"},
    {"k", set_k, "a number from 1 to 26"},
    {"marks", set_marks, "three different spellings, of X, O and blank, as in 1/0/-1"},
    {"results", set_results, "three different spellings, of X, O and a draw, as in 1/0/0.5"},
    {"base", set_base, "0 or 1"},
    {"letters", set_letters, "cols, rows or go"},
    {"digits", set_digits, "action or pair"},
    {"order", set_order, "rows or cols"},
    {"origin", set_origin, "top or bottom"},
    {"planes", set_planes, "first or last"},
};

bool options_set(Options *options, Span key, Span value, Why *why) {
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (span_is(key, KEYS[i].key))
            return KEYS[i].set(options, value) ||
                   why_not(why, "%s must be %s, not '%s'", KEYS[i].key, KEYS[i].wanted,
                           span_excerpt(value).text);
    return why_not(
        why,
        "unknown option '%s'; the options are first, size, k, marks, results, base, letters, "
        "digits, order, origin and planes",
        span_excerpt(key).text);
}

bool options_read(Span text, Options *options, Why *why) {
    *options = (Options){0};
    for (text = span_trim(text); text.len; text = span_trim(text)) {
        Span word = {text.at, 0};
        while (word.len < text.len && !is_space(text.at[word.len]))
            word.len++;
        text = span_after(text, word.len);
        Span key = span_take(&word, '=');
        if (!options_set(options, key, word, why))
            return false;
    }
    return true;
}

bool options_equal(const Options *one, const Options *other) {
    for (int mark = 0; one->has_marks && mark < 3; mark++)
        if (strcmp(one->marks[mark], other->marks[mark]) != 0)
            return false;
    return one->first == other->first && shape_equal(one->shape, other->shape) &&
           one->base == other->base && one->letters_name_rows == other->letters_name_rows &&
           one->letters_skip_i == other->letters_skip_i &&
           one->digits_are_pairs == other->digits_are_pairs &&
           one->cols_first == other->cols_first && one->from_bottom == other->from_bottom &&
           one->planes_last == other->planes_last && one->has_marks == other->has_marks;
}

bool options_shape(const Options *options, Shape *shape, Why *why) {
    *shape = options->shape;
    if (!shape->rows)
        shape->rows = shape->cols = 3;
    if (!shape->k && shape->rows == 3 && shape->cols == 3)
        shape->k = 3;
    return shape->k || why_not(why, "a %dx%d board needs k, the number of marks in a row that win",
                               shape->rows, shape->cols);
}

void options_write_rules(Shape shape, bool o_starts, char *text) {
    if (shape_is_classic(shape))
        snprintf(text, RULES_TEXT_SIZE, "%s", o_starts ? "first=O" : "");
    else
        snprintf(text, RULES_TEXT_SIZE, "%ssize=%dx%d k=%d", o_starts ? "first=O " : "", shape.rows,
                 shape.cols, shape.k);
}
