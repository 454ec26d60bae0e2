#include "pipeline/report/html/report.h"

#include "ext/tttext.h"
#include "pipeline/base/text.h"
#include "pipeline/report/html/parts.h"
#include "pipeline/report/html/sections.h"

enum { MOST_SLICES_SHOWN = 24 };

typedef struct {
    Page page;
    const Selection *selection;
    const RatingChoices *choices;
    int slices;
} Report;

/* With too many players to rate, the page says so and goes on. */
static bool fit_ratings(Report *report, Node slice, const Scope *scope, RatingFit *fit,
                        bool *is_fitted, Error *error) {
    *is_fitted = rating_fit(&scope->league, report->choices, false, fit, error);
    if (*is_fitted)
        return report->slices || ratings_check_anchor(&scope->league, fit, report->choices, error);
    part_count(&report->page, slice, "too_many_to_rate", rating_fit_count(fit));
    return rating_fit_count(fit) > MOST_RATED && !error_is_final(error);
}

static bool add_league(Report *report, Node slice, const Scope *scope, const Buffer *standings,
                       const RatingFit *fit, Error *error) {
    Buffer notes = {0};
    standings_write_notes(scope, standings, &notes);
    if (!report->slices)
        standings_write_look_alikes(&scope->league, standings, &notes);
    section_standings(&report->page, slice, scope, standings, &notes);
    bool ok = buffer_check(&notes, error) &&
              (!fit || section_ratings(&report->page, slice, scope, fit, report->choices, error)) &&
              section_openings(&report->page, slice, scope, error);
    buffer_destroy(&notes);
    return ok;
}

static bool add_results(Report *report, Node slice, const Scope *scope, Error *error) {
    Buffer standings = {0};
    RatingFit fit = {0};
    bool is_fitted = false;
    bool ok = ranking_of(&scope->league, &standings, error) &&
              fit_ratings(report, slice, scope, &fit, &is_fitted, error);
    if (ok && scope->player != EVERY_PLAYER)
        section_player(&report->page, slice, scope, &standings, is_fitted ? &fit : NULL);
    else if (ok)
        ok = add_league(report, slice, scope, &standings, is_fitted ? &fit : NULL, error);
    rating_fit_destroy(&fit);
    buffer_destroy(&standings);
    return ok;
}

/* A slice by a column that varies within a game may have moves, and no whole game. */
static bool add_figures(Report *report, Node slice, const Scope *scope, Error *error) {
    Accuracy accuracy;
    bool ok = accuracy_of(scope, &accuracy, error) &&
              section_mistakes(&report->page, slice, &accuracy, error) &&
              (!scope_game_count(scope) || add_results(report, slice, scope, error));
    if (ok)
        section_accuracy(&report->page, slice, scope, &accuracy);
    accuracy_destroy(&accuracy);
    return ok;
}

static bool add_slice(void *context, const Scope *scope, Span values, Error *error) {
    Report *report = context;
    Page *page = &report->page;
    Node slice = page_add(page, PAGE_ROOT, "slice");
    Buffer label = {0};
    selection_write_label(report->selection, values, &label);
    part_text(page, slice, "label", buffer_span(&label));
    page_printf(page, slice, "suffix", "-%d", ++report->slices);
    bool ok = buffer_check(&label, error) && add_figures(report, slice, scope, error);
    buffer_destroy(&label);
    return ok;
}

static bool add_heading(Report *report, const char *title, Error *error) {
    Page *page = &report->page;
    const Scope *scope = &report->selection->whole;
    const Slicing *slicing = report->selection->slicing;
    Buffer doubts = {0}, cautions = {0};
    page_set(page, PAGE_ROOT, "title", span_of(title));
    page_set(page, PAGE_ROOT, "style", span_of(REPORT_CSS));
    page_set(page, PAGE_ROOT, "version", span_of(TTTEXT_VERSION));
    if (scope->player != EVERY_PLAYER)
        part_text(page, PAGE_ROOT, "whose", dict_key(&scope->league.players, scope->player));
    for (int i = 0; i < BUFFER_COUNT(slicing->wheres, const char *); i++)
        part_text(page, PAGE_ROOT, "where",
                  span_of(BUFFER_ITEMS(slicing->wheres, const char *)[i]));
    page_flag(page, PAGE_ROOT, "distinct", slicing->distinct);
    page_flag(page, PAGE_ROOT, "is_sliced", slicing->bys.len);
    selection_write_notes(report->selection, &cautions);
    ratings_write_prior(report->choices, &cautions);
    bool ok = summary_write_doubts(scope, &doubts, error) && buffer_check(&cautions, error);
    page_set_lines(page, PAGE_ROOT, "doubt", buffer_span(&doubts));
    page_set_lines(page, PAGE_ROOT, "caution", buffer_span(&cautions));
    buffer_destroy(&doubts);
    buffer_destroy(&cautions);
    return ok;
}

bool report_write(Selection *selection, const char *title, const RatingChoices *choices,
                  Buffer *out, Error *error) {
    Report report = {.selection = selection, .choices = choices};
    Page *page = &report.page;
    const Scope *whole = &selection->whole;
    Summary summary = {0};
    bool ok = add_heading(&report, title, error) &&
              summary_add_scope_findings(&summary, whole, error) &&
              add_figures(&report, page_add(page, PAGE_ROOT, "slice"), whole, error) &&
              (!selection->by.len ||
               selection_each(selection, MOST_SLICES_SHOWN, add_slice, &report, error)) &&
              section_findings(page, whole, &summary, error);
    if (selection->slices.count > MOST_SLICES_SHOWN)
        part_count(page, PAGE_ROOT, "more_slices", selection->slices.count - MOST_SLICES_SHOWN);
    if (ok && whole->player == EVERY_PLAYER) {
        ok = summary_add_scope_games(&summary, whole, error) &&
             section_sources_and_rulings(page, whole, error);
        section_verdict(page, &summary);
    }
    ok = ok && page_render(page, REPORT_HTML, out, error);
    page_destroy(page);
    return ok;
}
