#include "pipeline/ask/selection.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "pipeline/ask/repetition.h"
#include "pipeline/ask/turns.h"
#include "pipeline/base/hash.h"
#include "pipeline/base/text.h"

/* So many games show whether a column that changes from move to move only runs on, as a clock. */
enum { GAMES_WATCHED = 200 };

/* What the games have shown of one column. */
typedef struct {
    Variation variation;
    int log;         /* the first in which it differs */
    uint64_t effect; /* of its value in the first account of the game in hand */
} Watch;

typedef struct {
    Selection *selection;
    Turns turns;
    const ScopeGame *game; /* in hand */
    bool slices_games;     /* not by such a column as mark, since a whole game has none */
    Buffer values;
    Watch *watches; /* by column */
} Picker;

/*
 * A number keeps its name, such as 1.0, if it is always spelled so and any program could read that.
 */
static Span note_spelling(Grouping *by, Span logged) {
    Span plain = {by->number.text, by->number.len};
    char *name = dict_put(&by->names, plain);
    if (!*name && logged.len < sizeof by->number.text) {
        memcpy(name, logged.at, logged.len);
        logged.len = strspn(name, "0123456789+-.eE") == logged.len &&
                             strtod(name, NULL) == number_value(&by->number)
                         ? logged.len
                         : 0;
    }
    if (!span_equal(span_of(name), logged))
        memcpy(name, plain.at, plain.len + 1);
    return plain;
}

/* The lower bound of the value's bin, or else its plain form. What is no number stays as it is. */
static Span slice_value(LogColumns *columns, Grouping *by) {
    LogColumn *column = log_columns_at(columns, by->column);
    Number *number = &by->number;
    if (!log_columns_number(columns, column, number))
        return column->value;
    if (by->width == 0)
        return number->is_padded ? column->value : note_spelling(by, column->value);
    /* In binary, 0.3 / 0.1 falls just short of 3. */
    double widths = number_value(number) / by->width, nearest = round(widths);
    bool is_on_bound = fabs(widths - nearest) <= 2 * DBL_EPSILON * fabs(widths);
    double bin = (is_on_bound ? nearest : floor(widths)) * by->width + 0.0;
    char *name = dict_put(&by->names, KEY_OF(bin));
    if (!*name)
        snprintf(name, sizeof number->text, fabs(bin) < 1e15 ? "%.15g" : "%.17g", bin);
    return isfinite(bin) ? span_of(name) : column->value;
}

/* The slice of the values in hand, or NULL if there are no slices or too many. */
static SlicePicks *slice_of(Picker *picker) {
    Selection *selection = picker->selection;
    if (!selection->by.len || selection->slices.count > MOST_SLICES)
        return NULL;
    picker->values.len = 0;
    for (int i = 0; i < selection_by_count(selection); i++) {
        buffer_add_span(&picker->values,
                        slice_value(&selection->filter.columns, selection_grouping(selection, i)));
        buffer_add_char(&picker->values, '\0');
    }
    return dict_put(&selection->slices, buffer_span(&picker->values));
}

static void pick_turns(Picker *picker, const ScopeGame *account) {
    Selection *selection = picker->selection;
    for (int i = 0, count = turns_read(&picker->turns, account); i < count; i++) {
        turns_load(&picker->turns, account, i);
        if (!filter_fits(&selection->filter))
            continue;
        SlicePicks *slice = slice_of(picker);
        if (selection->is_narrowed)
            picks_add_turn(&selection->all.turns, &selection->whole, picker->game, i, count);
        if (slice)
            picks_add_turn(&slice->turns, &selection->whole, picker->game, i, count);
    }
}

/* The log's own --map of its players with the column joined on, unless they have it already. */
static void advise_players(const LogStyle *style, const LogColumn *column, Buffer *out) {
    const RolePlace at = roles_find(style, buffer_span(&column->name));
    Flags maps[2] = {0}; /* of the mover, and of the two sides */
    for (FlagItem flag = {0}; flags_next(&style->flags, &flag);) {
        Span columns = span_of(flag.value), role = span_take(&columns, '=');
        if (strcmp(flag.name, "map") == 0 && columns.len && span_is_any(role, "player|x|o"))
            flags_printf(&maps[role.len == 1], "map", "%s+%s", flag.value,
                         buffer_text(&column->name));
    }
    if (at.role && span_is_any(span_of(at.role->name), "player|x|o")) {
        buffer_add_text(out, " Each player's name already includes its own value, so leave it out");
    } else if (maps[0].words.len || maps[1].words.len) {
        buffer_add_text(out, " To count each player under its own value, read the log with");
        flags_write_shell(&maps[!maps[0].words.len], out);
    } else {
        buffer_add_text(out, " ttt accuracy counts each move under its own value");
    }
    flags_destroy(&maps[0]);
    flags_destroy(&maps[1]);
}

