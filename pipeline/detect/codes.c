/*
 * What the values of a result column mean, where they are not understood as they stand. Numbers
 * come from a short table of whole codes. The games choose only between codes, and whose view it
 * is. They never give a value a meaning of its own: that would audit the log against itself.
 */
#include "pipeline/detect/search.h"

#include <math.h>
#include <stdlib.h>

#include "ext/rules/cells.h"
#include "pipeline/map/vocabulary.h"

enum { SAYS_WHO = 1, GIVES_POINTS = 2 };

typedef struct {
    double win, loss, draw;
    unsigned uses;
} ResultCode;

/* The commonest first. None is another's mirror image, so naming the loser fits none of them. */
static const ResultCode CODES[] = {
    {1, 2, 0, SAYS_WHO},
    {1, -1, 0, SAYS_WHO | GIVES_POINTS}, /* at any scale */
    {0, 1, -1, SAYS_WHO},
    {0, 1, 2, SAYS_WHO},
    {1, 0, 0.5, SAYS_WHO | GIVES_POINTS},
    {2, 0, 1, GIVES_POINTS},
    {3, 0, 1, SAYS_WHO | GIVES_POINTS},
};

enum { MOST_VIEWS = 3, FEWEST_RIGHT = 4, ROWS_PROBED = 64 };

typedef struct {
    Span word;
    int count;
    enum { NUMBER_VALUE, SEAT_VALUE, WIN_OR_LOSS_VALUE, YES_OR_NO_VALUE } kind;
    double number; /* 1 for a win or a yes, and -1 for a loss or a no */
} Value;

typedef struct {
    const Survey *survey;
    const Profile *column;
    Reading reading; /* with the meanings that depend on no code */
    Value values[FEW_VALUES];
    int count;
    bool names_a_side, says_draw; /* in words that are understood */
    Columns side;
    ResultCode codes[COUNT_OF(CODES) + 1];
    int code_count;
} Results;

static void add_meaning(Reading *reading, Span word, Claim claim) {
    if (reading->meaning_count < READING_MAX_MEANINGS && !reading_find_meaning(reading, word))
        reading->meanings[reading->meaning_count++] = (Meaning){without_point_zero(word), claim};
}

static bool is_a_players_name(const Survey *survey, const Reading *reading, Span word) {
    for (Role role = ROLE_X; role <= ROLE_OPPONENT; role++)
        for (int row = 0; reading_has(reading, role) && row < survey->row_count; row++)
            if (span_alike(word, survey_text(survey, row, reading->roles[role].first)))
                return true;
    return false;
}

/* Whether the results are the players' names, and not codes that happen to equal some. */
static bool are_names(const Results *results) {
    const Profile *column = results->column;
    int naming = survey_count_naming(results->survey, &results->reading, column->number);
    bool may_be_codes = column->type == TYPE_CODE && column->usual <= 3 && column->most <= 2;
    return naming * 10 > column->filled * (may_be_codes ? 7 : 5) || (naming && column->most > 2);
}

/* 0 for a text that speaks of the person, 1 for one that speaks of the program, else -1. */
static int party_of(Span text) {
    bool is_program = words_have_any(text, PROGRAM);
    return is_program == words_have_any(text, PERSON) ? -1 : is_program;
}

/* "Human wins", "You lose", "Computer" or "opponent", beside a column such as "human_symbol". */
static Claim claim_for_a_party(const Results *results, Span word) {
    int party = party_of(word),
        keeper = party_of(reading_name(&results->reading, results->side.first));
    bool loses = words_have_any(word, LOSSES), is_opponent = words_have_any(word, OPPONENT);
    if (!results->side.count || (!is_opponent && (party < 0 || keeper < 0)) ||
        !(loses || words_have_any(word, WINS) ||
          span_is_any(word, PERSON "|" PROGRAM "|" OPPONENT)))
        return CLAIM_UNKNOWN;
    return (party == keeper && !is_opponent) != loses ? CLAIM_SIDE : CLAIM_OPPONENT;
}

