/* The curves over a numeric --by: score, rating, blunder rate and illegal rate. */
#include "pipeline/ask/html/parts.h"
#include "pipeline/ask/html/sections.h"
#include "pipeline/ask/standings.h"

/* Each slice has a fit of its own, whose work grows as the cube of the players. */
enum { MOST_CURVES = 12, MOST_STEPS = 1000, MOST_FITTED = 100 };
enum { SCORES, RATINGS, BLUNDERS, ILLEGAL, FIGURES };

typedef struct {
    const Report *report;
    Figure figures[FIGURES];
    bool any_illegal;
} Curves;

static bool add_scores(Curves *curves, const Scope *scope, Span values, Error *error) {
    Buffer standings = {0};
    bool ok = ranking_of(&scope->league, &standings, error);
    for (int i = 0; ok && i < BUFFER_COUNT(standings, Standing); i++) {
        const Standing *standing = &BUFFER_ITEMS(standings, Standing)[i];
        Value row[STANDING_TABLE_COLUMNS];
        standings_values(&scope->league, standing, row);
        if (scope_has_player(scope, standing->player))
            figure_add(&curves->figures[SCORES], values, row);
    }
    buffer_destroy(&standings);
    return ok;
}

static bool has_ratings(const Report *report) {
    return rating_fit_count(&report->ranks.fit) <= MOST_FITTED;
}

/* A slice without the anchor would be measured from its mean, which is another scale. */
static bool add_ratings(Curves *curves, const Scope *scope, Span values, Error *error) {
    const RatingChoices *choices = &curves->report->choices;
    RatingFit fit;
    bool ok = rating_fit(&scope->league, choices, false, &fit, error);
    for (int i = 0; ok && !ratings_lack_anchor(&fit, choices) && i < rating_fit_count(&fit); i++) {
        const Rating *rating = &BUFFER_ITEMS(fit.ratings, Rating)[i];
        Value row[RATING_COLUMNS];
        ratings_values(&scope->league, &fit, rating, row);
        if (scope_has_player(scope, rating->player))
            figure_add(&curves->figures[RATINGS], values, row);
    }
    rating_fit_destroy(&fit);
    return ok;
}

static bool add_accuracy(Curves *curves, const Scope *scope, Span values, Error *error) {
    Buffer rows = {0};
    bool ok = accuracy_of(scope, curves->report->judge, &rows, NULL, error);
    for (int i = 0; ok && i < BUFFER_COUNT(rows, PlayerAccuracy); i++) {
        const PlayerAccuracy *accuracy = &BUFFER_ITEMS(rows, PlayerAccuracy)[i];
        Value row[ACCURACY_COLUMNS];
        accuracy_values(&scope->league, accuracy, row);
        figure_add(&curves->figures[BLUNDERS], values, row);
        figure_add(&curves->figures[ILLEGAL], values, row);
        curves->any_illegal |= accuracy->illegal.events > 0;
    }
    buffer_destroy(&rows);
    return ok;
}

static bool add_step(void *context, const Scope *scope, Span values, Error *error) {
    Curves *curves = context;
    return add_scores(curves, scope, values, error) &&
           (!has_ratings(curves->report) || add_ratings(curves, scope, values, error)) &&
           add_accuracy(curves, scope, values, error);
}

static bool draw(Page *page, Node section, Figure *figure, Error *error) {
    Buffer svg = {0};
    bool ok = figure_write(figure, MOST_CURVES, &svg, error);
    if (ok && figure->points.len)
        page_set(page, section, "figure", buffer_span(&svg));
    buffer_destroy(&svg);
    return ok;
}

bool section_curves(Page *page, const Report *report, Error *error) {
    static const Measure *const MEASURES[FIGURES] = {&SCORE_MEASURE, &RATING_MEASURE,
                                                     &BLUNDER_MEASURE, &ILLEGAL_MEASURE};
    Selection *selection = report->selection;
    Curves curves = {.report = report};
    for (int i = 0; i < FIGURES; i++)
        curves.figures[i] = figure_start(MEASURES[i], selection);
    Node section = page_add(page, PAGE_ROOT, "curves");
    part_text(page, section, "column",
              buffer_span(&selection_by(selection, selection_axis(selection))->name));
    part_cap(page, section, MOST_STEPS, selection->slices.count);
    bool ok = selection_each(selection, MOST_STEPS, add_step, &curves, error);
    page_flag(page, section, "too_many_to_fit", !has_ratings(report));
    page_flag(page, section, "lacks_anchor",
              curves.figures[RATINGS].points.len && report->choices.anchor == NO_ANCHOR);
    for (int i = 0; i < FIGURES; i++) {
        ok = ok && ((i == ILLEGAL && !curves.any_illegal) ||
                    draw(page, section, &curves.figures[i], error));
        figure_destroy(&curves.figures[i]);
    }
    return ok;
}
