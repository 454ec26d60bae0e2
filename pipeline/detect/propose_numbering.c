/* Proposes how the squares are numbered, and how large the board is. */
#include "pipeline/detect/propose.h"

enum { LONGEST_LINE = 6 };

static const Profile *profile_of_moves(const Survey *survey, const Reading *reading) {
    static const Role ROLES[] = {ROLE_MOVES, ROLE_X_MOVES, ROLE_MOVE, ROLE_ROW};
    for (int i = 0; i < COUNT_OF(ROLES); i++)
        if (reading_has(reading, ROLES[i]))
            return survey_profile(survey, reading->roles[ROLES[i]].first);
    return NULL;
}

void guess_base(const Survey *survey, Reading *reading) {
    const Profile *moves = profile_of_moves(survey, reading);
    if (!moves || moves->wholes < 1 || moves->length >= 3)
        return;
    bool are_pairs = moves->length == 2 && moves->most >= 10 && moves->most <= 33 &&
                     shape_cells(reading->shape) == CLASSIC_CELLS &&
                     !reading_has(reading, ROLE_ROW);
    int last = reading_has(reading, ROLE_ROW) ? reading->shape.rows : shape_cells(reading->shape);
    if (are_pairs && !(survey->request->given & GIVEN_DIGITS))
        reading->options.digits_are_pairs = true;
    if (moves->least >= (are_pairs ? 11 : 1) && moves->most >= last &&
        !(survey->request->given & GIVEN_BASE))
        reading->options.base = 1;
}

static bool is_mostly_off_the_board(const Evidence *evidence) {
    return evidence->off_board_games * 2 >= evidence->games && evidence->off_board_moves > 1;
}

void propose_base(Offers *offers) {
    Reading reading = *offers->from;
    const Profile *moves = profile_of_moves(offers->survey, &reading);
    if (!moves)
        return;
    reading.options.base = !reading.options.base;
    offer(offers, &reading);
    reading.options.digits_are_pairs = true;
    for (int i = 0; i < 2 && moves->length >= 1.5 &&
                    (is_mostly_off_the_board(offers->evidence) ||
                     (offers->evidence->faulty * 2 > offers->evidence->games && moves->wholes > 0));
         i++) {
        reading.options.base = i;
        offer(offers, &reading);
    }
}

/* Turning the moves changes nothing, unless boards show them or the board is not square. */
void propose_turns(Offers *offers) {
    const Reading *from = offers->from;
    const Evidence *evidence = offers->evidence;
    const Profile *moves = profile_of_moves(offers->survey, from);
    if (!moves || evidence->ended * 10 > evidence->games * 9)
        return;
    Reading reading = *from;
    reading.options.letters_skip_i = true;
    if (from->shape.cols > 'i' - 'a' && !from->options.letters_name_rows && moves->wholes == 0)
        offer(offers, &reading);
    for (int way = 1; way < 6 && evidence->faulty &&
                      (reading_has_boards(from) || from->shape.rows != from->shape.cols);
         way++) {
        reading = *from;
        reading.options.from_bottom = way % 2;
        reading.options.cols_first = way / 2 == 1;
        reading.options.letters_name_rows = way / 2 == 2;
        offer(offers, &reading);
    }
}

static void offer_size(Offers *offers, uint8_t rows, uint8_t cols) {
    Reading reading = *offers->from;
    uint8_t given = offers->survey->given.options.shape.k;
    uint8_t longest = rows < LONGEST_LINE ? rows : LONGEST_LINE, last = given ? given : longest;
    for (uint8_t k = given ? given : 3; k <= last; k++) {
        reading.shape = reading.options.shape = (Shape){rows, cols, k};
        offer(offers, &reading);
    }
}

/*
 * The least square board that holds nearly all the moves. `propose_base` then tries the other base.
 */
static uint8_t side_that_fits(const Offers *offers) {
    Reading reading = *offers->from;
    uint8_t low = 4, high = BOARD_MAX_SIDE + 1;
    while (low < high) {
        uint8_t side = (uint8_t)(low < 6 ? low : (low + high) / 2);
        Evidence evidence;
        Error error;
        reading.shape = (Shape){side, side, side};
        bool fits = trial_run_sample(offers->sample, 128, &reading, &evidence, &error) &&
                    evidence.off_board_games * 10 <= evidence.games;
        *(fits ? &high : &low) = (uint8_t)(side + !fits);
    }
    return low;
}

void propose_size(Offers *offers) {
    const Reading *from = offers->from;
    if (offers->survey->given.options.shape.rows)
        return;
    if (reading_has_boards(from) && from->options.shape.rows)
        offer_size(offers, from->shape.rows, from->shape.cols);
    if (reading_has_boards(from) || from->options.digits_are_pairs ||
        !is_mostly_off_the_board(offers->evidence) || offers->best->ended * 2 > offers->best->games)
        return;
    uint8_t side = side_that_fits(offers);
    if (side <= BOARD_MAX_SIDE)
        offer_size(offers, side, side);
}
