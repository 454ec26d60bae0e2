/* The standings, the crosstable, the ratings chart and accuracy. */
#include <math.h>

#include "pipeline/base/text.h"
#include "pipeline/report/accuracy.h"
#include "pipeline/report/html/sections.h"
#include "pipeline/report/ratings.h"
#include "pipeline/report/standings.h"

enum { MOST_ROWS = 200, MOST_CROSSED = 20, LONGEST_NAME = 100, SHADES = 7 };

static void set_value(Page *page, Node row, const Column *column, Value value) {
    Buffer text = {0};
    if (value.text.len > LONGEST_NAME)
        value.text.len = LONGEST_NAME;
    if (value.type == SQLITE_INTEGER)
        buffer_add_text(&text, count_text(value.integer).text);
    else
        table_write_value(&text, &value, column->decimals);
    if (text.len)
        page_set(page, row, column->name, buffer_span(&text));
    page->text.failed |= text.failed;
    buffer_destroy(&text);
}

static Node add_row(Page *page, Node section, const Column *columns, const Value *values,
                    int count) {
    Node row = page_add(page, section, "row");
    for (int i = 0; i < count; i++)
        set_value(page, row, &columns[i], values[i]);
    return row;
}

static void add_crosstable(Page *page, const League *league, const Standing *all, int total) {
    int count = total < MOST_CROSSED ? total : MOST_CROSSED;
    Node section = page_add(page, PAGE_ROOT, "crosstable");
    section_note_cap(page, section, count, total);
    for (int a = 0; a < count; a++) {
        Node row = page_printf(page, section, "row", "%d", a + 1);
        set_value(page, row, &(Column){"player", TEXT_COLUMN},
                  value_span(dict_key(&league->players, all[a].player)));
        for (int b = 0; b < count; b++) {
            Score score = standings_score(league, all[a].player, all[b].player);
            Node cell = page_add(page, row, "cell");
            if (!score.games)
                continue;
            Node met = page_printf(page, cell, "met", "%.15g", (double)score.halves / 2);
            page_set(page, met, "of", span_of(count_text(score.games).text));
            page_printf(page, met, "shade", "%.0f",
                        round((SHADES - 1) * (double)score.halves / 2 / (double)score.games));
        }
    }
}

static const char *tie_break_in_words(const char *step) {
    return span_is(span_of(step), "head_to_head")       ? "head to head"
           : span_is(span_of(step), "sonneborn_berger") ? "Sonneborn-Berger"
                                                        : step;
}

bool section_standings(Page *page, const Scope *scope, const Summary *summary, Error *error) {
    Buffer standings = {0}, notes = {0};
    bool ok = ranking_of(&scope->league, &standings, error);
    const Standing *all = BUFFER_ITEMS(standings, Standing);
    int count = BUFFER_COUNT(standings, Standing);
    if (ok && count) {
        Node section = page_add(page, PAGE_ROOT, "standings");
        for (int i = 0; i < count && i < MOST_ROWS; i++) {
            Value values[STANDING_COLUMNS];
            ranking_values(&scope->league, &all[i], values);
            Node row = add_row(page, section, STANDING_COLUMN_LIST, values, STANDING_COLUMNS);
            if (all[i].decided_by)
                page_set(page, row, "tie_break", span_of(tie_break_in_words(all[i].decided_by)));
        }
        section_note_cap(page, section, MOST_ROWS, count);
        standings_write_notes(&scope->league, &standings, summary, &notes);
        page_set_lines(page, section, "remark", buffer_span(&notes));
        add_crosstable(page, &scope->league, all, count);
    }
    ok = ok && buffer_check(&notes, error);
    buffer_destroy(&standings);
    buffer_destroy(&notes);
    return ok;
}

/* The chart's axis, from one round number to another. */
typedef struct {
    double low, high, step;
} Axis;

