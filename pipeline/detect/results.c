/* Finds the column that gives the result, and the flags and players that go with it. */
#include "pipeline/detect/conventions.h"
#include "pipeline/detect/labels.h"
#include "pipeline/detect/meanings.h"
#include "pipeline/detect/offers.h"
#include "pipeline/map/claim.h"
#include "pipeline/map/vocabulary.h"

enum { MOST_TRIED = 8, MOST_NAMELESS = 16 };

/* What it takes for a column to be read as the result. */
typedef enum { NEVER, MUST_AGREE, MUST_BE_CLEAR, SURELY } Standing;

static int fit_as_result(const Profile *profile) {
    const uint8_t *fit = profile->name.fit;
    bool is_for_a_side =
        fit[NAME_X_RESULT] || fit[NAME_O_RESULT] || fit[ROLE_X_WON] || fit[ROLE_O_WON];
    return fit[ROLE_RESULT] ? fit[ROLE_RESULT] : is_for_a_side ? FIT_WEAK : FIT_NONE;
}

static double share_understood(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = survey_profile(survey, column);
    return profile->shares[FORM_RESULT] +
           (profile->filled ? (double)survey_count_naming(survey, reading, column) / profile->filled
                            : 0);
}

/* Whether some value could only be a result: "draw" or "X wins", but not a bare X. */
static bool has_a_verdict(const Survey *survey, const Profile *profile) {
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++) {
        Claim claim = form_claim(&survey->given, profile->values[i]);
        bool is_a_tie = span_is(profile->values[i], "t") && profile->shares[FORM_LETTER] > 0;
        if (is_a_tie || (claim >= CLAIM_X && claim <= CLAIM_DRAW &&
                         !mark_of_word(profile->values[i], &survey->given.options)))
            return true;
    }
    return false;
}

/* A bare mark or name with no heading may as well be the starter, or the keeper's side. */
static Standing standing_of_bare_marks(const Offers *offers, int column) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    const Profile *profile = survey_profile(survey, column);
    const Evidence *seen = offers->evidence;
    bool is_last =
        column < 0 || span_equal(profile->values[0], survey_profile(survey, LAST_FIELD)->values[0]);
    if (profile->changes * 10 > survey->row_count * 9 && survey->row_count > FEW_VALUES)
        return NEVER;
    if (!reading_has_play(from))
        return !from->header || profile->length >= 2 ? SURELY : NEVER;
    return !from->header && is_last && !reading_is_stepwise(from) &&
                   seen->unfinished + seen->positions < seen->games / 2 + 1 &&
                   profile->changes == survey_profile(survey, LAST_FIELD)->changes
               ? SURELY
               : MUST_AGREE;
}

static Standing standing_of(const Offers *offers, const Reading *reading, int column,
                            double understood) {
    const Survey *survey = offers->survey;
    const Profile *profile = survey_profile(survey, column);
    int fit = fit_as_result(profile);
    bool is_whole = profile_is(profile, FORM_WHOLE),
         has_few = profile->filled && profile->usual <= 4;
    bool follows_the_moves =
        column == LAST_FIELD && reading->roles[ROLE_MOVES].until == -2 && has_few;
    if (fit == FIT_BEST || follows_the_moves || (fit && understood > 0.5 && !is_whole))
        return SURELY;
    if (understood > 0.75 && has_a_verdict(survey, profile) && !profile->name.fit[NAME_OTHER])
        return SURELY;
    bool has_win_words = words_have_any(profile->values[0], WINS "|" LOSSES) ||
                         words_have_any(profile->values[1], WINS "|" LOSSES);
    if (has_win_words && has_few && profile_is_nameless(profile) && !reading->header)
        return SURELY;
    if (are_positions(offers->evidence)) /* the label of a position is its value */
        return NEVER;
    if (fit)
        return has_few ? MUST_BE_CLEAR : NEVER;
    if (!profile_is_nameless(profile) || !profile->filled ||
        (reading_is_stepwise(reading) && !survey_is_steady(survey, column)))
        return NEVER;
    if (understood > 0.75 && !is_whole &&
        (profile_is(profile, FORM_LETTER) || !profile_is(profile, FORM_RESULT)))
        return standing_of_bare_marks(offers, column);
    return reading_has_play(reading) && has_few && (!is_whole || profile_is(profile, FORM_CODE))
               ? MUST_AGREE
               : NEVER;
}

