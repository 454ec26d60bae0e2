#include "pipeline/commands/advice.h"

/* Each trial reads the start of every log once more, so there are only so many. */
enum { MOST_TRIALS = 8, ROWS_TO_ONE_UNREADABLE = 20 };

typedef struct {
    Flags flags;
    Buffer yields; /* of an operand's logs */
    bool does_harm;
} Trial;

static const Yield *yield_at(const Buffer *yields, int number) {
    return &BUFFER_ITEMS(*yields, Yield)[number];
}

static void trials_destroy(Buffer *trials) {
    for (int i = 0; i < BUFFER_COUNT(*trials, Trial); i++) {
        flags_destroy(&BUFFER_ITEMS(*trials, Trial)[i].flags);
        buffer_destroy(&BUFFER_ITEMS(*trials, Trial)[i].yields);
    }
    buffer_destroy(trials);
}

/* The trial of these flags, which is empty if it is new; or NULL if there is no room for it. */
static Trial *find_trial(Buffer *trials, const Flags *flags, bool *is_new) {
    *is_new = false;
    for (int i = 0; i < BUFFER_COUNT(*trials, Trial); i++)
        if (flags_equal(&BUFFER_ITEMS(*trials, Trial)[i].flags, flags))
            return &BUFFER_ITEMS(*trials, Trial)[i];
    if (BUFFER_COUNT(*trials, Trial) == MOST_TRIALS)
        return NULL;
    Trial *trial = buffer_push(trials, sizeof *trial);
    flags_add_all(&trial->flags, flags);
    *is_new = true;
    return trial;
}

/* Rows that were each taken for a game make fewer games once they are read as moves. */
static bool loses_something(const Yield *before, const Yield *after) {
    const int64_t old[] = {before->games, before->with_moves, before->with_boards,
                           before->with_results, before->with_players};
    const int64_t new[] = {after->games, after->with_moves, after->with_boards, after->with_results,
                           after->with_players};
    bool joins_rows = after->is_stepwise && !before->is_stepwise;
    for (int i = 0; i < COUNT_OF(old); i++)
        if (joins_rows ? old[i] && !new[i] : new[i] < old[i])
            return true;
    return before->is_read && after->unreadable_rows > before->unreadable_rows;
}

/* Flags that read one part of a log leave a doubt about the others, and no other may remain. */
static bool helps(const Yield *before, const Yield *after, bool takes_a_part) {
    return after->games && !after->has_own_doubt && (takes_a_part || !after->leaves_a_part) &&
           !loses_something(before, after) &&
           after->unreadable_rows * ROWS_TO_ONE_UNREADABLE <= after->rows;
}

static bool is_doubted(const Yield *yield) {
    return yield->has_own_doubt || yield->leaves_a_part;
}

/* A log that was read without a doubt must come out the same. */
static bool harms_any(const Buffer *befores, const Buffer *afters) {
    for (int i = 0; i < BUFFER_COUNT(*befores, Yield); i++) {
        const Yield *before = yield_at(befores, i), *after = yield_at(afters, i);
        bool is_same = after->digest == before->digest && after->errors == before->errors;
        if (loses_something(before, after) ||
            (before->is_read && !is_doubted(before) && (!is_same || is_doubted(after))))
            return true;
    }
    return false;
}

/*
 * A pipe cannot be read again, so flags may harm it. One that cannot be opened is refused anyway.
 */
static bool try_on_operand(const FileSet *own, const char *operand, Trial *trial, Error *error) {
    if (operand_is_a_pipe(operand)) {
        trial->does_harm = operand != own->operand;
        return true;
    }
    FileSet files;
    Buffer before = {0}, after = {0};
    bool ok = file_set_open(&files, own->destination, operand, NULL, error) &&
              rehearse(&files, &(Flags){0}, &before, error) &&
              rehearse(&files, &trial->flags, &after, error);
    trial->does_harm = ok && harms_any(&before, &after);
    file_set_close(&files);
    buffer_destroy(&before);
    buffer_destroy(&after);
    return ok || !error_is_final(error);
}

typedef struct {
    Adviser *adviser;
    const FileSet *files;
    Buffer before; /* of Yield: with no flags added */
    Buffer trials;
} Advising;

static bool try_on_others(Advising *advising, Trial *own, Error *error) {
    Adviser *adviser = advising->adviser;
    bool is_new = false;
    Trial *all = find_trial(&adviser->tried, &own->flags, &is_new);
    for (int i = 0; is_new && !all->does_harm && i < adviser->count; i++)
        if (!try_on_operand(advising->files, adviser->operands[i], all, error))
            return false;
    own->does_harm = !all || all->does_harm;
    return true;
}

