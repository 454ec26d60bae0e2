#include "pipeline/ask/filter.h"

#include <math.h>
#include <stdlib.h>

#include "pipeline/ask/extra.h"
#include "pipeline/ask/log_columns.h"
#include "pipeline/base/text.h"

typedef enum { UNEQUAL, AT_MOST, AT_LEAST, BELOW, ABOVE, EQUAL, MATCHES, OPERATORS } Operator;

static const char *const SIGNS[OPERATORS] = {"!=", "<=", ">=", "<", ">", "=", "~"};

typedef struct {
    int column;
    Operator test;
    Span wanted; /* it runs to the end of a C string, but for padding */
    double number;
} Condition;

void filter_destroy(Filter *filter) {
    for (int i = 0; i < filter_column_count(filter); i++) {
        buffer_destroy(&filter_column(filter, i)->name);
        buffer_destroy(&filter_column(filter, i)->json_name);
        buffer_destroy(&filter_column(filter, i)->room);
    }
    buffer_destroy(&filter->columns);
    buffer_destroy(&filter->conditions);
    dict_destroy(&filter->events);
    buffer_destroy(&filter->event_names);
}

bool filter_number(Span text, double *number) {
    char digits[64], *end = digits;
    text = span_trim(text);
    if (!text.len || text.len >= sizeof digits)
        return false;
    memcpy(digits, text.at, text.len);
    digits[text.len] = '\0';
    *number = strtod(digits, &end);
    return end == digits + text.len && isfinite(*number) && !strpbrk(digits, "xX");
}

static Span key_of(const FilterColumn *column) {
    return (Span){column->json_name.data + 1, column->json_name.len - 2};
}

static bool read_events(Filter *filter, Error *error) {
    if (filter->events.value_size)
        return true;
    filter->events = DICT_OF(Slice);
    Query events = query_start(filter->db, SQL_SOURCE_EVENTS, NO_VALUES);
    while (query_next(&events)) {
        Slice *event = dict_put(&filter->events, query_span(&events, 0));
        filter->event_names.failed |= !event;
        if (event)
            *event = buffer_keep(&filter->event_names, query_span(&events, 1));
    }
    return query_end(&events, error) && buffer_check(&filter->event_names, error);
}

/* Sets all but the names of a new column. */
static bool find_origin(Filter *filter, FilterColumn *column, Error *error) {
    const char *name = buffer_text(&column->name);
    if (strcmp(name, "source") == 0) {
        column->origin = COLUMN_SOURCE;
        return true;
    }
    if (!read_events(filter, error) ||
        !log_columns_find(filter->db, span_of(name), key_of(column), &column->is_logged,
                          &column->varies, error))
        return false;
    if (strcmp(name, "event") == 0 && filter->events.count)
        column->origin = COLUMN_EVENT;
    else if (strcmp(name, "mark") == 0 && !column->is_logged)
        column->origin = COLUMN_MARK;
    else if (strcmp(name, "shape") == 0 && !column->is_logged)
        column->origin = COLUMN_SHAPE;
    column->varies |= column->origin == COLUMN_MARK;
    return true;
}

bool filter_find_column(Filter *filter, Span name, int *number, Error *error) {
    name = span_trim(name);
    for (*number = filter_column_count(filter) - 1; *number >= 0; --*number)
        if (span_equal(buffer_span(&filter_column(filter, *number)->name), name))
            return true;
    FilterColumn column = {.origin = COLUMN_OF_LOG};
    buffer_add_span(&column.name, name);
    text_add_json(&column.json_name, name);
    bool ok = buffer_check(&column.name, error) && buffer_check(&column.json_name, error) &&
              find_origin(filter, &column, error);
    if (ok && (column.is_logged || column.origin != COLUMN_OF_LOG) &&
        buffer_room(&filter->columns, sizeof column)) {
        *number = filter_column_count(filter);
        buffer_add(&filter->columns, &column, sizeof column);
        return true;
    }
    buffer_destroy(&column.name);
    buffer_destroy(&column.json_name);
    return ok && buffer_check(&filter->columns, error);
}

static bool refuse_column(const Filter *filter, Span name, Error *error) {
    Buffer names = {0};
    if (log_columns_list(filter->db, &names, error))
        error_set(error, 0,
                  "there is no column '%s'; the columns are: source%s%s, shape, and in accuracy "
                  "and mistakes, mark. A column that has a role, such as the players or the "
                  "result, is not among them",
                  span_excerpt(name).text, filter->events.count ? ", event" : "",
                  buffer_text(&names));
    buffer_destroy(&names);
    return false;
}

