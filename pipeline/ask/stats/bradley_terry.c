#include "pipeline/ask/stats/bradley_terry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pipeline/ask/stats/matrix.h"

enum { MOST_STEPS = 200 };

/* The advantage is always the last unknown. Left out, it has no data and stays 0. */
typedef struct {
    const Model *model;
    int n;
    double *weights; /* by pairing */
    double *gradient, *diagonal, *step, *direction, *product, *pool_sums, *pool_sizes;
} Solver;

static double first_of(const Solver *solver, const Pairing *pairing) {
    return solver->model->with_advantage ? pairing->first : 0;
}

static double contrast(const Solver *solver, const Pairing *pairing, const double *x) {
    return x[pairing->a] - x[pairing->b] + first_of(solver, pairing) * x[solver->n - 1];
}

static void spread(const Solver *solver, const Pairing *pairing, double amount, double *x) {
    x[pairing->a] += amount;
    x[pairing->b] -= amount;
    x[solver->n - 1] += first_of(solver, pairing) * amount;
}

static double chance(const Solver *solver, const Pairing *pairing) {
    return 1 / (1 + exp(-contrast(solver, pairing, solver->model->estimates)));
}

static double prior_chance(const Solver *solver, int player) {
    return 1 / (1 + exp(-solver->model->estimates[player]));
}

static double prior_weight(const Solver *solver, int player) {
    double p = prior_chance(solver, player);
    return solver->model->prior * p * (1 - p);
}

static void measure(Solver *solver) {
    for (int i = 0; i + 1 < solver->n; i++) {
        solver->gradient[i] = solver->model->prior * (0.5 - prior_chance(solver, i));
        solver->diagonal[i] = 1e-12 + prior_weight(solver, i);
    }
    solver->gradient[solver->n - 1] = 0;
    solver->diagonal[solver->n - 1] = solver->model->with_advantage ? 1e-12 : 1;
    for (int i = 0; i < solver->model->pairing_count; i++) {
        const Pairing *pairing = &solver->model->pairings[i];
        double games = (double)pairing->wins + pairing->losses + pairing->draws,
               p = chance(solver, pairing);
        double weight = solver->weights[i] = games * p * (1 - p);
        spread(solver, pairing, pairing->wins + pairing->draws / 2.0 - games * p, solver->gradient);
        solver->diagonal[pairing->a] += weight;
        solver->diagonal[pairing->b] += weight;
        solver->diagonal[solver->n - 1] += fabs(first_of(solver, pairing)) * weight;
    }
}

static void sum_pools(Solver *solver, const double *x) {
    memset(solver->pool_sums, 0, (size_t)solver->n * sizeof *x);
    for (int i = 0; i + 1 < solver->n; i++)
        solver->pool_sums[solver->model->pools[i]] += x[i];
}

static double pool_mean(const Solver *solver, int player) {
    return solver->pool_sums[solver->model->pools[player]] /
           solver->pool_sizes[solver->model->pools[player]];
}

/* H x. The prior, or else each pool's mean, pins down the level that the games leave free. */
static void multiply(Solver *solver, const double *x, double *product) {
    sum_pools(solver, x);
    for (int i = 0; i + 1 < solver->n; i++)
        product[i] =
            solver->model->prior > 0 ? prior_weight(solver, i) * x[i] : pool_mean(solver, i);
    product[solver->n - 1] = solver->model->with_advantage ? 0 : x[solver->n - 1];
    for (int i = 0; i < solver->model->pairing_count; i++)
        spread(solver, &solver->model->pairings[i],
               solver->weights[i] * contrast(solver, &solver->model->pairings[i], x), product);
}

