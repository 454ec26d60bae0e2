#include "pipeline/report/bradley_terry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pipeline/report/cholesky.h"

enum { MOST_STEPS = 200 };

/* The advantage is always the last unknown. Left out, it has no data and stays 0. */
typedef struct {
    const Model *model;
    int n;
    double *weights; /* by pairing */
    double *gradient, *diagonal, *step, *direction, *product, *pool_sums, *pool_sizes;
} Fit;

static double first_of(const Fit *fit, const Pairing *pairing) {
    return fit->model->with_advantage ? pairing->first : 0;
}

static double contrast(const Fit *fit, const Pairing *pairing, const double *x) {
    return x[pairing->a] - x[pairing->b] + first_of(fit, pairing) * x[fit->n - 1];
}

static void spread(const Fit *fit, const Pairing *pairing, double amount, double *x) {
    x[pairing->a] += amount;
    x[pairing->b] -= amount;
    x[fit->n - 1] += first_of(fit, pairing) * amount;
}

static double chance(const Fit *fit, const Pairing *pairing) {
    return 1 / (1 + exp(-contrast(fit, pairing, fit->model->estimates)));
}

static void measure(Fit *fit) {
    for (int i = 0; i < fit->n; i++) {
        fit->gradient[i] = 0;
        fit->diagonal[i] = i + 1 < fit->n || fit->model->with_advantage ? 1e-12 : 1;
    }
    for (int i = 0; i < fit->model->pairing_count; i++) {
        const Pairing *pairing = &fit->model->pairings[i];
        double games = (double)pairing->wins + pairing->losses + pairing->draws,
               p = chance(fit, pairing);
        double weight = fit->weights[i] = games * p * (1 - p);
        spread(fit, pairing, pairing->wins + pairing->draws / 2.0 - games * p, fit->gradient);
        fit->diagonal[pairing->a] += weight;
        fit->diagonal[pairing->b] += weight;
        fit->diagonal[fit->n - 1] += fabs(first_of(fit, pairing)) * weight;
    }
}

static void sum_pools(Fit *fit, const double *x) {
    memset(fit->pool_sums, 0, (size_t)fit->n * sizeof *x);
    for (int i = 0; i + 1 < fit->n; i++)
        fit->pool_sums[fit->model->pools[i]] += x[i];
}

static double pool_mean(const Fit *fit, int player) {
    return fit->pool_sums[fit->model->pools[player]] / fit->pool_sizes[fit->model->pools[player]];
}

/* H x. Adding each pool's mean pins down the level that the games leave free. */
static void multiply(Fit *fit, const double *x, double *product) {
    sum_pools(fit, x);
    for (int i = 0; i + 1 < fit->n; i++)
        product[i] = pool_mean(fit, i);
    product[fit->n - 1] = fit->model->with_advantage ? 0 : x[fit->n - 1];
    for (int i = 0; i < fit->model->pairing_count; i++)
        spread(fit, &fit->model->pairings[i],
               fit->weights[i] * contrast(fit, &fit->model->pairings[i], x), product);
}

/* Solves H step = gradient by conjugate gradients, using the gradient up as the residual. */
static void find_step(Fit *fit) {
    double *residual = fit->gradient, size = 0, first_size = 0;
    memset(fit->step, 0, (size_t)fit->n * sizeof *fit->step);
    for (int round = 0; round < 4 * fit->n + 20; round++) {
        double last_size = size, curvature = 0;
        size = 0;
        for (int i = 0; i < fit->n; i++)
            size += residual[i] * residual[i] / fit->diagonal[i];
        first_size = round ? first_size : size;
        if (size <= first_size * 1e-10)
            return;
        for (int i = 0; i < fit->n; i++)
            fit->direction[i] =
                residual[i] / fit->diagonal[i] + (round ? size / last_size * fit->direction[i] : 0);
        multiply(fit, fit->direction, fit->product);
        for (int i = 0; i < fit->n; i++)
            curvature += fit->direction[i] * fit->product[i];
        for (int i = 0; i < fit->n && curvature > 0; i++) {
            fit->step[i] += size / curvature * fit->direction[i];
            residual[i] -= size / curvature * fit->product[i];
        }
    }
}

/* Newton's method. No step moves a pairing's log-odds by more than 1, so none overshoots far. */
static bool climb(Fit *fit) {
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        measure(fit);
        find_step(fit);
        double largest = 0;
        for (int i = 0; i < fit->model->pairing_count; i++) {
            double change = fabs(contrast(fit, &fit->model->pairings[i], fit->step));
            largest = change > largest ? change : largest;
        }
        for (int i = 0; i < fit->n; i++)
            fit->model->estimates[i] += fit->step[i] / (largest > 1 ? largest : 1);
        if (largest < 1e-7)
            return true;
    }
    return false;
}

