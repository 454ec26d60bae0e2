#include "pipeline/detect/rules.h"

#include "pipeline/map/vocabulary.h"

/* The tests that a type cannot make, since they look at other columns or at the rows' order. */

bool holds_marks(const Survey *survey, const Reading *reading, const Profile *column) {
    int marks = 0, others = 0;
    (void)survey;
    for (int i = 0; i < column->distinct && i < FEW_VALUES; i++) {
        bool is_a_mark = mark_of_word(column->values[i], &reading->options);
        marks += is_a_mark ? column->counts[i] : 0;
        others += !is_a_mark && column->counts[i] * 6 > column->filled;
    }
    return marks * 4 >= column->filled * 3 && marks && !others;
}

/* With no name, marks are known by taking turns, or by both being in each game. */
static bool takes_turns(const Survey *survey, const Reading *reading, const Profile *column) {
    const Columns *id = &reading->roles[ROLE_GAME];
    if (!holds_marks(survey, reading, column) || column->filled * 10 < survey->row_count * 7)
        return false;
    bool goes_by_id = id->count == 1 && column->type != TYPE_CODE;
    if (!goes_by_id)
        return column->changes * 10 >= survey->row_count * 6;
    Columns both = {2, id->first, 0, (int16_t[]){id->first, (int16_t)column->number}};
    return survey_count_different(survey, &both) * 10 > survey_count_different(survey, id) * 17;
}

static bool holds_for_a_game(const Survey *survey, const Reading *reading, const Profile *column) {
    const Columns *id = &reading->roles[ROLE_GAME];
    Columns both = {2, id->first, 0, (int16_t[]){id->first, (int16_t)column->number}};
    return !reading_is_stepwise(reading) || survey_is_steady(survey, column->number) ||
           (id->count == 1 &&
            survey_count_different(survey, &both) == survey_count_different(survey, id));
}

static bool holds_sides(const Survey *survey, const Reading *reading, const Profile *column) {
    return holds_marks(survey, reading, column) && holds_for_a_game(survey, reading, column);
}

static bool names_a_player(const Survey *survey, const Reading *reading, const Profile *column) {
    return survey_count_naming(survey, reading, column->number) * 10 > survey->row_count * 9;
}

static bool starts_a_series(const Survey *survey, const Profile *first, int length) {
    for (int i = 0; i < length; i++)
        if (first->number + i >= survey->width || first[i].place < 0 ||
            first[i].stem != first->stem)
            return false;
    return true;
}

/* A column named x may also hold marks, a move's column, X's moves, or a square of a plane. */
bool holds_players(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)reading;
    bool are_marks = column->shares[FORM_LETTER] == 1 && column->length < 2 &&
                     mark_of_letter(column->values[0].at[0]);
    bool are_columns = column->name.fit[ROLE_COL] && column->most <= BOARD_MAX_SIDE &&
                       profile_is(column, FORM_WHOLE) &&
                       rules_match(survey, &survey->given, ROLE_ROW).count;
    bool are_moves = profile_is(column, FORM_MOVES) && !profile_is(column, FORM_WHOLE) &&
                     !profile_is(column, FORM_SQUARE);
    return !are_marks && !are_columns && !are_moves &&
           !(column->type == TYPE_CODE && starts_a_series(survey, column, CLASSIC_CELLS));
}

/* "human" and "computer" say what a player is, and another column may say who. */
static bool holds_own_names(const Survey *survey, const Reading *reading, const Profile *column) {
    bool has_a_name = false;
    for (int i = 0; i < column->distinct && i < FEW_VALUES; i++)
        has_a_name |= !span_is_any(column->values[i], PERSON "|" PROGRAM);
    return has_a_name && holds_players(survey, reading, column);
}

static bool holds_names(const Survey *survey, const Reading *reading, const Profile *column) {
    return !is_opener(column->values[0].at[0]) && !holds_marks(survey, reading, column);
}

/* With no header and no marks: words that name a different mover on each row. */
static bool names_each_mover(const Survey *survey, const Reading *reading, const Profile *column) {
    return !reading->header && !reading_has(reading, ROLE_MARK) &&
           column->filled == survey->row_count && is_letter(column->values[0].at[0]) &&
           column->changes * 10 > survey->row_count * 8 &&
           column->distinct * 3 <= survey->row_count + 3;
}

