/* Prints a Table for people, with its columns lined up: as plain text, Markdown or LaTeX. */
#include <stdlib.h>

#include "pipeline/base/text.h"
#include "pipeline/print/table.h"
#include "pipeline/print/terminal.h"

enum { GAP = 2, NARROWEST_CUT = 8, NARROWEST_MARKDOWN = 3 };

static bool is_in_word(Span text, size_t at) {
    return at < text.len && (is_letter(text.at[at]) || is_digit(text.at[at]));
}

/* Whether Markdown could take this character for markup, or for the start of a link. */
static bool needs_backslash(Span text, size_t at) {
    switch (text.at[at]) {
    case '_':
        return !at || !is_in_word(text, at - 1) || !is_in_word(text, at + 1);
    case ':':
        return at + 1 < text.len && !is_digit(text.at[at + 1]) && text.at[at + 1] != ' ';
    case '.':
        return at >= 3 && span_is((Span){text.at + at - 3, 3}, "www");
    default:
        return span_has(span_of("\\`*[]|~$@"), text.at[at]);
    }
}

static void write_markdown_text(Buffer *out, Span raw) {
    Buffer printable = {0};
    text_add_printable(&printable, raw);
    Span text = buffer_span(&printable);
    for (size_t i = 0; i < text.len; i++) {
        if (span_has(span_of("<>&"), text.at[i])) {
            text_add_html(out, (Span){text.at + i, 1});
            continue;
        }
        buffer_add_text(out, needs_backslash(text, i) ? "\\" : "");
        buffer_add_char(out, text.at[i]);
    }
    buffer_destroy(&printable);
}

/* ASCII's special characters, in forms that need no package. NULL for one that is plain. */
static const char *latex_for(char c) {
    static const char *const FORMS[128] = {
        ['#'] = "\\#",
        ['$'] = "\\$",
        ['%'] = "\\%",
        ['&'] = "\\&",
        ['_'] = "\\_",
        ['{'] = "\\{",
        ['}'] = "\\}",
        ['\\'] = "\\textbackslash{}",
        ['^'] = "\\textasciicircum{}",
        ['~'] = "\\textasciitilde{}",
        ['<'] = "\\textless{}",
        ['>'] = "\\textgreater{}",
        ['|'] = "\\textbar{}",
        ['"'] = "\\texttt{\\char34}",
        ['`'] = "\\textasciigrave{}",
        /* The line break before a row would take these two as its own. */
        ['['] = "{[}",
        ['*'] = "{*}"};
    return (unsigned char)c < COUNT_OF(FORMS) ? FORMS[(unsigned char)c] : NULL;
}

static void write_latex_value(Buffer *out, const Value *value, int decimals) {
    Buffer shown = {0};
    table_write_value(&shown, value, decimals);
    for (size_t i = 0; i < shown.len; i++) {
        char c = shown.data[i];
        if (i && c == shown.data[i - 1] && span_has(span_of("-',"), c))
            buffer_add_text(out, "{}"); /* or the two would print as one sign */
        const char *form = c == '-' && value->type != SQLITE_TEXT ? "$-$" : latex_for(c);
        buffer_add_span(out, form ? span_of(form) : (Span){&c, 1});
    }
    buffer_destroy(&shown);
}

void aligned_write_cell(Buffer *out, Format format, const Value *value, int decimals) {
    if (format == FORMAT_MARKDOWN && value->type == SQLITE_TEXT)
        write_markdown_text(out, value->text);
    else if (format == FORMAT_LATEX)
        write_latex_value(out, value, decimals);
    else
        table_write_value(out, value, decimals);
}

typedef struct {
    int width, values_width; /* the second leaves out the heading */
    Span heading[2];         /* its lines; the upper is empty unless the heading is split */
    bool has_nonzero, is_hidden;
} Fitting;

static int count_of(const Table *table) {
    return BUFFER_COUNT(table->chosen, int);
}

static const Column *column_at(const Table *table, int column) {
    return table_column(table, BUFFER_ITEMS(table->chosen, int)[column]);
}

/* Row 0 is the header. */
static Span cell_at(const Table *table, int64_t row, int column) {
    return buffer_slice(&table->text,
                        BUFFER_ITEMS(table->cells, Slice)[row * count_of(table) + column]);
}

static bool is_text(const Table *table, int column) {
    return column_at(table, column)->decimals == TEXT_COLUMN;
}

static bool is_blank_or_zero(Span cell) {
    return span_count(cell, '0') + span_count(cell, '.') == cell.len;
}

static int wider(int width, Span text) {
    int own = text_width(text);
    return own > width ? own : width;
}

static void measure(const Table *table, Fitting *fit) {
    for (int column = 0; column < count_of(table); column++)
        fit[column].values_width = table->format == FORMAT_MARKDOWN ? NARROWEST_MARKDOWN : 0;
    for (int64_t row = 1; row <= table->rows; row++)
        for (int column = 0; column < count_of(table); column++) {
            Span cell = cell_at(table, row, column);
            fit[column].values_width = wider(fit[column].values_width, cell);
            fit[column].has_nonzero = fit[column].has_nonzero || !is_blank_or_zero(cell);
        }
    for (int column = 0; column < count_of(table); column++) {
        fit[column].heading[1] = cell_at(table, 0, column);
        fit[column].width = wider(fit[column].values_width, fit[column].heading[1]);
    }
}

