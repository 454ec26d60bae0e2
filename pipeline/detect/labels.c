/* Gives a reading the columns that label its games and moves, as the rules choose them. */
#include "pipeline/detect/rules.h"

#include "pipeline/map/claim.h"

static void choose(const Survey *survey, Reading *reading, Role role) {
    reading->roles[role] = rules_choose(survey, reading, (int)role);
}

/* Takes all of the roles, or none. */
static void choose_together(const Survey *survey, Reading *reading, const Role *roles, int count) {
    Reading taken = *reading;
    for (int i = 0; i < count; i++) {
        choose(survey, &taken, roles[i]);
        if (role_is_open(&taken, roles[i]))
            return;
    }
    *reading = taken;
}

void labels_find_keeper(const Survey *survey, Reading *reading) {
    if (!reading_has_any(reading, ROLE_X, ROLE_O))
        choose_together(survey, reading, (Role[]){ROLE_SIDE, ROLE_KEEPER, ROLE_OPPONENT}, 3);
}

static bool holds_unknown_names(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile_is_nameless(profile) && survey_is_free(reading, column) &&
           profile->distinct > 1 && profile->distinct * 2 <= profile->filled + FEW_VALUES &&
           profile->type & (TYPE_WORD | TYPE_TEXT) && !is_digit(profile->values[0].at[0]) &&
           holds_players(survey, reading, profile);
}

/* "Gracz X" and "Gracz O", in any language, if the same names turn up under both. */
static void find_players_by_mark(const Survey *survey, Reading *reading) {
    for (int x = 0; x + 1 < survey->width; x++)
        for (int o = x + 1;
             o < survey->width && o <= x + FEW_VALUES && holds_unknown_names(survey, reading, x);
             o++)
            for (int i = 0; i < FEW_VALUES && holds_unknown_names(survey, reading, o); i++)
                if (span_equal(survey->profiles[x].values[0], survey->profiles[o].values[i]) &&
                    words_differ_by_mark(reading_name(reading, x), reading_name(reading, o))) {
                    reading->roles[ROLE_X] = columns_one(x);
                    reading->roles[ROLE_O] = columns_one(o);
                    return;
                }
}

/* Where a column gives the mark of player 1 or 2, the first is not always X. */
static void seat_players(const Survey *survey, Reading *reading) {
    const Columns seats[2] = {reading->roles[ROLE_X], reading->roles[ROLE_O]};
    for (int seat = 0; seat < 2; seat++)
        for (int column = 0; column < survey->width; column++) {
            const Profile *marks = &survey->profiles[column];
            if (!survey_is_free(reading, column) || !profile_is(marks, FORM_LETTER) ||
                !words_name_mark_of(reading_name(reading, column),
                                    reading_name(reading, seats[seat].first),
                                    reading_name(reading, seats[!seat].first)))
                continue;
            if (marks->distinct == 1 &&
                (int)mark_of_word(marks->values[0], &reading->options) == MARK_X + seat)
                return;
            reading->roles[ROLE_SIDE] = columns_one(column);
            reading->roles[ROLE_KEEPER] = seats[seat];
            reading->roles[ROLE_OPPONENT] = seats[!seat];
            reading->roles[ROLE_X] = reading->roles[ROLE_O] = (Columns){0};
            return;
        }
}

static void find_accepted(const Survey *survey, Reading *reading) {
    for (int name = NAME_ACCEPTED;
         name <= NAME_REJECTED && !reading->accepted.count && !survey->request->accepted; name++) {
        reading->accepted = rules_choose(survey, reading, name);
        const Span *values = survey_profile(survey, reading->accepted.first)->values;
        if (reading->accepted.count)
            reading->accepted_value = values[truth_of(values[0]) != (name == NAME_ACCEPTED)];
    }
}

static void find_players(const Survey *survey, Reading *reading, bool is_stepwise) {
    const Request *request = survey->request;
    if (!reading_has_any(reading, ROLE_KEEPER, ROLE_OPPONENT))
        choose_together(survey, reading, (Role[]){ROLE_X, ROLE_O}, 2);
    if (reading_has(reading, ROLE_X) && !request->map[ROLE_X] && !request->map[ROLE_O] &&
        survey_of_role(survey, reading, ROLE_X)->name.fit[ROLE_X] < FIT_BEST)
        seat_players(survey, reading);
    labels_find_keeper(survey, reading);
    if (is_stepwise)
        choose(survey, reading, ROLE_PLAYER);
    if (!reading_has_players(reading) && role_is_open(reading, ROLE_X) &&
        role_is_open(reading, ROLE_O))
        find_players_by_mark(survey, reading);
}

void labels_find(const Survey *survey, Reading *reading, int id) {
    static const Role OF_A_STEP[] = {ROLE_MARK, ROLE_PLY, ROLE_DONE};
    bool is_stepwise = reading_is_stepwise(reading);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (!role_is_of_play(role))
            reading->roles[role] = survey->given.roles[role];
    if (role_is_open(reading, ROLE_GAME)) {
        Columns named = rules_choose(survey, reading, ROLE_GAME);
        reading->roles[ROLE_GAME] = id != NO_COLUMN ? columns_one(id)
                                    : named.count   ? ids_with_series(survey, reading, named.first)
                                                    : named;
    }
    for (int i = 0; is_stepwise && i < COUNT_OF(OF_A_STEP); i++)
        choose(survey, reading, OF_A_STEP[i]);
    if (reading_has(reading, ROLE_DONE))
        choose(survey, reading, ROLE_TRUNCATED);
    if (is_stepwise && reading_has_moves(reading))
        find_accepted(survey, reading);
    find_players(survey, reading, is_stepwise);
    choose(survey, reading, ROLE_FIRST);
    /* A result that needs no code helps to judge the play. The others wait for their own stage. */
    Columns result = rules_choose(survey, reading, ROLE_RESULT);
    const Profile *profile = survey_profile(survey, result.first);
    if (result.count && profile->name.fit[ROLE_RESULT] == FIT_BEST &&
        profile_is(profile, FORM_RESULT))
        reading->roles[ROLE_RESULT] = result;
}
