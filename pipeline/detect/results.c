/* Finds the column that gives the result, and the flags and players that go with it. */
#include "pipeline/detect/search.h"

#include <math.h>

#include "pipeline/base/hash.h"
#include "pipeline/map/vocabulary.h"

enum { MOST_NAMELESS = 16, MOST_VALUES = 12 };

/* The sample's finished games, by the text of their result and their verdict. */
typedef struct {
    uint64_t texts[MOST_VALUES];
    int count, games[MOST_VALUES][STATUS_DRAW + 1];
} Cross;

static bool count_game(void *context, const Entry *entry, Error *error) {
    Cross *cross = context;
    Entry unclaimed = *entry; /* so that the result cannot say who started */
    Verdict verdict;
    (void)error;
    unclaimed.claim = CLAIM_NONE;
    verdict_reach(&unclaimed, &verdict);
    /* Names differ from game to game, so they go by the side that they name. */
    uint64_t text = entry->claim >= CLAIM_X && entry->claim <= CLAIM_SECOND
                        ? entry->claim
                        : hash_of(entry->claim_text);
    int i = 0;
    while (i < cross->count && i < MOST_VALUES - 1 && cross->texts[i] != text)
        i++;
    if (verdict.is_game && status_is_result(verdict.status)) {
        cross->count += i == cross->count;
        cross->texts[i] = text;
        cross->games[i][verdict.status]++;
    }
    return true;
}

/* How a column stands to the verdicts, whatever its values mean. */
typedef struct {
    bool is_related; /* it says much of them, far beyond chance */
    bool tells_all;  /* each verdict has a value of its own */
} Relation;

static Relation relation_in(Cross cross) {
    double by_verdict[STATUS_DRAW + 1] = {0}, by_value[MOST_VALUES] = {0}, all = 0, bits = 0,
                                    most = 0;

    for (int i = 0; i < cross.count; i++)
        for (Status verdict = STATUS_X; verdict <= STATUS_DRAW; verdict++) {
            by_verdict[verdict] += cross.games[i][verdict];
            by_value[i] += cross.games[i][verdict];
            all += cross.games[i][verdict];
        }
    unsigned taken = 0;
    bool has_own_values = true;
    for (Status verdict = STATUS_X; verdict <= STATUS_DRAW; verdict++) {
        int own = 0;
        for (int i = 0; i < cross.count; i++) {
            double games = cross.games[i][verdict];
            bits += games > 0 ? games * log2(games * all / by_value[i] / by_verdict[verdict]) : 0;
            most += games > 0 ? games * log2(all / by_verdict[verdict]) : 0;
            own = games > cross.games[own][verdict] ? i : own;
        }
        if (by_verdict[verdict] > 1)
            has_own_values &=
                !(taken >> own & 1) && cross.games[own][verdict] * 3 >= by_verdict[verdict] * 2;
        taken |= (unsigned)(by_verdict[verdict] > 1) << own;
    }
    bool is_related = bits >= 1 + 2 * cross.count && bits * 4 >= most;
    return (Relation){is_related, is_related && has_own_values};
}

static Cross cross_of(const Survey *survey, const Reading *reading) {
    Cross cross = {0};
    trial_visit(survey, reading, count_game, &cross);
    return cross;
}

static Relation relation_of(const Survey *survey, const Reading *reading) {
    return relation_in(cross_of(survey, reading));
}

bool results_suggest_meanings(const Survey *survey, const Reading *reading, Flags *flags) {
    const Profile *column = survey_of_role(survey, reading, ROLE_RESULT);
    Cross cross = cross_of(survey, reading);
    Relation relation = relation_in(cross);
    int finished = 0;
    for (int i = 0; i < cross.count; i++)
        finished +=
            cross.games[i][STATUS_X] + cross.games[i][STATUS_O] + cross.games[i][STATUS_DRAW];
    for (int i = 0; i < cross.count && relation.tells_all; i++) {
        Status usual = STATUS_X;
        for (Status verdict = STATUS_O; verdict <= STATUS_DRAW; verdict++)
            usual = cross.games[i][verdict] > cross.games[i][usual] ? verdict : usual;
        int games = cross.games[i][usual];
        for (const Span *value = column->values; value < column->values + FEW_VALUES; value++)
            if (value->len && games * 30 >= finished && hash_of(*value) == cross.texts[i] &&
                !reading_find_meaning(reading, *value))
                flags_printf(flags, "result", "%.*s=%s", SPAN_ARGS(*value), status_name(usual));
    }
    return relation.is_related;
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
        return survey_share_understood(survey, reading, profile) > 0;
    return profile_is_nameless(profile) && profile->type & (TYPE_RESULT | TYPE_MARK) &&
           !reading_is_stepwise(reading) &&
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
    Columns flag = rules_choose(survey, &reading, ROLE_DRAW);
    int draw = flag.first;
    if (flag.count && role_is_open(&reading, ROLE_DRAW) &&
        (!reading_has(&reading, ROLE_RESULT) || survey->profiles[draw].distinct < 2 ||
         fills_gaps(survey, &reading, draw, true)))
        reading.roles[ROLE_DRAW] = flag;
    return reading;
}

