#include "pipeline/read/text/pattern.h"

#include "pipeline/base/file_name.h"

static Span trim_start(Span text) {
    while (text.len && is_space(text.at[0]))
        text = span_after(text, 1);
    return text;
}

static Span trim_end(Span text) {
    while (text.len && is_space(text.at[text.len - 1]))
        text.len--;
    return text;
}

void pattern_add_shown(Buffer *out, Span text) {
    while (text.len) {
        size_t len = 1;
        if (span_starts(text, "\x1b[")) {
            for (len = 2; len < text.len && (is_digit(text.at[len]) || text.at[len] == ';');)
                len++;
            len += len < text.len && is_letter(text.at[len]);
        } else if (span_starts(text, "\xc2\xa0")) {
            buffer_add_char(out, ' ');
            len = 2;
        } else {
            while (len < text.len && text.at[len] != '\x1b' && text.at[len] != '\xc2')
                len++;
            buffer_add(out, text.at, len);
        }
        text = span_after(text, len);
    }
}

static const PatternPart *parts_end(const Pattern *pattern) {
    return BUFFER_ITEMS(pattern->parts, PatternPart) + BUFFER_COUNT(pattern->parts, PatternPart);
}

/* Makes a part of the text from `*start` on. Spaces at the ends of a line are dropped. */
static void end_part(Pattern *pattern, size_t *start, int column) {
    Span all = {buffer_text(&pattern->text), pattern->text.len}, text = span_after(all, *start);
    if (!pattern->parts.len || parts_end(pattern)[-1].column == PATTERN_LINE_END)
        text = trim_start(text);
    if (column == PATTERN_LINE_END)
        text = trim_end(text);
    PatternPart part = {{(uint32_t)(text.at - all.at), (uint32_t)text.len}, column};
    buffer_add(&pattern->parts, &part, sizeof part);
    pattern->lines += column == PATTERN_LINE_END;
    pattern->holes += column >= 0;
    pattern->columns |= column >= 0 ? UINT64_C(1) << column : 0;
    *start = all.len;
}

/* `*rest` starts just after the opening brace. */
static bool take_hole(Span *rest, Dict *names, int *column, Error *error) {
    bool is_closed = span_has(*rest, '}');
    Span name = span_trim(span_take(rest, '}'));
    if (!is_closed || span_has(name, '{') || span_has(name, '\n'))
        return fail(error, "a { in a --pattern is never closed; write {name} for a column, and {{ "
                           "for a brace in the text");
    *column = name.len ? dict_add(names, name) : PATTERN_UNNAMED;
    return *column < PATTERN_MOST_COLUMNS ||
           fail(error,
                "the patterns name more than %d columns, which is the limit; write {} for "
                "those that are not needed",
                PATTERN_MOST_COLUMNS);
}

/* Takes one character, or one escape for a character. */
static char take_char(Span *rest) {
    static const char *const ESCAPES[] = {"{{{", "}}}", "\\n\n", "\\t\t", "\\\\\\", "\xc2\xa0 "};
    char c = rest->at[0];
    for (int i = 0; rest->len > 1 && i < COUNT_OF(ESCAPES); i++)
        if (c == ESCAPES[i][0] && rest->at[1] == ESCAPES[i][1]) {
            *rest = span_after(*rest, 2);
            return ESCAPES[i][2];
        }
    *rest = span_after(*rest, 1);
    return c;
}

bool pattern_compile(Pattern *pattern, const char *text, Dict *names, Error *error) {
    Span rest = span_of(text);
    size_t start = 0;
    *pattern = (Pattern){0};
    if (!span_trim(rest).len || rest.len > PATTERN_MOST_BYTES || utf8_valid_length(rest) < rest.len)
        return fail(error, "--pattern needs a line of the log in UTF-8, of up to 4,096 bytes, with "
                           "{name} for each column, as in '{x} vs {o}: {result}'");
    while (rest.len) {
        bool is_hole = rest.at[0] == '{' && !span_starts(rest, "{{");
        char c = take_char(&rest);
        int column = PATTERN_LINE_END;
        if (is_hole && !take_hole(&rest, names, &column, error))
            return false;
        if (is_hole || (c == '\n' && rest.len))
            end_part(pattern, &start, column);
        else
            buffer_add_char(&pattern->text, c);
    }
    end_part(pattern, &start, PATTERN_LINE_END);
    return pattern->lines <= PATTERN_MOST_LINES ||
           fail(error, "a --pattern spans more than %d lines, which is the limit; split it",
                PATTERN_MOST_LINES);
}

