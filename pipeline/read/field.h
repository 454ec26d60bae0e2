/* Makes the fields of a record. */
#ifndef TTT_FIELD_H
#define TTT_FIELD_H

#include "pipeline/base/text.h"
#include "pipeline/read/record.h"

/* False only if trimming would change nothing. */
static inline bool field_may_be_padded(Span text) {
    return text.at && text.len &&
           ((signed char)text.at[0] <= ' ' || (signed char)text.at[text.len - 1] <= ' ');
}

static inline Field field_of(Span padded) {
    return (Field){field_may_be_padded(padded) ? text_trim(padded) : padded, padded};
}

#endif
