#include "pipeline/detect/doubt.h"

#include <inttypes.h>
#include <math.h>

#include "pipeline/base/text.h"
#include "pipeline/detect/propose.h"
#include "pipeline/map/row.h"

void advice_write_command(const char *command, const Reading *reading, Buffer *out) {
    Request request = *reading->request;
    Reading exact = *reading;
    request.as_given = true;
    memset(request.map, 0, sizeof request.map);
    exact.request = &request;
    buffer_add_text(out, command);
    reading_write(&exact, FLAGS_SHELL, out);
}

void advice_write_tally(const Evidence *evidence, Buffer *out) {
    static const char *const VERDICTS[STATUS_COUNT] = {
        "with no moves or board", "won by X", "won by O", "drawn", "unfinished", "illegal"};
    const char *gap = ": ";
    buffer_printf(out, "%s game%s", COUNTED(evidence->games));
    for (int i = 1; i <= STATUS_COUNT; i++) {
        int64_t count = evidence->verdicts[i % STATUS_COUNT];
        if (count)
            buffer_printf(out, "%s%s %s", gap, count_text(count).text, VERDICTS[i % STATUS_COUNT]);
        gap = count ? ", " : gap;
    }
    if (evidence->claims_wrong)
        buffer_printf(out, "; %s wrong result%s", COUNTED(evidence->claims_wrong));
    if (evidence->unreadable_rows)
        buffer_printf(out, "; %s unreadable row%s", COUNTED(evidence->unreadable_rows));
}

/*
 * Whether they are read as that; or else share their ids, or mostly lack the result that is all
 * they have.
 */
static bool rows_seem_to_be_moves(const Survey *survey, const Reading *reading,
                                  const Evidence *seen) {
    const Columns *id = &reading->roles[ROLE_GAME];
    bool has_parts = survey->rows[0]->part > 0 && reading->source_has_names;
    return reading_is_stepwise(reading) ||
           ((id->count || has_parts) &&
            survey_count_different(survey, id) * 3 < survey->row_count) ||
           (!reading_has_play(reading) &&
            survey_profile(survey, reading->roles[ROLE_RESULT].first)->filled * 4 <
                survey->row_count &&
            seen->claims * 4 < seen->games);
}

/* The role that an unread column seems to have and that the reading lacks; or ROLE_COUNT. */
static Role role_missed(const Survey *survey, const Reading *reading, const Evidence *seen,
                        int column) {
    const Profile *profile = &survey->profiles[column];
    const uint8_t *fit = profile->name.fit;
    bool is_long =
        profile->length >= CLASSIC_CELLS - 1 && profile->distinct > (survey->row_count > 1);
    bool has_positions = seen && seen->positions > seen->final_boards;
    if (!reading_has_moves(reading) && !has_positions) {
        if (is_long &&
            (fit[ROLE_MOVES] || (profile->lists > 0.8 && profile->wholes < 0.5 &&
                                 profile_is_nameless(profile) && !reading_has_boards(reading))))
            return ROLE_MOVES;
        bool is_named = fit[ROLE_MOVE] >= FIT_GOOD || fit[ROLE_ROW];
        bool may_be_squares =
            is_named || (!reading_has_boards(reading) && profile_is_nameless(profile) &&
                         profile->squares > 0.8 && seen);
        if (may_be_squares && profile->distinct > 2 && profile->rises * 2 < profile->filled &&
            (!seen || rows_seem_to_be_moves(survey, reading, seen)))
            return ROLE_MOVE;
    }
    bool is_a_board = is_long && (fit[ROLE_BOARD] || fit[NAME_FINAL_BOARD]) &&
                      (profile->distinct > FEW_VALUES || profile->distinct * 2 > profile->filled);
    bool is_a_cell = profile->place >= 0 && profile->distinct <= 3 && column + 8 < survey->width &&
                     profile->length < 4;
    for (int i = 1; is_a_cell && i < CLASSIC_CELLS; i++)
        is_a_cell =
            profile[i].place >= 0 && profile[i].stem == profile->stem && profile[i].distinct <= 3;
    return !reading_has_play(reading) && (is_a_board || is_a_cell) ? ROLE_BOARD : ROLE_COUNT;
}

static bool explain_unread(const Survey *survey, const Reading *reading, const Evidence *seen,
                           Buffer *message, Reading *mended) {
    for (int column = 0; column < survey->width && !survey->request->as_given; column++) {
        const Profile *profile = &survey->profiles[column];
        Role role = profile->filled && survey_is_free(reading, column)
                        ? role_missed(survey, reading, seen, column)
                        : ROLE_COUNT;
        if (role == ROLE_COUNT || survey->request->map[role])
            continue;
        buffer_printf(message, "the column %s looks like the %s, but is not read: it holds '%s'%s",
                      survey_name(survey, column).text, role == ROLE_BOARD ? "board" : "moves",
                      span_excerpt(profile->values[0]).text,
                      role == ROLE_BOARD ? "; it may need --size and --k, or --marks X/O/BLANK"
                                         : "");
        if (mended) {
            *mended = reading_with(reading, role, columns_one(column));
            for (Role other = ROLE_BOARD; other <= ROLE_REPLY; other++)
                if (role_is_of_games(other) != role_is_of_games(role))
                    mended->roles[other] = (Columns){0};
        }
        return true;
    }
    return false;
}

