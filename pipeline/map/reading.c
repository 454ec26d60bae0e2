#include "pipeline/map/reading.h"

#include <inttypes.h>

#include "pipeline/base/text.h"

bool reading_uses(const Reading *reading, int column) {
    for (int role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < reading->roles[role].count; i++)
            if (reading->roles[role].at[i] == column)
                return true;
    return column == reading->accepted_column;
}

static bool name_is_safe(const Reading *reading, int column) {
    Span name = reading_name(reading, column);
    if (!name.len || name.len > 40 || is_digit(name.at[0]) || name.at[0] == '@')
        return false;
    for (size_t i = 0; i < name.len; i++)
        if ((unsigned char)name.at[i] < ' ' || span_has(span_of("+=.\x7f"), name.at[i]))
            return false;
    for (int other = 0; other < reading->header->count; other++)
        if (other != column && span_alike(reading_name(reading, other), name))
            return false;
    return true;
}

void reading_write_column(const Reading *reading, int column, Buffer *out) {
    if (name_is_safe(reading, column))
        buffer_add_span(out, reading_name(reading, column));
    else
        buffer_printf(out, "@%d", column + 1);
}

static void write_columns(const Reading *reading, const Columns *columns, Buffer *out) {
    for (int i = 0; i < columns->count;) {
        int last = i;
        int step = i + 1 < columns->count && columns->at[i + 1] < columns->at[i] ? -1 : 1;
        while (last + 1 < columns->count && columns->at[last + 1] == columns->at[last] + step)
            last++;
        buffer_add_text(out, i ? "+" : "");
        reading_write_column(reading, columns->at[i], out);
        if (last - i >= 2) {
            buffer_add_text(out, "..");
            reading_write_column(reading, columns->at[last], out);
            i = last;
        }
        i++;
    }
}

typedef struct {
    FlagStyle style;
    Buffer *out;
    Buffer value;
    bool started;
} Writer;

/* Writes a flag with the value gathered so far, if any. */
static void write_flag(Writer *writer, const char *flag) {
    flag_write(writer->out, writer->style, flag, buffer_span(&writer->value));
    writer->value.len = 0;
    writer->started = true;
}

static void write_text(Writer *writer, const char *flag, const char *value) {
    buffer_add_text(&writer->value, value);
    write_flag(writer, flag);
}

static void write_dialect(Writer *writer, const Reading *reading) {
    const Request *request = reading->request;
    bool shell = writer->style == FLAGS_SHELL;
    if (request->dialect.has_skip || (shell && reading->skip)) {
        buffer_printf(&writer->value, "%" PRId64, reading->skip);
        write_flag(writer, "skip");
    }
    write_flag(writer, reading->header ? "header" : "no-header");
}

static void write_roles(Writer *writer, const Reading *reading) {
    const Request *request = reading->request;
    bool only_given = reading->roles_are_guesses && writer->style == FLAGS_SAVED;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if ((reading_has(reading, role) && !only_given) || request->map[role]) {
            buffer_printf(&writer->value, "%s=", role_name(role));
            write_columns(reading, &reading->roles[role], &writer->value);
            write_flag(writer, "map");
        }
    for (int i = 0; i < request->result_count; i++) {
        buffer_printf(&writer->value, "%.*s=%s", SPAN_ARGS(request->results[i].word),
                      claim_name(request->results[i].claim));
        write_flag(writer, "result");
    }
    if (reading->accepted_column != NO_COLUMN) {
        reading_write_column(reading, reading->accepted_column, &writer->value);
        buffer_printf(&writer->value, "=%.*s", SPAN_ARGS(reading->accepted_value));
        write_flag(writer, "accepted");
    } else if (request->accepted) {
        write_text(writer, "accepted", "none");
    }
}

static void write_options(Writer *writer, const Reading *reading) {
    const Options *options = &reading->options;
    if (options->first != FIRST_X)
        write_text(writer, "first", options->first == FIRST_O ? "O" : "any");
    if (options->shape.rows) {
        buffer_printf(&writer->value, "%dx%d", options->shape.rows, options->shape.cols);
        write_flag(writer, "size");
    }
    if (options->shape.k) {
        buffer_printf(&writer->value, "%d", options->shape.k);
        write_flag(writer, "k");
    }
    if (options->has_marks) {
        buffer_printf(&writer->value, "%s/%s/%s", options->marks[MARK_X], options->marks[MARK_O],
                      options->marks[MARK_NONE]);
        write_flag(writer, "marks");
    }
    if (reading_has_moves(reading) && !(reading->base_is_a_guess && writer->style == FLAGS_SAVED))
        write_text(writer, "base", options->base ? "1" : "0");
    if (options->letters_name_rows || reading->request->has_letters)
        write_text(writer, "letters", options->letters_name_rows ? "rows" : "cols");
    if (reading->request->spelling || reading->spelling > SPELLING_ACTIONS)
        write_text(writer, "spelling", spelling_name(reading->spelling));
}

void reading_write(const Reading *reading, FlagStyle style, Buffer *out) {
    Writer writer = {.style = style, .out = out};
    write_dialect(&writer, reading);
    write_roles(&writer, reading);
    write_options(&writer, reading);
    out->failed |= writer.value.failed;
    buffer_destroy(&writer.value);
}

const char *reading_shape_name(const Reading *reading) {
    if (reading->stepwise)
        return reading->accepted_column == NO_COLUMN ? "a row a move" : "a row an attempt";
    return reading_has_play(reading) ? "a row a game" : "results alone";
}
