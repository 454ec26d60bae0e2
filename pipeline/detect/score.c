/*
 * Prices a reading in bits. It only compares ways of reading the same play; which columns must be
 * read is settled by the rules.
 */
#include "pipeline/detect/trial.h"

#include <math.h>

/* All the costs, in bits. One below 0 is a saving. */
// clang-format off
static const double
    /* For each game, move or board: */
    ENDS_ON_TIME = -5,      /* the rules foretell where the record stops */
    ENDS_BY_THE_RULES = -3, /* less, where only the rules say where a game stops */
    UNFINISHED = 3,         /* few games are abandoned, and any column is a start of one */
    FAULT = 3,              /* no dearer: faults are what is being looked for */
    UNREADABLE_ROW = 10,
    REPEATED_SQUARE = 2,    /* columns that are no moves repeat squares freely */
    OFF_THE_BOARD = 8,      /* a wrong base or size does this in most games */
    MARKED_MOVE = -1,       /* whose turn it is goes without saying */
    NUMBERED_ROW = -0.5,
    REJECTED_ATTEMPT = 1,
    BOARD_OF_MOVES = -8,    /* it follows from them; a board alone takes about this much */
    BOARD_ONE_ON = -6,      /* it follows from the board before, but for one square */
    BOARD_ASTRAY = 4,       /* it follows from nothing, though the reading says that it should */
    NO_REPLY = 16,          /* a board that should show the answer to a move, and does not */
    FINAL_BOARD = -3.3,     /* a tenth of all boards are legal and finished */
    POSITION = -1.2,        /* and four tenths are legal */
    IMPOSSIBLE_BOARD = 2,
    CONTINUED_ROW = 14,     /* a row that carries on the row above is no game of its own */
    CLAIM_RIGHT = -1.5,
    CLAIM_WRONG = 3,

    /* Once, for each assumption: */
    NO_NAME_FITS = 10,      /* a header could have said so */
    NO_HEADER = 5,
    TURNED = 2,             /* so that a mere turn or mirror keeps the default */
    RARE_SPELLING = 6,      /* two digits a move; no column I; replies; games of boards alone */
    OTHER_SIZE = 12,
    STATED_SIZE = 1,
    OTHER_MARKS = 6,
    O_STARTS = 10,          /* once only, so that it never outweighs what signs usually mean */
    LOSER_NAMED = 4;        /* once only: agreement with the results never says who is X */
// clang-format on

static double bits_of_play(const Reading *reading, const Evidence *seen) {
    const struct {
        int64_t count;
        double bits;
    } ITEMS[] = {
        {seen->ended, reading_shows_starts(reading) ? ENDS_ON_TIME : ENDS_BY_THE_RULES},
        {seen->unfinished, UNFINISHED},
        {seen->faulty, FAULT},
        {seen->unreadable_rows, UNREADABLE_ROW},
        {seen->repeated_moves, REPEATED_SQUARE},
        {seen->off_board_moves, OFF_THE_BOARD},
        {seen->marked_moves, MARKED_MOVE},
        {reading_has(reading, ROLE_PLY) ? seen->rows : 0, NUMBERED_ROW},
        {seen->rejected_moves, REJECTED_ATTEMPT},
        {seen->boards_of_moves, BOARD_OF_MOVES},
        {seen->boards_one_on, BOARD_ONE_ON},
        {seen->boards_astray, BOARD_ASTRAY},
        {reading_has(reading, ROLE_REPLY) ? seen->lone_moves : 0, NO_REPLY},
        {seen->continued, CONTINUED_ROW},
    };
    /* Where most boards are impossible, the legal ones are so by chance, and prove nothing. */
    double bits = fmin(NO_NAME_FITS, (double)seen->final_boards * FINAL_BOARD +
                                         (double)seen->positions * POSITION +
                                         (double)seen->impossible_boards * IMPOSSIBLE_BOARD);
    for (int i = 0; i < COUNT_OF(ITEMS); i++)
        bits += (double)ITEMS[i].count * ITEMS[i].bits;
    return bits - seen->bits_of_free_squares +
           O_STARTS * fmin(1, 4 * (double)seen->o_started / fmax(1, (double)seen->games));
}

