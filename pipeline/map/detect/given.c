/* Turns the column names in --map and --accepted into columns. */
#include "pipeline/base/text.h"
#include "pipeline/map/detect/steps.h"
#include "pipeline/map/step.h"

enum { AMBIGUOUS = -2 };

static int column_named(const Reading *reading, Span name) {
    static bool (*const MATCHERS[])(Span, Span) = {span_equal, span_alike, synonyms_same_words};
    int64_t number = 0;
    name = span_trim(name);
    if (span_starts(name, "@") && span_whole(span_after(name, 1), &number))
        return number >= 1 && number <= RECORD_MAX_FIELDS ? (int)number - 1 : NO_COLUMN;
    int found = NO_COLUMN;
    int matchers = COUNT_OF(MATCHERS) - (span_has(name, '+') || span_count(name, '.') > 1);
    for (int i = 0; i < matchers && found == NO_COLUMN && name.len && reading->header; i++)
        for (int column = 0; column < reading->header->count; column++)
            if (MATCHERS[i](reading_name(reading, column), name))
                found = found == NO_COLUMN ? column : AMBIGUOUS;
    return found;
}

static bool find_column(const Survey *survey, const char *flag, Span name, int *column,
                        Error *error) {
    *column = column_named(survey->reading, name);
    if (*column >= 0)
        return true;
    Buffer message = {0};
    buffer_printf(&message, "%s: %s column is named '%s'; use ", flag,
                  *column == AMBIGUOUS ? "more than one" : "no", span_excerpt(name).text);
    buffer_add_text(&message,
                    survey->reading->header
                        ? "@N for the Nth field, or one of: "
                        : "@N for the Nth field, as the log was read with no header. It has: ");
    survey_list_columns(survey, &message);
    return trial_refuse(&message, error);
}

static bool add_run(Survey *survey, Role role, Span run, Error *error) {
    const char *dots =
        run.len && column_named(survey->reading, run) < 0 ? memmem(run.at, run.len, "..", 2) : NULL;
    int from = 0, to = 0;
    if (!find_column(survey, "--map", dots ? span_between(run.at, dots) : run, &from, error) ||
        !find_column(survey, "--map", dots ? span_between(dots + 2, run.at + run.len) : run, &to,
                     error))
        return false;
    for (int column = from; column != to; column += from < to ? 1 : -1)
        survey_give(survey, role, column);
    survey_give(survey, role, to);
    return true;
}

static bool resolve_role(Survey *survey, Role role, Error *error) {
    Span rest = span_of(survey->reading->request->map[role]);
    if (rest.len && column_named(survey->reading, rest) >= 0)
        return add_run(survey, role, rest, error);
    while (rest.len)
        if (!add_run(survey, role, span_take(&rest, '+'), error))
            return false;
    int count = survey->reading->roles[role].count;
    bool is_single = role == ROLE_X || role == ROLE_O || role == ROLE_FIRST || role == ROLE_PLY;
    int most = is_single                                 ? 1
               : role >= ROLE_PLAYER && role <= ROLE_COL ? STEP_MAX_MOVES
                                                         : BOARD_MAX_CELLS;
    return count <= most ||
           fail(error, "--map %s: it names %d columns, and takes at most %d%s", role_name(role),
                count, most,
                role == ROLE_MOVE ? "; for a column a move, use --map moves=A..B" : "");
}

static bool check_one_shape(const Reading *reading, Error *error) {
    for (Role of_games = 0; of_games < ROLE_COUNT; of_games++)
        for (Role of_moves = 0; of_moves < ROLE_COUNT; of_moves++)
            if (role_is_of_games(of_games) && role_is_of_moves(of_moves) &&
                reading_has(reading, of_games) && reading_has(reading, of_moves))
                return fail(error,
                            "--map %s is for a log with a row a game, and --map %s for one with a "
                            "row a move; drop one of them%s",
                            role_name(of_games), role_name(of_moves),
                            of_games == ROLE_BOARD ? ", or map the board as before or after" : "");
    if (reading_has(reading, ROLE_MOVE) &&
        (reading_has(reading, ROLE_ROW) || reading_has(reading, ROLE_COL)))
        return fail(error, "--map move and --map row or col both give the move; drop one of them");
    if (reading_has(reading, ROLE_MOVES) &&
        (reading_has(reading, ROLE_X_MOVES) || reading_has(reading, ROLE_O_MOVES)))
        return fail(
            error,
            "--map moves and --map x_moves or o_moves both give the moves; drop one of them");
    return true;
}

bool given_resolve(Survey *survey, Error *error) {
    Reading *reading = survey->reading;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (!resolve_role(survey, role, error))
            return false;
    Span value = span_of(reading->request->accepted);
    if (value.len && !find_column(survey, "--accepted", span_take(&value, '='),
                                  &reading->accepted_column, error))
        return false;
    reading->accepted_value = span_trim(value);
    return check_one_shape(reading, error);
}
