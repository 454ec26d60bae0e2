#include "pipeline/detect/labels.h"

#include "pipeline/detect/ids.h"
#include "pipeline/map/claim.h"

static bool holds_anything(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    return survey->profiles[column].filled;
}

bool holds_marks(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    int marks = 0, others = 0;
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++) {
        bool is_a_mark = mark_of_word(profile->values[i], &reading->options);
        marks += is_a_mark ? profile->counts[i] : 0;
        others += !is_a_mark && profile->counts[i] * 6 > profile->filled;
    }
    return marks * 4 >= profile->filled * 3 && marks && !others;
}

/* With no name, marks are known by taking turns, or by both being in each game. */
static bool holds_nameless_marks(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    const Columns *id = &reading->roles[ROLE_GAME];
    if (!(profile_is_nameless(profile) || profile->name.fit[ROLE_MOVE] ||
          profile->name.fit[ROLE_PLY]) ||
        !holds_marks(survey, reading, column) || profile->filled * 10 < survey->row_count * 7)
        return false;
    int16_t both[] = {id->first, (int16_t)column};
    return profile->changes * 2 > survey->row_count &&
                   (id->count != 1 || profile_is(profile, FORM_WHOLE))
               ? profile->changes * 10 >= survey->row_count * 6
               : id->count == 1 && !profile_is(profile, FORM_WHOLE) &&
                     survey_count_different(survey, &(Columns){2, both[0], 0, both}) * 10 >
                         survey_count_different(survey, id) * 17;
}

static bool holds_players(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    const Profile *profile = &survey->profiles[column];
    bool are_marks = profile->shares[FORM_LETTER] == 1 && profile->length < 2 &&
                     mark_of_letter(profile->values[0].at[0]);
    bool are_columns =
        profile->name.fit[ROLE_COL] && profile->most <= BOARD_MAX_SIDE &&
        profile_is(profile, FORM_WHOLE) &&
        survey_find(survey, &survey->given, ROLE_ROW, FIT_GOOD, holds_anything) != NO_COLUMN;
    bool are_moves = profile_is(profile, FORM_MOVES) && !profile_is(profile, FORM_WHOLE) &&
                     profile->shares[FORM_SQUARE] < 0.5;
    return !are_marks && !are_columns && !are_moves;
}

static bool holds_names(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile->filled && !is_opener(profile->values[0].at[0]) &&
           !holds_marks(survey, reading, column);
}

/* With no header and no marks: words that name a different mover on each row. */
static bool holds_nameless_movers(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    return !reading->header && !reading_has(reading, ROLE_MARK) &&
           profile->filled == survey->row_count && profile->filled &&
           !profile_is(profile, FORM_SQUARE) && !profile_is(profile, FORM_RESULT) &&
           is_letter(profile->values[0].at[0]) && profile->changes * 10 > survey->row_count * 8 &&
           profile->distinct * 3 <= survey->row_count + 3;
}

static bool holds_starters(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    bool is_a_square = profile_is(profile, FORM_WHOLE) &&
                       words_same(reading_name(reading, column), span_of("first move"));
    int naming = survey_count_naming(survey, reading, column);
    return !is_a_square &&
           (holds_marks(survey, reading, column) ||
            (naming && profile->shares[FORM_MARK] + (float)naming / (float)profile->filled > 0.75));
}

/* A keeper's mark holds for a whole game. */
static bool holds_sides(const Survey *survey, const Reading *reading, int column) {
    return holds_marks(survey, reading, column) &&
           (!reading_is_stepwise(reading) || survey_is_steady(survey, column));
}

bool holds_flags(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    return survey->profiles[column].shares[FORM_FLAG] >= 0.75;
}

/* Some value must say that an attempt was played. */
static bool says_accepted(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    int truth = profile->name.fit[NAME_ACCEPTED] > 0;
    return holds_flags(survey, reading, column) &&
           (truth_of(profile->values[0]) == truth ||
            (profile->distinct > 1 && truth_of(profile->values[1]) == truth));
}

static bool holds_results(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    return profile_is(&survey->profiles[column], FORM_RESULT);
}

/* A role goes to the column whose name fits it best, among those whose values fit. */
typedef struct {
    Role role;
    int least_fit;
    ValuesFit *values_fit;
} Rule;

/* Each line of a table is tried in turn. Its roles are taken together or not at all. */
typedef struct {
    Rule rules[3];
} Line;