/* Wrong results never count against a reading. They only fail to speak for it. */
static double bits_of_claims(const Evidence *seen) {
    double checked = (double)(seen->claims_right + seen->claims_wrong),
           right = (double)seen->claims_right, swapped = (double)seen->claims_swapped;
    return fmin(0, fmin(right * CLAIM_RIGHT + (checked - right) * CLAIM_WRONG,
                        swapped * CLAIM_RIGHT + (checked - swapped) * CLAIM_WRONG + LOSER_NAMED));
}

static double bits_of_names(const Survey *survey, const Reading *reading) {
    static const Role ROLES[] = {ROLE_BOARD, ROLE_BEFORE, ROLE_AFTER, ROLE_MOVES,  ROLE_MOVE,
                                 ROLE_ROW,   ROLE_GAME,   ROLE_FIRST, ROLE_PLAYER, ROLE_PLY};
    double bits = 0;
    for (int i = 0; i < COUNT_OF(ROLES); i++) {
        const Profile *profile = survey_of_role(survey, reading, ROLES[i]);
        bool is_in_a_series = reading->roles[ROLES[i]].count > 2 && profile->place >= 0;
        if (reading_has(reading, ROLES[i]) && !words_are_known(&profile->name) && !is_in_a_series)
            bits +=
                (reading->header ? NO_NAME_FITS : NO_HEADER) / (role_is_of_play(ROLES[i]) ? 1 : 2);
    }
    const Profile *accepted = survey_profile(survey, reading->accepted.first);
    return bits + NO_NAME_FITS * (reading->accepted.count && !accepted->name.fit[NAME_ACCEPTED] &&
                                  !accepted->name.fit[NAME_REJECTED]);
}

static double bits_of_options(const Survey *survey, const Reading *reading) {
    const Options *options = &reading->options, *given = &survey->given.options;
    bool are_bare_boards = reading_is_stepwise(reading) && !reading_has_moves(reading) &&
                           !reading_has(reading, ROLE_GAME) && !reading_has(reading, ROLE_PLY);
    double bits = TURNED * (options->letters_name_rows + options->cols_first +
                            options->from_bottom + options->planes_last) +
                  RARE_SPELLING * (options->digits_are_pairs + options->letters_skip_i +
                                   reading_has(reading, ROLE_REPLY) + are_bare_boards +
                                   reading->view_is_movers) +
                  OTHER_SIZE * !shape_equal(options->shape, given->shape) +
                  STATED_SIZE * reading_has_any(reading, ROLE_SIZE, ROLE_K) +
                  OTHER_SIZE * (reading_has(reading, ROLE_K) &&
                                columns_equal(&reading->roles[ROLE_K], &reading->roles[ROLE_SIZE]));
    for (Mark mark = 0; options->has_marks && !given->has_marks && mark < 3; mark++)
        bits += OTHER_MARKS / 3 + (signs_are_planes(survey, reading)
                                       ? 0
                                       : sign_bits(span_of(options->marks[mark]), mark));
    return bits;
}

void score_candidate(const Survey *survey, Candidate *candidate) {
    const Reading *reading = &candidate->reading;
    candidate->bits = bits_of_play(reading, &candidate->evidence) +
                      bits_of_claims(&candidate->evidence) + bits_of_names(survey, reading) +
                      bits_of_options(survey, reading);
}

Candidate score_reading(const Survey *survey, const Reading *reading) {
    Candidate candidate = {.reading = *reading, .evidence = trial_on_sample(survey, reading)};
    score_candidate(survey, &candidate);
    return candidate;
}