typedef struct {
    int column;
    Standing standing;
    double weight;
} Choice;

/* The likeliest columns, by name first and then by form. Returns how many. */
static int rank_columns(const Offers *offers, const Reading *reading, Choice best[MOST_TRIED + 1]) {
    const Survey *survey = offers->survey;
    int count = 0, until = reading->roles[ROLE_MOVES].until;
    for (int column = until ? LAST_FIELD : 0; column < survey->width; column++) {
        const Profile *profile = survey_profile(survey, column);
        if ((column >= 0 && !survey_is_free(reading, column)) ||
            (!fit_as_result(profile) && !profile->filled))
            continue;
        double understood = share_understood(survey, reading, column);
        Choice choice = {column, standing_of(offers, reading, column, understood), 0};
        choice.weight = 100 * (int)choice.standing + 10 * (fit_as_result(profile) == FIT_BEST) +
                        4 * understood + fit_as_result(profile) +
                        2 * has_a_verdict(survey, profile) + (profile->distinct > 1);
        int to = count;
        for (; choice.standing && to && best[to - 1].weight < choice.weight; to--)
            best[to] = best[to - 1];
        best[to] = choice;
        count += choice.standing && count < MOST_TRIED;
    }
    return count;
}

/* Whether the column says something in a row where the reading's result does not. */
static bool fills_gaps(const Survey *survey, const Reading *reading, int column, bool is_a_flag) {
    for (int row = 0; row < survey->row_count; row++) {
        Span text = survey_text(survey, row, column),
             result = survey_text(survey, row, reading->roles[ROLE_RESULT].first);
        if (is_a_flag ? truth_of(text) > 0 && form_claim(reading, result) != CLAIM_DRAW
                      : !result.len && !is_blank(text))
            return true;
    }
    return false;
}

static bool may_stand_in(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    if (profile->name.fit[ROLE_RESULT] >= FIT_GOOD)
        return share_understood(survey, reading, column) > 0;
    return profile_is_nameless(profile) && profile->shares[FORM_RESULT] > 0.75 &&
           !profile_is(profile, FORM_WHOLE) && !reading_is_stepwise(reading) &&
           (has_a_verdict(survey, profile) || profile_is(profile, FORM_LETTER)) &&
           profile->filled + survey_of_role(survey, reading, ROLE_RESULT)->filled <=
               survey->row_count;
}

/* A second column may say what the first leaves empty, and a flag may say that it was a draw. */
static Reading with_companions(const Survey *survey, Reading reading) {
    int16_t first = reading.roles[ROLE_RESULT].first;
    for (int16_t column = 0; reading.roles[ROLE_RESULT].count == 1 &&
                             !survey->request->map[ROLE_RESULT] && column < survey->width;
         column++)
        if (survey_is_free(&reading, column) && may_stand_in(survey, &reading, column) &&
            fills_gaps(survey, &reading, column, false))
            reading.roles[ROLE_RESULT] = columns_list(survey->lists, (int16_t[]){first, column}, 2);
    int draw = survey_find(survey, &reading, ROLE_DRAW, FIT_GOOD, holds_flags);
    if (draw != NO_COLUMN && role_is_open(&reading, ROLE_DRAW) &&
        (!reading_has(&reading, ROLE_RESULT) || survey->profiles[draw].distinct < 2 ||
         fills_gaps(survey, &reading, draw, true)))
        reading.roles[ROLE_DRAW] = columns_one(draw);
    return reading;
}

/* Returns whether true-or-false columns for both sides' wins were found, or given. */
static bool find_flags(const Survey *survey, Reading *reading) {
    Reading flagged = *reading;
    for (Role role = ROLE_X_WON; role <= ROLE_O_WON; role++)
        if (role_is_open(&flagged, role))
            flagged.roles[role] =
                columns_one(survey_find(survey, &flagged, (int)role, FIT_GOOD, holds_flags));
    if (reading_has(&flagged, ROLE_X_WON) && reading_has(&flagged, ROLE_O_WON))
        *reading = flagged;
    if (!reading_has_any(reading, ROLE_X_WON, ROLE_O_WON))
        return false;
    *reading = with_companions(survey, *reading);
    return true;
}

