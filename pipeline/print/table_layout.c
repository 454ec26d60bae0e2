#include "pipeline/print/table_layout.h"

#include <stdlib.h>

#include "pipeline/base/text.h"

enum { GAP = 2, NARROWEST_CUT = 8, NARROWEST_MARKDOWN = 3 };

typedef struct {
    int width, values_width; /* the second leaves out the heading */
    Span heading[2];         /* its lines; the upper is empty unless the heading is split */
    bool has_nonzero, is_hidden;
} Layout;

/* Row 0 is the header. */
static Span cell_at(const Table *table, int64_t row, int column) {
    return buffer_slice(&table->text,
                        BUFFER_ITEMS(table->cells, Slice)[row * table->column_count + column]);
}

static bool is_text(const Table *table, int column) {
    return table->columns[column].decimals == TEXT_COLUMN;
}

static bool is_blank_or_zero(Span cell) {
    return span_count(cell, '0') + span_count(cell, '.') == cell.len;
}

static int wider(int width, Span text) {
    int own = text_width(text);
    return own > width ? own : width;
}

static void measure(const Table *table, Layout *layout) {
    for (int column = 0; column < table->column_count; column++)
        layout[column].values_width = table->format == FORMAT_MARKDOWN ? NARROWEST_MARKDOWN : 0;
    for (int64_t row = 1; row <= table->row_count; row++)
        for (int column = 0; column < table->column_count; column++) {
            Span cell = cell_at(table, row, column);
            layout[column].values_width = wider(layout[column].values_width, cell);
            layout[column].has_nonzero = layout[column].has_nonzero || !is_blank_or_zero(cell);
        }
    for (int column = 0; column < table->column_count; column++) {
        layout[column].heading[1] = cell_at(table, 0, column);
        layout[column].width = wider(layout[column].values_width, layout[column].heading[1]);
    }
}

static int total_width(const Table *table, const Layout *layout) {
    int width = -GAP;
    for (int column = 0; column < table->column_count; column++)
        width += layout[column].is_hidden ? 0 : layout[column].width + GAP;
    return width;
}

static int excess_width(const Table *table, const Layout *layout) {
    return table->widest ? total_width(table, layout) - table->widest : 0;
}

/* Breaks the headings over numbers at their underscore. Returns whether there was any. */
static bool split_headings(const Table *table, Layout *layout) {
    bool any = false;
    for (int column = 0; column < table->column_count; column++) {
        Layout *own = &layout[column];
        if (own->is_hidden || is_text(table, column) || !span_has(own->heading[1], '_'))
            continue;
        own->heading[0] = span_take(&own->heading[1], '_');
        own->width = wider(wider(own->values_width, own->heading[0]), own->heading[1]);
        any = true;
    }
    return any;
}

static int widest_text_column(const Table *table, const Layout *layout) {
    int widest = -1;
    for (int column = 0; column < table->column_count; column++)
        if (is_text(table, column) && !layout[column].is_hidden &&
            layout[column].width > (widest < 0 ? NARROWEST_CUT : layout[widest].width))
            widest = column;
    return widest;
}

static void squeeze(const Table *table, Layout *layout) {
    for (int column = 0; column < table->column_count; column++)
        layout[column].is_hidden = table->spare[column] == SPARE_ALWAYS ||
                                   (table->spare[column] && !layout[column].has_nonzero);
    for (int spare = UINT8_MAX; spare >= SPARE_IF_WIDE && excess_width(table, layout) > 0; spare--)
        for (int column = 0; column < table->column_count; column++)
            layout[column].is_hidden |= table->spare[column] == spare;
    for (int column;
         excess_width(table, layout) > 0 && (column = widest_text_column(table, layout)) >= 0;)
        layout[column].width--;
}

/* The longest start of the text that fits, in whole characters. */
static Span cut_to(Span text, int width) {
    size_t kept = 0;
    for (size_t end = 1; end <= text.len; end++) {
        if (end < text.len && (text.at[end] & 0xc0) == 0x80)
            continue;
        width -= text_width((Span){text.at + kept, end - kept});
        if (width < 0)
            break;
        kept = end;
    }
    return (Span){text.at, kept};
}

/*
 * Row -1 is the headings' upper line. Spaces are owed until text follows them, so that no line ends
 * in any.
 */
static void print_row(const Table *table, const Layout *layout, int64_t row) {
    for (int column = 0, owed = -GAP; column < table->column_count; column++) {
        if (layout[column].is_hidden)
            continue;
        Span cell = row > 0 ? cell_at(table, row, column) : layout[column].heading[row + 1];
        int padding = layout[column].width - text_width(cell);
        const char *dots = padding < 0 ? "..." : "";
        if (padding < 0) {
            cell = cut_to(cell, layout[column].width - (int)strlen(dots));
            padding = layout[column].width - (int)strlen(dots) - text_width(cell);
        }
        owed += GAP + (is_text(table, column) ? 0 : padding);
        if (cell.len) {
            fprintf(table->out, "%*s%.*s%s", owed, "", SPAN_ARGS(cell), dots);
            owed = 0;
        }
        owed += is_text(table, column) ? padding : 0;
    }
    fputc('\n', table->out);
}

static void print_padded(const Table *table, const Layout *layout, int64_t row, int column) {
    Span cell = cell_at(table, row, column);
    int padding = layout[column].width - text_width(cell);
    fprintf(table->out, "%*s%.*s%*s ", is_text(table, column) ? 0 : padding, "", SPAN_ARGS(cell),
            is_text(table, column) ? padding : 0, "");
}

static void print_latex_row(const Table *table, const Layout *layout, int64_t row) {
    if (!row) {
        fputs("\\begin{tabular}{", table->out);
        for (int column = 0; column < table->column_count; column++)
            fputc(is_text(table, column) ? 'l' : 'r', table->out);
        fputs("}\n\\hline\n", table->out);
    }
    for (int column = 0; column < table->column_count; column++) {
        fputs(column ? "& " : "", table->out);
        print_padded(table, layout, row, column);
    }
    fputs(row ? "\\\\\n" : "\\\\\n\\hline\n", table->out);
    if (row == table->row_count)
        fputs("\\hline\n\\end{tabular}\n", table->out);
}

static void print_markdown_row(const Table *table, const Layout *layout, int64_t row) {
    for (int column = 0; column < table->column_count; column++) {
        fputs("| ", table->out);
        print_padded(table, layout, row, column);
    }
    fputs("|\n", table->out);
    if (row)
        return;
    for (int column = 0; column < table->column_count; column++) {
        fputs("| ", table->out);
        for (int i = 1; i < layout[column].width; i++)
            fputc('-', table->out);
        fputs(is_text(table, column) ? "- " : ": ", table->out);
    }
    fputs("|\n", table->out);
}

bool table_layout_print(const Table *table) {
    Layout *layout = calloc((size_t)table->column_count, sizeof *layout);
    if (!layout)
        return false;
    measure(table, layout);
    if (table->spare)
        squeeze(table, layout);
    if (table->screen_width && total_width(table, layout) > table->screen_width &&
        split_headings(table, layout))
        print_row(table, layout, -1);
    for (int64_t row = 0; row <= table->row_count; row++)
        (table->format == FORMAT_MARKDOWN ? print_markdown_row
         : table->format == FORMAT_LATEX  ? print_latex_row
                                          : print_row)(table, layout, row);
    free(layout);
    return true;
}