/* Solves H step = gradient by conjugate gradients, using the gradient up as the residual. */
static void find_step(Solver *solver) {
    double *residual = solver->gradient, size = 0, first_size = 0;
    memset(solver->step, 0, (size_t)solver->n * sizeof *solver->step);
    for (int round = 0; round < 4 * solver->n + 20; round++) {
        double last_size = size, curvature = 0;
        size = 0;
        for (int i = 0; i < solver->n; i++)
            size += residual[i] * residual[i] / solver->diagonal[i];
        first_size = round ? first_size : size;
        if (size <= first_size * 1e-10)
            return;
        for (int i = 0; i < solver->n; i++)
            solver->direction[i] = residual[i] / solver->diagonal[i] +
                                   (round ? size / last_size * solver->direction[i] : 0);
        multiply(solver, solver->direction, solver->product);
        for (int i = 0; i < solver->n; i++)
            curvature += solver->direction[i] * solver->product[i];
        for (int i = 0; i < solver->n && curvature > 0; i++) {
            solver->step[i] += size / curvature * solver->direction[i];
            residual[i] -= size / curvature * solver->product[i];
        }
    }
}

/* Newton's method. No step moves a pairing's log-odds by more than 1, so none overshoots far. */
static bool maximise(Solver *solver) {
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        measure(solver);
        find_step(solver);
        double largest = 0;
        for (int i = 0; i < solver->model->pairing_count; i++) {
            double change = fabs(contrast(solver, &solver->model->pairings[i], solver->step));
            largest = change > largest ? change : largest;
        }
        for (int i = 0; i + 1 < solver->n && solver->model->prior > 0; i++)
            largest = fmax(largest, fabs(solver->step[i]));
        for (int i = 0; i < solver->n; i++)
            solver->model->estimates[i] += solver->step[i] / (largest > 1 ? largest : 1);
        if (largest < 1e-7)
            return true;
    }
    return false;
}

static void add_pairing(const Solver *solver, const Pairing *pairing, double weight,
                        double *matrix) {
    size_t n = (size_t)solver->n, a = (size_t)pairing->a, b = (size_t)pairing->b, last = n - 1;
    double first = first_of(solver, pairing);
    matrix[a * n + a] += weight;
    matrix[b * n + b] += weight;
    matrix[a > b ? a * n + b : b * n + a] -= weight;
    matrix[last * n + a] += first * weight;
    matrix[last * n + b] -= first * weight;
    matrix[last * n + last] += first * first * weight;
}

static void fill_h(const Solver *solver, double *h) {
    const Model *model = solver->model;
    size_t n = (size_t)solver->n;
    for (size_t i = 0; i + 1 < n; i++) {
        for (size_t j = 0; j <= i && !(model->prior > 0); j++)
            h[i * n + j] =
                model->pools[i] == model->pools[j] ? 1 / solver->pool_sizes[model->pools[i]] : 0;
        h[i * n + i] += prior_weight(solver, (int)i);
    }
    h[n * n - 1] = !model->with_advantage;
    for (int i = 0; i < model->pairing_count; i++)
        add_pairing(solver, &model->pairings[i], solver->weights[i], h);
}

static double leverage(const Solver *solver, int number, const double *inverse) {
    const Pairing *pairing = &solver->model->pairings[number];
    size_t n = (size_t)solver->n;
    return solver->weights[number] *
           (contrast(solver, pairing, inverse + (size_t)pairing->a * n) -
            contrast(solver, pairing, inverse + (size_t)pairing->b * n) +
            first_of(solver, pairing) * contrast(solver, pairing, inverse + (n - 1) * n));
}

/* The prior's games were not seen, so they are not taken to vary less than others. */
static void fill_b(const Solver *solver, const double *inverse, double *b) {
    size_t n = (size_t)solver->n;
    memset(b, 0, n * n * sizeof *b);
    for (size_t i = 0; i + 1 < n; i++)
        b[i * n + i] = prior_weight(solver, (int)i);
    for (int i = 0; i < solver->model->pairing_count; i++) {
        const Pairing *pairing = &solver->model->pairings[i];
        double p = chance(solver, pairing);
        double s = pairing->wins * (1 - p) * (1 - p) + pairing->losses * p * p +
                   pairing->draws * (0.5 - p) * (0.5 - p) +
                   leverage(solver, i, inverse) / 2 / pairing->share;
        add_pairing(solver, pairing,
                    solver->weights[i] / pairing->share *
                        (pairing->draws ? s / (s + pairing->draws / 4.0) : 1),
                    b);
    }
}

