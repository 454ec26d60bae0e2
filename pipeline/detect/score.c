#include "pipeline/detect/score.h"

#include <math.h>

/* All the costs, in bits. One below 0 is a saving. */
// clang-format off
static const double
    /* For each game, move or board: */
    ENDS_ON_TIME = -5,     /* the rules foretell where the record stops */
    ENDS_BY_THE_RULES = -3, /* less, where only the rules say where a game stops */
    UNFINISHED = 3,        /* few games are abandoned, and any column is a start of one */
    FAULT = 8,             /* perhaps one game in 250 is illegal */
    UNREADABLE_ROW = 10,   /* a row must be written out whole */
    REPEATED_SQUARE = 3,   /* beyond the fault: columns that are no moves repeat squares freely */
    OFF_THE_BOARD = 8,     /* likewise, and a wrong base or size does this in most games */
    MARKED_MOVE = -1,      /* whose turn it is goes without saying */
    REJECTED_ATTEMPT = 2,  /* cheaper than a repeated square, so that a log's own flag is believed */
    BOARD_OF_MOVES = -8,   /* it follows from them; a board alone takes about this much */
    BOARD_ONE_ON = -6,     /* it follows from the board before, but for one square */
    BOARD_ASTRAY = 4,      /* it follows from nothing, though the reading says that it should */
    FINAL_BOARD = -3.3,    /* a tenth of all boards are legal and finished */
    POSITION = -1.2,       /* and four tenths are legal */
    IMPOSSIBLE_BOARD = 4,  /* less than a fault: some tables list every board */
    CONTINUED_ROW = 14,    /* a row that carries on the row above is no game of its own */
    CLAIM = -1,            /* a word that names a result */
    CLAIM_RIGHT = -0.5,    /* besides that; small, since results are what is being audited */
    CLAIM_WRONG = 4,

    /* For each row, where a column has a role; the first three for each grade of its name's fit: */
    NAMED_LIST = -3,       /* at the best fit this outweighs a fault in every game */
    NAMED_BOARD = -0.75,
    NAMED_MOVE = -0.7,     /* a table of positions with a suggested move must still win */
    LOOKS_LIKE_BOARD = -2, /* nine cells of three signs are no accident */
    LOOKS_LIKE_LIST = -3,  /* with no header, that is all there is to go by */
    COUNTS_MOVES = -0.5,

    /* Once, for each assumption: */
    NAME_FITS = -4,        /* for each grade */
    NO_NAME_FITS = 10,     /* a header could have said so */
    NO_HEADER = 5,
    TURNED = 2,            /* so that a mere turn or mirror keeps the default */
    RARE_SPELLING = 6,     /* two digits a move; no column I; replies; games of boards alone */
    OTHER_SIZE = 12,
    OTHER_MARKS = 6,
    O_STARTS = 10,         /* once only, so that it never outweighs what signs usually mean */
    LOSER_NAMED = 4;       /* once only: agreement with the verdicts never says who is X */
// clang-format on

double score_sign(Span sign, Mark mark) {
    static const struct {
        const char *signs;
        double as_blank, as_x, as_o;
    } SIGNS[] = {
        {"x|×|✕|✖|✗|❌|✖️|cross|black|●|⚫", SCORE_NEVER, 0, SCORE_NEVER},
        {"o|○|◯|⭕|⚪|circle|nought|white|w", SCORE_NEVER, SCORE_NEVER, 0},
        {"|.|-|_|·|⬜|e|empty|blank|" OPTIONS_ANY_NUMBER, 0, SCORE_NEVER, SCORE_NEVER},
        {"b", 0, 0, 15},
        {"1", 15, 0, 15},
        {"2|-1", 4, 15, 0},
        {"0", 0, 4, 2},
    };
    for (int i = 0; i < COUNT_OF(SIGNS); i++)
        if (span_is_any(sign, SIGNS[i].signs))
            return mark == MARK_X   ? SIGNS[i].as_x
                   : mark == MARK_O ? SIGNS[i].as_o
                                    : SIGNS[i].as_blank;
    return mark ? 2 : 0;
}

static double bits_of_play(const Reading *reading, const Evidence *seen) {
    bool log_shows_ends = !reading_is_stepwise(reading) || reading_has(reading, ROLE_GAME) ||
                          reading_has(reading, ROLE_PLY) || reading_has_boards(reading);
    const struct {
        int64_t count;
        double bits;
    } ITEMS[] = {
        {seen->ended, log_shows_ends ? ENDS_ON_TIME : ENDS_BY_THE_RULES},
        {seen->unfinished, UNFINISHED},
        {seen->faulty, FAULT},
        {seen->unreadable_rows, UNREADABLE_ROW},
        {seen->repeated_moves, REPEATED_SQUARE},
        {seen->off_board_moves, OFF_THE_BOARD},
        {seen->marked_moves, MARKED_MOVE},
        {seen->rejected_moves, REJECTED_ATTEMPT},
        {seen->boards_of_moves, BOARD_OF_MOVES},
        {seen->boards_one_on, BOARD_ONE_ON},
        {seen->boards_astray, BOARD_ASTRAY},
        {seen->final_boards, FINAL_BOARD},
        {seen->positions, POSITION},
        {seen->impossible_boards, IMPOSSIBLE_BOARD},
        {seen->continued, CONTINUED_ROW},
    };
    double bits = -seen->bits_of_free_squares;
    for (int i = 0; i < COUNT_OF(ITEMS); i++)
        bits += (double)ITEMS[i].count * ITEMS[i].bits;
    return bits + (seen->games
                       ? O_STARTS * fmin(1, 4.0 * (double)seen->o_started / (double)seen->games)
                       : 0);
}

