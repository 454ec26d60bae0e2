#include "ext/rules/move_list.h"

#include "ext/rules/square_words.h"

/* What stands between two units of a list. */
typedef enum { GAP_NONE, GAP_SPACE, GAP_COMMA, GAP_COMMA_SPACE, GAP_DASH, GAP_WIDE } Gap;

void move_list_clear(MoveList *list) {
    list->count = 0;
    list->spelling = SPELLING_ANY;
    list->seats[0] = list->seats[1] = list->unreadable = list->standard = (Span){0};
}

static void add_unreadable(MoveList *list, Span text) {
    if (!list->unreadable.at)
        list->unreadable = text;
    if (list->count < MOVE_LIST_MAX)
        list->moves[list->count++] = (Move){.action = ACTION_UNREADABLE};
}

void move_list_add(MoveList *list, Span text, Shape shape, const Options *options) {
    Span name = {0};
    Move move = move_read(text, shape, options, &name);
    move.seat = (uint8_t)move_seat(name, list->seats);
    if (move.action == ACTION_UNREADABLE)
        add_unreadable(list, text);
    else if (list->count < MOVE_LIST_MAX)
        list->moves[list->count++] = move;
}

void move_list_finish(MoveList *list) {
    if (!list->seats[0].len || list->seats[1].len || list->count < 2)
        return;
    /* One name throughout is a player against itself, which says nothing about turns. */
    list->seats[1] = list->seats[0];
    for (int i = 0; i < list->count; i++)
        list->moves[i].seat = SEAT_UNKNOWN;
}

static size_t arrow_length(Span text) {
    static const char *const ARROWS[] = {"-->", "->", "=>", "\xe2\x86\x92", ">", ";", "|"};
    char c = text.at[0];
    if (is_digit(c) || is_letter(c) || c == ' ' || c == ',')
        return 0;
    for (int i = 0; i < COUNT_OF(ARROWS); i++)
        if (c == ARROWS[i][0] && span_starts(text, ARROWS[i]))
            return strlen(ARROWS[i]);
    return 0;
}

static Gap take_gap(Span *rest) {
    bool space = false, comma = false, wide = false, dash = false;
    while (rest->len) {
        char c = rest->at[0];
        size_t len = arrow_length(*rest);
        bool is_sign = (space || comma || wide || dash) && rest->len > 1 && is_digit(rest->at[1]);
        if (len)
            wide = true;
        else if (c == ',' && !comma)
            comma = true;
        else if (c == '-' && !is_sign && !dash)
            dash = true;
        else if (is_space(c))
            space = true;
        else
            break;
        *rest = span_after(*rest, len ? len : 1);
    }
    if (!rest->len)
        return GAP_NONE;
    if (wide || (dash && space))
        return GAP_WIDE;
    return dash ? GAP_DASH : !comma ? GAP_SPACE : space ? GAP_COMMA_SPACE : GAP_COMMA;
}

/* A unit runs to the next gap that is outside brackets and quotes. */
static Span take_unit(Span *rest) {
    Span unit = {rest->at, 0},
         past_words = span_after(*rest, rest->len > 2 && rest->at[1] == ':' ? 2 : 0);
    if (past_words.len && is_letter(past_words.at[0]) && square_words_take(&past_words) >= 0) {
        unit = span_between(rest->at, past_words.at);
        *rest = past_words;
        return unit;
    }
    size_t depth = 0;
    char quote = 0, last = 0;
    while (unit.len < rest->len) {
        char c = rest->at[unit.len];
        bool ends = c == ',' || (last && last != ':' && (is_space(c) || c == '-')) ||
                    (last && arrow_length(span_after(*rest, unit.len)));
        if (!quote && !depth && ends)
            break;
        unit.len++;
        if (!is_space(c))
            last = c;
        if (quote || is_quote(c))
            quote = (char)(!quote ? c : c == quote ? 0 : quote);
        else if (is_opener(c) || c == '{')
            depth++;
        else if ((is_closer(c) || c == '}') && depth && --depth == 0)
            break;
    }
    *rest = span_after(*rest, unit.len);
    return unit;
}

