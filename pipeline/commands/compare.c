/* ttt compare: is one player stronger than another, or than itself under another setting? */
#include "pipeline/ask/comparison.h"
#include "pipeline/ask/repetition.h"
#include "pipeline/ask/settings.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/results.h"

typedef enum { NO_GATE, GATE_BETTER, GATE_NOT_WORSE } Gate;

typedef struct {
    Gate gate;
    bool had_nothing_to_judge; /* in some slice */
    RatingChoices choices;
    int players[2]; /* EVERY_PLAYER where none was named */
    Settings settings;
    bool is_between;
    int64_t tests, failures;
} Question;

static void add_row(Results *results, Question *question, const Comparison *comparison) {
    Value values[COMPARISON_COLUMNS];
    comparison_values(comparison, results->format, values);
    results_add(results, values);
    question->tests += values[COMPARISON_COLUMNS - 1].type != SQLITE_NULL;
}

/* Says too what the gate cannot show. */
static void apply_gate(Results *results, Question *question, Evidence evidence) {
    bool wants_better = question->gate == GATE_BETTER;
    bool fails = wants_better ? evidence != SHOWS_STRONGER : evidence == SHOWS_WEAKER;
    bool is_undecided = !wants_better && evidence == CANNOT_COMPARE;
    buffer_printf(&results->notes, "--require %s: %s.", wants_better ? "better" : "not-worse",
                  is_undecided ? "there is nothing to judge by"
                  : fails      ? "failed"
                               : "passed");
    if (evidence == SHOWS_NEITHER)
        buffer_add_text(&results->notes, wants_better
                                             ? " That does not show that it is no better: with few "
                                               "games even a much stronger player fails."
                                             : " That does not show that it is as strong: with few "
                                               "games even a much weaker player passes.");
    buffer_add_char(&results->notes, '\n');
    question->failures += fails;
    question->had_nothing_to_judge |= is_undecided;
}

static void add_pair(Results *results, Question *question, const Comparison *comparison) {
    RatingDifference difference;
    add_row(results, question, comparison);
    if (question->is_between)
        comparison_write_records(comparison, &results->notes);
    if (rating_fit_difference(comparison->fit, comparison->player, comparison->opponent,
                              &difference))
        ratings_write_need_of_prior(comparison->fit, &results->notes);
    comparison_write_basis(comparison, &results->notes);
    comparison_write_warning(comparison, &results->notes);
    comparison_write_answer(comparison, &results->notes);
    if (question->gate)
        apply_gate(results, question, comparison_evidence(comparison));
}

/* Each pair with the better player first, or the named player against each other one. */
static bool add_pairs(Results *results, Question *question, const League *league,
                      const RatingFit *fit, Error *error) {
    Buffer order = {0};
    bool ok = ratings_in_order(fit, &order, error), has_blanks = false;
    const Rating *rows = BUFFER_ITEMS(order, Rating);
    int count = ok ? BUFFER_COUNT(order, Rating) : 0, named = question->players[0];
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            if (named == EVERY_PLAYER ? a < b : rows[a].player == named && a != b) {
                add_row(results, question,
                        &(Comparison){league, fit, rows[a].player, rows[b].player});
                has_blanks |= rows[a].pool != rows[b].pool;
            }
    if (has_blanks)
        buffer_add_text(&results->notes,
                        "An empty difference has no finite value; --prior 1 gives an estimate.\n");
    ratings_write_limits(fit, &question->choices, &results->notes);
    buffer_destroy(&order);
    return ok;
}

static bool add_rows(Results *results, const Scope *scope, void *context, Error *error) {
    Question *question = context;
    League split = {0};
    RatingFit fit = {0};
    Comparison pair = {&scope->league, &fit, question->players[0], question->players[1]};
    bool ok = !question->is_between || settings_split(&question->settings, scope, &split, error);
    if (question->is_between)
        pair = (Comparison){&split, &fit, split.players.count - 2, split.players.count - 1};
    ok = ok && rating_fit(pair.league, &question->choices, true, &fit, error) &&
         repetition_write_warning(scope, &results->notes, error);
    if (ok && question->is_between && !results->label.len)
        ok = settings_check_values(&question->settings, &split, &fit, error);
    if (ok && pair.opponent != EVERY_PLAYER)
        add_pair(results, question, &pair);
    else if (ok)
        ok = add_pairs(results, question, pair.league, &fit, error);
    rating_fit_destroy(&fit);
    league_destroy(&split);
    return ok;
}

