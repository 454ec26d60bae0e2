/* Lengths are in pixels, and the widths of text are estimates. */
#include "pipeline/print/figure.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "pipeline/base/text.h"

enum {
    LINE = 20,     /* of text */
    LETTER = 8,    /* wide enough for most */
    LONGEST = 120, /* bytes of a name */
    NARROWEST = 440,
    MARGIN = 24,
    BARS_WIDTH = 290,
    PANEL_LEFT = 52,
    PANEL_HEIGHT = 180,
    KEY_WIDTH = 44,
    MOST_MARKERS = 24, /* on a curve */
};

#define INK "#1c2430"
#define QUIET "#5b6675"

/* The curves of a panel differ in dashes and markers, so that colour is not needed. */
static const struct {
    const char *colour, *dashes, *marker;
} STYLES[] = {
    {INK, "none", "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"},
    {"#c8621b", "8 4", "m-3.2-3.2h6.4v6.4h-6.4z"},
    {"#2563a8", "2 3", "m0-4.6l4.2 7.6h-8.4z"},
    {"#1e7a46", "9 3 2 3", "m0-4.6l4.2 4.6-4.2 4.6-4.2-4.6z"},
};

void figure_destroy(Figure *figure) {
    dict_destroy(&figure->series);
    buffer_destroy(&figure->axis);
    buffer_destroy(&figure->points);
    buffer_destroy(&figure->text);
}

/* A curve is named by its player and its label. Each pool has curves of its own. */
void figure_add(Figure *figure, Point point, Span player, int64_t pool, Span label) {
    Buffer *text = &figure->text;
    bool is_on_curve = figure->axis.len, has_value = !isnan(point.value);
    figure->is_sliced |= is_on_curve || label.len;
    figure->lacks_some_x |= is_on_curve && has_value && isnan(point.x);
    if (is_on_curve && (!has_value || isnan(point.x)))
        return;
    figure->has_nonzero |= has_value && point.value != 0;
    figure->lacks_some_interval |= has_value && isnan(point.low);
    figure->has_pools |= has_value && pool > 1;
    Slice name = buffer_keep(text, player);
    if (is_on_curve && label.len)
        buffer_printf(text, ", %.*s", SPAN_ARGS(label));
    if (has_value && pool > 1)
        buffer_printf(text, " (pool %" PRId64 ")", pool);
    point.series = dict_add(&figure->series, span_after(buffer_span(text), name.at));
    text->len = name.at;
    point.order = BUFFER_COUNT(figure->points, Point);
    point.label = is_on_curve ? (Slice){0} : buffer_keep(text, label);
    ++*(int *)dict_value(&figure->series, point.series);
    buffer_add(&figure->points, &point, sizeof point);
}

Axis axis_over(double low, double high) {
    if (!isfinite(high - low) || low > high)
        return (Axis){.low = 0, .high = 1};
    if (low == high) {
        low -= 1;
        high += 1;
    }
    double rough = (high - low) / 6, power = pow(10, floor(log10(rough)));
    double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    double margin = (high - low) / 25, first = ceil((low - margin / 2) / step);
    Axis axis = {.low = low - margin, .high = high + margin};
    for (; axis.tick_count < MOST_TICKS && (first + axis.tick_count) * step <= high + margin / 2;
         axis.tick_count++)
        axis.ticks[axis.tick_count] = (first + axis.tick_count) * step + 0.0; /* never -0 */
    return axis;
}

typedef struct {
    const Figure *figure;
    Buffer svg;   /* all that is inside the element */
    int width, y; /* how far down the drawing has come */
    Axis values;
} Canvas;

static Span cut(Span text) {
    return (Span){text.at, text.len < LONGEST ? text.len : LONGEST};
}

static int width_of(Span text) {
    return LETTER * text_width(cut(text));
}

static void widen(Canvas *canvas, int width) {
    canvas->width = width > canvas->width ? width : canvas->width;
}

