/*
 * Gathers estimates and their 95% intervals from the rows of a table, for figure_svg.c to draw.
 * Over a numeric --by they make a curve for each player; otherwise each row is a dot on a bar.
 */
#ifndef TTT_FIGURE_H
#define TTT_FIGURE_H

#include "pipeline/ask/selection.h"

/* What to draw, by the places of its columns in a row. */
typedef struct {
    const char *title;
    bool is_share; /* from 0 to 1, and shown in percent */
    int player, value;
    int low;  /* the high end comes next */
    int pool; /* if estimates compare only within one; otherwise 0 */
} Measure;

typedef struct {
    int series, order;
    Slice slice_label;       /* of a dot */
    double x;                /* of a point on a curve */
    double value, low, high; /* NaN if a dot has no estimate */
} Point;

typedef struct {
    const Measure *measure;
    const Selection *selection;
    int axis;    /* as selection_axis gives it */
    Dict series; /* from each name to its number of points, an int */
    Buffer points, text, name;
    bool has_pools, lacks_some_x;
} Figure;

Figure figure_start(const Measure *measure, const Selection *selection);
void figure_destroy(Figure *figure);

/* Slices must come in order. Running out of memory shows at figure_write. */
void figure_add(Figure *figure, Span slice_values, const Value *row);

/*
 * Writes one SVG element, which needs no style sheet and no script, and reads in greyscale. Of more
 * than `most_curves` it draws the longest, and says so.
 */
bool figure_write(Figure *figure, int most_curves, Buffer *out, Error *error);

#endif