/*
 * A column that is surely the result may name the loser throughout. Any other must agree as it is.
 */
static double bits_of_claims(const Survey *survey, const Reading *reading, const Evidence *seen) {
    const Profile *column = survey_profile(survey, reading->roles[ROLE_RESULT].first);
    double right = (double)seen->claims_right, wrong = (double)seen->claims_wrong,
           swapped = (double)seen->claims_swapped;
    double as_it_is = right * CLAIM_RIGHT + wrong * CLAIM_WRONG;
    double as_swapped =
        swapped * CLAIM_RIGHT + (right + wrong - swapped) * CLAIM_WRONG + LOSER_NAMED;
    bool is_sure =
        !reading_has(reading, ROLE_RESULT) || column->name.fit[ROLE_RESULT] || column->marks < 1;
    /* Claims in each row of one game are one claim, so more games must not mean more savings. */
    double counted = reading_has_play(reading) ? right + wrong : fmin((double)seen->claims, 16);
    return counted * CLAIM + (is_sure ? fmin(fmin(as_it_is, as_swapped), counted) : as_it_is);
}

static int fit_of(const Profile *profile, Role role) {
    static const int ALSO[ROLE_COUNT][2] = {[ROLE_BOARD] = {NAME_FINAL_BOARD, ROLE_AFTER},
                                            [ROLE_BEFORE] = {ROLE_BOARD},
                                            [ROLE_AFTER] = {ROLE_BOARD},
                                            [ROLE_REPLY] = {ROLE_AFTER},
                                            [ROLE_MOVE] = {NAME_X_MOVE},
                                            [ROLE_ROW] = {NAME_X_ROW}};
    int fit = profile->name.fit[role];
    for (int i = 0; i < 2 && ALSO[role][i]; i++)
        fit = fit ? fit
                  : profile->name.fit[ALSO[role][i]] +
                        (ALSO[role][i] == NAME_FINAL_BOARD && profile->name.fit[NAME_FINAL_BOARD]);
    return fit;
}

static double bits_of_role(const Survey *survey, const Reading *reading, Role role, double rows) {
    const Columns *columns = &reading->roles[role];
    const Profile *profile = survey_profile(survey, columns->first);
    bool is_list = role == ROLE_MOVES || role == ROLE_X_MOVES,
         is_move = role == ROLE_MOVE || role == ROLE_ROW;
    bool is_board =
        role == ROLE_BOARD || role == ROLE_BOARDS || (role >= ROLE_BEFORE && role <= ROLE_REPLY);
    bool may_be_nameless = role == ROLE_GAME || role == ROLE_FIRST || role == ROLE_PLAYER ||
                           role == ROLE_PLY || role == ROLE_RESULT;
    if (!columns->count || !(is_list || is_move || is_board || may_be_nameless))
        return 0;
    int fit = fit_of(profile, role);
    if (!fit && (is_list || is_board) && columns->count > 2 && profile->place >= 0)
        fit = is_board ? FIT_WEAK : FIT_GOOD; /* they are numbered, as in move1 or c1 */
    double looks = is_board           ? LOOKS_LIKE_BOARD
                   : role == ROLE_PLY ? COUNTS_MOVES
                   : is_list && !reading->header && profile->lists > 0.5 && profile->wholes < 0.5
                       ? LOOKS_LIKE_LIST
                       : 0;
    double named = is_list ? NAMED_LIST : is_board ? NAMED_BOARD : is_move ? NAMED_MOVE : 0;
    double once = fit ? fit * NAME_FITS * !may_be_nameless
                      : (reading->header ? NO_NAME_FITS : NO_HEADER) / (1 + may_be_nameless);
    return once - (role == ROLE_ROW && fit) + rows * (looks + fit * named);
}

static double bits_of_assumptions(const Survey *survey, const Reading *reading) {
    const Options *options = &reading->options, *given = &survey->given.options;
    bool are_bare_boards = reading_is_stepwise(reading) && !reading_has_moves(reading) &&
                           !reading_has(reading, ROLE_GAME) && !reading_has(reading, ROLE_PLY);
    const Profile *accepted = survey_profile(survey, reading->accepted.first);
    double bits =
        TURNED * (options->letters_name_rows + options->cols_first + options->from_bottom) +
        RARE_SPELLING * (options->digits_are_pairs + options->letters_skip_i +
                         reading_has(reading, ROLE_REPLY) + are_bare_boards) +
        OTHER_SIZE * !shape_equal(options->shape, given->shape) +
        NO_NAME_FITS * (reading->accepted.count && !accepted->name.fit[NAME_ACCEPTED] &&
                        !accepted->name.fit[NAME_REJECTED]);
    for (Mark mark = 0; options->has_marks && !given->has_marks && mark < 3; mark++)
        bits += OTHER_MARKS / 3 + score_sign(span_of(options->marks[mark]), mark);
    return bits;
}

void score_candidate(const Survey *survey, Candidate *candidate) {
    const Reading *reading = &candidate->reading;
    const Evidence *seen = &candidate->evidence;
    candidate->name_bits = 0;
    for (Role role = 0; role < ROLE_COUNT; role++)
        candidate->name_bits += bits_of_role(survey, reading, role, (double)seen->rows);
    candidate->bits = candidate->name_bits + bits_of_play(reading, seen) +
                      bits_of_claims(survey, reading, seen) + bits_of_assumptions(survey, reading);
}
