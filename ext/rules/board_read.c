#include "ext/rules/board_read.h"

#include "ext/rules/cells.h"
#include "ext/rules/drawn_board.h"
#include "ext/rules/planes.h"

const uint8_t BOARD_LETTERS[256] = {
    ['.'] = 1, [' '] = 1, ['-'] = 1, ['_'] = 1, ['b'] = 1,
    ['B'] = 1, ['X'] = 2, ['x'] = 2, ['O'] = 3, ['o'] = 3,
};

/* Splits a text into cells and rows. */
typedef struct {
    Cells cells;
    char separator; /* between cells; the other separators split rows */
    bool spaced;    /* a space splits, rather than being a blank cell */
    int depth;
    enum { ROW_START, AFTER_CELL, AFTER_SEPARATOR, AFTER_LIST } state;
    int rows, width, row_start;
    bool ragged;
} Scan;

static void end_row(Scan *scan) {
    int width = scan->cells.count - scan->row_start;
    if (!width)
        return;
    scan->ragged |= scan->rows > 0 && width != scan->width;
    scan->width = width;
    scan->rows++;
    scan->row_start = scan->cells.count;
}

static bool add_token(Scan *scan, Span token, Why *why) {
    scan->state = AFTER_CELL;
    if (cells_add(&scan->cells, token))
        return true;
    end_row(scan);
    bool added = cells_add_run(&scan->cells, token.len ? token : span_of(" "), why);
    end_row(scan);
    return added;
}

static bool splits_rows(char c) {
    return c == '/' || c == '|' || c == ';' || c == '\n' || c == '\r';
}

/* PostgreSQL writes an array in braces. */
static int depth_change(char c) {
    return (is_opener(c) || c == '{') - (is_closer(c) || c == '}');
}

static bool is_structure(const Scan *scan, char c) {
    return c == scan->separator || splits_rows(c) || depth_change(c) ||
           (scan->spaced && is_space(c));
}

static bool scan_structure(Scan *scan, char c, Why *why) {
    bool cell_is_owed = scan->state == AFTER_SEPARATOR;
    if (c == scan->separator) {
        if ((cell_is_owed || scan->state == ROW_START) && !add_token(scan, span_of(""), why))
            return false;
        scan->state = AFTER_SEPARATOR;
    } else if (depth_change(c)) {
        scan->depth += depth_change(c);
        scan->state = depth_change(c) > 0 ? ROW_START : AFTER_LIST;
        end_row(scan);
        if (scan->depth < 0 || scan->depth > 4)
            return why_not(why, scan->depth < 0 ? "its brackets do not match"
                                                : "its brackets nest more than 4 deep");
    } else if (splits_rows(c) && !(scan->depth && is_space(c))) {
        if (cell_is_owed && !add_token(scan, span_of(""), why))
            return false;
        scan->state = ROW_START;
        end_row(scan);
    }
    return true;
}

static bool scan_token(Scan *scan, Span *rest, Why *why) {
    size_t prefix = rest->len > 1 && rest->at[0] == 'b' && is_quote(rest->at[1]);
    if (is_quote(rest->at[prefix])) {
        char quote = rest->at[prefix];
        *rest = span_after(*rest, prefix + 1);
        if (!span_has(*rest, quote))
            return why_not(why, "a quote in it is never closed");
        return add_token(scan, span_take(rest, quote), why);
    }
    Span token = {rest->at, 0};
    while (token.len < rest->len && !is_structure(scan, rest->at[token.len]))
        token.len++;
    *rest = span_after(*rest, token.len);
    bool wrapper = token.len > 4 && span_starts(*rest, "("); /* array(...), np.int64(...) */
    return wrapper || add_token(scan, token, why);
}

static bool scan_text(Scan *scan, Span text, Why *why) {
    while (text.len) {
        if (!is_structure(scan, text.at[0])) {
            if (!scan_token(scan, &text, why))
                return false;
        } else if (scan_structure(scan, text.at[0], why)) {
            text = span_after(text, 1);
        } else {
            return false;
        }
    }
    if (scan->depth)
        return why_not(why, "its brackets do not match");
    if (scan->state == AFTER_SEPARATOR && !add_token(scan, span_of(""), why))
        return false;
    end_row(scan);
    return cells_agree(&scan->cells, why);
}

