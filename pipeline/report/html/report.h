/* The whole report, as one HTML page that needs no network and no script. */
#ifndef TTT_REPORT_H
#define TTT_REPORT_H

#include "pipeline/report/scope.h"

/* How every report starts, so that one may be told from a file that must not be overwritten. */
#define REPORT_START "<!DOCTYPE html"

typedef struct {
    const char *title;
    bool with_first_move;
    const char *anchor; /* or NULL */
} ReportChoices;

bool report_write(const Scope *scope, const ReportChoices *choices, Buffer *out, Error *error);

#endif
