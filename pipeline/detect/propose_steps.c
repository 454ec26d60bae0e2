/* Proposes where the move and the boards are in a log with a row a move. */
#include "pipeline/detect/propose.h"
#include "pipeline/map/claim.h"

enum { MOST_COLUMNS = 8 };

static void offer_grouped(Offers *offers, const Reading *reading) {
    const Survey *survey = offers->survey;
    Reading grouped = *reading;
    pin_labels(survey, &grouped);
    Reading alone = grouped;
    add_ply(survey, &alone);
    offer(offers, &alone);
    int ids[MOST_IDS];
    int count =
        role_is_open(survey, &grouped, ROLE_GAME) ? likely_ids(survey, &grouped, 3, ids) : 0;
    for (int i = 0; i < count; i++) {
        Reading numbered = reading_with(&grouped, ROLE_GAME, columns_one(ids[i]));
        add_ply(survey, &numbered);
        if (!i || (reading_has(&numbered, ROLE_PLY) && !reading_has(&alone, ROLE_PLY)))
            offer(offers, &numbered);
    }
}

/*
 * The board that goes with `board`, to give both before and after; its count is 0 if there is none.
 */
static Columns other_board(const Survey *survey, const Reading *reading, Columns board) {
    for (int column = 0; board.count == 1 && column < survey->width && column < 256; column++) {
        const Profile *profile = &survey->profiles[column];
        if (column != board.first && survey_is_free(reading, column) &&
            profile->changes * 2 >= survey->row_count - 1 && !profile->name.fit[NAME_FINAL_BOARD] &&
            holds_boards(survey, reading, column))
            return columns_one(column);
    }
    return (Columns){0};
}

/* Offers the reading with its board, if it has one, before the move and after it. */
static void offer_steps(Offers *offers, Reading reading) {
    const Survey *survey = offers->survey;
    Columns board = boards_of(&reading);
    const Profile *profile = survey_profile(survey, board.first);
    bool is_given = reading_has_any(&survey->given, ROLE_BEFORE, ROLE_REPLY);
    bool is_the_games_own = board.count == 1 && (profile->changes * 3 < survey->row_count - 1 ||
                                                 profile->name.fit[NAME_FINAL_BOARD]);
    if (!is_given)
        reading.roles[ROLE_BOARD] = reading.roles[ROLE_BEFORE] = reading.roles[ROLE_AFTER] =
            (Columns){0};
    if (!board.count || is_given || (is_the_games_own && reading_has_moves(&reading)))
        offer_grouped(offers, &reading);
    Columns other = other_board(survey, &reading, board);
    for (int way = 0; board.count && way < 4; way++) {
        bool is_before = way % 2, has_reply = way >= 2;
        if (profile->name.fit[is_before ? ROLE_AFTER : ROLE_BEFORE] ||
            (has_reply && (!other.count || !reading_has_moves(&reading))) ||
            (is_before && !other.count && !reading_has_moves(&reading) &&
             !profile->name.fit[ROLE_BEFORE]))
            continue;
        Reading placed = reading;
        placed.roles[ROLE_BEFORE] = is_before ? board : other;
        placed.roles[ROLE_AFTER] = placed.roles[ROLE_REPLY] = (Columns){0};
        placed.roles[has_reply ? ROLE_REPLY : ROLE_AFTER] = is_before ? other : board;
        offer_grouped(offers, &placed);
    }
}

static bool may_have_steps(const Offers *offers) {
    return !reading_has_any(offers->from, ROLE_BOARDS, ROLE_O_MOVES) &&
           !reading_has(&offers->survey->given, ROLE_BOARD);
}

static bool holds_squares(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    (void)reading;
    return profile->squares > 0.5 && profile->lists < 0.5;
}

static bool holds_coordinates(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    (void)reading;
    return (profile->wholes > 0.5 && profile->squares > 0.5) ||
           (profile->length == 1 && profile->marks < 0.5 && profile->wholes == 0);
}

/* With no name, a column must look like moves: it varies from row to row, but does not count up. */
static bool may_be_nameless_moves(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    return profile_is_nameless(profile) && survey_is_free(reading, column) &&
           profile->distinct >= 3 && profile->changes * 3 > survey->row_count &&
           profile->rises * 10 < survey->row_count * 7;
}