static bool read_gate(const Arguments *arguments, Gate *gate, Error *error) {
    const char *name = arguments_flag(arguments, "require");
    if (!name)
        return true;
    *gate = span_is(span_of(name), "better") ? GATE_BETTER : GATE_NOT_WORSE;
    if (!span_is_any(span_of(name), "better|not-worse"))
        return fail(error, "--require must be better or not-worse, not '%s'", name);
    return arguments->count == 3 || arguments_flag(arguments, "between") ||
           fail(error,
                "--require judges one player against one other, so name both, as in: ttt compare "
                "DB NEW OLD --require %s",
                name);
}

static bool read_question(Results *results, Question *question, Error *error) {
    const Arguments *arguments = results->arguments;
    const char *between = arguments_flag(arguments, "between");
    if (between && arguments->count != 2)
        return fail(error, "--between compares one player under two settings, so name one, as in: "
                           "ttt compare DB PLAYER --between prompt=terse,verbose");
    for (int i = 1; i < arguments->count; i++)
        if (!results_find_player(results, arguments->operands[i], &question->players[i - 1], error))
            return false;
    if (arguments->count == 3 && question->players[0] == question->players[1])
        return fail(error,
                    "'%s' and '%s' are one player; to compare it under two settings, name it once "
                    "and give --between COLUMN=ONE,OTHER",
                    arguments->operands[1], arguments->operands[2]);
    question->is_between = between;
    return read_gate(arguments, &question->gate, error) &&
           results_rating_choices(results, &question->choices, error) &&
           (!between || settings_init(&question->settings, results->selection.whole.db,
                                      question->players[0], between, error));
}

static bool print(Results *results, Error *error) {
    Question question = {.players = {EVERY_PLAYER, EVERY_PLAYER}};
    ResultsTable table = {COMPARISON_COLUMN_LIST, COMPARISON_COLUMNS, .add_rows = add_rows,
                          .context = &question};
    bool ok = read_question(results, &question, error);
    ratings_write_prior(&question.choices, &results->notes);
    ok = ok && results_print(results, &table, error);
    if (question.tests > 1)
        buffer_printf(
            &results->notes,
            "Of %s comparisons, some may differ by chance: equal players get p < 0.05 one "
            "time in 20.\n",
            count_text(question.tests).text);
    if (question.failures && results->selection.by.len)
        buffer_printf(&results->notes, "--require failed in %s of %s slice%s.\n",
                      count_text(question.failures).text, COUNTED(results->selection.slices.count));
    results->gate_failed = question.failures > 0;
    filter_destroy(&question.settings.filter);
    if (ok && question.had_nothing_to_judge && !results->gate_failed)
        return common_print_notes(&results->notes, results->format, error) &&
               fail(error, "--require not-worse cannot pass, as no results link the two; have them "
                           "play each other, or add --prior 1");
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    return results_run(arguments, COUNTS_RESULTS, print, error);
}

static const Flag FLAGS[] = {
    {"between", "COLUMN=ONE,OTHER", "compare the one player under two values of this column", 0},
    {"require", "better|not-worse",
     "better exits 1 unless A is shown to be stronger, so with few games a stronger A may fail. "
     "not-worse exits 1 if A is shown to be weaker, so with few games a weaker A may pass",
     0},
    {0}};

const Command COMPARE = {
    .name = "compare",
    .operands = "DB [A [B]]",
    .summary = "say whether one player is stronger than another",
    .details =
        "Gives A's wins, draws and losses against B, and A's rating less B's in the fit that "
        "ttt ratings makes, with its 95% interval and two-sided p. With one name it compares "
        "that player with each other one, and with none, all pairs. If one won all their games, an "
        "exact test says whether that shows it to be stronger.",
    .example = "ttt compare cup.db careful steady",
    .least = 1,
    .most = 3,
    .groups = {FLAGS, FIT_FLAGS, WHERE_FLAGS, SLICING_FLAGS, FORMAT_FLAGS, COLUMN_FLAGS},
    .takes_logs = true,
    .run = run,
};