static void add_text(Canvas *canvas, double x, double y, const char *attributes, Span text) {
    Buffer *svg = &canvas->svg;
    buffer_printf(svg, "<text x=\"%.1f\" y=\"%.1f\"%s>", x, y, attributes);
    size_t start = svg->len;
    text_add_html(svg, cut(text));
    for (size_t i = start; i + 2 < svg->len; i++) /* XML forbids U+FFFE and U+FFFF */
        if (memcmp(svg->data + i, "\xef\xbf", 2) == 0 && (unsigned char)svg->data[i + 2] > 0xbd)
            svg->data[i + 2] = '\xbd';
    buffer_add_text(svg, text.len > LONGEST ? "...</text>\n" : "</text>\n");
}

static void add_line_of_text(Canvas *canvas, const char *attributes, Span text) {
    canvas->y += LINE;
    add_text(canvas, 4, canvas->y - 5, attributes, text);
    widen(canvas, width_of(text));
}

static void add_remark(Canvas *canvas, const char *text) {
    add_line_of_text(canvas, " fill=\"" QUIET "\"", span_of(text));
}

static void add_tick_label(Canvas *canvas, double x, double y, const char *anchor, double value,
                           bool is_share) {
    buffer_printf(&canvas->svg,
                  "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" fill=\"" QUIET
                  "\">%.14g%s</text>\n",
                  x, y, anchor, is_share ? 100 * value : value, is_share ? "%" : "");
}

static void add_grid_line(Canvas *canvas, double x, double y, int right, int down) {
    buffer_printf(&canvas->svg, "<path d=\"M%.1f %.1fl%d %d\" stroke=\"#d5d9df\"/>\n", x, y, right,
                  down);
}

static void add_marker(Canvas *canvas, int style, double x, double y) {
    buffer_printf(&canvas->svg, "<path class=\"marker\" d=\"M%.1f %.1f%s\" fill=\"%s\"/>\n", x, y,
                  STYLES[style].marker, STYLES[style].colour);
}

static Axis axis_of_values(const Figure *figure, const Point *points, int count) {
    double low = figure->measure->is_share ? 0 : INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) { /* these two pass over a NaN */
        low = fmin(low, fmin(points[i].low, points[i].value));
        high = fmax(high, fmax(points[i].high, points[i].value));
    }
    return axis_over(low, high);
}

static void add_dot(Canvas *canvas, int left, const Point *point) {
    const Axis *axis = &canvas->values;
    int y = canvas->y + LINE / 2;
    add_text(canvas, left - 8, y + 4.5, " text-anchor=\"end\"",
             dict_key(&canvas->figure->series, point->series));
    for (int i = 0; i < axis->tick_count; i++)
        add_grid_line(canvas, left + BARS_WIDTH * axis_place(axis, axis->ticks[i]), canvas->y, 0,
                      LINE);
    canvas->y += LINE;
    if (isnan(point->value)) {
        add_text(canvas, left + 16, y + 4.5, " fill=\"" QUIET "\"", span_of("no estimate"));
        return;
    }
    double low = left + BARS_WIDTH * axis_place(axis, point->low),
           high = left + BARS_WIDTH * axis_place(axis, point->high);
    if (!isnan(low))
        buffer_printf(&canvas->svg,
                      "<path class=\"interval\" d=\"M%.1f %dH%.1fm0-4v8M%.1f %dv8\" stroke=\"" INK
                      "\" stroke-width=\"1.5\"/>\n",
                      low, y, high, low, y - 4);
    add_marker(canvas, 0, left + BARS_WIDTH * axis_place(axis, point->value), y);
}

static void draw_dots(Canvas *canvas, const Point *points, int count) {
    const Figure *figure = canvas->figure;
    const Axis *axis = &canvas->values;
    int left = NARROWEST - BARS_WIDTH - MARGIN;
    for (int i = 0; i < figure->series.count; i++)
        left = (int)fmax(left, width_of(dict_key(&figure->series, i)) + 12);
    widen(canvas, left + BARS_WIDTH + MARGIN);
    Span heading = {0};
    for (const Point *point = points; point < points + count; point++) {
        Span label = buffer_slice(&figure->text, point->label);
        if (!span_equal(label, heading))
            add_line_of_text(canvas, " font-style=\"italic\"", label);
        heading = label;
        add_dot(canvas, left, point);
    }
    canvas->y += LINE;
    for (int i = 0; i < axis->tick_count; i++)
        add_tick_label(canvas, left + BARS_WIDTH * axis_place(axis, axis->ticks[i]), canvas->y - 5,
                       "middle", axis->ticks[i], figure->measure->is_share);
}

