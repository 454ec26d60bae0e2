/* Turns the flags into the start of a reading, and checks that they make sense together. */
#include "pipeline/detect/survey.h"

#include "ext/rules/planes.h"

#include "pipeline/base/text.h"
#include "pipeline/map/steps.h"

enum { AMBIGUOUS = NO_COLUMN - 1, MOST_PARTS_OF_A_NAME = 8 };

static int column_named(const Reading *reading, Span name) {
    static bool (*const MATCHERS[])(Span, Span) = {span_equal, span_alike, words_same};
    int64_t number = 0;
    name = span_trim(name);
    if (span_starts(name, "@") && span_whole(span_after(name, 1), &number))
        return number && number >= -MOST_FROM_THE_END && number <= RECORD_MAX_FIELDS
                   ? (int)number - (number > 0)
                   : NO_COLUMN;
    for (int i = 0; i < reading->request->dialect.constant_count; i++)
        if (span_alike(reading->request->dialect.constants[i].name, name))
            return FIRST_CONSTANT_COLUMN + i;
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
    *column = column_named(&survey->given, name);
    if (*column < AMBIGUOUS)
        return true;
    return fail(error, "%s: %s column is named '%s'; use %s", flag,
                *column == AMBIGUOUS ? "more than one" : "no", span_excerpt(name).text,
                survey->given.header ? "a name from the header, or @N for the Nth field"
                                     : "@N for the Nth field, as the log was read with no header");
}

typedef struct {
    int16_t at[3 * BOARD_MAX_CELLS];
    int count, until;
} ColumnList;

static bool add_run(const Survey *survey, Span run, ColumnList *list, Error *error) {
    const char *dots = run.len && column_named(&survey->given, run) >= AMBIGUOUS
                           ? memmem(run.at, run.len, "..", 2)
                           : NULL;
    int from = 0, to = 0;
    if (!find_column(survey, "--map", dots ? span_between(run.at, dots) : run, &from, error) ||
        !find_column(survey, "--map", dots ? span_between(dots + 2, run.at + run.len) : run, &to,
                     error))
        return false;
    if ((from < 0) != (to < 0)) {
        list->until = from < 0 ? 1 : to;
        to = from;
    }
    for (int column = from;; column += from < to ? 1 : -1) {
        if (list->count++ < COUNT_OF(list->at))
            list->at[list->count - 1] = (int16_t)column;
        if (column == to)
            return true;
    }
}

static int most_columns(Role role) {
    if (role_is_of_boards(role))
        return 3 * BOARD_MAX_CELLS;
    if (role == ROLE_GAME || role == ROLE_RESULT || role_is_of_games(role))
        return BOARD_MAX_CELLS;
    if ((role >= ROLE_X && role <= ROLE_OPPONENT) || role == ROLE_PLAYER)
        return MOST_PARTS_OF_A_NAME;
    return role >= ROLE_MARK && role <= ROLE_COL ? STEP_LOGGED_MOVES : 1;
}

static bool resolve_role(Survey *survey, Role role, Error *error) {
    Span rest = span_of(survey->given.request->map[role]);
    bool is_one_name = rest.len && column_named(&survey->given, rest) < AMBIGUOUS;
    ColumnList list;
    list.count = list.until = 0;
    while (rest.len)
        if (!add_run(survey, span_take(&rest, is_one_name ? '\0' : '+'), &list, error))
            return false;
    if (list.until && (list.until > 0 || role != ROLE_MOVES || list.count > 1))
        return fail(error,
                    "--map %s: only the moves may run from the front of a row to its end, as in "
                    "--map moves=@2..@-2",
                    role_name(role));
    if (list.count > most_columns(role))
        return fail(error, "--map %s: it names %d columns, and takes at most %d%s", role_name(role),
                    list.count, most_columns(role),
                    role == ROLE_MOVE ? "; for a column a move, use --map moves=A..B" : "");
    if (role_is_of_play(role) && list.count && list.at[0] >= FIRST_CONSTANT_COLUMN)
        return fail(error, "--map %s: a column from --set cannot hold moves or boards",
                    role_name(role));
    survey->given.roles[role] = columns_list(survey->lists, list.at, list.count);
    survey->given.roles[role].until = (int16_t)list.until;
    return true;
}

