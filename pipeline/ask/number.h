/*
 * Numbers as programs and spreadsheets save them: 1200.5, 1.2005E+03, "1,200.50", 1.200,5, with
 * the sign of a currency, or in percent.
 */
#ifndef TTT_NUMBER_H
#define TTT_NUMBER_H

#include "ext/rules/span.h"

/* In its plain form, which is the same for all spellings of one number: 1200.5. */
typedef struct {
    char text[80];
    size_t len;
    bool is_padded; /* as 007 is, which may be a name and not a number */
} Number;

/* `mark` is the decimal mark, '.' or ','. The other may part the thousands. */
bool number_read(Span text, char mark, Number *number);

double number_value(const Number *number);

/* Both steps, with a decimal point and no comma: for what is typed, or is in plain form already. */
bool number_of(Span text, double *value);

#endif
