#include "pipeline/flow/pass.h"

#include "pipeline/detect/doubt.h"
#include "pipeline/detect/header.h"
#include "pipeline/flow/late_rows.h"
#include "pipeline/flow/sampling.h"
#include "pipeline/map/row.h"

/* Few open games are quickest, so more are kept only once the log has shown the need. */
enum { FEWEST_OPEN = 64, MORE_OPEN = 32, MOST_RESTARTS = 8 };

static bool search(Pass *pass, Detection *detection, Error *error) {
    return detection && detect_search(detection, pass->source->names, pass->plan.request, error);
}

static bool decide(Pass *pass, Error *error) {
    Detection *detection = pass->detection;
    bool was_read = false,
         ok = detect_decide(detection, pass->source, pass->plan.command, &was_read, error);
    const Evidence *seen = &detection_best(detection)->evidence;
    pass->resumes_after_sample &= !was_read;
    pass->has_many_errors =
        doubt_errors_are_many(seen->errors, seen->games + seen->unreadable_rows);
    pass->reading = detection->reading;
    return ok && (pass->resumes_after_sample || pass->source->restart(pass->source, error));
}

static bool choose_reading(Pass *pass, Error *error) {
    if (!search(pass, pass->detection, error))
        return false;
    int id = detect_scattered_id(pass->detection);
    if (id != NO_COLUMN) {
        Detection *by_id = sampling_by_id(pass->detection, pass->source, id, error);
        sampling_free(pass->detection);
        pass->detection = by_id;
        pass->resumes_after_sample = false;
        pass->most_open = JOINER_MAX_OPEN;
    }
    return (id == NO_COLUMN || search(pass, pass->detection, error)) && decide(pass, error);
}

/*
 * Whether the log is too long to be seen whole, or fills a column that was empty in the others; or
 * has many errors under their reading, or one beside a value that they lack.
 */
static bool calls_for_its_own_reading(const Pass *pass, bool *calls, Error *error) {
    const Sample *sample = &pass->detection->sample;
    const Detection *shared = pass->plan.shared->detection;
    ColumnLists lists = {0};
    bool has_new_value = false;
    *calls = !sample->is_whole;
    for (const Record *row = sample->rows; row < sample_after(sample, sample->count); row++) {
        if (row == pass->reading.header || row->line <= pass->reading.skip)
            continue;
        has_new_value = has_new_value || late_rows_new_value(shared, row) != NO_COLUMN;
        for (int column = 0; has_new_value && column < row->count; column++)
            *calls |= !is_unplayed(row->fields[column].text) &&
                      !survey_profile(&shared->survey, column)->filled;
    }
    Evidence seen = sample->count > 2 && !*calls
                        ? trial_on_sample(&(Survey){.sample = sample, .lists = &lists}, ALL_ROWS,
                                          &pass->reading)
                        : (Evidence){0};
    *calls |= doubt_errors_are_many(seen.errors, seen.games + seen.unreadable_rows) ||
              (has_new_value && seen.faulty && !pass->reading.accepted.count &&
               reading_is_stepwise(&pass->reading));
    return buffer_check(&lists.all, error);
}

/* A log that starts with the header that the others have needs no search for it. */
static Header find_shared_header(const Pass *pass) {
    const Sample *sample = &pass->detection->sample;
    const Record *shared = pass->plan.shared->reading.header;
    Request request = *pass->plan.request;
    if (pass->source->names)
        return (Header){pass->source->names, 0};
    if (shared && shared->line == 1 && sample->rows->line == 1 &&
        span_equal(sample->rows->raw, shared->raw))
        return (Header){sample->rows, 0};
    request.header = shared ? HEADER_YES : HEADER_NO;
    return header_find(sample, &request);
}

