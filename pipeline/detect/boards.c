/* Finds the columns that hold boards: a board a field, or a column a cell. */
#include "pipeline/detect/search.h"

enum {
    MOST_BOARDS = 6,
    MOST_PROBED = 64,
    MOST_NEIGHBOURS = 5,
    MOST_VALUES_OF_A_CELL = 4,
    LONGEST_CELL = 7
};

bool holds_boards(const Survey *survey, const Reading *reading, const Profile *profile) {
    if (reading->options.has_marks == survey->given.options.has_marks)
        return profile->shares[FORM_BOARD] >= 0.5;
    return profile->length >= 4 &&
           signs_make_boards(survey, &reading->options, profile->number, &(Shape){0});
}

static bool holds_boards_or_nothing(const Survey *survey, const Reading *reading,
                                    const Profile *profile) {
    return !profile->filled || holds_boards(survey, reading, profile);
}

/*
 * Offers the board in the usual marks if they will do, and else in its own. */
static void offer_board(Offers *offers, Columns board) {
    const Survey *survey = offers->survey;
    Reading reading = reading_with(offers->from, ROLE_BOARD, board);
    Options ways[MOST_WAYS_TO_MARK];
    bool is_usual =
        board.count > 1 || holds_boards(survey, &reading, survey_profile(survey, board.first));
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
}

/* Offers the columns of boards that the best rule has. Returns whether one is surely the board. */
static bool offer_fields(Offers *offers) {
    Matches matches = rules_match(offers->survey, offers->from, ROLE_BOARD);
    for (int i = 0; i < matches.count && i < MOST_BOARDS; i++) {
        bool is_a_series = i && reading_has(BUFFER_ITEMS(offers->readings, Reading), ROLE_BOARDS);
        if (is_a_series || (matches.at->sure == BY_NAME && matches.at[i].rule != matches.at->rule))
            break;
        offer_board(offers, columns_one(matches.at[i].column));
    }
    return matches.count && matches.at->sure >= BY_FORM;
}

static bool holds_cells(const Survey *survey, const Reading *reading, const Profile *profile) {
    (void)survey, (void)reading;
    return profile->usual <= MOST_VALUES_OF_A_CELL + (profile->filled < 30) &&
           profile->values[0].len <= LONGEST_CELL && !span_has(profile->values[0], ',');
}

/* With a header, numbers are cells only under a series of names or very short ones. */
static bool may_be_in_a_run(const Survey *survey, const Reading *reading, int column) {
    return holds_cells(survey, reading, &survey->profiles[column]) &&
           survey_is_free(reading, column) &&
           (!profile_is(&survey->profiles[column], FORM_WHOLE) ||
            reading_name(reading, column).len <= 3);
}

static bool offer_cells(Offers *offers, Columns cells) {
    int signs = signs_count(offers->survey, &cells), written = 0;
    for (int i = 0; i < cells.count; i++)
        written += survey_profile(offers->survey, columns_at(&cells, i))->has_text;
    if (!signs || (written * 2 < cells.count && signs < 3))
        return false;
    offer_board(offers, cells);
    return signs == 3;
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
        if (profile->place < 0 || !holds_cells(survey, from, profile) ||
            (column && profile[-1].place >= 0 && profile[-1].stem == profile->stem &&
             holds_cells(survey, from, profile - 1)))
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

static bool holds_bits(const Profile *profile) {
    return profile->shares[FORM_FLAG] == 1 && profile->name.fit[NAME_OTHER] == FIT_NONE;
}

/* One-hot boards: a run of 0s and 1s, with two or three for each square, in either order. */
static bool offer_planes(Offers *offers) {
    const Survey *survey = offers->survey;
    int cells = shape_cells(offers->from->shape), first = 0, count = 0;
    for (int column = 0; column < survey->width; column++) {
        bool goes_on =
            holds_bits(&survey->profiles[column]) && survey_is_free(offers->from, column);
        if (!goes_on && count >= 2 * cells)
            break;
        first = goes_on ? first : column + 1;
        count = goes_on ? count + 1 : 0;
    }
    for (int way = 0; way < 4 && count >= (2 + way / 2) * cells; way++) {
        Reading reading =
            reading_with(offers->from, ROLE_BOARD, columns_run(first, (2 + way / 2) * cells));
        reading.options.planes_last = way % 2;
        offer(offers, &reading);
    }
    return count >= 2 * cells;
}

void offer_boards(Offers *offers) {
    bool is_open = !reading_has_boards(offers->from) && !offers->survey->request->map[ROLE_BOARD];
    bool is_sure =
        is_open && (offer_fields(offers) || offer_planes(offers) || offer_series(offers) ||
                    (!offers->readings.len && offer_runs(offers)));
    if (!is_sure)
        offer(offers, offers->from);
}
