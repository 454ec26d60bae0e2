#include "pipeline/map/reading.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/map/vocabulary.h"

bool columns_have(const Columns *columns, int column) {
    if (!columns->at)
        return column >= columns->first &&
               (columns->until || column < columns->first + columns->count);
    for (int i = 0; i < columns->count; i++)
        if (columns->at[i] == column)
            return true;
    return false;
}

bool columns_equal(const Columns *one, const Columns *other) {
    bool equal = one->count == other->count && one->until == other->until;
    for (int i = 0; equal && i < one->count; i++)
        equal = columns_at(one, i) == columns_at(other, i);
    return equal;
}

Columns columns_list(ColumnLists *lists, const int16_t *at, int count) {
    int length = 1;
    while (length < count && at[length] == at[0] + length)
        length++;
    if (length >= count)
        return count ? columns_run(at[0], count) : (Columns){0};
    int16_t **list = buffer_push(&lists->all, sizeof *list);
    *list = memory_new((size_t)count * sizeof *at);
    return (Columns){(int16_t)count, at[0], 0, memcpy(*list, at, (size_t)count * sizeof *at)};
}

void column_lists_destroy(ColumnLists *lists) {
    for (int i = 0; i < BUFFER_COUNT(lists->all, int16_t *); i++)
        free(BUFFER_ITEMS(lists->all, int16_t *)[i]);
    buffer_destroy(&lists->all);
}

bool reading_uses(const Reading *reading, int column) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (reading_has(reading, role) && columns_have(&reading->roles[role], column))
            return true;
    return columns_have(&reading->accepted, column);
}

/* 1.0 is 1, and 0,5 is 0.50. */
static bool same_number(Span a, Span b) {
    int64_t x = 0, y = 0;
    if (span_whole(a, &x))
        return span_whole(b, &y) && x == y;
    return span_is_any(a, HALVES) && span_is_any(b, HALVES);
}

/* The one whose word is this text, but for case, a full stop or how a number is written. */
static const Meaning *find_meaning(Span text, const Meaning *meanings, int count) {
    for (int i = 0; i < count; i++)
        if (span_alike(text, meanings[i].word))
            return &meanings[i];
    for (int i = 0; i < count; i++)
        if (span_alike(without_stops(text), without_stops(meanings[i].word)) ||
            same_number(text, meanings[i].word))
            return &meanings[i];
    return NULL;
}

const Meaning *reading_find_meaning(const Reading *reading, Span text) {
    const Meaning *given =
        find_meaning(text, reading->request->results, reading->request->result_count);
    return given ? given : find_meaning(text, reading->meanings, reading->meaning_count);
}

bool reading_equal(const Reading *one, const Reading *other) {
    for (int role = 0; role < ROLE_COUNT; role++)
        if (!columns_equal(&one->roles[role], &other->roles[role]))
            return false;
    for (const Meaning *ours = one->meanings; ours < one->meanings + one->meaning_count; ours++) {
        const Meaning *theirs = other->meanings, *end = theirs + other->meaning_count;
        while (theirs < end &&
               (ours->claim != theirs->claim || !span_alike(ours->word, theirs->word)))
            theirs++;
        if (theirs == end)
            return false;
    }
    return one->meaning_count == other->meaning_count &&
           columns_equal(&one->accepted, &other->accepted) &&
           span_equal(one->accepted_value, other->accepted_value) &&
           options_equal(&one->options, &other->options) && one->spelling == other->spelling &&
           one->view_is_movers == other->view_is_movers;
}

static bool name_is_safe(const Reading *reading, int column) {
    Span name = reading_name(reading, column);
    if (!name.len || name.len > 40 || is_digit(name.at[0]) || span_has(span_of("@."), name.at[0]) ||
        name.at[name.len - 1] == '.' || memmem(name.at, name.len, "..", 2))
        return false;
    for (size_t i = 0; i < name.len; i++)
        if ((unsigned char)name.at[i] < ' ' || span_has(span_of("+=\x7f"), name.at[i]))
            return false;
    for (int other = 0; reading->header && other < reading->header->count; other++)
        if (other != column && span_alike(reading_name(reading, other), name))
            return false;
    return true;
}

void reading_write_column(const Reading *reading, int column, Buffer *out) {
    if (column >= FIRST_CONSTANT_COLUMN || name_is_safe(reading, column))
        buffer_add_span(out, reading_name(reading, column));
    else
        buffer_printf(out, "@%d", column + (column >= 0));
}

static void write_columns(const Reading *reading, const Columns *columns, Buffer *out) {
    for (int i = 0; i < columns->count; i++) {
        int last = i,
            step = i + 1 < columns->count && columns_at(columns, i + 1) < columns_at(columns, i)
                       ? -1
                       : 1;
        while (last + 1 < columns->count &&
               columns_at(columns, last + 1) == columns_at(columns, last) + step)
            last++;
        buffer_add_text(out, i ? "+" : "");
        reading_write_column(reading, columns_at(columns, i), out);
        if (last - i >= 2 || columns->until) {
            buffer_add_text(out, "..");
            reading_write_column(reading,
                                 columns->until ? columns->until : columns_at(columns, last), out);
            i = last;
        }
    }
}

