#include "pipeline/detect/conventions.h"

#include "ext/rules/cells.h"
#include "pipeline/detect/labels.h"
#include "pipeline/detect/offers.h"
#include "pipeline/map/claim.h"
#include "pipeline/map/vocabulary.h"

enum { ROWS_PROBED = 64 };

void reading_add_meaning(Reading *reading, Span word, Claim claim) {
    const Request *request = reading->request;
    if (reading->meaning_count < READING_MAX_MEANINGS &&
        !claim_find_meaning(word, request->results, request->result_count))
        reading->meanings[reading->meaning_count++] = (Meaning){word, claim};
}

int conventions_win_or_loss(Span word) {
    return span_is_any(word, "w|" WINS) - span_is_any(word, "l|" LOSSES);
}

/* Whether some value is X or O in so many words. */
static bool names_a_side(const Survey *survey, const Reading *reading) {
    const Profile *results = survey_of_role(survey, reading, ROLE_RESULT);
    for (int i = 0; i < results->distinct && i < FEW_VALUES; i++) {
        Claim claim = form_claim(&survey->given, results->values[i]);
        if ((claim == CLAIM_X || claim == CLAIM_O) && !is_digit(results->values[i].at[0]))
            return true;
    }
    return false;
}

bool conventions_are_names(const Survey *survey, const Reading *reading) {
    const Profile *results = survey_of_role(survey, reading, ROLE_RESULT);
    int naming = survey_count_naming(survey, reading, reading->roles[ROLE_RESULT].first);
    bool may_be_codes =
        profile_is(results, FORM_WHOLE) && results->usual <= 3 && results->most <= 2;
    return naming * 10 > results->filled * (may_be_codes ? 7 : 5) || (naming && results->most > 2);
}

static bool is_a_players_name(const Survey *survey, const Reading *reading, Span word) {
    for (Role role = ROLE_X; role <= ROLE_OPPONENT; role++)
        for (int row = 0; reading_has(reading, role) && row < survey->row_count; row++)
            if (span_alike(word, survey_text(survey, row, reading->roles[role].first)))
                return true;
    return false;
}

void conventions_spell_out_names(const Survey *survey, Reading *reading) {
    const Profile *results = survey_of_role(survey, reading, ROLE_RESULT);
    bool are_names = conventions_are_names(survey, reading);
    for (int i = 0; i < results->distinct && i < FEW_VALUES; i++) {
        Span word = results->values[i];
        Claim usual = form_claim(&survey->given, word);
        if (usual == CLAIM_UNKNOWN || !is_a_players_name(survey, reading, word))
            continue;
        if (word.len == 1 && (are_names || !names_a_side(survey, reading))) /* a player called D */
            reading_add_meaning(reading, word, CLAIM_NAME);
        else if (word.len > 1 && !are_names && names_a_side(survey, reading)) /* one called Tie */
            reading_add_meaning(reading, word, usual);
    }
}

