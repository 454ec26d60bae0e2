#include "pipeline/map/row.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "ext/rules/board_read.h"
#include "ext/rules/cells.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"

void row_destroy(Row *row) {
    for (int role = 0; role < ROLE_COUNT; role++)
        buffer_destroy(&row->texts[role]);
    buffer_destroy(&row->extra);
    buffer_destroy(&row->scratch);
    buffer_destroy(&row->extra_keys);
    buffer_destroy(&row->columns);
}

void row_start(Row *row, const Record *record) {
    row->record = record;
    row->problem[0] = '\0';
    if (record->bad_quoting)
        row_refuse(row, "a quote in it is stray or never closed; remove it, or double it inside a "
                        "quoted field");
}

bool row_check(const Row *row, Error *error) {
    const Buffer *texts = row->texts;
    bool failed = row->extra.failed | row->scratch.failed | row->extra_keys.failed |
                  row->columns.failed | texts[ROLE_GAME].failed | texts[ROLE_X].failed |
                  texts[ROLE_O].failed | texts[ROLE_PLAYER].failed | texts[ROLE_FIRST].failed |
                  texts[ROLE_RESULT].failed;
    return !failed || fail_memory(error);
}

void row_refuse(Row *row, const char *format, ...) {
    if (row->problem[0])
        return;
    va_list args;
    va_start(args, format);
    size_t len = 0;
    if (row->record->count != row->reading->width && !row->record->bad_quoting)
        len = (size_t)snprintf(row->problem, sizeof row->problem, "it has %d field%s, not %d, and ",
                               row->record->count, plural(row->record->count), row->reading->width);
    vsnprintf(row->problem + len, sizeof row->problem - len, format, args);
    va_end(args);
}

/* Adds "4" for "4.0", in a column that was saved that way throughout. */
static bool add_undone_decimal(Row *row, Role role, Span text) {
    int64_t value = 0;
    if (!row->reading->as_decimals[role] || !span_whole(text, &value) || value >= SPAN_HUGE ||
        value <= -SPAN_HUGE)
        return false;
    buffer_printf(&row->texts[role], "%" PRId64, value);
    return true;
}

Span row_id(Row *row) {
    const Columns *columns = &row->reading->roles[ROLE_GAME];
    if (columns->count <= 1 && !row->reading->as_decimals[ROLE_GAME])
        return row_text(row, ROLE_GAME);
    Buffer *id = &row->texts[ROLE_GAME];
    id->len = 0;
    for (int i = 0; i < columns->count; i++) {
        Span part = record_text(row->record, columns->at[i]);
        buffer_add_text(id, i ? "/" : "");
        if (!add_undone_decimal(row, ROLE_GAME, part))
            buffer_add_span(id, part);
    }
    return row_text(row, ROLE_GAME).len ? buffer_span(id) : (Span){0};
}

Span row_clean_name(Row *row, Role role, Span text) {
    row->texts[role].len = 0;
    if (!add_undone_decimal(row, role, text))
        text_add_name(&row->texts[role], text);
    return buffer_span(&row->texts[role]);
}

static bool read_cells(Row *row, const Columns *columns, Board *board) {
    Cells cells = {.options = &row->reading->options, .cells = board->cells};
    Why why;
    board->shape = row->reading->shape;
    for (int i = 0; i < columns->count; i++) {
        Span text = record_text(row->record, columns->at[i]);
        if (!cells_add(&cells, text)) {
            row_refuse(row, "'%s', in field %d, is not a known mark; correct it, or give --marks",
                       span_excerpt(text).text, columns->at[i] + 1);
            return false;
        }
    }
    if (cells_agree(&cells, &why))
        return true;
    row_refuse(row, "its board cannot be read: %s", why.text);
    return false;
}

/* A board whose blanks are spaces, less the padding that the row's other fields have. */
static Span without_row_padding(const Record *record, int column) {
    size_t left = 0, right = 0;
    for (int i = 0; i < record->count; i++) {
        Field other = record->fields[i];
        if (i == column)
            continue;
        size_t before =
            other.text.len ? (size_t)(other.text.at - other.padded.at) : (other.padded.len + 1) / 2;
        size_t after = other.padded.len - other.text.len - before;
        left = before > left ? before : left;
        right = after > right ? after : right;
    }
    Span text = record->fields[column].padded;
    for (; left && text.len && text.at[0] == ' '; left--)
        text = span_after(text, 1);
    for (; right && text.len && text.at[text.len - 1] == ' '; right--)
        text.len--;
    return text;
}

bool row_read_board_field(const Record *record, int column, const Options *options, Board *board,
                          Why *why) {
    Field field = record->fields[column];
    if (board_read(field.padded, options, board, why))
        return true;
    return field.padded.len != field.text.len &&
           (board_read(without_row_padding(record, column), options, board, NULL) ||
            board_read(field.text, options, board, NULL));
}

bool row_board(Row *row, Role role, const Options *options, Board *board) {
    const Columns *columns = &row->reading->roles[role];
    if (columns->count > 1)
        return read_cells(row, columns, board);
    if (!columns->count || columns->at[0] >= row->record->count)
        return false;
    Field field = row->record->fields[columns->at[0]];
    Why why;
    if (field.padded.len && row_read_board_field(row->record, columns->at[0], options, board, &why))
        return true;
    if (field.text.len && !span_is_null(field.text))
        row_refuse(row, "its board '%s' cannot be read: %s", span_excerpt(field.padded).text,
                   why.text);
    return false;
}

