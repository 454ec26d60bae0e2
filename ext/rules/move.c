#include "ext/rules/move.h"

#include "ext/rules/cells.h"
#include "ext/rules/square_words.h"

static const Move UNREADABLE = {.action = ACTION_UNREADABLE};

Move move_of_letter(char letter, int64_t number, Shape shape, const Options *options) {
    letter = lower(letter);
    if (options->letters_skip_i && letter == 'i')
        return (Move){.action = ACTION_OFF_BOARD};
    int64_t lettered = letter - 'a' - (options->letters_skip_i && letter > 'i') + options->base;
    number += options->base - 1;
    return options->letters_name_rows ? move_at(lettered, number, shape, options)
                                      : move_at(number, lettered, shape, options);
}

/* What a move's text holds, once brackets, quotes and commas are set aside. */
typedef struct {
    int64_t numbers[3];
    int depths[3];
    int number_count;
    char letter; /* of "b2", whose 2 is numbers[0] */
    Mark mark;
    Span words[2]; /* quoted, or bare inside a tuple */
    int word_count;
    int depth;
    bool letters_may_be_marks, digits_are_pairs;
    bool axes_are_named; /* so the numbers are a row and then a column, whatever the options */
} Parts;

static bool add_number(Parts *parts, Span token) {
    if (parts->digits_are_pairs && !parts->letter && parts->number_count < 2 && token.len == 2 &&
        is_digit(token.at[0]) && is_digit(token.at[1])) {
        for (size_t i = 0; i < token.len; i++) {
            parts->numbers[parts->number_count] = token.at[i] - '0';
            parts->depths[parts->number_count++] = parts->depth;
        }
        return true;
    }
    if (parts->number_count == 3 || !span_whole(token, &parts->numbers[parts->number_count]))
        return false;
    parts->depths[parts->number_count++] = parts->depth;
    return true;
}

static bool add_mark(Parts *parts, char letter) {
    if (parts->mark)
        return false;
    parts->mark = mark_of_letter(letter);
    return parts->mark != MARK_NONE;
}

static bool add_word(Parts *parts, Span word) {
    if (add_number(parts, word) || (word.len == 1 && add_mark(parts, word.at[0])))
        return true;
    if (parts->word_count == 2)
        return false;
    parts->words[parts->word_count++] = word;
    return true;
}

static bool set_axes(Parts *parts, Span row, Span col) {
    if (parts->number_count || !span_whole(row, &parts->numbers[0]) ||
        !span_whole(col, &parts->numbers[1]))
        return false;
    parts->number_count = 2;
    return parts->axes_are_named = true;
}

/* "r1c2" or "c2r1". */
static bool add_axes(Parts *parts, Span token) {
    char first = lower(token.at[0]);
    size_t at = 1;
    while (at < token.len && is_digit(token.at[at]))
        at++;
    if ((first != 'r' && first != 'c') || at == token.len ||
        lower(token.at[at]) != 'r' + 'c' - first)
        return false;
    Span one = {token.at + 1, at - 1}, other = span_after(token, at + 1);
    return first == 'r' ? set_axes(parts, one, other) : set_axes(parts, other, one);
}

static bool add_bare(Parts *parts, Span token) {
    if (add_axes(parts, token))
        return true;
    if (token.len >= 2 && is_letter(token.at[0]) && is_digit(token.at[1])) {
        if (!(parts->letters_may_be_marks && add_mark(parts, token.at[0]))) {
            if (parts->letter || parts->number_count)
                return false;
            parts->letter = lower(token.at[0]);
        }
        return add_number(parts, span_after(token, 1));
    }
    if (parts->depth && is_letter(token.at[0]))
        return add_word(parts, token);
    return token.len == 1 && is_letter(token.at[0]) ? add_mark(parts, token.at[0])
                                                    : add_number(parts, token);
}

static bool is_gap(char c) {
    return is_space(c) || c == ',' || c == ':';
}

