/* Where JSON's tokens and values end, and how to word a fault. Checking and decoding is yajl's. */
#ifndef TTT_JSON_SYNTAX_H
#define TTT_JSON_SYNTAX_H

#include <yajl/yajl_parse.h>

#include "ext/rules/span.h"
#include "pipeline/base/error.h"

enum { JSON_MAX_DEPTH = 64 };

/* Of the token, or the whole value, that starts `text`. All of `text` if its end is not in it. */
size_t json_token_length(Span text);
size_t json_value_length(Span text);

/* What comes after the opening bracket that starts `text`, and any spaces. */
Span json_first_inside(Span text);

/*
 * Whether the list that starts `text` is one game's, and not a list of games: its first item is a
 * square, a cell or a pair. With `takes_rows`, a row of a board will do too.
 */
bool json_starts_a_game(Span text, bool takes_rows);

/* Whether the token is NaN or an infinity, as Python writes them. They are read as null. */
bool json_is_not_a_number(Span token);

/* A parser of any number of values, in text that is known to be UTF-8. */
yajl_handle json_parser_new(const yajl_callbacks *callbacks, void *context);

/* Each returns false. A parser that has not failed was left in mid value. */
bool json_fail_syntax(yajl_handle parser, bool has_failed, int64_t line, Error *error);
bool json_fail_depth(int64_t line, Error *error);

#endif