static int total_width(const Table *table, const Fitting *fit) {
    int width = -GAP;
    for (int column = 0; column < count_of(table); column++)
        width += fit[column].is_hidden ? 0 : fit[column].width + GAP;
    return width;
}

static int excess_width(const Table *table, const Fitting *fit) {
    return table->form->widest ? total_width(table, fit) - table->form->widest : 0;
}

/* Breaks the headings over numbers at their underscore. Returns whether there was any. */
static bool split_headings(const Table *table, Fitting *fit) {
    bool any = false;
    for (int column = 0; column < count_of(table); column++) {
        Fitting *own = &fit[column];
        if (own->is_hidden || is_text(table, column) || !span_has(own->heading[1], '_'))
            continue;
        own->heading[0] = span_take(&own->heading[1], '_');
        own->width = wider(wider(own->values_width, own->heading[0]), own->heading[1]);
        any = true;
    }
    return any;
}

static int widest_text_column(const Table *table, const Fitting *fit) {
    int widest = -1;
    for (int column = 0; column < count_of(table); column++)
        if (is_text(table, column) && !fit[column].is_hidden &&
            fit[column].width > (widest < 0 ? NARROWEST_CUT : fit[widest].width))
            widest = column;
    return widest;
}

static int spare_of(const Table *table, int column) {
    return table->wanted ? NEVER_SPARE : column_at(table, column)->spare;
}

static void squeeze(const Table *table, Fitting *fit) {
    for (int column = 0; column < count_of(table); column++)
        fit[column].is_hidden = spare_of(table, column) == SPARE_ALWAYS ||
                                (spare_of(table, column) && !fit[column].has_nonzero);
    for (int spare = UINT8_MAX; spare >= SPARE_IF_WIDE && excess_width(table, fit) > 0; spare--)
        for (int column = 0; column < count_of(table); column++)
            fit[column].is_hidden |= spare_of(table, column) == spare;
    for (int column;
         excess_width(table, fit) > 0 && (column = widest_text_column(table, fit)) >= 0;)
        fit[column].width--;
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
static void print_row(const Table *table, const Fitting *fit, int64_t row) {
    for (int column = 0, owed = -GAP; column < count_of(table); column++) {
        if (fit[column].is_hidden)
            continue;
        Span cell = row > 0 ? cell_at(table, row, column) : fit[column].heading[row + 1];
        int padding = fit[column].width - text_width(cell);
        const char *dots = padding < 0 ? "..." : "";
        if (padding < 0) {
            cell = cut_to(cell, fit[column].width - (int)strlen(dots));
            padding = fit[column].width - (int)strlen(dots) - text_width(cell);
        }
        owed += GAP + (is_text(table, column) ? 0 : padding);
        if (cell.len) {
            printf("%*s%.*s%s", owed, "", SPAN_ARGS(cell), dots);
            owed = 0;
        }
        owed += is_text(table, column) ? padding : 0;
    }
    fputc('\n', stdout);
}

static void print_padded(const Table *table, const Fitting *fit, int64_t row, int column) {
    Span cell = cell_at(table, row, column);
    int padding = fit[column].width - text_width(cell);
    printf("%*s%.*s%*s ", is_text(table, column) ? 0 : padding, "", SPAN_ARGS(cell),
           is_text(table, column) ? padding : 0, "");
}

static void print_latex_row(const Table *table, const Fitting *fit, int64_t row) {
    if (!row) {
        fputs("\\begin{tabular}{", stdout);
        for (int column = 0; column < count_of(table); column++)
            fputc(is_text(table, column) ? 'l' : 'r', stdout);
        fputs("}\n\\hline\n", stdout);
    }
    for (int column = 0; column < count_of(table); column++) {
        fputs(column ? "& " : "", stdout);
        print_padded(table, fit, row, column);
    }
    fputs(row ? "\\\\\n" : "\\\\\n\\hline\n", stdout);
    if (row == table->rows)
        fputs("\\hline\n\\end{tabular}\n", stdout);
}

static void print_markdown_row(const Table *table, const Fitting *fit, int64_t row) {
    for (int column = 0; column < count_of(table); column++) {
        fputs("| ", stdout);
        print_padded(table, fit, row, column);
    }
    fputs("|\n", stdout);
    if (row)
        return;
    for (int column = 0; column < count_of(table); column++) {
        fputs("| ", stdout);
        for (int i = 1; i < fit[column].width; i++)
            fputc('-', stdout);
        fputs(is_text(table, column) ? "- " : ": ", stdout);
    }
    fputs("|\n", stdout);
}

void aligned_print(const Table *table) {
    Fitting *fit = memory_new((size_t)count_of(table) * sizeof *fit);
    measure(table, fit);
    if (table->is_on_screen) {
        squeeze(table, fit);
        if (total_width(table, fit) > terminal_width(stdout) && split_headings(table, fit))
            print_row(table, fit, -1);
    }
    for (int64_t row = 0; row <= table->rows; row++)
        (table->format == FORMAT_MARKDOWN ? print_markdown_row
         : table->format == FORMAT_LATEX  ? print_latex_row
                                          : print_row)(table, fit, row);
    free(fit);
}