static bool holds_starters(const Survey *survey, const Reading *reading, const Profile *column) {
    bool is_a_square = profile_is(column, FORM_WHOLE) &&
                       words_same(reading_name(reading, column->number), span_of("first move"));
    float naming = (float)survey_count_naming(survey, reading, column->number);
    return !is_a_square &&
           (holds_marks(survey, reading, column) ||
            (naming > 0 && column->shares[FORM_MARK] + naming / (float)column->filled > 0.75));
}

static bool holds_flags(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)reading;
    return column->shares[FORM_FLAG] >= 0.75;
}

static bool is_ever_true(const Survey *survey, const Reading *reading, const Profile *column) {
    return holds_flags(survey, reading, column) && profile_count_true(column, true);
}

static bool is_ever_false(const Survey *survey, const Reading *reading, const Profile *column) {
    return holds_flags(survey, reading, column) && profile_count_true(column, false);
}

/* A flag that is true on every row of a finished game is the game's, and not the step's. */
static bool is_seldom_true(const Survey *survey, const Reading *reading, const Profile *column) {
    return holds_flags(survey, reading, column) &&
           profile_count_true(column, true) * 2 < survey->row_count;
}

static bool ends_games(const Survey *survey, const Reading *reading, const Profile *column) {
    return is_seldom_true(survey, reading, column) && profile_count_true(column, true);
}

static bool varies(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)reading;
    return column->distinct > 1 || column->filled == 1;
}

/* Two signs may be a mask, and a larger board may be a list of boards. */
static bool is_plainly_a_board(const Survey *survey, const Reading *reading,
                               const Profile *column) {
    Columns board = columns_one(column->number);
    return varies(survey, reading, column) && signs_count(survey, &board) == 3 &&
           shape_cells(column->shape) == shape_cells(reading->shape);
}

/* It has many long values, some of which are boards or are made of a few signs. */
static bool may_be_boards(const Survey *survey, const Reading *reading, const Profile *column) {
    Columns board = columns_one(column->number);
    return column->length >= CLASSIC_CELLS - 1 &&
           (column->distinct > FEW_VALUES || column->distinct * 2 > column->filled) &&
           (!reading_has_play(reading) || column->shares[FORM_BOARD] > 0.1 ||
            signs_count(survey, &board));
}

static bool starts_cells(const Survey *survey, const Reading *reading, const Profile *column) {
    return !reading_has_play(reading) && column->usual <= 3 && column->length <= 4 &&
           starts_a_series(survey, column, CLASSIC_CELLS);
}

static bool starts_moves(const Survey *survey, const Reading *reading, const Profile *column) {
    return starts_a_series(survey, column, SHORTEST_GAME) &&
           words_have_any(reading_name(reading, column->number), MOVE);
}

/* Given a name that says so. Short games look like squares, but squares alone are a count. */
static bool holds_lists(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)reading;
    return column->shares[FORM_MOVES] >= 0.2 &&
           column->shares[FORM_MOVES] + column->shares[FORM_SQUARE] > 0.4;
}

static bool is_for_both_sides(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)reading;
    return !column->name.fit[ROLE_X_MOVES] && !column->name.fit[ROLE_O_MOVES];
}

static bool fits_the_board(const Survey *survey, const Reading *reading, const Profile *column) {
    return is_for_both_sides(survey, reading, column) && varies(survey, reading, column) &&
           (profile_is(column, FORM_GAME) ||
            (column->type == TYPE_LISTS && !reading_has_boards(reading)));
}

static bool is_long(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)reading;
    return column->length >= CLASSIC_CELLS - 1;
}

bool holds_squares(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)reading;
    return profile_is(column, FORM_SQUARE);
}

bool holds_coordinates(const Survey *survey, const Reading *reading, const Profile *column) {
    return profile_is(column, FORM_WHOLE)
               ? holds_squares(survey, reading, column)
               : column->values[0].len == 1 && !profile_is(column, FORM_MARK);
}

/* Moves vary from row to row, but do not count up. */
bool varies_as_moves_do(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)reading;
    return column->distinct >= 3 && !survey_is_steady(survey, column->number) &&
           !profile_counts_up(column);
}