void pattern_destroy(Pattern *pattern) {
    buffer_destroy(&pattern->parts);
    buffer_destroy(&pattern->text);
}

/* A line may have lost the space at its end, as "Winner:" has for "Winner: {result}". */
static bool is_cut_short(Span rest, Span text, const PatternPart *part) {
    bool ends_in_a_hole = part[1].column == PATTERN_LINE_END && !part[1].text.len;
    text = trim_end(text);
    rest = trim_end(rest);
    return ends_in_a_hole && text.len && rest.len >= text.len &&
           span_equal(span_after(rest, rest.len - text.len), text);
}

/*
 * Finds where the part's text stands in `rest`, which starts with a hole. `at` is NULL if nowhere.
 */
static Span find_text(const Pattern *pattern, const PatternPart *part, Span rest) {
    Span text = buffer_slice(&pattern->text, part->text), whole = trim_end(rest);
    if (part->column == PATTERN_LINE_END) {
        if (!text.len)
            return span_after(rest, rest.len);
        Span end = span_after(whole, whole.len < text.len ? 0 : whole.len - text.len);
        return span_equal(end, text) ? end : (Span){0};
    }
    if (!text.len) { /* a hole that another follows takes one character */
        rest = trim_start(rest);
        size_t len = 1;
        while (len < rest.len && (rest.at[len] & 0xc0) == 0x80)
            len++;
        return (Span){rest.len ? rest.at + len : NULL, 0};
    }
    bool is_gap = !trim_end(text).len; /* it stands between two words, however far apart */
    Span within = is_gap ? trim_start(whole) : rest;
    const char *found = memmem(within.at, within.len, text.at, text.len);
    if (!found && is_cut_short(rest, text, part))
        return span_after(whole, whole.len - trim_end(text).len);
    return (Span){found, text.len};
}

/* Matches the parts from `*part` to the end of their line, and moves past them. */
static bool match_line(const Pattern *pattern, const PatternPart **next, Span line,
                       Capture **captures) {
    const PatternPart *part = *next;
    Span first = buffer_slice(&pattern->text, part->text);
    if (part->column == PATTERN_LINE_END) {
        *next = part + 1;
        return span_equal(span_trim(line), first);
    }
    line = first.len ? trim_start(line) : line;
    if (first.len > line.len && trim_end(line).len == trim_end(first).len &&
        is_cut_short(line, first, part))
        first.len = line.len = trim_end(first).len;
    if (first.len > line.len || !span_equal((Span){line.at, first.len}, first))
        return false;
    for (line = span_after(line, first.len); part->column != PATTERN_LINE_END; part++) {
        Span text = find_text(pattern, part + 1, line);
        if (!text.at)
            return false;
        if (part->column >= 0)
            *(*captures)++ = (Capture){part->column, span_between(line.at, text.at)};
        line = span_between(text.at + text.len, line.at + line.len);
    }
    *next = part + 1;
    return true;
}

int pattern_match(const Pattern *pattern, const Span *lines, Capture *captures) {
    const PatternPart *part = BUFFER_ITEMS(pattern->parts, PatternPart);
    Capture *next = captures;
    /* What is indented under a line of text keeps the spaces that lie past that indentation. */
    size_t indent = part->text.len ? lines[0].len - trim_start(lines[0]).len : 0;
    for (int i = 0; i < pattern->lines; i++) {
        size_t own = indent ? lines[i].len - trim_start(lines[i]).len : 0;
        if (!match_line(pattern, &part, span_after(lines[i], own < indent ? own : indent), &next))
            return -1;
    }
    return (int)(next - captures);
}

static bool has_word(Span line, Span word) {
    while (line.len) {
        Span own = span_take(&line, ' ');
        own.len = own.len < word.len ? own.len : word.len;
        if (span_alike(own, word))
            return true;
    }
    return false;
}

bool pattern_nearly_matches(const Pattern *pattern, Span line) {
    int words = 0;
    for (const PatternPart *part = BUFFER_ITEMS(pattern->parts, PatternPart);
         part == BUFFER_ITEMS(pattern->parts, PatternPart) || part[-1].column != PATTERN_LINE_END;
         part++)
        for (Span text = buffer_slice(&pattern->text, part->text); text.len;) {
            Span word = span_take(&text, ' ');
            if (word.len < 2 || !(is_letter(word.at[0]) || (signed char)word.at[0] < 0))
                continue;
            if (!has_word(line, word))
                return false;
            words++;
        }
    return words;
}
