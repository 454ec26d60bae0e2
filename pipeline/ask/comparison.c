#include "pipeline/ask/comparison.h"

#include <math.h>

#include "pipeline/ask/standings.h"
#include "pipeline/base/text.h"

static const double SMALLEST_P_SHOWN = 0.001;

const Column COMPARISON_COLUMN_LIST[COMPARISON_COLUMNS] = {
    {"player", TEXT_COLUMN}, {"opponent", TEXT_COLUMN}, {"games", 0}, {"wins", 0}, {"draws", 0},
    {"losses", 0},           {"difference", 1},         {"low", 1},   {"high", 1}, {"p", 3},
};

/* Not an Excerpt, which could cut off the setting that tells two names apart. */
static const char *name_of(const Comparison *comparison, int player) {
    return dict_key(&comparison->league->players, player).at;
}

static bool difference_of(const Comparison *comparison, RatingDifference *difference) {
    return rating_fit_difference(comparison->fit, comparison->player, comparison->opponent,
                                 difference);
}

void comparison_values(const Comparison *comparison, Format format,
                       Value values[COMPARISON_COLUMNS]) {
    Score score = standings_score(comparison->league, comparison->player, comparison->opponent);
    RatingDifference gap = {0};
    bool is_finite = difference_of(comparison, &gap);
    bool p_is_hidden = table_is_rounded(format) && gap.p < SMALLEST_P_SHOWN;
    const Value row[COMPARISON_COLUMNS] = {
        value_string(name_of(comparison, comparison->player)),
        value_string(name_of(comparison, comparison->opponent)),
        value_int(score_games(score)),
        value_int(score.wins),
        value_int(score.draws),
        value_int(score.losses),
        is_finite ? ratings_value(gap.value) : value_null(),
        is_finite ? ratings_value(gap.low) : value_null(),
        is_finite ? ratings_value(gap.high) : value_null(),
        !is_finite    ? value_null()
        : p_is_hidden ? value_string("<0.001")
                      : value_real(gap.p),
    };
    memcpy(values, row, sizeof row);
}

/* Ends the line begun at `start`, and keeps it one line whatever the names in it hold. */
static void end_line(Buffer *out, size_t start) {
    for (size_t i = start; i < out->len; i++)
        if (out->data[i] == '\n')
            out->data[i] = ' ';
    buffer_add_char(out, '\n');
}

void comparison_write_records(const Comparison *comparison, Buffer *out) {
    for (int side = 0; side < 2; side++) {
        int player = side ? comparison->opponent : comparison->player;
        const Rating *row = rating_fit_find(comparison->fit, player);
        size_t start = out->len;
        if (!row)
            continue;
        buffer_printf(out, "%s won %s, drew %s and lost %s in all.", name_of(comparison, player),
                      count_text(row->wins).text,
                      count_text(row->games - row->wins - row->losses).text,
                      count_text(row->losses).text);
        end_line(out, start);
    }
}

void comparison_write_basis(const Comparison *comparison, Buffer *out) {
    const Rating *a = rating_fit_find(comparison->fit, comparison->player),
                 *b = rating_fit_find(comparison->fit, comparison->opponent);
    Score score = standings_score(comparison->league, comparison->player, comparison->opponent);
    RatingDifference gap;
    if (!difference_of(comparison, &gap))
        return;
    int64_t met = score_games(score), lead = score.wins - score.losses;
    if (!met)
        buffer_add_text(out, "The two never met, so the difference comes from games against "
                             "others.\n");
    else if ((double)lead * gap.value < 0 && (a->games > met || b->games > met))
        buffer_add_text(out, "The difference goes against their own games, as it also counts "
                             "games against others.\n");
    if (comparison->fit->has_first_move && ratings_starts_differ(a, b, LARGE_GAP_IN_STARTS))
        buffer_printf(out,
                      "They started %s of %s and %s of %s games; the difference is what remains "
                      "after allowing for that.\n",
                      count_text(a->starts).text, count_text(a->games).text,
                      count_text(b->starts).text, count_text(b->games).text);
}