bool doubt_explain_unread(const Survey *survey, const Reading *reading, Buffer *message,
                          Reading *mended) {
    return explain_unread(survey, reading, NULL, message, mended);
}

bool doubt_errors_are_many(int64_t errors, int64_t games) {
    return errors >= 5 && errors * 4 >= games;
}

/* These go against what the names say, so they are only ever advice. */
static void propose_any_starter(Offers *offers) {
    Reading reading = *offers->from;
    reading.options.first = FIRST_ANY;
    offer(offers, &reading);
}

static void offer_without(Offers *offers, Role first, Role last) {
    Reading reading = *offers->from;
    for (Role role = first; role <= last; role++)
        reading.roles[role] = (Columns){0};
    if (reading_has_play(&reading))
        offer(offers, &reading);
}

static void propose_no_marks(Offers *offers) {
    offer_without(offers, ROLE_MARK, ROLE_MARK);
    offer_without(offers, ROLE_PLAYER, ROLE_MARK);
}

static void propose_no_boards(Offers *offers) {
    offer_without(offers, ROLE_BOARD, ROLE_BOARDS);
    offer_without(offers, ROLE_BEFORE, ROLE_REPLY);
}

static void propose_swapped_results(Offers *offers) {
    const Profile *profile = survey_profile(offers->survey, offers->from->roles[ROLE_RESULT].first);
    Reading reading = *offers->from;
    reading.meaning_count = 0;
    for (int i = 0; reading_has(&reading, ROLE_RESULT) && i < profile->distinct && i < FEW_VALUES;
         i++) {
        Claim claim = survey_claim_of(offers->from, profile->values[i]);
        bool is_for_a_side =
            reading_has(&reading, ROLE_SIDE) && !mark_of_word(profile->values[i], &reading.options);
        if (claim == CLAIM_X || claim == CLAIM_O)
            claim = (Claim)((is_for_a_side ? CLAIM_SIDE : CLAIM_X) + (claim == CLAIM_X));
        if (claim != CLAIM_UNKNOWN &&
            claim != survey_claim_of(&offers->survey->given, profile->values[i]))
            reading.meanings[reading.meaning_count++] = (Meaning){profile->values[i], claim};
    }
    offer(offers, &reading);
}

static const struct {
    Proposer *proposer;
    const char *cause;
} CAUSES[] = {
    {propose_any_starter, "O starts games, which is an error unless you give --first any"},
    {propose_base, "its squares may be numbered in another way"},
    {propose_turns, "its squares may be counted from another corner"},
    {propose_accepted, "the bad moves may be attempts that were refused"},
    {propose_marks, "the signs on its boards may stand for other marks"},
    {propose_swapped_results, "the result may name the loser, or have X and O the other way round"},
    {propose_no_marks,
     "the column taken for the mover may be something else, such as who moves next"},
    {propose_no_boards, "its boards do not follow from its moves, and may be of some other moment"},
};

/*
 * Finds the first cause that does away with most errors in the sample. Sets `*cause` to NULL if
 * none.
 */
static bool find_cause(const Detection *detection, Candidate *found, const char **cause,
                       Error *error) {
    const Sample *sample = &detection->sample;
    Candidate now = {.reading = detection->reading};
    bool ok = trial_run_sample(sample, sample->count, &now.reading, &now.evidence, error);
    *found = now;
    *cause = NULL;
    for (int i = 0; ok && i < 2 * COUNT_OF(CAUSES) && !*cause && now.evidence.errors; i++) {
        Offers offers = {.survey = &detection->survey,
                         .from = &now.reading,
                         .evidence = &now.evidence,
                         .best = &now.evidence,
                         .sample = sample};
        CAUSES[i % COUNT_OF(CAUSES)].proposer(&offers);
        ok = buffer_check(&offers.readings, error);
        for (int j = 0; ok && j < BUFFER_COUNT(offers.readings, Reading); j++) {
            Candidate tried = {.reading = BUFFER_ITEMS(offers.readings, Reading)[j]};
            tried.reading.options.first =
                i < COUNT_OF(CAUSES) ? tried.reading.options.first : FIRST_ANY;
            ok = trial_run_sample(sample, sample->count, &tried.reading, &tried.evidence, error);
            bool mends = tried.evidence.errors * 3 <= now.evidence.errors &&
                         tried.evidence.errors < found->evidence.errors &&
                         tried.evidence.verdicts[STATUS_UNFINISHED] <=
                             now.evidence.verdicts[STATUS_UNFINISHED] + now.evidence.errors / 2 +
                                 now.evidence.o_started;
            if (ok && mends) {
                *found = tried;
                *cause = CAUSES[i % COUNT_OF(CAUSES)].cause;
            }
        }
        buffer_destroy(&offers.readings);
    }
    return ok;
}