static bool take_shared_reading(Pass *pass, Error *error) {
    Reading *reading = &pass->reading;
    bool calls = false;
    *reading = pass->plan.shared->reading;
    Header header = find_shared_header(pass);
    reading->header = header.row;
    reading->skip = header.skip;
    if (!calls_for_its_own_reading(pass, &calls, error))
        return false;
    Reading shared = *reading;
    pass->is_shared = !calls;
    if (!calls || choose_reading(pass, error))
        return true;
    /* What this log alone leaves open, the others have decided. */
    pass->is_shared = !error_is_final(error) && pass->detection && pass->detection->rivals &&
                      pass->resumes_after_sample;
    *reading = shared;
    return pass->is_shared;
}

bool pass_open(Pass *pass, RecordSource *source, const PassPlan *plan, Error *error) {
    *pass = (Pass){.source = source,
                   .plan = *plan,
                   .detection = sampling_start(source, error),
                   .resumes_after_sample = true,
                   .most_open = FEWEST_OPEN};
    audit_init(&pass->audit);
    if (pass->detection && pass->detection->sample.is_whole)
        pass->most_open = JOINER_MAX_OPEN;
    return pass->detection &&
           (plan->shared && pass->detection->sample.count ? take_shared_reading
                                                          : choose_reading)(pass, error);
}

void pass_close(Pass *pass) {
    audit_destroy(&pass->audit);
    sampling_free(pass->detection);
    sampling_free(pass->wider);
    *pass = (Pass){0};
}

typedef struct {
    Pass *pass;
    Batch batch;
    BatchSink sink;
    void *context;
    int64_t most_games;
    Suspicion suspicion;
    LateRows late;
} Run;

static void note_late_change(Run *run, const Entry *entry) {
    const LateRows *late = &run->late;
    for (const Change *change = late->changes; change < late->changes + late->change_count;
         change++)
        for (int i = 0; i < entry->turn_count && !run->suspicion.change_line; i++)
            if (entry->turns[i].line == change->line &&
                !reading_uses(&run->pass->reading, change->column)) {
                run->suspicion.change_line = change->line;
                run->suspicion.change_column = change->column;
            }
}

/* Notes the findings from `first` on. A forfeit that the log itself declares casts no doubt. */
static void note_findings(Run *run, const Entry *entry, int first, bool made_a_game) {
    const Batch *batch = &run->batch;
    int64_t errors = run->suspicion.errors;
    bool is_a_forfeit =
        made_a_game &&
        BUFFER_ITEMS(batch->games, Judged)[BUFFER_COUNT(batch->games, Judged) - 1].kind.basis ==
            BASIS_FORFEIT;
    for (int i = first; i < BUFFER_COUNT(batch->findings, Finding) && !is_a_forfeit; i++)
        if (BUFFER_ITEMS(batch->findings, Finding)[i].code < CODE_FIRST_WARNING)
            suspicion_note(&run->suspicion, entry->turns->line,
                           BUFFER_ITEMS(batch->findings, Finding)[i].code);
    if (run->suspicion.errors == errors)
        suspicion_note(&run->suspicion, entry->turns->line, CODE_NONE);
    else
        note_late_change(run, entry);
}

static bool take_entry(void *context, const Entry *entry, Error *error) {
    Run *run = context;
    Batch *batch = &run->batch;
    size_t findings = batch->findings.len, games = batch->games.len;
    if (!audit_entry(&run->pass->audit, entry, batch, error))
        return false;
    if (batch->findings.len > findings)
        note_findings(run, entry, (int)(findings / sizeof(Finding)), batch->games.len > games);
    else
        suspicion_note(&run->suspicion, entry->turns->line, CODE_NONE);
    run->late.stop = run->most_games && run->pass->audit.games >= run->most_games;
    return !batch_is_full(batch) || run->sink(run->context, batch, error);
}