bool row_has_blank_board(const Row *row) {
    static const Role BOARDS[] = {ROLE_BOARD, ROLE_BEFORE, ROLE_AFTER};
    for (int i = 0; i < COUNT_OF(BOARDS); i++) {
        const Columns *columns = &row->reading->roles[BOARDS[i]];
        if (columns->count > 1 || (columns->count && columns->at[0] < row->record->count &&
                                   row->record->fields[columns->at[0]].padded.len >= CLASSIC_CELLS))
            return true;
    }
    return false;
}

bool row_hand_on_alone(const Row *row, EntrySink sink, void *context, Error *error) {
    Turn turn = {
        .line = row->record->line, .raw = row->record->raw, .problem = span_of(row->problem)};
    return sink(context, &(Entry){.shape = SHAPE_CLASSIC, .turns = &turn, .turn_count = 1}, error);
}

bool row_read_first(Span text, const Reading *reading, Entry *entry) {
    entry->first = reading->options.first;
    entry->first_is_logged = false;
    if (!text.len || span_is_null(text))
        return true;
    bool x = span_alike(text, entry->players[0]), o = span_alike(text, entry->players[1]);
    if (x && o) /* a player against itself */
        return true;
    int mark = text.len == 1 ? (int)mark_of_letter(text.at[0]) : MARK_NONE;
    if (!mark)
        mark = x ? MARK_X : o ? MARK_O : cell_read(text, &reading->options);
    if (mark <= 0)
        return false;
    entry->first = first_of((Mark)mark);
    entry->first_is_logged = true;
    return true;
}

static void add_key(Row *row, int column, Buffer *out) {
    Span name = reading_name(row->reading, column);
    bool taken = false;
    for (int other = 0; other < column && name.len && !taken; other++)
        taken = span_equal(reading_name(row->reading, other), name);
    row->scratch.len = 0;
    buffer_add_span(&row->scratch, name);
    if (taken || !name.len)
        buffer_printf(&row->scratch, "@%d", column + 1);
    text_add_json(out, buffer_span(&row->scratch));
    buffer_add_char(out, ':');
}

typedef struct {
    int column;
    Slice key;
    bool is_named;
    Slice value; /* in the last object made, without its quotes */
} ExtraColumn;

static void learn_columns(Row *row, int count) {
    const Reading *reading = row->reading;
    for (; row->columns_seen < count; row->columns_seen++) {
        int column = row->columns_seen;
        if (reading_uses(reading, column) || (column == 0 && reading->has_index))
            continue;
        ExtraColumn extra = {
            column, {(uint32_t)row->extra_keys.len, 0}, reading_name(reading, column).len, {0}};
        buffer_add_char(&row->extra_keys, ',');
        add_key(row, column, &row->extra_keys);
        extra.key.len = (uint32_t)row->extra_keys.len - extra.key.at;
        buffer_add(&row->columns, &extra, sizeof extra);
    }
}

static void make_extra(Row *row, int count) {
    if (row->columns_seen < count)
        learn_columns(row, count);
    ExtraColumn *columns = BUFFER_ITEMS(row->columns, ExtraColumn);
    Buffer *extra = &row->extra;
    extra->len = 0;
    row->extra_count = row->columns_seen == count ? count : 0;
    for (int i = 0; i < BUFFER_COUNT(row->columns, ExtraColumn) && columns[i].column < count; i++) {
        Span text = record_text(row->record, columns[i].column);
        columns[i].value = (Slice){0};
        if (!text.len && !columns[i].is_named)
            continue;
        buffer_add_span(extra, buffer_slice(&row->extra_keys, columns[i].key));
        columns[i].value = (Slice){(uint32_t)extra->len + 1, (uint32_t)text.len};
        if (!text_add_json(extra, text))
            row->extra_count = 0;
    }
    if (extra->len) {
        extra->data[0] = '{';
        buffer_add_char(extra, '}');
    }
}

/* A round, a date or a model's settings stay the same for many rows. */
static bool extra_is_unchanged(const Row *row) {
    const ExtraColumn *columns = BUFFER_ITEMS(row->columns, ExtraColumn);
    for (int i = 0; i < BUFFER_COUNT(row->columns, ExtraColumn); i++)
        if (!span_equal(record_text(row->record, columns[i].column),
                        buffer_slice(&row->extra, columns[i].value)))
            return false;
    return true;
}

Span row_extra(Row *row) {
    int count = row->record->count > row->reading->width ? row->record->count : row->reading->width;
    if (count != row->extra_count || !extra_is_unchanged(row))
        make_extra(row, count);
    return buffer_span(&row->extra);
}

Span row_extra_with_result(Row *row, Span extra, Span result) {
    Buffer *out = &row->texts[ROLE_RESULT];
    out->len = 0;
    buffer_add(out, extra.at, extra.len ? extra.len - 1 : 0);
    buffer_add_char(out, extra.len ? ',' : '{');
    add_key(row, row->reading->roles[ROLE_RESULT].at[0], out);
    text_add_json(out, result);
    buffer_add_char(out, '}');
    return buffer_span(out);
}

uint64_t row_hash(Row *row) {
    const Record *record = row->record;
    int first = row->reading->has_index && record->count > 1;
    row->scratch.len = 0;
    for (int i = first; i < record->count; i++) {
        buffer_add(&row->scratch, "", i > first);
        buffer_add_span(&row->scratch, record->fields[i].text);
    }
    return hash_of(buffer_span(&row->scratch));
}

bool row_is_unplayed(Span text) {
    if (text.len && is_digit(text.at[text.len - 1]))
        return false;
    return span_count(text, '-') == text.len || span_is(text, "?") || span_is_null(text);
}
