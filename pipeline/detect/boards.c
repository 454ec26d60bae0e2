/* Finds the columns that hold boards: a board a field, or a column a cell. */
#include "pipeline/detect/offers.h"
#include "pipeline/detect/signs.h"

enum {
    MOST_BOARDS = 6,
    MOST_PROBED = 64,
    MOST_NEIGHBOURS = 5,
    MOST_VALUES_OF_A_CELL = 4,
    LONGEST_CELL = 7
};

bool holds_boards(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = survey_profile(survey, column);
    if (reading->options.has_marks == survey->given.options.has_marks)
        return profile->shares[FORM_BOARD] >= 0.5;
    return profile->length >= 4 &&
           signs_make_boards(survey, &reading->options, column, &(Shape){0});
}

static bool holds_boards_or_nothing(const Survey *survey, const Reading *reading, int column) {
    return !survey->profiles[column].filled || holds_boards(survey, reading, column);
}

/*
 * Offers the board in the usual marks if they will do, and else in its own. Returns whether it did.
 */
static bool offer_board(Offers *offers, Columns board) {
    const Survey *survey = offers->survey;
    Reading reading = reading_with(offers->from, ROLE_BOARD, board);
    Options ways[MOST_WAYS_TO_MARK];
    bool is_usual = board.count > 1 || holds_boards(survey, &reading, board.first);
    int count = is_usual && board.count == 1 ? 0 : signs_give_out(survey, &reading, &board, ways);
    Columns series = is_usual && board.count == 1 && !reading_is_stepwise(&reading)
                         ? survey_series(survey, offers->from, board.first, holds_boards_or_nothing)
                         : (Columns){0};
    if (series.count > 3)
        reading = reading_with(offers->from, ROLE_BOARDS, series);
    if (is_usual)
        offer(offers, &reading);
    for (int i = 0; i < count; i++) {
        reading.options = ways[i];
        offer(offers, &reading);
    }
    return is_usual || count;
}

/* How well the name says that this is the board to judge. Below 0 if the column cannot be. */
static int rank_as_board(const Reading *from, const Profile *profile) {
    const uint8_t *fit = profile->name.fit;
    int rank = fit[NAME_FINAL_BOARD] ? 3
               : fit[ROLE_BOARD]     ? 2
                                     : fit[ROLE_AFTER] || fit[ROLE_BEFORE];
    bool never_changes = profile->distinct == 1 && profile->filled > 1;
    bool is_something_else =
        !profile_is_nameless(profile) &&
        (fit[NAME_OTHER] || profile_is(profile, FORM_WHOLE) || profile_is(profile, FORM_MOVES));
    if (profile->length < (float)shape_cells(from->shape) - 1 || (never_changes && rank < 2) ||
        (is_something_else && !rank))
        return -1;
    return rank;
}

/* Offers the best-named columns of boards. Returns whether one is surely the board. */
static bool offer_fields(Offers *offers) {
    const Survey *survey = offers->survey;
    int found = 0, probed = 0;
    bool is_sure = false;
    for (int rank = 3; rank >= 0 && !found; rank--)
        for (int column = 0; column < survey->width && found < MOST_BOARDS && probed < MOST_PROBED;
             column++) {
            Columns board = columns_one(column);
            if (rank_as_board(offers->from, &survey->profiles[column]) != rank ||
                !survey_is_free(offers->from, column))
                continue;
            probed++;
            if (!offer_board(offers, board) || offers->readings.failed)
                continue;
            found += reading_has(&BUFFER_ITEMS(offers->readings, Reading)[0], ROLE_BOARDS)
                         ? MOST_BOARDS
                         : 1;
            /* With no name, two signs may be a mask, and a larger board may be a list of boards. */
            Reading sized = BUFFER_ITEMS(offers->readings,
                                         Reading)[BUFFER_COUNT(offers->readings, Reading) - 1];
            guess_options(survey, &sized);
            is_sure |= rank || (signs_count(survey, &board) == 3 &&
                                shape_equal(sized.shape, offers->from->shape));
        }
    return is_sure;
}

static bool holds_cells(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    (void)reading;
    return profile->usual <= MOST_VALUES_OF_A_CELL + (profile->filled < 30) &&
           profile->values[0].len <= LONGEST_CELL;
}

/* With a header, numbers are cells only under a series of names or very short ones. */
static bool may_be_in_a_run(const Survey *survey, const Reading *reading, int column) {
    return holds_cells(survey, reading, column) && survey_is_free(reading, column) &&
           (!profile_is(&survey->profiles[column], FORM_WHOLE) ||
            reading_name(reading, column).len <= 3);
}

static bool offer_cells(Offers *offers, Columns cells) {
    int signs = signs_count(offers->survey, &cells), written = 0;
    for (int i = 0; i < cells.count; i++)
        written += survey_profile(offers->survey, columns_at(&cells, i))->has_text;
    return signs && (written * 2 >= cells.count || signs == 3) && offer_board(offers, cells) &&
           signs == 3;
}

static int side_of_square(int cells) {
    int side = 3;
    while ((side + 1) * (side + 1) <= cells)
        side++;
    return side;
}

static bool offer_series(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    bool is_sure = false;
    for (int column = 0, probed = 0; column < survey->width && probed < MOST_PROBED; column++) {
        const Profile *profile = &survey->profiles[column];
        if (profile->place < 0 || !holds_cells(survey, from, column) ||
            (column && profile[-1].place >= 0 && profile[-1].stem == profile->stem &&
             holds_cells(survey, from, column - 1)))
            continue;
        Columns series = survey_series(survey, from, column, holds_cells);
        int side = side_of_square(series.count);
        probed++;
        if (series.count == shape_cells(from->shape) ||
            (side * side == series.count && !from->options.shape.rows))
            is_sure |= offer_cells(offers, series);
    }
    return is_sure;
}

/* Neighbours of cells may look like cells, so each stretch of the right length is offered. */
static bool offer_runs(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    bool is_sure = false;
    for (int column = 0; column < survey->width && !is_sure; column++) {
        int16_t at[BOARD_MAX_CELLS + MOST_NEIGHBOURS];
        int count = 0, wanted = shape_cells(from->shape);
        for (; column < survey->width && count < COUNT_OF(at) &&
               may_be_in_a_run(survey, from, column);
             column++)
            if (survey->profiles[column].has_text || reading_name(from, column).len ||
                survey->row_count < FEW_VALUES)
                at[count++] = (int16_t)column;
        bool is_larger = count > wanted + MOST_NEIGHBOURS && !from->options.shape.rows;
        if (count >= 2 * wanted &&
            count % wanted <= 1) /* a board, and then a flag for each square */
            is_sure |= offer_cells(offers, columns_list(survey->lists, at, wanted));
        wanted = is_larger ? side_of_square(count) * side_of_square(count) : wanted;
        for (int start = 0; wanted > 3 && count - wanted <= (is_larger ? 1 : MOST_NEIGHBOURS) &&
                            start + wanted <= count;
             start++)
            is_sure |= offer_cells(offers, columns_list(survey->lists, at + start, wanted));
    }
    return is_sure;
}

void offer_boards(Offers *offers) {
    bool is_open = !reading_has_boards(offers->from) && !offers->survey->request->map[ROLE_BOARD];
    bool is_sure = is_open && (offer_fields(offers) || offer_series(offers) ||
                               (!offers->readings.len && offer_runs(offers)));
    if (!is_sure)
        offer(offers, offers->from);
}