static bool ends_in_digit(Span unit) {
    return unit.len && is_digit(unit.at[unit.len - 1]);
}

static bool is_number(Span unit) {
    int64_t value = 0;
    return span_whole(unit, &value);
}

/* The pattern of gaps, which tells "1,1 0,0" from "1,1,0,0". */
typedef struct {
    int units;
    Gap first;
    unsigned gaps;          /* a bit for each kind seen */
    bool alternates;        /* the first gap is every other gap */
    bool opens_with_a_mark; /* as "X,1,1" does */
    bool may_pair;          /* the first two units could be a row and a column */
} GapPattern;

static GapPattern pattern_of(Span text) {
    GapPattern pattern = {.alternates = true};
    while (text.len && pattern.units < 2 * MOVE_LIST_MAX) {
        Span unit = take_unit(&text);
        Gap gap = take_gap(&text);
        if (pattern.units == 0) {
            pattern.first = gap;
            pattern.may_pair = ends_in_digit(unit);
            pattern.opens_with_a_mark =
                unit.len == 1 && mark_of_letter(unit.at[0]) && gap == GAP_COMMA;
        } else if (pattern.units == 1) {
            pattern.may_pair &= is_number(unit);
        }
        pattern.alternates &= (gap == pattern.first) == (pattern.units % 2 == 0);
        pattern.gaps |= gap ? 1U << gap : 0;
        pattern.units++;
    }
    return pattern;
}

static bool is_paired(const GapPattern *pattern, Spelling spelling) {
    if (pattern->units < 2 || !(pattern->may_pair || pattern->opens_with_a_mark) ||
        pattern->first == GAP_WIDE)
        return false;
    if (pattern->units == 2)
        return spelling == SPELLING_PAIRS ||
               (pattern->first == GAP_DASH && spelling != SPELLING_ACTIONS);
    if (pattern->alternates && pattern->units % 2 == 0)
        return true;
    unsigned others = pattern->gaps & ~(1U << pattern->first | 1U << GAP_COMMA_SPACE);
    return others && (pattern->first == GAP_COMMA || pattern->first == GAP_DASH);
}

static void read_units(Span text, Gap joiner, Shape shape, const Options *options, MoveList *list) {
    while (text.len && list->count < MOVE_LIST_MAX) {
        Span item = take_unit(&text);
        Gap gap = take_gap(&text);
        int units = 1;
        for (; joiner && gap == joiner; units++) {
            item = span_between(item.at, text.at);
            item.len += take_unit(&text).len;
            gap = take_gap(&text);
        }
        bool has_a_mark =
            units == 3 && (mark_of_letter(item.at[0]) || mark_of_letter(item.at[item.len - 1]));
        if (joiner && units != 2 && !has_a_mark)
            add_unreadable(list, item);
        else
            move_list_add(list, item, shape, options);
    }
}

/* Reads one or two digits at `*at`, which is before `end`. Returns -1 if there are none. */
static inline int take_small_number(const char **at, const char *end) {
    unsigned number = (unsigned char)**at - (unsigned)'0';
    if (number > 9)
        return -1;
    if (++*at < end && is_digit(**at))
        number = number * 10 + (unsigned)(*(*at)++ - '0');
    return (int)number;
}

/* Reads 4, "b2" or "(1, 1)" at `*at`, which is before `end`. Anything else is unreadable. */
static inline Move take_plain_move(const char **at, const char *end, Shape shape,
                                   const Options *options) {
    char c = **at;
    int first = take_small_number(at, end), second = -1;
    if (first >= 0)
        return move_of_action(first, shape, options);
    if (++*at == end || (first = take_small_number(at, end)) < 0)
        return (Move){.action = ACTION_UNREADABLE};
    if (is_letter(c) && !mark_of_letter(c))
        return move_of_letter(c, first, shape, options);
    if (is_opener(c) && end - *at >= 3 && **at == ',') {
        *at += 1 + ((*at)[1] == ' ');
        second = take_small_number(at, end);
    }
    if (second < 0 || *at == end || !is_closer(*(*at)++))
        return (Move){.action = ACTION_UNREADABLE};
    return move_of_pair(first, second, shape, options);
}