/*
 * Errors that outnumber sound games by this much in one stretch are no accident, in a log so long.
 */
static bool has_a_bad_stretch(const Suspicion *suspicion) {
    return (double)suspicion->most_lead >= 4 + log2((double)suspicion->games + 1) &&
           suspicion->most_line;
}

static bool explain_errors(const Detection *detection, const Suspicion *suspicion,
                           Candidate *advice, Buffer *message, int64_t *line, Error *error) {
    const char *cause = NULL;
    if (!find_cause(detection, advice, &cause, error))
        return false;
    bool starts_late = has_a_bad_stretch(suspicion) &&
                       suspicion->most_lead * 2 > suspicion->errors &&
                       suspicion->errors * 4 < suspicion->games * 3;
    *line = starts_late && !cause ? suspicion->most_line : suspicion->first_line;
    buffer_printf(message, "it has %s error%s in %s game%s", COUNTED(suspicion->errors),
                  COUNTED(suspicion->stored));
    if (cause)
        buffer_printf(message, ": %s", cause);
    else if (starts_late)
        buffer_printf(message,
                      ", most of them in a stretch from line %" PRId64
                      ". Two logs may have been joined that number their squares, or order their "
                      "columns, in different ways; if so, split it and load each part",
                      *line);
    else
        buffer_printf(
            message,
            ", and no other reading that was tried mends them. If they are not true faults, %s",
            advice->evidence.claims_wrong * 2 > advice->evidence.errors
                ? "the result, the players or who started are misread"
                : "a column or the rules (--size, --k) are misread");
    return true;
}

/* Rows that carry on the row above; or that share an id, and mostly give no result or no end. */
static bool rows_are_parts_of_games(const Detection *detection, const Evidence *seen) {
    const Reading *reading = &detection->reading;
    const Columns *id = &reading->roles[ROLE_GAME];
    if (seen->continued * 2 > seen->games + 1)
        return true;
    bool lack_ends = reading_has(reading, ROLE_MOVES)
                         ? seen->unfinished * 2 > seen->games
                         : !reading_has_play(reading) && seen->claims * 2 <= seen->games;
    return lack_ends && id->count == 1 && seen->games > 3 &&
           survey_profile(&detection->survey, id->first)->changes * 3 <
               detection->survey.row_count * 2;
}

static bool unnamed_moves_never_end(const Detection *detection, const Evidence *seen) {
    const Reading *reading = &detection->reading;
    const Survey *survey = &detection->survey;
    return reading_has(reading, ROLE_MOVES) && !reading_has_moves(&survey->given) &&
           !reading_has_boards(reading) &&
           !survey_profile(survey, reading->roles[ROLE_MOVES].first)->name.fit[ROLE_MOVES] &&
           seen->games >= 5 && seen->unfinished * 10 > seen->games * 9;
}

bool doubt_write(const Detection *detection, const Suspicion *suspicion, const char *command,
                 Buffer *message, int64_t *line, Error *error) {
    const Survey *survey = &detection->survey;
    const Evidence *seen = &BUFFER_ITEMS(detection->candidates, Candidate)->evidence;
    Candidate advice = {.reading = detection->reading};
    *line = survey->row_count && !suspicion->shares_a_doubt ? survey->rows[0]->line
                                                            : suspicion->first_line;
    if (suspicion->header_line) {
        *line = suspicion->header_line;
        buffer_printf(message,
                      "line %" PRId64 " is another header, which lacks a column that is read. "
                      "Split the log there, and load each part",
                      *line);
    } else if (doubt_errors_are_many(suspicion->errors, suspicion->games) ||
               has_a_bad_stretch(suspicion) || (suspicion->shares_a_doubt && suspicion->errors)) {
        if (!explain_errors(detection, suspicion, &advice, message, line, error))
            return false;
    } else if (explain_unread(survey, &detection->reading, seen, message, &advice.reading)) {
        /* The advice is to read it. */
    } else if (rows_are_parts_of_games(detection, seen)) {
        buffer_add_text(message, "its rows seem to be parts of games, and were read as whole ones. "
                                 "A --query can join them");
    } else if (unnamed_moves_never_end(detection, seen)) {
        buffer_add_text(message, "hardly any of its games ends, so the fields taken for the moves "
                                 "may be something else, or only some of them");
    } else {
        return true;
    }
    bool is_new = !reading_equal(&advice.reading, &detection->reading);
    if (!trial_run_sample(&detection->sample, INT32_MAX, &advice.reading, &advice.evidence, error))
        return false;
    buffer_printf(message, ". %s %sgives ",
                  is_new ? "Try this command, which" : "This is the reading to correct, which",
                  detection->sample.is_whole ? "" : "on a sample ");
    advice_write_tally(&advice.evidence, message);
    buffer_add_text(message, ": ");
    advice_write_command(command, &advice.reading, message);
    return buffer_check(message, error);
}
