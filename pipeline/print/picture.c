#include "pipeline/print/picture.h"

#include "ext/rules/referee.h"
#include "pipeline/print/terminal.h"

enum { CELL_WIDTH = 3, GAP = 3, NARROWEST = 12 };

static void write_cell(const Picture *picture, int square, Buffer *out) {
    Mark mark = picture->board.cells[square];
    bool wins = mark && referee_makes_line(&picture->board, square, mark);
    const char *brackets = wins ? "**" : "  ";
    Colour colour = wins ? COLOUR_GREEN : mark ? COLOUR_PLAIN : COLOUR_DIM;
    if (square == picture->square) {
        mark = picture->mover;
        brackets = picture->is_faulty ? "!!" : picture->is_blunder ? "??" : "[]";
        colour = picture->is_faulty    ? COLOUR_RED
                 : picture->is_blunder ? COLOUR_YELLOW
                 : wins                ? COLOUR_GREEN
                                       : COLOUR_BOLD;
    }
    if (square == picture->best) {
        brackets = "()";
        colour = COLOUR_GREEN;
    }
    buffer_printf(out, "%s%c%c%c%s", terminal_colour(colour), brackets[0],
                  picture_letter(picture, mark), brackets[1], terminal_colour(COLOUR_PLAIN));
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

/* A board with fewer rows than the others has blank lines under it. */
static void write_band(const Picture *pictures, int count, int width, Buffer *out) {
    int rows = 0;
    for (int i = 0; i < count; i++)
        rows = larger(rows, pictures[i].board.shape.rows);
    for (int row = -1; row <= rows; row++) {
        for (const Picture *picture = pictures; picture < pictures + count; picture++) {
            Shape shape = picture->board.shape;
            int cols = row >= 0 && row < shape.rows ? shape.cols : 0;
            for (int col = 0; col < cols; col++)
                write_cell(picture, row * cols + col, out);
            buffer_printf(out, "%-*s", width - CELL_WIDTH * cols,
                          row < 0 || row == rows ? picture->captions[row >= 0] : "");
        }
        while (out->len && out->data[out->len - 1] == ' ')
            out->len--;
        buffer_add_char(out, '\n');
    }
    if (out->len > 1 && out->data[out->len - 2] != '\n')
        buffer_add_char(out, '\n');
}

static void print_group(const Picture *pictures, int count) {
    Buffer out = {0};
    int width = NARROWEST;
    for (const Picture *picture = pictures; picture < pictures + count; picture++)
        width =
            larger(larger(width, CELL_WIDTH * picture->board.shape.cols),
                   larger((int)strlen(picture->captions[0]), (int)strlen(picture->captions[1])));
    int across = larger(1, (terminal_width(stdout) + GAP) / (width + GAP));
    for (int first = 0; first < count; first += across)
        write_band(pictures + first, count - first < across ? count - first : across, width + GAP,
                   &out);
    fputs(buffer_text(&out), stdout);
    buffer_destroy(&out);
}

void pictures_print(const Buffer *pictures, const Buffer *text) {
    const Picture *all = BUFFER_ITEMS(*pictures, Picture);
    for (int first = 0, end = 0; first < BUFFER_COUNT(*pictures, Picture); first = end) {
        Span heading = buffer_slice(text, all[first].heading);
        while (end < BUFFER_COUNT(*pictures, Picture) &&
               span_equal(buffer_slice(text, all[end].heading), heading))
            end++;
        if (heading.len) {
            fputs(terminal_colour(COLOUR_BOLD), stdout);
            terminal_print(stdout, heading);
            printf("%s\n\n", terminal_colour(COLOUR_PLAIN));
        }
        print_group(all + first, end - first);
    }
}
