#include "ext/rules/drawn_board.h"

enum { MOST_DRAWN_LINES = 4 * BOARD_MAX_SIDE + 4 };

typedef struct {
    Span lines[MOST_DRAWN_LINES]; /* those with cells; in the end, one for each row */
    int bands[MOST_DRAWN_LINES];  /* for each, the number of rules above it */
    int count;
    bool has_labels; /* a line names the columns, so each row starts with its own name */
} Drawing;

/* Box-drawing characters are U+2500 to U+257F, and three of them are upright bars. */
static size_t box_length(Span text) {
    return text.len >= 3 && (span_starts(text, "\xe2\x94") || span_starts(text, "\xe2\x95")) ? 3
                                                                                             : 0;
}

static size_t bar_length(Span text) {
    if (!box_length(text))
        return text.len && text.at[0] == '|';
    return span_starts(text, "\xe2\x94\x82") || span_starts(text, "\xe2\x94\x83") ||
                   span_starts(text, "\xe2\x95\x91")
               ? 3
               : 0;
}

/* Splits off the next cell, and the bar after it. Returns whether there was a bar. */
static bool take_drawn_cell(Span *line, Span *cell) {
    size_t len = 0;
    while (len < line->len && !bar_length(span_after(*line, len)))
        len++;
    size_t bar = bar_length(span_after(*line, len));
    *cell = span_trim((Span){line->at, len});
    *line = span_after(*line, len + bar);
    return bar;
}

static int count_bars(Span line) {
    int bars = 0;
    for (Span cell; take_drawn_cell(&line, &cell);)
        bars++;
    return bars;
}

static bool is_drawn_rule(Span line, bool thin_rules) {
    bool has_stroke = false, is_thick = !count_bars(line);
    for (char last = 0; line.len;) {
        size_t bar = bar_length(line), box = box_length(line);
        char c = line.at[0];
        if (!bar && !box && !span_has(span_of("-+=_: "), c))
            return false;
        has_stroke |= !bar && c != ' ';
        is_thick |= (box && !bar) || c == '+' || c == '=' || (c == '-' && last == '-');
        last = c;
        line = span_after(line, box ? box : 1);
    }
    return has_stroke && (is_thick || thin_rules);
}

/* "1 2 3" or "a b c". */
static bool names_the_columns(Span line) {
    int count = 0;
    for (size_t i = 0; i < line.len; i++)
        if (line.at[i] != ' ' && line.at[i] != line.at[0] + count++)
            return false;
    return count > 1 && span_has(span_of("01aA"), line.at[0]);
}

static bool sort_drawn_lines(Span text, bool thin_rules, Drawing *drawing) {
    for (int rules = 0; text.len;) {
        Span line = span_trim(span_take(&text, '\n'));
        if (!line.len)
            continue;
        if (is_drawn_rule(line, thin_rules)) {
            rules++;
        } else if (count_bars(line) && drawing->count < MOST_DRAWN_LINES) {
            drawing->bands[drawing->count] = rules;
            drawing->lines[drawing->count++] = line;
        } else if (!(drawing->has_labels = names_the_columns(line))) {
            return false;
        }
    }
    return drawing->count > 1;
}

static bool is_only_bars(Span line) {
    Span cell;
    while (take_drawn_cell(&line, &cell))
        if (cell.len)
            return false;
    return !cell.len;
}

/* Between two rules lies one row, which may be padded above and below with lines of bars. */
static bool drop_padding_lines(Drawing *drawing) {
    int rows = 0;
    if (drawing->bands[0] == drawing->bands[drawing->count - 1])
        return true;
    for (int i = 0; i < drawing->count; i++) {
        if (!i || drawing->bands[i] != drawing->bands[i - 1])
            drawing->lines[rows++] = drawing->lines[i];
        else if (is_only_bars(drawing->lines[rows - 1]))
            drawing->lines[rows - 1] = drawing->lines[i];
        else if (!is_only_bars(drawing->lines[i]))
            return false;
    }
    drawing->count = rows;
    return true;
}

/* A bar at each end of every row is a frame, unless it takes those blanks to make the board. */
static bool has_frame(const Drawing *drawing, const Options *options) {
    int bars = count_bars(drawing->lines[0]);
    int wanted = options->shape.cols ? options->shape.cols : drawing->count;
    for (int i = 0; i < drawing->count; i++) {
        Span line = drawing->lines[i], cell;
        if (!bar_length(line))
            return false;
        while (take_drawn_cell(&line, &cell))
            ;
        if (cell.len)
            return false;
    }
    return bars + 1 != wanted && (bars > 3 || bars - 1 == wanted);
}

/* Consoles show a free square by its number, from `base`. It is -1 to blank no numbers. */
typedef struct {
    int base, cells;
    bool has_other_number;
} Numbering;

static bool add_drawn_cell(PlainBoard *plain, Span cell, char after, Numbering *numbering) {
    int64_t number = 0;
    while (cell.len > 2 && cell.at[0] == '_' && cell.at[cell.len - 1] == '_') /* _X_ */
        cell = (Span){cell.at + 1, cell.len - 2};
    if (numbering->base >= 0 && span_whole(cell, &number)) {
        numbering->has_other_number |= number != numbering->cells + numbering->base;
        cell.len = 0;
    }
    numbering->cells++;
    if (plain->len + cell.len >= sizeof plain->text || span_has(cell, ',') || span_has(cell, '/'))
        return false;
    memcpy(plain->text + plain->len, cell.at, cell.len);
    plain->len += cell.len;
    plain->text[plain->len++] = after;
    return true;
}

static bool write_drawn_rows(const Drawing *drawing, bool is_framed, int base, PlainBoard *plain) {
    Numbering numbering = {.base = base};
    plain->len = 0;
    for (int i = 0; i < drawing->count; i++) {
        Span line = span_after(drawing->lines[i], is_framed ? bar_length(drawing->lines[i]) : 0),
             cell;
        for (int left = count_bars(line) + !is_framed; left; left--) {
            take_drawn_cell(&line, &cell);
            if (!add_drawn_cell(plain, cell, left > 1 ? ',' : '/', &numbering))
                return false;
        }
    }
    return !numbering.has_other_number;
}

bool drawn_board_rewrite(Span text, const Options *options, bool thin_rules, PlainBoard *plain) {
    Drawing drawing;
    drawing.count = 0;
    drawing.has_labels = false;
    if (!sort_drawn_lines(text, thin_rules, &drawing) || !drop_padding_lines(&drawing))
        return false;
    for (int i = 0; drawing.has_labels && i < drawing.count; i++) {
        char label = drawing.lines[i].at[0];
        if (is_digit(label) || (is_letter(label) && !mark_of_letter(label)))
            drawing.lines[i] = span_trim(span_after(drawing.lines[i], 1));
    }
    bool is_framed = has_frame(&drawing, options);
    for (int base = 1; !options->has_marks && base >= 0; base--)
        if (write_drawn_rows(&drawing, is_framed, base, plain))
            return true;
    return write_drawn_rows(&drawing, is_framed, -1, plain);
}
