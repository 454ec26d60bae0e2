/*
 * The parts of the report. Each puts its figures on the page, capped so that the file stays small.
 * Those that take a `slice` are given once for all the games, and again for each slice of --by.
 */
#ifndef TTT_SECTIONS_H
#define TTT_SECTIONS_H

#include "pipeline/ask/accuracy.h"
#include "pipeline/ask/html/report.h"
#include "pipeline/ask/html/template.h"
#include "pipeline/ask/ratings.h"
#include "pipeline/ask/summary.h"

enum { MOST_ROWS = 200 };

/* audit_sections.c */
void section_verdict(Page *page, const Summary *summary);
bool section_logs_and_rulings(Page *page, const Scope *scope, Error *error);
bool section_findings(Page *page, const Scope *scope, const Summary *summary, Error *error);

/* curve_sections.c. The selection must have an axis. */
bool section_curves(Page *page, const Report *report, Error *error);

/* league_sections.c. `standings` is from ranking_of. */
void section_standings(Page *page, Node slice, const Scope *scope, const Buffer *standings,
                       const Buffer *notes);
bool section_ratings(Page *page, Node slice, const Scope *scope, const RatingFit *fit,
                     const RatingChoices *choices, Error *error);
Node section_rating_row(Page *page, Node parent, const char *name, const League *league,
                        const RatingFit *fit, const Rating *rating);

/* play_sections.c */
bool section_accuracy_and_mistakes(Page *page, Node slice, const Scope *scope, MoveJudge *judge,
                                   Error *error);
bool section_openings(Page *page, Node slice, const Scope *scope, Error *error);

/* player_sections.c: the results of the scope's one player. `fit` may be NULL. */
void section_player(Page *page, Node slice, const Scope *scope, const Buffer *standings,
                    const RatingFit *fit);

#endif
