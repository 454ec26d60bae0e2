#include "pipeline/detect/meanings.h"

#include <math.h>

#include "pipeline/detect/conventions.h"
#include "pipeline/detect/labels.h"
#include "pipeline/detect/offers.h"
#include "pipeline/map/claim.h"

enum { MOST_VALUES = READING_MAX_MEANINGS, MOST_VIEWS = 8 };

/* Costs in bits, as in score.c. */
// clang-format off
static const double
    AGREES = 0.1, DISAGREES = 4.3, /* for each game: about one result in twenty is wrong */
    NEW_NUMBER = 1, NEW_WORD = 2.5, /* for each value that is given a meaning, */
    AGAINST_ITS_WORD = 4,           /* and more if "loss" is to be a win, */
    SAID_TWICE = 10,                /* or if another value has that meaning */
    CONVENTIONAL = -6,
    LEFT_UNKNOWN = 4,
    ENOUGH = 5;                     /* the lead that a set of meanings needs over chance and any rival */
// clang-format on

/* How a game ended, for the side from whose view the results are told. */
typedef enum { WON, LOST, DREW, UNFINISHED, NO_VERDICT, OUTCOMES } Outcome;

/* One that is not understood as it stands. */
typedef struct {
    Span word;
    int count, games[OUTCOMES];
    int verdicts[STATUS_COUNT];
} Value;

/* The sample's games, by their value and their outcome for one viewer. */
typedef struct {
    const Survey *survey;
    Reading reading;
    Claim viewer; /* X, the first mover, or the side */
    bool numbers_are_codes;
    Value values[MOST_VALUES];
    int count, games[OUTCOMES], unlisted;
    int verdicts[STATUS_COUNT];
    Value understood;    /* the games whose result is understood already, */
    int right[OUTCOMES]; /* and those of them that agree */
} Table;

/* The same text in the sample, which outlives the entry that it came in. */
static Span find_in_sample(const Table *table, Span text) {
    const Columns *columns = &table->reading.roles[ROLE_RESULT];
    for (int row = 0; text.len && row < table->survey->row_count; row++)
        for (int i = 0; i < columns->count; i++)
            if (span_equal(text, survey_text(table->survey, row, columns_at(columns, i))))
                return without_point_zero(survey_text(table->survey, row, columns_at(columns, i)));
    return text.len ? (Span){0} : span_of("");
}

static void count_in_value(Value *value, Outcome outcome, Status verdict) {
    value->count++;
    value->games[outcome]++;
    value->verdicts[verdict]++;
}

static void count_value(Table *table, Span text, Outcome outcome, Status verdict) {
    Value *value = table->values, *end = table->values + table->count;
    while (value < end && !claim_find_meaning(text, &(Meaning){value->word, CLAIM_NONE}, 1))
        value++;
    if (value == end &&
        (table->count == MOST_VALUES || !(value->word = find_in_sample(table, text)).at)) {
        table->unlisted++;
        return;
    }
    table->count += value == end;
    count_in_value(value, outcome, verdict);
}

static bool count_game(void *context, const Entry *entry, Error *error) {
    Table *table = context;
    const Request *request = table->reading.request;
    Verdict verdict;
    int64_t number = 0;
    (void)error;
    if (!entry->is_game)
        return true;
    verdict_reach(entry, &verdict, NULL);
    Claim viewer =
        claim_by_mark(table->viewer == CLAIM_SIDE ? entry->claim_side : table->viewer, &verdict);
    Outcome outcome = verdict.status == STATUS_DRAW                         ? DREW
                      : verdict.status == STATUS_UNFINISHED                 ? UNFINISHED
                      : !status_is_result(verdict.status)                   ? NO_VERDICT
                      : (verdict.status == STATUS_O) == (viewer == CLAIM_O) ? WON
                                                                            : LOST;
    table->games[outcome]++;
    table->verdicts[verdict.status]++;
    bool is_open = entry->claim == CLAIM_UNKNOWN ||
                   (!entry->claim && is_blank(entry->claim_text)) ||
                   (table->numbers_are_codes && span_whole(entry->claim_text, &number));
    if (is_open &&
        !claim_find_meaning(entry->claim_text, request->results, request->result_count)) {
        count_value(table, entry->claim_text, outcome, verdict.status);
    } else if (entry->claim >= CLAIM_X && entry->claim <= CLAIM_SECOND) {
        count_in_value(&table->understood, outcome, verdict.status);
        table->right[outcome] += (Status)claim_by_mark(entry->claim, &verdict) == verdict.status;
    }
    return true;
}

