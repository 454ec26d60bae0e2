/* The whole report, as one HTML page that needs no network and no script. */
#ifndef TTT_REPORT_H
#define TTT_REPORT_H

#include "pipeline/ask/judging.h"
#include "pipeline/ask/selection.h"
#include "pipeline/ask/stats/rating_fit.h"

/* How every report starts, so that one may be told from a file that must not be overwritten. */
#define REPORT_START "<!DOCTYPE html"

/* The standings and the ratings of one scope. */
typedef struct {
    Buffer standings;
    RatingFit fit;
    bool is_fitted; /* if not, there are too many players */
} Ranks;

/* What all the pages about one selection share. Set the first four, and zero the rest. */
typedef struct {
    Selection *selection;
    MoveJudge *judge;
    const char *title;
    RatingChoices choices;
    const Dict
        *player_files; /* if it is set, the page links each of these names to its int player */
    Ranks ranks;
} Report;

/* Destroy the report even if this fails. */
bool report_start(Report *report, Error *error);
void report_destroy(Report *report);

/* If the selection keeps to one player, it is that player's own page. */
bool report_write(const Report *report, Buffer *out, Error *error);

#endif
