#include "pipeline/flow/rehearsal.h"

#include "pipeline/base/hash.h"
#include "pipeline/base/interrupt.h"
#include "pipeline/flow/groups.h"

static bool count_batch(void *context, Batch *batch, Error *error) {
    Yield *yield = context;
    const Judged *games = BUFFER_ITEMS(batch->games, Judged);
    for (int i = 0; i < BUFFER_COUNT(batch->games, Judged); i++) {
        Kind kind = games[i].kind;
        yield->verdicts[kind.verdict]++;
        yield->claims[kind.claimed]++;
        yield->with_results += kind.claimed != STATUS_NONE;
        yield->with_players += games[i].players[0].len || games[i].players[1].len;
        yield->digest = (yield->digest * 31 + kind.verdict) * 31 + kind.claimed;
        for (int side = 0; side < 2; side++)
            yield->digest =
                hash_with(yield->digest, buffer_slice(&batch->text, games[i].players[side]));
    }
    for (int i = 0; i < BUFFER_COUNT(batch->findings, Finding); i++)
        yield->errors += BUFFER_ITEMS(batch->findings, Finding)[i].code < CODE_FIRST_WARNING;
    batch_clear(batch);
    return interrupt_check(error);
}

static bool count_pass(Log *log, void *context, Error *error) {
    Yield *yield = context;
    *yield = (Yield){0};
    return pass_run(&log->plan, (BatchSink){count_batch, yield, REHEARSED_GAMES}, &log->pass,
                    error);
}

static void add_counts(const Log *log, Yield *yield) {
    const Audit *audit = &log->pass.audit;
    Remark doubt = log_doubt(log);
    yield->is_read = true;
    yield->has_own_doubt = log->pass.doubt.cause.len;
    yield->leaves_a_part = doubt.cause.len && !yield->has_own_doubt;
    yield->is_stepwise = reading_is_stepwise(plan_reading(&log->plan));
    yield->is_cut_short = log->pass.is_cut_short;
    yield->games = audit->games;
    yield->with_moves = audit->games_with_moves;
    yield->with_boards = audit->games_with_boards;
    yield->with_results += audit->denials_checked;
    yield->rows = audit->rows_in_games + audit->rows_unreadable;
    yield->unreadable_rows = audit->rows_unreadable;
    remark_destroy(&doubt);
}

static bool rehearse_log(FileSet *files, Groups *groups, int number, Yield *yield, Error *error) {
    OpenFile file;
    Import import = {0};
    bool ok = file_set_open_file(files, number, &file, error);
    file.job.arrival.neighbours = NULL;
    ok = ok && import_start(&import, files->destination, NULL, &file.job, error) &&
         groups_open_log(groups, &import, error) && log_read(&import.log, count_pass, yield, error);
    if (ok)
        add_counts(&import.log, yield);
    else
        *yield = (Yield){0};
    import_destroy(&import);
    file_set_close_file(&file);
    return ok || !error_is_final(error);
}

bool rehearse(const FileSet *files, const Flags *added, Buffer *yields, Error *error) {
    Flags flags = {0};
    Destination destination = *files->destination;
    FileSet same = *files;
    flags_add_all(&flags, destination.flags);
    flags_overrule(&flags, added);
    flags_remove(&flags, "append");
    destination.flags = &flags;
    same.destination = &destination;
    same.grades = (Dict){0};

    Groups *groups = groups_new(&same);
    bool ok = true;
    for (int i = 0; ok && i < file_set_count(files); i++)
        ok = rehearse_log(&same, groups, i, buffer_push(yields, sizeof(Yield)), error);
    groups_free(groups);
    dict_destroy(&same.grades);
    flags_destroy(&flags);
    return ok;
}