static bool holds_moves(const Survey *survey, const Reading *reading, const Profile *column) {
    return holds_squares(survey, reading, column) &&
           (varies_as_moves_do(survey, reading, column) ||
            (column->name.fit[ROLE_MOVE] && survey->row_count < SHORTEST_GAME));
}

static bool are_lone_squares(const Survey *survey, const Reading *reading, const Profile *column) {
    return !reading_has_boards(reading) && column->shares[FORM_SQUARE] > 0.8 &&
           varies(survey, reading, column);
}

static bool holds_sizes(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)reading;
    return profile_is(column, FORM_SIZE);
}

static bool is_understood(const Survey *survey, const Reading *reading, const Profile *column) {
    return survey_share_understood(survey, reading, column) > 0.5;
}

static bool is_plainly_a_result(const Survey *survey, const Reading *reading,
                                const Profile *column) {
    return column->has_a_verdict && survey_share_understood(survey, reading, column) > 0.75 &&
           (!column->name.fit[NAME_OTHER] ||
            words_have_any(reading_name(reading, column->number), RESULT));
}

static bool has_no_header(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey, (void)column;
    return !reading->header;
}

static bool follows_the_moves(const Survey *survey, const Reading *reading, const Profile *column) {
    (void)survey;
    return column->number == LAST_FIELD && reading->roles[ROLE_MOVES].until == -2;
}

static bool is_one_a_game(const Survey *survey, const Reading *reading, const Profile *column) {
    return reading_has_play(reading) && holds_for_a_game(survey, reading, column);
}

/* Bare marks or names that do not just take turns. They may still be the starter's. */
static bool holds_winners(const Survey *survey, const Reading *reading, const Profile *column) {
    return survey_share_understood(survey, reading, column) > 0.75 &&
           (column->changes * 10 <= survey->row_count * 9 || survey->row_count <= FEW_VALUES) &&
           holds_for_a_game(survey, reading, column);
}

/* With no play, nothing else could be the result; and with no header, it comes last. */
static bool holds_lone_winners(const Survey *survey, const Reading *reading,
                               const Profile *column) {
    const Profile *last = survey_profile(survey, LAST_FIELD);
    bool is_last =
        span_equal(column->values[0], last->values[0]) && column->changes == last->changes;
    return holds_winners(survey, reading, column) &&
           (reading_has_play(reading)
                ? !reading->header && is_last && reading_has(reading, ROLE_MOVES)
                : !reading->header || column->length >= 2);
}

/* What a rule may ask of the name, besides that it fits one meaning. */
enum { ANY_NAME = NAME_COUNT, PLAIN_NAME /* with no word such as "best" */, NO_NAME };

/* Sets of types. */
enum {
    BOARDS = TYPE_BOARD | TYPE_DIGIT_BOARD,
    NUMBERS = TYPE_CODE | TYPE_NUMBER | TYPE_DIGITS | TYPE_DIGIT_BOARD,
    FEW = TYPE_MARK | TYPE_RESULT | TYPE_WIN_OR_LOSS | TYPE_FLAG | TYPE_CODE | TYPE_WORD,
    ANY = ~0,
    FILLED = ~TYPE_EMPTY,
};