/* The length of "cell_" in "cell_4": a square may be logged by its element's name in a page. */
static size_t element_prefix_length(Span token) {
    size_t len = 0;
    while (len < token.len && is_letter(token.at[len]))
        len++;
    return len > 2 && span_is_any((Span){token.at, len}, "cell|square|box|tile|btn|button|pos")
               ? len + (len < token.len && token.at[len] == '_')
               : 0;
}

static bool take_bare(Parts *parts, Span *rest) {
    Span token = {rest->at, 1};
    for (; token.len < rest->len; token.len++) {
        char c = rest->at[token.len];
        if (is_gap(c) || is_opener(c) || is_closer(c) || c == '-')
            break;
    }
    *rest = span_after(*rest, token.len);
    if (span_starts(token, "np.int") && span_starts(*rest, "(")) /* as NumPy prints a number */
        return true;
    size_t prefix = parts->depth ? 0 : element_prefix_length(token);
    if (prefix && prefix == token.len && rest->len > 1) { /* "cell-4" */
        *rest = span_after(*rest, rest->at[0] == '-');
        return true;
    }
    token = span_after(token, prefix < token.len ? prefix : 0);
    if (rest->len > 1 && rest->at[0] == '-' &&
        is_digit(token.at[token.len - 1])) /* the dash of "1-1" */
        *rest = span_after(*rest, 1);
    return add_bare(parts, token);
}

static bool split(Span text, Parts *parts) {
    while (text.len) {
        char c = text.at[0];
        if (is_quote(c)) {
            text = span_after(text, 1);
            if (!span_has(text, c) || !add_word(parts, span_trim(span_take(&text, c))))
                return false;
        } else if (is_gap(c) || is_opener(c) || is_closer(c)) {
            parts->depth += is_opener(c) - is_closer(c);
            if (parts->depth < 0 || parts->depth > 3)
                return false;
            text = span_after(text, 1);
        } else if (!take_bare(parts, &text)) {
            return false;
        }
    }
    return parts->depth == 0;
}

/* The 1 of "(1, (0, 2))" is a mark, numbered as in a board. */
static bool take_numbered_mark(Parts *parts, const Options *options) {
    int64_t number = parts->numbers[0];
    if (parts->mark || parts->letter || parts->depths[0] >= parts->depths[1] || number < -1 ||
        number > 2)
        return false;
    static const char *const SPELLINGS[] = {"-1", "0", "1", "2"};
    int mark = cell_read(span_of(SPELLINGS[number + 1]), options);
    parts->mark = mark > 0 ? (Mark)mark : MARK_NONE;
    memmove(parts->numbers, parts->numbers + 1, 2 * sizeof parts->numbers[0]);
    parts->number_count = 2;
    return mark > 0;
}

static Move square_of(const Parts *parts, Shape shape, const Options *options) {
    if (parts->letter)
        return parts->number_count == 1
                   ? move_of_letter(parts->letter, parts->numbers[0], shape, options)
                   : UNREADABLE;
    if (parts->axes_are_named)
        return parts->number_count == 2
                   ? move_at(parts->numbers[0], parts->numbers[1], shape, options)
                   : UNREADABLE;
    if (parts->number_count == 1)
        return move_of_action(parts->numbers[0], shape, options);
    return parts->number_count == 2
               ? move_of_pair(parts->numbers[0], parts->numbers[1], shape, options)
               : UNREADABLE;
}

static Span unquoted(Span text) {
    text = span_trim(text);
    bool quoted = text.len >= 2 && is_quote(text.at[0]) && text.at[text.len - 1] == text.at[0];
    return quoted ? (Span){text.at + 1, text.len - 2} : text;
}

/* Splits off what comes before the first comma that is outside brackets and quotes. */
static Span take_member(Span *rest) {
    Span member = {rest->at, 0};
    int depth = 0;
    for (char quote = 0; member.len < rest->len; member.len++) {
        char c = rest->at[member.len];
        if (quote || is_quote(c))
            quote = (char)(!quote ? c : c == quote ? 0 : quote);
        else if (c == ',' && !depth)
            break;
        else
            depth += (is_opener(c) || c == '{') - (is_closer(c) || c == '}');
    }
    *rest = span_after(*rest, member.len + (member.len < rest->len));
    return member;
}

