/* Reads what a log says of a game's result. The rules play no part: that would audit the log
 * against itself. */
#ifndef TTT_CLAIM_H
#define TTT_CLAIM_H

#include "pipeline/map/entry.h"
#include "pipeline/map/reading.h"

/* `entry` gives the players' names, and may be NULL. `scratch` is overwritten. */
Claim claim_read(Span text, const Reading *reading, const Entry *entry, Buffer *scratch);

#endif
