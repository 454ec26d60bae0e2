#include "pipeline/detect/detect.h"

#include "pipeline/base/text.h"
#include "pipeline/detect/doubt.h"
#include "pipeline/detect/given.h"
#include "pipeline/detect/propose.h"
#include "pipeline/detect/rule.h"
#include "pipeline/detect/search.h"

enum { MOST_RIVALS = 3 };

static Candidate *best_of(const Detection *detection) {
    return BUFFER_ITEMS(detection->candidates, Candidate);
}

/* The base is a guess if the other one reads the sample alike. A reload then looks again. */
static void take_best(Detection *detection) {
    const Candidate *all = best_of(detection);
    detection->reading = all->reading;
    for (int i = 1; i < BUFFER_COUNT(detection->candidates, Candidate); i++)
        detection->reading.base_is_a_guess |=
            all[i].reading.options.base != all->reading.options.base && rule_is_near(all, &all[i]);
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
    if (!survey_init(survey, &detection->sample, names, request, &detection->pool, error) ||
        !given_resolve(survey, error))
        return false;
    survey->given.has_index &= !reading_uses(&survey->given, 0);
    if (!search_readings(survey, &detection->sample, &detection->candidates, error))
        return false;
    int rivals =
        rule_find_rivals(best_of(detection), BUFFER_COUNT(detection->candidates, Candidate));
    detection->rivals = rivals < MOST_RIVALS ? rivals : MOST_RIVALS;
    take_best(detection);
    return true;
}

static bool is_filled(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    return survey->profiles[column].distinct > 1;
}

static bool has_small_values(const Survey *survey, const Reading *reading, int column) {
    (void)reading;
    return survey->profiles[column].squares > 0.5 && survey->profiles[column].lists < 0.5;
}

int detect_scattered_id(const Detection *detection) {
    const Survey *survey = &detection->survey;
    const Reading *reading = &detection->reading, *given = &survey->given;
    const Evidence *seen = &best_of(detection)->evidence;
    bool is_sound = (seen->ended + seen->final_boards) * 2 > seen->games;
    if (detection->sample.is_whole || is_sound ||
        reading_has_any(reading, ROLE_MOVES, ROLE_O_MOVES) || reading_has(given, ROLE_BOARD))
        return NO_COLUMN;
    int id = reading_has(given, ROLE_GAME)
                 ? given->roles[ROLE_GAME].first
                 : survey_find(survey, given, ROLE_GAME, FIT_GOOD, is_filled);
    int ids[MOST_IDS];
    bool has_steps = reading_is_stepwise(reading);
    for (Role role = ROLE_PLY; role <= ROLE_ROW; role++)
        has_steps |= role != ROLE_PLAYER && role != ROLE_MARK &&
                     survey_find(survey, given, (int)role, FIT_GOOD, has_small_values) != NO_COLUMN;
    bool has_named_results =
        reading_has_results(reading) &&
        (!reading_has(reading, ROLE_RESULT) ||
         survey_profile(survey, reading->roles[ROLE_RESULT].first)->name.fit[ROLE_RESULT]);
    if (id == NO_COLUMN &&
        (has_steps || !(reading_has_play(reading) || has_named_results) || !given->header))
        id = likely_ids(survey, given, 3, ids) || likely_ids(survey, given, 1.01, ids) ? ids[0]
                                                                                       : NO_COLUMN;
    else if (!has_steps)
        return NO_COLUMN;
    return id != NO_COLUMN && survey_profile(survey, id)->changes * 5 > survey->row_count
               ? id
               : NO_COLUMN;
}

/* Tries the best and its rivals on the whole log, as a load would read them if `as_loaded`. */
static bool try_on_log(Detection *detection, RecordSource *log, bool as_loaded, Error *error) {
    for (Candidate *candidate = best_of(detection);
         candidate <= best_of(detection) + detection->rivals; candidate++) {
        Reading reading = candidate->reading;
        reading.options.first =
            !as_loaded && reading.options.first == FIRST_X ? FIRST_ANY : reading.options.first;
        if (detection->sample.is_whole ? !trial_run_sample(&detection->sample, INT32_MAX, &reading,
                                                           &candidate->evidence, error)
                                       : !log->restart(log, error) ||
                                             !trial_run(log, &reading, &candidate->evidence, error))
            return false;
        score_candidate(&detection->survey, candidate);
    }
    return true;
}

