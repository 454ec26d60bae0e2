/* Tells JSON, and JSON Lines, from other text. */
#ifndef TTT_JSON_STYLE_H
#define TTT_JSON_STYLE_H

#include "ext/rules/span.h"
#include "pipeline/base/error.h"

typedef enum { NOT_JSON, JSON_DOCUMENT, JSON_LINES } JsonStyle;

/* Goes by the first lines of a text. A file that is named as JSON needs less to pass for it. */
bool json_style_of(Span start, bool is_named_json, JsonStyle *style, Error *error);

/* A line of JSON Lines without its padding, and without a comma after its value. */
Span json_line_value(Span line);

#endif
