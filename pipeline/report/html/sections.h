/* The parts of the report. Each puts its figures on the page, capped so that the file stays small.
 */
#ifndef TTT_SECTIONS_H
#define TTT_SECTIONS_H

#include "pipeline/report/html/template.h"
#include "pipeline/report/summary.h"

/* audit_sections.c */
bool section_verdict(Page *page, const Scope *scope, const Summary *summary, Error *error);
bool section_findings(Page *page, const Scope *scope, const Summary *summary, Error *error);

/* player_sections.c */
bool section_standings(Page *page, const Scope *scope, const Summary *summary, Error *error);
bool section_ratings(Page *page, const Scope *scope, bool with_first_move, const char *anchor,
                     Error *error);
bool section_accuracy(Page *page, const Scope *scope, Error *error);

/* openings_section.c */
bool section_openings(Page *page, const Scope *scope, Error *error);

/* Text from a log, cut short if it is absurdly long. Empty text adds nothing. */
void section_set_text(Page *page, Node parent, const char *name, Span text);

/* "left_out", if fewer are shown than there are. */
void section_note_cap(Page *page, Node parent, int64_t shown, int64_t total);

#endif
