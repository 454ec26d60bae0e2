#include "pipeline/base/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, int64_t line, const char *format, ...) {
    char text[sizeof error->text]; /* an argument may be the error's own text */
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    memcpy(error->text, text, strlen(text) + 1);
    error->line = line;
    error->kind = ERROR_PLAIN;
}

void error_locate(Error *error, const char *name) {
    ErrorKind kind = error->kind;
    if (error->line)
        error_set(error, 0, "%s:%" PRId64 ": %s", name, error->line, error->text);
    else
        error_set(error, 0, "%s: %s", name, error->text);
    error->kind = kind;
}
