#include "pipeline/flow/plan.h"

#include "pipeline/base/dict.h"
#include "pipeline/base/interrupt.h"
#include "pipeline/detect/header.h"
#include "pipeline/flow/late_rows.h"
#include "pipeline/map/mapper.h"

enum { SAMPLE_ROWS = 1000, SAMPLE_GAMES = 100, MOST_ROWS = 8000, MOST_BYTES = 16 << 20 };

/* Few open games are quickest, so more are kept only once the log has shown the need. */
enum { FEWEST_OPEN = 64, MORE_OPEN = 32 };

static bool search(Plan *plan, Error *error) {
    return detect_search(plan->detection, plan->source->names, plan->request, error);
}

/* Reads the whole log for a new sample: all the rows of a few games, by their `id` column. */
static bool sample_by_id(Plan *plan, int id, Error *error) {
    RecordSource *source = plan->source;
    int64_t first_line = plan->detection->survey.rows[0]->line;
    detection_free(plan->detection);
    plan->detection = detection_new();
    plan->resumes_after_sample = false;
    plan->most_open = JOINER_MAX_OPEN;

    Sample *sample = &plan->detection->sample;
    Dict ids = DICT_OF(char);
    bool ok = source->restart(source, error);
    for (const Record *record;
         ok && (ok = source->next(source, &record, error) && interrupt_check(error)) && record;) {
        Span text = record_text(record, id);
        bool is_wanted =
            ids.count < SAMPLE_GAMES || record->line < first_line || dict_find(&ids, text) >= 0;
        if (is_wanted && sample->count < MOST_ROWS && sample->bytes < MOST_BYTES) {
            dict_add(&ids, text);
            sample_add(sample, record);
        }
    }
    dict_destroy(&ids);
    return ok && sample_take(sample, source, 0, error);
}

static bool decide(Plan *plan, Error *error) {
    Detection *detection = plan->detection;
    plan->resumes_after_sample &= !detection->rivals || detection->sample.is_whole;
    bool ok = detect_weigh_rivals(detection, plan->source, error) &&
              detect_decide(detection, &plan->refusal, error);
    const Evidence *seen = &detection_best(detection)->evidence;
    plan->has_many_errors =
        doubt_errors_are_many(seen->errors, seen->games + seen->unreadable_rows);
    plan->o_seldom_starts = plan_is_seldom(seen->o_started, seen->games);
    plan->reading = detection->reading;
    return ok;
}

static bool choose_reading(Plan *plan, Error *error) {
    if (!search(plan, error))
        return false;
    int id = detect_scattered_id(plan->detection);
    return (id == NO_COLUMN || (sample_by_id(plan, id, error) && search(plan, error))) &&
           decide(plan, error);
}

/*
 * Whether the log is too long to be seen whole, or fills a column that was empty in the others; or
 * has many errors under their reading, or one beside a value that they lack.
 */
static bool calls_for_its_own_reading(const Plan *plan) {
    const Sample *sample = &plan->detection->sample;
    const Detection *shared = plan->shared->detection;
    bool has_new_value = false, calls = !sample->is_whole;
    for (const Record *row = sample->rows; row < sample_after(sample, sample->count); row++) {
        if (row == plan->reading.header || row->line <= plan->reading.skip)
            continue;
        has_new_value = has_new_value || late_rows_new_value(shared, row) != NO_COLUMN;
        for (int column = 0; has_new_value && column < row->count; column++)
            calls |= !is_unplayed(row->fields[column].text) &&
                     !survey_profile(&shared->survey, column)->filled;
    }
    const Record *first = sample->rows, *last = first + sample->count - 1;
    bool is_one_game = first->part > 0 && first->part == last->part;
    Evidence seen = sample->count > 2 && !calls && (has_new_value || !is_one_game)
                        ? trial_on_sample(&(Survey){.sample = sample}, &plan->reading)
                        : (Evidence){0};
    calls |= doubt_errors_are_many(seen.errors, seen.games + seen.unreadable_rows) ||
             (has_new_value && seen.faulty && !plan->reading.accepted.count &&
              reading_is_stepwise(&plan->reading));
    return calls;
}

/* A log that starts with the header that the others have needs no search for it. */
static Header find_shared_header(const Plan *plan) {
    const Sample *sample = &plan->detection->sample;
    const Record *shared = plan->shared->reading.header;
    Request request = *plan->request;
    if (plan->source->names)
        return (Header){plan->source->names, 0};
    if (shared && shared->line == 1 && sample->rows->line == 1 &&
        span_equal(sample->rows->raw, shared->raw))
        return (Header){sample->rows, 0};
    request.header = shared ? HEADER_YES : HEADER_NO;
    return header_find(sample, &request);
}

static bool take_shared_reading(Plan *plan, Error *error) {
    Reading *reading = &plan->reading;
    *reading = plan->shared->reading;
    Header header = find_shared_header(plan);
    reading->header = header.row;
    reading->skip = header.skip;
    plan->o_seldom_starts = plan->shared->o_seldom_starts;
    bool calls = calls_for_its_own_reading(plan);
    Reading shared = *reading;
    plan->is_shared = !calls;
    if (!calls || choose_reading(plan, error))
        return true;
    /* What this log alone leaves open, the others have decided. */
    plan->is_shared =
        !error_is_final(error) && plan->detection->rivals && plan->resumes_after_sample;
    *reading = shared;
    return plan->is_shared;
}

bool plan_make(Plan *plan, Error *error) {
    plan->detection = detection_new();
    Sample *sample = &plan->detection->sample;
    if (!sample_take(sample, plan->source, SAMPLE_ROWS, error)) {
        detection_free(plan->detection);
        plan->detection = NULL;
        return false;
    }
    plan->resumes_after_sample = true;
    plan->most_open = sample->is_whole ? JOINER_MAX_OPEN : FEWEST_OPEN;
    return plan->shared && sample->count ? take_shared_reading(plan, error)
                                         : choose_reading(plan, error);
}

bool plan_again(Plan *plan, Setback setback, Detection *wider, Error *error) {
    plan->number++;
    plan->resumes_after_sample = false;
    if (setback == SETBACK_STARTERS) {
        plan->o_seldom_starts = !plan->o_seldom_starts;
        detection_free(wider);
        return true;
    }
    if (setback != SETBACK_OTHER_READING)
        plan->most_open = setback == SETBACK_LATE_MOVES && plan->most_open < JOINER_MAX_OPEN
                              ? plan->most_open * MORE_OPEN
                              : MAP_REGROUP;
    if (!wider)
        return true;
    detection_free(plan->detection);
    plan->detection = wider;
    return decide(plan, error);
}

void plan_destroy(Plan *plan) {
    detection_free(plan->detection);
    remark_destroy(&plan->refusal);
    *plan = (Plan){0};
}

const Reading *plan_rival(const Plan *plan, int number) {
    const Detection *detection = plan->detection;
    return detection && detection->rivals && number <= detection->rivals
               ? &detection_best(detection)[number].reading
               : NULL;
}
