#include "pipeline/print/terminal.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "pipeline/base/text.h"

bool terminal_is(FILE *out) {
    return isatty(fileno(out));
}

int terminal_width(FILE *out) {
    struct winsize size;
    return ioctl(fileno(out), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

const char *terminal_colour(Colour colour) {
    static const char *const CODES[] = {"\033[0m",    "\033[1m",    "\033[2m",
                                        "\033[1;31m", "\033[1;33m", "\033[1;32m"};
    static int wanted = -1;
    if (wanted < 0)
        wanted = terminal_is(stdout) && !span_of(getenv("NO_COLOR")).len &&
                 !span_is(span_of(getenv("TERM")), "dumb");
    return wanted ? CODES[colour] : "";
}

void terminal_print(FILE *out, Span text) {
    if (out == stderr)
        fflush(stdout);
    while (text.len) {
        bool ends_line = span_has(text, '\n');
        Span line = span_take(&text, '\n');
        Buffer printable = {0};
        text_add_printable(&printable, line);
        fprintf(out, "%s%s", buffer_text(&printable), ends_line ? "\n" : "");
        buffer_destroy(&printable);
    }
}

/* Takes as much of the line as must stay together. `before` is what was taken last. */
static Span take_piece(Span *line, Span before) {
    const char *start = line->at;
    bool is_announced = before.len && (before.at[before.len - 1] == ':' || span_is(before, "run"));
    if (*start == ' ' || (is_announced && (span_starts(*line, "ttt ") || span_starts(*line, "--"))))
        return span_take(line, '\n');
    Span word = span_take(line, ' ');
    if (span_starts(word, "--") && is_letter(word.at[word.len - 1]) && line->len)
        word = span_take(line, ' ');
    return span_between(start, word.at + word.len);
}

void terminal_wrap(Span text, int width, Buffer *out) {
    while (text.len) {
        Span line = span_take(&text, '\n'), piece = {0};
        for (int used = 0; line.len;) {
            piece = take_piece(&line, piece);
            bool fits = used + 1 + text_width(piece) <= width;
            buffer_add_text(out, !used ? "" : fits ? " " : "\n");
            buffer_add_span(out, piece);
            used = text_width(piece) + (used && fits ? used + 1 : 0);
        }
        buffer_add_char(out, '\n');
    }
}

void terminal_print_prose(FILE *out, Span text) {
    Buffer wrapped = {0};
    if (terminal_is(out))
        terminal_wrap(text, terminal_width(out), &wrapped);
    terminal_print(out, wrapped.len ? buffer_span(&wrapped) : text);
    buffer_destroy(&wrapped);
}

void terminal_say(FILE *out, const char *format, ...) {
    char text[2 * sizeof(Error)];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    terminal_print(out, span_of(text));
}