static Columns pair_of(const Survey *survey, const Reading *reading, int x_meaning, int o_meaning,
                       ValuesFit values_fit) {
    int16_t at[] = {(int16_t)survey_find(survey, reading, x_meaning, FIT_GOOD, values_fit),
                    (int16_t)survey_find(survey, reading, o_meaning, FIT_GOOD, values_fit)};
    return at[0] == NO_COLUMN || at[1] == NO_COLUMN ? (Columns){0}
                                                    : columns_list(survey->pool, at, 2);
}

void propose_move(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    if (!may_have_steps(offers) || reading_has_moves(from))
        return;
    Columns two_a_row = pair_of(survey, from, NAME_X_MOVE, NAME_O_MOVE, holds_squares);
    if (two_a_row.count)
        offer_steps(offers, reading_with(from, ROLE_MOVE, two_a_row));
    for (int fit = FIT_BEST, found = 0; fit >= FIT_NONE; fit--)
        for (int column = 0; column < survey->width && found < MOST_COLUMNS; column++) {
            const Profile *profile = &survey->profiles[column];
            if (profile->name.fit[ROLE_MOVE] != fit || !holds_squares(survey, from, column) ||
                !survey_is_free(from, column) ||
                (!fit && !may_be_nameless_moves(survey, from, column)))
                continue;
            offer_steps(offers, reading_with(from, ROLE_MOVE, columns_one(column)));
            found++;
        }
}

static void offer_coordinates(Offers *offers, Columns rows, Columns cols) {
    Reading reading = reading_with(offers->from, ROLE_ROW, rows);
    reading.roles[ROLE_COL] = cols;
    if (rows.count && cols.count)
        offer_steps(offers, reading);
}

void propose_coordinates(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    if (!may_have_steps(offers) || reading_has(from, ROLE_MOVE) ||
        (reading_has(from, ROLE_ROW) && reading_has(from, ROLE_COL)))
        return;
    Columns named[2];
    for (Role role = ROLE_ROW; role <= ROLE_COL; role++)
        named[role - ROLE_ROW] =
            reading_has(from, role)
                ? from->roles[role]
                : columns_one(survey_find(survey, from, (int)role, FIT_GOOD, holds_coordinates));
    offer_coordinates(offers, named[0], named[1]);
    offer_coordinates(offers, pair_of(survey, from, NAME_X_ROW, NAME_O_ROW, holds_coordinates),
                      pair_of(survey, from, NAME_X_COL, NAME_O_COL, holds_coordinates));
    for (int column = 0, found = 0, last = NO_COLUMN;
         !(named[0].count && named[1].count) && column < survey->width && found < MOST_COLUMNS;
         column++) {
        if (!holds_coordinates(survey, from, column) ||
            !may_be_nameless_moves(survey, from, column) ||
            survey->profiles[column].most > BOARD_MAX_SIDE)
            continue;
        if (last != NO_COLUMN && ++found)
            offer_coordinates(offers, columns_one(last), columns_one(column));
        last = column;
    }
}

/* Boards with no move beside them; and the boards for moves that a flag has named. */
void propose_snapshots(Offers *offers) {
    if (may_have_steps(offers) &&
        (boards_of(offers->from).count || reading_is_stepwise(offers->from)))
        offer_steps(offers, *offers->from);
}

/*
 * The commonest values of a column with few: the attempts that were played would be one of those.
 */
void propose_accepted(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    if (!reading_is_stepwise(from) || !reading_has_moves(from) || from->accepted.count ||
        !offers->evidence->faulty)
        return;
    for (int column = 0, found = 0; column < survey->width && found < 2 * MOST_COLUMNS; column++) {
        const Profile *profile = &survey->profiles[column];
        bool may_say = survey_is_free(from, column) && !profile->name.fit[NAME_OTHER] &&
                       (int64_t)profile->changes * 4 >= offers->evidence->faulty;
        for (int i = -1; may_say && i < (profile->distinct <= FEW_VALUES ? profile->distinct : 0);
             i++) {
            int count = i < 0 ? survey->row_count - profile->filled : profile->counts[i];
            Reading reading = *from;
            reading.accepted = columns_one(column);
            reading.accepted_value = i < 0 ? (Span){0} : profile->values[i];
            if (count * (profile->name.fit[NAME_ACCEPTED] ? 4 : 2) >= survey->row_count &&
                count < survey->row_count && ++found)
                offer(offers, &reading);
        }
    }
}