/* Sets `*trial` to NULL if too many have been tried. */
static bool try_flags(Advising *advising, const Flags *flags, const Trial **trial, Error *error) {
    bool is_new = false;
    Trial *own = find_trial(&advising->trials, flags, &is_new);
    *trial = own;
    if (!is_new)
        return true;
    if ((!advising->before.len &&
         !rehearse(advising->files, &(Flags){0}, &advising->before, error)) ||
        !rehearse(advising->files, flags, &own->yields, error))
        return false;
    own->does_harm = harms_any(&advising->before, &own->yields);
    return own->does_harm || advising->adviser->count == 1 || try_on_others(advising, own, error);
}

static bool overrules(const Flags *given, const Flags *added) {
    Flags all = {0};
    flags_add_all(&all, given);
    flags_overrule(&all, added);
    bool is_shorter = all.words.len < given->words.len + added->words.len;
    flags_destroy(&all);
    return is_shorter;
}

/* With --append, the flags read another part of the log, beside the one that was read. */
static void add_offer(const Advising *advising, const Trial *trial, LogOutcome *log) {
    const Yield *after = yield_at(&trial->yields, log->number);
    bool is_another_part = flags_find(&trial->flags, "append");
    const Yield *before = is_another_part ? &(Yield){0} : yield_at(&advising->before, log->number);
    if (!helps(before, after,
               flags_find(&trial->flags, "records") || flags_find(&trial->flags, "query")))
        return;
    /* Patterns that find only results may have passed over the moves. */
    if (flags_find(&trial->flags, "pattern") && !after->with_moves && !after->with_boards)
        return;
    Offer *offer = buffer_push(&log->offers, sizeof *offer);
    offer->gives = *after;
    offer->overrules = overrules(advising->files->destination->flags, &trial->flags);
    offer->harms_others =
        trial->does_harm && (advising->adviser->count > 1 || file_set_count(advising->files) > 1);
    flags_add_all(&offer->flags, &trial->flags);
    if (!*advising->files->destination->database)
        flags_remove(&offer->flags, "append");
}

/* ttt check shows the stored doubt later, so that gets the first offer too. */
static bool store_offer(const LogOutcome *log, sqlite3 *db, Error *error) {
    Buffer message = {0};
    buffer_printf(&message, "%s. Try ", buffer_text(&log->trouble.cause));
    offer_write(BUFFER_ITEMS(log->offers, Offer), &message);
    bool ok = sql_run(db, SQL_REWORD_DOUBT,
                      VALUES(value_int(log->source), value_span(buffer_span(&message))), error);
    buffer_destroy(&message);
    return ok;
}

static bool advise_on_log(Advising *advising, LogOutcome *log, sqlite3 *db, Error *error) {
    const Buffer *suggestions = &log->trouble.suggestions;
    for (int i = 0; i < BUFFER_COUNT(*suggestions, Flags); i++) {
        const Trial *trial = NULL;
        if (!try_flags(advising, &BUFFER_ITEMS(*suggestions, Flags)[i], &trial, error))
            return false;
        if (trial)
            add_offer(advising, trial, log);
    }
    /* The rest of a choice would look like the only readings that fit. */
    if (log->trouble.is_a_choice &&
        BUFFER_COUNT(log->offers, Offer) < BUFFER_COUNT(*suggestions, Flags))
        offers_destroy(&log->offers);
    return log->fate != FATE_STORED || !log->offers.len || store_offer(log, db, error);
}

bool advise(Adviser *adviser, Outcome *outcome, const FileSet *files, sqlite3 *db, Error *error) {
    const OperandOutcome *operand = outcome_operand(outcome, outcome_operand_count(outcome) - 1);
    Advising advising = {.adviser = adviser, .files = files};
    bool ok = true;
    for (int i = operand->first_log; ok && i < operand->end_log; i++) {
        LogOutcome *log = outcome_log(outcome, i);
        if (log->fate == FATE_STORED || log->fate == FATE_REFUSED || log->is_told)
            ok = advise_on_log(&advising, log, db, error);
    }
    buffer_destroy(&advising.before);
    trials_destroy(&advising.trials);
    return ok;
}

void adviser_destroy(Adviser *adviser) {
    trials_destroy(&adviser->tried);
}
