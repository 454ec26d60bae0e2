#include "pipeline/base/temp_file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *folder(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

bool temp_file_fail(Error *error) {
    const char *cause = strerror(errno);
    return fail(error,
                "cannot use a temporary file in %s: %s; free some space there, or set TMPDIR to "
                "another folder",
                folder(), cause);
}

int temp_file_open(Error *error) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/ttt-XXXXXX", folder());
    int file = mkstemp(path);
    if (file < 0)
        temp_file_fail(error);
    else
        unlink(path);
    return file;
}