/* `k` is what followed the colon, or 0. */
static bool settle_shape(const Scan *scan, int k, Shape *shape, Why *why) {
    Options asked = *scan->cells.options;
    Shape given = asked.shape;
    int count = scan->cells.count;
    bool flat = !count || (!k && (scan->rows == 1 || scan->width == 1));
    if (scan->ragged)
        return why_not(why, "its rows do not all have the same number of cells");
    if (flat) {
        int wanted = given.rows ? shape_cells(given) : CLASSIC_CELLS;
        if (count != wanted)
            return why_not(why, "it has %d cell%s, not %d%s", count, count == 1 ? "" : "s", wanted,
                           given.rows || count < 12 ? "" : "; a larger board needs size and k");
    } else if (scan->rows > BOARD_MAX_SIDE || scan->width > BOARD_MAX_SIDE) {
        return why_not(why, "it is %dx%d, and the largest board is 26x26", scan->rows, scan->width);
    } else if (given.rows && (given.rows != scan->rows || given.cols != scan->width)) {
        return why_not(why, "it is %dx%d, but size is %dx%d", scan->rows, scan->width, given.rows,
                       given.cols);
    } else if (k && given.k && k != given.k) {
        return why_not(why, "it ends in :%d, but k is %d", k, given.k);
    } else {
        asked.shape = (Shape){(uint8_t)scan->rows, (uint8_t)scan->width, k ? (uint8_t)k : given.k};
    }
    return options_shape(&asked, shape, why);
}

static char cell_separator(Span text, const Options *options) {
    size_t cells = options->shape.rows ? (size_t)shape_cells(options->shape) : CLASSIC_CELLS;
    if (span_has(text, ','))
        return ',';
    for (const char *c = "|;/\t"; *c; c++)
        if (span_count(text, *c) + 1 == cells && cells > 1)
            return *c;
    bool has_rows = span_has(span_trim(text), '\n') || span_has(text, '/');
    return has_rows && span_has(text, '|') ? '|' : ',';
}

static bool read_as(Span text, int k, bool spaced, const Options *options, Board *board, Why *why) {
    Scan scan = {
        .cells = {.options = options, .cells = board->cells}, .separator = ',', .spaced = spaced};
    if (!k)
        scan.separator = cell_separator(text, options);
    scan.spaced |= span_has(text, scan.separator);
    return scan_text(&scan, text, why) && settle_shape(&scan, k, &board->shape, why);
}

static bool has_any(Span text, const char *bytes) {
    for (; *bytes; bytes++)
        if (span_has(text, *bytes))
            return true;
    return false;
}

static bool read_drawn(Span text, int k, const Options *options, Board *board) {
    PlainBoard plain;
    for (int thin_rules = 0; thin_rules < 2; thin_rules++)
        if (drawn_board_rewrite(text, options, thin_rules, &plain) &&
            read_as((Span){plain.text, plain.len}, k, true, options, board, NULL))
            return true;
    return false;
}

static bool read_spelled(Span text, const Options *options, Board *board, Why *why) {
    int64_t k = 0;
    Span rest = text;
    Span rows = span_take(&rest, ':');
    if (span_whole(span_trim(rest), &k)) {
        if (k < 1 || k > BOARD_MAX_SIDE)
            return why_not(why, "the k after its colon must be from 1 to 26");
        text = rows;
    }
    if (span_has(text, '\n') && has_any(text, "|\xe2") && read_drawn(text, (int)k, options, board))
        return true;
    if (has_any(text, options->has_marks ? "[({" : "[({012"))
        return read_as(text, (int)k, true, options, board, why);
    /* A space is a blank cell or a gap. Beside another kind of blank it is more likely a gap. */
    bool gaps = !k && has_any(text, "._") && span_has(text, '\n');
    return read_as(text, (int)k, gaps, options, board, why) ||
           (span_has(text, ' ') && read_as(text, (int)k, !gaps, options, board, NULL));
}

static bool is_standard_form(Span text) {
    Span rows = span_take(&text, ':');
    size_t known = 0;
    for (const char *c = "XO./"; *c; c++)
        known += span_count(rows, *c);
    return known == rows.len;
}

bool board_read(Span text, const Options *options, Board *board, Why *why) {
    if (board_may_be_letters(options) && board_read_letters(text, board->cells)) {
        board->shape = SHAPE_CLASSIC;
        return true;
    }
    if (planes_read(text, options, board) || read_spelled(text, options, board, why))
        return true;
    /* What a function returned can be fed back with the options that it was given. */
    Options standard = {.shape = options->shape};
    return options->has_marks && is_standard_form(text) &&
           read_spelled(text, &standard, board, NULL);
}