static bool repeats_one_of(const Survey *survey, int winner, int x, int o) {
    int wins[3] = {0}, others = 0;
    for (int row = 0; row < survey->row_count && others * 10 <= survey->row_count; row++) {
        Span text = survey_text(survey, row, winner),
             names[] = {survey_text(survey, row, x), survey_text(survey, row, o)};
        unsigned named = names_matching(text, names);
        wins[named % 3]++;
        others += !named && form_claim(&survey->given, text) == CLAIM_UNKNOWN;
    }
    return others * 10 <= survey->row_count && (wins[1] + wins[2]) * 4 > survey->row_count &&
           ((wins[1] && wins[2]) || survey->row_count < FEW_VALUES);
}

/*
 * A field that always repeats one of two others, or says draw, is the winner. The first of those is
 * X.
 */
static void find_nameless_players(const Survey *survey, Reading *reading) {
    int words[MOST_NAMELESS], count = 0;
    for (int column = 0; column < survey->width && count < MOST_NAMELESS; column++) {
        const Profile *profile = &survey->profiles[column];
        if ((survey_is_free(reading, column) ||
             columns_have(&reading->roles[ROLE_RESULT], column)) &&
            profile->filled && !profile_is(profile, FORM_WHOLE) &&
            !profile_is(profile, FORM_LETTER))
            words[count++] = column;
    }
    for (int winner = count - 1; winner >= 0; winner--)
        for (int x = 0; x < count; x++)
            for (int o = x + 1; o < count && x != winner; o++)
                if (o != winner && !profile_is(&survey->profiles[words[x]], FORM_RESULT) &&
                    !profile_is(&survey->profiles[words[o]], FORM_RESULT) &&
                    repeats_one_of(survey, words[winner], words[x], words[o])) {
                    reading->roles[ROLE_X] = columns_one(words[x]);
                    reading->roles[ROLE_O] = columns_one(words[o]);
                    return;
                }
}

/* In 1-0, the first figure is for whichever of white and black stands first. */
static void follow_chess_scores(const Survey *survey, Reading *reading) {
    const Profile *results = survey_of_role(survey, reading, ROLE_RESULT);
    Columns x = reading->roles[ROLE_X], o = reading->roles[ROLE_O];
    bool has_scores = false;
    for (int i = 0; i < results->distinct && i < FEW_VALUES; i++)
        has_scores |= span_is_any(results->values[i], "1-0|0-1");
    if (!has_scores || !x.count || !o.count || x.first < o.first ||
        !words_have_any(reading_name(reading, x.first), BLACK) || survey->request->map[ROLE_X] ||
        survey->request->map[ROLE_O])
        return;
    const Profile *marks = survey_of_role(survey, reading, ROLE_MARK);
    bool marks_say_otherwise =
        (marks->filled && span_is_any(marks->values[0], "b|w|" BLACK "|" WHITE)) ||
        (reading_has(reading, ROLE_X_MOVES) &&
         words_have_any(reading_name(reading, reading->roles[ROLE_X_MOVES].first), BLACK));
    if (marks_say_otherwise) {
        reading_add_meaning(reading, span_of("1-0"), CLAIM_O);
        reading_add_meaning(reading, span_of("0-1"), CLAIM_X);
    } else {
        reading->roles[ROLE_X] = o;
        reading->roles[ROLE_O] = x;
    }
}

