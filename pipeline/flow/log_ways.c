/*
 * Chooses among the ways in which a log's bytes may become rows. Detection grades each. The best is
 * taken unless another part of the log is as good, and what the rest of the log holds is reported.
 */
#include "pipeline/base/hash.h"
#include "pipeline/flow/log_parts.h"

typedef enum {
    UNGRADED,
    HOLDS_NOTHING,
    HOLDS_SCORES, /* something that may be results, as a table of players has too */
    HOLDS_RESULTS,
    HOLDS_STEPS, /* moves or boards, which may be parts of games that lie around them */
    HOLDS_GAMES,
} Grade;

/*
 * A document that has nothing to say of its one list of boards is no game, but only holds the list.
 */
static bool has_games_around_it(const Log *log) {
    const Sample *sample = plan_sample(&log->plan);
    const Record *first = sample->rows, *end = sample_after(sample, sample->count);
    for (int column = 0; first < end && column < first->count; column++) {
        const Record *row = first;
        while (row < end && span_equal(record_text(row, column), record_text(first, column)))
            row++;
        if (end[-1].part != first->part ||
            (row == end && reading_uses(plan_reading(&log->plan), column)))
            return true;
    }
    return false;
}

/* A refused reading counts too: its games may only lack a --size. */
static Grade grade_of_reading(const Log *log) {
    const Reading *reading = plan_reading(&log->plan);
    if (!reading_has_play(&log->plan.reading)) {
        Span name = reading_name(reading, reading->roles[ROLE_RESULT].first);
        bool is_sure = !reading_has(reading, ROLE_RESULT) || log_topic_of(name) == TOPIC_RESULT ||
                       (reading_has(reading, ROLE_X) && reading_has(reading, ROLE_O));
        return is_sure ? HOLDS_RESULTS : HOLDS_SCORES;
    }
    bool rows_are_grouped =
        log->way->extends != NO_WAY || (log->file.json && json_source_has_games(log->file.json) &&
                                        (reading_has_moves(reading) || has_games_around_it(log)));
    bool are_games = reading_is_stepwise(reading)
                         ? rows_are_grouped
                         : reading_has_moves(reading) || reading_has_results(reading);
    return are_games ? HOLDS_GAMES : HOLDS_STEPS;
}

/*
 * It goes by the log alone, since the columns that the user names are only in one way. Rows that
 * cannot be read may be the games, if their names say so. `error` is set only if it is final.
 */
// NOLINTNEXTLINE(misc-no-recursion): a way that is extended extends none
static Grade grade_of(Log *log, int number, Error *error) {
    const Way *way = ways_at(log->ways, number);
    char *grade = &log->grades.data[number];
    if (*grade || error_is_final(error))
        return (Grade)*grade;
    if (way->extends != NO_WAY && grade_of(log, way->extends, error) != HOLDS_STEPS)
        return (Grade)(*grade = HOLDS_NOTHING);
    Request bare = {.options = log->job.request->options, .given = log->job.request->given};
    const Plan *shared = log->job.shared;
    Error own = {0};
    log->job.shared = NULL;
    bool reads = log_take_way(log, number, &bare, true, &own) && log_make_plan(log, &own);
    log->job.shared = shared;
    if (error_is_final(&own))
        *error = own;
    *grade = (char)(!reads && own.kind == ERROR_NO_GAMES ? HOLDS_NOTHING
                    : plan_reading(&log->plan)           ? grade_of_reading(log)
                    : way->names_play                    ? HOLDS_GAMES
                                                         : HOLDS_NOTHING);
    return (Grade)*grade;
}

/* The first of the best ways. One that has no other to compete with is not graded. */
static int find_best(Log *log, Error *error) {
    int best = log->ways->likeliest, plain = 0;
    Grade highest = HOLDS_NOTHING;
    for (int i = 0; i < ways_count(log->ways); i++)
        plain += ways_at(log->ways, i)->kind == WAY_PLAIN;
    for (int i = 0; plain > 1 && highest < HOLDS_GAMES && i < ways_count(log->ways); i++)
        if (ways_at(log->ways, i)->kind == WAY_PLAIN && grade_of(log, i, error) > highest)
            highest = grade_of(log, best = i, error);
    return best;
}

