#include "pipeline/map/reading.h"

#include <inttypes.h>

bool reading_uses(const Reading *reading, int column) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (reading_has(reading, role) && columns_have(&reading->roles[role], column))
            return true;
    return columns_have(&reading->accepted, column);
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
           options_equal(&one->options, &other->options) && one->spelling == other->spelling;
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

typedef struct {
    FlagStyle style;
    Buffer *out;
    Buffer value; /* of the next flag */
} FlagList;

static void end_flag(FlagList *flags, const char *flag) {
    flag_write(flags->out, flags->style, flag, buffer_span(&flags->value));
    flags->value.len = 0;
}

static void add_flag(FlagList *flags, bool wanted, const char *flag, const char *value) {
    if (wanted)
        flag_write(flags->out, flags->style, flag, span_of(value));
}

static void write_meanings(FlagList *flags, const Meaning *meanings, int count) {
    for (int i = 0; i < count; i++) {
        buffer_printf(&flags->value, "%.*s=%s", SPAN_ARGS(meanings[i].word),
                      claim_name(meanings[i].claim));
        end_flag(flags, "result");
    }
}

static void write_roles(FlagList *flags, const Reading *reading) {
    const Request *request = reading->request;
    bool is_saved = flags->style == FLAGS_SAVED;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if ((reading_has(reading, role) && !is_saved) || request->map[role]) {
            buffer_printf(&flags->value, "%s=", role_name(role));
            write_columns(reading, &reading->roles[role], &flags->value);
            end_flag(flags, "map");
        }
    write_meanings(flags, request->results, request->result_count);
    write_meanings(flags, reading->meanings, is_saved ? 0 : reading->meaning_count);
    if (reading->accepted.count && (request->accepted || !is_saved)) {
        reading_write_column(reading, reading->accepted.first, &flags->value);
        buffer_printf(&flags->value, "=%.*s", SPAN_ARGS(reading->accepted_value));
        end_flag(flags, "accepted");
    }
    add_flag(flags, !reading->accepted.count && request->accepted, "accepted", "none");
}

/* `named` has the GIVEN_ bits of those to write even if they have their usual value. */
static void write_options(FlagList *flags, const Options *options, unsigned named) {
    add_flag(flags, options->first != FIRST_X, "first", options->first == FIRST_O ? "O" : "any");
    if (options->shape.rows) {
        buffer_printf(&flags->value, "%dx%d", options->shape.rows, options->shape.cols);
        end_flag(flags, "size");
    }
    if (options->shape.k) {
        buffer_printf(&flags->value, "%d", options->shape.k);
        end_flag(flags, "k");
    }
    if (options->has_marks) {
        buffer_printf(&flags->value, "%s/%s/%s", options->marks[MARK_X], options->marks[MARK_O],
                      options->marks[MARK_NONE]);
        end_flag(flags, "marks");
    }
    add_flag(flags, named & GIVEN_BASE, "base", options->base ? "1" : "0");
    add_flag(flags, options->letters_name_rows || options->letters_skip_i || named & GIVEN_LETTERS,
             "letters",
             options->letters_name_rows ? "rows"
             : options->letters_skip_i  ? "go"
                                        : "cols");
    add_flag(flags, options->digits_are_pairs || named & GIVEN_DIGITS, "digits",
             options->digits_are_pairs ? "pair" : "action");
    add_flag(flags, options->cols_first || named & GIVEN_ORDER, "order",
             options->cols_first ? "cols" : "rows");
    add_flag(flags, options->from_bottom || named & GIVEN_ORIGIN, "origin",
             options->from_bottom ? "bottom" : "top");
}

void reading_write(const Reading *reading, FlagStyle style, Buffer *out) {
    const Request *request = reading->request;
    FlagList flags = {.style = style, .out = out};
    bool is_saved = style == FLAGS_SAVED;
    if (request->dialect.has_skip || (!is_saved && reading->skip)) {
        buffer_printf(&flags.value, "%" PRId64, reading->skip);
        end_flag(&flags, "skip");
    }
    add_flag(&flags, !reading->source_has_names && (request->header || !is_saved),
             reading->header ? "header" : "no-header", "");
    write_roles(&flags, reading);
    if (is_saved)
        write_options(&flags, &request->options, request->given);
    else
        write_options(&flags, &reading->options,
                      (request->given & ~(unsigned)GIVEN_BASE) |
                          (reading_has_moves(reading) ? GIVEN_BASE : 0));
    add_flag(&flags, request->spelling || (reading->spelling > SPELLING_ACTIONS && !is_saved),
             "spelling", spelling_name(reading->spelling));
    add_flag(&flags, request->as_given, "as-given", "");
    out->failed |= flags.value.failed;
    buffer_destroy(&flags.value);
}

const char *reading_shape_name(const Reading *reading) {
    if (reading_is_stepwise(reading))
        return reading->accepted.count ? "a row an attempt" : "a row a move";
    return reading_has_play(reading) ? "a row a game" : "results alone";
}
