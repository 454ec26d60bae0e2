#include "pipeline/ask/selection.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "pipeline/ask/other_accounts.h"
#include "pipeline/ask/repetition.h"
#include "pipeline/ask/turns.h"
#include "pipeline/base/text.h"

typedef struct {
    Selection *selection;
    Turns turns;
    OtherAccounts accounts;
    int64_t game_key;  /* of the game in hand */
    bool slices_games; /* not with --by mark, since a whole game has none */
    bool narrows;      /* there is --where or --distinct, so the whole needs picks too */
    Buffer values;
    int first_slice; /* of the game in hand, or -1 */
    bool out_of_memory;
} Picker;

/* The lower bound of the value's bin. What is no number stays as it is. */
static Span bin_of(Grouping *by, Span value) {
    double number = 0;
    if (by->width == 0 || !filter_number(value, &number))
        return value;
    /* In binary, 0.3 / 0.1 falls just short of 3. */
    double widths = number / by->width, nearest = round(widths);
    bool is_on_bound = fabs(widths - nearest) <= 2 * DBL_EPSILON * fabs(widths);
    double bin = (is_on_bound ? nearest : floor(widths)) * by->width + 0.0;
    if (bin != by->bin || !by->bin_name[0])
        snprintf(by->bin_name, sizeof by->bin_name, fabs(bin) < 1e15 ? "%.15g" : "%.17g", bin);
    by->bin = bin;
    return isfinite(bin) ? span_of(by->bin_name) : value;
}

/* The slice of the values that the filter holds, or NULL if there are no slices or too many. */
static Picks *slice_of(Picker *picker) {
    Selection *selection = picker->selection;
    if (!selection->by.len || selection->slices.count > MOST_SLICES)
        return NULL;
    picker->values.len = 0;
    for (int i = 0; i < selection_by_count(selection); i++) {
        buffer_add_span(&picker->values, bin_of(selection_grouping(selection, i),
                                                selection_by(selection, i)->value));
        buffer_add_char(&picker->values, '\0');
    }
    Picks *slice = dict_put(&selection->slices, buffer_span(&picker->values));
    picker->out_of_memory |= !slice || picker->values.failed;
    return slice;
}

static void add_pick(Picker *picker, Buffer *picks, int turn) {
    Pick pick = {picker->game_key, (uint32_t)(turn - turn % TURNS_A_PICK),
                 1U << turn % TURNS_A_PICK};
    Pick *list = BUFFER_ITEMS(*picks, Pick);
    for (int i = BUFFER_COUNT(*picks, Pick) - 1; i >= 0 && list[i].game_key == pick.game_key; i--)
        if (list[i].first_turn == pick.first_turn) {
            list[i].turns |= pick.turns;
            return;
        }
    buffer_add(picks, &pick, sizeof pick);
    picker->out_of_memory |= picks->failed;
}

static void pick_turns(Picker *picker, const ScopeGame *game) {
    Selection *selection = picker->selection;
    turns_read(&picker->turns, game);
    for (int i = 0; i < BUFFER_COUNT(picker->turns.list, LoggedTurn); i++) {
        turns_load_filter(&picker->turns, game, i);
        if (!filter_fits(&selection->filter))
            continue;
        Picks *slice = slice_of(picker);
        if (picker->narrows)
            add_pick(picker, &selection->all.turns, i);
        if (slice)
            add_pick(picker, &slice->turns, i);
    }
}

static void compare_accounts(Picker *picker) {
    Selection *selection = picker->selection;
    Span values = buffer_span(&picker->values);
    if (picker->first_slice < 0) {
        picker->first_slice = dict_find(&selection->slices, values);
        return;
    }
    for (int i = 0; i < selection_by_count(selection); i++)
        selection_grouping(selection, i)->accounts_differ |=
            !span_equal(selection_value(values, i),
                        selection_value(dict_key(&selection->slices, picker->first_slice), i));
}

/* A game is picked if any of its accounts fits. */
static void pick_account(void *context, const ScopeGame *game, Span all_extras) {
    Picker *picker = context;
    Selection *selection = picker->selection;
    bool counts_games = !selection->by_turns || selection->slicing->counts & COUNTS_GAMES;
    filter_read_game(&selection->filter, game->source, game->shape, all_extras);
    if (counts_games && filter_fits(&selection->filter)) {
        Picks *slice = picker->slices_games ? slice_of(picker) : NULL;
        if (picker->narrows)
            add_pick(picker, &selection->all.games, 0);
        if (slice)
            add_pick(picker, &slice->games, 0);
        if (slice && picker->accounts.list.len)
            compare_accounts(picker);
    }
    if (selection->by_turns)
        pick_turns(picker, game);
}

static void pick_game(void *context, const ScopeGame *game) {
    Picker *picker = context;
    picker->game_key = game->key;
    picker->first_slice = -1;
    other_accounts_each(&picker->accounts, game, pick_account, picker);
}

