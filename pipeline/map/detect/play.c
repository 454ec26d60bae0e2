/* Finds the boards and moves, and with them whether a row is a game or a move. */
#include "pipeline/base/dict.h"
#include "pipeline/map/detect/steps.h"
#include "pipeline/map/row.h"

static const Profile *profile_of(const Survey *survey, int column) {
    return &survey->profiles[column];
}

static bool holds_boards(const Survey *survey, int column) {
    const Profile *profile = profile_of(survey, column);
    return is_most(profile->boards, profile->filled) || !survey->row_count;
}

static bool holds_lists(const Survey *survey, int column) {
    const Profile *profile = profile_of(survey, column);
    bool is_a_count = profile->wholes - profile->spellings[SPELLING_DIGITS] > 4 * profile->lists;
    bool lists = profile->lists && !is_a_count &&
                 is_most(profile->lists + profile->squares + profile->unplayed, profile->filled);
    return (lists && !is_most(profile->boards, profile->filled + 1)) || !survey->row_count;
}

static bool holds_squares(const Survey *survey, int column) {
    const Profile *profile = profile_of(survey, column);
    return (is_most(profile->squares, profile->filled - profile->unplayed) &&
            !is_most(profile->boards, profile->filled)) ||
           !survey->row_count;
}

static bool holds_coordinates(const Survey *survey, int column) {
    const Profile *profile = profile_of(survey, column);
    bool letters =
        profile->filled && profile->bytes == (size_t)profile->filled && !profile->letters;
    return is_most(profile->wholes, profile->filled - profile->unplayed) || letters ||
           !survey->row_count;
}

static bool holds_marks(const Survey *survey, int column) {
    const Profile *profile = profile_of(survey, column);
    return profile->marks && is_nearly_all(profile->marks, profile->filled - profile->unplayed);
}

static bool holds_names(const Survey *survey, int column) {
    return profile_of(survey, column)->filled && !holds_marks(survey, column);
}

/* How rows relate to the row before them in the same game, or to the row above if there is no id.
 */
typedef struct {
    int pairs, rises, falls;
} Trend;

typedef bool (*Measure)(const Survey *survey, const Record *row, int column, int64_t *value);

static Trend trend_of(const Survey *survey, int id_column, Measure measure, int column) {
    Trend trend = {0};
    Dict last = DICT_OF(int64_t);
    for (int i = 0; i < survey->row_count; i++) {
        int64_t value = 0;
        if (!measure(survey, survey->rows[i], column, &value))
            continue;
        int known = last.count;
        int64_t *before = dict_put(
            &last, id_column == NO_COLUMN ? (Span){0} : record_text(survey->rows[i], id_column));
        if (!before) {
            survey->detection->notices.failed = true;
            break;
        }
        if (last.count == known) {
            trend.pairs++;
            trend.rises += value == *before + 1;
            trend.falls += value == *before - 1;
        }
        *before = value;
    }
    dict_destroy(&last);
    return trend;
}

static bool number_in(const Survey *survey, const Record *row, int column, int64_t *value) {
    (void)survey;
    return span_whole(record_text(row, column), value);
}

static int id_column(const Survey *survey) {
    const Columns *ids = &survey->reading->roles[ROLE_GAME];
    return ids->count                        ? ids->at[ids->count - 1]
           : survey_wants(survey, ROLE_GAME) ? labels_find_game(survey)
                                             : NO_COLUMN;
}

/* The id column, unless it only numbers the rows. */
static int shared_id_column(const Survey *survey) {
    int column = id_column(survey);
    for (int i = 1; column != NO_COLUMN && i < survey->row_count; i++)
        for (int back = 1; back <= i; back++)
            if (span_equal(record_text(survey->rows[i], column),
                           record_text(survey->rows[i - back], column)))
                return column;
    return NO_COLUMN;
}

static bool counts_moves(const Survey *survey, int column) {
    const Profile *profile = profile_of(survey, column);
    if (!is_most(profile->wholes, profile->filled))
        return !survey->row_count;
    int ids = id_column(survey) == NO_COLUMN ||
                      profile_of(survey, id_column(survey))->meanings.fit[ROLE_GAME] == FIT_WEAK
                  ? shared_id_column(survey)
                  : id_column(survey);
    Trend trend = trend_of(survey, ids, number_in, column);
    bool is_a_mark = profile->distinct <= 2 && trend.falls && trend.pairs > 2;
    return !is_a_mark && (trend.rises + trend.falls) * 3 >= trend.pairs;
}