static bool add_doubt(Run *run, Error *error) {
    Pass *pass = run->pass;
    const Pass *chooser = pass->is_shared ? pass->plan.shared : pass;
    const Sample *own = &pass->detection->sample;
    Buffer message = {0};
    Finding finding = {.game = NO_GAME, .code = CODE_DOUBTFUL_READING};
    run->suspicion.stored = pass->audit.games;
    run->suspicion.shares_a_doubt = pass->is_shared && chooser->has_many_errors;
    bool ok = doubt_write(pass->wider ? pass->wider : chooser->detection, &run->suspicion,
                          pass->plan.command, &message, &finding.line, error);
    if (pass->is_shared && chooser->detection->leftover.cause.len) /* that line is another log's */
        finding.line =
            own->count ? own->rows[own->count > 1 && pass->reading.header == own->rows].line : 1;
    if (ok && !message.len && pass->source->explain_left_out && !run->late.stop)
        ok = pass->source->explain_left_out(pass->source, pass->plan.command, &message,
                                            &finding.line, error);
    if (ok && message.len) {
        finding.message = buffer_keep(&run->batch.text, buffer_span(&message));
        buffer_add(&run->batch.findings, &finding, sizeof finding);
    }
    ok = ok && buffer_check(&message, error);
    buffer_destroy(&message);
    return ok && batch_check(&run->batch, error);
}

bool pass_run(Pass *pass, BatchSink sink, void *context, int64_t most_games, Error *error) {
    const Sample *sample = &pass->detection->sample;
    Run run = {.pass = pass, .sink = sink, .context = context, .most_games = most_games};
    bool may_change = !sample->is_whole && !pass->is_shared && !pass->plan.request->as_given &&
                      pass->restarts < MOST_RESTARTS;
    run.late = (LateRows){.rest = pass->source,
                          .replay = sample->rows,
                          .replay_end =
                              sample_after(sample, pass->resumes_after_sample ? sample->count : 0),
                          .first = may_change ? pass->detection : NULL};
    RowCounts counts = {0};
    bool ok = late_rows_start(&run.late, error) &&
              map_records(&run.late.source,
                          &(MapPlan){&pass->reading, take_entry, &run, pass->most_open, false},
                          &counts, error);
    sampling_free(pass->wider);
    pass->wider = run.late.latest;
    if (counts.lateness) {
        error->kind = ERROR_READ_AGAIN;
        pass->most_open = counts.lateness == LATE_MOVES && pass->most_open < JOINER_MAX_OPEN
                              ? pass->most_open * MORE_OPEN
                              : MAP_REGROUP;
    }
    run.suspicion.header_line = counts.unusable_header_line;
    pass->rows_skipped = counts.skipped;
    ok = ok && audit_rows(&counts, &pass->reading, &run.batch, error) && add_doubt(&run, error) &&
         sink(context, &run.batch, error);
    buffer_destroy(&counts.first_ragged_raw);
    batch_destroy(&run.batch);
    late_rows_destroy(&run.late);
    return ok;
}

bool pass_reconsider(Pass *pass, Error *error) {
    audit_destroy(&pass->audit);
    audit_init(&pass->audit);
    pass->resumes_after_sample = false;
    pass->restarts++;
    if (!pass->wider)
        return pass->source->restart(pass->source, error);
    sampling_free(pass->detection);
    pass->detection = pass->wider;
    pass->wider = NULL;
    return decide(pass, error);
}

const char *pass_shape_name(const Pass *pass) {
    return reading_shape_name(&pass->reading);
}

void pass_write_flags(const Pass *pass, FlagStyle style, Buffer *out) {
    reading_write(&pass->reading, style, out);
}

Span pass_notices(const Pass *pass) {
    return buffer_span(&(pass->is_shared ? pass->plan.shared : pass)->detection->notices);
}

bool pass_has_play(const Pass *pass) {
    return reading_has_play(&pass->reading);
}

const Sample *pass_sample(const Pass *pass) {
    return pass->detection ? &pass->detection->sample : NULL;
}

const Reading *pass_reading(const Pass *pass) {
    return pass->reading.request ? &pass->reading : NULL;
}

const Reading *pass_rival(const Pass *pass, int number) {
    const Detection *detection = pass->detection;
    if (!detection || !detection->candidates.len)
        return NULL;
    if (detection->is_refused)
        return number <= detection->rivals ? &detection_best(detection)[number].reading : NULL;
    bool has_advice = detection->leftover.cause.len &&
                      !reading_equal(&detection->leftover.mended, &detection->reading);
    return has_advice && !number ? &detection->leftover.mended : NULL;
}