static void refuse_varying(LogColumns *columns, const LogColumn *column, const Variation *seen) {
    Buffer message = {0};
    buffer_printf(&message, "'%s' %s, so a whole game has no one value of it to be counted under.",
                  span_excerpt(buffer_span(&column->name)).text,
                  seen->own_differ ? "changes from move to move"
                                   : "differs between a game's two players");
    if (seen->own_differ)
        buffer_add_text(&message,
                        " ttt accuracy and ttt mistakes count each move under its own value");
    else
        advise_players(log_columns_style(columns), column, &message);
    fail_with(&message, &columns->error);
}

/*
 * The last mover is mostly the winner, so a game's last value would favour whoever won. That does
 * no harm where the value only runs on, as a step or a time does, or is given once.
 */
static void watch_column(Picker *picker, const ScopeGame *account, int number) {
    LogColumns *columns = &picker->selection->filter.columns;
    LogColumn *column = log_columns_at(columns, number);
    Watch *watch = &picker->watches[number];
    if (!watch->variation.sides_differ)
        watch->log = columns->log;
    if (watch->variation.games < GAMES_WATCHED || !column->value.len)
        turns_watch(&picker->turns, account, column, &watch->variation);
}

/* Each player's own log may give its own setting, and nothing says whose is whose. */
static void compare_accounts(Picker *picker, const ScopeGame *account, int number) {
    Selection *selection = picker->selection;
    LogColumns *columns = &selection->filter.columns;
    uint64_t effect = filter_fits_column(&selection->filter, number);
    for (int i = 0; i < selection_by_count(selection); i++)
        if (selection_grouping(selection, i)->column == number)
            effect = hash_with(effect, slice_value(columns, selection_grouping(selection, i)));
    if (account->key == picker->game->key)
        picker->watches[number].effect = effect;
    else if (effect != picker->watches[number].effect)
        error_set(&columns->error, 0,
                  "%.*s and %.*s tell of one game and differ in '%s', so the game has no one value "
                  "of it to be counted under. To count one log's games, give --where source=NAME",
                  SPAN_ARGS(picker->game->source), SPAN_ARGS(account->source),
                  span_excerpt(buffer_span(&log_columns_at(columns, number)->name)).text);
}

/* A game is picked if any of its accounts fits. */
static void pick_account(void *context, const ScopeGame *account) {
    Picker *picker = context;
    Selection *selection = picker->selection;
    LogColumns *columns = &selection->filter.columns;
    bool counts_games = !selection->by_turns || selection->counts & COUNTS_GAMES;
    for (int i = 0; i < log_columns_count(columns); i++) {
        const LogColumn *column = log_columns_at(columns, i);
        if (column->varies && counts_games)
            watch_column(picker, account, i);
        if (picker->turns.accounts.len && selection->counts != COUNTS_GAMES && column->is_logged &&
            !column->role && !column->is_event && (counts_games || !column->varies))
            compare_accounts(picker, account, i);
    }
    if (counts_games && filter_fits(&selection->filter)) {
        SlicePicks *slice = picker->slices_games ? slice_of(picker) : NULL;
        if (selection->is_narrowed)
            picks_add_game(&selection->all.games, &selection->whole, picker->game);
        if (slice)
            picks_add_game(&slice->games, &selection->whole, picker->game);
    }
    if (selection->by_turns)
        pick_turns(picker, account);
}

static void pick_game(void *context, const ScopeGame *game) {
    Picker *picker = context;
    picker->game = game;
    if (!picker->selection->filter.columns.error.text[0])
        turns_each_account(&picker->turns, game, pick_account, picker);
}

/* One that only moves have. */
static const LogColumn *column_of_moves(const LogColumns *columns) {
    for (int i = 0; i < log_columns_count(columns); i++)
        if (log_columns_at(columns, i)->role && log_columns_at(columns, i)->role->is_of_turn &&
            !log_columns_at(columns, i)->is_logged)
            return log_columns_at(columns, i);
    return NULL;
}