static bool read_number(Span word, double *number) {
    Excerpt text = span_excerpt(span_is_any(word, HALVES) ? span_of("0.5") : word);
    char *end = NULL;
    *number = strtod(text.text, &end);
    return word.len && !is_letter(word.at[word.len - 1]) && !*end && isfinite(*number);
}

/* "Player 2", "agent_0" or "p1_win"; and beside columns of players, "Player B". */
static bool read_seat(Span word, const Reading *reading, double *number) {
    Span who = result_winner_in(word);
    Fits fits = words_fits(who);
    bool is_numbered = who.len > 1 && is_digit(who.at[who.len - 1]) &&
                       !is_digit(who.at[who.len - 2]) &&
                       (words_have_any(who, WHO) || who.len == 2) && is_letter(who.at[0]);
    *number = is_numbered ? who.at[who.len - 1] - '0' : fits.fit[ROLE_X] ? 1 : 2;
    return is_numbered || (who.len > 1 && reading_has_any(reading, ROLE_X, ROLE_OPPONENT) &&
                           (fits.fit[ROLE_X] || fits.fit[ROLE_O]));
}

/* Gives the value its usual meaning, or lists it for a code to explain. */
static void take_value(Results *results, Span word, int count) {
    Value *value = &results->values[results->count];
    Claim for_a_party = claim_for_a_party(results, word);
    bool has_words = results->names_a_side || results->says_draw;
    *value = (Value){word, count, NUMBER_VALUE, 0};
    if (read_number(word, &value->number)) {
        results->count++;
    } else if (read_seat(word, &results->reading, &value->number)) {
        results->values[results->count++].kind = SEAT_VALUE;
    } else if (span_is_any(word, NOBODY) || (results->names_a_side && span_is_any(word, "t|="))) {
        add_meaning(&results->reading, word, CLAIM_DRAW);
    } else if (for_a_party != CLAIM_UNKNOWN) {
        add_meaning(&results->reading, word, for_a_party);
        results->reading.roles[ROLE_SIDE] = results->side;
    } else if (form_win_or_loss(word) && (!results->names_a_side || results->side.count)) {
        results->values[results->count++] =
            (Value){word, count, WIN_OR_LOSS_VALUE, form_win_or_loss(word)};
    } else if (form_yes_or_no(word) && !has_words) {
        results->values[results->count++] =
            (Value){word, count, YES_OR_NO_VALUE, form_yes_or_no(word)};
    }
}

static void take_values(Results *results) {
    static const Request NO_FLAGS;
    const Profile *column = results->column;
    Reading *reading = &results->reading;
    Claim usual[FEW_VALUES];
    int count = column->distinct < FEW_VALUES ? column->distinct : FEW_VALUES;
    for (int i = 0; i < count; i++) {
        usual[i] = form_claim(&(Reading){.request = &NO_FLAGS}, column->values[i]);
        results->names_a_side |=
            (usual[i] == CLAIM_X || usual[i] == CLAIM_O) && !is_digit(column->values[i].at[0]);
        results->says_draw |= usual[i] == CLAIM_DRAW;
    }
    bool has_names = are_names(results);
    for (int i = 0; i < count; i++) {
        Span word = column->values[i];
        bool is_a_name = is_a_players_name(results->survey, reading, word);
        double number = 0;
        if (reading_find_meaning(reading, word) && !read_number(word, &number))
            continue; /* a number still shows which code the others are of */
        if (usual[i] == CLAIM_UNKNOWN && !(is_a_name && (has_names || !is_digit(word.at[0]))))
            take_value(results, word, column->counts[i]);
        else if (usual[i] == CLAIM_UNKNOWN || !is_a_name)
            continue;
        else if (word.len == 1 && (has_names || !results->names_a_side)) /* a player called D */
            add_meaning(reading, word, CLAIM_NAME);
        else if (word.len > 1 && !has_names && results->names_a_side) /* one called Tie */
            add_meaning(reading, word, usual[i]);
    }
}

