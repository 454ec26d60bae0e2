#include "pipeline/map/row.h"

#include <stdarg.h>
#include <stdio.h>

#include "ext/audit/findings.h"
#include "ext/rules/board_read.h"
#include "ext/rules/cells.h"
#include "ext/rules/planes.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"
#include "pipeline/map/vocabulary.h"

/* A heading such as "o_started" or "X went first?" asks a question of the mark that it names. */
static Mark asked_by(Span heading) {
    for (size_t i = 0; i < heading.len; i++) {
        bool is_capital = heading.at[i] != lower(heading.at[i]);
        bool starts_a_word =
            !i || !is_letter(heading.at[i - 1]) || (is_capital && heading.at[i - 1] >= 'a');
        Span rest = span_after(heading, i + 1);
        bool ends_a_word = !rest.len || !is_letter(rest.at[0]) ||
                           (rest.len > 1 && rest.at[0] < 'a' && rest.at[1] >= 'a');
        if (mark_of_letter(heading.at[i]) && starts_a_word && ends_a_word)
            return mark_of_letter(heading.at[i]);
    }
    return MARK_NONE;
}

void row_init(Row *row, const Reading *reading) {
    *row = (Row){.reading = reading, .options = reading->options, .shape = reading->shape};
    if (reading_has(reading, ROLE_FIRST))
        row->first_asks = asked_by(reading_name(reading, reading->roles[ROLE_FIRST].first));
}

