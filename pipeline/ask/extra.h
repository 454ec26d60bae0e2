/* Reads an `extra`: a log's other columns, stored as one flat JSON object of texts. */
#ifndef TTT_EXTRA_H
#define TTT_EXTRA_H

#include "pipeline/base/buffer.h"

/* Both are as they stand between their quotes, escapes and all. */
typedef struct {
    Span name, value;
} ExtraMember;

/* Takes the next member off `rest`, which starts as the whole object. */
bool extra_next(Span *rest, ExtraMember *member);

/* The value of the member with this escaped name. Its `at` is NULL if there is none. */
Span extra_find(Span extra, Span name);

/* The text that `escaped` stands for: itself, or else a copy that replaces what `room` held. */
Span extra_unescape(Span escaped, Buffer *room);

#endif
