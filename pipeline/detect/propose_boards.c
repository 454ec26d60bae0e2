/* Proposes where the board is, and what its signs stand for. */
#include <stdio.h>
#include <stdlib.h>

#include "pipeline/detect/propose.h"
#include "pipeline/map/row.h"

enum { BOARDS_PROBED = 24, MOST_SIGNS = 16, MOST_BOARDS = 6, MOST_NEIGHBOURS = 5 };

Columns boards_of(const Reading *reading) {
    for (int i = 0; i < COUNT_OF(BOARD_ROLES); i++)
        if (reading_has(reading, BOARD_ROLES[i]))
            return reading->roles[BOARD_ROLES[i]];
    return (Columns){0};
}

/* The share of the column's fields that are boards, and the shape of most. */
static double share_of_boards(const Survey *survey, const Options *options, int column,
                              Shape *shape) {
    int probed = 0, boards = 0, lead = 0, filled = survey_profile(survey, column)->filled;
    for (int row = 0, seen = 0; row < survey->row_count && probed - boards < BOARDS_PROBED / 2;
         row++) {
        Span text = survey_text(survey, row, column);
        Shape found;
        if (!text.len || (seen++ * BOARDS_PROBED) % filled >= BOARDS_PROBED || span_is_null(text))
            continue;
        probed++;
        if (!survey_board_shape(survey->rows[row], column, options, &found))
            continue;
        boards++;
        *shape = lead ? *shape : found;
        lead += shape_equal(found, *shape) ? 1 : -1;
    }
    return probed ? (double)boards / probed : 0;
}

bool holds_boards(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = survey_profile(survey, column);
    Shape shape;
    return profile->length >= 4 &&
           share_of_boards(survey, &reading->options, column, &shape) >= 0.5;
}

