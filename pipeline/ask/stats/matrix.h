/*
 * Dense linear algebra for the ratings' covariance. It works on panels of several vectors at once,
 * so that each entry of the matrix is fetched once for all of them. Matrices are n by n, row by
 * row.
 */
#ifndef TTT_MATRIX_H
#define TTT_MATRIX_H

#include <stdbool.h>

enum { PANEL_WIDTH = 16 };

/* One entry of each vector. A panel is n of these. */
typedef struct {
    double at[PANEL_WIDTH];
} PanelRow;

/*
 * Inverts a symmetric matrix from its lower triangle, by Cholesky's method. It spoils the matrix
 * and `scratch`, a panel. Fails if the matrix is not positive definite.
 */
bool matrix_invert(double *matrix, int n, double *inverse, PanelRow *scratch);

/* Copies the lower triangle to the upper. */
void matrix_mirror(double *matrix, int n);

/* These copy between a panel and the rows from `first` on. Rows past the end read as zeros. */
void matrix_get_rows(const double *matrix, int n, int first, PanelRow *panel);
void matrix_set_rows(double *matrix, int n, int first, const PanelRow *panel);

/* matrix x, for each vector x of the panel. */
void matrix_multiply(const double *matrix, int n, const PanelRow *panel, PanelRow *product);

/* x' matrix x, for each vector x of the panel, from the lower triangle of a symmetric matrix. */
PanelRow matrix_quadratic(const double *matrix, int n, const PanelRow *panel);

#endif