/* A column takes the first rule of a role that it passes. */
// clang-format off
static const struct {
    int role, name, least_fit, types;
    Sureness sure;
    ColumnTest *test;
} RULES[] = {
    /* role        its name          fitting   its type                   how sure  and also */
    {ROLE_BOARD,   NAME_FINAL_BOARD, FIT_GOOD, BOARDS,                    BY_NAME, NULL},
    {ROLE_BOARD,   ROLE_BOARD,       FIT_GOOD, BOARDS,                    BY_NAME, NULL},
    {ROLE_BOARD,   ROLE_AFTER,       FIT_GOOD, BOARDS,                    BY_NAME, varies},
    {ROLE_BOARD,   ROLE_BEFORE,      FIT_GOOD, BOARDS,                    BY_NAME, varies},
    {ROLE_BOARD,   NO_NAME,          0,        BOARDS,                    BY_FORM, is_plainly_a_board},
    {ROLE_BOARD,   PLAIN_NAME,       0,        TYPE_BOARD,                BY_FORM, is_plainly_a_board},
    {ROLE_BOARD,   NO_NAME,          0,        BOARDS,                    TRY_IT,  varies},
    {ROLE_BOARD,   NAME_FINAL_BOARD, FIT_GOOD, FILLED,                    HINT,    may_be_boards},
    {ROLE_BOARD,   ROLE_BOARD,       FIT_GOOD, FILLED,                    HINT,    may_be_boards},
    {ROLE_BOARD,   ROLE_AFTER,       FIT_GOOD, FILLED,                    HINT,    may_be_boards},
    {ROLE_BOARD,   ROLE_BEFORE,      FIT_GOOD, FILLED,                    HINT,    may_be_boards},
    {ROLE_BOARD,   ANY_NAME,         0,        FILLED,                    HINT,    starts_cells},

    {ROLE_MOVES,   ROLE_MOVES,       FIT_GOOD, ~(BOARDS | TYPE_SETS),     BY_NAME, holds_lists},
    {ROLE_MOVES,   PLAIN_NAME,       0,        TYPE_GAMES | TYPE_LISTS,   BY_FORM, fits_the_board},
    {ROLE_MOVES,   PLAIN_NAME,       0,        TYPE_GAMES | TYPE_DIGITS,  TRY_IT,  is_for_both_sides},
    {ROLE_MOVES,   NO_NAME,          0,        TYPE_LISTS,                TRY_IT,  NULL},
    {ROLE_MOVES,   ROLE_MOVES,       FIT_GOOD, FILLED & ~NUMBERS,         HINT,    is_long},
    {ROLE_MOVES,   ROLE_X_MOVES,     FIT_GOOD, TYPE_GAMES | TYPE_LISTS,   HINT,    NULL},
    {ROLE_MOVES,   PLAIN_NAME,       0,        FILLED,                    HINT,    starts_moves},
    {ROLE_X_MOVES, ROLE_X_MOVES,     FIT_GOOD, ~(BOARDS | TYPE_SETS),     BY_NAME, holds_lists},
    {ROLE_O_MOVES, ROLE_O_MOVES,     FIT_GOOD, ~(BOARDS | TYPE_SETS),     BY_NAME, holds_lists},
    {ROLE_O_MOVES, ROLE_O_MOVES,     FIT_GOOD, FILLED,                    BY_NAME, holds_squares},

    {ROLE_MOVE,    ROLE_MOVE,        FIT_GOOD, FILLED,                    BY_NAME, holds_moves},
    {ROLE_MOVE,    ROLE_MOVE,        FIT_WEAK, FILLED,                    TRY_IT,  holds_squares},
    {ROLE_MOVE,    NO_NAME,          0,        FILLED,                    TRY_IT,  holds_moves},
    {ROLE_MOVE,    ROLE_MOVES,       FIT_GOOD, TYPE_SQUARE,               TRY_IT,  holds_moves},
    {ROLE_MOVE,    ROLE_MOVE,        FIT_GOOD, FILLED,                    HINT,    NULL},
    {ROLE_MOVE,    ROLE_ROW,         FIT_GOOD, FILLED,                    HINT,    NULL},
    {ROLE_MOVE,    NO_NAME,          0,        FILLED,                    HINT,    are_lone_squares},
    {ROLE_ROW,     ROLE_ROW,         FIT_GOOD, FILLED,                    BY_NAME, holds_coordinates},
    {ROLE_COL,     ROLE_COL,         FIT_GOOD, FILLED,                    BY_NAME, holds_coordinates},
    {NAME_X_MOVE,  NAME_X_MOVE,      FIT_GOOD, FILLED,                    BY_NAME, holds_squares},
    {NAME_O_MOVE,  NAME_O_MOVE,      FIT_GOOD, FILLED,                    BY_NAME, holds_squares},
    {NAME_X_ROW,   NAME_X_ROW,       FIT_GOOD, FILLED,                    BY_NAME, holds_coordinates},
    {NAME_O_ROW,   NAME_O_ROW,       FIT_GOOD, FILLED,                    BY_NAME, holds_coordinates},
    {NAME_X_COL,   NAME_X_COL,       FIT_GOOD, FILLED,                    BY_NAME, holds_coordinates},
    {NAME_O_COL,   NAME_O_COL,       FIT_GOOD, FILLED,                    BY_NAME, holds_coordinates},

    {ROLE_GAME,    ROLE_GAME,        FIT_BEST, ANY,                       BY_NAME, holds_ids},
    {ROLE_GAME,    ROLE_GAME,        FIT_WEAK, ~(TYPE_BOARD | TYPE_GAMES), BY_NAME, holds_ids},
    {ROLE_PLY,     ROLE_PLY,         FIT_WEAK, NUMBERS,                   BY_NAME, holds_plies},
    {ROLE_PLY,     NO_NAME,          0,        TYPE_NUMBER | TYPE_CODE,   BY_FORM, counts_moves_unnamed},
    {ROLE_MARK,    ROLE_MARK,        FIT_GOOD, FILLED,                    BY_NAME, holds_marks},
    {ROLE_MARK,    NO_NAME,          0,        FEW,                       BY_FORM, takes_turns},
    {ROLE_MARK,    ROLE_MOVE,        FIT_WEAK, FEW,                       BY_FORM, takes_turns},
    {ROLE_MARK,    ROLE_PLY,         FIT_WEAK, FEW,                       BY_FORM, takes_turns},
    {ROLE_PLAYER,  ROLE_PLAYER,      FIT_WEAK, FILLED,                    BY_NAME, holds_names},
    {ROLE_PLAYER,  ANY_NAME,         0,        TYPE_WORD | TYPE_TEXT,     BY_FORM, names_each_mover},
    {NAME_ACCEPTED, NAME_ACCEPTED,   FIT_GOOD, FILLED,                    BY_NAME, is_ever_true},
    {NAME_REJECTED, NAME_REJECTED,   FIT_GOOD, FILLED,                    BY_NAME, is_ever_false},
    {ROLE_DONE,    ROLE_DONE,        FIT_BEST, FILLED,                    BY_NAME, is_seldom_true},
    {ROLE_DONE,    ROLE_DONE,        FIT_GOOD, FILLED,                    BY_NAME, ends_games},
    {ROLE_TRUNCATED, ROLE_TRUNCATED, FIT_GOOD, FILLED,                    BY_NAME, holds_flags},

    {ROLE_X,       ROLE_X,           FIT_WEAK, ANY,                       BY_NAME, holds_own_names},
    {ROLE_X,       ROLE_X,           FIT_WEAK, ANY,                       BY_NAME, holds_players},
    {ROLE_O,       ROLE_O,           FIT_WEAK, ANY,                       BY_NAME, holds_own_names},
    {ROLE_O,       ROLE_O,           FIT_WEAK, ANY,                       BY_NAME, holds_players},
    {ROLE_SIDE,    ROLE_SIDE,        FIT_GOOD, FILLED,                    BY_NAME, holds_sides},
    {ROLE_SIDE,    ROLE_KEEPER,      FIT_GOOD, FILLED,                    BY_FORM, names_a_player},
    {ROLE_KEEPER,  ROLE_KEEPER,      FIT_GOOD, FILLED,                    BY_NAME, holds_names},
    {ROLE_OPPONENT, ROLE_OPPONENT,   FIT_GOOD, FILLED,                    BY_NAME, holds_names},
    {ROLE_FIRST,   ROLE_FIRST,       FIT_GOOD, FILLED,                    BY_NAME, holds_starters},
    {ROLE_FIRST,   NAME_STARTED,     FIT_GOOD, FILLED,                    BY_NAME, holds_flags},
    {ROLE_SIZE,    ROLE_SIZE,        FIT_WEAK, FILLED,                    TRY_IT,  holds_sizes},
    {ROLE_K,       ROLE_K,           FIT_WEAK, FILLED,                    TRY_IT,  holds_sizes},

    {ROLE_RESULT,  ROLE_RESULT,      FIT_BEST, ~NUMBERS,                  BY_NAME, is_understood},
    {ROLE_RESULT,  ROLE_RESULT,      FIT_BEST, ~TYPE_NUMBER,              BY_NAME, NULL},
    {ROLE_RESULT,  ROLE_RESULT,      FIT_BEST, TYPE_NUMBER,               BY_NAME, NULL},
    {ROLE_RESULT,  ROLE_RESULT,      FIT_WEAK, ~NUMBERS,                  BY_NAME, is_understood},
    {ROLE_RESULT,  ANY_NAME,         0,        ~NUMBERS,                  BY_FORM, is_plainly_a_result},
    {ROLE_RESULT,  NO_NAME,          0,        TYPE_WIN_OR_LOSS,          BY_FORM, has_no_header},
    {ROLE_RESULT,  NO_NAME,          0,        FEW,                       BY_FORM, follows_the_moves},
    {ROLE_RESULT,  NO_NAME,          0,        ~(NUMBERS | TYPE_RESULT),  BY_FORM, holds_lone_winners},
    {ROLE_RESULT,  ROLE_RESULT,      FIT_WEAK, FEW,                       TRY_IT,  NULL},
    {ROLE_RESULT,  NO_NAME,          0,        FEW,                       TRY_IT,  is_one_a_game},
    {ROLE_RESULT,  NO_NAME,          0,        TYPE_TEXT,                 TRY_IT,  holds_winners},
    {ROLE_DRAW,    ROLE_DRAW,        FIT_GOOD, FILLED,                    BY_NAME, holds_flags},
    {ROLE_X_WON,   ROLE_X_WON,       FIT_GOOD, FILLED,                    BY_NAME, holds_flags},
    {ROLE_O_WON,   ROLE_O_WON,       FIT_GOOD, FILLED,                    BY_NAME, holds_flags},
};
// clang-format on

