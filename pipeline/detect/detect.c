#include "pipeline/detect/detect.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/detect/search.h"

enum { MOST_RIVALS = 3 };

/*
 * Whether the column's values stay in `extra` too: users slice by it, or its role loses some of
 * what it says.
 */
static bool is_also_kept(const Survey *survey, const Reading *reading, Role role) {
    const Profile *profile = survey_of_role(survey, reading, role);
    bool is_plainly_named = profile->name.fit[role] >= FIT_GOOD;
    if (role == ROLE_RESULT) {
        bool is_coded =
            (reading->meaning_count || reading->request->result_count) &&
            form_claim(&(Reading){.request = &(Request){0}}, profile->values[0]) == CLAIM_UNKNOWN;
        return is_coded || (reading->header && !is_plainly_named);
    }
    if (role == ROLE_X || role == ROLE_O)
        return reading_joins(reading, role) || !is_plainly_named;
    static const bool ALWAYS[ROLE_COUNT] = {
        [ROLE_BOARDS] = true, [ROLE_FIRST] = true,    [ROLE_SIDE] = true,
        [ROLE_KEEPER] = true, [ROLE_OPPONENT] = true, [ROLE_SIZE] = true,
        [ROLE_K] = true,      [ROLE_DONE] = true,     [ROLE_TRUNCATED] = true};
    return ALWAYS[role] || reading_joins(reading, role) ||
           (role == ROLE_BOARD && reading_is_stepwise(reading));
}

static bool matters(const Detection *detection, int column) {
    const Reading *reading = &detection->reading;
    const Profile *profile = survey_profile(&detection->survey, column);
    bool is_known = words_are_known(&profile->name);
    if (!survey_is_free(reading,
                        column)) /* its values are then read or refused, but for their spelling */
        return !profile->filled ||
               (columns_have(&reading->roles[ROLE_RESULT], column) && profile->distinct <= 2);
    return is_known
               ? profile->distinct < FEW_VALUES
               : profile->distinct <= 2 && (!profile->name.fit[NAME_OTHER] || !profile->filled);
}

static void take_best(Detection *detection, int count) {
    const Survey *survey = &detection->survey;
    Candidate *best = detection_best(detection);
    int rivals = rivals_find(survey, best, count);
    detection->rivals = rivals < MOST_RIVALS ? rivals : MOST_RIVALS;
    for (Role role = 0; role < ROLE_COUNT; role++)
        best->reading.also_kept |= (uint32_t)(reading_has(&best->reading, role) &&
                                              is_also_kept(survey, &best->reading, role))
                                   << role;
    detection->reading = best->reading;
    detection->matters.len = 0;
    for (int column = 0; column < survey->width; column++)
        buffer_add_char(&detection->matters, (char)matters(detection, column));
    remark_destroy(&detection->leftover);
    doubt_leftovers(survey, best, &detection->leftover);
}

bool detect_search(Detection *detection, const Record *names, const Request *request,
                   Error *error) {
    Survey *survey = &detection->survey;
    if (!detection->sample.count && !(names && names->count))
        return fail(
            error,
            request->dialect.skip
                ? "nothing is left of it after --skip; skip fewer lines"
                : "it is empty; check that the log was written, and that this is the right file");
    survey_init(survey, &detection->sample, names, request, &detection->lists);
    if (!given_resolve(survey, error))
        return false;
    survey->given.has_index &= !reading_uses(&survey->given, 0);
    search_readings(survey, &detection->candidates);
    take_best(detection, BUFFER_COUNT(detection->candidates, Candidate));
    return true;
}

int detect_scattered_id(const Detection *detection) {
    const Evidence *seen = &detection_best(detection)->evidence;
    bool is_sound = (seen->ended + seen->final_boards) * 2 > seen->games;
    if (detection->sample.is_whole || is_sound ||
        reading_has_any(&detection->reading, ROLE_MOVES, ROLE_O_MOVES) ||
        reading_has(&detection->survey.given, ROLE_BOARD))
        return NO_COLUMN;
    return ids_find_scattered(&detection->survey, &detection->reading);
}

