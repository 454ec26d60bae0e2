/* Reads back text that text.h has quoted. */
#ifndef TTT_QUOTED_H
#define TTT_QUOTED_H

#include "pipeline/base/buffer.h"

/*
 * Takes the next string off some JSON, and returns what stands between its quotes, with its escapes
 * as they are. `at` is NULL if no string is left.
 */
static inline Span quoted_take_string(Span *json) {
    size_t start = 0;
    while (start < json->len && json->at[start] != '"')
        start++;
    size_t end = ++start;
    while (end < json->len && json->at[end] != '"')
        end += json->at[end] == '\\' ? 2 : 1;
    if (end >= json->len)
        return (Span){0};
    Span string = {json->at + start, end - start};
    *json = span_after(*json, end + 1);
    return string;
}

#endif