static bool holds_moves_not_counts(const Survey *survey, int column) {
    Trend trend = trend_of(survey, NO_COLUMN, number_in, column);
    return holds_squares(survey, column) && !is_most(trend.rises, trend.pairs);
}

/* Whether most boards are the one before them with one more mark. */
static bool boards_grow(const Survey *survey, const Columns *columns, int ids) {
    Reading reading = *survey->reading;
    reading.roles[ROLE_BOARD] = *columns;
    Row row = {.reading = &reading};
    Board boards[2];
    int pairs = 0, grown = 0, last = -1;
    for (int i = 0, now = 0; i < survey->row_count; i++) {
        row_start(&row, survey->rows[i]);
        if (!row_board(&row, ROLE_BOARD, &reading.options, &boards[now]))
            continue;
        if (last >= 0 && (ids == NO_COLUMN || span_equal(record_text(survey->rows[last], ids),
                                                         record_text(row.record, ids)))) {
            pairs++;
            grown += shape_equal(boards[0].shape, boards[1].shape) &&
                     board_added_square(&boards[!now], boards[now].cells) >= 0;
        }
        last = i;
        now = !now;
    }
    return grown * 2 > pairs;
}

static bool marks_in(const Survey *survey, const Record *record, int column, int64_t *value) {
    (void)column;
    Row row = {.reading = survey->reading};
    Board board;
    row_start(&row, record);
    if (!row_board(&row, ROLE_BOARD, &survey->reading->options, &board))
        return false;
    *value = 0;
    for (int square = 0; square < shape_cells(board.shape); square++)
        *value += board.cells[square] != MARK_NONE;
    return true;
}

static void give_named(Survey *survey, Role role, int least_fit, ContentTest bears_out) {
    if (survey_wants(survey, role))
        survey_give(survey, role, survey_find(survey, (int)role, least_fit, bears_out));
}

/* Gives two roles their columns only if both have one. */
static void give_both(Survey *survey, Role one, int one_meaning, Role other, int other_meaning,
                      ContentTest bears_out) {
    int a = survey_find(survey, one_meaning, FIT_GOOD, bears_out),
        b = survey_find(survey, other_meaning, FIT_GOOD, bears_out);
    const Request *request = survey->reading->request;
    if (a != NO_COLUMN && b != NO_COLUMN && !request->map[one] && !request->map[other]) {
        survey_give(survey, one, a);
        survey_give(survey, other, b);
    }
}

static void find_step_moves(Survey *survey) {
    const Reading *reading = survey->reading;
    if (reading_has(reading, ROLE_MOVE))
        return;
    if (reading_has(reading, ROLE_ROW) || reading_has(reading, ROLE_COL)) {
        give_named(survey, ROLE_ROW, FIT_GOOD, holds_coordinates);
        give_named(survey, ROLE_COL, FIT_GOOD, holds_coordinates);
        return;
    }
    give_both(survey, ROLE_ROW, ROLE_ROW, ROLE_COL, ROLE_COL, holds_coordinates);
    if (!reading_has_moves(reading)) {
        give_both(survey, ROLE_ROW, NAME_X_ROW, ROLE_COL, NAME_X_COL, holds_coordinates);
        give_both(survey, ROLE_ROW, NAME_O_ROW, ROLE_COL, NAME_O_COL, holds_coordinates);
    }
    if (!reading_has_moves(reading))
        give_both(survey, ROLE_ROW, NAME_DOWN, ROLE_COL, NAME_ACROSS, holds_coordinates);
    if (!reading_has_moves(reading))
        give_both(survey, ROLE_MOVE, NAME_X_MOVE, ROLE_MOVE, NAME_O_MOVE, holds_squares);
    if (!reading_has_moves(reading))
        give_named(survey, ROLE_MOVE, FIT_WEAK, holds_moves_not_counts);
    if (!reading_has_moves(reading))
        give_named(survey, ROLE_MOVE, FIT_GOOD, holds_squares);
}

