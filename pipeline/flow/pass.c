#include "pipeline/flow/pass.h"

#include "pipeline/detect/doubt.h"
#include "pipeline/detect/header.h"
#include "pipeline/flow/sampling.h"

/* Few open games are quickest, so more are kept only once the log has shown the need. */
enum { FEWEST_OPEN = 64, MORE_OPEN = 32, MOST_SURPRISES = 8 };

static bool search(Pass *pass, Detection *detection, Error *error) {
    return detection && detect_search(detection, pass->source->names, pass->plan.request, error);
}

static bool decide(Pass *pass, Error *error) {
    Detection *detection = pass->detection;
    bool was_read = false,
         ok = detect_decide(detection, pass->source, pass->plan.command, &was_read, error);
    const Evidence *seen = &BUFFER_ITEMS(detection->candidates, Candidate)->evidence;
    pass->resumes_after_sample &= !was_read;
    pass->knows_no_flags = detection->knows_no_flags;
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
 * Whether the log fills a column that the settled pass saw only empty, or has many errors under it.
 */
static bool calls_for_its_own_reading(Pass *pass, bool *calls, Error *error) {
    const Sample *sample = &pass->detection->sample;
    const Survey *pooled = &pass->plan.settled->detection->survey;
    Evidence seen = {0};
    *calls = !sample->is_whole;
    for (const Record *row = sample->rows; row < sample_after(sample, sample->count); row++)
        for (int column = 0; row != pass->reading.header && column < row->count; column++)
            *calls |= row->line > pass->reading.skip && row->fields[column].text.len &&
                      !survey_profile(pooled, column)->filled;
    if (sample->count > 2 && !trial_run_sample(sample, sample->count, &pass->reading, &seen, error))
        return false;
    *calls |= doubt_errors_are_many(seen.errors, seen.games + seen.unreadable_rows);
    return true;
}

static bool take_settled_reading(Pass *pass, Error *error) {
    Reading *reading = &pass->reading;
    Request request = *pass->plan.request;
    bool calls = false;
    *reading = pass->plan.settled->reading;
    request.header = reading->header ? HEADER_YES : HEADER_NO;
    Header header = pass->source->names ? (Header){pass->source->names, 0}
                                        : header_find(&pass->detection->sample, &request);
    reading->header = header.row;
    reading->skip = header.skip;
    if (!calls_for_its_own_reading(pass, &calls, error))
        return false;
    Reading settled = *reading;
    pass->is_settled = !calls;
    if (!calls || choose_reading(pass, error))
        return true;
    /* What this log alone leaves open, the others have settled. */
    pass->is_settled = !error_is_final(error) && pass->detection && pass->detection->rivals &&
                       pass->resumes_after_sample;
    *reading = settled;
    return pass->is_settled;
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
           (plan->settled && pass->detection->sample.count ? take_settled_reading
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
    Watch watch;
} Run;

/* A forfeit that the log itself declares casts no doubt on the reading. */
static int errors_added(const Batch *batch, size_t findings_before, size_t games_before) {
    const Finding *findings = BUFFER_ITEMS(batch->findings, Finding);
    int errors = 0;
    if (batch->games.len > games_before &&
        BUFFER_ITEMS(batch->games, Judged)[games_before / sizeof(Judged)].kind.basis ==
            BASIS_FORFEIT)
        return 0;
    for (size_t i = findings_before / sizeof *findings; i < batch->findings.len / sizeof *findings;
         i++)
        errors += findings[i].code < CODE_FIRST_WARNING;
    return errors;
}

static bool take_entry(void *context, const Entry *entry, Error *error) {
    Run *run = context;
    Batch *batch = &run->batch;
    size_t findings = batch->findings.len, games = batch->games.len;
    if (!audit_entry(&run->pass->audit, entry, batch, error))
        return false;
    int errors = batch->findings.len > findings ? errors_added(batch, findings, games) : 0;
    for (int i = 0; i < errors || !i; i++)
        suspicion_note(&run->suspicion, entry->turns->line, errors);
    run->watch.stop = run->most_games && run->pass->audit.games >= run->most_games;
    return !batch_is_full(batch) || run->sink(run->context, batch, error);
}

/*
 * Rows came that fill a column which was empty. Only if they change the reading is it begun again.
 */
static bool weigh_late_rows(void *context, Detection *wider, Error *error) {
    Pass *pass = ((Run *)context)->pass;
    pass->wider = wider;
    if (!search(pass, wider, error))
        return false;
    Buffer message = {0};
    bool has_unread = doubt_explain_unread(&wider->survey, &wider->reading, &message, NULL);
    buffer_destroy(&message);
    pass->surprised =
        wider->rivals || has_unread || !reading_equal(&wider->reading, &pass->reading);
    if (pass->surprised)
        return fail_as(error, ERROR_READ_AGAIN, "its later rows call for another reading");
    sampling_free(wider);
    pass->wider = NULL;
    return true;
}

static bool add_doubt(Run *run, Error *error) {
    const Pass *pass = run->pass, *chooser = pass->is_settled ? pass->plan.settled : pass;
    Buffer message = {0};
    Finding finding = {.game = NO_GAME, .code = CODE_DOUBTFUL_READING};
    run->suspicion.stored = pass->audit.games;
    run->suspicion.shares_a_doubt = pass->is_settled && chooser->has_many_errors;
    bool ok = doubt_write(chooser->detection, &run->suspicion, pass->plan.command, &message,
                          &finding.line, error);
    if (ok && !message.len && pass->source->explain_left_out && !run->watch.stop)
        ok = pass->source->explain_left_out(pass->source, pass->plan.command, &message,
                                            &finding.line, error);
    if (ok && message.len) {
        finding.message = buffer_keep(&run->batch.text, buffer_span(&message));
        buffer_add(&run->batch.findings, &finding, sizeof finding);
    }
    buffer_destroy(&message);
    return ok && batch_check(&run->batch, error);
}

bool pass_run(Pass *pass, BatchSink sink, void *context, int64_t most_games, Error *error) {
    const Sample *sample = &pass->detection->sample;
    Run run = {.pass = pass, .sink = sink, .context = context, .most_games = most_games};
    bool watches = !sample->is_whole && !pass->is_settled && !pass->plan.request->as_given &&
                   pass->surprises < MOST_SURPRISES;
    run.watch =
        (Watch){.rest = pass->source,
                .replay = sample->rows,
                .replay_end = sample_after(sample, pass->resumes_after_sample ? sample->count : 0),
                .detection = watches ? pass->detection : NULL,
                .weigh = weigh_late_rows,
                .context = &run};
    RowCounts counts = {0};
    bool ok = watch_start(&run.watch, error) &&
              map_records(&run.watch.source,
                          &(MapPlan){&pass->reading, take_entry, &run, pass->most_open, false},
                          &counts, error);
    if (counts.lateness) {
        pass->surprised = true;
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
    watch_destroy(&run.watch);
    return ok;
}

bool pass_reconsider(Pass *pass, Error *error) {
    audit_destroy(&pass->audit);
    audit_init(&pass->audit);
    pass->surprised = pass->resumes_after_sample = false;
    pass->surprises++;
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
    return buffer_span(&(pass->is_settled ? pass->plan.settled : pass)->detection->notices);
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
    if (!detection || !detection->rivals || number > detection->rivals)
        return NULL;
    return &BUFFER_ITEMS(detection->candidates, Candidate)[number].reading;
}