static bool refuse_with_commands(Detection *detection, RecordSource *log, const char *command,
                                 Buffer *message, Error *error) {
    if (!try_on_log(detection, log, true, error)) {
        buffer_destroy(message);
        return false;
    }
    for (int i = 0; i <= detection->rivals; i++) {
        const Candidate *candidate = &best_of(detection)[i];
        buffer_add_text(message, "\n  ");
        advice_write_command(command, &candidate->reading, message);
        buffer_add_text(message, "\n    gives ");
        advice_write_tally(&candidate->evidence, message);
    }
    return fail_with(message, error);
}

/* The rules themselves are never guessed: a user must say how large the board is, and what wins. */
static bool guesses_the_rules(const Detection *detection) {
    const Reading *reading = &detection->reading;
    Shape given = detection->survey.given.options.shape;
    return !shape_equal(reading->options.shape, given) && !(given.k && reading_has_boards(reading));
}

static bool refuse_for_nothing_to_judge(Detection *detection, Error *error) {
    Buffer message = {0};
    detection->knows_no_flags = true;
    if (!doubt_explain_unread(&detection->survey, &detection->reading, &message, NULL))
        buffer_add_text(&message, "no column holds a board (X.O...X..), moves (4 0 8, 1,1 or b2) "
                                  "or a result that can be read");
    buffer_add_text(
        &message,
        ". Name one with --map board=, moves=, move= or result=COLUMN. The columns are: ");
    survey_list_columns(&detection->survey, &message);
    fail_with(&message, error);
    error->kind = error_is_final(error) ? error->kind : ERROR_NO_GAMES;
    return false;
}

static void add_notices(Detection *detection) {
    const Survey *survey = &detection->survey;
    const Reading *reading = &detection->reading;
    const Profile *moves = survey_profile(survey, reading->roles[ROLE_MOVES].first);
    if (reading->spelling == SPELLING_DIGITS && !moves->has_a_leading_zero &&
        !reading->options.base)
        buffer_add_text(&detection->notices,
                        "its moves are bare digits and no game starts with 0. Spreadsheets strip "
                        "that zero, so check that games opening on square 0 are whole\n");
    for (int column = 0;
         !reading_has_any(reading, ROLE_X, ROLE_OPPONENT) && !reading_has(reading, ROLE_PLAYER) &&
         !survey->request->map[ROLE_X] && !reading->header && column + 1 < survey->width;
         column++) {
        bool are_words = true;
        for (int i = column; i <= column + 1; i++)
            are_words &= survey_is_free(reading, i) && survey->profiles[i].length > 0 &&
                         survey->profiles[i].squares == 0 &&
                         !is_digit(survey->profiles[i].values[0].at[0]);
        if (are_words) {
            buffer_printf(&detection->notices,
                          "with no header, the players are not known. If fields %d and %d name "
                          "them, give --map x=@%d --map o=@%d\n",
                          column + 1, column + 2, column + 1, column + 2);
            return;
        }
    }
}

bool detect_decide(Detection *detection, RecordSource *log, const char *command, bool *was_read,
                   Error *error) {
    const Reading *reading = &detection->reading;
    const Survey *survey = &detection->survey;
    Buffer message = {0};
    *was_read = detection->rivals && !detection->sample.is_whole;
    if (*was_read) {
        if (!try_on_log(detection, log, false, error))
            return false;
        detection->rivals = rule_find_rivals(best_of(detection), detection->rivals + 1);
        take_best(detection);
    }
    bool has_something = reading_has_play(reading) ||
                         (reading_has_results(reading) && !reading_is_stepwise(reading));
    if (!given_is_whole(reading, error))
        return false;
    for (int column = 0; !survey->row_count && column < survey->width;
         column++) /* a log with no games yet */
        for (Role role = ROLE_BOARD; role <= ROLE_MOVE; role++)
            has_something |= survey->profiles[column].name.fit[role] >= FIT_GOOD &&
                             role != ROLE_PLAYER && role != ROLE_MARK;
    if (!has_something)
        return refuse_for_nothing_to_judge(detection, error);
    if (guesses_the_rules(detection))
        buffer_add_text(&message,
                        "it is not of 3x3 games. Give the board's --size, and --k for the marks in "
                        "a row that win, or --size 3x3 if it is. Its games best fit:");
    else if (detection->rivals)
        buffer_add_text(&message, "more than one reading fits, and they give different games. Run "
                                  "the command that has the right one:");
    if (message.len || message.failed)
        return refuse_with_commands(detection, log, command, &message, error);
    add_notices(detection);
    return buffer_check(&detection->notices, error);
}

void detection_destroy(Detection *detection) {
    buffer_destroy(&detection->notices);
    buffer_destroy(&detection->candidates);
    column_pool_destroy(&detection->pool);
    survey_destroy(&detection->survey);
    sample_destroy(&detection->sample);
}