static void find_game_moves(Survey *survey) {
    const Reading *reading = survey->reading;
    if (reading_has(reading, ROLE_X_MOVES) || reading_has(reading, ROLE_O_MOVES)) {
        give_named(survey, ROLE_X_MOVES, FIT_GOOD, holds_lists);
        give_named(survey, ROLE_O_MOVES, FIT_GOOD, holds_lists);
        return;
    }
    give_named(survey, ROLE_MOVES, FIT_GOOD, holds_lists);
    if (!reading_has(reading, ROLE_MOVES) && survey->row_count)
        give_both(survey, ROLE_X_MOVES, ROLE_X_MOVES, ROLE_O_MOVES, ROLE_O_MOVES, holds_lists);
}

/* A list of moves under no known name: the column whose games most often end at their last move. */
static bool find_unnamed_list(Survey *survey, Error *error) {
    int best = NO_COLUMN, best_score = 0;
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = profile_of(survey, column);
        if (!is_most(profile->lists, profile->filled) || !holds_lists(survey, column) ||
            !survey_is_free(survey, column))
            continue;
        Reading reading = trial_reading_of(survey, ROLE_MOVES, &(Columns){1, {(int16_t)column}});
        Evidence evidence;
        if (!trial_run_bases(survey, &reading, &evidence, error))
            return false;
        bool legal = !reading.header && !profile->wholes && !evidence.illegal &&
                     !evidence.unreadable && evidence.moves > 2 * evidence.games;
        int score = evidence.ended * 3 >= evidence.games ? 1 + evidence.ended : legal;
        best = score > best_score ? column : best;
        best_score = score > best_score ? score : best_score;
    }
    survey_give(survey, ROLE_MOVES, best);
    return true;
}

/* Puts the log's board, whichever shape it will prove to have, in the `board` role. */
static bool find_board(Survey *survey, bool by_content_too, Error *error) {
    Columns *board = &survey->reading->roles[ROLE_BOARD];
    int final = survey->reading->stepwise
                    ? NO_COLUMN
                    : survey_find(survey, NAME_FINAL_BOARD, FIT_GOOD, holds_boards);
    survey_give(survey, ROLE_BOARD,
                final != NO_COLUMN ? final
                                   : survey_find(survey, ROLE_BOARD, FIT_GOOD, holds_boards));
    if (!board->count && !series_find_cells(survey, board, error))
        return false;
    for (int column = 0;
         by_content_too && !board->count && survey->row_count && column < survey->width; column++)
        if (holds_boards(survey, column) && survey_is_free(survey, column) &&
            !(profile_of(survey, column)->wholes &&
              profile_of(survey, column)->meanings.fit[ROLE_GAME]))
            survey_give(survey, ROLE_BOARD, column);
    return true;
}

static bool find_games(Survey *survey, Error *error) {
    Reading *reading = survey->reading;
    find_game_moves(survey);
    bool unnamed = !reading->header || !reading_has_moves(reading);
    if (survey_wants(survey, ROLE_BOARD) && !find_board(survey, unnamed, error))
        return false;
    if (survey_wants(survey, ROLE_MOVES) && !reading_has_moves(reading) &&
        !series_find_moves(survey, error))
        return false;
    return !survey_wants(survey, ROLE_MOVES) || reading_has_moves(reading) ||
           find_unnamed_list(survey, error);
}

static bool find_steps(Survey *survey, Error *error) {
    Reading *reading = survey->reading;
    reading->stepwise = true;
    find_step_moves(survey);
    give_named(survey, ROLE_PLY, FIT_WEAK, counts_moves);
    give_named(survey, ROLE_MARK, FIT_GOOD, holds_marks);
    give_named(survey, ROLE_PLAYER, FIT_WEAK, holds_names);
    give_named(survey, ROLE_BEFORE, FIT_GOOD, holds_boards);
    give_named(survey, ROLE_AFTER, FIT_GOOD, holds_boards);
    Role open = survey_wants(survey, ROLE_AFTER) ? ROLE_AFTER : ROLE_BEFORE;
    if (survey_wants(survey, open) && !reading->request->map[ROLE_BOARD]) {
        if (!find_board(survey, !reading_has_play(reading), error))
            return false;
        reading->roles[open] = reading->roles[ROLE_BOARD];
        reading->roles[ROLE_BOARD].count = 0;
    }
    if (!reading_has(reading, ROLE_PLY) || reading->request->map[ROLE_PLY])
        return true;
    int ply = reading->roles[ROLE_PLY].at[0];
    Trend trend = trend_of(survey, shared_id_column(survey), number_in, ply);
    return trend.falls <= trend.rises + 1 ||
           fail(error,
                "its rows run backwards by %s, the last move first; sort the log by game and move, "
                "or give --map ply= to take the rows as they stand",
                survey_name(survey, ply).text);
}

