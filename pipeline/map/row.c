#include "pipeline/map/row.h"

#include <stdarg.h>
#include <stdio.h>

#include "ext/rules/board_read.h"
#include "ext/rules/cells.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"
#include "pipeline/map/side_words.h"

void row_destroy(Row *row) {
    for (int role = 0; role < ROLE_COUNT; role++)
        buffer_destroy(&row->texts[role]);
}

/* A spreadsheet pads short rows with empty fields. The first of them may be an empty result. */
static int end_of_open_row(const Row *row) {
    const Reading *reading = row->reading;
    int end = row->record->count;
    while (end > 1 && !row->record->fields[end - 1].text.len)
        end--;
    bool ends_in_a_move =
        end < row->record->count && reading->roles[ROLE_MOVES].until < -1 &&
        move_read(row->record->fields[end - 1].text, reading->shape, &reading->options, NULL)
                .action >= 0;
    return end + ends_in_a_move;
}

void row_start(Row *row, const Record *record) {
    const Reading *reading = row->reading;
    row->record = record;
    row->problem[0] = '\0';
    row->end = reading_is_open_ended(reading) ? end_of_open_row(row) : record->count;
    row->is_ragged = record->count != reading->width && !record->bad_quoting &&
                     !reading->source_has_names && !reading_is_open_ended(reading);
    if (record->bad_quoting)
        row_refuse(row, "%s",
                   record->problem ? record->problem
                                   : "a quote in it is stray or never closed; remove it, or double "
                                     "it inside a quoted field");
}

void row_refuse(Row *row, const char *format, ...) {
    if (row->problem[0])
        return;
    va_list args;
    va_start(args, format);
    size_t len = 0;
    if (row->is_ragged)
        len = (size_t)snprintf(row->problem, sizeof row->problem, "it has %d field%s, not %d, and ",
                               row->record->count, plural(row->record->count), row->reading->width);
    vsnprintf(row->problem + len, sizeof row->problem - len, format, args);
    va_end(args);
}

Span row_id(Row *row) {
    const Columns *columns = &row->reading->roles[ROLE_GAME];
    Span text = row_text(row, ROLE_GAME);
    if (columns->count <= 1 || !text.len)
        return without_point_zero(text);
    Buffer *id = &row->texts[ROLE_GAME];
    id->len = 0;
    for (int i = 0; i < columns->count; i++) {
        buffer_add_text(id, i ? "/" : "");
        buffer_add_span(id, without_point_zero(row_field(row, columns_at(columns, i))));
    }
    row->ran_out |= id->failed;
    return buffer_span(id);
}

static Span clean_name(Row *row, Role role, Span text) {
    Buffer *name = &row->texts[role];
    name->len = 0;
    text_add_name(name, text);
    row->ran_out |= name->failed;
    return buffer_span(name);
}

Span row_name(Row *row, Role role) {
    Span text = without_point_zero(row_text(row, role));
    return !text.len || row->record->is_ascii || text_is_ascii(text) ? text
                                                                     : clean_name(row, role, text);
}

void row_players(Row *row, Span players[2]) {
    players[0] = row_name(row, ROLE_X);
    players[1] = row_name(row, ROLE_O);
    Mark side = reading_has(row->reading, ROLE_SIDE)
                    ? mark_of_word(row_text(row, ROLE_SIDE), &row->reading->options)
                    : MARK_NONE;
    if (side && reading_has(row->reading, ROLE_KEEPER))
        players[side - 1] = row_name(row, ROLE_KEEPER);
    if (side && reading_has(row->reading, ROLE_OPPONENT))
        players[mark_other(side) - 1] = row_name(row, ROLE_OPPONENT);
}

Mark mark_of_word(Span text, const Options *options) {
    if (!text.len || (text.len == 1 && mark_of_letter(text.at[0]) && !options->has_marks))
        return text.len ? mark_of_letter(text.at[0]) : MARK_NONE;
    int mark = cell_read(text, options);
    if (mark < 0 && options->has_marks)
        mark = cell_read(text, &(Options){0});
    if (mark > 0)
        return (Mark)mark;
    if (span_is_any(text, "b|player x|player_x|playerx|" BLACK "|" CROSSES))
        return MARK_X;
    return span_is_any(text, "w|player o|player_o|playero|" WHITE "|" NOUGHTS) ? MARK_O : MARK_NONE;
}

static bool read_cells(Row *row, const Columns *columns, Board *board) {
    Cells cells = {.options = &row->reading->options, .cells = board->cells};
    Why why;
    board->shape = row->reading->shape;
    for (int i = 0; i < columns->count; i++) {
        Span text = row_field(row, columns_at(columns, i));
        if (!cells_add(&cells, text)) {
            row_refuse(row, "'%s', in field %d, is not a known mark; correct it, or give --marks",
                       span_excerpt(text).text, columns_at(columns, i) + 1);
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

bool row_board(Row *row, const Columns *columns, const Options *options, Board *board) {
    if (columns->count > 1)
        return read_cells(row, columns, board);
    int column = columns->first < 0 ? row->end + columns->first : columns->first;
    if (!columns->count || column < 0 || column >= row->record->count)
        return false;
    Field field = row->record->fields[column];
    Why why;
    if (field.padded.len && row_read_board_field(row->record, column, options, board, &why))
        return true;
    if (field.text.len && !span_is_null(field.text))
        row_refuse(row, "its board '%s' cannot be read: %s", span_excerpt(field.padded).text,
                   why.text);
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
    Mark mark = text.len == 1 ? mark_of_letter(text.at[0]) : MARK_NONE;
    if (!mark)
        mark = x ? MARK_X : o ? MARK_O : mark_of_word(text, &reading->options);
    if (!mark)
        return false;
    entry->first = first_of(mark);
    entry->first_is_logged = true;
    return true;
}

uint64_t row_hash(const Row *row) {
    const Record *record = row->record;
    uint64_t hash = 0;
    for (int i = row->reading->has_index; i < record->count; i++)
        hash = hash_with(hash, record->fields[i].text);
    return hash;
}
