/* The standings, the crosstable and the ratings chart. */
#include <math.h>

#include "pipeline/ask/html/parts.h"
#include "pipeline/ask/html/sections.h"
#include "pipeline/ask/repetition.h"
#include "pipeline/ask/stats/normal.h"
#include "pipeline/base/text.h"
#include "pipeline/print/axis.h"

enum { MOST_CROSSED = 20, MOST_CROSSED_ON_A_PHONE = 6, SHADES = 7 };

static Node add_standing(Page *page, Node section, const League *league, const Standing *standing) {
    Value values[STANDING_COLUMNS];
    ranking_values(league, standing, values);
    return part_row(page, section, "row", STANDING_COLUMN_LIST, values, STANDING_COLUMNS);
}

static void add_crosstable(Page *page, Node slice, const League *league, const Standing *all,
                           int total) {
    int count = total < MOST_CROSSED ? total : MOST_CROSSED;
    Node section = page_add(page, slice, "crosstable");
    part_cap(page, section, count, total);
    page_flag(page, section, "is_wide", count > MOST_CROSSED_ON_A_PHONE);
    for (int a = 0; a < count; a++) {
        Node row = add_standing(page, section, league, &all[a]);
        part_count(page, row, "number", a + 1);
        for (int b = 0; b < count; b++) {
            Score score = standings_score(league, all[a].player, all[b].player);
            Node cell = page_add(page, row, "cell");
            if (!score_games(score))
                continue;
            Node met = page_printf(page, cell, "met", "%.15g", score_points(score));
            part_count(page, met, "of", score_games(score));
            page_printf(page, met, "shade", "%.0f",
                        round((SHADES - 1) * score_points(score) / (double)score_games(score)));
        }
    }
}

static const char *tie_break_in_words(const char *step) {
    return span_is(span_of(step), "head_to_head")       ? "head to head"
           : span_is(span_of(step), "sonneborn_berger") ? "Sonneborn-Berger"
                                                        : step;
}

void section_standings(Page *page, Node slice, const Scope *scope, const Buffer *standings,
                       const Buffer *notes) {
    const Standing *all = BUFFER_ITEMS(*standings, Standing);
    int count = BUFFER_COUNT(*standings, Standing);
    bool any_forfeit = false, any_tie_break = false;
    Node section = page_add(page, slice, count ? "standings" : "no_standings");
    if (!count)
        return;
    for (int i = 0; i < count && i < MOST_ROWS; i++) {
        Node row = add_standing(page, section, &scope->league, &all[i]);
        if (all[i].decided_by)
            page_set(page, row, "tie_break", span_of(tie_break_in_words(all[i].decided_by)));
        any_forfeit |= all[i].forfeits > 0;
        any_tie_break |= all[i].decided_by != NULL;
    }
    page_flag(page, section, "any_forfeit", any_forfeit);
    page_flag(page, section, "any_tie_break", any_tie_break);
    part_cap(page, section, MOST_ROWS, count);
    page_set_lines(page, section, "remark", buffer_span(notes));
    if (count > 2)
        add_crosstable(page, slice, &scope->league, all, count);
}

static Axis axis_of(const Rating *rows, int count) {
    double low = INFINITY, high = -INFINITY;
    for (const Rating *row = rows; row < rows + count; row++)
        if (row->is_rated) {
            low = fmin(low, row->rating - Z_95 * row->error);
            high = fmax(high, row->rating + Z_95 * row->error);
        }
    double room = (high - low) / 30; /* for half a label */
    return axis_over(low - room, high + room);
}

static void set_position(Page *page, Node parent, const char *name, const Axis *axis,
                         double rating) {
    page_printf(page, parent, name, "%.1f", 100 * axis_place(axis, rating));
}

Node section_rating_row(Page *page, Node parent, const char *name, const League *league,
                        const RatingFit *fit, const Rating *rating) {
    Column columns[RATING_COLUMNS];
    Value values[RATING_COLUMNS];
    memcpy(columns, RATING_COLUMN_LIST, sizeof columns);
    columns[1].decimals = columns[2].decimals = columns[3].decimals = 0;
    ratings_values(league, fit, rating, values);
    return part_row(page, parent, name, columns, values, RATING_COLUMNS);
}

static void add_chart(Page *page, Node section, const League *league, const RatingFit *fit,
                      const Rating *rows, int count) {
    Axis axis = axis_of(rows, count);
    for (int i = 0; i < axis.tick_count; i++)
        set_position(page, page_printf(page, section, "tick", "%.14g", axis.ticks[i]), "at", &axis,
                     axis.ticks[i]);
    for (const Rating *rating = rows; rating < rows + count; rating++) {
        Node row = section_rating_row(page, section, "row", league, fit, rating);
        if (!rating->is_rated)
            continue;
        Node bar = page_add(page, row, "bar");
        set_position(page, bar, "from", &axis, rating->rating - Z_95 * rating->error);
        set_position(page, bar, "middle", &axis, rating->rating);
        set_position(page, bar, "to", &axis, rating->rating + Z_95 * rating->error);
    }
}

bool section_ratings(Page *page, Node slice, const Scope *scope, const RatingFit *fit,
                     const RatingChoices *choices, Error *error) {
    Buffer rows = {0}, notes = {0};
    int count = rating_fit_count(fit);
    ratings_write_first_move(fit, &notes);
    ratings_write_notes(fit, choices, &notes);
    bool ok = ratings_in_order(fit, &rows, error) &&
              repetition_write_warning(scope, &notes, error) && buffer_check(&notes, error);
    if (ok && count) {
        Node section = page_add(page, slice, "ratings");
        add_chart(page, section, &scope->league, fit, BUFFER_ITEMS(rows, Rating),
                  count < MOST_ROWS ? count : MOST_ROWS);
        part_cap(page, section, MOST_ROWS, count);
        page_set_lines(page, section, "remark", buffer_span(&notes));
    }
    buffer_destroy(&rows);
    buffer_destroy(&notes);
    return ok;
}
