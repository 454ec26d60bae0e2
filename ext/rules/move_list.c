#include "ext/rules/move_list.h"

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
    Span unit = {rest->at, 0};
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
        else if (is_opener(c))
            depth++;
        else if (is_closer(c) && depth && --depth == 0)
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
    unsigned gaps;   /* a bit for each kind seen */
    bool alternates; /* the first gap is every other gap */
    bool may_pair;   /* the first two units could be a row and a column */
} Survey;

static Survey survey_of(Span text) {
    Survey survey = {.alternates = true};
    while (text.len && survey.units < 2 * MOVE_LIST_MAX) {
        Span unit = take_unit(&text);
        Gap gap = take_gap(&text);
        if (survey.units == 0) {
            survey.first = gap;
            survey.may_pair = ends_in_digit(unit);
        } else if (survey.units == 1) {
            survey.may_pair &= is_number(unit);
        }
        survey.alternates &= (gap == survey.first) == (survey.units % 2 == 0);
        survey.gaps |= gap ? 1U << gap : 0;
        survey.units++;
    }
    return survey;
}

static bool is_paired(const Survey *survey, Spelling spelling) {
    if (survey->units < 2 || !survey->may_pair || survey->first == GAP_WIDE)
        return false;
    if (survey->units == 2)
        return spelling == SPELLING_PAIRS ||
               (survey->first == GAP_DASH && spelling != SPELLING_ACTIONS);
    if (survey->alternates && survey->units % 2 == 0)
        return true;
    unsigned others = survey->gaps & ~(1U << survey->first | 1U << GAP_COMMA_SPACE);
    return others && (survey->first == GAP_COMMA || survey->first == GAP_DASH);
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
        if (joiner && units != 2)
            add_unreadable(list, item);
        else
            move_list_add(list, item, shape, options);
    }
}

bool move_list_read_spaced(Span text, Shape shape, const Options *options, MoveList *list) {
    if (text.len % 2 == 0 || text.len > MOVE_LIST_MAX)
        return false;
    unsigned cells = (unsigned)shape_cells(shape), base = (unsigned)options->base;
    unsigned zero = '0' + base, squares = cells < 10 - base ? cells : 10 - base;
    Move *move = list->moves;
    for (const char *at = text.at, *last = at + text.len - 1;; at += 2) {
        unsigned square = (unsigned char)*at - zero;
        if (square >= squares)
            return false;
        *move++ = (Move){.action = (int16_t)square};
        if (at == last)
            break;
        if (at[1] != ' ')
            return false;
    }
    list->count = (int)(move - list->moves);
    list->standard = base ? (Span){0} : text;
    list->spelling = list->count > 2 ? SPELLING_ACTIONS : SPELLING_ANY;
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
    for (size_t i = 0; i < text.len && i < MOVE_LIST_MAX; i++)
        list->moves[list->count++] = move_of_action(text.at[i] - '0', shape, options);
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
        spelling == SPELLING_PAIRS && survey_of(inside).may_pair && survey_of(inside).units == 2;
    return lone_pair ? text : inside;
}

void move_list_read(Span text, Shape shape, const Options *options, Spelling spelling,
                    MoveList *list) {
    move_list_clear(list);
    if ((spelling != SPELLING_PAIRS || text.len != 3) &&
        move_list_read_spaced(text, shape, options, list))
        return;
    bool three_by_three = shape.rows == 3 && shape.cols == 3;
    text = span_trim(text);
    if (three_by_three && read_digits(text, shape, options, spelling, list))
        return;
    text = without_brackets(text, spelling);
    Survey survey = survey_of(text);
    bool paired = is_paired(&survey, spelling);
    bool is_numbered =
        span_starts(text, "1. ") && text.at[text.len - 1] != '.'; /* "1. b2 a1 2. c1" */
    if (is_numbered ||
        (!paired && !three_by_three && survey.first == GAP_DASH && survey.may_pair)) {
        add_unreadable(list, text);
        return;
    }
    read_units(text, paired ? survey.first : GAP_NONE, shape, options, list);
    if (survey.units > 2 && survey.may_pair)
        list->spelling = paired ? SPELLING_PAIRS : SPELLING_ACTIONS;
    else if (survey.units > 1 && text.at[0] == '(')
        list->spelling = SPELLING_PAIRS;
    move_list_finish(list);
}
