#include "pipeline/detect/search.h"

#include "pipeline/detect/given.h"
#include "pipeline/detect/propose.h"
#include "pipeline/detect/rule.h"

/* These bound the work, whatever the log: the rows of a first trial, and the trials of a stage. */
enum { FIRST_ROWS = 192, FIRST_BYTES = 1 << 18, MOST_OFFERS = 96, MOST_KEPT = 12 };

typedef struct {
    int width;      /* how many readings with different columns go on to the next stage */
    bool adds_play; /* so the labels must be pinned anew */
    Proposer *proposers[8];
} Stage;

static const Stage STAGES[] = {
    {3, true, {propose_board_field, propose_cells}},
    {3, false, {propose_marks}},
    {MOST_OFFERS,
     true,
     {propose_list, propose_sides, propose_move_columns, propose_moves_to_the_end, propose_move,
      propose_coordinates, propose_snapshots}},
    {8, false, {propose_base}},
    {8, false, {propose_id}},
    {6, false, {propose_turns, propose_size, propose_accepted}},
    {4, false, {propose_base, propose_marks, propose_mover}},
    {4, false, {propose_result}},
    {4, false, {propose_meanings}},
    {4, false, {propose_no_result}},
    {2, false, {propose_starter}},
};

typedef struct {
    const Survey *survey;
    const Sample *sample;
    int rows, trials;   /* the latter in this stage */
    Buffer *kept, next; /* of Candidate */
} Search;

bool search_try(const Survey *survey, const Sample *sample, int most_rows, Candidate *candidate,
                Error *error) {
    Reading reading = candidate->reading;
    reading.options.first = reading.options.first == FIRST_X ? FIRST_ANY : reading.options.first;
    if (!trial_run_sample(sample, most_rows, &reading, &candidate->evidence, error))
        return false;
    score_candidate(survey, candidate);
    return true;
}

static const Candidate *find(const Buffer *candidates, const Reading *reading) {
    for (int i = 0; i < BUFFER_COUNT(*candidates, Candidate); i++)
        if (reading_equal(&BUFFER_ITEMS(*candidates, Candidate)[i].reading, reading))
            return &BUFFER_ITEMS(*candidates, Candidate)[i];
    return NULL;
}

static bool add(Search *search, const Reading *reading, Error *error) {
    const Candidate *known = find(search->kept, reading);
    Candidate candidate = known ? *known : (Candidate){.reading = *reading};
    if (find(&search->next, reading) || (!known && search->trials++ >= MOST_OFFERS))
        return true;
    if (!known && !search_try(search->survey, search->sample, search->rows, &candidate, error))
        return false;
    buffer_add(&search->next, &candidate, sizeof candidate);
    return buffer_check(&search->next, error);
}

static bool expand(Search *search, const Stage *stage, const Candidate *from, Error *error) {
    const Survey *survey = search->survey;
    Offers offers = {.survey = survey,
                     .from = &from->reading,
                     .evidence = &from->evidence,
                     .best = &BUFFER_ITEMS(*search->kept, Candidate)->evidence,
                     .sample = search->sample};
    for (int i = 0; stage->proposers[i]; i++)
        stage->proposers[i](&offers);
    Reading *readings = BUFFER_ITEMS(offers.readings, Reading);
    int allowed = 0;
    for (int i = 0; i < BUFFER_COUNT(offers.readings, Reading); i++) {
        if (stage->adds_play) {
            pin_labels(survey, &readings[i]);
            guess_base(survey, &readings[i]);
        }
        pin_board_shape(survey, &readings[i]);
        if (given_allows(survey, &readings[i]))
            readings[allowed++] = readings[i];
    }
    bool ok = buffer_check(&offers.readings, error) &&
              ((offers.is_sure && allowed) || add(search, &from->reading, error));
    for (int i = 0; ok && i < allowed; i++)
        ok = add(search, &readings[i], error);
    buffer_destroy(&offers.readings);
    return ok;
}

static bool have_same_columns(const Reading *one, const Reading *other) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (!columns_equal(&one->roles[role], &other->roles[role]))
            return false;
    return true;
}

/*
 * Keeps the best reading of each of the best few choices of columns, and all that are near the
 * best.
 */
static void prune(Search *search, int width) {
    Candidate *all = BUFFER_ITEMS(search->next, Candidate);
    int count = BUFFER_COUNT(search->next, Candidate), kept = 0, choices = 0;
    rule_sort(all, count);
    for (int i = 0; i < count; i++) {
        bool is_new = true;
        for (int better = 0; better < kept; better++)
            is_new &= !have_same_columns(&all[better].reading, &all[i].reading);
        bool is_hopeless = all->evidence.ended * 10 > all->evidence.games * 9 &&
                           all->evidence.games > 10 && all[i].bits > all->bits / 4 && width < 8;
        if ((is_new && choices++ < width && !is_hopeless) ||
            (kept < MOST_KEPT && rule_is_near(all, &all[i])))
            all[kept++] = all[i];
    }
    Buffer old = *search->kept;
    *search->kept = search->next;
    search->kept->len = (size_t)kept * sizeof *all;
    search->next = old;
    search->next.len = 0;
    search->trials = 0;
}

/* The first rows will do, unless a column starts after them or the games' rows are mixed. */
static int rows_for_first_trials(const Survey *survey, const Sample *sample) {
    int rows = 0, ids[MOST_IDS];
    if (likely_ids(survey, &survey->given, 3, ids) &&
        survey->profiles[ids[0]].different > 2 * FEW_VALUES &&
        survey->profiles[ids[0]].changes * 3 > survey->row_count)
        return sample->count;
    for (size_t bytes = 0;
         rows < sample->count && rows < FIRST_ROWS && (bytes < FIRST_BYTES || rows < 64); rows++)
        bytes += sample->rows[rows].raw.len;
    for (int column = 0; column < survey->width; column++) {
        int first = 0;
        while (survey->profiles[column].filled && !survey_text(survey, first, column).len)
            first++;
        if (first > rows / 2)
            return sample->count;
    }
    return rows;
}

bool search_readings(const Survey *survey, const Sample *sample, Buffer *candidates, Error *error) {
    Search search = {survey, sample, rows_for_first_trials(survey, sample), 0, candidates, {0}};
    Reading start = survey->given;
    bool detects = !survey->request->as_given;
    if (detects) {
        pin_labels(survey, &start);
        pin_results(survey, &start);
    }
    pin_board_shape(survey, &start);
    /* If most rows have more fields than the header, its names may stand over the wrong ones. */
    bool names_may_be_shifted =
        survey->given.header && !survey->given.source_has_names &&
        survey_profile(survey, survey->given.width)->filled * 2 > survey->row_count;
    bool ok = add(&search, &start, error) &&
              (!detects || !names_may_be_shifted || add(&search, &survey->given, error));
    for (int i = 0; ok && i <= (detects ? COUNT_OF(STAGES) : 0); i++) {
        prune(&search, i ? STAGES[i - 1].width : 2);
        for (int from = 0;
             ok && detects && i < COUNT_OF(STAGES) && from < BUFFER_COUNT(*candidates, Candidate);
             from++)
            ok = expand(&search, &STAGES[i], &BUFFER_ITEMS(*candidates, Candidate)[from], error);
    }
    for (int i = 0; ok && search.rows < sample->count && i < BUFFER_COUNT(*candidates, Candidate);
         i++)
        ok = search_try(survey, sample, sample->count, &BUFFER_ITEMS(*candidates, Candidate)[i],
                        error);
    buffer_destroy(&search.next);
    return ok && buffer_check(&survey->pool->lists, error);
}