static void add_meanings(Flags *flags, const Meaning *meanings, int count) {
    for (int i = 0; i < count; i++)
        flags_printf(flags, "result", "%.*s=%s", SPAN_ARGS(meanings[i].word),
                     claim_name(meanings[i].claim));
}

static void add_roles(Flags *flags, const Reading *reading) {
    const Request *request = reading->request;
    Buffer columns = {0};
    for (Role role = 0; role < ROLE_COUNT; role++, columns.len = 0)
        if (reading_has(reading, role) || request->map[role]) {
            write_columns(reading, &reading->roles[role], &columns);
            flags_printf(flags, "map", "%s=%s", role_name(role), buffer_text(&columns));
        }
    add_meanings(flags, request->results, request->result_count);
    add_meanings(flags, reading->meanings, reading->meaning_count);
    if (reading->accepted.count) {
        reading_write_column(reading, reading->accepted.first, &columns);
        flags_printf(flags, "accepted", "%s=%.*s", buffer_text(&columns),
                     SPAN_ARGS(reading->accepted_value));
    } else if (request->accepted) {
        flags_printf(flags, "accepted", "none");
    }
    buffer_destroy(&columns);
}

/* `named` has the GIVEN_ bits of those to add even if they have their usual value. */
static void add_options(Flags *flags, const Options *options, bool view_is_movers, unsigned named) {
    const struct {
        const char *flag;
        unsigned bit;
        bool is_unusual;
        const char *usual, *unusual;
    } CHOICES[] = {
        {"base", GIVEN_BASE, options->base, "0", "1"},
        {"letters", GIVEN_LETTERS, options->letters_name_rows || options->letters_skip_i, "cols",
         options->letters_name_rows ? "rows" : "go"},
        {"digits", GIVEN_DIGITS, options->digits_are_pairs, "action", "pair"},
        {"order", GIVEN_ORDER, options->cols_first, "rows", "cols"},
        {"origin", GIVEN_ORIGIN, options->from_bottom, "top", "bottom"},
        {"planes", GIVEN_PLANES, options->planes_last, "first", "last"},
        {"view", GIVEN_VIEW, view_is_movers, "fixed", "mover"},
    };
    if (named & GIVEN_FIRST)
        flags_add(flags, "first", span_of((const char *[]){"X", "O", "any"}[options->first]));
    if (options->shape.rows)
        flags_printf(flags, "size", "%dx%d", options->shape.rows, options->shape.cols);
    if (options->shape.k)
        flags_printf(flags, "k", "%d", options->shape.k);
    if (options->has_marks)
        flags_printf(flags, "marks", "%s/%s/%s", options->marks[MARK_X], options->marks[MARK_O],
                     options->marks[MARK_NONE]);
    for (int i = 0; i < COUNT_OF(CHOICES); i++)
        if (CHOICES[i].is_unusual || named & CHOICES[i].bit)
            flags_add(flags, CHOICES[i].flag,
                      span_of(CHOICES[i].is_unusual ? CHOICES[i].unusual : CHOICES[i].usual));
}

static void add_flags(const Reading *reading, unsigned named, Flags *flags) {
    const Request *request = reading->request;
    if (request->dialect.has_skip || reading->skip)
        flags_printf(flags, "skip", "%" PRId64, reading->skip);
    if (!reading->source_has_names)
        flags_add(flags, reading->header ? "header" : "no-header", (Span){0});
    add_roles(flags, reading);
    add_options(flags, &reading->options, reading->view_is_movers,
                named | (request->given & ~(unsigned)GIVEN_BASE) |
                    (reading_has_moves(reading) ? GIVEN_BASE : 0));
    if (request->spelling || reading->spelling > SPELLING_ACTIONS)
        flags_add(flags, "spelling", span_of(spelling_name(reading->spelling)));
    if (request->as_given)
        flags_add(flags, "as-given", (Span){0});
}

void reading_add_flags(const Reading *reading, Flags *flags) {
    add_flags(reading, 0, flags);
}

void reading_add_changes(const Reading *from, const Reading *to, Flags *flags) {
    Flags old = {0}, new = {0};
    unsigned all = ~(unsigned)(GIVEN_FIRST | GIVEN_BASE);
    add_flags(from, all, &old);
    add_flags(to, all, &new);
    for (FlagItem flag = {0}; flags_next(&new, &flag);)
        if (!flags_have(&old, flag) && !flags_have(flags, flag))
            flags_add(flags, flag.name, span_of(flag.value));
    bool has_other_play = false;
    for (Role role = 0; role < ROLE_COUNT; role++)
        has_other_play |=
            role_is_of_play(role) && reading_has(to, role) && !reading_has(from, role);
    for (Role role = 0; role < ROLE_COUNT && !has_other_play; role++)
        if (reading_has(from, role) && !reading_has(to, role))
            flags_printf(flags, "map", "%s=", role_name(role));
    if (from->accepted.count && !to->accepted.count)
        flags_printf(flags, "accepted", "none");
    flags_destroy(&old);
    flags_destroy(&new);
}

const char *reading_shape_name(const Reading *reading) {
    if (reading_is_stepwise(reading))
        return reading->accepted.count ? "a row an attempt" : "a row a move";
    return reading_has_play(reading) ? "a row a game" : "results alone";
}
