/* Is one player stronger than another, or than itself under another setting? */
#include <math.h>

#include "pipeline/ask/inquiry.h"
#include "pipeline/ask/repetition.h"
#include "pipeline/ask/turns.h"
#include "pipeline/base/text.h"

/* A gap in the shares of their games that two started, which a reader would notice. */
static const double LARGE_GAP_IN_STARTS = 0.25, SMALLEST_P_SHOWN = 0.001;

/* --between counts one player as two more, by the value that a column has in each of its games. */
typedef struct {
    LogColumns columns; /* just that one */
    Span values[2];
    Scope scope; /* with the two players added, who come last */
    Turns turns;
    Picks games;
    int player;
    Mark side;     /* that the player has in the game in hand */
    unsigned seen; /* a bit for each setting that an account gives, and one for any other value */
} Between;

typedef struct {
    const char *gate;
    int players[2]; /* EVERY_PLAYER where none was named */
    Between *between;
    int64_t tests, failures;
} Compare;

/* Not an Excerpt, which could cut off the setting that tells two names apart. */
static const char *name_of(const Study *study, int player) {
    return dict_key(&study->scope.league.players, player).at;
}

static Contest add_row(Compare *compare, Table *table, const Study *study, int player,
                       int opponent) {
    Contest contest = contest_of(&study->scope.league, BUFFER_ITEMS(study->shares, double),
                                 &study->fit, player, opponent);
    bool is_rounded = table->format != FORMAT_CSV && table->format != FORMAT_JSON;
    Score score = contest.score;
    table_add(table,
              (Value[]){value_string(name_of(study, player)),
                        value_string(name_of(study, opponent)), value_int(score_games(score)),
                        value_int(score.wins), value_int(score.draws), value_int(score.losses),
                        ratings_value(contest.difference), ratings_value(contest.low),
                        ratings_value(contest.high),
                        isnan(contest.p)                             ? value_null()
                        : is_rounded && contest.p < SMALLEST_P_SHOWN ? value_string("<0.001")
                                                                     : value_real(contest.p)});
    compare->tests += !isnan(contest.p);
    return contest;
}

/* Says why the difference is not what their games against each other suggest. */
static void write_basis(Table *table, const Study *study, const Rating *a, const Rating *b,
                        const Contest *contest) {
    int64_t met = score_games(contest->score), lead = contest->score.wins - contest->score.losses;
    if (study->fit.needs_prior)
        table_remark(table, "Some results went all one way, so the size of those rating gaps comes "
                            "from the prior and not from the games.");
    if (!met)
        table_remark(table,
                     "The two never met, so the difference comes from games against others.");
    else if ((double)lead * contest->difference < 0 && (a->games > met || b->games > met))
        table_remark(
            table,
            "The difference goes against their own games, as it also counts games against others.");
    if (!isnan(contest->p) &&
        rating_starts_differ(a, b, study->fit.has_first_move ? LARGE_GAP_IN_STARTS : UNEVEN_STARTS))
        table_remark(
            table, "They started %s of %s and %s of %s games; %s.", count_text(a->starts).text,
            count_text(a->games).text, count_text(b->starts).text, count_text(b->games).text,
            study->fit.has_first_move ? "the difference is what remains after allowing for that"
            : study->fit.lacks_first_move
                ? "p allows for that, but the difference includes it"
                : "with --no-first-move, that is taken to be worth nothing");
}

static void write_exact(Table *table, const Contest *contest, const char *a, const char *b) {
    Score score = contest->score;
    bool a_leads = score.wins >= score.losses;
    table_remark(table, "%s won %s of %s against %s and lost %s, %s (exact test, p %s %.3f).%s",
                 a_leads ? a : b, count_text(a_leads ? score.wins : score.losses).text,
                 count_text(score_games(score)).text, a_leads ? b : a,
                 count_text(a_leads ? score.losses : score.wins).text,
                 contest->evidence == SHOWS_NEITHER ? "which does not show that it is stronger"
                                                    : "and so is stronger",
                 contest->p < SMALLEST_P_SHOWN ? "<" : "=", fmax(contest->p, SMALLEST_P_SHOWN),
                 isnan(contest->difference)
                     ? " The difference has no finite value; --prior 1 gives an estimate."
                     : "");
}