static void fill(Table *table, const Survey *survey, const Reading *reading, Claim viewer) {
    Reading any = with_any_starter(reading);
    *table = (Table){.survey = survey,
                     .reading = *reading,
                     .viewer = viewer,
                     .numbers_are_codes = !conventions_are_names(survey, reading)};
    trial_visit(survey, ALL_ROWS, &any, count_game, table);
}

static int finished(const int games[OUTCOMES]) {
    return games[WON] + games[LOST] + games[DREW];
}

/* What the value's games cost with no result to go by. */
static double bits_by_chance(const Table *table, const Value *value) {
    double bits = 0;
    for (Status verdict = STATUS_X; verdict <= STATUS_DRAW; verdict++)
        bits -= value->verdicts[verdict] *
                log2((table->verdicts[verdict] + 1.0) / (finished(table->games) + 3.0));
    return bits;
}

static Outcome commonest(const Value *value) {
    Outcome best = WON;
    for (Outcome outcome = LOST; outcome <= DREW; outcome++)
        best = value->games[outcome] > value->games[best] ? outcome : best;
    return best;
}

static Claim claim_of(const Table *table, Outcome outcome) {
    return outcome == DREW  ? CLAIM_DRAW
           : outcome == WON ? table->viewer
                            : claim_opposite(table->viewer);
}

static bool has_another_value(const Table *table, const Value *value, Outcome outcome) {
    for (const Value *other = table->values; other < table->values + table->count; other++)
        if (other != value && (outcome == DREW || !is_blank(other->word)) &&
            other->games[outcome] * 4 > table->games[outcome] && commonest(other) == outcome)
            return true;
    return table->right[outcome];
}

/*
 * An outcome with no value of its own, nearly all of whose games have this one besides; or
 * OUTCOMES.
 */
static Outcome also_covered(const Table *table, const Value *value, Claim convention) {
    Outcome own = commonest(value);
    for (Outcome outcome = WON;
         outcome <= (own == DREW ? UNFINISHED : DREW) && !has_another_value(table, value, own);
         outcome++) {
        bool has_a_value =
            outcome == own || (outcome != UNFINISHED && has_another_value(table, value, outcome));
        int fewest = convention == CLAIM_UNKNOWN && outcome != UNFINISHED ? 1 : 2;
        if (!has_a_value && value->games[outcome] >= fewest &&
            value->games[outcome] * 4 >= table->games[outcome] * 3)
            return outcome;
    }
    return OUTCOMES;
}

/* One set of meanings, for one viewer. */
typedef struct {
    Reading reading;
    double bits; /* saved against chance */
    int checked, wrong, unknown, values;
    bool is_said[OUTCOMES];
    double said_twice; /* its cost */
} Hypothesis;

static bool agrees(const Hypothesis *hypothesis) {
    return hypothesis->bits >= ENOUGH &&
           (hypothesis->wrong + hypothesis->unknown) * 5 <= hypothesis->checked;
}

static double bits_assumed(const Value *value, Outcome outcome, const Hypothesis *so_far) {
    int gain = conventions_win_or_loss(value->word), wanted = outcome == WON    ? 1
                                                              : outcome == LOST ? -1
                                                                                : 0;
    static const char *const POINTS[] = {[WON] = "1", [LOST] = "-1", [DREW] = "0|0.5"};
    double bits = span_is_any(value->word, POINTS[outcome]) ? 0
                  : gain ? (gain != wanted) * (wanted ? AGAINST_ITS_WORD : INFINITY)
                  : is_digit(value->word.at[value->word.len - 1]) ? NEW_NUMBER
                                                                  : NEW_WORD;
    return bits + (so_far->is_said[outcome] ? so_far->said_twice : 0);
}