static const FilterColumn *mark_column(const Filter *filter) {
    for (int i = 0; i < filter_column_count(filter); i++)
        if (filter_column(filter, i)->origin == COLUMN_MARK)
            return filter_column(filter, i);
    return NULL;
}

static bool refuse_mark(const char *flag, Error *error) {
    return fail(error,
                "%s mark: a move has a mark, but this counts whole games; give it to ttt accuracy "
                "or ttt mistakes, or see a player's results by side with ttt report --player",
                flag);
}

/* Reads COLUMN, or else COLUMN:WIDTH. */
static bool add_grouping(Selection *selection, const char *text, Error *error) {
    Filter *filter = &selection->filter;
    const char *colon = strrchr(text, ':');
    Grouping by = {0};
    if (!filter_find_column(filter, span_of(text), &by.column, error))
        return false;
    if (by.column < 0 && colon) {
        if (!filter_add_column(filter, span_between(text, colon), &by.column, error))
            return false;
        if (!filter_number(span_of(colon + 1), &by.width) || by.width <= 0)
            return fail(error,
                        "--by %s: the width of a bin must be a number above 0, as in "
                        "--by step:1000",
                        text);
    } else if (!filter_add_column(filter, span_of(text), &by.column, error)) {
        return false;
    }
    for (int i = 0; i < selection_by_count(selection); i++)
        if (selection_grouping(selection, i)->column == by.column)
            return selection_grouping(selection, i)->width == by.width ||
                   fail(error, "--by %s: that column is already given with another width; keep one",
                        text);
    buffer_add(&selection->by, &by, sizeof by);
    return buffer_check(&selection->by, error);
}

static bool read_slicing(Selection *selection, Error *error) {
    const Slicing *slicing = selection->slicing;
    Filter *filter = &selection->filter;
    for (int i = 0; i < BUFFER_COUNT(slicing->wheres, const char *); i++)
        if (!filter_add_condition(filter, BUFFER_ITEMS(slicing->wheres, const char *)[i], error))
            return false;
    if (mark_column(filter) && slicing->counts & COUNTS_GAMES)
        return refuse_mark("--where", error);
    for (int i = 0; i < BUFFER_COUNT(slicing->bys, const char *); i++)
        if (!add_grouping(selection, BUFFER_ITEMS(slicing->bys, const char *)[i], error))
            return false;
    if (mark_column(filter) && !(slicing->counts & COUNTS_MOVES))
        return refuse_mark("--by", error);
    for (int i = 0; i < filter_column_count(filter); i++)
        selection->by_turns |= filter_column(filter, i)->varies && slicing->counts & COUNTS_MOVES;
    return true;
}

static bool refuse_empty(const Selection *selection, Error *error) {
    const Buffer *wheres = &selection->slicing->wheres;
    Buffer asked = {0};
    for (int i = 0; i < BUFFER_COUNT(*wheres, const char *); i++) {
        buffer_add_text(&asked, " --where ");
        text_add_shell_word(&asked, span_of(BUFFER_ITEMS(*wheres, const char *)[i]));
    }
    error_set(error, 0, "no game fits%s; check the value: --by COLUMN shows those that there are",
              buffer_text(&asked));
    buffer_destroy(&asked);
    return false;
}

static bool is_narrowed(const Slicing *slicing) {
    return slicing->wheres.len || slicing->distinct;
}

static bool pick(Selection *selection, Error *error) {
    Picker picker = {selection,
                     {.filter = &selection->filter},
                     .slices_games = !mark_column(&selection->filter),
                     .narrows = is_narrowed(selection->slicing)};
    bool ok = other_accounts_read(&picker.accounts, selection->whole.db, error) &&
              scope_scan(&selection->whole, SCAN_EXTRAS, pick_game, &picker, error);
    ok = other_accounts_finish(&picker.accounts, error) && ok;
    ok = turns_finish(&picker.turns, error) && ok && (!picker.out_of_memory || fail_memory(error));
    buffer_destroy(&picker.values);
    if (ok && selection->slices.count > MOST_SLICES)
        return fail(error,
                    "--by takes at most %s different values; group numbers into bins, as in "
                    "--by step:1000, or narrow it with --where",
                    count_text(MOST_SLICES).text);
    return ok && (selection->all.games.len || selection->all.turns.len ||
                  !selection->slicing->wheres.len || refuse_empty(selection, error));
}

/* Narrows a scope that has no meetings yet. */
static bool narrow(const Selection *selection, Scope *scope, Picks *picks, Error *error) {
    scope->games = &picks->games;
    scope->turns = selection->by_turns ? &picks->turns : NULL;
    if (!selection->slicing->distinct)
        return true;
    Scope everyone = *scope;
    everyone.player = EVERY_PLAYER;
    return repetition_drop(&everyone, SCAN_GAMES, &picks->games, error) &&
           (!scope->turns || repetition_drop(&everyone, SCAN_TURNS, &picks->turns, error));
}