static bool pick(Selection *selection, Error *error) {
    LogColumns *columns = &selection->filter.columns;
    Picker picker = {selection, .slices_games = !column_of_moves(columns),
                     .watches = memory_new((size_t)log_columns_count(columns) * sizeof(Watch))};
    bool ok = turns_start(&picker.turns, columns, error) &&
              scope_scan(&selection->whole, columns->scan, pick_game, &picker, error);
    for (int i = 0; i < log_columns_count(columns) && !columns->error.text[0]; i++) {
        const Watch *watch = &picker.watches[i];
        if (watch->variation.sides_differ &&
            (watch->variation.comes_back || !watch->variation.own_differ)) {
            columns->log = watch->log;
            refuse_varying(columns, log_columns_at(columns, i), &watch->variation);
        }
    }
    buffer_destroy(&picker.values);
    free(picker.watches);
    return turns_finish(&picker.turns, ok, error) &&
           (selection->slices.count <= MOST_SLICES ||
            fail(error,
                 "--by takes at most %s different values; group numbers into bins, as in "
                 "--by step:1000, or narrow it with --where",
                 count_text(MOST_SLICES).text));
}

/* Reads COLUMN, or else COLUMN:WIDTH. */
static bool add_grouping(Selection *selection, const char *text, Error *error) {
    LogColumns *columns = &selection->filter.columns;
    const char *colon = strrchr(text, ':');
    Grouping by = {.names = DICT_OF(Number)};
    if (!log_columns_find(columns, span_of(text), &by.column, error))
        return false;
    bool has_width = by.column < 0 && colon;
    if (!log_columns_add(columns, has_width ? span_between(text, colon) : span_of(text), &by.column,
                         error))
        return false;
    if (has_width && (!number_of(span_of(colon + 1), &by.width) || by.width <= 0))
        return fail(error,
                    "--by %s: the width of a bin must be a number above 0, as in --by step:1000",
                    text);
    for (int i = 0; i < selection_by_count(selection); i++)
        if (selection_grouping(selection, i)->column == by.column)
            return selection_grouping(selection, i)->width == by.width ||
                   fail(error, "--by %s: that column is already given with another width; keep one",
                        text);
    buffer_add(&selection->by, &by, sizeof by);
    return true;
}

static bool add_each(Selection *selection, const Flags *flags, const char *name, bool takes_moves,
                     Error *error) {
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        if (strcmp(flag.name, name) == 0 &&
            !(*name == 'b' ? add_grouping(selection, flag.value, error)
                           : filter_add(&selection->filter, flag.value, error)))
            return false;
    const LogColumn *column = column_of_moves(&selection->filter.columns);
    return takes_moves || !column ||
           fail(error,
                "--%s %s: each move has its own, but this counts whole games; give it to ttt "
                "accuracy or ttt mistakes, or see one player's results with ttt report --player",
                name, buffer_text(&column->name));
}

static bool refuse_empty(const Flags *flags, Error *error) {
    Buffer message = {0};
    buffer_add_text(&message, "no game fits");
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        if (strcmp(flag.name, "where") == 0) {
            buffer_add_text(&message, " --where ");
            text_add_shell_word(&message, span_of(flag.value));
        }
    buffer_add_text(&message, "; check the value: --by COLUMN shows those that there are");
    return fail_with(&message, error);
}

static bool drop_repeats(Selection *selection, Error *error) {
    bool ok = true;
    for (int i = -1; ok && i < selection->slices.count; i++) {
        SlicePicks *picks = i < 0 ? &selection->all : dict_value(&selection->slices, i);
        ok = repetition_drop(&selection->whole, &picks->games, error) &&
             repetition_drop(&selection->whole, &picks->turns, error);
    }
    return ok;
}

/* Each value is followed by a NUL. */
static int compare_values(Span a, Span b) {
    double a_number = 0, b_number = 0;
    int a_class = number_of(a, &a_number) ? 0 : a.len ? 1 : 2;
    int b_class = number_of(b, &b_number) ? 0 : b.len ? 1 : 2;
    if (a_class != b_class)
        return a_class - b_class;
    if (a_class == 0 && a_number != b_number)
        return a_number < b_number ? -1 : 1;
    return strcmp(a.at, b.at);
}

