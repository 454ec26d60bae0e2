/* Finds which character splits a log's fields. */
#ifndef TTT_DIALECT_H
#define TTT_DIALECT_H

#include "ext/rules/span.h"
#include "pipeline/base/error.h"

enum { DIALECT_CHOICES = 4 };

/* Fills `ranked` with the delimiters worth trying, the likeliest first, and a NUL after them. */
bool dialect_rank(Span text, int64_t skip, char ranked[DIALECT_CHOICES + 1], Error *error);

#endif