void pin_board_shape(const Survey *survey, Reading *reading) {
    Columns board = boards_of(reading);
    Shape shape = {0, 0, reading->options.shape.k};
    if (reading->options.shape.rows)
        return;
    while (board.count > 1 && shape_cells(shape) < board.count)
        shape.rows = ++shape.cols;
    if (board.count == 1 && survey_profile(survey, board.first)->length >= 12)
        share_of_boards(survey, &reading->options, board.first, &shape);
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

typedef struct {
    Span signs[MOST_SIGNS];
    int counts[MOST_SIGNS], count, total;
} Signs;

static void count_sign(Signs *signs, Span sign) {
    int i = 0;
    sign = without_point_zero(sign);
    if (!sign.len || span_is_null(sign))
        return;
    while (i < signs->count && !span_alike(sign, signs->signs[i]))
        i++;
    signs->total++;
    if (i == MOST_SIGNS)
        return;
    int count = signs->counts[i] + 1;
    signs->count += i == signs->count;
    for (; i && count > signs->counts[i - 1]; i--) { /* the commonest stay first */
        signs->signs[i] = signs->signs[i - 1];
        signs->counts[i] = signs->counts[i - 1];
    }
    signs->signs[i] = sign;
    signs->counts[i] = count;
}

/* Counts the words between a board's punctuation, or each character of them. */
static void count_signs(Signs *signs, Span text, bool by_character) {
    static const char PUNCTUATION[] = "[](),;|/'\" \t\r\n";
    for (size_t at = 0, end; at < text.len; at = end) {
        end = at + 1;
        if (strchr(PUNCTUATION, text.at[at]))
            continue;
        while (end < text.len &&
               (by_character ? (text.at[end] & 0xc0) == 0x80 ||
                                   (text.at[at] == '-' && end == at + 1 && text.at[end] == '1')
                             : !strchr(PUNCTUATION, text.at[end])))
            end++;
        if (by_character || end == text.len || text.at[end] != '(')
            count_sign(signs, (Span){text.at + at, end - at});
    }
}

/* The three commonest signs, if they are nearly all. Numbers beside X and O count as one sign. */
static bool find_signs(const Survey *survey, const Columns *board, bool by_character,
                       Span found[3]) {
    Signs signs = {0};
    int step = survey->row_count / BOARDS_PROBED + 1, numbers = 0, digits = 0, letters = 0,
        covered = 0;
    step = survey_profile(survey, board->first)->filled < 2 * BOARDS_PROBED ? 1 : step;
    for (int row = 0; row < survey->row_count && signs.total < 1 << 14; row += step)
        for (int i = 0; i < board->count; i++)
            count_signs(&signs, survey_text(survey, row, columns_at(board, i)), by_character);
    for (int i = 0; i < signs.count; i++) {
        numbers += is_digit(signs.signs[i].at[0]);
        digits += is_digit(signs.signs[i].at[0]) ? signs.counts[i] : 0;
        letters += signs.signs[i].len == 1 && mark_of_letter(signs.signs[i].at[0]);
        covered += i < 3 ? signs.counts[i] : 0;
    }
    bool numbers_are_blank =
        letters && numbers > 3 && digits * 10 > signs.total && numbers + letters + 2 >= signs.count;
    for (int i = 0; i < 3; i++)
        found[i] = numbers_are_blank ? span_of(i == 2 ? OPTIONS_ANY_NUMBER
                                               : i    ? "O"
                                                      : "X")
                                     : signs.signs[i];
    return signs.count >= 2 && (numbers_are_blank || covered * 10 >= signs.total * 9);
}

/*
 * Offers the reading under each way of giving out the signs that is not absurd. Returns how many.
 */
static int offer_marks(Offers *offers, const Reading *reading) {
    const Survey *survey = offers->survey;
    Columns board = boards_of(reading);
    int offered = 0;
    for (int by_character = 0;
         !offered && by_character <= (board.count == 1) && !survey->given.options.has_marks;
         by_character++) {
        Span signs[3];
        for (int way = find_signs(survey, &board, by_character, signs) ? 0 : 6; way < 6; way++) {
            Span blank = signs[way / 2], x = signs[(way / 2 + 1 + way % 2) % 3],
                 o = signs[(way / 2 + 2 - way % 2) % 3];
            char marks[3 * OPTIONS_MARK_SIZE + 8];
            Reading marked = *reading;
            snprintf(marks, sizeof marks, "%.*s/%.*s/%.*s", SPAN_ARGS(x), SPAN_ARGS(o),
                     SPAN_ARGS(blank));
            if (score_sign(x, MARK_X) + score_sign(o, MARK_O) + score_sign(blank, MARK_NONE) >=
                    SCORE_NEVER ||
                !options_set(&marked.options, span_of("marks"), span_of(marks), NULL) ||
                (board.count == 1 && !holds_boards(survey, &marked, board.first)))
                continue;
            offer(offers, &marked);
            offered++;
        }
    }
    return offered;
}

/* Where the usual marks read every board and all is well, no others are worth a trial. */
void propose_marks(Offers *offers) {
    if (boards_of(offers->from).count && (offers->evidence->errors * 20 > offers->evidence->games ||
                                          offers->from->options.has_marks))
        offer_marks(offers, offers->from);
}

static Reading with_board(const Offers *offers, Columns board) {
    const Reading *from = offers->from;
    const Fits *name = &survey_profile(offers->survey, board.first)->name;
    bool is_before = !role_is_open(offers->survey, from, ROLE_AFTER) ||
                     reading_has(from, ROLE_REPLY) || name->fit[ROLE_BEFORE];
    return reading_with(from,
                        !reading_is_stepwise(from) ? ROLE_BOARD
                        : is_before                ? ROLE_BEFORE
                                                   : ROLE_AFTER,
                        board);
}

static bool wants_a_board(const Offers *offers) {
    return !reading_has_boards(offers->from) && !offers->survey->request->map[ROLE_BOARD];
}

Columns series_from(const Survey *survey, const Reading *reading, int first, ValuesFit values_fit) {
    int16_t at[BOARD_MAX_CELLS];
    int count = 0;
    bool places_differ = true;
    for (int column = 0;
         column < survey->width && count < COUNT_OF(at) && survey->profiles[first].place >= 0;
         column++) {
        const Profile *profile = &survey->profiles[column];
        if (profile->place < 0 || profile->stem != survey->profiles[first].stem ||
            !survey_is_free(reading, column) || !values_fit(survey, reading, column))
            continue;
        if (column < first)
            return (Columns){0}; /* the series starts earlier */
        int to = count++;
        for (; to && places_differ && survey->profiles[at[to - 1]].place >= profile->place; to--) {
            places_differ = survey->profiles[at[to - 1]].place != profile->place;
            at[to] = at[to - 1];
        }
        at[to] = (int16_t)column;
    }
    return places_differ ? columns_list(survey->pool, at, count) : (Columns){0};
}

static bool holds_boards_or_nothing(const Survey *survey, const Reading *reading, int column) {
    return survey->profiles[column].length == 0 || holds_boards(survey, reading, column);
}

void propose_board_field(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    for (int column = 0, found = 0, probed = 0;
         wants_a_board(offers) && column < survey->width && found < MOST_BOARDS && probed < 64;
         column++) {
        const Profile *profile = &survey->profiles[column];
        const uint8_t *fit = profile->name.fit;
        bool is_named =
            fit[ROLE_BOARD] || fit[NAME_FINAL_BOARD] || fit[ROLE_BEFORE] || fit[ROLE_AFTER];
        bool never_changes = profile->distinct == 1 && profile->filled > 1 && !fit[ROLE_BOARD] &&
                             !fit[NAME_FINAL_BOARD];
        if (profile->length < (float)shape_cells(from->shape) || never_changes ||
            !survey_is_free(from, column) ||
            (!is_named && !profile_is_nameless(profile) &&
             (profile->wholes > 0.5 || profile->lists > 0.5 || fit[NAME_OTHER])))
            continue;
        probed++;
        Reading reading = with_board(offers, columns_one(column));
        bool is_usual = holds_boards(survey, from, column);
        Columns series = is_usual && !reading_is_stepwise(from)
                             ? series_from(survey, from, column, holds_boards_or_nothing)
                             : (Columns){0};
        if (series.count > 3)
            reading = reading_with(from, ROLE_BOARDS, series);
        if (is_usual)
            offer(offers, &reading);
        else if (!offer_marks(offers, &reading))
            continue;
        found += series.count > 3 ? MOST_BOARDS : 1;
        offers->is_sure |=
            is_named || (is_usual && profile->length < 6 * (float)shape_cells(from->shape) &&
                         profile->wholes < 0.5 && profile->lists < 0.5 && profile->squares == 0);
    }
}

/* A few short values, or a mark and the cell's own number. A typo or two does not matter. */
static bool holds_cells(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    int rare = 0;
    (void)reading;
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++)
        rare += profile->counts[i] <= 1 + profile->filled / 50 || is_unplayed(profile->values[i]) ||
                profile->values[i].at[0] == 'b';
    return profile->distinct <= FEW_VALUES && profile->distinct - rare <= 4 && profile->length <= 7;
}

