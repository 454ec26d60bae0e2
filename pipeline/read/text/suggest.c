/* Makes a --pattern to start from, out of a text's own lines. */
#include "ext/rules/board_read.h"
#include "pipeline/base/file_name.h"
#include "pipeline/read/text/pattern.h"
#include "pipeline/read/text/source.h"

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
    Span line;                      /* the first of them */
    uint64_t holes;                 /* a bit for each word that varies */
    uint64_t not_marks, not_digits; /* and for each that is not always X or O, or one digit */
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
    uint64_t holes = kind->holes, not_marks = 0, not_digits = 0;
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
        not_marks |= (uint64_t)!span_is_any(other, "x|o") << i;
        not_digits |= (uint64_t)(other.len != 1 || !is_digit(other.at[0])) << i;
        same += word.len && !(holes >> i & 1);
        others += differs && !(is_value(word) && is_value(other));
    }
    if (others && !same)
        return false;
    kind->holes = holes;
    kind->not_marks |= not_marks;
    kind->not_digits |= not_digits;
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

/* The bits of the line's words that have this topic. */
static uint64_t words_about(const LineKind *kind, TopicOf topic_of, Topic topic) {
    uint64_t found = 0;
    Span rest = kind->line;
    for (int i = 0; i < kind->words && rest.len; i++) {
        take_run(&rest, false);
        found |= (uint64_t)(topic_of(take_run(&rest, true)) == topic) << i;
    }
    return found;
}

static bool has_letters(Span text) {
    while (text.len && !is_letter(text.at[0]))
        text = span_after(text, 1);
    return text.len;
}

static uint64_t lowest(uint64_t bits) {
    return bits & -bits;
}

typedef enum {
    HOLE_RESULT,
    HOLE_GAME,
    HOLE_MARK,
    HOLE_MOVE,
    HOLE_ROW,
    HOLE_COL,
    HOLE_ROLES
} HoleRole;

/* A result is a mark beside a word for it, or what follows "winner", or a word such as "tie". */
static void find_roles(const LineKind *kind, TopicOf topic_of, uint64_t roles[HOLE_ROLES]) {
    uint64_t holes = kind->holes << 1 >> 1, marks = lowest(holes & ~kind->not_marks);
    uint64_t label = words_about(kind, topic_of, TOPIC_RESULT) & ~holes;
    uint64_t outcome = words_about(kind, topic_of, TOPIC_OUTCOME);
    roles[HOLE_GAME] = lowest(words_about(kind, topic_of, TOPIC_GAME) << 1 & holes & ~marks);
    if (label || outcome) {
        roles[HOLE_RESULT] = marks   ? marks
                             : label ? lowest(holes & -lowest(label))
                             : holes ? 0
                                     : lowest(outcome);
        return;
    }
    uint64_t digits = holes & ~kind->not_digits & ~roles[HOLE_GAME] & (marks ? -marks : UINT64_MAX);
    if (!marks && (holes != digits || has_letters(kind->line)))
        return;
    roles[HOLE_MARK] = digits ? marks : 0;
    roles[HOLE_MOVE] = marks && __builtin_popcountll(digits) == 1 ? digits : 0;
    roles[HOLE_ROW] = __builtin_popcountll(digits) == 2 ? lowest(digits) : 0;
    roles[HOLE_COL] = roles[HOLE_ROW] ? digits - roles[HOLE_ROW] : 0;
}

static void write_pattern(const LineKind *kind, TopicOf topic_of, int *columns, Buffer *out) {
    static const char *const NAMES[] = {"result", "game", "mark", "move", "row", "col"};
    uint64_t roles[HOLE_ROLES] = {0};
    Span rest = kind->board_lines ? (Span){0} : kind->line;
    find_roles(kind, topic_of, roles);
    for (int i = 0; i < kind->board_lines; i++)
        buffer_add_text(out, i ? "\\n{board}" : "{board}");
    for (int i = 0; i < kind->words && rest.len; i++) {
        add_escaped(out, take_run(&rest, false));
        Span word = take_run(&rest, true);
        HoleRole role = 0;
        while (role < HOLE_ROLES && !(roles[role] >> i & 1))
            role++;
        if (role < HOLE_ROLES)
            buffer_printf(out, "{%s}", NAMES[role]);
        else if (kind->holes >> i & 1)
            buffer_printf(out, "{c%d}", ++*columns);
        else
            buffer_add_span(out, word);
    }
}

/* Lines that give a part of a game come before any that are merely common. */
static int weight_of(const LineKind *kind, TopicOf topic_of) {
    uint64_t roles[HOLE_ROLES] = {0}, any = 0;
    find_roles(kind, topic_of, roles);
    for (int role = 0; role < HOLE_ROLES; role++)
        any |= roles[role];
    return kind->board_lines || any ? LINES_SEEN + kind->count : kind->holes << 1 ? kind->count : 0;
}

void pattern_suggest(Span text, TopicOf topic_of, Flags *patterns, Flags *with_roles) {
    LineKind kinds[MOST_KINDS];
    int weights[MOST_KINDS];
    Buffer pattern = {0}, clean = {0};
    pattern_add_shown(&clean, text);
    int count = sort_lines(buffer_span(&clean), kinds), columns = 0, shown = 0;
    for (int i = 0; i < count; i++)
        weights[i] = weight_of(&kinds[i], topic_of);
    for (int i = 0; i < count && shown < MOST_SHOWN; i++) {
        int heavier = 0;
        for (int other = 0; other < count; other++)
            heavier += weights[other] > weights[i];
        if (!weights[i] || heavier >= MOST_SHOWN)
            continue;
        pattern.len = 0;
        write_pattern(&kinds[i], topic_of, &columns, &pattern);
        flags_add(patterns, "pattern", buffer_span(&pattern));
        if (weights[i] > LINES_SEEN)
            flags_add(with_roles, "pattern", buffer_span(&pattern));
        shown++;
    }
    buffer_destroy(&clean);
    buffer_destroy(&pattern);
}
