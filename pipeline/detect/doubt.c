#include "pipeline/detect/doubt.h"

#include <inttypes.h>
#include <math.h>

#include "pipeline/base/text.h"
#include "pipeline/detect/advice.h"

/* What it may mean if most errors are of one kind. */
static const char *likely_cause(const Suspicion *suspicion, const Reading *reading) {
    static const char *const CAUSES[CODE_FIRST_WARNING] = {
        [CODE_UNREADABLE_ROW] = "a column was given the wrong role",
        [FAULT_OCCUPIED] = "the bad moves are attempts that were refused",
        [FAULT_OFF_BOARD] = "its squares are numbered in another way, or its board is larger",
        [FAULT_OUT_OF_TURN] =
            "the column taken for the mover is something else, such as who moves next",
        [FAULT_AFTER_END] = "it takes a longer line to win, or several games were read as one",
        [CODE_X_STARTED] = "X may start too",
        [CODE_IMPOSSIBLE_BOARD] = "the signs on its boards stand for other marks",
        [CODE_BOARD_MISMATCH] =
            "its boards are from another moment, or its squares count from another corner",
        [CODE_WRONG_RESULT] =
            "the result names the loser, or that the wrong side was taken to start",
    };
    for (Code code = 0; code < CODE_FIRST_WARNING; code++)
        if (suspicion->by_code[code] * 2 > suspicion->errors && CAUSES[code])
            return CAUSES[code];
    return reading_has_play(reading) ? "a column or the rules are misread" : "a column is misread";
}

/*
 * Of the readings that the search kept, the best one that does away with most errors in the sample.
 */
static bool find_runner_up(const Detection *detection, Reading *found) {
    const Candidate *all = BUFFER_ITEMS(detection->candidates, Candidate);
    int64_t errors = trial_on_sample(&detection->survey, ALL_ROWS, &detection->reading).errors;
    for (int i = 0; errors && i < BUFFER_COUNT(detection->candidates, Candidate); i++)
        if (all[i].evidence.errors * 3 <= errors &&
            all[i].evidence.errors * 4 < all[i].evidence.games &&
            reading_has_play(&all[i].reading) &&
            all[i].evidence.unfinished <= all->evidence.unfinished + errors / 2 &&
            reading_has_moves(&all[i].reading) >= reading_has_moves(&all->reading)) {
            *found = all[i].reading;
            if (trial_on_sample(&detection->survey, ALL_ROWS, found).errors >
                all[i].evidence.errors)
                *found = with_any_starter(found);
            return true;
        }
    return false;
}

/*
 * Errors that outnumber sound games by this much in one stretch are no accident, in a log so long.
 */
static bool has_a_bad_stretch(const Suspicion *suspicion) {
    return (double)suspicion->most_lead >= 4 + log2((double)suspicion->games + 1) &&
           suspicion->most_line;
}

static void explain_errors(const Detection *detection, const Suspicion *suspicion, Reading *advice,
                           Buffer *message, int64_t *line) {
    bool starts_late = has_a_bad_stretch(suspicion) &&
                       suspicion->most_lead * 2 > suspicion->errors &&
                       suspicion->errors * 4 < suspicion->games * 3;
    bool is_mended = find_runner_up(detection, advice);
    *line = suspicion->first_line;
    buffer_printf(message, "it has %s error%s in %s game%s", COUNTED(suspicion->errors),
                  COUNTED(suspicion->stored));
    if (detection->reading.options.first == FIRST_X &&
        (suspicion->by_code[CODE_O_STARTED] * 2 > suspicion->errors ||
         (is_mended && advice->options.first == FIRST_ANY))) {
        buffer_add_text(message, ": O starts games, which is an error unless you give --first any");
        advice->options.first = FIRST_ANY;
    } else if (starts_late && !is_mended) {
        *line = suspicion->most_line;
        buffer_printf(message,
                      ", most of them in a stretch from line %" PRId64
                      ". If they are not true faults, two logs may have been joined that number "
                      "their squares, or order their "
                      "columns, in different ways; then split it and load each part",
                      *line);
    } else {
        buffer_printf(message, ". If they are not true faults, it may be that %s",
                      likely_cause(suspicion, advice));
    }
}

bool doubt_write(const Detection *detection, const Suspicion *suspicion, const char *command,
                 Buffer *message, int64_t *line, Error *error) {
    const Survey *survey = &detection->survey;
    Reading advice = detection->reading;
    if (suspicion->header_line) {
        *line = suspicion->header_line;
        buffer_printf(message,
                      "line %" PRId64 " is another header, which lacks a column that is read. "
                      "Split the log there, and load each part",
                      *line);
    } else if (detection->leftover.cause.len) {
        *line = detection->leftover.line;
        advice = detection->leftover.mended;
        buffer_add_span(message, buffer_span(&detection->leftover.cause));
    } else if (doubt_errors_are_many(suspicion->errors, suspicion->games) ||
               has_a_bad_stretch(suspicion) || (suspicion->shares_a_doubt && suspicion->errors)) {
        explain_errors(detection, suspicion, &advice, message, line);
    } else if (suspicion->change_line) {
        *line = suspicion->change_line;
        buffer_printf(
            message,
            "the column %s is not read, but takes a new value on this line, in a game that has an "
            "error. If it says "
            "who started or which attempts were refused, name it with --map first or --accepted",
            survey_name(survey, suspicion->change_column).text);
    } else {
        return true;
    }
    bool is_new = !reading_equal(&advice, &detection->reading) ||
                  advice.header != detection->reading.header ||
                  advice.skip != detection->reading.skip;
    Evidence seen = trial_on_sample(survey, ALL_ROWS, &advice);
    buffer_printf(message, ". %s %sgives ",
                  is_new ? "Try this command, which"
                         : "Correct the flags in this command, which as it stands",
                  detection->sample.is_whole ? "" : "on a sample ");
    advice_write_tally(&seen, message);
    buffer_add_text(message, ": ");
    advice_write_command(command, &advice, message);
    return buffer_check(message, error) && buffer_check(&survey->lists->all, error);
}