/* With roles of neither shape given: tries a row a game, and sees whether the rows tell otherwise.
 */
static bool rows_are_moves(Survey *survey, bool *stepwise, Error *error) {
    Reading *reading = survey->reading;
    if (!find_games(survey, error))
        return false;
    bool has_lists = reading_has_moves(reading), has_board = reading_has(reading, ROLE_BOARD);
    int ids = shared_id_column(survey);
    int ply = survey_wants(survey, ROLE_PLY) ? survey_find(survey, ROLE_PLY, FIT_GOOD, counts_moves)
                                             : NO_COLUMN;
    Trend plies = ply == NO_COLUMN ? (Trend){0} : trend_of(survey, ids, number_in, ply);
    Trend marks = has_board && ids != NO_COLUMN ? trend_of(survey, ids, marks_in, 0) : (Trend){0};
    bool grows =
        has_board && (boards_grow(survey, &reading->roles[ROLE_BOARD], ids) ||
                      (is_most(marks.rises, marks.pairs) && marks.pairs * 2 > survey->row_count));
    bool has_own_ids = ids == NO_COLUMN && id_column(survey) != NO_COLUMN &&
                       profile_of(survey, id_column(survey))->meanings.fit[ROLE_GAME] != FIT_WEAK;
    bool counted = is_most(plies.rises + plies.falls, plies.pairs) && !has_own_ids;
    bool has_both_boards = survey_find(survey, ROLE_AFTER, FIT_GOOD, holds_boards) != NO_COLUMN ||
                           survey_find(survey, ROLE_BEFORE, FIT_GOOD, holds_boards) != NO_COLUMN;
    Reading as_games = *reading;
    for (Role role = ROLE_BOARD; role <= ROLE_O_MOVES; role++)
        reading->roles[role].count =
            role == ROLE_BOARD || reading->roles[role].count > 1 ? reading->roles[role].count : 0;
    find_step_moves(survey);
    bool has_move = reading_has(reading, ROLE_MOVE) || reading_has(reading, ROLE_ROW);
    *reading = as_games;
    if (has_lists)
        *stepwise = has_move && counted && (ids != NO_COLUMN || grows);
    else if (has_board)
        *stepwise = (grows && !has_own_ids) || counted ||
                    (has_move &&
                     (has_both_boards || ids != NO_COLUMN || (has_own_ids && ply != NO_COLUMN)));
    else
        *stepwise = has_move || has_both_boards;
    return true;
}

bool play_find(Survey *survey, Error *error) {
    Reading *reading = survey->reading;
    bool of_games = false, of_moves = reading->accepted_column != NO_COLUMN;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        of_games |= role_is_of_games(role) && reading_has(reading, role);
        of_moves |= role_is_of_moves(role) && reading_has(reading, role);
    }
    if (of_games)
        return find_games(survey, error);
    if (!of_moves && !rows_are_moves(survey, &of_moves, error))
        return false;
    if (!of_moves)
        return true;
    for (Role role = ROLE_BOARD; role <= ROLE_O_MOVES; role++)
        reading->roles[role].count = 0;
    if (!find_steps(survey, error))
        return false;
    int ids = id_column(survey);
    if (survey_wants(survey, ROLE_GAME) && ids != NO_COLUMN &&
        (profile_of(survey, ids)->meanings.fit[ROLE_GAME] != FIT_WEAK ||
         shared_id_column(survey) != NO_COLUMN))
        survey_give(survey, ROLE_GAME, ids);
    return true;
}