static void count_in(Hypothesis *hypothesis, const Table *table, const Value *value, int right) {
    const int *games = value->games;
    hypothesis->checked += finished(games);
    hypothesis->wrong += finished(games) - right;
    hypothesis->bits +=
        bits_by_chance(table, value) - right * AGREES - (finished(games) - right) * DISAGREES;
}

/* A blank is a draw only if it stands for the draws, and for nothing else. */
static Claim learn_blank(const Table *table, const Value *value, Hypothesis *hypothesis) {
    int cut_off =
        table->survey->sample->is_whole ? 0 : 1 + value->games[DREW] / 8; /* by the sample */
    if (hypothesis->is_said[DREW] || !value->games[DREW] || value->games[UNFINISHED] > cut_off ||
        value->games[DREW] * 3 < finished(value->games) * 2 ||
        finished(value->games) == finished(table->games))
        return CLAIM_NONE;
    count_in(hypothesis, table, value, value->games[DREW]);
    hypothesis->is_said[DREW] = true;
    return CLAIM_DRAW;
}

static Claim learn_value(const Table *table, const Value *value, Claim convention,
                         Hypothesis *hypothesis) {
    Outcome second = also_covered(table, value, convention), best = OUTCOMES;
    if (second != OUTCOMES) { /* it says only what did not happen, which is no claim */
        int covered[OUTCOMES] = {0};
        covered[commonest(value)] = value->games[commonest(value)];
        covered[second] = value->games[second];
        double share = (table->games[commonest(value)] + table->games[second] + 1.0) /
                       (finished(table->games) + 3.0);
        int wrong = finished(value->games) - finished(covered);
        hypothesis->checked += finished(value->games);
        hypothesis->wrong += wrong;
        hypothesis->bits -=
            finished(covered) * (log2(fmin(share, 1)) + AGREES) + wrong * DISAGREES + 2 * NEW_WORD;
        return CLAIM_NONE;
    }
    double least = bits_by_chance(table, value) + LEFT_UNKNOWN, assumed = 0;
    for (Outcome outcome = WON; outcome <= DREW; outcome++) {
        bool is_conventional = claim_of(table, outcome) == convention;
        double prior = is_conventional ? CONVENTIONAL + SAID_TWICE * hypothesis->is_said[outcome]
                                       : bits_assumed(value, outcome, hypothesis);
        /*
         * How many may disagree in all is judged later, so the first value for an outcome need only
         * lean to it.
         */
        double bits = prior + value->games[outcome] * AGREES +
                      (finished(value->games) - value->games[outcome]) *
                          (hypothesis->is_said[outcome] ? DISAGREES : DISAGREES / 2);
        if (bits < least && (is_conventional || value->games[outcome])) {
            least = bits;
            assumed = fmax(prior, 0);
            best = outcome;
        }
    }
    if (best == OUTCOMES) {
        hypothesis->unknown += finished(value->games);
        return convention == CLAIM_NONE ? CLAIM_NONE : CLAIM_UNKNOWN;
    }
    count_in(hypothesis, table, value, value->games[best]);
    hypothesis->bits -= assumed;
    hypothesis->is_said[best] = true;
    hypothesis->values++;
    return claim_of(table, best);
}

static void add_meaning(Reading *reading, const Table *table, Span word, Claim claim) {
    bool may_be_a_name =
        table->numbers_are_codes && reading_has_any(reading, ROLE_X, ROLE_OPPONENT) && word.len &&
        is_digit(word.at[0]) &&
        survey_count_naming(table->survey, reading, reading->roles[ROLE_RESULT].first);
    if (is_blank(word) ? claim != CLAIM_NONE : claim != CLAIM_UNKNOWN || may_be_a_name)
        reading_add_meaning(reading, word, claim);
}