static int compare_slices(const void *one, const void *other, void *context) {
    const Selection *selection = context;
    Span a = dict_key(&selection->slices, *(const int *)one),
         b = dict_key(&selection->slices, *(const int *)other);
    for (int i = 0; i < selection_by_count(selection); i++) {
        const LogColumn *column = selection_by(selection, i);
        Span ours = span_take(&a, '\0'), theirs = span_take(&b, '\0');
        int order = compare_values(ours, theirs);
        if (order) /* X comes before O, and O before a draw */
            return column->role && span_is_any(ours, "X|O|D") && span_is_any(theirs, "X|O|D")
                       ? -order
                       : order;
    }
    return 0;
}

static void keep_to(const Selection *selection, const SlicePicks *picks, Scope *scope) {
    scope->games = &picks->games;
    scope->turns = selection->by_turns ? &picks->turns : NULL;
}

bool selection_init(Selection *selection, sqlite3 *db, const Flags *flags, unsigned counts,
                    Error *error) {
    bool is_distinct = flags_find(flags, "distinct"), has_where = flags_find(flags, "where");
    *selection = (Selection){counts, is_distinct || has_where, .slices = DICT_OF(SlicePicks)};
    LogColumns *columns = &selection->filter.columns;
    columns->scope = &selection->whole;
    if (!scope_init(&selection->whole, db, counts & COUNTS_MOVES, error) ||
        !add_each(selection, flags, "where", !(counts & COUNTS_GAMES), error) ||
        !add_each(selection, flags, "by", counts & COUNTS_MOVES, error))
        return false;
    for (int i = 0; i < log_columns_count(columns); i++)
        selection->by_turns |=
            counts & COUNTS_MOVES && column_is_of_turn(log_columns_at(columns, i));
    if (((columns->list.len || is_distinct) && !pick(selection, error)) ||
        (is_distinct && !drop_repeats(selection, error)))
        return false;
    if (has_where && !selection->all.games.count && !selection->all.turns.count)
        return refuse_empty(flags, error);
    if (selection->is_narrowed)
        keep_to(selection, &selection->all, &selection->whole);
    for (int i = 0; i < selection->slices.count; i++)
        buffer_add(&selection->order, &i, sizeof i);
    if (selection->order.len)
        qsort_r(selection->order.data, (size_t)selection->slices.count, sizeof(int), compare_slices,
                selection);
    return true;
}

void selection_destroy(Selection *selection) {
    for (int i = -1; i < selection->slices.count; i++) {
        SlicePicks *picks = i < 0 ? &selection->all : dict_value(&selection->slices, i);
        buffer_destroy(&picks->games.bytes);
        buffer_destroy(&picks->turns.bytes);
    }
    for (int i = 0; i < selection_by_count(selection); i++)
        dict_destroy(&selection_grouping(selection, i)->names);
    dict_destroy(&selection->slices);
    buffer_destroy(&selection->by);
    buffer_destroy(&selection->keys);
    buffer_destroy(&selection->order);
    scope_destroy(&selection->whole);
    filter_destroy(&selection->filter);
}

static void note_key(void *keys, const ScopeGame *game) {
    buffer_add(keys, &game->key, sizeof game->key);
}

bool selection_has_game(Selection *selection, int64_t key, Span source) {
    if (!key)
        return filter_fits_all_of_source(&selection->filter, source);
    if (selection->is_narrowed && !selection->keys.len) /* a scan of picks cannot fail */
        scope_scan(&selection->whole, SCAN_GAMES, note_key, &selection->keys, NULL);
    return !selection->is_narrowed || keyed_find(&selection->keys, sizeof key, key, &(int){0});
}

void selection_slice(const Selection *selection, int place, Scope *scope, Buffer *values) {
    int slice = BUFFER_ITEMS(selection->order, int)[place];
    Span keys = dict_key(&selection->slices, slice);
    keep_to(selection, dict_value(&selection->slices, slice), scope);
    for (int i = 0; i < selection_by_count(selection); i++) {
        const Grouping *by = selection_grouping(selection, i);
        Span key = span_take(&keys, '\0');
        int named = by->width == 0 ? dict_find(&by->names, key) : -1;
        buffer_printf(values, "%s%c",
                      named < 0 ? key.at : (const char *)dict_value(&by->names, named), '\0');
    }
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
        if (number_of(value, &number)) {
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
    for (int i = 0, written = 0; i < selection_by_count(selection); i++) {
        const LogColumn *column = selection_by(selection, i);
        Span value = span_take(&values, '\0');
        if (i != except)
            buffer_printf(out, "%s%s=%s", written++ ? ", " : "",
                          span_excerpt(buffer_span(&column->name)).text,
                          column->is_source ? value.at : span_excerpt(value).text);
    }
}