/* One plot of a few curves. All panels have the same axes. */
typedef struct {
    Axis steps;
    const Axis *values;
    int top;
} Panel;

enum { PANEL_WIDTH = NARROWEST - PANEL_LEFT - MARGIN };

static double x_of(const Panel *panel, double step) {
    return PANEL_LEFT + PANEL_WIDTH * axis_place(&panel->steps, step);
}

static double y_of(const Panel *panel, double value) {
    return panel->top + PANEL_HEIGHT * (1 - axis_place(panel->values, value));
}

static void end_stroke(Canvas *canvas, int style) {
    buffer_printf(&canvas->svg,
                  "\" fill=\"none\" stroke=\"%s\" stroke-width=\"1.8\" stroke-dasharray=\"%s\"/>\n",
                  STYLES[style].colour, STYLES[style].dashes);
}

static void add_curve(Canvas *canvas, const Panel *panel, int style, const Point *points,
                      int count) {
    Buffer *svg = &canvas->svg;
    buffer_add_text(svg, "<polygon class=\"band\" points=\"");
    for (int i = 0; i < 2 * count; i++) {
        const Point *point = &points[i < count ? i : 2 * count - 1 - i];
        buffer_printf(svg, "%.1f,%.1f ", x_of(panel, point->x),
                      y_of(panel, i < count ? fmax(point->high, point->value)
                                            : fmin(point->low, point->value)));
    }
    /* The outline is all that shows of a band with one point. */
    buffer_printf(svg, "\" fill=\"%s\" stroke=\"%s\" stroke-width=\"%d\" opacity=\".17\"/>\n",
                  STYLES[style].colour, STYLES[style].colour, count == 1 ? 7 : 0);
    buffer_add_text(svg, "<polyline class=\"curve\" points=\"");
    for (int i = 0; i < count; i++)
        buffer_printf(svg, "%.1f,%.1f ", x_of(panel, points[i].x), y_of(panel, points[i].value));
    end_stroke(canvas, style);
    int gap = count <= MOST_MARKERS ? 1 : count / 8;
    for (int i = 0; i < count; i += gap)
        add_marker(canvas, style, x_of(panel, points[i].x), y_of(panel, points[i].value));
}

static int length_of(const Figure *figure, const Point *curve) {
    return *(const int *)dict_value(&figure->series, curve->series);
}

static void add_key(Canvas *canvas, const Point *curve, int curves) {
    canvas->y += LINE;
    for (int style = 0, x = 4; style < curves; style++) {
        Span name = dict_key(&canvas->figure->series, curve->series);
        if (style && x + KEY_WIDTH + width_of(name) > NARROWEST) {
            canvas->y += LINE;
            x = 4;
        }
        buffer_printf(&canvas->svg, "<path d=\"M%d %dh%d", x, canvas->y - 9, KEY_WIDTH - 6);
        end_stroke(canvas, style);
        add_marker(canvas, style, x + (KEY_WIDTH - 6) / 2.0, canvas->y - 9);
        add_text(canvas, x + KEY_WIDTH, canvas->y - 5, "", name);
        x += KEY_WIDTH + width_of(name);
        widen(canvas, x);
        x += 2 * LETTER;
        curve += length_of(canvas->figure, curve);
    }
}