/* Reads a list that is in standard form, with one digit a move, and notes that it is. */
static bool read_standard(Span text, Shape shape, const Options *options, MoveList *list) {
    if (text.len < 5 || text.len / 2 >= MOVE_LIST_MAX || text.len % 2 == 0 || text.at[1] != ' ' ||
        options->base || options->cols_first || options->from_bottom)
        return false;
    unsigned limit = shape_cells(shape) < 10 ? (unsigned)shape_cells(shape) : 10;
    size_t count = text.len / 2 + 1;
    for (size_t i = 0; i < count; i++) {
        unsigned action = (unsigned char)text.at[2 * i] - (unsigned)'0';
        if (action >= limit || text.at[i ? 2 * i - 1 : 1] != ' ')
            return false;
        list->moves[i] = (Move){.action = (int16_t)action};
    }
    list->count = (int)count;
    list->spelling = SPELLING_ACTIONS;
    list->standard = text;
    return true;
}

/*
 * Reads, in one pass, three or more plain moves with the same gap between each two, which is what
 * programs write. Such a list has one meaning, so its gaps need no study. Returns false for any
 * other.
 */
static bool read_regular(Span text, Shape shape, const Options *given, MoveList *list) {
    if (text.len < 5 || text.len / 2 >= MOVE_LIST_MAX || given->digits_are_pairs)
        return false;
    /* Stores to the list could change `given`, for all that the compiler knows. */
    const Options options = {.base = given->base,
                             .letters_name_rows = given->letters_name_rows,
                             .letters_skip_i = given->letters_skip_i,
                             .cols_first = given->cols_first,
                             .from_bottom = given->from_bottom};
    bool bracketed = text.at[0] == '[' && text.at[text.len - 1] == ']';
    const char *at = text.at + bracketed, *end = text.at + text.len - bracketed;
    char lead = *at, gap = 0;
    int spaced = 0;
    Move *move = list->moves;
    for (;;) {
        *move = take_plain_move(&at, end, shape, &options);
        if (move++->action == ACTION_UNREADABLE)
            return false;
        if (at == end)
            break;
        if (!gap) {
            gap = *at;
            spaced = end - at > 1 && at[1] == ' ';
            if (gap != ' ' && gap != ',' && gap != ';')
                return false;
        }
        if (end - at < 2 + spaced || *at != gap || (spaced && at[1] != ' '))
            return false;
        at += 1 + spaced;
    }
    int count = (int)(move - list->moves);
    if (count < 3)
        return false;
    list->count = count;
    list->spelling = lead == '('      ? SPELLING_PAIRS
                     : is_digit(lead) ? SPELLING_ACTIONS
                                      : SPELLING_ANY;
    return true;
}

static bool read_digits(Span text, Shape shape, const Options *options, Spelling spelling,
                        MoveList *list) {
    if (text.len > 2 && span_is(span_after(text, text.len - 2), ".0"))
        text.len -= 2;
    if (text.len < (spelling == SPELLING_DIGITS ? 2U : 3U))
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (!is_digit(text.at[i]))
            return false;
    size_t step = options->digits_are_pairs ? 2 : 1;
    if (text.len % step)
        return false;
    for (size_t i = 0; i < text.len && list->count < MOVE_LIST_MAX; i += step)
        list->moves[list->count++] = move_read((Span){text.at + i, step}, shape, options, NULL);
    list->spelling = SPELLING_DIGITS;
    return true;
}

static Span without_brackets(Span text, Spelling spelling) {
    Span rest = text;
    if (text.len < 2 || !is_opener(text.at[0]) || !is_closer(text.at[text.len - 1]) ||
        take_unit(&rest).len != text.len)
        return text;
    Span inside = span_trim((Span){text.at + 1, text.len - 2});
    bool lone_pair =
        spelling == SPELLING_PAIRS && pattern_of(inside).may_pair && pattern_of(inside).units == 2;
    return lone_pair ? text : inside;
}