/* Whether the log's boards or marks are written with this sign. */
static bool uses_sign(const Results *results, Span sign) {
    const Survey *survey = results->survey;
    Columns board = boards_of(&results->reading);
    const Profile *marks = survey_of_role(survey, &results->reading, ROLE_MARK);
    for (int i = 0; i < marks->distinct && i < FEW_VALUES; i++)
        if (span_alike(without_point_zero(marks->values[i]), sign))
            return true;
    for (int row = 0; row < survey->row_count && row < ROWS_PROBED; row++)
        for (int i = 0; i < board.count; i++) {
            Span text = survey_text(survey, row, columns_at(&board, i));
            if (text.len && memmem(text.at, text.len, sign.at, sign.len))
                return true;
        }
    return false;
}

/* The numbers that the boards or the marks use for X, O and a blank, as a code. */
static bool find_signs_code(const Results *results, ResultCode *code) {
    const Options *options = &results->reading.options;
    if (!options->has_marks) {
        *code = CODES[uses_sign(results, span_of("-1"))];
        return uses_sign(results, span_of(code->loss < 0 ? "-1" : "2")) &&
               uses_sign(results, span_of("1"));
    }
    *code = (ResultCode){.uses = SAYS_WHO};
    if (!read_number(span_of(options->marks[MARK_NONE]), &code->draw))
        code->draw = NAN;
    return read_number(span_of(options->marks[MARK_X]), &code->win) &&
           read_number(span_of(options->marks[MARK_O]), &code->loss);
}

/* How many of the column's numbers the code has. Zero is not counted: it fills rows of play too. */
static int count_held(const Results *results, const ResultCode *code) {
    int held = 0;
    for (const Value *value = results->values; value < results->values + results->count; value++) {
        bool is_a_side = !code || value->number == code->win || value->number == code->loss;
        bool is_held = is_a_side || (value->number == code->draw && value->kind == NUMBER_VALUE);
        if (value->kind == SEAT_VALUE || (value->kind == NUMBER_VALUE && value->number != 0))
            held += is_held ? value->count : 0;
    }
    return held;
}

static unsigned uses_of_name(const Results *results) {
    Span name = reading_name(&results->reading, results->column->number);
    return words_have_any(name, WINNER "|winning") ? SAYS_WHO
           : words_have_any(name, REWARD)          ? GIVES_POINTS
                                                   : SAYS_WHO | GIVES_POINTS;
}

/* The size of the commonest number but 0. */
static double scale_of(const Results *results) {
    for (const Value *value = results->values; value < results->values + results->count; value++)
        if (value->kind == NUMBER_VALUE && value->number != 0)
            return fabs(value->number);
    return 1;
}

/* Lists the codes that suit the column's name and have its numbers, the likeliest first. */
static void list_codes(Results *results) {
    bool are_seats = results->values->kind == SEAT_VALUE; /* of which the lower is the first */
    unsigned uses = are_seats ? SAYS_WHO : uses_of_name(results);
    double scale = scale_of(results);
    ResultCode signs = {0};
    bool has_signs = uses & SAYS_WHO && !are_seats && find_signs_code(results, &signs);
    int all = count_held(results, NULL), most = (all * 9 + 9) / 10;
    for (int i = -has_signs; i < COUNT_OF(CODES); i++) {
        ResultCode code = i < 0 ? signs : CODES[i];
        if (i >= 0 && code.loss < 0 && (uses != SAYS_WHO || scale > 3))
            code = (ResultCode){scale, -scale, 0, code.uses};
        int held = count_held(results, &code);
        bool mirrors_signs =
            i >= 0 && has_signs && code.win == signs.loss && code.loss == signs.win;
        if (!(code.uses & uses) || held < most || mirrors_signs ||
            (are_seats && code.loss < code.win))
            continue;
        results->code_count = held > most ? 0 : results->code_count;
        results->codes[results->code_count++] = code;
        most = held;
    }
}

/*
 * Whose results they may be, the likeliest first. Returns how many; none if the name says nothing.
 */