static void write_fitted(Table *table, const Contest *gap, const char *a, const char *b) {
    double near = fmin(fabs(gap->low), fabs(gap->high)),
           far = fmax(fabs(gap->low), fabs(gap->high));
    int decimals = gap->high - gap->low < 10 || near < 1;
    if (gap->evidence != SHOWS_NEITHER)
        table_remark(table,
                     "%s is stronger than %s, by %.*f rating points (95%% interval %.*f to %.*f).",
                     gap->low > 0 ? a : b, gap->low > 0 ? b : a, decimals, fabs(gap->difference),
                     decimals, near, decimals, far);
    else
        table_remark(table,
                     "These games do not show which is stronger: %s may be anywhere from %.*f "
                     "rating points below %s to %.*f above.",
                     a, decimals, fabs(gap->low), b, decimals, gap->high);
}

static void write_answer(Table *table, const Study *study, const int players[2],
                         const Contest *contest) {
    const Rating *one = rating_fit_find(&study->fit, players[0]),
                 *other = rating_fit_find(&study->fit, players[1]);
    const char *a = name_of(study, players[0]), *b = name_of(study, players[1]);
    if (one && other && !isnan(contest->difference))
        write_basis(table, study, one, other, contest);
    if (!one || !other)
        table_remark(table, "%s has no counted game here, so nothing can be said.", one ? b : a);
    else if (contest->evidence == NOT_LINKED)
        table_remark(table,
                     "No results link %s and %s both ways, so the difference has no finite "
                     "value; --prior 1 gives an estimate.",
                     a, b);
    else if (contest->evidence == MIXED_WITH_STARTS)
        table_remark(
            table,
            "%s started %s of %s game%s and %s %s of %s, and %s, so strength cannot be told "
            "from moving first, and there is no p.",
            a, count_text(one->starts).text, COUNTED(one->games), b, count_text(other->starts).text,
            count_text(other->games).text,
            score_games(contest->score) ? "the same one started whenever they met"
                                        : "they never met");
    else
        (contest->is_exact ? write_exact : write_fitted)(table, contest, a, b);
}

/* Says too what the gate cannot show. */
static void apply_gate(Inquiry *inquiry, Compare *compare, Table *table, Evidence evidence) {
    bool wants_better = span_is(span_of(compare->gate), "better");
    const char *undecided =
        evidence == MIXED_WITH_STARTS
            ? "--require cannot be judged, as strength cannot be told from moving first; have the "
              "two play each other, and take turns at starting"
        : evidence == NOT_LINKED && !wants_better
            ? "--require not-worse cannot pass, as no results link the two; have them play each "
              "other, or add --prior 1"
            : NULL;
    bool fails =
        !undecided && (wants_better ? evidence != SHOWS_STRONGER : evidence == SHOWS_WEAKER);
    table_remark(table, "--require %s: %s.%s", wants_better ? "better" : "not-worse",
                 undecided ? "there is nothing to judge by"
                 : fails   ? "failed"
                           : "passed",
                 evidence != SHOWS_NEITHER ? ""
                 : wants_better ? " That does not show that it is no better: with few games even a "
                                  "much stronger player fails."
                                : " That does not show that it is as strong: with few games even a "
                                  "much weaker player passes.");
    compare->failures += fails;
    inquiry->undecided = undecided ? undecided : inquiry->undecided;
}

static void add_pair(Inquiry *inquiry, Compare *compare, Table *table, const Study *study,
                     const int players[2]) {
    Contest contest = add_row(compare, table, study, players[0], players[1]);
    repetition_write(&study->scope.league, &study->shares, &table->remarks);
    for (int i = 0; compare->between && i < 2; i++) {
        const Rating *row = rating_fit_find(&study->fit, players[i]);
        if (row)
            table_remark(table, "%s won %s, drew %s and lost %s in all.",
                         name_of(study, players[i]), count_text(row->wins).text,
                         count_text(row->games - row->wins - row->losses).text,
                         count_text(row->losses).text);
    }
    write_answer(table, study, players, &contest);
    if (compare->gate)
        apply_gate(inquiry, compare, table, contest.evidence);
}