static void add_axes(Canvas *canvas, const Panel *panel) {
    const Figure *figure = canvas->figure;
    for (int i = 0; i < panel->values->tick_count; i++) {
        double value = panel->values->ticks[i], y = y_of(panel, value);
        add_grid_line(canvas, PANEL_LEFT, y, PANEL_WIDTH, 0);
        add_tick_label(canvas, PANEL_LEFT - 6, y + 4.5, "end", value, figure->measure->is_share);
    }
    canvas->y = panel->top + PANEL_HEIGHT + LINE;
    bool is_crowded = fmax(-panel->steps.low, panel->steps.high) >= 1e7;
    for (int i = 0; i < panel->steps.tick_count; i++) {
        double step = panel->steps.ticks[i];
        add_grid_line(canvas, x_of(panel, step), panel->top, 0, PANEL_HEIGHT);
        if (!is_crowded || i % 2)
            add_tick_label(canvas, x_of(panel, step), canvas->y - 5, "middle", step, false);
    }
    canvas->y += LINE;
    add_text(canvas, PANEL_LEFT + PANEL_WIDTH / 2.0, canvas->y - 7, " text-anchor=\"middle\"",
             buffer_span(&figure->axis));
}

/* The points are in order of curves, which are shared evenly among as few panels as will do. */
static void draw_curves(Canvas *canvas, const Point *points, int count, int curves) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
        low = fmin(low, points[i].x);
        high = fmax(high, points[i].x);
    }
    Panel panel = {axis_over(low, high), &canvas->values, 0};
    for (int panels = (curves + COUNT_OF(STYLES) - 1) / COUNT_OF(STYLES); panels; panels--) {
        int here = (curves + panels - 1) / panels;
        add_key(canvas, points, here);
        panel.top = canvas->y + 6;
        add_axes(canvas, &panel);
        for (int style = 0; style < here; style++) {
            add_curve(canvas, &panel, style, points, length_of(canvas->figure, points));
            points += length_of(canvas->figure, points);
        }
        curves -= here;
    }
}

/* The longest curves come first, and then names decide, so that a player keeps its style. */
static int by_curve(const void *one, const void *other, void *context) {
    const Figure *figure = context;
    const Point *a = one, *b = other;
    if (a->series == b->series)
        return a->order - b->order;
    if (length_of(figure, a) != length_of(figure, b))
        return length_of(figure, b) - length_of(figure, a);
    return strcmp(dict_key(&figure->series, a->series).at, dict_key(&figure->series, b->series).at);
}

static void draw(Canvas *canvas, Figure *figure, int most_curves) {
    Point *points = BUFFER_ITEMS(figure->points, Point);
    int count = BUFFER_COUNT(figure->points, Point), curves = 0, drawn = 0;
    if (!figure->axis.len) {
        canvas->values = axis_of_values(figure, points, count);
        draw_dots(canvas, points, count);
        return;
    }
    qsort_r(points, (size_t)count, sizeof *points, by_curve, figure);
    for (; drawn < count && curves < most_curves; curves++)
        drawn += length_of(figure, &points[drawn]);
    canvas->values = axis_of_values(figure, points, drawn);
    draw_curves(canvas, points, drawn, curves);
    char remark[100];
    snprintf(remark, sizeof remark, "Left out: %s more curve%s.",
             COUNTED(figure->series.count - curves));
    if (curves < figure->series.count)
        add_remark(canvas, remark);
}

void figure_write(Figure *figure, int most_curves, Buffer *out) {
    Canvas canvas = {figure, .width = NARROWEST};
    char title[100];
    snprintf(title, sizeof title, "%s, with 95%% intervals", figure->measure->title);
    add_line_of_text(&canvas, " font-weight=\"bold\"", span_of(title));
    if (figure->points.len)
        draw(&canvas, figure, most_curves);
    else
        add_remark(&canvas, "There is no estimate to draw.");
    if (figure->measure->pool && figure->is_sliced)
        add_remark(&canvas, "Each slice is rated by a fit of its own.");
    if (figure->has_pools)
        add_remark(&canvas, "Ratings compare only within a pool.");
    if (figure->lacks_some_interval)
        add_remark(&canvas, "No interval: strength is mixed up with moving first.");
    if (figure->lacks_some_x)
        add_remark(&canvas, "Left out: games with no number for this axis.");
    int height = canvas.y + 4;
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
        "%d\" "
        "style=\"max-width:100%%;height:auto\" role=\"img\" font-family=\"Helvetica, Arial, "
        "sans-serif\" font-size=\"13\" fill=\"" INK "\">\n"
        "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
        canvas.width, height, canvas.width, height, title, buffer_text(&canvas.svg));
    buffer_destroy(&canvas.svg);
}
