/*
 * Dense linear algebra for the ratings' covariance. It works on panels of several vectors at once,
 * so that each entry of the matrix is fetched once for all of them. Matrices are n by n, row by
 * row, and only their lower triangle is used.
 */
#ifndef TTT_CHOLESKY_H
#define TTT_CHOLESKY_H

#include <stdbool.h>

enum { PANEL_WIDTH = 16 };

/* One entry of each vector. A panel is n of these. */
typedef struct {
    double at[PANEL_WIDTH];
} PanelRow;

/* Overwrites a positive definite matrix with its factor, and `scratch`, a panel. Fails if it is not
 * one. */
bool cholesky_factor(double *matrix, int n, PanelRow *scratch);

/* Overwrites each vector b of the panel with the x for which matrix x = b. */
void cholesky_solve(const double *factor, int n, PanelRow *panel);

/* x' matrix x, for each vector x of the panel. */
PanelRow cholesky_quadratic(const double *matrix, int n, const PanelRow *panel);

#endif
