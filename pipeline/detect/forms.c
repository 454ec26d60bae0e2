/*
 * What values look like, and so which type a column has. Whether its games are legal plays no part.
 */
#include "pipeline/detect/survey.h"

#include "pipeline/map/claim.h"
#include "pipeline/map/vocabulary.h"

enum { LONGEST_PROBED = 1 << 13 };

static const Shape LARGEST = {BOARD_MAX_SIDE, BOARD_MAX_SIDE, 5};

Claim form_claim(const Reading *reading, Span text) {
    ClaimReader reader = {0};
    Row row = {.reading = reading};
    Claim claim = claim_read(&reader, &(Statement){.text = text, .side = CLAIM_X}, &row, NULL);
    row_destroy(&row);
    return claim;
}

int form_win_or_loss(Span word) {
    return span_is_any(word, "w|" WINS) - span_is_any(word, "l|" LOSSES);
}

int form_yes_or_no(Span word) {
    if (word.len > 3 && span_starts(word, "b'")) /* as Python prints bytes */
        word = (Span){word.at + 2, word.len - 3};
    return span_is_any(word, "positive|" YES) - span_is_any(word, "negative|" NO);
}

bool form_is_board(const Record *record, int column, const Options *options, Shape *shape) {
    Board board;
    Options tried = *options;
    size_t len = column >= 0 && column < record->count ? record->fields[column].padded.len : 0;
    if (len < 4 || len > LONGEST_PROBED)
        return false;
    bool ok = row_read_board_field(record, column, &tried, &board, NULL);
    bool lacks_k = !ok && !options->shape.k;
    tried.shape.k = lacks_k ? 3 : tried.shape.k;
    /* Rows show a board's size. With no rows, try the squares that the text could hold. */
    for (uint8_t side = 3;
         !ok && !options->shape.rows && side <= BOARD_MAX_SIDE && (size_t)side * side <= len;
         side++) {
        tried.shape.rows = tried.shape.cols = side == 3 ? 0 : side;
        Why why = {""};
        ok = row_read_board_field(record, column, &tried, &board, &why);
        if (!ok && !span_starts(span_of(why.text), "it has "))
            break;
    }
    if (!ok || (!options->shape.rows && (board.shape.rows < 3 || board.shape.cols < 3)))
        return false;
    *shape = board.shape;
    shape->k = lacks_k ? 0 : shape->k;
    return true;
}

static unsigned forms_of_list(const MoveList *list, Form game, int longest) {
    bool is_taken[BOARD_MAX_CELLS] = {0}, rises = true;
    int readable = 0, on_board = 0, different = 0, last = -1;
    for (const Move *move = list->moves; move < list->moves + list->count; move++) {
        readable += move->action != ACTION_UNREADABLE;
        if (move->action < 0)
            continue;
        on_board++;
        different += !is_taken[move->action];
        is_taken[move->action] = true;
        rises &= move->action > last;
        last = move->action;
    }
    if (on_board < 2 || readable * 2 < list->count || on_board * 3 < readable * 2)
        return 0;
    return 1U << FORM_MOVES |
           (unsigned)(game == FORM_GAME && on_board > 2 && on_board == list->count &&
                      on_board <= longest)
               << FORM_SQUARES |
           (unsigned)(rises && on_board > 2) << FORM_SORTED |
           (unsigned)(different >= 4 && different * 4 >= list->count * 3 &&
                      readable + 1 >= list->count)
               << game;
}

/* Tries each numbering, and then the largest board. */
static unsigned forms_of_moves(Span text, const Reading *reading, bool named, Spelling *spelling) {
    enum { BASES = 2 };
    int64_t number = 0;
    bool is_whole = span_whole(text, &number);
    unsigned forms = 0;
    MoveList list;
    for (int way = 0; way < 3 * BASES && !(forms & 1U << FORM_GAME); way++) {
        Options options = reading->options;
        bool are_pairs = way / BASES == 1, is_large = way / BASES == 2;
        if ((is_whole && (is_large || are_pairs)) || (are_pairs && !named))
            continue;
        options.base |= way % BASES;
        options.digits_are_pairs |= are_pairs;
        move_list_read(text, is_large ? LARGEST : reading->shape, &options, SPELLING_ANY, &list);
        forms |= forms_of_list(&list, is_large ? FORM_LARGER_GAME : FORM_GAME,
                               2 * shape_cells(reading->shape));
        *spelling = forms && list.spelling ? list.spelling : *spelling;
    }
    return forms;
}

static bool is_on_board(Span text, const Reading *reading) {
    Options from_one = reading->options;
    from_one.base = 1;
    return move_read(text, reading->shape, &reading->options, NULL).action >= 0 ||
           move_read(text, reading->shape, &from_one, NULL).action >= 0;
}

