/* The axis of a chart: a range with a margin, and ticks at round numbers. */
#ifndef TTT_AXIS_H
#define TTT_AXIS_H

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