bool filter_add_column(Filter *filter, Span name, int *column, Error *error) {
    return filter_find_column(filter, name, column, error) &&
           (*column >= 0 || refuse_column(filter, name, error));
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

/*
 * A column's name may hold a sign, as in p<0.05=yes, so the first sign that ends a name is taken.
 */
bool filter_add_condition(Filter *filter, const char *text, Error *error) {
    Condition condition = {.column = -1};
    const char *first_sign = NULL;
    for (const char *at = text; *at && condition.column < 0; at++) {
        condition.test = operator_at(at);
        if (condition.test == OPERATORS)
            continue;
        first_sign = first_sign ? first_sign : at;
        condition.wanted = span_trim(span_of(at + strlen(SIGNS[condition.test])));
        if (!filter_find_column(filter, span_between(text, at), &condition.column, error))
            return false;
    }
    if (!first_sign)
        return fail(error,
                    "--where %s: write COLUMN=VALUE, as in --where round=3, or use one of != < <= "
                    "> >= ~ and put it in quotes, as in --where 'round>3'",
                    text);
    if (condition.column < 0)
        return refuse_column(filter, span_trim(span_between(text, first_sign)), error);
    if (is_numeric(condition.test) && !filter_number(condition.wanted, &condition.number))
        return fail(error,
                    "--where %s: %s compares numbers, and '%s' is not one; for text use = or ~",
                    text, SIGNS[condition.test], span_excerpt(condition.wanted).text);
    buffer_add(&filter->conditions, &condition, sizeof condition);
    return buffer_check(&filter->conditions, error);
}

static void read_from(FilterColumn *column, Span extra) {
    column->value = extra_unescape(extra_find(extra, key_of(column)), &column->room);
}

static Span event_of(const Filter *filter, Span source) {
    int number = dict_find(&filter->events, source);
    if (number < 0)
        return (Span){0};
    return buffer_slice(&filter->event_names, *(const Slice *)dict_value(&filter->events, number));
}

void filter_read_game(const Filter *filter, Span source, Span shape, Span extra) {
    for (int i = 0; i < filter_column_count(filter); i++) {
        FilterColumn *column = filter_column(filter, i);
        column->value = column->origin == COLUMN_SOURCE  ? source
                        : column->origin == COLUMN_EVENT ? event_of(filter, source)
                        : column->origin == COLUMN_SHAPE ? shape
                                                         : (Span){0};
        column->is_of_source =
            column->origin == COLUMN_SOURCE ||
            (column->origin == COLUMN_EVENT && (column->value.len || !column->is_logged));
        if (column->is_logged && !column->is_of_source)
            read_from(column, extra);
    }
}

void filter_read_move(const Filter *filter, Mark mark, Span extra) {
    for (int i = 0; i < filter_column_count(filter); i++) {
        FilterColumn *column = filter_column(filter, i);
        if (column->origin == COLUMN_MARK)
            column->value = (Span){mark == MARK_X ? "X" : "O", 1};
        else if (column->varies && !column->is_of_source)
            read_from(column, extra);
    }
}

static bool matches(const char *pattern, FilterColumn *column) {
    if (!column->value.len || column->value.at != column->room.data) {
        column->room.len = 0;
        buffer_add_span(&column->room, column->value);
        column->value = buffer_span(&column->room);
    }
    return sqlite3_strglob(pattern, buffer_text(&column->room)) == 0;
}

static bool holds(const Filter *filter, const Condition *condition) {
    FilterColumn *column = filter_column(filter, condition->column);
    Operator test = condition->test;
    double number = 0;
    if (test == MATCHES)
        return matches(condition->wanted.at, column);
    if (!is_numeric(test))
        return span_equal(column->value, condition->wanted) == (test == EQUAL);
    if (!filter_number(column->value, &number))
        return false;
    return number < condition->number   ? test == BELOW || test == AT_MOST
           : number > condition->number ? test == ABOVE || test == AT_LEAST
                                        : test == AT_MOST || test == AT_LEAST;
}

static bool column_fits(const Filter *filter, int column) {
    const Condition *conditions = BUFFER_ITEMS(filter->conditions, Condition);
    bool has_choices = false, is_chosen = false;
    for (int i = 0; i < BUFFER_COUNT(filter->conditions, Condition); i++) {
        if (conditions[i].column != column)
            continue;
        if (conditions[i].test == EQUAL || conditions[i].test == MATCHES) {
            has_choices = true;
            is_chosen = is_chosen || holds(filter, &conditions[i]);
        } else if (!holds(filter, &conditions[i])) {
            return false;
        }
    }
    return is_chosen || !has_choices;
}

bool filter_fits(const Filter *filter) {
    for (int i = 0; i < filter_column_count(filter); i++)
        if (!column_fits(filter, i))
            return false;
    return true;
}

bool filter_fits_source(const Filter *filter, Span source) {
    filter_read_game(filter, source, (Span){0}, (Span){0});
    for (int i = 0; i < filter_column_count(filter); i++)
        if (filter_column(filter, i)->is_of_source && !column_fits(filter, i))
            return false;
    return true;
}

bool filter_fits_all_of_source(const Filter *filter, Span source) {
    const Condition *conditions = BUFFER_ITEMS(filter->conditions, Condition);
    bool fits = filter_fits_source(filter, source);
    for (int i = 0; i < BUFFER_COUNT(filter->conditions, Condition); i++)
        fits &= filter_column(filter, conditions[i].column)->is_of_source;
    return fits;
}

bool filter_check(const Filter *filter, Error *error) {
    for (int i = 0; i < filter_column_count(filter); i++)
        if (!buffer_check(&filter_column(filter, i)->room, error))
            return false;
    return true;
}