static int list_views(const Results *results, Claim views[MOST_VIEWS], bool *is_named) {
    const Reading *reading = &results->reading;
    const Survey *survey = results->survey;
    const uint8_t *fit = results->column->name.fit,
                  *keeper = survey_of_role(survey, reading, ROLE_KEEPER)->name.fit;
    unsigned uses = uses_of_name(results);
    bool is_seated = keeper[ROLE_X] || keeper[ROLE_O], names_the_winner = uses == SAYS_WHO;
    Claim first_seat = !is_seated ? CLAIM_X : keeper[ROLE_X] ? CLAIM_SIDE : CLAIM_OPPONENT;
    int count = 0;
    *is_named = true;
    if (fit[NAME_X_RESULT] || fit[NAME_O_RESULT]) {
        views[0] = fit[NAME_X_RESULT] ? first_seat : claim_opposite(first_seat);
        return 1;
    }
    /* The winner moves last, so any result would pass for the mover's: the name must suggest it. */
    bool is_the_movers =
        reading_is_stepwise(reading) && !names_the_winner &&
        (uses == GIVES_POINTS || results->column->changes * 2 > survey->row_count ||
         results->values->kind == WIN_OR_LOSS_VALUE);
    bool are_seats = results->values->kind == SEAT_VALUE ||
                     (names_the_winner && results->values->kind == NUMBER_VALUE);
    if (is_seated || (!are_seats && (results->side.count || is_the_movers)))
        views[count++] = is_seated ? first_seat : CLAIM_SIDE;
    *is_named = count;
    views[count++] = CLAIM_X;
    views[count++] = CLAIM_FIRST;
    return count;
}

static Claim meaning_under(const Value *value, const ResultCode *code, Claim view,
                           bool is_a_label) {
    if (value->kind == YES_OR_NO_VALUE || (is_a_label && value->kind == NUMBER_VALUE))
        return value->number > 0 ? view : CLAIM_NOT + view;
    if (value->kind == WIN_OR_LOSS_VALUE)
        return value->number > 0 ? view : claim_opposite(view);
    if (code && (value->number == code->win || value->number == code->loss))
        return value->number == code->win ? view : claim_opposite(view);
    return code && value->number == code->draw && value->kind == NUMBER_VALUE ? CLAIM_DRAW
                                                                              : CLAIM_UNKNOWN;
}

/* 1 and 0, or 1 and -1, under a name that asks yes or no. */
static bool is_a_label(const Results *results) {
    const Profile *column = results->column;
    return column->type == TYPE_CODE && column->distinct <= 2 && column->most <= 1 &&
           column->least >= -1 && profile_is(column, FORM_WHOLE) &&
           words_have_any(reading_name(&results->reading, column->number),
                          "class|label|target|won|win");
}

/* An empty result is a draw if the column has no other way to say so. */
static void take_blanks_for_draws(const Results *results, Reading *reading) {
    const Survey *survey = results->survey;
    bool says_draw = results->says_draw || reading_has(reading, ROLE_DRAW) ||
                     reading->roles[ROLE_RESULT].count > 1;
    for (int i = 0; i < reading->meaning_count; i++)
        says_draw |=
            reading->meanings[i].claim == CLAIM_DRAW || reading->meanings[i].claim & CLAIM_NOT;
    for (int i = 0; i < survey->request->result_count; i++)
        says_draw |= survey->request->results[i].claim == CLAIM_DRAW;
    if (says_draw || !reading_has_play(reading) || !results->column->filled)
        return;
    for (int row = 0; row < survey->row_count; row++) {
        Span text = survey_text(survey, row, results->column->number);
        if (is_blank(text) && !span_is_any(text, "?|n/a|#n/a"))
            add_meaning(reading, text.len ? text : span_of(""), CLAIM_DRAW);
    }
}

