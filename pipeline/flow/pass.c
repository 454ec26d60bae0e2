#include "pipeline/flow/pass.h"

#include "pipeline/flow/late_rows.h"

enum { MOST_PLANS = 8, ENOUGH_GAMES = 20 };

typedef struct {
    const Plan *plan;
    Pass *pass;
    Batch batch;
    BatchSink sink;
    LateRows late;
} Run;

static void note_late_change(Run *run, const Entry *entry) {
    const LateRows *late = &run->late;
    for (const Change *change = late->changes; change < late->changes + late->change_count;
         change++)
        for (int i = 0; i < entry->turn_count && !run->pass->suspicion.change_line; i++)
            if (entry->turns[i].line == change->line &&
                !reading_uses(&run->plan->reading, change->column)) {
                run->pass->suspicion.change_line = change->line;
                run->pass->suspicion.change_column = change->column;
            }
}

static bool take_entry(void *context, const Entry *entry, Error *error) {
    Run *run = context;
    Batch *batch = &run->batch;
    Code code = audit_entry(&run->pass->audit, entry, batch);
    suspicion_note(&run->pass->suspicion, entry->turns->line, code);
    if (code)
        note_late_change(run, entry);
    run->late.stop = run->sink.most_games && run->pass->audit.games >= run->sink.most_games;
    return !batch_is_full(batch) || run->sink.take(run->sink.context, batch, error);
}

static Setback find_setback(const Run *run, bool is_at_the_end) {
    const Plan *plan = run->plan;
    const Audit *audit = &run->pass->audit;
    if (run->pass->rows.lateness)
        return run->pass->rows.lateness == LATE_MOVES ? SETBACK_LATE_MOVES : SETBACK_ROWS_APART;
    if (run->late.calls_for_another_reading)
        return SETBACK_OTHER_READING;
    bool was_misled = is_at_the_end && audit->o_started && audit->games >= ENOUGH_GAMES &&
                      plan->reading.options.first == FIRST_SHOWN &&
                      plan->o_seldom_starts != plan_is_seldom(audit->o_started, audit->games);
    return was_misled ? SETBACK_STARTERS : SETBACK_NONE;
}

static void find_doubt(Run *run) {
    const Plan *plan = run->plan;
    const Sample *own = plan_sample(plan);
    Pass *pass = run->pass;
    pass->suspicion.header_line = pass->rows.unusable_header_line;
    pass->suspicion.shares_a_doubt = plan->is_shared && plan->shared->has_many_errors;
    doubt_find(pass->wider ? pass->wider : plan_search(plan), &pass->suspicion, &pass->doubt);
    if (plan->is_shared && plan_search(plan)->leftover.cause.len) /* that line is another log's */
        pass->doubt.line =
            own->count ? own->rows[own->count > 1 && plan->reading.header == own->rows].line : 1;
}

/* Where it can, it starts on the rows of the sample, so that a query is not run twice. */
static bool start_rows(Run *run, Error *error) {
    const Plan *plan = run->plan;
    const Sample *sample = plan_sample(plan);
    bool may_change = !sample->is_whole && !plan->is_shared && !plan->request->as_given &&
                      plan->number < MOST_PLANS;
    late_rows_start(&run->late, plan->source, plan->resumes_after_sample ? sample : NULL,
                    may_change ? plan->detection : NULL);
    return plan->resumes_after_sample || plan->source->restart(plan->source, error);
}

bool pass_run(const Plan *plan, BatchSink sink, Pass *pass, Error *error) {
    Run run = {.plan = plan, .pass = pass, .sink = sink};
    MapPlan mapping = {.reading = &plan->reading,
                       .sink = take_entry,
                       .context = &run,
                       .most_open = plan->most_open,
                       .namesakes = plan->request->namesakes,
                       .loose_names = &pass->loose_names,
                       .o_seldom_starts =
                           plan->o_seldom_starts && plan->reading.options.first == FIRST_SHOWN};
    *pass = (Pass){.loose_names = DICT_OF(char)};
    audit_init(&pass->audit);
    bool ok =
        start_rows(&run, error) && map_records(&run.late.source, &mapping, &pass->rows, error);
    pass->wider = run.late.latest;
    pass->is_cut_short = run.late.stop;
    pass->setback = find_setback(&run, ok && !pass->is_cut_short);
    if (pass->setback)
        ok = fail(error, "it has to be read again");
    if (ok) {
        audit_finish(&pass->audit, &pass->rows, &plan->reading, &run.batch);
        find_doubt(&run);
        ok = sink.take(sink.context, &run.batch, error);
    }
    batch_destroy(&run.batch);
    late_rows_destroy(&run.late);
    return ok;
}

void pass_destroy(Pass *pass) {
    audit_destroy(&pass->audit);
    detection_free(pass->wider);
    buffer_destroy(&pass->rows.first_ragged_raw);
    remark_destroy(&pass->doubt);
    dict_destroy(&pass->loose_names);
    *pass = (Pass){0};
}
