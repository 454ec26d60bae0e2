/* Finds what labels a game: its id, its players, who started, and the result. */
#include "pipeline/map/detect/steps.h"
#include "pipeline/map/row.h"

static bool holds_ids(const Survey *survey, int column) {
    const Profile *profile = &survey->profiles[column];
    bool names_the_pastime =
        profile->distinct == 1 && profile->filled > 1 && span_starts(profile->values[0], "tic");
    bool is_play = is_most(profile->boards, profile->filled) && !profile->wholes;
    return !survey->row_count || (profile->filled && !names_the_pastime && !is_play);
}

int labels_find_game(const Survey *survey) {
    return survey_find(survey, ROLE_GAME, FIT_WEAK, holds_ids);
}

static bool holds_players(const Survey *survey, int column) {
    const Profile *profile = &survey->profiles[column];
    return !profile->filled || !(profile->letters == profile->filled ||
                                 (is_most(profile->lists, profile->filled) && !profile->wholes));
}

static bool holds_an_o(const Survey *survey, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile->letters && (profile->distinct > 1 || span_is(profile->values[0], "o"));
}

static void find_players(Survey *survey) {
    int x = survey_find(survey, ROLE_X, FIT_WEAK, holds_players),
        o = survey_find(survey, ROLE_O, FIT_WEAK, holds_players);
    bool wants_x = survey_wants(survey, ROLE_X), wants_o = survey_wants(survey, ROLE_O);
    if ((wants_x && x == NO_COLUMN) || (wants_o && o == NO_COLUMN)) {
        if (survey_find(survey, NAME_COLOUR, FIT_GOOD, holds_players) != NO_COLUMN)
            survey_notice(survey,
                          "black and white do not say who is X, so the players are not read; give "
                          "--map x=COLUMN for the one who starts, and --map o=COLUMN");
        return;
    }
    int marks = survey_find(survey, NAME_SEAT_MARK, FIT_GOOD, holds_an_o);
    if (wants_x && marks != NO_COLUMN && survey->profiles[x].meanings.fit[ROLE_X] < FIT_BEST) {
        survey_notice(survey,
                      "%s shows that %s does not always play X, so the players are not read; --map "
                      "x and --map o need a column each",
                      survey_name(survey, marks).text, survey_name(survey, x).text);
        return;
    }
    survey_give(survey, ROLE_X, wants_x ? x : NO_COLUMN);
    survey_give(survey, ROLE_O, wants_o ? o : NO_COLUMN);
}

static bool names_a_player(const Survey *survey, const Record *record, int column) {
    Row row = {.reading = survey->reading, .record = record};
    Span text = record_text(record, column);
    return text.len &&
           (span_alike(text, row_text(&row, ROLE_X)) || span_alike(text, row_text(&row, ROLE_O)) ||
            span_alike(text, row_text(&row, ROLE_PLAYER)));
}

static int rows_naming_a_player(const Survey *survey, int column) {
    int count = 0;
    for (int i = 0; i < survey->row_count; i++)
        count += names_a_player(survey, survey->rows[i], column);
    return count;
}

static bool holds_starters(const Survey *survey, int column) {
    const Profile *profile = &survey->profiles[column];
    int known = profile->letters + rows_naming_a_player(survey, column);
    return known && is_nearly_all(known, profile->filled);
}

/* Rows whose result is understood, less those that say there is none. */
static int understood(const Survey *survey, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile->results - profile->unplayed + rows_naming_a_player(survey, column);
}

static bool holds_results(const Survey *survey, int column) {
    const Profile *profile = &survey->profiles[column];
    int fit = profile->meanings.fit[ROLE_RESULT];
    if (fit == FIT_BEST || is_most(understood(survey, column), profile->filled - profile->unplayed))
        return true;
    Span name = reading_name(survey->reading, column);
    return profile->filled && profile->distinct <= 4 && reading_has_play(survey->reading) &&
           (fit == FIT_GOOD || span_is_any(name, "class|label|target"));
}