/* The commonest value chooses first, and blanks last. `conventional` has the usual meanings. */
static Hypothesis learn(const Table *table, const Reading *conventional) {
    /*
     * The last mover wins every game that is won, so two values for that would hide who is named.
     */
    bool is_the_movers = table->viewer == CLAIM_SIDE && !reading_has(&table->reading, ROLE_SIDE);
    Hypothesis hypothesis = {.reading = table->reading,
                             .unknown = table->unlisted,
                             .said_twice = is_the_movers ? INFINITY : SAID_TWICE};

    bool is_done[MOST_VALUES] = {0};
    for (Outcome outcome = 0; outcome < OUTCOMES; outcome++)
        hypothesis.is_said[outcome] = table->right[outcome];
    count_in(&hypothesis, table, &table->understood, finished(table->right));
    for (int done = 0; done < table->count; done++) {
        int next = 0, most = -1;
        for (int i = 0; i < table->count; i++) {
            int weight = is_blank(table->values[i].word) ? 0 : table->values[i].count;
            next = !is_done[i] && weight > most ? i : next;
            most = next == i && !is_done[i] ? weight : most;
        }
        const Value *value = &table->values[next];
        const Meaning *usual =
            claim_find_meaning(value->word, conventional->meanings, conventional->meaning_count);
        is_done[next] = true;
        add_meaning(
            &hypothesis.reading, table, value->word,
            is_blank(value->word)
                ? learn_blank(table, value, &hypothesis)
                : learn_value(table, value, usual ? usual->claim : CLAIM_UNKNOWN, &hypothesis));
    }
    return hypothesis;
}

static bool give_the_same_claims(const Survey *survey, const Reading *one, const Reading *other) {
    Evidence a = score_reading(survey, ALL_ROWS, one).evidence,
             b = score_reading(survey, ALL_ROWS, other).evidence;
    return a.claims_wrong == b.claims_wrong && memcmp(a.claimed, b.claimed, sizeof a.claimed) == 0;
}

/*
 * Whose results they may be: X's, the starter's, the mover's, or those of a column of marks.
 * Returns how many.
 */
static int learn_each_view(const Table *for_x, const Reading *conventional,
                           Hypothesis all[MOST_VIEWS]) {
    const Survey *survey = for_x->survey;
    const Reading *reading = &for_x->reading;
    /*
     * The winner moves last, so any setting of the stronger player would pass for the mover's
     * result.
     */
    bool may_be_the_movers = reading_is_stepwise(reading) &&
                             (survey->request->map[ROLE_RESULT] ||
                              words_are_known(&survey_of_role(survey, reading, ROLE_RESULT)->name));
    Table table;
    int count = 0;
    all[count++] = learn(for_x, conventional);
    if (for_x->count == 1 && is_blank(for_x->values[0].word))
        return count;
    for (Claim viewer = CLAIM_FIRST; viewer <= CLAIM_SIDE; viewer += CLAIM_SIDE - CLAIM_FIRST)
        if (viewer == CLAIM_FIRST || reading_has(reading, ROLE_SIDE) || may_be_the_movers) {
            fill(&table, survey, reading, viewer);
            all[count] = learn(&table, conventional);
            all[count].bits -= 1;
            /*
             * The mover's results have nothing to tell apart but wins and draws, so all must be
             * explained.
             */
            count += viewer == CLAIM_FIRST || reading_has(reading, ROLE_SIDE) ||
                     all[count].unknown * 20 <= all[count].checked;
        }
    for (int column = 0;
         role_is_open(reading, ROLE_SIDE) && column < survey->width && count < MOST_VIEWS;
         column++) {
        const Profile *profile = &survey->profiles[column];
        Reading sided = reading_with(reading, ROLE_SIDE, columns_one(column));
        if (!survey_is_free(reading, column) ||
            !(holds_marks(survey, reading, column) ||
              (profile->name.fit[ROLE_KEEPER] &&
               survey_count_naming(survey, reading, column) * 10 > survey->row_count * 9)))
            continue;
        fill(&table, survey, &sided, CLAIM_SIDE);
        if (profile_is_nameless(profile) && table.games[LOST] * 10 < table.games[WON])
            continue; /* it is the winner, from whose view any value would agree */
        all[count] = learn(&table, conventional);
        all[count++].bits -= profile->name.fit[ROLE_SIDE] ? 1 : ENOUGH;
    }
    return count;
}

