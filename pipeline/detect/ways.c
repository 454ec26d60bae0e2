/* Other ways to read the same play: its numbering, marks, view, size and refused attempts. */
#include "pipeline/detect/search.h"
#include "pipeline/map/vocabulary.h"

enum { LONGEST_LINE = 6, MOST_PROBED = 24 };

static void guess_numbering(const Survey *survey, Reading *reading) {
    Columns columns = moves_of(reading);
    const Profile *moves = survey_profile(survey, columns.count ? columns.first : NO_COLUMN);
    if (!profile_is(moves, FORM_WHOLE) || moves->values[0].len > 2)
        return;
    bool has_rows = reading_has(reading, ROLE_ROW);
    bool are_pairs = moves->values[0].len == 2 && moves->most >= 10 && moves->most <= 33 &&
                     moves->length >= 2 && shape_cells(reading->shape) == CLASSIC_CELLS &&
                     !has_rows;
    if (are_pairs && !(survey->request->given & GIVEN_DIGITS))
        reading->options.digits_are_pairs = true;
    if (moves->least >= (are_pairs ? 11 : 1) &&
        moves->most >= (has_rows ? reading->shape.rows : shape_cells(reading->shape)) &&
        !(survey->request->given & GIVEN_BASE))
        reading->options.base = 1;
}

static void guess_shape(const Survey *survey, Reading *reading) {
    Columns board = boards_of(reading);
    Shape shape = {0, 0, reading->options.shape.k};
    while (board.count > 1 && shape_cells(shape) < board.count)
        shape.rows = ++shape.cols;
    if (board.count == 1 && survey_profile(survey, board.first)->length >= 12)
        signs_make_boards(survey, &reading->options, board.first, &shape);
    if (!shape.rows || (shape.rows == 3 && shape.cols == 3) ||
        (board.count > 1 && shape_cells(shape) != board.count))
        return;
    bool says_k = shape.k && !reading->options.shape.k; /* as in "X.../..../..../....:3" */
    reading->shape = (Shape){shape.rows, shape.cols,
                             shape.k          ? shape.k
                             : shape.rows < 5 ? shape.rows
                                              : 5};
    reading->options.shape = says_k ? reading->options.shape : reading->shape;
}

void guess_options(const Survey *survey, Reading *reading) {
    if (!reading->options.shape.rows && !reading_has(reading, ROLE_SIZE))
        guess_shape(survey, reading);
    if (!survey->request->as_given)
        guess_numbering(survey, reading);
}

/* Each plane may be X's, O's or that of the free squares, and the planes may come first or last. */
static void offer_orders_of_planes(Offers *offers) {
    static const char *const SIGNS[] = {"1/2/0", "2/1/0", "2/0/1", "0/2/1"};
    for (int way = 1; way < 2 * COUNT_OF(SIGNS) && !offers->survey->given.options.has_marks;
         way++) {
        Reading reading = *offers->from;
        reading.options.planes_last ^= way % 2;
        if (way > 1)
            options_set(&reading.options, span_of("marks"), span_of(SIGNS[way / 2]), NULL);
        offer(offers, &reading);
    }
}

static bool has_letters(const Survey *survey, const Reading *reading) {
    Span board = survey_profile(survey, boards_of(reading).first)->values[1];
    return span_has(board, 'X') || span_has(board, 'x') || span_has(board, 'O');
}

/* Where the usual marks read every board and all is well, no others are worth a trial. */
void offer_marks(Offers *offers) {
    Reading reading = *offers->from;
    Columns board = boards_of(&reading);
    Options ways[MOST_WAYS_TO_MARK];
    bool is_worth_it = board.count && (offers->evidence->errors * 20 > offers->evidence->games ||
                                       reading.options.has_marks);
    for (int i = is_worth_it ? signs_give_out(offers->survey, &reading, &board, ways) : 0; i--;) {
        reading.options = ways[i];
        offer(offers, &reading);
    }
    if (is_worth_it && signs_are_planes(offers->survey, offers->from))
        offer_orders_of_planes(offers);
}

