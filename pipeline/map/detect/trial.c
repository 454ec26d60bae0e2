/* Tries a reading on the sample. */
#include "pipeline/map/detect/steps.h"
#include "pipeline/map/mapper.h"

typedef struct {
    Referee referee;
    Evidence *evidence;
} Trial;

static bool weigh(void *context, const Entry *entry, Error *error) {
    (void)error;
    Trial *trial = context;
    Evidence *evidence = trial->evidence;
    Opinion opinion = entry->is_game ? trial->referee(entry) : (Opinion){.fault = FAULT_UNREADABLE};
    evidence->games++;
    evidence->verdicts = evidence->verdicts * 31 + opinion.verdict;
    evidence->ended += status_is_result(opinion.verdict);
    evidence->unreadable += opinion.fault == FAULT_UNREADABLE;
    evidence->illegal += opinion.verdict == STATUS_ILLEGAL && opinion.fault != FAULT_UNREADABLE;
    evidence->bad_squares += opinion.fault == FAULT_OCCUPIED || opinion.fault == FAULT_OFF_BOARD;
    evidence->off_board += opinion.fault == FAULT_OFF_BOARD;
    int strays_before = evidence->stray_moves;
    for (const Turn *turn = entry->turns; turn < entry->turns + entry->turn_count; turn++)
        for (int i = 0; i < turn->move_count && !turn->rejected; i++) {
            evidence->moves++;
            evidence->stray_moves += turn->moves[i].action == ACTION_OFF_BOARD;
        }
    evidence->stray_games += evidence->stray_moves > strays_before;
    return true;
}

Reading trial_reading_of(const Survey *survey, Role role, const Columns *columns) {
    Reading reading = *survey->reading;
    memset(reading.roles, 0, sizeof reading.roles);
    reading.stepwise = false;
    reading.roles[role] = *columns;
    return reading;
}

bool trial_run(const Survey *survey, const Reading *reading, Evidence *evidence, Error *error) {
    Reading lenient = *reading; /* who started says nothing of how the log is spelled */
    lenient.options.first = reading->options.first == FIRST_O ? FIRST_O : FIRST_ANY;
    *evidence = (Evidence){0};
    Trial trial = {survey->referee, evidence};
    Mapper *mapper = mapper_new(&lenient, weigh, &trial, error);
    bool ok = mapper;
    for (int i = 0; ok && i < survey->row_count; i++)
        ok = mapper_add(mapper, survey->rows[i], error);
    ok = ok && mapper_finish(mapper, error);
    mapper_free(mapper);
    return ok;
}

bool trial_run_bases(const Survey *survey, Reading *reading, Evidence *evidence, Error *error) {
    if (reading->request->has_base)
        return trial_run(survey, reading, evidence, error);
    Evidence from_one;
    reading->options.base = 1;
    if (!trial_run(survey, reading, &from_one, error))
        return false;
    reading->options.base = 0;
    if (!trial_run(survey, reading, evidence, error))
        return false;
    if (evidence_score(&from_one) - from_one.stray_moves >
        evidence_score(evidence) - evidence->stray_moves) {
        reading->options.base = 1;
        *evidence = from_one;
    }
    return true;
}

void trial_write_flags(const Reading *reading, Buffer *out) {
    buffer_add_text(out, "\n  ");
    reading_write(reading, FLAGS_SHELL, out);
}

bool trial_refuse(Buffer *message, Error *error) {
    if (buffer_check(message, error))
        error_set(error, 0, "%s", buffer_text(message));
    buffer_destroy(message);
    return false;
}