/* With a header, numbers are cells only under a series of names or very short ones. */
static bool may_be_in_a_run(const Survey *survey, const Reading *reading, int column) {
    const Profile *profile = &survey->profiles[column];
    bool name_allows = profile->wholes < 0.5 || reading_name(reading, column).len <= 3;
    return holds_cells(survey, reading, column) && survey_is_free(reading, column) && name_allows;
}

static void offer_cells(Offers *offers, Columns cells) {
    Reading reading = with_board(offers, cells);
    int letters = 0, filled = 0, squares = 0;
    for (int i = 0; i < cells.count; i++) {
        const Profile *profile = survey_profile(offers->survey, columns_at(&cells, i));
        letters += profile->marks > 0 && profile->wholes == 0;
        filled += profile->filled > 0;
        squares += profile->squares > 0.5 && profile->wholes == 0;
    }
    if (filled * 2 < cells.count && !letters)
        return;
    offers->is_sure |= letters * 2 > cells.count && !squares;
    offer(offers, &reading);
    offer_marks(offers, &reading);
}

void propose_cells(Offers *offers) {
    const Survey *survey = offers->survey;
    const Reading *from = offers->from;
    int wanted = shape_cells(from->shape), found = 0;
    for (int column = 0, tried = 0;
         wants_a_board(offers) && column < survey->width && found < 2 && tried < 32; column++) {
        if (survey->profiles[column].place < 0 || !holds_cells(survey, from, column) ||
            (column && survey->profiles[column - 1].place >= 0 &&
             survey->profiles[column - 1].stem == survey->profiles[column].stem))
            continue;
        Columns series = series_from(survey, from, column, holds_cells);
        int side = 3;
        tried++;
        while (side * side < series.count)
            side++;
        if (series.count == wanted || (side * side == series.count && !from->options.shape.rows)) {
            offer_cells(offers, series);
            found++;
        }
    }
    for (int column = 0; wants_a_board(offers) && !found && column < survey->width; column++) {
        int16_t at[BOARD_MAX_CELLS + MOST_NEIGHBOURS];
        int count = 0;
        for (; column < survey->width && count < COUNT_OF(at) &&
               may_be_in_a_run(survey, from, column);
             column++)
            if (survey->profiles[column].filled || reading_name(from, column).len ||
                survey->row_count < 8)
                at[count++] = (int16_t)column;
        for (int start = 0;
             wanted > 3 && count <= wanted + MOST_NEIGHBOURS && start + wanted <= count;
             start++, found++)
            offer_cells(offers, columns_list(survey->pool, at + start, wanted));
        for (int side = 4;
             !from->options.shape.rows && count > wanted + MOST_NEIGHBOURS && side * side <= count;
             side++)
            if (count - side * side <= 1)
                offer_cells(offers, columns_list(survey->pool, at, side * side));
    }
}