void row_destroy(Row *row) {
    for (int role = 0; role < ROLE_COUNT; role++)
        buffer_destroy(&row->texts[role]);
    buffer_destroy(&row->folded[0]);
    buffer_destroy(&row->folded[1]);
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

static bool read_side(Span text, uint8_t *side) {
    int64_t number = 0;
    if (!span_whole(span_trim(text), &number) || number < 1 || number > BOARD_MAX_SIDE)
        return false;
    *side = (uint8_t)number;
    return true;
}

bool size_read(Span text, Shape *shape) {
    char times = span_has(text, 'X') ? 'X' : 'x';
    bool is_square = !span_has(text, times);
    Span rows = span_take(&text, times);
    return read_side(rows, &shape->rows) && read_side(is_square ? rows : text, &shape->cols);
}

/* A row a move may leave these blank after a game's first row. */
static void read_stated_shape(Row *row) {
    const Reading *reading = row->reading;
    Span size = row_text(row, ROLE_SIZE), k = row_text(row, ROLE_K);
    Shape shape = reading->options.shape;
    if (is_blank(size) && is_blank(k) && reading_is_stepwise(reading))
        return;
    if (!is_blank(size) && !size_read(size, &shape)) {
        row_refuse(row, "its board's size '%s' cannot be read; write it as 4 or 4x5, up to 26x26",
                   span_excerpt(size).text);
        return;
    }
    if (!is_blank(k) && !read_side(k, &shape.k)) {
        row_refuse(row, "'%s' does not say how many in a row win; write a number from 1 to 26",
                   span_excerpt(k).text);
        return;
    }
    if (shape.rows == 3 && shape.cols == 3 && is_blank(k) && shape.k > 3)
        shape.k = 3; /* --k is then for the log's larger boards */
    Options stated = {.shape = shape};
    Why why;
    if (options_shape(&stated, &shape, &why)) {
        row->options.shape = stated.shape;
        row->shape = shape;
    } else {
        row_refuse(row, "%s; give --k, or --map k=COLUMN", why.text);
    }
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
    else if (reading_has_any(reading, ROLE_SIZE, ROLE_K))
        read_stated_shape(row);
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
    return buffer_span(id);
}

static Span clean_name(Row *row, Role role, Span text) {
    Buffer *name = &row->texts[role];
    name->len = 0;
    text_add_name(name, text);
    return buffer_span(name);
}

static Span joined_name(Row *row, Role role) {
    const Columns *columns = &row->reading->roles[role];
    Buffer *name = &row->texts[role];
    name->len = 0;
    for (int i = 0; i < columns->count; i++) {
        Span part = without_point_zero(row_field(row, columns_at(columns, i)));
        buffer_add_text(name, name->len && part.len ? "/" : "");
        text_add_name(name, part);
    }
    return buffer_span(name);
}

static Span read_name(Row *row, Role role) {
    if (reading_joins(row->reading, role))
        return joined_name(row, role);
    Span text = without_point_zero(row_text(row, role));
    bool is_in_record = row->reading->roles[role].first < FIRST_CONSTANT_COLUMN;
    return !text.len || (row->record->is_ascii && is_in_record) || text_is_ascii(text)
               ? text
               : clean_name(row, role, text);
}

/* Most logs lack most roles, and this test is small enough to be inlined. */
Span row_name(Row *row, Role role) {
    return reading_has(row->reading, role) ? read_name(row, role) : (Span){0};
}

Span row_known_name(Row *row, Span text, const Span names[2]) {
    enum { MOST_LOOSE_NAMES = 256, LONGEST_NAME = 200 };
    if (!names[0].len && !names[1].len)
        return text;
    uint64_t group = namesakes_group(row->namesakes, text, &row->folded[0]);
    Span key = buffer_span(&row->folded[0]);
    unsigned spelled = 0, aliased = 0;
    for (unsigned i = 0; i < 2; i++) {
        uint64_t its = namesakes_group(row->namesakes, names[i], &row->folded[1]);
        spelled |= (unsigned)(key.len && span_equal(key, buffer_span(&row->folded[1]))) << i;
        aliased |= (unsigned)(group && its == group) << i;
    }
    if (!spelled && key.len && key.len <= LONGEST_NAME && row->loose_names &&
        row->loose_names->count < MOST_LOOSE_NAMES)
        dict_add(row->loose_names, key);
    unsigned found = spelled ? spelled : aliased;
    return found == 1 || found == 2 ? names[found - 1] : text;
}

Mark row_side(const Row *row) {
    if (!reading_has(row->reading, ROLE_SIDE))
        return MARK_NONE;
    Span text = row_text(row, ROLE_SIDE), names[] = {row_text(row, ROLE_X), row_text(row, ROLE_O)};
    unsigned named = text.len > 1 ? names_matching(text, names) : 0;
    return named == MARK_X || named == MARK_O ? (Mark)named
                                              : mark_of_word(text, &row->reading->options);
}

void row_players(Row *row, Span players[2]) {
    players[0] = row_name(row, ROLE_X);
    players[1] = row_name(row, ROLE_O);
    Mark side = row_side(row);
    if (side && reading_has(row->reading, ROLE_KEEPER))
        players[side - 1] = row_name(row, ROLE_KEEPER);
    if (side && reading_has(row->reading, ROLE_OPPONENT))
        players[mark_other(side) - 1] = row_name(row, ROLE_OPPONENT);
}

int truth_of(Span text) {
    text = without_point_zero(text);
    if (text.len == 1 && is_digit(text.at[0]))
        return text.at[0] <= '1' ? text.at[0] - '0' : -1;
    if (span_is_any(text, YES))
        return 1;
    return is_blank(text) || span_is_any(text, NO) ? 0 : -1;
}

void board_from_movers_side(Board *board, Mark to_move) {
    int cells = shape_cells(board->shape), marks = 0;
    for (int square = 0; square < cells; square++)
        marks += board->cells[square] != MARK_NONE;
    for (int square = 0; (to_move ? to_move == MARK_O : marks % 2) && square < cells; square++)
        if (board->cells[square])
            board->cells[square] = (uint8_t)mark_other(board->cells[square]);
}

static bool read_planes(Row *row, const Columns *columns, Board *board) {
    Planes planes = {.count = columns->count};
    Why why;
    for (int i = 0; i < columns->count; i++) {
        Span text = row_field(row, columns_at(columns, i));
        if (truth_of(text) < 0) {
            row_refuse(row, "'%s', in field %d, is neither 0 nor 1; correct it",
                       span_excerpt(text).text, columns_at(columns, i) + 1);
            return false;
        }
        planes.is_set[i] = truth_of(text);
    }
    if (planes_to_board(&planes, row->reading->options.planes_last, &row->reading->options, board,
                        &why))
        return true;
    row_refuse(row, "its board cannot be read: %s", why.text);
    return false;
}

static bool read_cells(Row *row, const Columns *columns, Board *board) {
    Cells cells = {.options = &row->reading->options, .cells = board->cells};
    Why why;
    board->shape = row->shape;
    if (planes_fit(columns->count, row->shape))
        return read_planes(row, columns, board);
    if (columns->count != shape_cells(row->shape)) {
        row_refuse(row, "it states a %dx%d board, and has %d columns of cells; correct its size",
                   row->shape.rows, row->shape.cols, columns->count);
        return false;
    }
    for (int i = 0; i < columns->count; i++) {
        Span text = row_field(row, columns_at(columns, i));
        if (!cells_add(&cells, text)) {
            row_refuse(row, "'%s', in field %d, is not a known mark; correct it%s",
                       span_excerpt(text).text, columns_at(columns, i) + 1, row_or_give_marks(row));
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
    Sentence problem;
    if (!is_blank(field.text))
        row_refuse(row, "%s", explain_unreadable_board(field.padded, &why, &problem).at);
    return false;
}

bool row_hand_on_alone(const Row *row, EntrySink sink, void *context, Error *error) {
    Turn turn = {
        .line = row->record->line, .raw = row->record->raw, .problem = span_of(row->problem)};
    return sink(context, &(Entry){.shape = SHAPE_CLASSIC, .turns = &turn, .turn_count = 1}, error);
}

bool row_read_first(Row *row, Span text, Mark side, Entry *entry) {
    entry->first = row->reading->options.first;
    if (is_blank(text))
        return true;
    unsigned named = names_matching(text, entry->names.players);
    Mark mark = text.len == 1 ? mark_of_letter(text.at[0]) : MARK_NONE;
    Mark asked = row->first_asks ? row->first_asks : is_digit(text.at[0]) ? MARK_NONE : side;
    int truth = asked && !named ? truth_of(text) : -1;
    if (named == (MARK_X | MARK_O)) /* a player against itself */
        return true;
    if (truth >= 0)
        mark = truth ? asked : mark_other(asked);
    if (!mark)
        mark = named ? (Mark)named : mark_of_word(text, &row->reading->options);
    if (!mark)
        mark =
            names_matching(row_known_name(row, text, entry->names.players), entry->names.players) %
            3;
    if (mark)
        entry->first = first_of(mark);
    return mark;
}

uint64_t row_hash(const Row *row) {
    const Record *record = row->record;
    uint64_t hash = 0;
    for (int i = row->reading->has_index; i < record->count; i++)
        hash = hash_with(hash, record->fields[i].text);
    return hash;
}