static Axis axis_of(const Rating *rows, int count) {
    Axis axis = {-1, 1, 0};
    for (int i = 0; i < count; i++) {
        axis.low = fmin(axis.low, rows[i].low);
        axis.high = fmax(axis.high, rows[i].high);
    }
    double rough = (axis.high - axis.low) / 4, power = pow(10, floor(log10(rough)));
    axis.step = fmax(1, power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : 2));
    double margin = (axis.high - axis.low) / 14;
    return (Axis){axis.low - margin, axis.high + margin, axis.step};
}

static void set_position(Page *page, Node parent, const char *name, const Axis *axis,
                         double rating) {
    page_printf(page, parent, name, "%.1f", 100 * (rating - axis->low) / (axis->high - axis->low));
}

static void add_ratings(Page *page, Node section, const League *league, const Rating *rows,
                        int count) {
    Axis axis = axis_of(rows, count);
    double inset = (axis.high - axis.low) / 20; /* room for half a label */
    for (int tick = (int)ceil((axis.low + inset) / axis.step);
         tick * axis.step <= axis.high - inset; tick++)
        set_position(page, page_printf(page, section, "tick", "%.0f", tick * axis.step), "at",
                     &axis, tick * axis.step);
    for (int i = 0; i < count; i++) {
        Column columns[RATING_COLUMNS];
        Value values[RATING_COLUMNS];
        memcpy(columns, RATING_COLUMN_LIST, sizeof columns);
        columns[1].decimals = columns[2].decimals = columns[3].decimals = 0;
        ratings_values(league, &rows[i], values);
        Node row = add_row(page, section, columns, values, RATING_COLUMNS);
        if (!rows[i].is_rated)
            continue;
        Node bar = page_add(page, row, "bar");
        set_position(page, bar, "from", &axis, rows[i].low);
        set_position(page, bar, "middle", &axis, rows[i].rating);
        set_position(page, bar, "to", &axis, rows[i].high);
    }
}

bool section_ratings(Page *page, const Scope *scope, bool with_first_move, const char *anchor,
                     Error *error) {
    Ratings ratings = {0};
    bool ok = ratings_of(scope, with_first_move, anchor, &ratings, error);
    int count = BUFFER_COUNT(ratings.rows, Rating);
    if (count > RATINGS_MAX_PLAYERS && !error->out_of_memory) {
        page_set(page, PAGE_ROOT, "too_many_to_rate", span_of(count_text(count).text));
        ok = true;
    } else if (ok && count) {
        Node section = page_add(page, PAGE_ROOT, "ratings");
        add_ratings(page, section, &scope->league, BUFFER_ITEMS(ratings.rows, Rating),
                    count < MOST_ROWS ? count : MOST_ROWS);
        section_note_cap(page, section, MOST_ROWS, count);
        page_set_lines(page, section, "remark", buffer_span(&ratings.notes));
    }
    ratings_destroy(&ratings);
    return ok;
}

bool section_accuracy(Page *page, const Scope *scope, Error *error) {
    Buffer rows = {0};
    bool ok = accuracy_of(scope, &rows, error), any_moves = false;
    const Accuracy *all = BUFFER_ITEMS(rows, Accuracy);
    int count = ok ? BUFFER_COUNT(rows, Accuracy) : 0;
    for (int i = 0; i < count; i++)
        any_moves |= all[i].has_moves;
    Node section = any_moves ? page_add(page, PAGE_ROOT, "accuracy") : PAGE_ROOT;
    for (int i = 0; any_moves && i < count && i < MOST_ROWS; i++) {
        Value values[ACCURACY_COLUMNS];
        accuracy_values(&scope->league, &all[i], values);
        Node row = add_row(page, section, ACCURACY_COLUMN_LIST, values, ACCURACY_COLUMNS);
        if (all[i].solved_moves)
            page_printf(page, row, "rate", "%.1f%%",
                        100 * (double)all[i].blunders / (double)all[i].solved_moves);
    }
    section_note_cap(page, section, MOST_ROWS, any_moves ? count : 0);
    buffer_destroy(&rows);
    return ok;
}
