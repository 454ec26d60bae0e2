/*
 * Runs the stages, trying each offer on the sample and keeping the best few; and finds the rivals.
 */
#include "pipeline/detect/search.h"

#include <math.h>

/* These bound the work of a step, whatever the log. */
enum { MOST_TRIALS = 128, MOST_KEPT = 12 };

static const struct {
    int width;       /* how many readings with different columns go on to the next step */
    bool keeps_from; /* else the offers take its place */
    Stage *stages[4];
} STEPS[] = {
    {4, false, {offer_boards}},
    {4, true, {offer_marks}},
    {MOST_TRIALS, false, {offer_moves}},
    {8, true, {offer_numberings, offer_view}},
    {4, true, {offer_turns, offer_sizes, offer_accepted}},
    {3, true, {offer_numberings, offer_marks, offer_accepted, offer_view}},
    {3, false, {offer_result}},

};

/* Odds of about a hundred to one. */
static const double MARGIN = 7;

/* Two columns of sound boards differ by chance, and by more the longer the log is. */
static const double SHARE_OF_CHANCE = 1.0 / 3;

static bool have_same_moves(const Reading *one, const Reading *other) {
    Columns ours = moves_of(one), theirs = moves_of(other);
    return columns_equal(&ours, &theirs);
}

/* Two columns that could each be the moves are a tie, however many faults either has. */
static bool moves_tie(const Survey *survey, const Candidate *best, const Candidate *other) {
    const Reading *one = &best->reading, *two = &other->reading;
    Role ours = reading_first_role(one, role_gives_moves),
         theirs = reading_first_role(two, role_gives_moves);
    if (ours == ROLE_COUNT || theirs == ROLE_COUNT || have_same_moves(one, two) ||
        (ours != theirs && (role_is_of_games(ours) || role_is_of_games(theirs))))
        return false;
    int our_fit = fit_of_moves(survey, one), their_fit = fit_of_moves(survey, two);
    if (our_fit >= FIT_GOOD && their_fit >= FIT_GOOD) /* unless the worse name has no game at all */
        return their_fit >= our_fit || other->evidence.ended;
    return ours == ROLE_MOVES && one->roles[ours].count == 1 && !one->roles[ours].until &&
           profile_is(survey_of_role(survey, one, ours), FORM_GAME) &&
           profile_is(survey_of_role(survey, two, ours), FORM_GAME) &&
           !profile_is(survey_of_role(survey, two, ours), FORM_WHOLE);
}

/* Whether the evidence for the first of these sorted candidates over another is too slight. */
static bool is_close(const Survey *survey, const Candidate *candidates, int other) {
    const Candidate *best = candidates, *rival = &candidates[other];
    const Columns *ours = &best->reading.roles[ROLE_BOARD],
                  *theirs = &rival->reading.roles[ROLE_BOARD];
    bool is_best_with_its_moves = true;
    for (int better = 0; better < other; better++)
        is_best_with_its_moves &= !have_same_moves(&candidates[better].reading, &rival->reading);
    if (is_best_with_its_moves && moves_tie(survey, best, rival))
        return true;
    bool has_other_boards = ours->count && theirs->count && !columns_equal(ours, theirs);
    return rival->bits - best->bits <
           MARGIN + has_other_boards * SHARE_OF_CHANCE * fabs(best->bits);
}

/* A reading that only leaves columns unread does not contradict one that reads them. */
static bool reads_less(const Reading *part, const Reading *whole) {
    if (!reading_has_play(part) && reading_has_play(whole))
        return true;
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (reading_has(part, role) && !columns_equal(&part->roles[role], &whole->roles[role]))
            return false;
    return options_equal(&part->options, &whole->options) &&
           (!part->accepted.count || columns_equal(&part->accepted, &whole->accepted));
}

static void move_up(Candidate *candidates, int from, int to) {
    Candidate moved = candidates[from];
    memmove(candidates + to + 1, candidates + to, (size_t)(from - to) * sizeof moved);
    candidates[to] = moved;
}

static void candidates_sort(Candidate *candidates, int count) {
    for (int from = 1, to; from < count; from++) {
        for (to = from; to && candidates[to - 1].bits > candidates[from].bits + 1e-6;)
            to--;
        if (to < from)
            move_up(candidates, from, to);
    }
}

int rivals_find(const Survey *survey, Candidate *candidates, int count) {
    const Candidate *best = candidates;
    int rivals = 0;
    candidates_sort(candidates, count);
    for (int i = 1; i < count; i++) {
        const Candidate *other = &candidates[i];
        bool explains_nothing =
            !other->evidence.games ||
            (other->evidence.impossible_boards * 2 >= other->evidence.games && other->bits >= 0);
        bool is_rival = is_close(survey, candidates, i) && !explains_nothing &&
                        !reads_less(&best->reading, &other->reading);
        for (const Candidate *twin = candidates; twin < candidates + count; twin++)
            is_rival &= twin->evidence.digest != best->evidence.digest ||
                        !reads_less(&other->reading, &twin->reading);
        for (int known = 0; known <= rivals; known++)
            is_rival &= other->evidence.digest != candidates[known].evidence.digest;
        if (is_rival)
            move_up(candidates, i, ++rivals);
    }
    return rivals;
}

typedef struct {
    const Survey *survey;
    int trials;         /* in this step */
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
    Candidate candidate = known ? *known : score_reading(search->survey, reading);
    buffer_add(&search->next, &candidate, sizeof candidate);
}

static void expand(Search *search, int step, const Candidate *from) {
    const Survey *survey = search->survey;
    Offers offers = {survey,
                     &from->reading,
                     &from->evidence,
                     &BUFFER_ITEMS(*search->kept, Candidate)->evidence,
                     {0}};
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
static void prune(Search *search, int width) {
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
                (kept < MOST_KEPT && is_close(search->survey, all, kept));
    }
    Buffer old = *search->kept;
    *search->kept = search->next;
    search->kept->len = (size_t)kept * sizeof *all;
    search->next = old;
    search->next.len = 0;
    search->trials = 0;
}

void search_readings(const Survey *survey, Buffer *candidates) {
    Search search = {.survey = survey, .kept = candidates};
    Reading start = survey->given;
    bool detects = !survey->request->as_given;
    if (detects)
        labels_find(survey, &start, NO_COLUMN);
    for (Role role = ROLE_PLY; role <= ROLE_MARK; role++) /* these wait until the moves are found */
        start.roles[role] = survey->given.roles[role];
    guess_options(survey, &start);
    add(&search, &start);
    /* If most rows have more fields than the header, its names may stand over the wrong ones. */
    if (detects && start.header && !start.source_has_names &&
        survey_profile(survey, start.width)->filled * 2 > survey->row_count)
        add(&search, &survey->given);
    prune(&search, 2);
    for (int step = 0; detects && step < COUNT_OF(STEPS); step++) {
        for (int from = 0; from < BUFFER_COUNT(*candidates, Candidate); from++)
            expand(&search, step, &BUFFER_ITEMS(*candidates, Candidate)[from]);
        prune(&search, STEPS[step].width);
    }
    buffer_destroy(&search.next);
}