/* Where most games go astray, the boards may be from the side of whoever is to move. */
void offer_view(Offers *offers) {
    Reading reading = *offers->from;
    reading.view_is_movers = true;
    if (reading_has_any(&reading, ROLE_BEFORE, ROLE_REPLY) && reading_has_moves(&reading) &&
        offers->evidence->faulty * 2 > offers->evidence->games &&
        !has_letters(offers->survey, &reading)) {
        guess_numbering(offers->survey, &reading);
        offer(offers, &reading);
    }
}

static bool often_leaves_the_board(const Evidence *seen) {
    return seen->off_board_games * 4 >= seen->games && seen->off_board_moves;
}

void offer_numberings(Offers *offers) {
    Reading reading = *offers->from;
    if (!reading_has_moves(&reading))
        return;
    reading.options.base = !reading.options.base;
    offer(offers, &reading);
    reading.options.digits_are_pairs = !reading.options.digits_are_pairs;
    bool may_be_pairs = often_leaves_the_board(offers->evidence) ||
                        offers->evidence->faulty * 2 > offers->evidence->games;
    for (int base = 0; base < 2 && may_be_pairs &&
                       survey_profile(offers->survey, moves_of(&reading).first)->length >= 1.5;
         base++) {
        reading.options.base = base;
        offer(offers, &reading);
    }
}

/* Turning the moves changes nothing, unless boards show them or the board is not square. */
void offer_turns(Offers *offers) {
    const Reading *from = offers->from;
    if (!reading_has_moves(from) || offers->evidence->ended * 10 > offers->evidence->games * 9)
        return;
    Reading reading = *from;
    reading.options.letters_skip_i = true;
    if (from->shape.cols > 'i' - 'a' && !from->options.letters_name_rows)
        offer(offers, &reading);
    for (int way = 1; way < 6 && offers->evidence->faulty &&
                      (reading_has_boards(from) || from->shape.rows != from->shape.cols);
         way++) {
        reading = *from;
        reading.options.from_bottom = way % 2;
        reading.options.cols_first = way / 2 == 1;
        reading.options.letters_name_rows = way / 2 == 2;
        offer(offers, &reading);
    }
}

/* Some ways could excuse any fault. They count only if games then reach their end which did not. */
static void offer_if_more_end(Offers *offers, const Reading *reading) {
    const Evidence *best = offers->best;
    Evidence seen = score_reading(offers->survey, reading).evidence;
    int64_t before = best->ended + best->final_boards;
    bool mends_positions = !before && !reading->accepted.count && seen.errors * 2 < best->errors;
    if (seen.ended + seen.final_boards > before || mends_positions)
        offer(offers, reading);
}

/* With each k that is open, and each base. */
static void offer_rules(Offers *offers, Reading reading, Shape shape) {
    const Survey *survey = offers->survey;
    bool has_k = survey->given.options.shape.k || reading_has(&reading, ROLE_K);
    int longest = !shape.rows || shape.rows > LONGEST_LINE ? LONGEST_LINE
                  : shape.rows < shape.cols                ? shape.cols
                                                           : shape.rows;
    for (int k = 3; k <= (has_k ? 3 : longest); k++)
        for (int base = 0; base <= reading_has_moves(&reading); base++) {
            shape.k = has_k ? survey->given.options.shape.k : (uint8_t)k;
            reading.options.shape = shape;
            reading.options.base = base;
            reading.shape =
                shape.rows ? (Shape){shape.rows, shape.cols, shape.k ? shape.k : 3} : SHAPE_CLASSIC;
            (offers->from->options.shape.rows ? offer : offer_if_more_end)(offers, &reading);
        }
}

/* A model has a size and a top-k too, so these are taken only where the play fits them. */
static void offer_stated_sizes(Offers *offers) {
    const Survey *survey = offers->survey;
    const Shape *given = &survey->given.options.shape;
    Reading reading = *offers->from;
    if (!given->k)
        reading.roles[ROLE_K] = rules_choose(survey, &reading, ROLE_K);
    if (reading_has(&reading, ROLE_K) && reading.options.shape.rows)
        offer_rules(offers, reading, reading.shape);
    if (!given->rows)
        reading.roles[ROLE_SIZE] = rules_choose(survey, &reading, ROLE_SIZE);
    if (!reading_has(&reading, ROLE_SIZE))
        return;
    reading.options.digits_are_pairs = survey->given.options.digits_are_pairs;
    offer_rules(offers, reading, (Shape){0});
    if (!given->k && !survey->request->map[ROLE_K]) { /* a line may have to cross the whole board */
        reading.roles[ROLE_K] = reading.roles[ROLE_SIZE];
        offer_rules(offers, reading, (Shape){0});
    }
}

