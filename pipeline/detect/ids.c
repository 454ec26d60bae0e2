/* Finds which rows belong to one game, and their order: the id and the move number. */
#include "pipeline/detect/rules.h"

#include "pipeline/base/dict.h"

enum { GAMES_UNDER_ONE_ID = 5 };

bool holds_ids(const Survey *survey, const Reading *reading, const Profile *profile) {
    bool is_stepwise = reading_is_stepwise(reading);
    /* Ignore an id that has only one value, unless the log may be one game. */
    if (profile->distinct == 1)
        return !span_starts(profile->values[0], "tic") &&
               profile->filled <
                   GAMES_UNDER_ONE_ID * (is_stepwise ? shape_cells(reading->shape) : 1);
    bool numbers_the_rows = is_stepwise && profile->name.fit[ROLE_GAME] == FIT_WEAK &&
                            profile->as_ids == survey->row_count;

    return !survey->row_count || (profile->filled && !numbers_the_rows);
}

Columns ids_with_series(const Survey *survey, const Reading *reading, int id) {
    int16_t both[] = {NO_COLUMN, (int16_t)id};
    int most = survey->profiles[id].as_ids + survey->profiles[id].as_ids / 4;
    for (int16_t column = 0; column < survey->width && survey->profiles[id].distinct > 1;
         column++) {
        if (!survey->profiles[column].name.fit[NAME_SERIES] || column == id ||
            !survey_is_free(reading, column))
            continue;
        int pairs =
            survey_count_different(survey, &(Columns){2, column, 0, (int16_t[]){column, both[1]}});
        if (pairs > most && (reading_is_stepwise(reading) ? pairs * 3 <= survey->row_count
                                                          : pairs * 10 >= survey->row_count * 9)) {
            both[0] = column;
            most = pairs;
        }
    }
    return both[0] == NO_COLUMN ? columns_one(id) : columns_list(survey->lists, both, 2);
}

int ids_find_likely(const Survey *survey, const Reading *reading, double fewest_rows_a_game,
                    int columns[MOST_IDS]) {
    int weights[MOST_IDS], found = 0;
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = &survey->profiles[column];
        int ids = profile->as_ids;
        if (ids < 2 || profile->filled * 10 < survey->row_count * 9 ||
            (ids == 2 && profile->changes > 1) || ids * fewest_rows_a_game > survey->row_count ||
            ids * 4 * shape_cells(reading->shape) < survey->row_count ||
            !survey_is_free(reading, column) || profile->type == TYPE_RESULT ||
            !(profile_is_nameless(profile) || profile->name.fit[NAME_SERIES] ||
              profile->name.fit[ROLE_GAME]))
            continue;
        bool comes_in_runs = profile->changes * 4 < ids * 5;
        int weight = ids * (comes_in_runs ? 8 : 1), to = found;
        for (; to && weights[to - 1] < weight; to--)
            if (to < MOST_IDS) {
                weights[to] = weights[to - 1];
                columns[to] = columns[to - 1];
            }
        if (to < MOST_IDS) {
            weights[to] = weight;
            columns[to] = column;
        }
        found += found < MOST_IDS;
    }
    return found;
}

/* The share of rows whose number is the first, or one more than that of a row with the same id. */
static double share_counting(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    Dict numbers = DICT_OF(char);
    int counting = 0, known = 0;
    for (int pass = 0; pass < 2 && reading_has(reading, ROLE_GAME); pass++)
        for (int row = 0; row < survey->row_count; row++) {
            int64_t key[2] = {(int64_t)survey_hash(survey, &reading->roles[ROLE_GAME], row)};
            if (!span_whole(survey_text(survey, row, column), &key[1]))
                continue;
            key[1] -= pass;
            if (!pass)
                dict_add(&numbers, KEY_OF(key));
            known += pass;
            counting += pass && (key[1] < profile->least || dict_find(&numbers, KEY_OF(key)) >= 0);
        }
    dict_destroy(&numbers);
    return known ? (double)counting / known : 0;
}

static bool may_count_moves(const Survey *survey, const Profile *profile) {
    return profile_is(profile, FORM_WHOLE) && profile->distinct > (survey->row_count > 3 ? 2 : 1);
}

bool holds_plies(const Survey *survey, const Reading *reading, const Profile *profile) {
    return may_count_moves(survey, profile) &&
           (profile->rises * 3 >= profile->filled ||
            (!survey_is_steady(survey, profile->number) &&
             share_counting(survey, reading, profile->number) > 0.5));
}

bool counts_moves_unnamed(const Survey *survey, const Reading *reading, const Profile *profile) {
    return may_count_moves(survey, profile) && profile->least <= 1 && profile->most >= 4 &&
           profile->most <= 3 * (int64_t)shape_cells(reading->shape) &&
           (profile_counts_up(profile) || share_counting(survey, reading, profile->number) > 0.93);
}

int ids_find_scattered(const Survey *survey, const Reading *reading) {
    const Reading *given = &survey->given;
    Columns named = rules_choose(survey, given, ROLE_GAME);
    bool is_named =
        named.count && (reading_has(given, ROLE_GAME) ||
                        survey_profile(survey, named.first)->name.fit[ROLE_GAME] >= FIT_GOOD);
    int ids[MOST_IDS], id = is_named ? named.first : NO_COLUMN;
    bool has_steps = reading_is_stepwise(reading);
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = &survey->profiles[column];
        has_steps |= profile_is(profile, FORM_SQUARE) &&
                     (profile->name.fit[ROLE_PLY] >= FIT_GOOD ||
                      profile->name.fit[ROLE_MOVE] >= FIT_GOOD || profile->name.fit[ROLE_ROW]);
    }
    bool is_plain = given->header &&
                    (reading_has_play(reading) || reading_has_any(reading, ROLE_DRAW, ROLE_O_WON) ||
                     survey_of_role(survey, reading, ROLE_RESULT)->name.fit[ROLE_RESULT]);
    if (!has_steps && (id != NO_COLUMN || is_plain))
        return NO_COLUMN;
    if (id == NO_COLUMN &&
        (ids_find_likely(survey, given, 3, ids) || ids_find_likely(survey, given, 1.01, ids)))
        id = ids[0];
    return survey_profile(survey, id)->changes * 5 > survey->row_count ? id : NO_COLUMN;
}