static Reading with_result(const Offers *offers, Reading reading) {
    const Survey *survey = offers->survey;
    Choice choices[MOST_TRIED + 1];
    Reading unclear = reading;
    int count = rank_columns(offers, &reading, choices);
    for (const Choice *choice = choices; choice < choices + count; choice++) {
        if (choice->standing < SURELY && !reading_has_results(&unclear) &&
            find_flags(survey, &reading))
            return reading;
        Reading tried = with_companions(
            survey, reading_with(&reading, ROLE_RESULT, columns_one(choice->column)));
        Meanings meanings = meanings_find(survey, &tried);
        if (choice->standing == MUST_AGREE
                ? meanings.is_clear && meanings.agrees && meanings.tells_all
                : meanings.is_clear)
            return meanings.safe;
        if (choice->standing == SURELY && !reading_has_results(&unclear))
            unclear = meanings.safe;
        if (choice->standing == SURELY &&
            meanings.is_related) /* no other column may hide its faults */
            break;
    }
    return reading_has_results(&unclear) || !find_flags(survey, &reading) ? unclear : reading;
}

static Reading with_any_result(const Offers *offers, Reading reading) {
    if (!offers->survey->request->map[ROLE_RESULT])
        return with_result(offers, reading_with(&reading, ROLE_RESULT, (Columns){0}));
    if (!reading_has(&reading, ROLE_RESULT))
        return reading;
    reading = with_companions(offers->survey, reading);
    return meanings_find(offers->survey, &reading).safe;
}

/* Under a header that does not say which of two such players is X, only the games can. */
static bool find_players_by_winner(const Offers *offers, Reading *found) {
    Reading reading = *offers->from;
    if (reading_has_any(&reading, ROLE_X, ROLE_OPPONENT) || reading_has(&reading, ROLE_PLAYER) ||
        !role_is_open(&reading, ROLE_X) || !role_is_open(&reading, ROLE_O) ||
        (reading.header && !reading_has_play(&reading)))
        return false;
    find_nameless_players(offers->survey, &reading);
    for (int way = 0; way < 2 && reading_has(&reading, ROLE_X); way++) {
        *found = with_any_result(offers, reading);
        Evidence seen = score_reading(offers->survey, ALL_ROWS, found).evidence;
        if (reading.header
                ? seen.claims_right >= FEW_VALUES && seen.claims_wrong * 4 <= seen.claims_right
                : seen.claims > 0)
            return true;
        reading = reading_with(&reading, ROLE_X, found->roles[ROLE_O]);
        reading.roles[ROLE_O] = found->roles[ROLE_X];
    }
    return false;
}

void offer_result(Offers *offers) {
    Reading reading;
    if (!find_players_by_winner(offers, &reading))
        reading = with_any_result(offers, *offers->from);
    labels_find_keeper(offers->survey, &reading);
    follow_chess_scores(offers->survey, &reading);
    offer(offers, &reading);
}

static bool has_no_known_name(const Survey *survey) {
    for (int column = 0; column < survey->width; column++)
        if (words_are_known(&survey->profiles[column].name))
            return false;
    return true;
}

bool looks_like_results(const Survey *survey, const Reading *reading, int column,
                        Reading *with_it) {
    const Profile *profile = &survey->profiles[column];
    const uint8_t *fit = profile->name.fit;
    bool has_codes = profile->shares[FORM_CODE] + profile->shares[FORM_RESULT] > 0.75;
    bool is_a_reward =
        fit[NAME_REWARD] || (has_codes && words_have_any(reading_name(reading, column), REWARD));
    if (profile->distinct < 2 || profile->usual > 4 ||
        (!fit_as_result(profile) && !is_a_reward &&
         (!profile_is_nameless(profile) || (profile_is(profile, FORM_WHOLE) && !has_codes))))
        return false;
    /* With no names to go by, a few codes in no order, one for each game, are sign enough. */
    bool is_a_code_a_game = has_codes && profile->changes >= profile->distinct &&
                            has_no_known_name(survey) &&
                            (!reading_is_stepwise(reading) || survey_is_steady(survey, column));
    Reading tried = reading_with(reading, ROLE_RESULT, columns_one(column));
    Meanings meanings = meanings_find(survey, &tried);
    *with_it = meanings.is_related || !meanings.is_clear ? meanings.likeliest : meanings.safe;
    return is_a_reward || fit[ROLE_RESULT] >= FIT_GOOD || (has_codes && fit_as_result(profile)) ||
           is_a_code_a_game || meanings.agrees ||
           (meanings.is_related && (fit_as_result(profile) || profile->usual >= 3));
}
