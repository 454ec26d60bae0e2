/* Rewrites as strict JSON what Python writes and yajl does not take, or takes wrongly. */
#ifndef TTT_JSON_MEND_H
#define TTT_JSON_MEND_H

#include "pipeline/base/buffer.h"

/* Whether it has a \u escape for half a surrogate pair. yajl would swallow what follows that. */
bool json_has_lone_surrogate(Span text);

/*
 * Writes the text with null for NaN and the infinities, and U+FFFD for a lone surrogate. With
 * `takes_python`, it also rewrites 'strings', tuples, None, True and False, and drops a comma
 * before a closing bracket. Returns whether anything changed.
 */
bool json_mend(Span text, bool takes_python, Buffer *out);

#endif