/* A log that says "win" for each loss names the loser, and has no code of its own. */
static bool swaps_win_and_loss(const Table *table, const Reading *conventional) {
    bool has_words = false;
    for (int i = 0; i < conventional->meaning_count; i++)
        has_words |= conventions_win_or_loss(conventional->meanings[i].word) &&
                     conventional->meanings[i].claim != CLAIM_UNKNOWN;
    Evidence seen =
        has_words ? score_reading(table->survey, ALL_ROWS, conventional).evidence : (Evidence){0};
    return seen.claims_wrong * 2 > seen.claims_right &&
           seen.claims_swapped * 5 >= (seen.claims_right + seen.claims_wrong) * 4;
}

/* Sets the safe reading by convention, and returns whether that explains all but rare values. */
static bool follow_conventions(const Table *table, Reading *safe) {
    Span words[MOST_VALUES];
    Claim claims[MOST_VALUES];
    int unexplained = table->unlisted, said = table->understood.count;
    for (int i = 0; i < table->count; i++)
        words[i] = table->values[i].word;
    conventions_apply(table->survey, safe, words, table->count, claims);
    for (int i = 0; i < table->count; i++) {
        unexplained += claims[i] == CLAIM_UNKNOWN ? table->values[i].count : 0;
        said += is_blank(words[i]) ? 0 : table->values[i].count;
        add_meaning(safe, table, words[i], claims[i]);
    }

    return unexplained * 4 <= said && said;
}

Meanings meanings_find(const Survey *survey, const Reading *reading) {
    Table table;
    Hypothesis all[MOST_VIEWS];
    Meanings found = {.safe = *reading};
    conventions_spell_out_names(survey, &found.safe);
    fill(&table, survey, &found.safe, CLAIM_X);
    found.is_clear = follow_conventions(&table, &found.safe);
    int count =
        table.count && finished(table.games) ? learn_each_view(&table, &found.safe, all) : 1;
    if (!table.count || !finished(table.games))
        all[0] = learn(&table, &found.safe);
    const Hypothesis *best = all;
    for (int i = 1; i < count; i++)
        if (agrees(&all[i]) == agrees(best) ? all[i].bits > best->bits : agrees(&all[i]))
            best = &all[i];
    bool has_a_rival = false;
    for (const Hypothesis *other = all; other < all + count; other++)
        has_a_rival |=
            agrees(other) && other->bits > best->bits - ENOUGH && other->wrong != best->wrong;
    found.likeliest = best->reading;
    found.is_related = best->bits + best->wrong * DISAGREES / 2 > 2 * ENOUGH;
    found.agrees = agrees(best);
    found.tells_all =
        best->checked * 3 >= finished(table.games) * 2 &&
        (table.count != 1 || table.understood.count) &&
        (best->is_said[WON] || best->is_said[LOST]) &&
        (!best->wrong || !best->values ||
         (best->is_said[WON] && best->is_said[LOST] && best->is_said[DREW] && best->values <= 3));
    if (found.agrees && !has_a_rival && table.count && !swaps_win_and_loss(&table, &found.safe)) {
        bool is_new = !give_the_same_claims(survey, &found.safe, &best->reading);
        found.safe = is_new ? best->reading : found.safe;
        found.safe.meanings_are_learned = is_new;
        found.is_clear = true;
    }
    return found;
}
