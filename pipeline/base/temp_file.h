/* Files with no name, under TMPDIR or /var/tmp, which vanish when they are closed. */
#ifndef TTT_TEMP_FILE_H
#define TTT_TEMP_FILE_H

#include "pipeline/base/error.h"

/* Returns a descriptor, or -1. */
int temp_file_open(Error *error);

/* Explains `errno` after a failed read or write of such a file, and returns false. */
bool temp_file_fail(Error *error);

#endif