static bool passes(const Survey *survey, const Reading *reading, int rule, const Profile *column) {
    int name = RULES[rule].name;
    bool name_fits = name == NO_NAME ? profile_is_nameless(column)
                     : name == PLAIN_NAME
                         ? !column->name.fit[NAME_OTHER]
                         : name == ANY_NAME || column->name.fit[name] >= RULES[rule].least_fit;
    return name_fits && (int)column->type & RULES[rule].types &&
           (!RULES[rule].test || RULES[rule].test(survey, reading, column));
}

static bool is_better(const Match *one, const Match *other) {
    if (one->sure != other->sure)
        return one->sure > other->sure;
    return one->fit != other->fit ? one->fit > other->fit : one->rule < other->rule;
}

static void add_match(Matches *matches, Match match) {
    int to = matches->count;
    matches->count += to < MOST_MATCHES;
    for (; to && is_better(&match, &matches->at[to - 1]); to--)
        if (to < MOST_MATCHES)
            matches->at[to] = matches->at[to - 1];
    if (to < MOST_MATCHES)
        matches->at[to] = match;
}

Matches rules_match(const Survey *survey, const Reading *reading, int role) {
    Matches matches = {0};
    int first = 0, end = COUNT_OF(RULES);
    while (first < end && RULES[first].role != role)
        first++;
    bool may_be_last = role == ROLE_RESULT && reading_is_open_ended(reading);
    for (int number = may_be_last ? LAST_FIELD : 0; number < survey->width; number++) {
        const Profile *column = survey_profile(survey, number);
        if (number >= 0 && !survey_is_free(reading, number))
            continue;
        for (int i = first; i < end && RULES[i].role == role && RULES[i].sure > HINT; i++)
            if (passes(survey, reading, i, column)) {
                int fit = RULES[i].name < NAME_COUNT ? column->name.fit[RULES[i].name] : FIT_NONE;
                add_match(&matches, (Match){number, RULES[i].sure, fit, i});
                break;
            }
    }
    return matches;
}

Columns rules_choose(const Survey *survey, const Reading *reading, int role) {
    if (role < ROLE_COUNT && !role_is_open(reading, (Role)role))
        return reading->roles[role];
    Matches matches = rules_match(survey, reading, role);
    return columns_one(matches.count ? matches.at->column : NO_COLUMN);
}

bool rules_hint(const Survey *survey, const Reading *reading, Role role, int column) {
    for (int i = 0; i < COUNT_OF(RULES); i++)
        if (RULES[i].role == (int)role && RULES[i].sure != TRY_IT &&
            passes(survey, reading, i, survey_profile(survey, column)))
            return true;
    return false;
}