static bool holds_nearly_all_moves(const Offers *offers, Reading reading, int rows, int cols) {
    reading.shape = (Shape){(uint8_t)rows, (uint8_t)cols, (uint8_t)(rows > cols ? rows : cols)};
    for (reading.options.base = 0; reading.options.base < 2; reading.options.base++) {
        Evidence seen = trial_on_sample(offers->survey, &reading);
        if (seen.off_board_games * 20 <= seen.games)
            return true;
    }
    return false;
}

/* The least square board that holds the moves, and any with a row or a column fewer that does. */
static void offer_larger_boards(Offers *offers) {
    Reading reading = *offers->from;
    int side = 4;
    reading.options.digits_are_pairs = offers->survey->given.options.digits_are_pairs;
    if (!holds_nearly_all_moves(offers, reading, BOARD_MAX_SIDE, BOARD_MAX_SIDE))
        return;
    while (!holds_nearly_all_moves(offers, reading, side, side))
        side++;
    for (int way = 0; way < 3; way++) {
        Shape shape = {(uint8_t)(side - (way == 1)), (uint8_t)(side - (way == 2)), 0};
        if (!way || holds_nearly_all_moves(offers, reading, shape.rows, shape.cols))
            offer_rules(offers, reading, shape);
    }
}

void offer_sizes(Offers *offers) {
    const Reading *from = offers->from;
    Shape given = offers->survey->given.options.shape;
    if (!reading_has_play(from))
        return;
    offer_stated_sizes(offers);
    if (reading_has(from, ROLE_SIZE) || shape_cells(given) == CLASSIC_CELLS)
        return;
    if (from->options.shape.rows && !given.k)
        offer_rules(offers, *from, from->shape);
    else if (!given.rows && !reading_has_boards(from) && often_leaves_the_board(offers->evidence) &&
             offers->best->ended * 4 <= offers->best->games * 3)
        offer_larger_boards(offers);
}

static bool differs_within_a_game(const Survey *survey, const Reading *reading, int column) {
    const Columns *id = &reading->roles[ROLE_GAME];
    Columns both = {2, id->first, 0, (int16_t[]){id->first, (int16_t)column}};
    return id->count != 1 ||
           survey_count_different(survey, &both) > survey_count_different(survey, id);
}

/* The attempts that were played have one of the commonest values of some column with few. */
void offer_accepted(Offers *offers) {
    const Survey *survey = offers->survey;
    Reading reading = *offers->from;
    if (!reading_is_stepwise(&reading) || !reading_has_moves(&reading) || reading.accepted.count ||
        !offers->evidence->faulty)
        return;
    for (int column = 0, found = 0; column < survey->width && found < MOST_PROBED; column++) {
        const Profile *profile = &survey->profiles[column];
        bool is_named = profile->name.fit[NAME_ACCEPTED];
        bool may_say = survey_is_free(offers->from, column) && !profile->name.fit[NAME_OTHER] &&
                       (is_named || profile->name.fit[ROLE_RESULT] < FIT_GOOD) &&
                       (int64_t)profile->changes * 4 >= offers->evidence->faulty &&
                       differs_within_a_game(survey, &reading, column);
        for (int i = -1; may_say && i < 2; i++) {
            int count = i < 0 ? survey->row_count - profile->filled : profile->counts[i];
            reading.accepted = columns_one(column);
            reading.accepted_value = i < 0 ? (Span){0} : profile->values[i];
            bool says_refused = words_have_any(reading.accepted_value, INVALID "|taken|occupied");
            if (count * (is_named ? 4 : 2) >= survey->row_count && count < survey->row_count &&
                !says_refused && ++found)
                (is_named ? offer : offer_if_more_end)(offers, &reading);
        }
    }
}
