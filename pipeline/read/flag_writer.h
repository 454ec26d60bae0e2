/* Writes the flags that say how a log was read, for a user to paste or for a reload to go by. */
#ifndef TTT_FLAG_WRITER_H
#define TTT_FLAG_WRITER_H

#include "pipeline/base/buffer.h"

typedef enum {
    FLAGS_SHELL, /* all that it takes to repeat the reading, ready to paste */
    FLAGS_SAVED, /* what should still hold when the file is loaded again */
} FlagStyle;

/*
 * Adds one flag, named without its dashes, to those in `out`. Saved flags are "flag value;", with
 * %XX for each percent sign, semicolon and control code of the value.
 */
void flag_write(Buffer *out, FlagStyle style, const char *flag, Span value);

/* Cuts the first of the saved flags off `*saved`, in place. Returns false if none is left. */
bool flag_take_saved(char **saved, const char **flag, const char **value);

#endif
