/* Which names a user's aliases have made one player, whatever their letter case and spacing. */
#ifndef TTT_NAMESAKES_H
#define TTT_NAMESAKES_H

#include "pipeline/base/dict.h"

/* From the key of each such name to a hash of its whole group. Start it as DICT_OF(uint64_t). */
typedef Dict Namesakes;

/* The name's group, or 0 if it is in none. `key` gets the name's key. NULL has no groups. */
uint64_t namesakes_group(const Namesakes *namesakes, Span name, Buffer *key);

/* Writes a line for each of the keys, with its group: what a log's reading has relied on. */
void namesakes_write(const Namesakes *namesakes, const Dict *keys, Buffer *out);

/* Whether such lines still hold. NULL is no lines. */
bool namesakes_are_as_in(const Namesakes *namesakes, const char *lines);

/* Adds the keys that such lines have. */
void namesakes_read_keys(const char *lines, Dict *keys);

#endif
