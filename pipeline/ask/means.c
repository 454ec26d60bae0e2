#include "pipeline/ask/means.h"

#include "pipeline/ask/accuracy.h"
#include "pipeline/ask/turns.h"
#include "pipeline/base/text.h"

typedef struct {
    long double sum;
    int64_t numbers, others;
} Sum;

bool means_init(Means *means, sqlite3 *db, const Buffer *columns, Error *error) {
    *means = (Means){.filter = {.db = db}};
    for (int i = 0, column = 0; i < BUFFER_COUNT(*columns, const char *); i++)
        if (!filter_add_column(&means->filter, span_of(BUFFER_ITEMS(*columns, const char *)[i]),
                               &column, error))
            return false;
    buffer_push(&means->totals, (size_t)filter_column_count(&means->filter) * sizeof(Sum));
    return buffer_check(columns, error) && buffer_check(&means->totals, error) &&
           (!columns->len || other_accounts_read(&means->accounts, db, error));
}

bool means_finish(Means *means, Error *error) {
    filter_destroy(&means->filter);
    buffer_destroy(&means->sums);
    buffer_destroy(&means->totals);
    return other_accounts_finish(&means->accounts, error);
}

static Sum *sum_of(const Means *means, int mover, int column) {
    return &BUFFER_ITEMS(means->sums, Sum)[mover * filter_column_count(&means->filter) + column];
}

/* One try of the game in hand, for one column. */
typedef struct {
    Mark mark;
    bool is_number;
    double number;
} Try;

typedef struct {
    Means *means;
    const Scope *scope;
    Turns turns;
    Buffer tries; /* by turn and then column; as many as the counted account has */
    int64_t counted_key;
} MeanCount;

/* Each player's log may hold only its own numbers, so a try takes the first that any account has.
 */
static void read_account(void *context, const ScopeGame *account, Span all_extras) {
    MeanCount *count = context;
    const Filter *filter = &count->means->filter;
    int columns = filter_column_count(filter);
    filter_read_game(filter, account->source, account->shape, all_extras);
    turns_read(&count->turns, account);
    int turns = BUFFER_COUNT(count->turns.list, LoggedTurn);
    if (account->key == count->counted_key)
        buffer_push(&count->tries, (size_t)(turns * columns) * sizeof(Try));
    for (int i = 0; i < BUFFER_COUNT(count->tries, Try) && i < turns * columns; i++) {
        Try *try = &BUFFER_ITEMS(count->tries, Try)[i];
        if (i % columns == 0)
            turns_load_filter(&count->turns, account, i / columns);
        try->mark = BUFFER_ITEMS(count->turns.list, LoggedTurn)[i / columns].mark;
        try->is_number = try->is_number ||
                         filter_number(filter_column(filter, i % columns)->value, &try->number);
    }
}

static void add_try(Sum *sum, const Try *try) {
    sum->sum += try->is_number ? try->number : 0;
    sum->numbers += try->is_number;
    sum->others += !try->is_number;
}

static void count_game(void *context, const ScopeGame *game) {
    MeanCount *count = context;
    int columns = filter_column_count(&count->means->filter);
    if (game->kind->is_duplicate)
        return;
    count->tries.len = 0;
    count->counted_key = game->key;
    other_accounts_each(&count->means->accounts, game, read_account, count);
    for (int i = 0; i < BUFFER_COUNT(count->tries, Try); i++) {
        const Try *try = &BUFFER_ITEMS(count->tries, Try)[i];
        if (!scope_has_turn(game, i / columns))
            continue;
        add_try(sum_of(count->means, accuracy_mover(&count->scope->league, game, try->mark),
                       i % columns),
                try);
        add_try(&BUFFER_ITEMS(count->means->totals, Sum)[i % columns], try);
    }
}

bool means_count(Means *means, const Scope *scope, Error *error) {
    if (!means->totals.len)
        return true;
    MeanCount count = {means, scope, .turns = {.filter = &means->filter}};
    means->sums.len = 0;
    buffer_push(&means->sums, (size_t)accuracy_mover_count(&scope->league) * means->totals.len);
    bool ok = buffer_check(&means->sums, error) &&

              scope_scan(scope, SCAN_TURNS_AND_EXTRAS, count_game, &count, error) &&
              buffer_check(&count.tries, error);
    buffer_destroy(&count.tries);
    return turns_finish(&count.turns, error) && ok;
}

Value means_value(const Means *means, int mover, int column) {
    const Sum *sum = sum_of(means, mover, column);
    return sum->numbers ? value_real((double)(sum->sum / (long double)sum->numbers)) : value_null();
}

void means_write_notes(const Means *means, Buffer *out) {
    for (int i = 0; i < filter_column_count(&means->filter); i++) {
        const FilterColumn *column = filter_column(&means->filter, i);
        const Sum *total = &BUFFER_ITEMS(means->totals, Sum)[i];
        Excerpt name = span_excerpt(buffer_span(&column->name));
        if (total->others)
            buffer_printf(
                out, "mean_%s leaves out %s of %s move%s, whose value is empty or not a number.\n",
                name.text, count_text(total->others).text, COUNTED(total->others + total->numbers));
        if (total->numbers && !column->varies)
            buffer_printf(out,
                          "'%s' has one value for a whole game, so each move of both players takes "
                          "that value.\n",
                          name.text);
    }
}