static void add_pairing(const Fit *fit, const Pairing *pairing, double weight, double *matrix) {
    size_t n = (size_t)fit->n, a = (size_t)pairing->a, b = (size_t)pairing->b, last = n - 1;
    double first = first_of(fit, pairing);
    matrix[a * n + a] += weight;
    matrix[b * n + b] += weight;
    matrix[a > b ? a * n + b : b * n + a] -= weight;
    matrix[last * n + a] += first * weight;
    matrix[last * n + b] -= first * weight;
    matrix[last * n + last] += first * first * weight;
}

static void fill_matrices(const Fit *fit, double *h, double *b) {
    const Model *model = fit->model;
    size_t n = (size_t)fit->n;
    for (size_t i = 0; i + 1 < n; i++)
        for (size_t j = 0; j <= i; j++)
            h[i * n + j] =
                model->pools[i] == model->pools[j] ? 1 / fit->pool_sizes[model->pools[i]] : 0;
    h[n * n - 1] = !model->with_advantage;
    for (int i = 0; i < model->pairing_count; i++) {
        const Pairing *pairing = &model->pairings[i];
        double p = chance(fit, pairing);
        double s = pairing->wins * (1 - p) * (1 - p) + pairing->losses * p * p +
                   pairing->draws * (0.5 - p) * (0.5 - p);
        add_pairing(fit, pairing, fit->weights[i], h);
        add_pairing(fit, pairing,
                    fit->weights[i] * (pairing->draws ? s / (s + pairing->draws / 4.0) : 1), b);
    }
}

/* How much of unknown `i` goes into what is reported for unknown `reported`. */
static double share_of(const Fit *fit, int reported, int i) {
    const Model *model = fit->model;
    if (reported >= model->players || i == model->players ||
        model->pools[i] != model->pools[reported])
        return i == reported;
    bool anchored = model->anchor >= 0 && model->pools[model->anchor] == model->pools[i];
    return (i == reported) - (anchored ? i == model->anchor : 1 / fit->pool_sizes[model->pools[i]]);
}

static bool find_errors(const Fit *fit, double *h, double *b, PanelRow *panel) {
    fill_matrices(fit, h, b);
    if (!cholesky_factor(h, fit->n, panel))
        return false;
    for (int first = 0; first < fit->n; first += PANEL_WIDTH) {
        for (int i = 0; i < fit->n; i++)
            for (int j = 0; j < PANEL_WIDTH; j++)
                panel[i].at[j] = share_of(fit, first + j, i);
        cholesky_solve(h, fit->n, panel);
        PanelRow variances = cholesky_quadratic(b, fit->n, panel);
        for (int j = 0; j < PANEL_WIDTH && first + j < fit->n; j++)
            fit->model->errors[first + j] = variances.at[j] > 0 ? sqrt(variances.at[j]) : 0;
    }
    return true;
}

static void set_levels(Fit *fit) {
    const Model *model = fit->model;
    double anchor = model->anchor >= 0 ? model->estimates[model->anchor] : 0;
    sum_pools(fit, model->estimates);
    for (int i = 0; i < model->players; i++)
        model->estimates[i] -= model->anchor >= 0 && model->pools[model->anchor] == model->pools[i]
                                   ? anchor
                                   : pool_mean(fit, i);
}

bool bradley_terry_fit(const Model *model, Error *error) {
    size_t n = (size_t)model->players + 1;
    double *vectors = calloc(7 * n + (size_t)model->pairing_count, sizeof *vectors);
    double *matrices = calloc(2 * n * n, sizeof *matrices);
    PanelRow *panel = calloc(n, sizeof *panel);
    bool ok = (vectors && matrices && panel) || fail_memory(error);
    if (ok) {
        Fit fit = {model,           (int)n,          vectors + 7 * n, vectors,
                   vectors + n,     vectors + 2 * n, vectors + 3 * n, vectors + 4 * n,
                   vectors + 5 * n, vectors + 6 * n};
        memset(model->estimates, 0, n * sizeof *model->estimates);
        for (int i = 0; i < model->players; i++)
            fit.pool_sizes[model->pools[i]]++;
        ok = (climb(&fit) && find_errors(&fit, matrices, matrices + n * n, panel)) ||
             fail(error, "the ratings do not settle, as the results are too one-sided; try "
                         "--no-first-move, or use ttt standings");
        set_levels(&fit);
    }
    free(vectors);
    free(matrices);
    free(panel);
    return ok;
}