static bool is_anchored(const Model *model, int player) {
    return model->anchor >= 0 && model->pools[model->anchor] == model->pools[player];
}

/* Takes from each player's entry that of its pool's anchor, or else its pool's mean. */
static void subtract_levels(Solver *solver, double *x) {
    const Model *model = solver->model;
    double anchor = model->anchor >= 0 ? x[model->anchor] : 0;
    sum_pools(solver, x);
    for (int i = 0; i < model->players; i++)
        x[i] -= is_anchored(model, i) ? anchor : pool_mean(solver, i);
}

/*
 * Turns each player's row of H^-1 into that of its ability less its anchor's, or its pool's mean.
 */
static void measure_from_levels(Solver *solver, double *inverse) {
    const Model *model = solver->model;
    size_t n = (size_t)solver->n;
    double *column = solver->product;
    for (size_t j = 0; j < n; j++) {
        for (int i = 0; i < model->players; i++)
            column[i] = inverse[(size_t)i * n + j];
        subtract_levels(solver, column);
        for (int i = 0; i < model->players; i++)
            inverse[(size_t)i * n + j] = column[i];
    }
}

/* With R as the rows of `inverse`, the covariance is R B R'. `panels` is room for two. */
static void find_errors(const Solver *solver, const double *inverse, double *b, PanelRow *panels) {
    const Model *model = solver->model;
    int n = solver->n;
    if (model->covariance)
        matrix_mirror(b, n);
    for (int first = 0; first < n; first += PANEL_WIDTH) {
        matrix_get_rows(inverse, n, first, panels);
        PanelRow variances = matrix_quadratic(b, n, panels);
        for (int j = 0; j < PANEL_WIDTH && first + j < n; j++)
            model->errors[first + j] = variances.at[j] > 0 ? sqrt(variances.at[j]) : 0;
        if (!model->covariance)
            continue;
        matrix_multiply(b, n, panels, panels + n);
        matrix_multiply(inverse, n, panels + n, panels);
        matrix_set_rows(model->covariance, n, first, panels);
    }
}

/* `matrices` is room for two. */
static bool find_covariance(Solver *solver, double *matrices, PanelRow *panels) {
    double *inverse = matrices + (size_t)solver->n * (size_t)solver->n;
    fill_h(solver, matrices);
    if (!matrix_invert(matrices, solver->n, inverse, panels))
        return false;
    fill_b(solver, inverse, matrices);
    measure_from_levels(solver, inverse);
    find_errors(solver, inverse, matrices, panels);
    return true;
}

bool bradley_terry_fit(const Model *model, Error *error) {
    size_t n = (size_t)model->players + 1;
    double *vectors = memory_new((7 * n + (size_t)model->pairing_count) * sizeof *vectors);
    double *matrices = memory_new(2 * n * n * sizeof *matrices);
    PanelRow *panel = memory_new(2 * n * sizeof *panel);
    Solver solver = {model,           (int)n,          vectors + 7 * n, vectors,
                     vectors + n,     vectors + 2 * n, vectors + 3 * n, vectors + 4 * n,
                     vectors + 5 * n, vectors + 6 * n};
    memset(model->estimates, 0, n * sizeof *model->estimates);
    for (int i = 0; i < model->players; i++)
        solver.pool_sizes[model->pools[i]]++;
    bool ok = maximise(&solver) && find_covariance(&solver, matrices, panel);
    subtract_levels(&solver, model->estimates);
    free(vectors);
    free(matrices);
    free(panel);
    return ok || fail(error, "no ratings could be fitted, as the results are too one-sided; try "
                             "--prior 1 or --no-first-move, or use ttt standings");
}