static Candidate try_code(const Results *results, const ResultCode *code, Claim view) {
    Reading reading = results->reading;
    bool is_understood =
        results->count || results->names_a_side || reading.meaning_count || are_names(results);
    for (const Value *value = results->values; value < results->values + results->count; value++) {
        Claim claim = meaning_under(value, code, view, is_a_label(results));
        if (claim != CLAIM_UNKNOWN)
            add_meaning(&reading, value->word, claim);
    }
    if (view == CLAIM_SIDE && results->side.count)
        reading.roles[ROLE_SIDE] = results->side;
    int before_blanks = reading.meaning_count;
    if (is_understood && (code || !results->count || reading.meaning_count))
        take_blanks_for_draws(results, &reading);
    /* If the result may tell who started, "win" would always seem to be X's. */
    First first = reading.options.first;
    reading.options.first =
        first == FIRST_ANY && results->count && results->values->kind == WIN_OR_LOSS_VALUE
            ? FIRST_SHOWN
            : first;
    Candidate tried = score_reading(results->survey, &reading);
    tried.reading.options.first = first;
    if (!tried.evidence.claimed[STATUS_DRAW]) /* no finished game has a blank */
        tried.reading.meaning_count = before_blanks;
    return tried;
}

static int64_t lead_of(const Evidence *seen) {
    return seen->claims_right - seen->claims_wrong;
}

static bool fits(const Evidence *seen) {
    return seen->claims_right >= FEWEST_RIGHT && seen->claims_right >= 4 * seen->claims_wrong;
}

/* With no finished game to go by, these two may stand for anything. */
static bool are_0_or_1(const Results *results) {
    for (const Value *value = results->values; value < results->values + results->count; value++)
        if (value->kind != NUMBER_VALUE || (value->number != 0 && value->number != 1))
            return false;
    return results->count && !is_a_label(results);
}

static Results results_of(const Survey *survey, const Reading *reading) {
    Results results = {.survey = survey,
                       .column = survey_of_role(survey, reading, ROLE_RESULT),
                       .reading = *reading,
                       .side = rules_choose(survey, reading, ROLE_SIDE)};
    results.reading.meaning_count = 0;
    take_values(&results);
    list_codes(&results);
    return results;
}

Candidate codes_choose(const Survey *survey, const Reading *reading) {
    Results results = results_of(survey, reading);
    Claim views[MOST_VIEWS];
    bool view_is_named = false, has_numbers = false;
    int view_count = list_views(&results, views, &view_is_named);
    for (int i = 0; i < results.count; i++)
        has_numbers |= results.values[i].kind <= SEAT_VALUE;
    Candidate commonest = try_code(&results, results.code_count ? results.codes : NULL, views[0]),
              best = commonest;
    for (int code = 0; code < (has_numbers ? results.code_count : results.count > 0); code++)
        for (int view = !code; view < view_count && best.evidence.claims_wrong; view++) {
            Candidate other = try_code(&results, &results.codes[code], views[view]);
            best = lead_of(&other.evidence) > lead_of(&best.evidence) ? other : best;
        }
    bool has_games = commonest.evidence.ended + commonest.evidence.final_boards;
    bool lacks_a_view =
        results.count && results.values->kind >= WIN_OR_LOSS_VALUE && !view_is_named;
    /* A bare "win" may be anyone's, so only the games can say whose it is. */
    if ((lacks_a_view && results.values->kind == WIN_OR_LOSS_VALUE && !fits(&best.evidence)) ||
        (!has_games && (lacks_a_view || are_0_or_1(&results))))
        return score_reading(survey, &results.reading);
    return fits(&best.evidence) ? best : commonest;
}

bool codes_find_other(const Survey *survey, const Candidate *taken, Reading *other) {
    static const Claim VIEWS[] = {CLAIM_X,      CLAIM_O,    CLAIM_FIRST,
                                  CLAIM_SECOND, CLAIM_SIDE, CLAIM_OPPONENT};
    Results results = results_of(survey, &taken->reading);
    Candidate best = *taken;
    for (int code = 0; results.count && code < results.code_count; code++)
        for (int view = 0; view < COUNT_OF(VIEWS); view++) {
            Candidate tried = try_code(&results, &results.codes[code], VIEWS[view]);
            best = lead_of(&tried.evidence) > lead_of(&best.evidence) ? tried : best;
        }
    *other = best.reading;
    return best.evidence.claims_right >= 4 * best.evidence.claims_wrong &&
           lead_of(&best.evidence) > lead_of(&taken->evidence);
}