void comparison_write_warning(const Comparison *comparison, Buffer *out) {
    const Rating *a = rating_fit_find(comparison->fit, comparison->player),
                 *b = rating_fit_find(comparison->fit, comparison->opponent);
    size_t start = out->len;
    if (comparison->fit->has_first_move || !a || !b ||
        !ratings_starts_differ(a, b, SMALL_GAP_IN_STARTS))
        return;
    buffer_printf(out,
                  "Warning: %s started %s of %s game%s and %s %s of %s. The fit has no first-move "
                  "term to allow for that, so a difference may come from moving first.",
                  name_of(comparison, a->player), count_text(a->starts).text, COUNTED(a->games),
                  name_of(comparison, b->player), count_text(b->starts).text,
                  count_text(b->games).text);
    end_line(out, start);
}

/* The chance that one or the other of two equal players wins all of these games. */
static double p_of_sweep(Score score) {
    return pow(0.5, (double)score_games(score) - 1);
}

Evidence comparison_evidence(const Comparison *comparison) {
    Score score = standings_score(comparison->league, comparison->player, comparison->opponent);
    RatingDifference gap;
    if (difference_of(comparison, &gap))
        return gap.low > 0 ? SHOWS_STRONGER : gap.high < 0 ? SHOWS_WEAKER : SHOWS_NEITHER;
    if (!score_games(score))
        return CANNOT_COMPARE;
    return p_of_sweep(score) >= 0.05 ? SHOWS_NEITHER : score.wins ? SHOWS_STRONGER : SHOWS_WEAKER;
}

static void write_sweep(const Comparison *comparison, Score score, const char *winner,
                        const char *loser, Buffer *out) {
    Count games = count_text(score_games(score));
    double p = p_of_sweep(score);
    buffer_printf(out,
                  "%s won %s of %s against %s, %s (exact test, p %s %.3f). The difference has no "
                  "finite value; --prior 1 gives an estimate.",
                  winner, games.text, games.text, loser,
                  comparison_evidence(comparison) == SHOWS_NEITHER
                      ? "too few to show that it is stronger"
                      : "and so is stronger",
                  p < SMALLEST_P_SHOWN ? "<" : "=", fmax(p, SMALLEST_P_SHOWN));
}

static void write_unbounded(const Comparison *comparison, const char *a, const char *b,
                            Buffer *out) {
    Score score = standings_score(comparison->league, comparison->player, comparison->opponent);
    bool has_a = rating_fit_find(comparison->fit, comparison->player);
    if (!has_a || !rating_fit_find(comparison->fit, comparison->opponent))
        buffer_printf(out, "%s has no counted game here, so nothing can be said.", has_a ? b : a);
    else if (score_games(score))
        write_sweep(comparison, score, score.wins ? a : b, score.wins ? b : a, out);
    else
        buffer_printf(out,
                      "No results link %s and %s both ways, so the difference has no finite "
                      "value; --prior 1 gives an estimate.",
                      a, b);
}

static void write_bounded(RatingDifference gap, const char *a, const char *b, Buffer *out) {
    int decimals = gap.high - gap.low < 10 || fmin(fabs(gap.low), fabs(gap.high)) < 1;
    if (gap.low > 0 || gap.high < 0)
        buffer_printf(
            out, "%s is stronger than %s, by %.*f rating points (95%% interval %.*f to %.*f).",
            gap.low > 0 ? a : b, gap.low > 0 ? b : a, decimals, fabs(gap.value), decimals,
            fmin(fabs(gap.low), fabs(gap.high)), decimals, fmax(fabs(gap.low), fabs(gap.high)));
    else
        buffer_printf(out,
                      "These games do not show which is stronger: %s may be anywhere from %.*f "
                      "rating points below %s to %.*f above.",
                      a, decimals, fabs(gap.low), b, decimals, gap.high);
}

void comparison_write_answer(const Comparison *comparison, Buffer *out) {
    const char *a = name_of(comparison, comparison->player),
               *b = name_of(comparison, comparison->opponent);
    size_t start = out->len;
    RatingDifference gap;
    if (difference_of(comparison, &gap))
        write_bounded(gap, a, b, out);
    else
        write_unbounded(comparison, a, b, out);
    end_line(out, start);
}
