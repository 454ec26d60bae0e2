#include "pipeline/ask/html/report.h"

#include "ext/tttext.h"
#include "pipeline/ask/caveats.h"
#include "pipeline/ask/html/parts.h"
#include "pipeline/ask/html/sections.h"
#include "pipeline/base/text.h"

enum { MOST_SLICES_SHOWN = 24 };

typedef struct {
    const Report *report;
    Page page;
    int slices;
} Writing;

/* With too many players to rate, the page says so and goes on. */
static bool find_ranks(const Report *report, const Scope *scope, Ranks *ranks, Error *error) {
    if (!ranking_of(&scope->league, &ranks->standings, error))
        return false;
    ranks->is_fitted = rating_fit(&scope->league, &report->choices, false, &ranks->fit, error);
    return ranks->is_fitted ||
           (rating_fit_count(&ranks->fit) > MOST_RATED && !error_is_final(error));
}

static void ranks_destroy(Ranks *ranks) {
    buffer_destroy(&ranks->standings);
    rating_fit_destroy(&ranks->fit);
}

bool report_start(Report *report, Error *error) {
    const Scope *whole = &report->selection->whole;
    return find_ranks(report, whole, &report->ranks, error) &&
           (!report->ranks.is_fitted ||
            ratings_check_anchor(&whole->league, &report->ranks.fit, &report->choices, error));
}

void report_destroy(Report *report) {
    ranks_destroy(&report->ranks);
}

static bool add_league(Writing *writing, Node slice, const Scope *scope, const Ranks *ranks,
                       Error *error) {
    Page *page = &writing->page;
    Buffer notes = {0};
    bool ok = caveats_write_left_out(scope, &notes, error);
    standings_write_uneven(&scope->league, &ranks->standings, &notes);
    if (!writing->slices)
        standings_write_look_alikes(&scope->league, &ranks->standings, &notes);
    section_standings(page, slice, scope, &ranks->standings, &notes);
    if (!ranks->is_fitted)
        part_count(page, slice, "too_many_to_rate", rating_fit_count(&ranks->fit));
    ok = ok && buffer_check(&notes, error) &&
         (!ranks->is_fitted ||
          section_ratings(page, slice, scope, &ranks->fit, &writing->report->choices, error)) &&
         section_openings(page, slice, scope, error);
    buffer_destroy(&notes);
    return ok;
}

/* A slice by a column that varies within a game may have moves, and no whole game. */
static bool add_sections(Writing *writing, Node slice, const Scope *scope, const Ranks *ranks,
                         Error *error) {
    Page *page = &writing->page;
    Buffer shapes = {0};
    bool ok = caveats_write_shapes(scope, &shapes, error) && buffer_check(&shapes, error) &&
              section_accuracy_and_mistakes(page, slice, scope, writing->report->judge, error);
    page_set_lines(page, slice, "shapes", buffer_span(&shapes));
    buffer_destroy(&shapes);
    if (!ok || !scope_game_count(scope))
        return ok;
    if (scope->player == EVERY_PLAYER)
        return add_league(writing, slice, scope, ranks, error);
    section_player(page, slice, scope, &ranks->standings, ranks->is_fitted ? &ranks->fit : NULL);
    return true;
}

static bool add_slice(void *context, const Scope *scope, Span values, Error *error) {
    Writing *writing = context;
    Page *page = &writing->page;
    Node slice = page_add(page, PAGE_ROOT, "slice");
    Buffer label = {0};
    Ranks ranks = {0};
    selection_write_label(writing->report->selection, values, NO_AXIS, &label);
    part_text(page, slice, "label", buffer_span(&label));
    page_printf(page, slice, "suffix", "-%d", ++writing->slices);
    bool ok = buffer_check(&label, error) && find_ranks(writing->report, scope, &ranks, error) &&
              add_sections(writing, slice, scope, &ranks, error);
    ranks_destroy(&ranks);
    buffer_destroy(&label);
    return ok;
}

/* A numeric --by gives curves. Any other repeats the sections for each of its values. */
static bool add_slices(Writing *writing, Error *error) {
    Selection *selection = writing->report->selection;
    if (!selection->by.len)
        return true;
    if (selection_axis(selection) != NO_AXIS)
        return section_curves(&writing->page, writing->report, error);
    page_add(&writing->page, PAGE_ROOT, "is_sliced");
    if (selection->slices.count > MOST_SLICES_SHOWN)
        part_count(&writing->page, PAGE_ROOT, "more_slices",
                   selection->slices.count - MOST_SLICES_SHOWN);
    return selection_each(selection, MOST_SLICES_SHOWN, add_slice, writing, error);
}

static void add_links(Page *page, const League *league, const Dict *files) {
    Node links = page_add(page, PAGE_ROOT, "links");
    for (int i = 0; i < files->count; i++)
        part_text(page, page_set(page, links, "link", dict_key(files, i)), "name",
                  dict_key(&league->players, *(const int *)dict_value(files, i)));
}

static bool add_heading(Page *page, const Report *report, Error *error) {
    const Scope *scope = &report->selection->whole;
    const Slicing *slicing = report->selection->slicing;
    Buffer doubts = {0}, warnings = {0}, cautions = {0};
    page_set(page, PAGE_ROOT, "title", span_of(report->title));
    page_set(page, PAGE_ROOT, "style", span_of(REPORT_CSS));
    page_set(page, PAGE_ROOT, "version", span_of(TTTEXT_VERSION));
    if (scope->player != EVERY_PLAYER)
        part_text(page, PAGE_ROOT, "whose", dict_key(&scope->league.players, scope->player));
    for (int i = 0; i < BUFFER_COUNT(slicing->wheres, const char *); i++)
        part_text(page, PAGE_ROOT, "where",
                  span_of(BUFFER_ITEMS(slicing->wheres, const char *)[i]));
    page_flag(page, PAGE_ROOT, "distinct", slicing->distinct);
    ratings_write_prior(&report->choices, &cautions);
    bool ok = summary_write_doubts(scope, &doubts, error) &&
              caveats_write_varying(report->selection, &warnings, error) &&
              buffer_check(&cautions, error);
    page_set_lines(page, PAGE_ROOT, "doubt", buffer_span(&doubts));
    page_set_lines(page, PAGE_ROOT, "warning", buffer_span(&warnings));
    page_set_lines(page, PAGE_ROOT, "caution", buffer_span(&cautions));
    buffer_destroy(&doubts);
    buffer_destroy(&warnings);
    buffer_destroy(&cautions);
    return ok;
}

bool report_write(const Report *report, Buffer *out, Error *error) {
    Writing writing = {.report = report};
    Page *page = &writing.page;
    const Scope *whole = &report->selection->whole;
    Summary summary = {0};
    bool ok =
        add_heading(page, report, error) && summary_add_scope_findings(&summary, whole, error) &&
        add_sections(&writing, page_add(page, PAGE_ROOT, "slice"), whole, &report->ranks, error) &&
        add_slices(&writing, error) && section_findings(page, whole, &summary, error);
    if (ok && whole->player == EVERY_PLAYER) {
        ok = summary_add_scope_games(&summary, whole, error) &&
             section_logs_and_rulings(page, whole, error);
        section_verdict(page, &summary);
    }
    if (report->player_files)
        add_links(page, &whole->league, report->player_files);
    ok = ok && page_render(page, REPORT_HTML, out, error);
    page_destroy(page);
    return ok;
}
