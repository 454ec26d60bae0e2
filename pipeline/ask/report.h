/* Asks all the questions, and puts their answers on one page. */
#ifndef TTT_REPORT_H
#define TTT_REPORT_H

#include "pipeline/ask/inquiry.h"
#include "pipeline/print/paths.h"

/* What all the pages about one inquiry share. */
typedef struct {
    Inquiry *inquiry;
    const char *title;
    Paths paths;
    Buffer links; /* to the players' pages, as page_add_links takes them */
} Report;

/* Destroy the report even if this fails. */
bool report_start(Report *report, Inquiry *inquiry, const char *title, Error *error);
void report_destroy(Report *report);

/* If the inquiry keeps to one player, it is that player's own page. */
bool report_write(Report *report, Buffer *out, Error *error);

#endif
