#include "pipeline/ask/filter.h"

typedef enum { UNEQUAL, AT_MOST, AT_LEAST, BELOW, ABOVE, EQUAL, MATCHES, OPERATORS } Operator;

static const char *const SIGNS[OPERATORS] = {"!=", "<=", ">=", "<", ">", "=", "~"};

typedef struct {
    int column;
    Operator test;
    Span wanted; /* it runs to the end of a C string, but for padding */
    bool is_number;
    Number number;
    double value;
} Condition;

void filter_destroy(Filter *filter) {
    log_columns_destroy(&filter->columns);
    buffer_destroy(&filter->conditions);
}

static Operator operator_at(const char *text) {
    Operator test = 0;
    while (test < OPERATORS && strncmp(text, SIGNS[test], strlen(SIGNS[test])) != 0)
        test++;
    return test;
}

static bool is_numeric(Operator test) {
    return test >= AT_MOST && test <= ABOVE;
}

/* What is typed has no column to go by, so 1,200 is not taken for a number. */
static Condition condition_of(int column, Operator test, Span wanted) {
    Condition condition = {column, test, .wanted = wanted};
    Number other;
    bool with_point = number_read(wanted, '.', &condition.number),
         with_comma = span_has(wanted, ',') && number_read(wanted, ',', &other);
    condition.is_number = with_point != with_comma;
    if (with_comma)
        condition.number = other;
    condition.value = condition.is_number ? number_value(&condition.number) : 0;
    return condition;
}

/* A value that can never be there would make != keep every game. */
static bool check_value(const LogColumn *column, const Condition *condition, const char *text,
                        Error *error) {
    const char *values = column->role && !column->is_logged ? column->role->values : NULL;
    if (is_numeric(condition->test) && !condition->is_number)
        return fail(error,
                    "--where %s: %s compares numbers, and '%s' is not one; write it as in 1200 or "
                    "0.5, or for text use = or ~",
                    text, SIGNS[condition->test], span_excerpt(condition->wanted).text);
    bool is_possible = !values || !condition->wanted.len || condition->test == MATCHES;
    for (Span rest = span_of(values); rest.len;)
        is_possible |= span_equal(span_take(&rest, '|'), condition->wanted);
    return is_possible ||
           fail(error, "--where %s: however the log spells them, the values of '%s' here are %s",
                text, buffer_text(&column->name), values);
}

/*
 * A column's name may hold a sign, as in p<0.05=yes, so the first sign that ends a name is taken.
 */
bool filter_add(Filter *filter, const char *text, Error *error) {
    const char *first_sign = NULL;
    int column = -1;
    for (const char *at = text; *at; at++) {
        Operator test = operator_at(at);
        if (test == OPERATORS)
            continue;
        first_sign = first_sign ? first_sign : at;
        if (!log_columns_find(&filter->columns, span_between(text, at), &column, error))
            return false;
        if (column < 0)
            continue;
        Condition condition =
            condition_of(column, test, span_trim(span_of(at + strlen(SIGNS[test]))));
        buffer_add(&filter->conditions, &condition, sizeof condition);
        return check_value(log_columns_at(&filter->columns, column), &condition, text, error);
    }
    if (first_sign) /* it refuses the name, and lists the others */
        return log_columns_add(&filter->columns, span_between(text, first_sign), &column, error);
    return fail(error,
                "--where %s: write COLUMN=VALUE, as in --where round=3, or use one of != < <= "
                "> >= ~ and put it in quotes, as in --where 'round>3'",
                text);
}

static bool matches(const char *pattern, LogColumn *column) {
    if (!column->value.len || column->value.at != column->room.data) {
        column->room.len = 0;
        buffer_add_span(&column->room, column->value);
        column->value = buffer_span(&column->room);
    }
    return sqlite3_strglob(pattern, buffer_text(&column->room)) == 0;
}

static bool is_equal(LogColumns *columns, LogColumn *column, const Condition *condition) {
    Number number;
    return span_equal(column->value, condition->wanted) ||
           (condition->is_number && !condition->number.is_padded &&
            log_columns_number(columns, column, &number) && !number.is_padded &&
            strcmp(number.text, condition->number.text) == 0);
}

bool filter_value_is(LogColumns *columns, LogColumn *column, Span wanted) {
    Condition condition = condition_of(0, EQUAL, wanted);
    return is_equal(columns, column, &condition);
}

static bool holds(LogColumns *columns, const Condition *condition) {
    LogColumn *column = log_columns_at(columns, condition->column);
    Operator test = condition->test;
    Number number;
    if (test == MATCHES)
        return matches(condition->wanted.at, column);
    if (!is_numeric(test))
        return is_equal(columns, column, condition) == (test == EQUAL);
    if (!log_columns_number(columns, column, &number))
        return false;
    double value = number_value(&number);
    return value < condition->value   ? test == BELOW || test == AT_MOST
           : value > condition->value ? test == ABOVE || test == AT_LEAST
                                      : test == AT_MOST || test == AT_LEAST;
}

bool filter_fits_column(Filter *filter, int column) {
    const Condition *conditions = BUFFER_ITEMS(filter->conditions, Condition);
    bool has_choices = false, is_chosen = false;
    for (int i = 0; i < BUFFER_COUNT(filter->conditions, Condition); i++) {
        if (conditions[i].column != column)
            continue;
        if (conditions[i].test == EQUAL || conditions[i].test == MATCHES) {
            has_choices = true;
            is_chosen = is_chosen || holds(&filter->columns, &conditions[i]);
        } else if (!holds(&filter->columns, &conditions[i])) {
            return false;
        }
    }
    return is_chosen || !has_choices;
}

bool filter_fits(Filter *filter) {
    for (int i = 0; filter->conditions.len && i < log_columns_count(&filter->columns); i++)
        if (!filter_fits_column(filter, i))
            return false;
    return true;
}

bool filter_fits_source(Filter *filter, Span source) {
    log_columns_read_source(&filter->columns, source);
    for (int i = 0; i < log_columns_count(&filter->columns); i++)
        if (log_columns_at(&filter->columns, i)->is_of_source && !filter_fits_column(filter, i))
            return false;
    return true;
}

bool filter_fits_all_of_source(Filter *filter, Span source) {
    const Condition *conditions = BUFFER_ITEMS(filter->conditions, Condition);
    bool fits = filter_fits_source(filter, source);
    for (int i = 0; i < BUFFER_COUNT(filter->conditions, Condition); i++)
        fits &= log_columns_at(&filter->columns, conditions[i].column)->is_of_source;
    return fits;
}
