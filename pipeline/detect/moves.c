/*
 * Offers each place of the moves, with its boards and labels. Where one is sure, it never offers
 * none.
 */
#include "pipeline/detect/search.h"

int fit_of_moves(const Survey *survey, const Reading *reading) {
    Role role = reading_first_role(reading, role_gives_moves);
    return role == ROLE_COUNT ? FIT_NONE : survey_of_role(survey, reading, role)->name.fit[role];
}

/*
 * Offers the reading with the labels that go with its play, and with each likely id if none is
 * named.
 */
static void offer_labelled(Offers *offers, Reading reading) {
    const Survey *survey = offers->survey;
    int ids[MOST_IDS];
    labels_find(survey, &reading, NO_COLUMN);
    guess_options(survey, &reading);
    offer(offers, &reading);
    Reading bare = reading; /* the id may have been taken for the ply, or for the mover's name */
    bare.roles[ROLE_PLY] = (Columns){0};
    bare.roles[ROLE_PLAYER] = survey->given.roles[ROLE_PLAYER];
    int count = reading_is_stepwise(&reading) && role_is_open(&reading, ROLE_GAME) &&
                        !survey_has_records(survey)
                    ? ids_find_likely(survey, &bare, 3, ids)
                    : 0;
    for (int i = 0; i < count; i++) {
        Reading grouped = reading;
        labels_find(survey, &grouped, ids[i]);
        if (!i || (reading_has(&grouped, ROLE_PLY) && !reading_has(&reading, ROLE_PLY)))
            offer(offers, &grouped);
    }
}

static bool is_a_final_board(const Survey *survey, Columns board) {
    return board.count == 1 && (survey_is_steady(survey, board.first) ||
                                survey_profile(survey, board.first)->name.fit[NAME_FINAL_BOARD]);
}

/* Another column of boards that change with each move; or none. */
static Columns next_board(const Survey *survey, const Reading *reading, Columns taken) {
    for (int column = 0; taken.count <= 1 && column < survey->width && column < 256; column++)
        if (!columns_have(&taken, column) && survey_is_free(reading, column) &&
            !is_a_final_board(survey, columns_one(column)) &&
            holds_boards(survey, reading, &survey->profiles[column]))
            return columns_one(column);
    return (Columns){0};
}

/* Offers a row a move with its boards, if it has any, before the move and after it. */
static void offer_steps(Offers *offers, Reading reading) {
    const Survey *survey = offers->survey;
    bool has_moves = reading_has_moves(&reading);
    Columns board = boards_of(&reading);
    if (has_moves && reading_has(&reading, ROLE_BOARD) && is_a_final_board(survey, board))
        board =
            survey->request->map[ROLE_BOARD] ? (Columns){0} : next_board(survey, &reading, board);
    Columns other = board.count ? next_board(survey, &reading, board) : board;
    if (!board.count || reading_has_any(&reading, ROLE_BEFORE, ROLE_REPLY))
        offer_labelled(offers, reading);
    if (!board.count)
        return;
    reading.roles[ROLE_BOARD] = reading.roles[ROLE_AFTER] = reading.roles[ROLE_REPLY] =
        (Columns){0};
    const uint8_t *fit = survey_profile(survey, board.first)->name.fit;
    bool other_is_after = other.count && survey_profile(survey, other.first)->name.fit[ROLE_AFTER];
    for (int way = 0; way < 4; way++) {
        bool is_before = way % 2, has_reply = way >= 2;
        if (fit[is_before ? ROLE_AFTER : ROLE_BEFORE] || (other_is_after && !is_before) ||
            (has_reply && !(other.count && has_moves)) ||
            (is_before && !other.count && !has_moves && !fit[ROLE_BEFORE]))
            continue;
        Reading placed = reading_with(&reading, ROLE_BEFORE, is_before ? board : other);
        placed.roles[has_reply ? ROLE_REPLY : ROLE_AFTER] = is_before ? other : board;
        offer_labelled(offers, placed);
    }
}

static void offer_place(Offers *offers, const Place *place) {
    Reading reading = reading_with(offers->from, place->role, place->columns);
    if (place->partner.count)
        reading.roles[place->role + 1] = place->partner;
    if (!reading.spelling && role_is_of_games(place->role) && place->columns.count <= 2 &&
        !place->columns.until)
        reading.spelling = survey_profile(offers->survey, place->columns.first)->spelling;
    (role_is_of_games(place->role) ? offer_labelled : offer_steps)(offers, reading);
}

/* Whether the log may also be read with no moves, though it has these places for them. */
static bool may_do_without(const Offers *offers, const Places *places) {
    const Reading *from = offers->from;
    const Place *first = places->places;
    if (!places->count)
        return true;
    bool is_named =
        survey_profile(offers->survey, first->columns.first)->name.fit[first->role] >= FIT_GOOD;
    if (is_named && !reading_has_boards(from) && !reading_has_results(from))
        return false;
    /* Boards may stand alone beside a square, which is then a suggestion or an opening. */
    bool has_boards = offers->evidence->verdicts[STATUS_NONE] * 2 < offers->evidence->games;
    return places->best == TRY_IT || (has_boards && role_is_of_moves(first->role));
}

void offer_moves(Offers *offers) {
    const Reading *from = offers->from;
    const Request *request = offers->survey->request;
    Places places = {.survey = offers->survey, .from = from, .best = TRY_IT};
    bool is_stepwise = reading_is_stepwise(from);
    bool is_given = reading_has(from, ROLE_MOVES) || reading_has(from, ROLE_MOVE);
    bool board_is_given = request->map[ROLE_BOARD] && reading_has(from, ROLE_BOARD);
    bool may_be_steps =
        !reading_has_any(from, ROLE_BOARDS, ROLE_O_MOVES) && (is_stepwise || !board_is_given);
    if (!is_given && !is_stepwise && !request->map[ROLE_MOVES])
        places_find_games(&places, are_positions(offers->evidence));
    if (!is_given && may_be_steps && !request->map[ROLE_MOVE])
        places_find_steps(&places);
    for (int i = 0; i < places.count; i++)
        offer_place(offers, &places.places[i]);
    bool may_be_snapshots = reading_has_boards(from) && offers->survey->row_count > 1;
    if (may_be_steps && places.best == TRY_IT && (is_stepwise || may_be_snapshots))
        offer_steps(offers, *from);
    if (!is_stepwise && may_do_without(offers, &places))
        offer_labelled(offers, *from);
}
