/* Finds the three signs that a log's boards are written in, and what each may stand for. */
#include "pipeline/detect/survey.h"

#include "ext/rules/planes.h"

#include <stdio.h>

#include "pipeline/map/row.h"
#include "pipeline/map/vocabulary.h"

enum { BOARDS_PROBED = 24, MOST_SIGNS = 24, MOST_CELLS_PROBED = 1 << 14 };

double sign_bits(Span sign, Mark mark) {
    static const struct {
        const char *signs;
        double bits[3]; /* as the blank, X and O */
    } SIGNS[] = {
        {X_SIGNS, {SIGN_NEVER, 0, SIGN_NEVER}},
        {O_SIGNS, {SIGN_NEVER, SIGN_NEVER, 0}},
        {BLANK_SIGNS "|" OPTIONS_ANY_NUMBER, {0, SIGN_NEVER, SIGN_NEVER}},
        {"b", {0, 0, 15}},
        {"1", {15, 0, 15}},
        {"2|-1", {4, 15, 0}},
        {"0", {0, 4, 2}},
    };
    for (int i = 0; i < COUNT_OF(SIGNS); i++)
        if (span_is_any(sign, SIGNS[i].signs))
            return SIGNS[i].bits[mark];
    return mark ? 2 : 0;
}

/*
 * Whether to probe the row: it is one of a few, spread evenly over those where the column has a
 * value.
 */
static bool is_probed(const Survey *survey, int row, int column, int *seen) {
    int filled = survey_profile(survey, column)->filled;
    return filled && !is_blank(survey_text(survey, row, column)) &&
           (*seen)++ * BOARDS_PROBED % filled < BOARDS_PROBED;
}

bool signs_make_boards(const Survey *survey, const Options *options, int column, Shape *shape) {
    int boards = 0, others = 0, lead = 0;
    Span other = {0};
    for (int row = 0, seen = 0; row < survey->row_count && others <= BOARDS_PROBED / 2; row++) {
        Shape found;
        if (!is_probed(survey, row, column, &seen) ||
            span_equal(survey_text(survey, row, column), other))
            continue;
        if (!form_is_board(survey->rows[row], column, options, &found)) {
            other = survey_text(survey, row, column);
            others++;
            continue;
        }
        boards++;
        *shape = lead ? *shape : found;
        lead += shape_equal(found, *shape) ? 1 : -1;
    }
    return boards && boards >= others;
}

typedef struct {
    Span signs[MOST_SIGNS]; /* the commonest first */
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
    for (; i && count > signs->counts[i - 1]; i--) {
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
static int find_signs(const Survey *survey, const Columns *board, bool by_character,
                      Span found[3]) {
    Signs signs = {0};
    int numbers = 0, digits = 0, letters = 0, covered = 0;
    for (int i = 0; i < board->count; i++)
        for (int row = 0, seen = 0; row < survey->row_count && signs.total < MOST_CELLS_PROBED;
             row++)
            if (board->count > 1 ? row % (survey->row_count / BOARDS_PROBED + 1) == 0
                                 : is_probed(survey, row, board->first, &seen))
                count_signs(&signs, survey_text(survey, row, columns_at(board, i)), by_character);
    for (int i = 0; i < signs.count; i++) {
        numbers += is_digit(signs.signs[i].at[0]);
        digits += is_digit(signs.signs[i].at[0]) ? signs.counts[i] : 0;
        letters +=
            signs.signs[i].len == 1 && mark_of_letter(signs.signs[i].at[0]) ? signs.counts[i] : 0;
        covered += i < 3 ? signs.counts[i] : 0;
    }
    /* A row of moves that ends in its winner has one mark, to five numbers or more. */
    bool numbers_are_blank = letters * 5 > signs.total && numbers > 3 && digits * 10 > signs.total;
    const Span NUMBERED[] = {span_of("X"), span_of("O"), span_of(OPTIONS_ANY_NUMBER)};
    memcpy(found, numbers_are_blank ? NUMBERED : signs.signs, sizeof NUMBERED);
    covered = numbers_are_blank ? letters + digits : covered;
    /*
     * A stray word in a field of its own is one sign, but in a whole board's place it is several.
     */
    if (!signs.count || covered * 100 < signs.total * (by_character ? 70 : 85))
        return 0;
    return letters * 10 > signs.total || signs.counts[2] * 50 > signs.total ? 3 : 2;
}

int signs_count(const Survey *survey, const Columns *board) {
    Span signs[3];
    int count = board->count == 1 ? find_signs(survey, board, true, signs) : 0;
    return count ? count : find_signs(survey, board, false, signs);
}

int signs_give_out(const Survey *survey, const Reading *reading, const Columns *board,
                   Options ways[MOST_WAYS_TO_MARK]) {
    int count = 0;
    for (int by_character = 0;
         !count && by_character <= (board->count == 1) && !survey->given.options.has_marks;
         by_character++) {
        Span signs[3];
        for (int way = find_signs(survey, board, by_character, signs) ? 0 : MOST_WAYS_TO_MARK;
             way < MOST_WAYS_TO_MARK; way++) {
            Span blank = signs[way / 2], x = signs[(way / 2 + 1 + way % 2) % 3],
                 o = signs[(way / 2 + 2 - way % 2) % 3];
            char marks[3 * OPTIONS_MARK_SIZE + 8];
            snprintf(marks, sizeof marks, "%.*s/%.*s/%.*s", SPAN_ARGS(x), SPAN_ARGS(o),
                     SPAN_ARGS(blank));
            ways[count] = reading->options;
            count += sign_bits(x, MARK_X) + sign_bits(o, MARK_O) + sign_bits(blank, MARK_NONE) <
                         SIGN_NEVER &&
                     options_set(&ways[count], span_of("marks"), span_of(marks), NULL) &&
                     (board->count > 1 ||
                      signs_make_boards(survey, &ways[count], board->first, &(Shape){0}));
        }
    }
    return count;
}

bool signs_are_planes(const Survey *survey, const Reading *reading) {
    Columns board = boards_of(reading);
    return board.count > 1 ? planes_fit(board.count, reading->shape)
                           : planes_read(survey_profile(survey, board.first)->values[0],
                                         &reading->options, &(Board){0});
}