/* Each pair with the better player first, or the named player against each other one. */
static bool add_pairs(Inquiry *inquiry, Table *table, void *state, Error *error) {
    Compare *compare = state;
    const Study *study = inquiry->study;
    (void)error;
    if (compare->players[1] != EVERY_PLAYER) {
        add_pair(inquiry, compare, table, study, compare->players);
        return true;
    }
    Buffer order = {0};
    ratings_in_order(&study->fit, &order);
    const Rating *rows = BUFFER_ITEMS(order, Rating);
    bool has_blanks = false, has_exact = false;
    for (int a = 0, count = BUFFER_COUNT(order, Rating); a < count; a++)
        for (int b = 0; b < count; b++)
            if (compare->players[0] == EVERY_PLAYER
                    ? a < b
                    : rows[a].player == compare->players[0] && a != b) {
                Contest contest = add_row(compare, table, study, rows[a].player, rows[b].player);
                has_blanks |= isnan(contest.difference);
                has_exact |= contest.is_exact;
            }
    repetition_write(&study->scope.league, &study->shares, &table->remarks);
    if (has_blanks)
        table_remark(table,
                     "An empty difference has no finite value; --prior 1 gives an estimate.");
    if (has_exact)
        table_remark(table, "For some pairs, p is from an exact test of their own games, and is "
                            "empty if the same one always started. Name two players to see why.");
    ratings_write_limits(&study->fit, &table->remarks);
    buffer_destroy(&order);
    return true;
}

static void read_setting(void *context, const ScopeGame *account) {
    Between *between = context;
    LogColumn *column = log_columns_at(&between->columns, 0);
    if (column_is_of_turn(column))
        turns_load_side(&between->turns, account, between->side);
    between->seen |= filter_value_is(&between->columns, column, between->values[0])   ? 1
                     : filter_value_is(&between->columns, column, between->values[1]) ? 2
                     : column->value.len                                              ? 4
                                                                                      : 0;
}

/* Accounts that give different values do not say which is this player's, so neither is taken. */
static void split_game(void *context, const ScopeGame *game) {
    Between *between = context;
    ScopeGame split = *game;
    for (int side = 0; side < 2; side++) {
        between->side = (Mark)(side + MARK_X);
        between->seen = 0;
        if (game->players[side] == between->player)
            turns_each_account(&between->turns, game, read_setting, between);
        if (between->seen == 1 || between->seen == 2)
            split.players[side] = between->scope.league.players.count - 3 + (int)between->seen;
    }
    picks_add_game(&between->games, &between->scope, &split);
}

static bool add_settings(Inquiry *inquiry, Table *table, void *state, Error *error) {
    Between *between = ((Compare *)state)->between;
    Study study = {.scope = between->scope};
    int count = between->scope.league.players.count, players[2] = {count - 2, count - 1};
    between->games = (Picks){0};
    study.scope.games = &between->games;
    bool ok = scope_scan(&inquiry->scope, between->columns.scan, split_game, between, error) &&
              log_columns_check(&between->columns, error) &&
              study_work_out(&study, NEEDS_COVARIANCE, &inquiry->choices, error);
    for (int i = 0; ok && i < 2 && !table->leading; i++)
        ok = rating_fit_find(&study.fit, players[i]) ||
             fail(error,
                  "--between: %s has no counted game; ttt accuracy --by COLUMN shows the values "
                  "that there are",
                  name_of(&study, players[i]));
    if (ok)
        add_pair(inquiry, state, table, &study, players);
    study_destroy(&study);
    buffer_destroy(&between->games.bytes);
    return ok;
}

static bool add_setting(Between *between, Span value, Error *error) {
    Dict *players = &between->scope.league.players;
    Buffer name = {0};
    int count = players->count;
    buffer_printf(&name, "%s (%s=%.*s)", dict_key(players, between->player).at,
                  buffer_text(&log_columns_at(&between->columns, 0)->name), SPAN_ARGS(value));
    bool ok =
        dict_add(players, buffer_span(&name)) == count ||
        fail(error, "a player is already called '%s'; compare it by name", buffer_text(&name));
    buffer_destroy(&name);
    return ok;
}