/* An app may keep each game as JSON in one column. Those cells are graded as a log of their own. */
static bool holds_games_as_json(Log *log, int number) {
    enum { ROWS_SEEN = 200 };
    Request bare = {0};
    Error error = {0};
    Sample sample = {0};
    Spool lines = {0};
    if (log_take_way(log, number, &bare, true, &error))
        sample_take(&sample, log->source, ROWS_SEEN, &error);
    for (const Record *row = sample.rows; row < sample_after(&sample, sample.count); row++)
        for (int i = 0; i < row->count; i++)
            if (span_starts(row->fields[i].text, "{") &&
                spool_add(&lines, row->fields[i].text, &error))
                spool_add(&lines, span_of("\n"), &error);
    LogJob job = {.input = input_open((Location){.spool = &lines, .size = lines.size}, &error),
                  .name = "cells.json",
                  .request = &bare};
    Log cells = {0};
    bool holds_games = lines.size && job.input && log_open(&cells, &job, &error) &&
                       reading_has_play(&cells.plan.reading);
    for (int i = 0; i < ways_count(&cells.file.ways); i++)
        holds_games |= ways_at(&cells.file.ways, i)->names_play;
    log_close(&cells);
    input_close(job.input);
    spool_destroy(&lines);
    sample_destroy(&sample);
    return holds_games;
}

/* Suggests the innermost way that takes all these parts together, if there is one. */
static bool suggest_union(const Log *log, uint64_t parts, Remark *remark) {
    for (int i = 0; i < ways_count(log->ways); i++)
        if (ways_at(log->ways, i)->kind == WAY_UNION && !(parts & ~ways_at(log->ways, i)->parts))
            return remark_suggest(remark, &ways_at(log->ways, i)->flags);
    return false;
}

/* Each rival reads a part of the log that none before it does. */
static bool refuse_rivals(Log *log, int best, Error *error) {
    uint64_t parts = ways_at(log->ways, best)->parts;
    int rivals[MOST_PARTS + 1] = {best}, count = 1;
    Grade grade = (Grade)log->grades.data[best];
    for (int i = 0; grade > HOLDS_SCORES && i < ways_count(log->ways); i++) {
        const Way *way = ways_at(log->ways, i);
        if (way->kind == WAY_PLAIN && !(way->parts & parts) && grade_of(log, i, error) == grade) {
            rivals[count++] = i;
            parts |= way->parts;
        }
    }
    if (error_is_final(error) || count == 1)
        return !error_is_final(error);
    bool has_union = suggest_union(log, parts, &log->refusal);
    for (int i = 0; i < count; i++)
        remark_suggest(&log->refusal, &ways_at(log->ways, rivals[i])->flags);
    log->has_rivals = true;
    return fail(error, "games lie in more than one place in it, such as %s and %s. %s with --%s",
                ways_at(log->ways, rivals[0])->name.text, ways_at(log->ways, rivals[1])->name.text,
                has_union ? "Take them all, or name one" : "Load each, with --append, and name it",
                log->is_database ? "query" : "records");
}

/* A table whose rows belong to games that are results alone may hold their play, in some form. */
static bool is_part_of_results(Log *log, int part, const Way *taken, Error *error) {
    for (int i = 0; i < ways_count(log->ways); i++)
        if (ways_at(log->ways, i)->extends == part && (ways_at(log->ways, i)->parts & taken->parts))
            return grade_of(log, (int)(taken - ways_at(log->ways, 0)), error) <= HOLDS_RESULTS;
    return false;
}

/* Names each table that is left out, and doubts the first part that seems to hold games. */
static void report_the_rest(Log *log, const Way *taken, Error *error) {
    bool is_doubted = false;
    for (int i = 0; i < ways_count(log->ways); i++) {
        const Way *way = ways_at(log->ways, i);
        if ((way->parts & (taken->parts | taken->names_taken)) || way->kind == WAY_UNION ||
            !way->parts)
            continue;
        if (way->rows)
            remarks_add(&log->remarks, REMARK_NOTE, 0, "left out %s, which has %s row%s",
                        way->name.text, COUNTED(way->rows));
        if (is_doubted)
            continue;
        bool reads =
            (way->shape && way->shape == taken->shape) || grade_of(log, i, error) > HOLDS_SCORES;
        if (!reads && !is_part_of_results(log, i, taken, error) &&
            !(way->rows && holds_games_as_json(log, i)))
            continue;
        is_doubted = true;
        Remark *doubt = remarks_add(&log->remarks, REMARK_DOUBT, way->line ? way->line : 1,
                                    "%s seems to hold games, or parts of them, but was not checked",
                                    way->name.text);
        if (!reads)
            buffer_add_text(&doubt->cause, ". If it does, write a --query that gives them; column "
                                           "->> 'key' takes a value out of JSON");
        else if (!suggest_union(log, way->parts | taken->parts, doubt))
            flags_add(remark_suggest(doubt, &way->flags), "append", (Span){0});
    }
}

