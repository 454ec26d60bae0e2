/* Says when the errors of a load cast doubt on its reading: the likely cause, and what to try. */
#include "pipeline/detect/detect.h"

#include <inttypes.h>
#include <math.h>

#include "pipeline/base/text.h"

/* What it may mean if most errors are of one kind. */
static const char *likely_cause(const Suspicion *suspicion, const Reading *reading) {
    static const char *const CAUSES[CODE_FIRST_WARNING] = {
        [CODE_UNREADABLE_ROW] = "a column was given the wrong role",
        [FAULT_OCCUPIED] = "the bad moves are attempts that were refused",
        [FAULT_OFF_BOARD] = "its squares are numbered in another way, or its board is larger",
        [FAULT_OUT_OF_TURN] =
            "the column taken for the mover is something else, such as who moves next",
        [FAULT_AFTER_END] = "it takes a longer line to win, or several games were read as one",
        [CODE_O_STARTED] = "O may start too (then leave out --first)",
        [CODE_X_STARTED] = "X may start too (then leave out --first)",
        [CODE_WRONG_DONE] =
            "some moves are not logged, or the column taken for done is something else",
        [CODE_IMPOSSIBLE_BOARD] = "the signs on its boards stand for other marks",
        [CODE_BOARD_MISMATCH] =
            "its boards are from another moment, or its squares count from another corner",
        [CODE_WRONG_RESULT] =
            "the result names the loser, or O starts unseen (then give --first any)",
    };
    for (Code code = 0; code < CODE_FIRST_WARNING; code++)
        if (suspicion->by_code[code] * 2 > suspicion->errors && CAUSES[code])
            return CAUSES[code];
    return reading_has_play(reading) ? "a column or the rules are misread" : "a column is misread";
}

/* Of the readings that the search kept, suggests the best that does away with most errors. */
static void suggest_runner_up(const Detection *detection, Remark *doubt) {
    const Candidate *all = detection_best(detection);
    int64_t errors = all->evidence.errors;
    for (int i = 1; errors && i < BUFFER_COUNT(detection->candidates, Candidate); i++)
        if (all[i].evidence.errors * 3 <= errors &&
            all[i].evidence.errors * 4 < all[i].evidence.games &&
            all[i].evidence.unfinished <= all->evidence.unfinished + errors / 2) {
            reading_add_changes(&all->reading, &all[i].reading, remark_suggest(doubt, NULL));
            return;
        }
}

/*
 * Errors that outnumber sound games by this much in one stretch are no accident, in a log so long.
 */
static bool has_a_bad_stretch(const Suspicion *suspicion) {
    return (double)suspicion->most_lead >= 4 + log2((double)suspicion->games + 1) &&
           suspicion->most_line;
}

static void explain_errors(const Detection *detection, const Suspicion *suspicion, Remark *doubt) {
    bool starts_late = has_a_bad_stretch(suspicion) &&
                       suspicion->most_lead * 2 > suspicion->errors &&
                       suspicion->errors * 4 < suspicion->games * 3;
    suggest_runner_up(detection, doubt);
    doubt->kind = REMARK_DOUBT_BY_ERRORS;
    doubt->line = suspicion->first_line;
    buffer_printf(&doubt->cause, "%s of its %s game%s ha%s an error",
                  count_text(suspicion->errors).text, COUNTED(suspicion->games),
                  suspicion->errors == 1 ? "s" : "ve");
    if (starts_late && !doubt->suggestions.len) {
        doubt->line = suspicion->most_line;
        buffer_printf(
            &doubt->cause,
            ", most of them in a stretch from line %" PRId64
            ". If they are not true faults, two logs may have been joined that number their "
            "squares, or order their columns, in different ways; then split it and load each part",
            doubt->line);
    } else {
        buffer_printf(&doubt->cause, ". If they are not true faults, it may be that %s",
                      likely_cause(suspicion, &detection->reading));
    }
}

void doubt_find(const Detection *detection, const Suspicion *suspicion, Remark *doubt) {
    const Remark *leftover = &detection->leftover;
    int64_t clashes = suspicion->by_code[FAULT_OUT_OF_TURN] + suspicion->by_code[FAULT_OCCUPIED];
    bool may_join_games = clashes && !doubt_errors_are_many(clashes, suspicion->games) &&
                          !reading_shows_starts(&detection->reading) &&
                          !survey_has_records(&detection->survey);
    doubt->kind = REMARK_DOUBT;
    if (suspicion->header_line) {
        doubt->line = suspicion->header_line;
        buffer_printf(&doubt->cause,
                      "line %" PRId64 " is another header, which lacks a column that is read. "
                      "Split the log there, and load each part",
                      doubt->line);
    } else if (may_join_games && (!leftover->cause.len || leftover->kind != REMARK_DOUBT)) {
        doubt->line = suspicion->first_line;
        buffer_add_text(
            &doubt->cause,
            "no column says where a game starts, so a game that was given up runs into the next, "
            "and looks like a move out of turn or onto a taken square. If that is what happened, "
            "add a column with each game's id");
    } else if (leftover->cause.len) {
        *doubt = remark_copy(leftover);
    } else if (doubt_errors_are_many(suspicion->errors, suspicion->games) ||
               has_a_bad_stretch(suspicion) || (suspicion->shares_a_doubt && suspicion->errors)) {
        explain_errors(detection, suspicion, doubt);
    } else if (suspicion->change_line) {
        doubt->line = suspicion->change_line;
        buffer_printf(&doubt->cause,
                      "the column %s is not read, but takes a new value on this line, in a game "
                      "that has an error. If it says who started or which attempts were refused, "
                      "name it with --map first or --accepted",
                      survey_name(&detection->survey, suspicion->change_column).text);
    }
}