static bool fills_gaps_of(const Survey *survey, int column, int first) {
    for (int i = 0; i < survey->row_count; i++)
        if (!record_text(survey->rows[i], first).len && record_text(survey->rows[i], column).len)
            return is_most(understood(survey, column), survey->profiles[column].filled) ||
                   survey->profiles[column].results;
    return false;
}

static void find_named_results(Survey *survey) {
    int best = NO_COLUMN, best_score = -1;
    for (int column = 0; column < survey->width; column++) {
        int fit = survey->profiles[column].meanings.fit[ROLE_RESULT];
        if (!fit || !survey_is_free(survey, column) || !holds_results(survey, column))
            continue;
        int score = 4 * (understood(survey, column) > 0 ? understood(survey, column) : 0) + fit;
        best = score > best_score ? column : best;
        best_score = score > best_score ? score : best_score;
    }
    survey_give(survey, ROLE_RESULT, best);
    for (int column = 0; best != NO_COLUMN && column < survey->width; column++)
        if (survey->profiles[column].meanings.fit[ROLE_RESULT] >= FIT_GOOD &&
            survey_is_free(survey, column) && fills_gaps_of(survey, column, best))
            survey_give(survey, ROLE_RESULT, column);
}

/* With no name to go by: a column of known results, or in a log with no header the last few-valued
 * one. */
static void find_unnamed_result(Survey *survey) {
    int best = NO_COLUMN, last = survey->reading->width - 1;
    while (last > 0 && !survey->profiles[last].filled)
        last--;
    bool headless = !survey->reading->header;
    for (int column = 0; column < survey->width; column++) {
        const Profile *profile = &survey->profiles[column];
        if (!survey_is_free(survey, column) || !profile->filled)
            continue;
        bool more_than_marks =
            profile->results - profile->unplayed > profile->letters; /* not just whose turn it is */
        bool known =
            is_nearly_all(profile->results, profile->filled) &&
            (more_than_marks || (headless && profile->letters && !survey->reading->stepwise));
        bool few_valued =
            profile->distinct <= 6 && profile->distinct < profile->filled && !profile->letters;
        if (known || (best == NO_COLUMN && headless && few_valued &&
                      (column == last || more_than_marks) && reading_has_play(survey->reading)))
            best = column;
    }
    if (headless || reading_has_play(survey->reading))
        survey_give(survey, ROLE_RESULT, best);
}

static bool results_are_names(const Survey *survey) {
    const Columns *columns = &survey->reading->roles[ROLE_RESULT];
    const Profile *profile =
        &survey->profiles[columns->count && columns->at[0] < survey->width ? columns->at[0]
                                                                           : survey->width];
    int named = columns->count ? rows_naming_a_player(survey, columns->at[0]) : 0;
    if (profile->wholes) /* 1 and 2 may as well mean X and O */
        return named * 2 > profile->filled && profile->distinct > 3;
    return named && profile->results < profile->filled &&
           is_most(named, profile->filled - profile->results);
}

static void note_decimals(Survey *survey, Role role) {
    const Columns *columns = &survey->reading->roles[role];
    for (int i = 0; i < columns->count && columns->at[i] < survey->width; i++) {
        const Profile *profile = &survey->profiles[columns->at[i]];
        survey->reading->as_decimals[role] |=
            profile->decimals && profile->wholes == profile->filled;
    }
}

void labels_find(Survey *survey) {
    Reading *reading = survey->reading;
    if (survey_wants(survey, ROLE_GAME) && !reading->stepwise)
        survey_give(survey, ROLE_GAME, labels_find_game(survey));
    find_players(survey);
    if (survey_wants(survey, ROLE_FIRST))
        survey_give(survey, ROLE_FIRST, survey_find(survey, ROLE_FIRST, FIT_GOOD, holds_starters));
    if (survey_wants(survey, ROLE_RESULT))
        find_named_results(survey);
    if (survey_wants(survey, ROLE_RESULT))
        find_unnamed_result(survey);
    reading->results_are_names = results_are_names(survey);
    static const Role LABELS[] = {ROLE_GAME, ROLE_X, ROLE_O, ROLE_FIRST, ROLE_PLAYER};
    for (int i = 0; i < COUNT_OF(LABELS); i++)
        note_decimals(survey, LABELS[i]);
}
