#include "pipeline/map/detect/detect.h"

#include <inttypes.h>

#include "ext/rules/board_read.h"
#include "pipeline/base/text.h"
#include "pipeline/map/detect/layout.h"
#include "pipeline/map/detect/steps.h"
#include "pipeline/read/dialect.h"
#include "pipeline/read/foreign.h"

static const Role BOARD_ROLES[] = {ROLE_BOARD, ROLE_AFTER, ROLE_BEFORE};

static bool has_index(const Survey *survey) {
    const Reading *reading = survey->reading;
    const Profile *first = &survey->profiles[0];
    bool unnamed =
        reading->header && (!reading_name(reading, 0).len || first->meanings.fit[NAME_INDEX]);
    return unnamed && first->wholes && is_nearly_all(first->wholes, first->filled) &&
           !reading_uses(reading, 0);
}

/* A board that is not 3x3 shows its size, but the k has to be given, unless it ends in :k. */
static bool settle_board_shape(Survey *survey, const Columns *columns, Error *error) {
    Reading *reading = survey->reading;
    Shape shape = reading->shape, given = reading->options.shape, found;
    int other = 0, usual = 0;
    for (int i = 0; columns->count == 1 && i < survey->row_count; i++)
        if (survey_board_shape(survey->rows[i], columns->at[0], reading, &found)) {
            usual += shape_equal(found, reading->shape);
            if (!shape_equal(found, reading->shape) && !other++)
                shape = found;
        }
    if (columns->count > 1 && columns->count != shape_cells(shape)) {
        uint8_t side = 1;
        while (side * side < columns->count)
            side++;
        if (given.rows || side * side != columns->count)
            return fail(error,
                        "its board takes %d columns, and a %dx%d board has %d cells; give --size "
                        "and --k, or name the cells, as in --map board=@%d..@%d",
                        columns->count, shape.rows, shape.cols, shape_cells(shape),
                        columns->at[0] + 1, columns->at[0] + shape_cells(shape));
        shape = (Shape){side, side, given.k};
    } else if (other <= usual) {
        return true;
    }
    reading->shape = shape;
    return shape.k ||
           fail(error,
                "its boards are %dx%d; give --size %dx%d, and --k for the marks in a row that win",
                shape.rows, shape.cols, shape.rows, shape.cols);
}

static bool settle_shape(Survey *survey, Error *error) {
    const Reading *reading = survey->reading;
    if (reading->roles[ROLE_ROW].count != reading->roles[ROLE_COL].count)
        return fail(error, "a move needs both a row and a column; give --map row and --map col the "
                           "same number of columns");
    if (reading_has(reading, ROLE_X_MOVES) != reading_has(reading, ROLE_O_MOVES))
        return fail(error, "a list for each side needs both --map x_moves and --map o_moves");
    if (reading->accepted_column != NO_COLUMN && !reading->stepwise)
        return fail(error, "--accepted is for a log with a row an attempt, and this one has a row "
                           "a game; drop the flag");
    for (int i = 0; i < COUNT_OF(BOARD_ROLES); i++)
        if (reading_has(reading, BOARD_ROLES[i]) &&
            !settle_board_shape(survey, &reading->roles[BOARD_ROLES[i]], error))
            return false;
    return true;
}

static void settle_spelling(Survey *survey) {
    Reading *reading = survey->reading;
    int counts[SPELLING_DIGITS + 1] = {0}, led_by_zero = 0;
    for (Role role = ROLE_MOVES; role <= ROLE_O_MOVES; role++) {
        const Columns *columns = &reading->roles[role];
        if (columns->count != 1 || columns->at[0] >= survey->width)
            continue;
        for (Spelling spelling = SPELLING_ACTIONS; spelling <= SPELLING_DIGITS; spelling++)
            counts[spelling] += survey->profiles[columns->at[0]].spellings[spelling];
        led_by_zero += survey->profiles[columns->at[0]].led_by_zero;
    }
    for (Spelling spelling = SPELLING_ACTIONS;
         !reading->request->spelling && spelling <= SPELLING_DIGITS; spelling++)
        if (counts[spelling] > counts[reading->spelling])
            reading->spelling = spelling;
    survey->digits_lack_zeros = reading->spelling == SPELLING_DIGITS && !led_by_zero;
}

/* Says why a column that is named like a board or moves was not taken for one. */
static bool explain_misfit(const Survey *survey, int column, Buffer *out) {
    const Profile *profile = &survey->profiles[column];
    const uint8_t *fit = profile->meanings.fit;
    bool is_board = fit[ROLE_BOARD] || fit[NAME_FINAL_BOARD];
    if (!(is_board ? !reading_has_boards(survey->reading)
                   : fit[ROLE_MOVES] && !reading_has_moves(survey->reading)) ||
        !survey_is_free(survey, column) || profile->bytes < (size_t)profile->filled * 4 ||
        !profile->filled || survey->reading->request->map[is_board ? ROLE_BOARD : ROLE_MOVES] ||
        survey->reading->stepwise)
        return false;
    Why why = {"it is not a list of moves"};
    Board board;
    Span example = profile->values[0];
    for (int i = 0; is_board && i < survey->row_count; i++) {
        example = record_text(survey->rows[i], column);
        if (example.len && !board_read(example, &survey->reading->options, &board, &why))
            break;
    }
    const char *role = is_board ? "board" : "moves";
    buffer_printf(out,
                  "the column %s is not read, as it holds '%s' and %s. %sGive --map %s=%s to read "
                  "it anyway, or --map %s= to leave it out",
                  survey_name(survey, column).text, span_excerpt(example).text, why.text,
                  is_board ? "It may need --size and --k, or --marks X/O/BLANK. " : "", role,
                  survey_name(survey, column).text, role);
    return true;
}