/*
 * The inside of "{'player': 'X', 'row': 1, 'col': 2}". Other keys, such as a time, are passed over.
 * The square may be an object of its own.
 */
static bool split_object(Span text, Parts *parts, const Options *options) {
    Span row = {0}, col = {0}, square = {0}, inner = {0};
    while (text.len || inner.len) {
        bool is_inner = inner.len;
        Span value = take_member(is_inner ? &inner : &text);
        Span key = unquoted(span_take(&value, ':'));
        value = unquoted(value);
        if (!is_inner && value.len > 2 && value.at[0] == '{' &&
            span_is_any(key, "move|position|pos|cell|square|action")) {
            inner = (Span){value.at + 1, value.len - 2};
        } else if (span_is_any(key, "row|r|y")) {
            row = value;
        } else if (span_is_any(key, "col|column|c|x")) {
            col = value;
        } else if (span_is_any(key, "position|pos|cell|square|action|index|cellindex|cell_index") ||
                   (span_is(key, "move") && !square.len)) {
            square = value;
        } else if (span_is_any(key, "player|mark|symbol") && value.len) {
            int mark = cell_read(value, options);
            if (mark > 0)
                parts->mark = (Mark)mark;
            else if (!parts->word_count)
                parts->words[parts->word_count++] = value;
        }
    }
    return row.len ? set_axes(parts, row, col) : square.len && split(square, parts);
}

/* A square in words, with a mark before it or none. */
static Move read_words(Span text, Shape shape) {
    text = unquoted(text);
    Mark mark = text.len > 2 && is_gap(text.at[1]) ? mark_of_letter(text.at[0]) : MARK_NONE;
    text = span_trim(span_after(text, mark ? 2 : 0));
    int square = shape.rows == 3 && shape.cols == 3 ? square_words_take(&text) : -1;
    return square < 0 || text.len ? UNREADABLE
                                  : (Move){.action = (int16_t)square, .mark = (uint8_t)mark};
}

Move move_read(Span text, Shape shape, const Options *options, Span *name) {
    if (text.len == 1 && is_digit(text.at[0]))
        return move_of_action(text.at[0] - '0', shape, options);
    int lettered = options->letters_name_rows ? shape.rows : shape.cols;
    Parts parts = {.letters_may_be_marks = lettered + options->letters_skip_i <= 'o' - 'a',
                   .digits_are_pairs = options->digits_are_pairs};
    if (text.len > 2 && text.at[0] == '<') /* in a list, its ">" was taken for an arrow */
        text = (Span){text.at + 1, text.len - 1 - (text.at[text.len - 1] == '>')};
    bool is_object = text.len > 2 && text.at[0] == '{' && text.at[text.len - 1] == '}';
    if (is_object ? !split_object((Span){text.at + 1, text.len - 2}, &parts, options)
                  : !split(text, &parts))
        return text.len ? read_words(text, shape) : UNREADABLE;
    /* With no square yet, the last quoted word has to be it: ('ann', 'b2'). */
    if (!parts.number_count && parts.word_count && !split(parts.words[--parts.word_count], &parts))
        return read_words(text, shape);
    if (parts.word_count > 1 || (parts.number_count == 3 && !take_numbered_mark(&parts, options)))
        return UNREADABLE;
    Move move = square_of(&parts, shape, options);
    move.mark = (uint8_t)parts.mark;
    if (name && parts.word_count)
        *name = parts.words[0];
    return move;
}

Seat move_seat(Span name, Span seats[2]) {
    if (!name.len)
        return SEAT_UNKNOWN;
    for (int i = 0; i < 2; i++) {
        if (!seats[i].len)
            seats[i] = name;
        if (span_equal(seats[i], name))
            return i ? SEAT_SECOND : SEAT_FIRST;
    }
    return SEAT_STRANGER;
}
