#include "pipeline/flow/pass.h"

#include "pipeline/detect/header.h"
#include "pipeline/flow/late_rows.h"
#include "pipeline/flow/sampling.h"
#include "pipeline/map/row.h"

/* Few open games are quickest, so more are kept only once the log has shown the need. */
enum { FEWEST_OPEN = 64, MORE_OPEN = 32, MOST_RESTARTS = 8 };

static bool search(Pass *pass, Detection *detection, Error *error) {
    return detection && detect_search(detection, pass->source->names, pass->plan.request, error);
}

/* A start by O is a slip, and no rule, in fewer than one game in twenty. */
static bool is_seldom(int64_t o_started, int64_t games) {
    return o_started * 20 < games;
}

static void write_advice(const Advice *advice, const char *command, const char *lead, Buffer *out) {
    buffer_add_span(out, buffer_span(&advice->cause));
    for (int i = 0; i < BUFFER_COUNT(advice->suggestions, Flags); i++) {
        buffer_printf(out, "%s%s", lead, command);
        flags_write_shell(&BUFFER_ITEMS(advice->suggestions, Flags)[i], out);
    }
}

static bool decide(Pass *pass, Error *error) {
    Detection *detection = pass->detection;
    pass->resumes_after_sample &= !detection->rivals || detection->sample.is_whole;
    bool ok = detect_weigh_rivals(detection, pass->source, error) &&
              detect_decide(detection, &pass->refusal, error);
    const Evidence *seen = &detection_best(detection)->evidence;
    pass->has_many_errors =
        doubt_errors_are_many(seen->errors, seen->games + seen->unreadable_rows);
    pass->o_seldom_starts = is_seldom(seen->o_started, seen->games);
    pass->reading = detection->reading;
    if (!ok) {
        Buffer message = {0};
        ErrorKind kind = error->kind;
        buffer_add_text(&message, error->text);
        write_advice(&pass->refusal, pass->plan.command, "\n  ", &message);
        advice_destroy(&pass->refusal);
        fail_with(&message, error);
        error->kind = kind;
    }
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
static bool calls_for_its_own_reading(const Pass *pass) {
    const Sample *sample = &pass->detection->sample;
    const Detection *shared = pass->plan.shared->detection;
    bool has_new_value = false, calls = !sample->is_whole;
    for (const Record *row = sample->rows; row < sample_after(sample, sample->count); row++) {
        if (row == pass->reading.header || row->line <= pass->reading.skip)
            continue;
        has_new_value = has_new_value || late_rows_new_value(shared, row) != NO_COLUMN;
        for (int column = 0; has_new_value && column < row->count; column++)
            calls |= !is_unplayed(row->fields[column].text) &&
                     !survey_profile(&shared->survey, column)->filled;
    }
    Evidence seen = sample->count > 2 && !calls
                        ? trial_on_sample(&(Survey){.sample = sample}, &pass->reading)
                        : (Evidence){0};
    calls |= doubt_errors_are_many(seen.errors, seen.games + seen.unreadable_rows) ||
             (has_new_value && seen.faulty && !pass->reading.accepted.count &&
              reading_is_stepwise(&pass->reading));
    return calls;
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
    *reading = pass->plan.shared->reading;
    Header header = find_shared_header(pass);
    reading->header = header.row;
    reading->skip = header.skip;
    pass->o_seldom_starts = pass->plan.shared->o_seldom_starts;
    bool calls = calls_for_its_own_reading(pass);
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

static bool take_entry(void *context, const Entry *entry, Error *error) {
    Run *run = context;
    Batch *batch = &run->batch;
    Code code = audit_entry(&run->pass->audit, entry, batch);
    suspicion_note(&run->suspicion, entry->turns->line, code);
    if (code)
        note_late_change(run, entry);
    run->late.stop = run->most_games && run->pass->audit.games >= run->most_games;
    return !batch_is_full(batch) || run->sink(run->context, batch, error);
}

static bool add_doubt(Run *run, Error *error) {
    Pass *pass = run->pass;
    const Pass *chooser = pass->is_shared ? pass->plan.shared : pass;
    const Sample *own = &pass->detection->sample;
    Buffer message = {0};
    Finding finding = {.game = NO_GAME, .code = CODE_DOUBTFUL_READING};

    run->suspicion.shares_a_doubt = pass->is_shared && chooser->has_many_errors;
    Advice doubt = {0};
    bool ok = true;
    doubt_find(pass->wider ? pass->wider : chooser->detection, &run->suspicion, &doubt);
    write_advice(&doubt, "", ". Try adding:", &message);
    finding.line = doubt.line;
    advice_destroy(&doubt);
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

    buffer_destroy(&message);
    return ok;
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
    bool ok =
        late_rows_start(&run.late, error) &&
        map_records(&run.late.source,
                    &(MapPlan){&pass->reading, take_entry, &run, pass->most_open, false,
                               pass->o_seldom_starts && pass->reading.options.first == FIRST_SHOWN},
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
    const Audit *audit = &pass->audit;
    if (ok && audit->o_started && audit->games >= 20 && !most_games &&
        pass->reading.options.first == FIRST_SHOWN &&
        pass->o_seldom_starts != is_seldom(audit->o_started, audit->games)) {
        pass->o_seldom_starts = !pass->o_seldom_starts;
        sampling_free(pass->wider);
        pass->wider = NULL;
        ok = fail_as(error, ERROR_READ_AGAIN, "its first rows misled on how often O starts");
    }
    audit_finish(&pass->audit, &counts, &pass->reading, &run.batch);
    ok = ok && add_doubt(&run, error) && sink(context, &run.batch, error);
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

void pass_write_flags(const Pass *pass, Buffer *out) {
    Flags flags = {0};
    reading_add_flags(&pass->reading, &flags);
    flags_write_shell(&flags, out);
    flags_destroy(&flags);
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
    return detection->rivals && number <= detection->rivals
               ? &detection_best(detection)[number].reading
               : NULL;
}
