/* The whole report, as one HTML page that needs no network and no script. */
#ifndef TTT_REPORT_H
#define TTT_REPORT_H

#include "pipeline/report/rating_fit.h"
#include "pipeline/report/selection.h"

/* How every report starts, so that one may be told from a file that must not be overwritten. */
#define REPORT_START "<!DOCTYPE html"

/* If the selection keeps to one player, it is that player's own page. */
bool report_write(Selection *selection, const char *title, const RatingChoices *choices,
                  Buffer *out, Error *error);

#endif
