#include "pipeline/ask/stats/matrix.h"

#include <math.h>
#include <stddef.h>

/*
 * The sum of weights[i] times rows[i]. Nearly all the time goes here, with the sums in registers.
 */
static PanelRow combine(const double *weights, const PanelRow *rows, int count) {
    PanelRow sum = {{0}};
    for (int i = 0; i < count; i++)
#pragma GCC unroll 16
        for (int j = 0; j < PANEL_WIDTH; j++)
            sum.at[j] += weights[i] * rows[i].at[j];
    return sum;
}

static double *row_of(const double *matrix, int n, int row) {
    return (double *)matrix + (size_t)row * (size_t)n;
}

static void eliminate(PanelRow *entry, PanelRow known, double pivot) {
    for (int j = 0; j < PANEL_WIDTH; j++)
        entry->at[j] = (entry->at[j] - known.at[j]) / pivot;
}

/* Solves for the rows in [from, to), given that the panel is zero before them. */
static void solve_forward(const double *lower, int n, int from, int to, PanelRow *panel) {
    for (int i = from; i < to; i++)
        eliminate(&panel[i], combine(row_of(lower, n, i) + from, panel + from, i - from),
                  row_of(lower, n, i)[i]);
}

/* Finishes a row whose entries before `from` are done, and mirrors it for the backward solve. */
static bool finish_row(double *matrix, int n, int i, int from) {
    double *row = row_of(matrix, n, i);
    for (int j = from; j <= i; j++) {
        const double *other = row_of(matrix, n, j);
        double rest = row[j];
        for (int k = 0; k < j; k++)
            rest -= row[k] * other[k];
        if (j == i && !(rest > 0))
            return false;
        row[j] = j == i ? sqrt(rest) : rest / other[j];
    }
    for (int j = 0; j < i; j++)
        row_of(matrix, n, j)[i] = row[j];
    return true;
}

static bool factor(double *matrix, int n, PanelRow *scratch) {
    for (int first = 0; first < n; first += PANEL_WIDTH) {
        int width = n - first < PANEL_WIDTH ? n - first : PANEL_WIDTH;
        for (int k = 0; k < first; k++)
            for (int j = 0; j < PANEL_WIDTH; j++)
                scratch[k].at[j] = j < width ? row_of(matrix, n, first + j)[k] : 0;
        solve_forward(matrix, n, 0, first, scratch);
        for (int j = 0; j < width; j++) {
            for (int k = 0; k < first; k++)
                row_of(matrix, n, first + j)[k] = scratch[k].at[j];
            if (!finish_row(matrix, n, first + j, first))
                return false;
        }
    }
    return true;
}

void matrix_mirror(double *matrix, int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < i; j++)
            row_of(matrix, n, j)[i] = row_of(matrix, n, i)[j];
}

/* The inverse is symmetric, so each column is solved only from its diagonal down. */
bool matrix_invert(double *matrix, int n, double *inverse, PanelRow *scratch) {
    if (!factor(matrix, n, scratch))
        return false;
    for (int first = 0; first < n; first += PANEL_WIDTH) {
        for (int i = first; i < n; i++)
            for (int j = 0; j < PANEL_WIDTH; j++)
                scratch[i].at[j] = i == first + j;
        solve_forward(matrix, n, first, n, scratch);
        for (int i = n - 1; i >= first; i--) {
            const double *row = row_of(matrix, n, i);
            eliminate(&scratch[i], combine(row + i + 1, scratch + i + 1, n - i - 1), row[i]);
            for (int j = 0; j < PANEL_WIDTH && first + j <= i; j++)
                row_of(inverse, n, i)[first + j] = scratch[i].at[j];
        }
    }
    matrix_mirror(inverse, n);
    return true;
}

void matrix_get_rows(const double *matrix, int n, int first, PanelRow *panel) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < PANEL_WIDTH; j++)
            panel[i].at[j] = first + j < n ? row_of(matrix, n, first + j)[i] : 0;
}

void matrix_set_rows(double *matrix, int n, int first, const PanelRow *panel) {
    for (int j = 0; j < PANEL_WIDTH && first + j < n; j++)
        for (int i = 0; i < n; i++)
            row_of(matrix, n, first + j)[i] = panel[i].at[j];
}

void matrix_multiply(const double *matrix, int n, const PanelRow *panel, PanelRow *product) {
    for (int i = 0; i < n; i++)
        product[i] = combine(row_of(matrix, n, i), panel, n);
}

PanelRow matrix_quadratic(const double *matrix, int n, const PanelRow *panel) {
    PanelRow total = {{0}};
    for (int i = 0; i < n; i++) {
        const double *row = row_of(matrix, n, i);
        PanelRow before = combine(row, panel, i);
        for (int j = 0; j < PANEL_WIDTH; j++)
            total.at[j] += panel[i].at[j] * (2 * before.at[j] + row[i] * panel[i].at[j]);
    }
    return total;
}
