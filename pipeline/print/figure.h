/*
 * Draws estimates and their 95% intervals as SVG. Over an axis they make a curve for each player;
 * otherwise each is a dot on a bar.
 */
#ifndef TTT_FIGURE_H
#define TTT_FIGURE_H

#include "pipeline/base/dict.h"

/* What to draw, by the places of its columns in a row. */
typedef struct {
    const char *title;
    bool is_share; /* from 0 to 1, and shown in percent */
    int player, value;
    int low;       /* the high end comes next */
    int pool;      /* if estimates compare only within one; otherwise 0 */
    bool is_spare; /* the report leaves it out if every estimate is 0 */
} Measure;

typedef struct {
    double x;                /* on a curve */
    double value, low, high; /* NaN where there is none */
    int series, order;       /* these three are the figure's own */
    Slice label;
} Point;

typedef struct {
    const Measure *measure;
    Dict series; /* from each name to its number of points, an int */
    Buffer axis; /* its title; empty if there are no curves */
    Buffer points, text;
    bool is_sliced, has_pools, has_nonzero, lacks_some_x, lacks_some_interval;
} Figure;

/* `label` names the point's slice, less the axis. Slices must come in order. */
void figure_add(Figure *figure, Point point, Span player, int64_t pool, Span label);

/*
 * Writes one SVG element, which needs no style sheet and no script, and reads in greyscale. Of more
 * than `most_curves` it draws the longest, and says so.
 */
void figure_write(Figure *figure, int most_curves, Buffer *out);

void figure_destroy(Figure *figure);

/* A range with a margin, and ticks at round numbers. */
enum { MOST_TICKS = 8 };
typedef struct {
    double low, high;
    double ticks[MOST_TICKS];
    int tick_count;
} Axis;

/* It takes in `low` to `high`. If `low` is the greater, there is nothing to show and no tick. */
Axis axis_over(double low, double high);

/* From 0 at the low end to 1 at the high end. */
static inline double axis_place(const Axis *axis, double value) {
    return (value - axis->low) / (axis->high - axis->low);
}

#endif
