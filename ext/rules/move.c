#include "ext/rules/move.h"

#include "ext/rules/cells.h"

static const Move UNREADABLE = {.action = ACTION_UNREADABLE};

Move move_of_action(int64_t action, Shape shape, const Options *options) {
    action -= options->base;
    return (Move){
        .action =
            (int16_t)(action >= 0 && action < shape_cells(shape) ? action : ACTION_OFF_BOARD)};
}

Move move_of_pair(int64_t row, int64_t col, Shape shape, const Options *options) {
    row -= options->base;
    col -= options->base;
    bool on_board = row >= 0 && row < shape.rows && col >= 0 && col < shape.cols;
    return (Move){.action = (int16_t)(on_board ? row * shape.cols + col : ACTION_OFF_BOARD)};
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
    bool letters_may_be_marks;
} Parts;

static bool add_number(Parts *parts, Span token) {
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

static bool add_bare(Parts *parts, Span token) {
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

static bool take_bare(Parts *parts, Span *rest) {
    Span token = {rest->at, 1};
    for (; token.len < rest->len; token.len++) {
        char c = rest->at[token.len];
        if (is_gap(c) || is_opener(c) || is_closer(c) || c == '-')
            break;
    }
    *rest = span_after(*rest, token.len);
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
    if (parts->letter) {
        if (parts->number_count != 1)
            return UNREADABLE;
        int64_t letter = parts->letter - 'a' + options->base;
        int64_t number = parts->numbers[0] - 1 + options->base;
        return options->letters_name_rows ? move_of_pair(letter, number, shape, options)
                                          : move_of_pair(number, letter, shape, options);
    }
    if (parts->number_count == 1)
        return move_of_action(parts->numbers[0], shape, options);
    return parts->number_count == 2
               ? move_of_pair(parts->numbers[0], parts->numbers[1], shape, options)
               : UNREADABLE;
}

Move move_read(Span text, Shape shape, const Options *options, Span *name) {
    if (text.len == 1 && is_digit(text.at[0]))
        return move_of_action(text.at[0] - '0', shape, options);
    int lettered = options->letters_name_rows ? shape.rows : shape.cols;
    Parts parts = {.letters_may_be_marks = lettered <= 'o' - 'a'};
    if (!split(text, &parts))
        return UNREADABLE;
    /* With no square yet, the last quoted word has to be it: ('ann', 'b2'). */
    if (!parts.number_count && parts.word_count && !split(parts.words[--parts.word_count], &parts))
        return UNREADABLE;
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
