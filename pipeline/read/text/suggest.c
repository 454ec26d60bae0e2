#include "pipeline/read/text/suggest.h"

#include "ext/rules/board_read.h"
#include "pipeline/base/file_name.h"
#include "pipeline/read/flag_writer.h"
#include "pipeline/read/lines.h"
#include "pipeline/read/text/pattern.h"

enum {
    LINES_SEEN = 400,
    MOST_KINDS = 32,
    MOST_SHOWN = 4,
    LONGEST_LINE = 300,
    MOST_WORDS = 64,
    LONG_START = 4
};

/* Lines that have the same marks between their words, and a word in common. */
typedef struct {
    Span line;      /* the first of them */
    uint64_t holes; /* a bit for each word that varies */
    int count;
    int words;       /* the last of them is a hole for the rest of the line, if lines end unalike */
    int board_lines; /* if it is a board that is drawn over so many lines */
} LineKind;

static bool is_in_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || (signed char)c < 0;
}

/* Takes a word, or else what stands between two words. 12:30 and 2026-02-05 are one word. */
static Span take_run(Span *rest, bool of_word) {
    Span run = {rest->at, 0};
    for (; run.len < rest->len; run.len++) {
        const char *at = &rest->at[run.len];
        bool joins_digits = of_word && run.len && run.len + 1 < rest->len && is_digit(at[-1]) &&
                            is_digit(at[1]) && span_has(span_of(".:/-"), *at);
        if (is_in_word(*at) != of_word && !joins_digits)
            break;
    }
    *rest = span_after(*rest, run.len);
    return run;
}

static bool is_value(Span word) {
    return word.len && (is_digit(word.at[0]) || span_is_any(word, "x|o"));
}

/* Whether the line is of this kind. If so, the words in which it differs become holes. */
static bool join_kind(LineKind *kind, Span line) {
    uint64_t holes = kind->holes;
    int same = 0, others = 0;
    Span own = kind->line;
    for (int i = 0; i < kind->words && (own.len || line.len); i++) {
        if (!span_equal(take_run(&own, false), take_run(&line, false))) {
            if (same < LONG_START)
                return false;
            holes |= UINT64_C(1) << (i - 1);
            kind->words = i;
            break;
        }
        Span word = take_run(&own, true), other = take_run(&line, true);
        bool differs = !span_equal(word, other);
        holes |= (uint64_t)(differs || is_value(word)) << i;
        same += word.len && !(holes >> i & 1);
        others += differs && !(is_value(word) && is_value(other));
    }
    if (others && !same)
        return false;
    kind->holes = holes;
    kind->count++;
    return true;
}

int pattern_board_lines(Span text) {
    Span rest = text;
    Board board;
    for (int count = 1; count <= 7 && rest.len; count++) {
        Span line = lines_split(&rest);
        if (!line.len || line.len > LONGEST_LINE)
            break;
        if (count >= 3 &&
            board_read(span_between(text.at, line.at + line.len), &(Options){0}, &board, NULL))
            return count;
    }
    return 0;
}

static int sort_lines(Span text, LineKind *kinds) {
    int count = 0;
    for (int seen = 0; seen < LINES_SEEN && text.len; seen++) {
        int board_lines = pattern_board_lines(text), i = 0;
        Span line = span_trim(lines_split(&text));
        for (int skipped = 1; skipped < board_lines; skipped++)
            lines_split(&text);
        if (!board_lines &&
            (!line.len || line.len > LONGEST_LINE || utf8_valid_length(line) < line.len))
            continue;
        while (i < count && (kinds[i].board_lines != board_lines ||
                             (!board_lines && !join_kind(&kinds[i], line))))
            i++;
        if (i == count && count < MOST_KINDS) {
            kinds[count++] = (LineKind){.line = line,
                                        .holes = UINT64_C(1) << (MOST_WORDS - 1),
                                        .words = MOST_WORDS,
                                        .board_lines = board_lines};
            join_kind(&kinds[i], line);
        }
    }
    return count;
}

static void add_escaped(Buffer *out, Span text) {
    for (size_t i = 0; i < text.len; i++) {
        char c = text.at[i];
        if (c == '{' || c == '}' || c == '\\')
            buffer_add_char(out, c);
        if ((unsigned char)c < ' ' || c == 0x7f)
            buffer_add_text(out, c == '\t' ? "\\t" : "{}");
        else
            buffer_add_char(out, c);
    }
}

static void write_pattern(const LineKind *kind, int *columns, Buffer *out) {
    Span rest = kind->board_lines ? (Span){0} : kind->line;
    for (int i = 0; i < kind->board_lines; i++)
        buffer_add_text(out, i ? "\\n{board}" : "{board}");
    for (int i = 0; i < kind->words && rest.len; i++) {
        add_escaped(out, take_run(&rest, false));
        Span word = take_run(&rest, true);
        if (kind->holes >> i & 1)
            buffer_printf(out, "{c%d}", ++*columns);
        else
            buffer_add_span(out, word);
    }
}

static int weight_of(const LineKind *kind) {
    return kind->board_lines ? LINES_SEEN : kind->holes << 1 ? kind->count : 0;
}

void pattern_suggest(Span text, Buffer *command) {
    LineKind kinds[MOST_KINDS];
    Buffer pattern = {0}, clean = {0};
    pattern_add_shown(&clean, text);
    int count = sort_lines(buffer_span(&clean), kinds), columns = 0, shown = 0;
    for (int i = 0; i < count && shown < MOST_SHOWN; i++) {
        int commoner = 0;
        for (int other = 0; other < count; other++)
            commoner += weight_of(&kinds[other]) > weight_of(&kinds[i]);
        if (!weight_of(&kinds[i]) || commoner >= MOST_SHOWN)
            continue;
        pattern.len = 0;
        write_pattern(&kinds[i], &columns, &pattern);
        flag_write(command, FLAGS_SHELL, "pattern", buffer_span(&pattern));
        shown++;
    }
    if (!shown)
        flag_write(command, FLAGS_SHELL, "pattern", span_of("{c1}"));
    command->failed |= pattern.failed || clean.failed;
    buffer_destroy(&clean);
    buffer_destroy(&pattern);
}
