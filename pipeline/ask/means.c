#include "pipeline/ask/means.h"

#include "pipeline/base/text.h"

typedef struct {
    long double sum;
    int64_t numbers, others;
} Sum;

typedef struct {
    Mark mark;
    bool is_number;
    double number;
} Try;

bool means_start(Means *means, Inquiry *inquiry, Table *table, Error *error) {
    LogColumns *columns = &means->columns;
    *means =
        (Means){.columns = {.scope = &inquiry->selection.whole}, .turns = {.columns = columns}};
    for (FlagItem flag = {0}; flags_next(inquiry->flags, &flag);)
        if (strcmp(flag.name, "mean") == 0 &&
            !log_columns_add(columns, span_of(flag.value), &(int){0}, error))
            return false;
    Buffer name = {0};
    for (int i = 0; i < log_columns_count(columns); i++, name.len = 0) {
        buffer_printf(&name, "mean_%s", buffer_text(&log_columns_at(columns, i)->name));
        table_add_column(table, (Column){buffer_text(&name), ANY_MAGNITUDE, NEVER_SPARE});
        buffer_push(&means->totals, sizeof(Sum));
    }
    buffer_destroy(&name);
    return !means->totals.len || turns_start(&means->turns, columns, error);
}

bool means_finish(Means *means, Table *table, bool ok, Error *error) {
    for (int i = 0; i < BUFFER_COUNT(means->totals, Sum); i++) {
        const LogColumn *column = log_columns_at(&means->columns, i);
        const Sum *total = &BUFFER_ITEMS(means->totals, Sum)[i];
        Excerpt name = span_excerpt(buffer_span(&column->name));
        int64_t all = total->others + total->numbers;
        if (total->others)
            table_remark(table,
                         "mean_%s leaves out %s of %s %s%s, whose value is empty or not a number.",
                         name.text, count_text(total->others).text, count_text(all).text,
                         column_is_of_turn(column) ? "move" : "game", plural(all));
        if (total->numbers && !column_is_of_turn(column))
            table_remark(
                table,
                "'%s' has one value for a whole game, so its mean is over each player's games.",
                name.text);
    }
    ok = turns_finish(&means->turns, ok, error);
    log_columns_destroy(&means->columns);
    buffer_destroy(&means->sums);
    buffer_destroy(&means->totals);
    buffer_destroy(&means->tries);
    return ok;
}

/*
 * Each player's log may hold only its own numbers, so a try takes the first that any account has.
 */
static void read_account(void *context, const ScopeGame *account) {
    Means *means = context;
    int columns = log_columns_count(&means->columns), turns = turns_read(&means->turns, account);
    if (!means->tries.len)
        buffer_push(&means->tries, (size_t)(turns * columns) * sizeof(Try));
    for (int i = 0; columns && i < BUFFER_COUNT(means->tries, Try) && i < turns * columns; i++) {
        Try *try = &BUFFER_ITEMS(means->tries, Try)[i];
        LogColumn *column = log_columns_at(&means->columns, i % columns);
        Number number;
        if (i % columns == 0)
            turns_load(&means->turns, account, i / columns);
        try->mark = BUFFER_ITEMS(means->turns.list, LoggedTurn)[i / columns].mark;
        if (try->is_number || (i >= columns && !column_is_of_turn(column)))
            continue;
        try->is_number = log_columns_number(&means->columns, column, &number);
        try->number = try->is_number ? number_value(&number) : 0;
    }
}

static void add_try(Sum *sum, const Try *try) {
    sum->sum += try->number;
    sum->numbers += try->is_number;
    sum->others += !try->is_number;
}

/* A whole game's value stands in its first try, and counts once for each mover in scope. */
static void count_column(Means *means, const ScopeGame *game, int column) {
    const Try *tries = BUFFER_ITEMS(means->tries, Try);
    int columns = log_columns_count(&means->columns), counted[2] = {-1, -1};
    bool is_of_turn = column_is_of_turn(log_columns_at(&means->columns, column));
    for (int i = column; i < BUFFER_COUNT(means->tries, Try); i += columns) {
        const Try *try = &tries[is_of_turn ? i : column];
        int mover = mover_of(&means->columns.scope->league, game, tries[i].mark);
        if (!scope_has_turn(game, i / columns) ||
            (!is_of_turn && (mover == counted[0] || mover == counted[1])))
            continue;
        add_try(&BUFFER_ITEMS(means->sums, Sum)[mover * columns + column], try);
        if (is_of_turn || counted[0] < 0)
            add_try(&BUFFER_ITEMS(means->totals, Sum)[column], try);
        counted[counted[0] >= 0] = mover;
    }
}

static void count_game(void *context, const ScopeGame *game) {
    Means *means = context;
    if (game->kind->is_duplicate || !game->kind->first)
        return;
    means->tries.len = 0;
    turns_each_account(&means->turns, game, read_account, means);
    for (int column = 0; column < log_columns_count(&means->columns); column++)
        count_column(means, game, column);
}

bool means_count(Means *means, const Scope *scope, Error *error) {
    if (!means->totals.len)
        return true;
    means->sums.len = 0;
    buffer_push(&means->sums, (size_t)mover_count(&scope->league) * means->totals.len);
    return scope_scan(scope, SCAN_TURNS | means->columns.scan, count_game, means, error) &&
           log_columns_check(&means->columns, error);
}

void means_fill(const Means *means, int mover, Value *values) {
    int columns = log_columns_count(&means->columns);
    for (int i = 0; i < columns; i++) {
        const Sum *sum = &BUFFER_ITEMS(means->sums, Sum)[mover * columns + i];
        values[i] = sum->numbers ? value_real((double)(sum->sum / (long double)sum->numbers))
                                 : value_null();
    }
}
