#include "pipeline/ask/number.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DIGITS = 48, MOST_ZEROS = 20, LARGEST_POWER = 300 };

/* The digits, of which `whole` stand before the decimal mark. */
typedef struct {
    char at[MOST_DIGITS];
    int count, whole;
} Digits;

/* Takes one of the words, which are parted by |, off the start. */
static bool take_any(Span *text, const char *words) {
    if (!text->len || is_digit(text->at[0]))
        return false;
    for (Span rest = span_of(words); rest.len;) {
        Span word = span_take(&rest, '|');
        if (text->len >= word.len && memcmp(text->at, word.at, word.len) == 0) {
            *text = span_after(*text, word.len);
            return true;
        }
    }
    return false;
}

#define NO_BREAK_SPACES "\u00a0|\u202f"
#define CURRENCIES "$|\u20ac|\u00a3|\u00a5|\u20b9"
#define MINUS "-|\u2212"

static int take_digits(Span *text, Digits *digits) {
    int count = 0;
    for (; text->len && is_digit(text->at[0]) && digits->count < MOST_DIGITS; count++) {
        digits->at[digits->count++] = text->at[0];
        *text = span_after(*text, 1);
    }
    return count;
}

/* Thousands are in threes; in India, those before the last three are in twos. */
static bool take_whole_part(Span *text, char mark, Digits *digits) {
    const char *gaps = mark == '.' ? ",|'|\u2019|" NO_BREAK_SPACES : ".|'|\u2019|" NO_BREAK_SPACES;
    int first = take_digits(text, digits), last = 3;
    for (Span rest = *text; first && take_any(&rest, gaps) && rest.len && is_digit(rest.at[0]);
         *text = rest) {
        last = take_digits(&rest, digits);
        if (first > 3 || digits->at[0] == '0' || last < 2 || last > 3)
            return false;
    }
    digits->whole = digits->count;
    return last == 3;
}

static bool take_power(Span *text, Digits *digits) {
    if (!take_any(text, "e|E"))
        return true;
    Digits power = {.count = 0};
    int sign = take_any(text, "-") ? -1 : 1, value = 0;
    take_any(text, sign > 0 ? "+" : "");
    take_digits(text, &power);
    for (int i = 0; i < power.count && i < 3; i++)
        value = 10 * value + power.at[i] - '0';
    digits->whole += sign * value;
    return power.count >= 1 && power.count <= 3;
}

static void write_plain(const Digits *digits, bool is_negative, Number *number) {
    int first = 0, end = digits->count;
    while (first < end && digits->at[first] == '0')
        first++;
    while (end > first && digits->at[end - 1] == '0')
        end--;
    int whole = first == end ? first + 1 : digits->whole, power = 0;
    if (whole - end > MOST_ZEROS || first - whole > MOST_ZEROS) {
        power = whole - first - 1;
        whole = first + 1;
    }
    char *out = number->text;
    if (is_negative && first < end)
        *out++ = '-';
    for (int i = whole > first ? first : whole - 1; i < end || i < whole; i++) {
        if (i == whole)
            *out++ = '.';
        *out++ = (char)(i >= first && i < end ? digits->at[i] : '0');
    }
    *out = '\0';
    number->len = (size_t)(out - number->text + (power ? snprintf(out, 8, "e%d", power) : 0));
}

bool number_read(Span text, char mark, Number *number) {
    Digits digits = {.count = 0};
    text = span_trim(text);
    if (!text.len || is_letter(text.at[0]))
        return false;
    bool is_negative = take_any(&text, MINUS);
    if (!is_negative)
        take_any(&text, "+");
    if (take_any(&text, CURRENCIES)) {
        take_any(&text, " |" NO_BREAK_SPACES);
        is_negative = is_negative || take_any(&text, MINUS);
    }
    if (!take_whole_part(&text, mark, &digits))
        return false;
    number->is_padded = digits.count > 1 && digits.at[0] == '0';
    if (text.len && text.at[0] == mark) {
        text = span_after(text, 1);
        take_digits(&text, &digits);
    }
    if (!digits.count || !take_power(&text, &digits))
        return false;
    take_any(&text, " |" NO_BREAK_SPACES);
    if (take_any(&text, "%"))
        digits.whole -= 2;
    else
        take_any(&text, CURRENCIES);
    if (text.len || digits.whole > LARGEST_POWER)
        return false;
    write_plain(&digits, is_negative, number);
    return true;
}

double number_value(const Number *number) {
    int64_t whole = 0; /* most are, and strtod is slow */
    size_t len = 0;
    while (len < 15 && is_digit(number->text[len]))
        whole = 10 * whole + number->text[len++] - '0';
    return len == number->len ? (double)whole : strtod(number->text, NULL);
}

bool number_of(Span text, double *value) {
    Number number;
    bool is_number = !span_has(text, ',') && number_read(text, '.', &number);
    *value = is_number ? number_value(&number) : 0;
    return is_number;
}
