#include "ext/rules/square_words.h"

/* Takes one of the words of the three thirds off the front. Returns which third, or -1. */
static int take_third(Span *text, const char *const thirds[3]) {
    for (int third = 0; third < 3; third++)
        for (Span words = span_of(thirds[third]); words.len;) {
            Span word = span_take(&words, '|');
            if (word.len <= text->len && span_alike((Span){text->at, word.len}, word)) {
                *text = span_after(*text, word.len);
                return third;
            }
        }
    return -1;
}

static bool word_ends(Span rest) {
    return !rest.len || !(is_letter(rest.at[0]) || is_digit(rest.at[0]));
}

/* Whether no other word follows at once, as it would in "left top". */
static bool stands_alone(Span rest) {
    return word_ends(rest) &&
           !(rest.len > 1 && span_has(span_of("-_ "), rest.at[0]) && is_letter(rest.at[1]));
}

static bool has_joined_words(Span text) {
    for (size_t i = 0; i + 1 < text.len && i < 64; i++)
        if ((text.at[i] == '-' || text.at[i] == '_') && is_letter(text.at[i + 1]) &&
            (!i || is_letter(text.at[i - 1])))
            return true;
    return false;
}

int square_words_take(Span *text) {
    static const char *const DOWN[] = {"top|upper", "middle|mid|center|centre", "bottom|lower"};
    static const char *const ACROSS[] = {"left", "middle|mid|center|centre", "right"};
    Span rest = *text;
    int row = take_third(&rest, DOWN);
    if (row < 0) { /* "left" alone is the middle of that edge */
        int edge = take_third(&rest, ACROSS);
        if (edge < 0 || !stands_alone(rest))
            return -1;
        *text = rest;
        return 3 + edge;
    }
    Span second = span_after(rest, rest.len && span_has(span_of("-_ "), rest.at[0]));
    int col = take_third(&second, ACROSS);
    /* In "center middle-left" or "center center top-left", spaces split squares and join none. */
    bool starts_another = col >= 0 && rest.at[0] == ' ' && has_joined_words(second);
    if (col >= 0 && word_ends(second) && !starts_another) {
        *text = second;
        return 3 * row + col;
    }
    if (row == 1 ? !word_ends(rest) : !stands_alone(rest))
        return -1;
    *text = rest;
    return 3 * row + 1;
}