static bool tally(const Selection *selection, Scope *scope, Error *error) {
    return (selection->slicing->counts & COUNTS_RESULTS) != COUNTS_RESULTS ||
           scope_tally(scope, error);
}

bool selection_init(Selection *selection, sqlite3 *db, const Slicing *slicing, Error *error) {
    *selection = (Selection){slicing, {.db = db}, .slices = DICT_OF(Picks)};
    Scope *whole = &selection->whole;
    if (!scope_init(whole, db, &selection->filter, slicing->counts & COUNTS_MOVES, error) ||
        !read_slicing(selection, error))
        return false;
    if ((selection->filter.columns.len || slicing->distinct) && !pick(selection, error))
        return false;
    if (is_narrowed(slicing) && !narrow(selection, whole, &selection->all, error))
        return false;
    return tally(selection, whole, error);
}

static void picks_destroy(Picks *picks) {
    buffer_destroy(&picks->games);
    buffer_destroy(&picks->turns);
}

void selection_destroy(Selection *selection) {
    for (int i = 0; i < selection->slices.count; i++)
        picks_destroy(dict_value(&selection->slices, i));
    picks_destroy(&selection->all);
    dict_destroy(&selection->slices);
    buffer_destroy(&selection->by);
    scope_destroy(&selection->whole);
    filter_destroy(&selection->filter);
}

/* Each value is followed by a NUL. */
static int compare_values(Span a, Span b) {
    double a_number = 0, b_number = 0;
    int a_class = filter_number(a, &a_number) ? 0 : a.len ? 1 : 2;
    int b_class = filter_number(b, &b_number) ? 0 : b.len ? 1 : 2;
    if (a_class != b_class)
        return a_class - b_class;
    if (a_class == 0 && a_number != b_number)
        return a_number < b_number ? -1 : 1;
    return strcmp(a.at, b.at);
}

static int compare_slices(const void *one, const void *other, void *context) {
    const Selection *selection = context;
    Span a = *(const Span *)one, b = *(const Span *)other;
    for (int i = 0; i < selection_by_count(selection); i++) {
        int order = compare_values(span_take(&a, '\0'), span_take(&b, '\0'));
        if (order) /* X comes before O */
            return selection_by(selection, i)->origin == COLUMN_MARK ? -order : order;
    }
    return 0;
}

static bool visit_slice(Selection *selection, Span values, SliceVisit visit, void *context,
                        Error *error) {
    Picks *picks = dict_value(&selection->slices, dict_find(&selection->slices, values));
    Scope scope = selection->whole;
    scope.league.meetings = (Buffer){0};
    scope.league.folded = 0;
    bool ok = narrow(selection, &scope, picks, error) && tally(selection, &scope, error) &&
              visit(context, &scope, values, error);
    buffer_destroy(&scope.league.meetings);
    return ok;
}

bool selection_each(Selection *selection, int most, SliceVisit visit, void *context, Error *error) {
    if (!selection->by.len)
        return visit(context, &selection->whole, (Span){0}, error);
    int count = selection->slices.count;
    Span *order = calloc((size_t)count + 1, sizeof *order);
    if (!order)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        order[i] = dict_key(&selection->slices, i);
    qsort_r(order, (size_t)count, sizeof *order, compare_slices, selection);
    bool ok = true;
    for (int i = 0; ok && i < count && i < most; i++)
        ok = visit_slice(selection, order[i], visit, context, error);
    free(order);
    return ok;
}

Span selection_value(Span values, int by) {
    for (; by > 0; by--)
        span_take(&values, '\0');
    return span_take(&values, '\0');
}

static bool can_be_axis(const Selection *selection, int by) {
    double first = NAN, number = 0;
    bool has_two = false;
    for (int i = 0; i < selection->slices.count; i++) {
        Span value = selection_value(dict_key(&selection->slices, i), by);
        if (filter_number(value, &number)) {
            first = isnan(first) ? number : first;
            has_two |= number != first;
        } else if (value.len && selection_grouping(selection, by)->width == 0) {
            return false;
        }
    }
    return has_two;
}

int selection_axis(const Selection *selection) {
    int axis = NO_AXIS;
    for (int i = selection_by_count(selection) - 1; i >= 0; i--)
        if (can_be_axis(selection, i) &&
            (axis == NO_AXIS || selection_grouping(selection, axis)->width == 0 ||
             selection_grouping(selection, i)->width > 0))
            axis = i;
    return axis;
}

void selection_write_label(const Selection *selection, Span values, int except, Buffer *out) {
    for (int i = 0, written = 0; i < selection_by_count(selection); i++)
        if (i != except)
            buffer_printf(out, "%s%s=%s", written++ ? ", " : "",
                          span_excerpt(buffer_span(&selection_by(selection, i)->name)).text,
                          span_excerpt(selection_value(values, i)).text);
}