static bool check_one_shape(const Survey *survey, Error *error) {
    const Reading *reading = &survey->given;
    for (Role of_games = 0; of_games < ROLE_COUNT; of_games++)
        for (Role of_moves = 0; of_moves < ROLE_COUNT; of_moves++)
            if (role_is_of_games(of_games) && role_is_of_moves(of_moves) &&
                reading_has(reading, of_games) && reading_has(reading, of_moves))
                return fail(error,
                            "--map %s is for a log with a row a game, and --map %s for one with a "
                            "row a move; drop one of them",
                            role_name(of_games), role_name(of_moves));
    if (reading_has(reading, ROLE_BOARD) && reading_is_stepwise(reading) &&
        !survey_is_steady(survey, reading->roles[ROLE_BOARD].first))
        return fail(error, "--map board is a game's last board, but this one changes with each "
                           "move; drop one of the flags, or map it as before or after");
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

static bool check_constants(const Reading *reading, Error *error) {
    const Dialect *dialect = &reading->request->dialect;
    for (int column = 0; reading->header && column < reading->header->count; column++)
        for (int i = 0; i < dialect->constant_count; i++)
            if (span_alike(reading_name(reading, column), dialect->constants[i].name))
                return fail(error, "--set: the log has a column '%s' already; choose another name",
                            span_excerpt(dialect->constants[i].name).text);
    return true;
}

bool given_resolve(Survey *survey, Error *error) {
    Reading *reading = &survey->given;
    if (!check_constants(reading, error))
        return false;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (!resolve_role(survey, role, error))
            return false;
    Span value = span_of(reading->request->accepted);
    int accepted = NO_COLUMN;
    if (value.len && !find_column(survey, "--accepted", span_take(&value, '='), &accepted, error))
        return false;
    reading->accepted = columns_one(accepted);
    reading->accepted_value = span_trim(value);
    return check_one_shape(survey, error);
}

bool given_allows(const Survey *survey, const Reading *reading) {
    const Reading *given = &survey->given;
    const Request *request = survey->request;
    const Options *one = &given->options, *other = &reading->options;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (request->map[role] && !columns_equal(&given->roles[role], &reading->roles[role]))
            return false;
    unsigned changed = (one->base != other->base) * GIVEN_BASE |
                       (one->letters_name_rows != other->letters_name_rows ||
                        one->letters_skip_i != other->letters_skip_i) *
                           GIVEN_LETTERS |
                       (one->digits_are_pairs != other->digits_are_pairs) * GIVEN_DIGITS |
                       (one->cols_first != other->cols_first) * GIVEN_ORDER |
                       (one->from_bottom != other->from_bottom) * GIVEN_ORIGIN |
                       (one->planes_last != other->planes_last) * GIVEN_PLANES |
                       (given->view_is_movers != reading->view_is_movers) * GIVEN_VIEW;
    return !(changed & request->given) &&
           (!request->accepted || columns_equal(&given->accepted, &reading->accepted)) &&
           !(reading_has_any(reading, ROLE_BOARDS, ROLE_O_MOVES) && reading_is_stepwise(reading));
}

bool given_is_whole(const Reading *reading, Error *error) {
    if (reading->roles[ROLE_ROW].count != reading->roles[ROLE_COL].count)
        return fail(error, "a move needs both a row and a column; give --map row and --map col the "
                           "same number of columns");
    if (reading_has(reading, ROLE_X_MOVES) != reading_has(reading, ROLE_O_MOVES))
        return fail(error, "a list for each side needs both --map x_moves and --map o_moves");
    if (reading_has(reading, ROLE_REPLY) &&
        (!reading_has(reading, ROLE_BEFORE) || reading_has(reading, ROLE_AFTER)))
        return fail(error, "--map reply takes the place of --map after, and needs --map before");
    if (reading->accepted.count && !reading_has_any(reading, ROLE_PLY, ROLE_REPLY) &&
        reading_has_play(reading))
        return fail(error, "--accepted is for a log with a row an attempt, and this one has a row "
                           "a game; drop the flag");
    for (Role role = 0; role < ROLE_COUNT && !reading_has(reading, ROLE_SIZE); role++) {
        const Columns *cells = &reading->roles[role];
        int wanted = shape_cells(reading->shape);
        if (role_is_of_boards(role) && role != ROLE_BOARDS && cells->count > 1 &&
            cells->count != wanted && !planes_fit(cells->count, reading->shape))
            return fail(error,
                        "its board takes %d columns, and a %dx%d board has %d cells; %s, or name "
                        "the cells, as in --map board=@%d..@%d",
                        cells->count, reading->shape.rows, reading->shape.cols, wanted,
                        reading->request->options.shape.rows ? "correct the size"
                                                             : "give --size and --k",
                        cells->first + 1, cells->first + wanted);
    }
    return true;
}