static bool answer_between(Inquiry *inquiry, Compare *compare, Table *table, const char *text,
                           Error *error) {
    Span rest = span_of(text), name = span_take(&rest, '=');
    if (span_count(rest, ',') != 1)
        return fail(error,
                    "--between %s: give a column and two of its values, as in --between "
                    "prompt=terse,verbose",
                    text);
    Between between = {{.scope = &inquiry->selection.whole},
                       .scope = inquiry->scope,
                       .turns = {.columns = &between.columns},
                       .player = compare->players[0]};
    between.values[0] = span_trim(span_take(&rest, ','));
    between.values[1] = span_trim(rest);
    if (span_equal(between.values[0], between.values[1]))
        return fail(error, "--between %s: give two different values", text);
    compare->between = &between;
    bool ok = league_init(&between.scope.league, between.scope.db, error) &&
              log_columns_add(&between.columns, name, &(int){0}, error) &&
              turns_start(&between.turns, &between.columns, error) &&
              add_setting(&between, between.values[0], error) &&
              add_setting(&between, between.values[1], error) &&
              inquiry_answer(inquiry, table, MIXES_BOARDS, add_settings, compare, error);
    ok = turns_finish(&between.turns, ok, error);
    compare->between = NULL;
    league_destroy(&between.scope.league);
    log_columns_destroy(&between.columns);
    return ok;
}

static bool read_question(const Inquiry *inquiry, Compare *compare, bool is_between, Error *error) {
    if (is_between && inquiry->name_count != 1)
        return fail(error, "--between compares one player under two settings, so name one, as in: "
                           "ttt compare DB PLAYER --between prompt=terse,verbose");
    for (int i = 0; i < inquiry->name_count; i++)
        if (!inquiry_find_player(inquiry, inquiry->names[i], &compare->players[i], error))
            return false;
    if (inquiry->name_count == 2 && compare->players[0] == compare->players[1])
        return fail(error,
                    "'%s' and '%s' are one player; to compare it under two settings, name it once "
                    "and give --between COLUMN=ONE,OTHER",
                    inquiry->names[0], inquiry->names[1]);
    if (compare->gate && !span_is_any(span_of(compare->gate), "better|not-worse"))
        return fail(error, "--require must be better or not-worse, not '%s'", compare->gate);
    return !compare->gate || inquiry->name_count == 2 || is_between ||
           fail(error,
                "--require judges one player against one other, so name both, as in: ttt compare "
                "DB NEW OLD --require %s",
                compare->gate);
}

static bool ask(Inquiry *inquiry, Table *table, Error *error) {
    const char *between = flags_find(inquiry->flags, "between");
    Compare compare = {flags_find(inquiry->flags, "require"),
                       .players = {EVERY_PLAYER, EVERY_PLAYER}};
    inquiry_write_prior(inquiry, &table->remarks);
    bool ok = read_question(inquiry, &compare, between, error) &&
              (between ? answer_between(inquiry, &compare, table, between, error)
                       : inquiry_answer(inquiry, table, NEEDS_COVARIANCE | MIXES_BOARDS, add_pairs,
                                        &compare, error));
    if (compare.tests > 1)
        table_remark(table,
                     "Of %s comparisons, some may differ by chance: equal players get p < 0.05 one "
                     "time in 20.",
                     count_text(compare.tests).text);
    if (compare.failures && table->leading)
        table_remark(table, "--require failed in %s of %s slice%s.",
                     count_text(compare.failures).text, COUNTED(inquiry->selection.slices.count));
    inquiry->gate_failed = compare.failures > 0;
    return ok;
}

static const Column COLUMNS[] = {
    {"player", TEXT_COLUMN, NEVER_SPARE},
    {"opponent", TEXT_COLUMN, NEVER_SPARE},
    {"games", 0, NEVER_SPARE},
    {"wins", 0, NEVER_SPARE},
    {"draws", 0, NEVER_SPARE},
    {"losses", 0, NEVER_SPARE},
    {"difference", 1, NEVER_SPARE},
    {"low", 1, NEVER_SPARE},
    {"high", 1, NEVER_SPARE},
    {"p", 3, NEVER_SPARE},
    {0},
};

const Question ASK_COMPARE = {{.columns = COLUMNS}, COUNTS_RESULTS, ask};