/* A folder's files are mostly alike, so each shape of JSON is graded once. */
static char *known_grades(const Log *log) {
    Dict *known = log->job.grades;
    uint64_t shape = 0;
    if (!known || !log->file.json_style || ways_count(log->ways) > MOST_PARTS)
        return NULL;
    for (int i = 0; i < ways_count(log->ways); i++)
        shape = hash_with(shape + ways_at(log->ways, i)->shape,
                          buffer_span(&ways_at(log->ways, i)->flags.words));
    known->value_size = MOST_PARTS;
    return dict_put(known, KEY_OF(shape));
}

static int grade_ways(Log *log, Error *error) {
    const char *known = known_grades(log);
    size_t count = (size_t)ways_count(log->ways);
    log->grades.len = 0;
    buffer_push(&log->grades, count);
    if (known)
        memcpy(log->grades.data, known, count);
    return find_best(log, error);
}

bool log_choose_way(Log *log, int *way, Error *error) {
    *error = (Error){0};
    *way = grade_ways(log, error);
    if (ways_at(log->ways, *way)->may_miss_some && !error_is_final(error)) {
        if (!log_file_list_all_ways(&log->file, error))
            return false;
        *way = grade_ways(log, error);
    }
    if (!refuse_rivals(log, *way, error))
        return false;
    report_the_rest(log, ways_at(log->ways, *way), error);
    char *known = log->grades.data[*way] == HOLDS_NOTHING ? NULL : known_grades(log);
    if (known)
        memcpy(known, log->grades.data, log->grades.len);
    return !error_is_final(error);
}

/* Some ways are not taken unasked, such as a view, which may leave rows out. */
static void suggest_ways_aside(Log *log, Error *error) {
    const Dialect *given = &log->job.request->dialect;

    for (int i = 0; error->kind == ERROR_NO_GAMES && !given->records && i < ways_count(log->ways);
         i++) {
        const Way *way = ways_at(log->ways, i);
        if (way->kind != WAY_ASIDE || way->keeps_lists || grade_of(log, i, error) <= HOLDS_SCORES)
            continue;
        if (!log->refusal.suggestions.len)
            (void)fail_as(error, ERROR_NO_GAMES,
                          "%s may hold the games, but is read only if you name it", way->name.text);
        remark_suggest(&log->refusal, &way->flags);
    }
}

/* Grading what it leaves out takes other ways, so it is then opened again. */
static bool take_after_all(Log *log, int way, Error *error) {
    *error = (Error){0};
    remarks_destroy(&log->remarks);
    report_the_rest(log, ways_at(log->ways, way), error);
    return !error_is_final(error) &&
           (log->way == ways_at(log->ways, way) ||
            (log_take_way(log, way, log->job.request, false, error) && log_make_plan(log, error)));
}

/*
 * Where the refused way had games, which may only lack a --size, one game with an error is no gain.
 * Else, records that give several games' moves are the games, however faulty those are.
 */
static bool reads_better(const Plan *plan, bool refused_has_games) {
    const Evidence *seen = &detection_best(plan->detection)->evidence;
    bool has_records_of_moves = plan->reading.source_has_names &&
                                reading_has(&plan->reading, ROLE_MOVES) && seen->games > 2;
    return refused_has_games ? (seen->ended + seen->final_boards) * 2 > seen->games
                             : !plan->has_many_errors || has_records_of_moves;
}

/*
 * What looked like the delimiter may only split a board or moves, and the user's flags may name
 * columns in which detection saw nothing. If no other way will do, the first refusal stands.
 */
bool log_try_other_ways(Log *log, int refused, Error *error) {
    bool is_csv = log->file.records, has_rows = plan_sample(&log->plan);
    bool has_games = error->kind != ERROR_NO_GAMES && plan_reading(&log->plan) &&
                     reading_has_play(&log->plan.reading);
    if (error_is_final(error) || log->job.request->dialect.query ||
        (!is_csv && (has_games || !has_rows)))
        return false;
    Error later = {0};
    log->job.shared = NULL;
    log->job.columns = NULL;
    for (int i = 0; i < ways_count(log->ways) && !error_is_final(&later); i++) {
        WayKind kind = ways_at(log->ways, i)->kind;
        if (i != refused &&
            (kind == WAY_LAST_RESORT || (kind == WAY_PLAIN && log->job.request->any)) &&
            log_take_way(log, i, log->job.request, false, &later) && log_make_plan(log, &later) &&
            (kind == WAY_PLAIN || reads_better(&log->plan, has_games)) &&
            (!is_csv || reading_has_play(&log->plan.reading)))
            return take_after_all(log, i, error);
    }
    suggest_ways_aside(log, error);
    if (log->way != ways_at(log->ways, refused) && !error_is_final(&later) &&
        log_take_way(log, refused, log->job.request, false, &later))
        log_make_plan(log, &later);
    if (error_is_final(&later))
        *error = later;
    return false;
}