static bool rows_outgrow_header(const Survey *survey) {
    int wider = 0;
    for (int column = survey->reading->width; survey->reading->header && column < survey->width;
         column++)
        wider = survey->profiles[column].filled > wider ? survey->profiles[column].filled : wider;
    return wider * 2 > survey->row_count;
}

static bool header_fits(const Survey *survey) {
    const Reading *reading = survey->reading;
    if (!rows_outgrow_header(survey) || reading->request->header == HEADER_YES)
        return true;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (reading->request->map[role])
            return true;
    /* Boards or moves under their own name show that the fields are in their places. */
    for (Role role = ROLE_BOARD; role <= ROLE_AFTER; role++)
        if (reading->roles[role].count == 1 &&
            survey->profiles[reading->roles[role].at[0]]
                .meanings.fit[role == ROLE_AFTER ? ROLE_BOARD : role] &&
            role != ROLE_PLY && role != ROLE_PLAYER && role != ROLE_MARK)
            return true;
    return false;
}

static bool check_something_to_judge(Survey *survey, Error *error) {
    const Reading *reading = survey->reading;
    Buffer message = {0};
    if (!header_fits(survey))
        return fail(error,
                    "its header has %d field%s and most rows have more, so the names do not fit "
                    "the columns. Quote the fields that hold the delimiter, "
                    "or leave the header out with --skip %" PRId64 " --no-header",
                    reading->width, plural(reading->width), reading->header->line);
    const Sample *sample = survey->detection->sample;
    if (!reading->header && !reading_has_play(reading) && !reading->request->map[ROLE_RESULT] &&
        !is_nearly_all(sample->usual_count, sample->count) && survey->width > 5)
        return fail(error,
                    "its rows differ in length and it has no header, so no field holds the same "
                    "thing in every row. If each row is a game's moves and then its result, "
                    "save it with the result first, or with the moves in one quoted field");
    for (int column = 0; column < survey->width && !message.len; column++)
        explain_misfit(survey, column, &message);
    if (message.len && reading_has_play(reading)) {
        survey_notice(survey, "%s", buffer_text(&message));
        message.len = 0;
    } else if (!message.len && !reading_has_play(reading) &&
               (!reading_has(reading, ROLE_RESULT) || reading->stepwise)) {
        buffer_add_text(
            &message,
            "no column holds a board (X.O...X..), moves (4 0 8, 1,1 or b2) or a result that can be "
            "read. Name one with --map board=, moves=, move= or result=COLUMN. The columns are: ");
        survey_list_columns(survey, &message);
    }
    if (message.len || message.failed)
        return trial_refuse(&message, error);
    buffer_destroy(&message);
    return true;
}

static void add_notices(Survey *survey) {
    const Reading *reading = survey->reading;
    if (survey->digits_lack_zeros && !reading->options.base)
        survey_notice(survey, "its moves are bare digits and no game starts with 0. Spreadsheets "
                              "strip that zero, so check that games opening on square 0 are whole");
    for (int column = 0;
         !reading->header && survey_wants(survey, ROLE_X) && column + 1 < survey->width; column++) {
        const Profile *pair = &survey->profiles[column];
        bool are_words = pair[0].filled && pair[1].filled && !pair[0].squares && !pair[1].squares &&
                         pair[0].values[0].len && !is_digit(pair[0].values[0].at[0]) &&
                         !pair[1].wholes;
        if (are_words && survey_is_free(survey, column) && survey_is_free(survey, column + 1)) {
            survey_notice(survey,
                          "with no header, the players are not known. If fields %d and %d name "
                          "them, give --map x=@%d --map o=@%d",
                          column + 1, column + 2, column + 1, column + 2);
            break;
        }
    }
}

static bool run_steps(Survey *survey, Error *error) {
    if (!given_resolve(survey, error))
        return false;
    survey->reading->has_index = has_index(survey);
    survey->reading->roles_are_guesses = !survey->row_count;
    if (!play_find(survey, error))
        return false;
    labels_find(survey);
    settle_spelling(survey);
    if (!check_something_to_judge(survey, error) || !settle_shape(survey, error) ||
        !numbering_settle(survey, error))
        return false;
    add_notices(survey);
    if (survey->detection->accepted_hint.len)
        survey_notice(survey, "if its bad moves are refused attempts, load with %s",
                      buffer_text(&survey->detection->accepted_hint));
    return buffer_check(&survey->detection->notices, error) &&
           buffer_check(&survey->detection->accepted_hint, error);
}

bool detect(Detection *detection, const Sample *sample, const Record *names, const Request *request,
            Referee referee, Error *error) {
    Reading *reading = &detection->reading;
    detection->sample = sample;
    *reading = (Reading){.request = request,
                         .accepted_column = NO_COLUMN,
                         .options = request->options,
                         .spelling = request->spelling,
                         .header = names,
                         .width = names ? names->count : 0};
    Why why;
    if (!options_shape(&reading->options, &reading->shape, &why))
        return fail(error, "%s; give --k", why.text);
    if (!sample->count)
        return fail(
            error,
            request->dialect.skip
                ? "nothing is left of it after --skip; skip fewer lines"
                : "it is empty; check that the log was written, and that this is the right file");
    int first = names ? 0 : layout_find(sample, reading);
    Survey survey = {.reading = reading, .referee = referee, .detection = detection};
    bool ok = survey_init(&survey, sample, first, error) && run_steps(&survey, error);
    survey_destroy(&survey);
    return ok;
}

void detection_destroy(Detection *detection) {
    buffer_destroy(&detection->notices);
    buffer_destroy(&detection->accepted_hint);
}
