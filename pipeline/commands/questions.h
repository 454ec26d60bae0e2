/* What the commands that ask questions of a database share. */
#ifndef TTT_QUESTIONS_H
#define TTT_QUESTIONS_H

#include "pipeline/ask/inquiry.h"
#include "pipeline/commands/common.h"

extern const Flag WHERE_FLAGS[], SLICING_FLAGS[], ANCHOR_FLAGS[], FIT_FLAGS[];

/* Opens the first operand for reading, slices it, and runs `inquire`. `counts` is as in
 * selection.h. */
typedef bool (*Inquire)(Inquiry *inquiry, Format format, const void *context, Error *error);
Exit questions_run(const Arguments *arguments, unsigned counts, Inquire inquire,
                   const void *context, Error *error);

#endif
