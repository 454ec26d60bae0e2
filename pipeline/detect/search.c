#include "pipeline/detect/search.h"

#include "pipeline/detect/given.h"
#include "pipeline/detect/ids.h"
#include "pipeline/detect/labels.h"
#include "pipeline/detect/offers.h"
#include "pipeline/detect/rivals.h"

/* These bound the work, whatever the log: the rows of a first trial, and the trials of a step. */
enum { FIRST_ROWS = 192, FIRST_BYTES = 1 << 18, MOST_TRIALS = 128, MOST_KEPT = 12 };

static const struct {
    int width;       /* how many readings with different columns go on to the next step */
    bool keeps_from; /* else the offers take its place */
    Stage *stages[3];
} STEPS[] = {
    {4, false, {offer_boards}},
    {4, true, {offer_marks}},
    {MOST_TRIALS, false, {offer_moves}},
    {8, true, {offer_numberings}},
    {4, true, {offer_turns, offer_sizes, offer_accepted}},
    {3, true, {offer_numberings, offer_marks, offer_accepted}},
    {3, false, {offer_result}},
    {3, true, {offer_starters}},
};

typedef struct {
    const Survey *survey;
    int rows, trials;   /* the latter in this step */
    Buffer *kept, next; /* of Candidate */
} Search;

static const Candidate *find(const Buffer *candidates, const Reading *reading) {
    for (int i = 0; i < BUFFER_COUNT(*candidates, Candidate); i++)
        if (reading_equal(&BUFFER_ITEMS(*candidates, Candidate)[i].reading, reading))
            return &BUFFER_ITEMS(*candidates, Candidate)[i];
    return NULL;
}

static void add(Search *search, const Reading *reading) {
    const Candidate *known = find(search->kept, reading);
    if (find(&search->next, reading) || (!known && search->trials++ >= MOST_TRIALS))
        return;
    Candidate candidate = known ? *known : score_reading(search->survey, search->rows, reading);
    buffer_add(&search->next, &candidate, sizeof candidate);
}

static void expand(Search *search, int step, const Candidate *from) {
    const Survey *survey = search->survey;
    Offers offers = {survey,          &from->reading,
                     &from->evidence, &BUFFER_ITEMS(*search->kept, Candidate)->evidence,
                     search->rows,    {0}};
    for (int i = 0; i < COUNT_OF(STEPS[step].stages) && STEPS[step].stages[i]; i++)
        STEPS[step].stages[i](&offers);
    bool has_offers = false;
    if (STEPS[step].keeps_from)
        add(search, &from->reading);
    for (int i = 0; i < BUFFER_COUNT(offers.readings, Reading); i++) {
        Reading *reading = &BUFFER_ITEMS(offers.readings, Reading)[i];
        if (!step)
            guess_options(survey, reading);
        if (given_allows(survey, reading)) {
            add(search, reading);
            has_offers = true;
        }
    }
    if (!has_offers)
        add(search, &from->reading);
    search->next.failed |= offers.readings.failed;
    buffer_destroy(&offers.readings);
}

static bool have_same_columns(const Reading *one, const Reading *other) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (!columns_equal(&one->roles[role], &other->roles[role]))
            return false;
    return true;
}

/*
 * Keeps the best reading of each of the best few choices of columns, and all that are close to the
 * best.
 */
static bool prune(Search *search, int width, Error *error) {
    if (!buffer_check(&search->next, error) || !buffer_check(&search->survey->lists->all, error))
        return false;
    Candidate *all = BUFFER_ITEMS(search->next, Candidate);
    int count = BUFFER_COUNT(search->next, Candidate), kept = 0, choices = 0;
    candidates_sort(all, count);
    bool is_plain =
        width < 8 && all->evidence.games > 10 && all->evidence.ended * 10 > all->evidence.games * 9;
    for (int i = 0; i < count; i++) {
        bool is_new = true;
        for (int better = 0; better < kept; better++)
            is_new &= !have_same_columns(&all[better].reading, &all[i].reading);
        all[kept] = all[i];
        kept += (is_new && choices++ < width && !(is_plain && all[i].bits > all->bits / 4)) ||
                (kept < MOST_KEPT && rivals_is_close(search->survey, all, kept));
    }
    Buffer old = *search->kept;
    *search->kept = search->next;
    search->kept->len = (size_t)kept * sizeof *all;
    search->next = old;
    search->next.len = 0;
    search->trials = 0;
    return true;
}

/*
 * The first rows will do, unless a column starts or changes after them, or the games' rows are
 * mixed.
 */
static int rows_for_first_trials(const Survey *survey) {
    const Sample *sample = survey->sample;
    int rows = 0, ids[MOST_IDS];
    if (ids_find_likely(survey, &survey->given, 3, ids) &&
        survey->profiles[ids[0]].as_ids > 2 * FEW_VALUES && !survey_is_steady(survey, ids[0]))
        return ALL_ROWS;
    for (size_t bytes = 0;
         rows < sample->count && rows < FIRST_ROWS && (bytes < FIRST_BYTES || rows < 64); rows++)
        bytes += sample->rows[rows].raw.len;
    for (int column = 0; column < survey->width; column++) {
        int first = 1;
        while (survey->profiles[column].changes &&
               span_equal(survey_text(survey, first, column), survey_text(survey, 0, column)))
            first++;
        if (first > rows / 2 && !survey->profiles[column].name.fit[NAME_OTHER])
            return ALL_ROWS;
    }
    return rows;
}

static bool has_many_errors(const Search *search) {
    const Evidence *seen = &BUFFER_ITEMS(*search->kept, Candidate)->evidence;
    return seen->errors * 10 > seen->games;
}

/* Runs every step on the first `rows`, and tries what is left on the whole sample. */
static bool search_on(Search *search, int rows, Error *error) {
    const Survey *survey = search->survey;
    Reading start = survey->given;
    bool detects = !survey->request->as_given;
    search->rows = rows;
    search->kept->len = 0;
    if (detects)
        labels_find(survey, &start, NO_COLUMN);
    for (Role role = ROLE_PLY; role <= ROLE_MARK; role++) /* these wait until the moves are found */
        start.roles[role] = survey->given.roles[role];
    guess_options(survey, &start);
    add(search, &start);
    /* If most rows have more fields than the header, its names may stand over the wrong ones. */
    if (detects && start.header && !start.source_has_names &&
        survey_profile(survey, start.width)->filled * 2 > survey->row_count)
        add(search, &survey->given);
    bool ok = prune(search, 2, error);
    for (int step = 0; ok && detects && step < COUNT_OF(STEPS); step++) {
        for (int from = 0; from < BUFFER_COUNT(*search->kept, Candidate); from++)
            expand(search, step, &BUFFER_ITEMS(*search->kept, Candidate)[from]);
        ok = prune(search, STEPS[step].width, error);
    }
    Candidate *all = BUFFER_ITEMS(*search->kept, Candidate);
    for (int i = 0;
         ok && rows < survey->sample->count && i < BUFFER_COUNT(*search->kept, Candidate); i++)
        all[i] = score_reading(survey, ALL_ROWS, &all[i].reading);
    return ok && buffer_check(&survey->lists->all, error);
}

/* Where the first rows have misled it, so that many games have errors, it searches again on all. */
bool search_readings(const Survey *survey, Buffer *candidates, Error *error) {
    Search search = {.survey = survey, .kept = candidates};
    int rows = rows_for_first_trials(survey);
    bool ok = search_on(&search, rows, error) &&
              (rows >= survey->sample->count || !has_many_errors(&search) ||
               search_on(&search, ALL_ROWS, error));
    buffer_destroy(&search.next);
    return ok;
}