unsigned forms_of(Span text, const Reading *reading, bool named, Spelling *spelling) {
    if (text.len > LONGEST_PROBED)
        return 0;
    int64_t number = 0;
    bool is_whole = span_whole(text, &number), is_mark = mark_of_word(text, &reading->options);
    const bool HAS[FORM_COUNT] = {
        [FORM_WHOLE] = is_whole,
        [FORM_MARK] = is_mark,
        [FORM_LETTER] = is_mark && !is_whole,
        [FORM_FLAG] = truth_of(text) >= 0,
        [FORM_SIZE] = size_read(text, &(Shape){0}),
        [FORM_SQUARE] = is_whole
                            ? number >= -1 && number <= BOARD_MAX_CELLS
                            : move_read(text, reading->shape, &reading->options, NULL).action !=
                                  ACTION_UNREADABLE,
        [FORM_ON_BOARD] = is_on_board(text, reading),
        [FORM_RESULT] = form_claim(reading, text) != CLAIM_UNKNOWN || span_is(text, "t"),
        [FORM_NUMBER] = is_whole || span_is_any(text, HALVES),
        [FORM_WIN_OR_LOSS] = form_win_or_loss(text) || (form_yes_or_no(text) && truth_of(text) < 0),
    };
    unsigned forms = forms_of_moves(text, reading, named, spelling);
    for (Form form = 0; form < FORM_COUNT; form++)
        forms |= HAS[form] ? 1U << form : 0;
    return forms;
}

bool form_is_play(const Record *record, int column, const Reading *reading) {
    Spelling spelling = SPELLING_ANY;
    Span text = record_text(record, column);
    return form_is_board(record, column, &reading->options, &(Shape){0}) ||
           (text.len <= LONGEST_PROBED &&
            forms_of_moves(text, reading, false, &spelling) &
                (1U << FORM_GAME | 1U << FORM_LARGER_GAME) &&
            spelling != SPELLING_DIGITS);
}

static bool has_a_verdict(const Survey *survey, const Profile *profile) {
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++) {
        Claim claim = form_claim(&survey->given, profile->values[i]);
        bool is_a_tie = span_is(profile->values[i], "t") && profile->shares[FORM_LETTER] > 0;
        if (is_a_tie || (claim >= CLAIM_X && claim <= CLAIM_DRAW &&
                         !mark_of_word(profile->values[i], &survey->given.options)))
            return true;
    }
    return false;
}

/* In the usual marks or in signs of its own. It sets the shape of the latter. */
static bool holds_any_boards(const Survey *survey, Profile *profile) {
    Columns board = columns_one(profile->number);
    Options ways[MOST_WAYS_TO_MARK];
    if (profile->length < (float)shape_cells(survey->given.shape) - 1 || profile->number < 0)
        return false;
    return profile->shares[FORM_BOARD] >= 0.5 ||
           (!profile->name.fit[ROLE_MOVES] &&
            signs_give_out(survey, &survey->given, &board, ways) &&
            signs_make_boards(survey, ways, profile->number, &profile->shape));
}

void forms_settle_type(const Survey *survey, Profile *profile) {
    const float *shares = profile->shares;
    float games = shares[FORM_GAME] + shares[FORM_LARGER_GAME];
    bool are_whole = profile_is(profile, FORM_WHOLE), are_few = profile->usual <= 4;
    bool are_sets = profile->distinct > SHORTEST_GAME && shares[FORM_SORTED] > 0.4 && !are_whole &&
                    shares[FORM_SORTED] >= games && shares[FORM_SORTED] * 1.5 > shares[FORM_MOVES];
    profile->has_a_verdict = has_a_verdict(survey, profile);
    /* The first that holds is the type. */
    const struct {
        bool holds;
        Type type;
    } TYPES[] = {
        {!profile->filled, TYPE_EMPTY},
        {games > 0.5 && !are_sets, are_whole ? TYPE_DIGITS : TYPE_GAMES},
        {profile->filled && games <= 0.5 && holds_any_boards(survey, profile),
         are_whole ? TYPE_DIGIT_BOARD : TYPE_BOARD},
        {are_sets, TYPE_SETS},
        {!are_whole && profile_is(profile, FORM_SQUARES), TYPE_LISTS},
        {profile->has_a_verdict && profile_is(profile, FORM_RESULT), TYPE_RESULT},
        {profile_is(profile, FORM_WIN_OR_LOSS), TYPE_WIN_OR_LOSS},
        {profile_is(profile, FORM_LETTER), TYPE_MARK},
        {are_few && profile_is(profile, FORM_NUMBER), TYPE_CODE},
        {are_whole, TYPE_NUMBER},
        {profile_is(profile, FORM_FLAG), TYPE_FLAG},
        {are_few && (profile->distinct <= 3 || !profile_is(profile, FORM_SQUARE)), TYPE_WORD},
        {profile_is(profile, FORM_SQUARE), TYPE_SQUARE},
        {true, TYPE_TEXT},
    };
    int first = 0;
    while (!TYPES[first].holds)
        first++;
    profile->type = TYPES[first].type;
}