/* Adds the moves of a list with no brackets around it and no move numbers. */
static void read_gapped(Span text, Shape shape, const Options *options, Spelling spelling,
                        MoveList *list) {
    GapPattern pattern = pattern_of(text);
    bool paired = is_paired(&pattern, spelling);
    if (!paired && (shape.rows != 3 || shape.cols != 3) && pattern.first == GAP_DASH &&
        pattern.may_pair) {
        add_unreadable(list, text);
        return;
    }
    read_units(text, paired ? pattern.first : GAP_NONE, shape, options, list);
    if (pattern.units > 2 && pattern.may_pair)
        list->spelling = paired ? SPELLING_PAIRS : SPELLING_ACTIONS;
    else if (pattern.units > 1 && text.at[0] == '(')
        list->spelling = SPELLING_PAIRS;
}

/* The length of "12." at the start of `text` if `number` is 12, and otherwise 0. */
static size_t move_number_length(Span text, int64_t number) {
    size_t len = 0;
    int64_t value = 0;
    while (len < text.len && is_digit(text.at[len]))
        len++;
    bool is_dotted = len + 1 < text.len && text.at[len] == '.' && !is_digit(text.at[len + 1]);
    return is_dotted && span_whole((Span){text.at, len}, &value) && value == number ? len + 1 : 0;
}

/* "1. b2 a1 2. c1", with one or two moves to a number. */
static void read_numbered(Span text, Shape shape, const Options *options, MoveList *list) {
    for (int number = 1; text.len && list->count < MOVE_LIST_MAX; number++) {
        text = span_after(text, move_number_length(text, number));
        Span moves = {text.at, 0};
        while (moves.len < text.len &&
               !(moves.len && is_space(text.at[moves.len - 1]) &&
                 move_number_length(span_after(text, moves.len), number + 1)))
            moves.len++;
        text = span_after(text, moves.len);
        moves = span_trim(moves);
        read_gapped(moves, shape, options, span_has(moves, ' ') ? SPELLING_ANY : SPELLING_PAIRS,
                    list);
    }
}

/* -1, NaN or None; or a pair of them. */
static bool is_padding(Span unit) {
    int64_t number = 0;
    if (unit.len > 2 && is_opener(unit.at[0])) {
        Span inside = span_trim((Span){unit.at + 1, unit.len - 2});
        unit = take_unit(&inside);
        take_gap(&inside);
        if (!span_equal(unit, inside))
            return false;
    }
    return span_is_null(unit) || (span_whole(unit, &number) && number == -1);
}

/* Arrays are padded to one length. But a lone -1 in a list that is not full is a bad move. */
static Span without_padding(Span text, Shape shape) {
    Span moves = {text.at, 0}, last = {0};
    int units = 0, pads = 0;
    for (Span rest = text; rest.len && units < 2 * MOVE_LIST_MAX; units++, take_gap(&rest)) {
        last = take_unit(&rest);
        pads = is_padding(last) ? pads + 1 : 0;
        moves = pads ? moves : span_between(text.at, rest.at);
    }
    bool is_padded = pads > 1 || (pads && (units >= shape_cells(shape) || span_is_null(last)));
    return is_padded && units < 2 * MOVE_LIST_MAX ? moves : text;
}

void move_list_read(Span text, Shape shape, const Options *options, Spelling spelling,
                    MoveList *list) {
    move_list_clear(list);
    if (read_standard(text, shape, options, list) || read_regular(text, shape, options, list))
        return;
    text = span_trim(text);
    if (shape.rows == 3 && shape.cols == 3 && read_digits(text, shape, options, spelling, list))
        return;
    text = without_brackets(text, spelling);
    if (span_has(text, '-') || span_has(text, 'N') || span_has(text, 'n'))
        text = without_padding(text, shape);
    /* NumPy prints floats as "1. 4. 0.", and those are moves. */
    bool is_numbered = move_number_length(text, 1) && text.at[text.len - 1] != '.' &&
                       (text.at[2] == ' ' || is_letter(text.at[2]) || text.at[2] == '(');
    if (is_numbered)
        read_numbered(text, shape, options, list);
    else
        read_gapped(text, shape, options, spelling, list);
    move_list_finish(list);
}
