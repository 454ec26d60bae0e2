/* Finds a board spread over a column a cell, and moves spread over a column a move. */
#include <stdlib.h>

#include "pipeline/map/detect/steps.h"

enum { FEWEST_NAMED_MOVES = 3, FEWEST_MOVES = 5, MOST_NEIGHBOURS = 4 };

static bool holds_cells(const Profile *profile) {
    return profile->cells * 3 >= profile->filled * 2;
}

static bool holds_squares(const Profile *profile) {
    return (profile->squares + profile->unplayed) * 3 >= profile->filled * 2 &&
           !is_most(profile->boards, profile->filled);
}

static bool has_a_name_of_its_own(const Profile *profile) {
    for (int meaning = ROLE_GAME; meaning < NAME_COUNT; meaning++) {
        bool may_be_numbered = meaning == ROLE_X || meaning == ROLE_O || meaning == ROLE_X_MOVES ||
                               meaning == ROLE_O_MOVES;
        if (profile->meanings.fit[meaning] && !may_be_numbered)
            return true;
    }
    return false;
}

typedef struct {
    int64_t place;
    int16_t column;
} Member;

static int by_place(const void *a, const void *b) {
    const Member *one = a, *other = b;
    return (one->place > other->place) - (one->place < other->place);
}

/* The columns from `first` on whose names share its stem, in the order that the names give. */
static void named_series(const Survey *survey, int first, bool (*holds)(const Profile *),
                         Columns *series) {
    Member members[COUNT_OF(series->at)];
    uint64_t wanted = 0, stem = 0;
    int count = 0;
    synonyms_place(reading_name(survey->reading, first), &wanted);
    for (int column = first; column < survey->width && count < COUNT_OF(members); column++) {
        int64_t place = synonyms_place(reading_name(survey->reading, column), &stem);
        if (place >= 0 && stem == wanted && holds(&survey->profiles[column]) &&
            survey_is_free(survey, column))
            members[count++] = (Member){place, (int16_t)column};
        else if (column == first)
            break;
    }
    series->count = count;
    for (int i = 0; i < count; i++)
        series->at[i] = members[i].column;
    qsort(members, (size_t)count, sizeof *members, by_place);
    for (int i = 1; i < count; i++)
        if (members[i].place == members[i - 1].place)
            return;
    for (int i = 0; i < count; i++)
        series->at[i] = members[i].column;
}

/* The unbroken run of fitting columns from `first` on. */
static void unnamed_run(const Survey *survey, int first, bool (*holds)(const Profile *),
                        Columns *run) {
    run->count = 0;
    for (int column = first; column < survey->width && run->count < COUNT_OF(run->at); column++) {
        const Profile *profile = &survey->profiles[column];
        if (survey->reading->header && !reading_name(survey->reading, column).len &&
            !profile->filled)
            continue;
        if (!holds(profile) || has_a_name_of_its_own(profile) || !survey_is_free(survey, column))
            break;
        run->at[run->count++] = (int16_t)column;
    }
}

typedef void (*Gather)(const Survey *, int, bool (*)(const Profile *), Columns *);

static void longest(const Survey *survey, Gather gather, bool (*holds)(const Profile *),
                    Columns *best) {
    Columns found;
    best->count = 0;
    for (int column = 0; column + best->count < survey->width && best->count < COUNT_OF(best->at);
         column++) {
        gather(survey, column, holds, &found);
        int filled = 0;
        for (int i = 0; i < found.count; i++)
            filled += survey->profiles[found.at[i]].filled;
        if (found.count > best->count && (filled || !survey->row_count))
            *best = found;
    }
}

static Columns window(const Columns *run, int from, int count) {
    Columns part = {.count = count};
    memcpy(part.at, run->at + from, (size_t)count * sizeof *part.at);
    return part;
}

static void drop_empty_columns(const Survey *survey, Columns *run, int wanted) {
    Columns filled = {0};
    for (int i = 0; i < run->count; i++)
        if (survey->profiles[run->at[i]].filled)
            filled.at[filled.count++] = run->at[i];
    if (filled.count >= wanted)
        *run = filled;
}

/* Marks or numbers stand next to the board: the rules show which of the columns are the board. */
static bool choose_cells(Survey *survey, Columns *run, int wanted, Error *error) {
    int best = 0, best_score = INT32_MIN, runner_up = INT32_MIN;
    for (int from = 0; from + wanted <= run->count; from++) {
        Columns part = window(run, from, wanted);
        Reading reading = trial_reading_of(survey, ROLE_BOARD, &part);
        Evidence evidence;
        if (!trial_run(survey, &reading, &evidence, error))
            return false;
        int score = evidence_score(&evidence);
        runner_up = score > best_score ? best_score : score > runner_up ? score : runner_up;
        best = score > best_score ? from : best;
        best_score = score > best_score ? score : best_score;
    }
    if (runner_up == best_score)
        return fail(error,
                    "fields %d to %d all hold marks, and a board needs only %d of them; say which, "
                    "as in --map board=@%d..@%d",
                    run->at[0] + 1, run->at[run->count - 1] + 1, wanted, run->at[best] + 1,
                    run->at[best + wanted - 1] + 1);
    *run = window(run, best, wanted);
    return true;
}

bool series_find_cells(Survey *survey, Columns *columns, Error *error) {
    int wanted = shape_cells(survey->reading->shape);
    longest(survey, named_series, holds_cells, columns);
    if (columns->count >= wanted)
        return true;
    longest(survey, unnamed_run, holds_cells, columns);
    if (columns->count > wanted)
        drop_empty_columns(survey, columns, wanted);
    if (columns->count < wanted || wanted < 4 || !survey->row_count)
        columns->count = 0;
    return columns->count <= wanted || columns->count > wanted + MOST_NEIGHBOURS ||
           choose_cells(survey, columns, wanted, error);
}

static bool weigh_moves(const Survey *survey, const Columns *columns, Evidence *evidence,
                        Error *error) {
    Reading reading = trial_reading_of(survey, ROLE_MOVES, columns);
    return trial_run_bases(survey, &reading, evidence, error);
}

/* An id may stand before the moves, and a numbered result after them. */
static bool choose_moves(Survey *survey, const Columns *run, Error *error) {
    int best_ended = 0;
    for (int from = 0; from <= 2; from++)
        for (int cut = 0; cut <= 2 && run->count - from - cut >= FEWEST_MOVES; cut++) {
            Columns part = window(run, from, run->count - from - cut);
            Evidence evidence;
            if (!weigh_moves(survey, &part, &evidence, error))
                return false;
            if (is_most(evidence.ended, evidence.games) && evidence.ended > best_ended) {
                best_ended = evidence.ended;
                survey->reading->roles[ROLE_MOVES] = part;
            }
        }
    return true;
}

bool series_find_moves(Survey *survey, Error *error) {
    Columns columns;
    Evidence evidence;
    longest(survey, named_series, holds_squares, &columns);
    if (columns.count >= FEWEST_NAMED_MOVES) {
        if (!weigh_moves(survey, &columns, &evidence, error))
            return false;
        Span name = reading_name(survey->reading, columns.at[0]);
        bool named_moves =
            span_starts(name, "move") || span_starts(name, "ply") || span_starts(name, "turn");
        if (named_moves || (columns.count >= FEWEST_MOVES &&
                            !is_most(evidence.illegal - evidence.off_board + evidence.unreadable,
                                     evidence.games))) {
            survey->reading->roles[ROLE_MOVES] = columns;
            return true;
        }
    }
    longest(survey, unnamed_run, holds_squares, &columns);
    return choose_moves(survey, &columns, error);
}
