/* Proposes where the moves are in a log with a row a game. */
#include "pipeline/detect/propose.h"

enum { MOST_LISTS = 6, FEWEST_MOVES = 5, MOST_NEIGHBOURS = 2 };

static bool wants_moves(const Offers *offers) {
    return !reading_has_moves(offers->from) && !reading_is_stepwise(offers->from);
}

/* Short games pass for single squares, but a column of only those is a count. */
static bool holds_lists(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    bool is_named = profile->name.fit[ROLE_MOVES] || profile->name.fit[ROLE_X_MOVES] ||
                    profile->name.fit[ROLE_O_MOVES];
    if (!is_named)
        return profile->lists > 0.5 &&
               (!profile->name.fit[NAME_OTHER] && !profile->name.fit[ROLE_GAME]);
    return (profile->lists >= 0.2 || (profile->wholes < 0.5 && profile->squares > 0.5)) &&
           profile->lists + profile->squares > 0.4 &&
           (profile->wholes < 0.5 || !holds_boards(survey, reading, column));
}

static Reading with_list(const Survey *survey, const Reading *from, Role role, int column) {
    Reading reading = reading_with(from, role, columns_one(column));
    reading.spelling = reading.spelling ? reading.spelling : survey->profiles[column].spelling;
    return reading;
}

void propose_list(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    int found = 0;
    for (int fit = FIT_BEST; wants_moves(offers) && fit >= FIT_NONE; fit--)
        for (int column = 0; column < survey->width && found < MOST_LISTS; column++) {
            if (survey->profiles[column].name.fit[ROLE_MOVES] != fit ||
                !survey_is_free(from, column) || !holds_lists(survey, from, column))
                continue;
            Reading reading = with_list(survey, from, ROLE_MOVES, column);
            offer(offers, &reading);
            offers->is_sure |= fit == FIT_BEST && (survey->profiles[column].lists > 0.5 ||
                                                   survey->profiles[column].wholes < 0.5);
            found++;
        }
}

void propose_sides(Offers *offers) {
    const Survey *survey = offers->survey;
    Reading reading = *offers->from;
    for (Role role = ROLE_X_MOVES; role <= ROLE_O_MOVES && !reading_has(&reading, ROLE_MOVES);
         role++) {
        int column = reading_has(&reading, role)
                         ? reading.roles[role].first
                         : survey_find(survey, &reading, (int)role, FIT_GOOD, holds_lists);
        /* Two moves are too few to show that they are a list, but the other side's do. */
        for (int other = 0; column == NO_COLUMN && role == ROLE_O_MOVES && other < survey->width;
             other++)
            if (survey->profiles[other].name.fit[role] && survey->profiles[other].length > 1 &&
                survey_is_free(&reading, other))
                column = other;
        if (column == NO_COLUMN)
            return;
        reading = reading_has(&reading, role) ? reading : with_list(survey, &reading, role, column);
    }
    offer(offers, &reading);
}

static bool holds_squares(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    (void)reading;
    return profile->length == 0 || (profile->squares > 0.6 && profile->lists < 0.5);
}

/* Cells pass for squares too, but have only three values between them. */
static bool has_many_squares(const Survey *survey, const Columns *columns) {
    for (int i = 0; i < columns->count; i++) {
        const Profile *profile = survey_profile(survey, columns_at(columns, i));
        if (profile->length > 0 && (profile->wholes < 0.5 || profile->most > 2) &&
            (profile->distinct > 1 || survey->row_count < 5 || i))
            return true;
    }
    return false;
}

static void offer_move_columns(Offers *offers, Columns columns) {
    Reading reading = reading_with(offers->from, ROLE_MOVES, columns);
    if (has_many_squares(offers->survey, &columns) &&
        survey_profile(offers->survey, columns.first)->length > 0)
        offer(offers, &reading);
}

/* A numbered series; or else a run, less an id before it and a count or a result after it. */
void propose_move_columns(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    int found = 0;
    for (int column = 0, tried = 0; wants_moves(offers) && column < survey->width && tried < 16;
         column++) {
        if (survey->profiles[column].place < 0 || survey->profiles[column].length == 0 ||
            !holds_squares(survey, from, column))
            continue;
        Columns series = series_from(survey, from, column, holds_squares);
        tried++;
        found += series.count >= 3;
        if (series.count >= 3)
            offer_move_columns(offers, series);
    }
    for (int column = 0; wants_moves(offers) && !found && column < survey->width; column++) {
        int first = column;
        while (column < survey->width && holds_squares(survey, from, column) &&
               survey_is_free(from, column) && !survey->profiles[column].name.fit[NAME_OTHER])
            column++;
        int count = column - first < BOARD_MAX_CELLS ? column - first : BOARD_MAX_CELLS;
        for (int before = 0; before <= MOST_NEIGHBOURS; before++)
            for (int after = 0; after <= MOST_NEIGHBOURS && count - before - after >= FEWEST_MOVES;
                 after++, found = 1)
                offer_move_columns(offers, columns_run(first + before, count - before - after));
    }
}

/* Rows of different lengths: a field a move, and then perhaps the result and something more. */
void propose_moves_to_the_end(Offers *offers) {
    const Survey *survey = offers->survey;
    const Profile *last = survey_profile(survey, LAST_FIELD);
    int first = 0, usual = 0;
    while (usual < survey->width && survey->profiles[usual].filled * 10 > survey->row_count * 9)
        usual++;
    bool lengths_differ = usual >= FEWEST_MOVES - 1 && usual < survey->width;
    while (first < usual &&
           (survey->profiles[first].squares < 0.9 || survey->profiles[first].lists > 0.5))
        first++;
    for (int start = first;
         wants_moves(offers) && lengths_differ && start <= first + 1 && start + 3 < usual; start++)
        for (int16_t until = -2;
             until >= -3 && (last->squares < 0.9 || last->wholes > 0.9 || last->results > 0.5);
             until--) {
            Reading reading =
                reading_with(offers->from, ROLE_MOVES, (Columns){1, (int16_t)start, until, NULL});
            if (reading_has(&reading, ROLE_RESULT) && reading.roles[ROLE_RESULT].first >= start)
                reading.roles[ROLE_RESULT] =
                    columns_one(until + 1); /* its name stood over the moves */
            if (role_is_open(survey, &reading, ROLE_RESULT) && until == -2 && last->results > 0.5)
                reading.roles[ROLE_RESULT] = columns_one(LAST_FIELD);
            if (!reading_has_boards(&reading))
                offer(offers, &reading);
        }
}