/* Returns whether true-or-false columns for both sides' wins were found, or given. */
static bool find_flags(const Survey *survey, Reading *reading) {
    Reading flagged = *reading;
    for (Role role = ROLE_X_WON; role <= ROLE_O_WON; role++)
        flagged.roles[role] = rules_choose(survey, &flagged, (int)role);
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
        reading->meaning_count = 2;
        reading->meanings[0] = (Meaning){span_of("1-0"), CLAIM_O};
        reading->meanings[1] = (Meaning){span_of("0-1"), CLAIM_X};
    } else {
        reading->roles[ROLE_X] = o;
        reading->roles[ROLE_O] = x;
    }
}

static Candidate with_column(const Survey *survey, const Reading *reading, int column) {
    Reading tried =
        with_companions(survey, reading_with(reading, ROLE_RESULT, columns_one(column)));
    return codes_choose(survey, &tried);
}

static bool is_clear(const Evidence *seen) {
    return seen->claims && seen->claims_unknown * 4 <= seen->claims + seen->claims_unknown;
}

static bool is_a_reward(const Reading *reading, int column) {
    return words_have_any(reading_name(reading, column), REWARD);
}

/* Whether a column that only may be the result is: by its name and its code, or by the games. */
static bool is_borne_out(const Survey *survey, const Candidate *tried, const Match *match) {
    const Evidence *seen = &tried->evidence;
    bool has_no_fault = !seen->claims_wrong, fits = seen->claims_right >= 4 * seen->claims_wrong;
    if (match->fit && is_clear(seen) &&
        (fits || match->fit >= FIT_GOOD || is_a_reward(&tried->reading, match->column)))
        return true;
    Relation relation = relation_of(survey, &tried->reading);
    return relation.tells_all ||
           (relation.is_related && is_clear(seen) && (match->fit || has_no_fault));
}

static Reading with_result(const Offers *offers, Reading reading) {
    const Survey *survey = offers->survey;
    Matches matches = rules_match(survey, &reading, ROLE_RESULT);
    bool has_positions = are_positions(offers->evidence); /* the label of a position is its value */
    Reading unclear = reading;
    for (const Match *match = matches.at; match < matches.at + matches.count; match++) {
        if (match->sure == TRY_IT &&
            (has_positions || (!reading_has_results(&unclear) && find_flags(survey, &reading))))
            break;
        Candidate tried = with_column(survey, &reading, match->column);

        if (match->sure == TRY_IT && !is_borne_out(survey, &tried, match))
            continue;
        if (is_clear(&tried.evidence))
            return tried.reading;
        unclear = reading_has_results(&unclear) ? unclear : tried.reading;
        if (match->sure > TRY_IT && relation_of(survey, &tried.reading).is_related)
            break; /* no other column may hide its faults */
    }
    return reading_has_results(&unclear) || has_positions || !find_flags(survey, &reading)
               ? unclear
               : reading;
}

static Reading with_any_result(const Offers *offers, Reading reading) {
    if (!offers->survey->request->map[ROLE_RESULT])
        return with_result(offers, reading_with(&reading, ROLE_RESULT, (Columns){0}));
    if (!reading_has(&reading, ROLE_RESULT))
        return reading;
    reading = with_companions(offers->survey, reading);
    return codes_choose(offers->survey, &reading).reading;
}

/* Under a header that does not say which of two such players is X, only the games can. */
static bool find_players_by_winner(const Offers *offers, Reading *found) {
    Reading reading = *offers->from;
    if (reading_has_players(&reading) || !role_is_open(&reading, ROLE_X) ||
        !role_is_open(&reading, ROLE_O) || (reading.header && !reading_has_play(&reading)))
        return false;
    find_nameless_players(offers->survey, &reading);
    for (int way = 0; way < 2 && reading_has(&reading, ROLE_X); way++) {
        *found = with_any_result(offers, reading);
        Evidence seen = trial_on_sample(offers->survey, found);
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

int results_find_unread(const Survey *survey, const Reading *reading, Flags *meanings) {
    Matches matches = rules_match(survey, reading, ROLE_RESULT);
    for (const Match *match = matches.at; match < matches.at + matches.count; match++) {
        const Profile *profile = survey_profile(survey, match->column);
        if (!profile->changes)
            continue;
        Candidate tried = with_column(survey, reading, match->column);
        /* With no names to go by, result words or a few codes in no order are sign enough. */
        bool is_telling = profile->changes >= profile->distinct ||
                          survey_share_understood(survey, reading, profile) > 0.75;
        bool has_codes =
            is_clear(&tried.evidence) && (match->fit || (has_no_known_name(survey) && is_telling));
        if (has_codes || match->fit >= FIT_GOOD || is_a_reward(reading, match->column) ||
            relation_of(survey, &tried.reading).is_related) {
            results_suggest_meanings(survey, &tried.reading, meanings);
            return match->column;
        }
    }
    for (int column = 0; column < survey->width; column++) /* as in "points.ann" */
        if (survey_is_free(reading, column) && survey->profiles[column].type == TYPE_CODE &&
            survey->profiles[column].distinct > 1 && survey->profiles[column].most <= 3 &&
            is_a_reward(reading, column))
            return column;
    return NO_COLUMN;
}
