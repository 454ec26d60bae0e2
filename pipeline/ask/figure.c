#include "pipeline/ask/figure.h"

#include <inttypes.h>
#include <math.h>

Figure figure_start(const Measure *measure, const Selection *selection) {
    return (Figure){measure, selection, selection_axis(selection), .series = DICT_OF(int)};
}

void figure_destroy(Figure *figure) {
    dict_destroy(&figure->series);
    buffer_destroy(&figure->points);
    buffer_destroy(&figure->text);
    buffer_destroy(&figure->name);
}

static double number_of(Value value) {
    return value.type == SQLITE_FLOAT ? value.real : NAN;
}

/* A curve is named by its player and its other slices. Each pool has curves of its own. */
static void write_name(Figure *figure, Span slice_values, const Value *row) {
    const Measure *measure = figure->measure;
    Buffer *name = &figure->name;
    name->len = 0;
    buffer_add_span(name, row[measure->player].text);
    if (figure->axis != NO_AXIS && selection_by_count(figure->selection) > 1) {
        buffer_add_text(name, ", ");
        selection_write_label(figure->selection, slice_values, figure->axis, name);
    }
    if (measure->pool && row[measure->pool].integer > 1 && !isnan(number_of(row[measure->value]))) {
        buffer_printf(name, " (pool %" PRId64 ")", row[measure->pool].integer);
        figure->has_pools = true;
    }
}

void figure_add(Figure *figure, Span slice_values, const Value *row) {
    const Measure *measure = figure->measure;
    Point point = {.order = BUFFER_COUNT(figure->points, Point),
                   .value = number_of(row[measure->value]),
                   .low = number_of(row[measure->low]),
                   .high = number_of(row[measure->low + 1])};
    if (figure->axis == NO_AXIS) {
        point.slice_label.at = (uint32_t)figure->text.len;
        selection_write_label(figure->selection, slice_values, NO_AXIS, &figure->text);
        point.slice_label.len = (uint32_t)figure->text.len - point.slice_label.at;
    } else if (isnan(point.value)) {
        return;
    } else if (!filter_number(selection_value(slice_values, figure->axis), &point.x)) {
        figure->lacks_some_x = true;
        return;
    }
    write_name(figure, slice_values, row);
    point.series = dict_add(&figure->series, buffer_span(&figure->name));
    figure->points.failed |= point.series < 0;
    if (point.series < 0)
        return;
    ++*(int *)dict_value(&figure->series, point.series);
    buffer_add(&figure->points, &point, sizeof point);
}
