#include "pipeline/print/page.h"

#include <inttypes.h>
#include <math.h>

#include "ext/rules/referee.h"
#include "ext/tttext.h"
#include "pipeline/base/text.h"

enum { LONGEST_TEXT = 300, MOST_CURVES = 12, MOST_MARKS_DRAWN = 6000, SHADES = 7 };

/* `before` and `after` are HTML. Text that is absurdly long is cut short. */
static void add_text(Buffer *page, const char *before, Span text, const char *after) {
    size_t len = text.len < LONGEST_TEXT ? text.len : LONGEST_TEXT;
    while (len < text.len && (text.at[len] & 0xc0) == 0x80)
        len++;
    buffer_add_text(page, before);
    text_add_html(page, (Span){text.at, len});
    buffer_add_text(page, len < text.len ? "..." : "");
    buffer_add_text(page, after);
}

static void add_lines(Buffer *page, const char *before, Span lines, const char *after) {
    while (lines.len) {
        buffer_add_text(page, before);
        text_add_html(page, span_take(&lines, '\n'));
        buffer_add_text(page, after);
    }
}

void page_start(Buffer *page, const char *title, const char *whose) {
    buffer_add_text(page,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" "
                    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    add_text(page, "<title>", span_of(whose ? whose : title), ": ");
    add_text(page, "", span_of(whose ? title : "tournament report"), "</title>\n");
    buffer_printf(
        page,
        "<style>\n%s</style>\n</head>\n<body>\n<svg class=\"shapes\" aria-hidden=\"true\">"
        "<defs>\n<path id=\"x\" class=\"x\" d=\"M.27 .27 .73 .73M.73 .27 .27 .73\"/>\n"
        "<circle id=\"o\" class=\"o\" cx=\".5\" cy=\".5\" r=\".25\"/>\n"
        "<pattern id=\"grid\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\">"
        "<rect width=\"1\" height=\"1\" class=\"rule\"/></pattern>\n</defs></svg>\n"
        "<main>\n<p class=\"kicker\">",
        PAGE_CSS);
    add_text(page, whose ? "Player report &middot; " : "Tic-tac-toe tournament report",
             span_of(whose ? title : ""), "</p>\n");
    add_text(page, "<h1>", span_of(whose ? whose : title), "</h1>\n");
}

void page_end(Buffer *page) {
    buffer_add_text(page, "<footer>\n" PAGE_SIGNATURE TTTEXT_VERSION
                          ".</p>\n</footer>\n</main>\n</body>\n</html>\n");
}

void page_add_notes(Buffer *page, Span lines) {
    add_lines(page, "<p class=\"quiet\">", lines, "</p>\n");
}

void page_add_banner(Buffer *page, const char *mood, const char *heading, Span text,
                     const char *links) {
    buffer_printf(page, "<div class=\"banner %s\">", mood);
    add_text(page, "<h2>", span_of(heading), "</h2>\n");
    add_lines(page, "<p>", text, "</p>\n");
    buffer_printf(page, "%s</div>\n", links);
}

void page_add_links(Buffer *page, Span links) {
    buffer_add_text(page, "<nav>");
    while (links.len) {
        add_text(page, PAGE_LINK, span_take(&links, '\0'), "\">");
        add_text(page, "", span_take(&links, '\0'), "</a> ");
    }
    buffer_add_text(page, "</nav>\n");
}

void page_open_section(Buffer *page, const char *id, int slice, const char *heading) {
    buffer_printf(page, "<section id=\"%s", id);
    if (slice)
        buffer_printf(page, "-%d", slice);
    buffer_printf(page, "\" class=\"%s\">\n", id);
    if (heading)
        add_text(page, "<h2>", span_of(heading), "</h2>\n");
}

void page_close_section(Buffer *page) {
    buffer_add_text(page, "</section>\n");
}

void page_add_slice(Buffer *page, int slice, const char *label) {
    buffer_printf(page, "<h2 class=\"slice\" id=\"slice-%d\">", slice);
    add_text(page, "", span_of(label), "</h2>\n");
}

static Value value_at(const Table *table, int64_t row, int column) {
    Value value = BUFFER_ITEMS(table->cells, Value)[row * table_column_count(table) + column];
    value.text.at = value.type == SQLITE_TEXT ? table->text.data + value.integer : NULL;
    return value;
}

static double number_at(const Table *table, int64_t row, int column) {
    Value value = value_at(table, row, column);
    return value.type == SQLITE_INTEGER ? (double)value.integer
           : value.type == SQLITE_FLOAT ? value.real
                                        : NAN;
}

static bool is_blank_or_zero(const Table *table, int64_t row, int column) {
    return value_at(table, row, column).type == SQLITE_NULL || number_at(table, row, column) == 0;
}

/* A column as the page has it. */
typedef struct {
    PageColumn is;
    int column;
    Axis axis; /* of a plot */
} Shown;

static bool has_something_to_show(const Table *table, const Shown *shown) {
    unsigned show = shown->is.show;
    int column = shown->column;
    for (int64_t row = 0; row < table->rows; row++)
        if (show & SHOW_IF_VARIED  ? number_at(table, row, column) != number_at(table, 0, column)
            : show & SHOW_IF_KNOWN ? value_at(table, row, column).type != SQLITE_NULL
                                   : !is_blank_or_zero(table, row, column))
            return true;
    return !(show & (SHOW_IF_ANY | SHOW_IF_VARIED | SHOW_IF_KNOWN));
}

static Axis axis_of(const Table *table) {
    const Measure *measure = table->form->measures;
    double low = INFINITY, high = -INFINITY;
    for (int64_t row = 0; row < table->rows; row++) {
        double value = number_at(table, row, measure->value);
        low = fmin(low, fmin(value, number_at(table, row, measure->low)));
        high = fmax(high, fmax(value, number_at(table, row, measure->low + 1)));
    }
    double room = (high - low) / 30; /* for half a label */
    return axis_over(low - room, high + room);
}

static void choose_columns(const Table *table, Buffer *chosen) {
    for (const PageColumn *is = table->form->page; is && is->column; is++) {
        Shown shown = {*is, .column = table_find_column(table, span_of(is->column))};
        int end = is->show & SHOW_OF_GAMES ? table_column_count(table) : shown.column + 1;
        if (is->show & SHOW_PLOT)
            shown.axis = axis_of(table);
        for (; shown.column < end && has_something_to_show(table, &shown); shown.column++) {
            shown.is.heading = is->heading ? is->heading : table_column(table, shown.column)->name;
            buffer_add(chosen, &shown, sizeof shown);
        }
    }
}

static void add_plot(Buffer *page, const Table *table, const Axis *axis, int64_t row) {
    const Measure *measure = table->form->measures;
    double value = 100 * axis_place(axis, number_at(table, row, measure->value)),
           low = 100 * axis_place(axis, number_at(table, row, measure->low)),
           high = 100 * axis_place(axis, number_at(table, row, measure->low + 1));
    buffer_add_text(page, "<svg aria-hidden=\"true\">");
    for (int i = 0; i < axis->tick_count; i++) {
        double at = 100 * axis_place(axis, axis->ticks[i]);
        buffer_printf(page, "<line class=\"tick\" x1=\"%.1f%%\" x2=\"%.1f%%\" y2=\"100%%\"/>", at,
                      at);
    }
    if (!isnan(low))
        buffer_printf(page,
                      "<line class=\"span\" x1=\"%.1f%%\" x2=\"%.1f%%\" y1=\"50%%\" y2=\"50%%\"/>",
                      low, high);
    buffer_printf(page, "<circle cx=\"%.1f%%\" cy=\"50%%\" r=\"4.5\"/></svg>", value);
}

static void add_split(Buffer *page, const Table *table, int64_t row, int column) {
    static const char *const PARTS[] = {"won", "drawn", "lost"};
    buffer_add_text(page, "<div class=\"split\">");
    for (int i = 0; i < COUNT_OF(PARTS); i++)
        buffer_printf(page, "<i class=\"%s\" style=\"flex:%.0f\"></i>", PARTS[i],
                      number_at(table, row, column + i));
    buffer_add_text(page, "</div>");
}

static void add_number(Buffer *page, Value value, int decimals, unsigned show) {
    if (value.type == SQLITE_INTEGER)
        buffer_add_text(page, count_text(value.integer).text);
    else if (show & SHOW_PERCENT)
        buffer_printf(page, "%.*f", decimals - 2, 100 * value.real);
    else
        table_write_value(page, &value, show & SHOW_WHOLE ? 0 : decimals);
}

static void add_value(Buffer *page, const Table *table, const Shown *shown, int64_t row) {
    Value value = value_at(table, row, shown->column);
    unsigned show = shown->is.show;
    int decimals = table_column(table, shown->column)->decimals;
    if (value.type == SQLITE_NULL)
        return;
    if (show & SHOW_PLOT)
        add_plot(page, table, &shown->axis, row);
    else if (show & SHOW_SPLIT)
        add_split(page, table, row, shown->column);
    else if (show & SHOW_OF_GAMES)
        buffer_printf(page, "<div class=\"shade%.0f\">%.15g<small>of %s</small></div>",
                      round((SHADES - 1) * value.real / (double)value.integer), value.real,
                      count_text(value.integer).text);
    else if (value.type == SQLITE_TEXT)
        add_text(page, "", value.text, "");
    else
        add_number(page, value, decimals, show);
    if (show & SHOW_RANGE) {
        buffer_add_text(page, " to ");
        add_number(page, value_at(table, row, shown->column + 1), decimals, show);
    }
    buffer_add_text(page, show & SHOW_PERCENT ? "%" : "");
}

static void add_heading(Buffer *page, const Shown *shown) {
    buffer_printf(page, "<th class=\"%s\">%s", shown->is.classes, shown->is.heading);
    buffer_add_text(page, shown->axis.tick_count ? "<svg aria-hidden=\"true\">" : "");
    for (int i = 0; i < shown->axis.tick_count; i++)
        buffer_printf(page, "<text x=\"%.1f%%\" y=\"70%%\">%.14g</text>",
                      100 * axis_place(&shown->axis, shown->axis.ticks[i]), shown->axis.ticks[i]);
    buffer_add_text(page, shown->axis.tick_count ? "</svg></th>" : "</th>");
}

static void add_row(Buffer *page, const Table *table, const Shown *shown, const Shown *end,
                    int64_t row) {
    buffer_add_text(page, "<tr>");
    while (shown < end) {
        bool is_name = strcmp(shown->is.classes, "name") == 0;
        if (is_name)
            buffer_add_text(page, "<th class=\"name\" scope=\"row\">");
        else if (*shown->is.classes && value_at(table, row, shown->column).type != SQLITE_NULL)
            buffer_printf(page, "<td class=\"%s\">", shown->is.classes);
        else
            buffer_add_text(page,
                            strstr(shown->is.classes, "wide") ? "<td class=\"wide\">" : "<td>");
        add_value(page, table, shown++, row);
        for (; shown < end && shown->is.show & SHOW_BELOW; shown++)
            if (!is_blank_or_zero(table, row, shown->column)) {
                buffer_printf(page, "<small>%s", shown->is.heading);
                add_value(page, table, shown, row);
                buffer_add_text(page, "</small>");
            }
        buffer_add_text(page, is_name ? "</th>" : "</td>");
    }
    buffer_add_text(page, "</tr>\n");
}

static void add_board(Buffer *page, const Picture *picture) {
    const Board *board = &picture->board;
    int cols = board->shape.cols, rows = board->shape.rows;
    char text[BOARD_TEXT_SIZE];
    board_write(board->shape, board->cells, text);
    buffer_printf(page,
                  "<svg class=\"board%s\" viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">",
                  cols > 5 ? " large" : "", cols, rows, text);
    for (int square = 0; square < cols * rows; square++) {
        bool is_move = square == picture->square;
        Mark mark = is_move && picture->mover ? picture->mover : board->cells[square];
        if (is_move || square == picture->best || (mark && referee_makes_line(board, square, mark)))
            buffer_printf(page, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"1\" height=\"1\"/>",
                          is_move ? "fault" : "line", square % cols, square / cols);
        if (mark)
            buffer_printf(page, "<use href=\"#%c\" x=\"%d\" y=\"%d\"/>", lower(mark_letter(mark)),
                          square % cols, square / cols);
    }
    buffer_printf(page, "<rect width=\"%d\" height=\"%d\" fill=\"url(#grid)\"/></svg>", cols, rows);
}

/* The web page opens a game from a card's data-game, which is the column game_key. */
static void add_card(Buffer *page, const Table *table, const Shown *shown, const Shown *end,
                     int64_t row) {
    const Picture *picture = &BUFFER_ITEMS(table->pictures, Picture)[row];
    int key = table_find_column(table, span_of("game_key"));
    if (key >= 0 && !is_blank_or_zero(table, row, key))
        buffer_printf(page, "<article data-game=\"%" PRId64 "\">",
                      value_at(table, row, key).integer);
    else
        buffer_add_text(page, "<article>");
    if (picture->board.shape.rows && row * shape_cells(picture->board.shape) < MOST_MARKS_DRAWN)
        add_board(page, picture);
    buffer_add_text(page, "<div>");
    if (picture->captions[0][0])
        buffer_printf(page, "<b>%s</b><small>%s</small>", picture->captions[0],
                      picture->captions[1]);
    for (; shown < end; shown++)
        if (!is_blank_or_zero(table, row, shown->column)) {
            buffer_printf(page, "<span class=\"%s\">%s", shown->is.classes, shown->is.heading);
            add_value(page, table, shown, row);
            buffer_add_text(page, "</span> ");
        }
    buffer_add_text(page, "</div></article>\n");
}

static void add_tile(Buffer *page, const Table *table, const Shown *shown, const Shown *end,
                     int64_t row) {
    (void)shown, (void)end;
    add_text(page, "<div><dt>", value_at(table, row, 0).text, "</dt>");
    add_text(page, "<dd>", value_at(table, row, 1).text, "</dd></div>\n");
}

void page_add_rows(Buffer *page, const Table *table) {
    static const struct {
        const char *start, *end;
        void (*add)(Buffer *, const Table *, const Shown *, const Shown *, int64_t);
    } LAYOUTS[] = {
        [LAYOUT_ROWS] = {"</tr></thead>\n<tbody>\n", "</tbody>\n</table></div>\n", add_row},
        [LAYOUT_TILES] = {"<dl class=\"tally\">\n", "</dl>\n", add_tile},
        [LAYOUT_CARDS] = {"<div class=\"cards\">\n", "</div>\n", add_card},
    };
    PageLayout layout = table->form->layout;
    Buffer chosen = {0};
    if (!table->rows)
        return;
    buffer_room(&chosen, 0);
    choose_columns(table, &chosen);
    const Shown *shown = BUFFER_ITEMS(chosen, Shown), *end = shown + BUFFER_COUNT(chosen, Shown);
    buffer_add_text(page,
                    layout == LAYOUT_ROWS ? "<div class=\"scroll\"><table>\n<thead><tr>" : "");
    for (const Shown *column = shown; layout == LAYOUT_ROWS && column < end; column++)
        if (!(column->is.show & SHOW_BELOW))
            add_heading(page, column);
    buffer_add_text(page, LAYOUTS[layout].start);
    for (int64_t row = 0; row < table->rows; row++)
        LAYOUTS[layout].add(page, table, shown, end, row);
    buffer_add_text(page, LAYOUTS[layout].end);
    buffer_destroy(&chosen);
}

void page_add_table(Buffer *page, const Table *table, int slice) {
    const TableForm *form = table->form;
    if (!table->rows && !table->remarks.len)
        return;
    page_open_section(page, form->id, slice, form->title);
    if (form->intro && table->rows && !slice)
        buffer_printf(page, "<p class=\"quiet\">%s</p>\n", form->intro);
    page_add_rows(page, table);
    buffer_add_text(page, "<ul class=\"remarks\">");
    if (table->left_out)
        buffer_printf(page, "<li>Left out: %s of %s %s</li>", count_text(table->left_out).text,
                      count_text(table->left_out + table->rows).text, form->more);
    add_lines(page, "<li>", buffer_span(&table->remarks), "</li>");
    buffer_add_text(page, "</ul>\n");
    page_close_section(page);
}

bool page_add_figures(Buffer *page, Table *tables, int count) {
    buffer_add_text(page, "<div class=\"figures\">\n");
    size_t start = page->len;
    for (Table *table = tables; table < tables + count; table++)
        for (Figure *figure = table->figures; figure < table->figures + 2; figure++)
            if (figure->points.len && (figure->has_nonzero || !figure->measure->is_spare))
                figure_write(figure, MOST_CURVES, page);
    bool has_any = page->len > start;
    buffer_add_text(page, "</div>\n");
    return has_any;
}