bool detect_weigh_rivals(Detection *detection, RecordSource *log, Error *error) {
    Candidate *best = detection_best(detection);
    if (!detection->rivals || detection->sample.is_whole)
        return true;
    for (Candidate *candidate = best; candidate <= best + detection->rivals; candidate++) {
        if (!trial_run(log, &candidate->reading, &candidate->evidence, error))
            return false;
        score_candidate(&detection->survey, candidate);
    }
    take_best(detection, detection->rivals + 1);
    return true;
}

/*
 * The rules themselves are never guessed: the log or the user must say how large the board is, and
 * what wins.
 */
static const char *missing_rules(const Detection *detection) {
    const Reading *reading = &detection->reading;
    Shape given = detection->survey.given.options.shape, taken = reading->options.shape;
    bool borrows_k = reading_has(reading, ROLE_K) && !reading->request->map[ROLE_K] &&
                     columns_equal(&reading->roles[ROLE_K], &reading->roles[ROLE_SIZE]);
    bool lacks_k =
        !given.k && (borrows_k || (!reading_has(reading, ROLE_K) &&
                                   (taken.k || taken.rows * taken.cols > CLASSIC_CELLS)));
    bool lacks_size = !given.rows && taken.rows && !reading_has_boards(reading);
    if (lacks_size && lacks_k)
        return "its games do not look like 3x3. Give the board's --size, and --k for the marks in "
               "a row that win; or --size 3x3 if they are";
    if (lacks_size)
        return "its games do not look like 3x3. Give the board's --size, or --size 3x3 if they are";
    return lacks_k ? "its games are not 3x3, and it does not say how many marks in a row win. Give "
                     "that as --k"
                   : NULL;
}

/* For a log with a header and no games yet. */
static bool names_any_play(const Survey *survey) {
    for (const Profile *column = survey->profiles; column < survey->profiles + survey->width;
         column++)
        for (Role role = ROLE_BOARD;
             role <= ROLE_MOVE && !column->name.fit[ROLE_X] && !column->name.fit[ROLE_O]; role++)
            if (column->name.fit[role] >= FIT_GOOD && role != ROLE_PLAYER && role != ROLE_MARK)
                return true;
    return false;
}

static bool has_something_to_judge(const Detection *detection) {
    const Reading *reading = &detection->reading;
    const Survey *survey = &detection->survey;
    if (!survey->row_count && names_any_play(survey))
        return true;
    const Evidence *seen = &detection_best(detection)->evidence;
    Columns play = reading_has_moves(reading) ? moves_of(reading) : boards_of(reading);
    if (play.count && !reading_has_play(&survey->given) &&
        !words_are_known(&survey_profile(survey, play.first)->name) &&
        (seen->unreadable_rows + (seen->claims ? 0 : seen->verdicts[STATUS_NONE])) * 2 >=
            seen->rows)
        return false; /* as where prose is split into words */
    bool has_unnamed_results =
        reading_has(reading, ROLE_RESULT) && !reading->request->map[ROLE_RESULT] &&
        !words_are_known(&survey_of_role(survey, reading, ROLE_RESULT)->name);
    return reading_has_play(reading) ||
           (reading_has_results(reading) && !reading_is_stepwise(reading) &&
            (!has_unnamed_results || seen->claims * 2 > seen->rows));
}

static bool refuse_for_nothing_to_judge(const Detection *detection, Remark *refusal, Error *error) {
    const Remark *leftover = &detection->leftover;
    bool has_a_lead = leftover->suggestions.len;
    remark_suggest_all(refusal, leftover);
    return fail_as(error, ERROR_NO_GAMES, "%s",
                   has_a_lead ? buffer_text(&leftover->cause)
                              : "no column holds moves, a board or a result");
}

static int first_column_of_play(const Reading *reading) {
    return (reading_has_moves(reading) ? moves_of(reading) : boards_of(reading)).first;
}

/* None of them is preferred, so they go in the order of the log's columns. */
static void order_rivals(Detection *detection) {
    Candidate *all = detection_best(detection);
    for (int i = 1; i <= detection->rivals; i++)
        for (Candidate *at = all + i;
             at > all && first_column_of_play(&at->reading) < first_column_of_play(&at[-1].reading);
             at--) {
            Candidate later = at[-1];
            at[-1] = *at;
            *at = later;
        }
}