static const Line OF_A_MOVE[] = {
    {{{ROLE_MARK, FIT_GOOD, holds_marks}}},
    {{{ROLE_MARK, FIT_NONE, holds_nameless_marks}}},
};
static const Line OF_A_GAME[] = {
    {{{ROLE_X, FIT_WEAK, holds_players}, {ROLE_O, FIT_WEAK, holds_players}}},
};
static const Line OF_A_KEEPER[] = {
    {{{ROLE_SIDE, FIT_GOOD, holds_sides},
      {ROLE_KEEPER, FIT_GOOD, holds_names},
      {ROLE_OPPONENT, FIT_GOOD, holds_names}}},
};
static const Line OF_A_MOVER[] = {
    {{{ROLE_PLAYER, FIT_WEAK, holds_names}}},
    {{{ROLE_PLAYER, FIT_NONE, holds_nameless_movers}}},
};
static const Line OF_THE_OUTCOME[] = {
    {{{ROLE_FIRST, FIT_GOOD, holds_starters}}},
    {{{ROLE_RESULT, FIT_BEST, holds_results}}},
};

static void apply(const Survey *survey, Reading *reading, const Line *lines, int count) {
    for (const Line *line = lines; line < lines + count; line++) {
        Reading taken = *reading;
        bool has_all = true;
        for (const Rule *rule = line->rules;
             rule < line->rules + COUNT_OF(line->rules) && rule->values_fit; rule++) {
            if (role_is_open(&taken, rule->role))
                taken.roles[rule->role] = columns_one(survey_find(
                    survey, &taken, (int)rule->role, rule->least_fit, rule->values_fit));
            has_all &= !role_is_open(&taken, rule->role);
        }
        *reading = has_all ? taken : *reading;
    }
}

void labels_find_keeper(const Survey *survey, Reading *reading) {
    if (!reading_has_any(reading, ROLE_X, ROLE_O))
        apply(survey, reading, OF_A_KEEPER, COUNT_OF(OF_A_KEEPER));
}

static bool holds_unknown_names(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile_is_nameless(profile) && survey_is_free(reading, column) &&
           profile->distinct > 1 && profile->distinct * 2 <= profile->filled + FEW_VALUES &&
           !profile_is(profile, FORM_FLAG) && !is_digit(profile->values[0].at[0]) &&
           !profile_is(profile, FORM_SQUARE) && holds_players(survey, reading, column);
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
    for (int meaning = NAME_ACCEPTED;
         meaning <= NAME_REJECTED && !reading->accepted.count && !survey->request->accepted;
         meaning++) {
        int column = survey_find(survey, reading, meaning, FIT_GOOD, says_accepted);
        const Span *values = survey_profile(survey, column)->values;
        reading->accepted = columns_one(column);
        reading->accepted_value = column == NO_COLUMN
                                      ? (Span){0}
                                      : values[truth_of(values[0]) != (meaning == NAME_ACCEPTED)];
    }
}

void labels_find(const Survey *survey, Reading *reading, int id) {
    bool is_stepwise = reading_is_stepwise(reading);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (!role_is_of_play(role))
            reading->roles[role] = survey->given.roles[role];
    if (role_is_open(reading, ROLE_GAME))
        reading->roles[ROLE_GAME] =
            id == NO_COLUMN ? ids_find_named(survey, reading) : columns_one(id);
    apply(survey, reading, OF_A_MOVE, is_stepwise ? COUNT_OF(OF_A_MOVE) : 0);
    if (is_stepwise && role_is_open(reading, ROLE_PLY))
        reading->roles[ROLE_PLY] = ids_find_ply(survey, reading);
    if (is_stepwise && reading_has_moves(reading))
        find_accepted(survey, reading);
    apply(survey, reading, OF_A_GAME,
          reading_has_any(reading, ROLE_KEEPER, ROLE_OPPONENT) ? 0 : COUNT_OF(OF_A_GAME));
    if (reading_has(reading, ROLE_X) && !survey->request->map[ROLE_X] &&
        !survey->request->map[ROLE_O] &&
        survey_of_role(survey, reading, ROLE_X)->name.fit[ROLE_X] < FIT_BEST)
        seat_players(survey, reading);
    labels_find_keeper(survey, reading);
    apply(survey, reading, OF_A_MOVER, is_stepwise ? COUNT_OF(OF_A_MOVER) : 0);
    if (!reading_has_any(reading, ROLE_X, ROLE_OPPONENT) && !reading_has(reading, ROLE_PLAYER) &&
        role_is_open(reading, ROLE_X) && role_is_open(reading, ROLE_O))
        find_players_by_mark(survey, reading);
    apply(survey, reading, OF_THE_OUTCOME, COUNT_OF(OF_THE_OUTCOME));
}