/* Whether the log's boards or marks are written with this sign. */
static bool uses_sign(const Survey *survey, const Reading *reading, Span sign) {
    Columns board = boards_of(reading);
    const Profile *marks = survey_of_role(survey, reading, ROLE_MARK);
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

/* 0 for a text that speaks of the person, 1 for one that speaks of the program, else -1. */
static int party_of(Span text) {
    bool is_program = words_have_any(text, PROGRAM);
    return is_program == words_have_any(text, PERSON) ? -1 : is_program;
}

/* "Human wins", "You lose", "Computer" or "opponent", beside a column such as "human_symbol". */
static Claim claim_for_a_party(Span word, const Reading *reading) {
    int party = party_of(word),
        keeper = party_of(reading_name(reading, reading->roles[ROLE_SIDE].first));
    bool loses = words_have_any(word, LOSSES), is_opponent = words_have_any(word, OPPONENT);
    if (!reading_has(reading, ROLE_SIDE) || (!is_opponent && (party < 0 || keeper < 0)) ||
        !(loses || words_have_any(word, WINS) ||
          span_is_any(word, PERSON "|" PROGRAM "|" OPPONENT)))
        return CLAIM_UNKNOWN;
    return (party == keeper && !is_opponent) != loses ? CLAIM_SIDE : CLAIM_OPPONENT;
}

/* The win of player 1 (seat 0) or player 2. */
static Claim claim_for_a_seat(const Survey *survey, const Reading *reading, int seat) {
    if (!reading_has(reading, ROLE_KEEPER))
        return seat ? CLAIM_O : CLAIM_X;
    bool keeper_is_second = survey_of_role(survey, reading, ROLE_KEEPER)->name.fit[ROLE_O];
    return seat == keeper_is_second ? CLAIM_SIDE : CLAIM_OPPONENT;
}

/*
 * The seat that "Player 2" or "p1_win" names, or -1. With no players' columns, "Bot A" is a name.
 */
static int seat_in(Span word, const Reading *reading) {
    Fits fits = words_fits(word);
    bool is_numbered = words_have_any(word, "1|2") && words_have_any(word, "p|" PLAYER);
    if (word.len < 2 || !(is_numbered || reading_has_any(reading, ROLE_X, ROLE_OPPONENT)))
        return -1;
    return fits.fit[ROLE_X] || fits.fit[ROLE_X_WON]   ? 0
           : fits.fit[ROLE_O] || fits.fit[ROLE_O_WON] ? 1
                                                      : -1;
}

/* What all the values of a column may be. */
typedef struct {
    bool are_signs;  /* those of its boards */
    bool are_1_2_0;  /* the two sides, and a draw */
    bool are_points; /* 1 for a win, with -1 or 0.5 beside it */
    bool counts_seats_from_0, has_halves, names_a_side, speaks_for_someone, has_losses;
    Claim owner; /* whose wins they are, if that is known */
} Spelled;

static Spelled study(const Survey *survey, const Reading *reading, const Span *words, int count) {
    const Profile *results = survey_of_role(survey, reading, ROLE_RESULT);
    bool is_named = results->name.fit[ROLE_RESULT] >= FIT_GOOD || survey->request->map[ROLE_RESULT],
         has_two = false;
    Spelled all = {
        .are_signs = true, .are_1_2_0 = is_named, .names_a_side = names_a_side(survey, reading)};
    int marks = 0;
    for (const Span *word = words; word < words + count; word++) {
        int mark = cell_read(*word, &reading->options);
        all.has_losses |= conventions_win_or_loss(*word) < 0;
        all.speaks_for_someone |= conventions_win_or_loss(*word) || party_of(*word) >= 0;
        all.has_halves |= span_is_any(*word, "0.5|0,5|.5");
        all.are_points |= all.has_halves || span_is(*word, "-1");
        all.counts_seats_from_0 |=
            word->len > 1 && is_letter(word->at[0]) && words_have_any(*word, "0");
        has_two |= span_is(*word, "2");
        marks += mark > 0;
        if (is_blank(*word) || (mark < 0 && !is_digit(word->at[word->len - 1]))) /* a stray word */
            continue;
        all.are_signs &=
            mark >= 0 && (uses_sign(survey, reading, *word) || (!mark && span_is(*word, "0")));
        all.are_1_2_0 &= span_is_any(*word, "0|1|2");
    }
    /* A column of only 1 and 0 may as well say whether one side won. */
    all.are_signs &= marks == 2 || (marks && survey->row_count < 5);
    all.are_1_2_0 &=
        has_two && !all.names_a_side &&
        (!reading->options.has_marks || cell_read(span_of("2"), &reading->options) < 0);
    return all;
}

/* Win and loss need the mark of whoever they are told for. */
static void find_owner(const Survey *survey, Reading *reading, Spelled *all) {
    const Profile *results = survey_of_role(survey, reading, ROLE_RESULT);
    if (results->name.fit[NAME_X_RESULT] || results->name.fit[NAME_O_RESULT]) {
        all->owner = claim_for_a_seat(survey, reading, !results->name.fit[NAME_X_RESULT]);
        all->are_signs = all->are_1_2_0 = false;
        return;
    }
    all->are_points = false;
    if (!all->speaks_for_someone || all->names_a_side)
        return;
    if (role_is_open(reading, ROLE_SIDE))
        reading->roles[ROLE_SIDE] =
            columns_one(survey_find(survey, reading, ROLE_SIDE, FIT_GOOD, holds_marks));
    /* If each row has its mover's result, then "loss" stands on all the loser's rows. */
    bool is_the_movers = reading_has(reading, ROLE_MARK) &&
                         results->changes * 5 > survey->row_count &&
                         (!all->has_losses || results->filled * 2 > survey->row_count);
    all->owner = reading_has(reading, ROLE_SIDE) || is_the_movers ? CLAIM_SIDE : CLAIM_NONE;
}

static Claim meaning_of(const Survey *survey, const Reading *reading, Span word,
                        const Spelled *all) {
    int mark = cell_read(word, all->are_signs ? &reading->options : &(Options){0}),
        seat = seat_in(word, reading);
    int gain = conventions_win_or_loss(word);
    if (is_blank(word))
        return CLAIM_NONE;
    if ((all->are_signs || all->are_1_2_0) && mark >= 0)
        return mark ? (Claim)mark : CLAIM_DRAW;
    if (all->are_points && span_is_any(word, all->has_halves ? "0.5|0,5|.5" : "0"))
        return CLAIM_DRAW;
    if (all->are_points)
        gain = span_is(word, "1") - span_is_any(word, "0|-1");
    if (all->owner && gain)
        return gain > 0 ? all->owner : claim_opposite(all->owner);
    if (seat >= 0)
        return all->counts_seats_from_0 ? CLAIM_UNKNOWN : claim_for_a_seat(survey, reading, seat);
    if (span_is_any(word, NOBODY)) /* beside a move, nobody has won yet */
        return reading_is_stepwise(reading) ? CLAIM_NONE : CLAIM_DRAW;
    return all->names_a_side && span_is_any(word, "t|=") ? CLAIM_DRAW
                                                         : claim_for_a_party(word, reading);
}

void conventions_apply(const Survey *survey, Reading *reading, const Span *words, int count,
                       Claim *claims) {
    Spelled all = study(survey, reading, words, count);
    find_owner(survey, reading, &all);
    for (int i = 0; i < count; i++)
        claims[i] = meaning_of(survey, reading, words[i], &all);
}