/* Each rival is told from the others by the flags that it does not share with them. */
static void suggest_each_rival(const Detection *detection, Remark *refusal) {
    const Candidate *all = detection_best(detection);
    Shape given = detection->survey.given.options.shape;
    refusal->is_a_choice = detection->rivals;
    for (const Candidate *rival = all; rival <= all + detection->rivals; rival++) {
        Flags *flags = remark_suggest(refusal, NULL);
        Reading without_rules = rival->reading;
        without_rules.options.shape = given;
        if (columns_equal(&without_rules.roles[ROLE_K], &without_rules.roles[ROLE_SIZE]))
            without_rules.roles[ROLE_K] = detection->survey.given.roles[ROLE_K];
        reading_add_changes(&without_rules, &rival->reading, flags);
        for (const Candidate *other = all; other <= all + detection->rivals; other++)
            reading_add_changes(&other->reading, &rival->reading, flags);
    }
}

static bool refuse_to_choose(const Remark *refusal, Error *error) {
    Buffer text = {0};
    const char *last = "";
    buffer_add_text(&text, "more than one reading fits, and they give different games. Only you "
                           "can tell which is right; say it with");
    for (FlagItem flag = {0}; flags_next(BUFFER_ITEMS(refusal->suggestions, Flags), &flag);)
        if (strcmp(flag.name, last) != 0) {
            buffer_printf(&text, "%s --%s", *last ? " and" : "", flag.name);
            last = flag.name;
        }
    return fail_with(&text, error);
}

static bool may_name_players(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = survey_profile(survey, column);
    return survey_is_free(reading, column) && profile->filled &&
           !profile_is(profile, FORM_SQUARE) && !is_digit(profile->values[0].at[0]);
}

static void add_notes(Detection *detection) {
    const Survey *survey = &detection->survey;
    const Reading *reading = &detection->reading;
    Buffer *notes = &detection->notes;
    if (reading->skip && survey->request->header == HEADER_NO && !survey->request->dialect.has_skip)
        remarks_add(notes, REMARK_NOTE, 0,
                    "the lines up to %" PRId64
                    " were skipped as titles; give --skip 0 to read them",
                    reading->skip);
    if (reading->spelling == SPELLING_DIGITS &&
        !survey_of_role(survey, reading, ROLE_MOVES)->has_a_leading_zero && !reading->options.base)
        remarks_add(notes, REMARK_NOTE, 0,
                    "its moves are bare digits and no game starts with 0. Spreadsheets strip "
                    "that zero, so check that games opening on square 0 are whole");
    if (reading->header || reading_has_players(reading) || survey->request->map[ROLE_X])
        return;
    for (int field = 1; field < survey->width; field++)
        if (may_name_players(survey, reading, field - 1) &&
            may_name_players(survey, reading, field)) {
            remarks_add(notes, REMARK_NOTE, 0,
                        "with no header, the players are not known. If fields %d and %d name "
                        "them, give --map x=@%d --map o=@%d",
                        field, field + 1, field, field + 1);
            return;
        }
}

bool detect_decide(Detection *detection, Remark *refusal, Error *error) {
    if (!given_is_whole(&detection->reading, error))
        return false;
    if (!has_something_to_judge(detection))
        return refuse_for_nothing_to_judge(detection, refusal, error);
    const char *cause = missing_rules(detection);
    if (!cause && !detection->rivals) {
        add_notes(detection);
        return true;
    }
    order_rivals(detection);
    suggest_each_rival(detection, refusal);
    return cause ? fail(error, "%s", cause) : refuse_to_choose(refusal, error);
}

Detection *detection_new(void) {
    return memory_new(sizeof(Detection));
}

void detection_free(Detection *detection) {
    if (!detection)
        return;
    remarks_destroy(&detection->notes);
    buffer_destroy(&detection->matters);
    remark_destroy(&detection->leftover);
    buffer_destroy(&detection->candidates);
    column_lists_destroy(&detection->lists);
    survey_destroy(&detection->survey);
    sample_destroy(&detection->sample);
    free(detection);
}
