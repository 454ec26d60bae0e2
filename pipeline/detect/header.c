#include "pipeline/detect/header.h"

#include "ext/rules/cells.h"
#include "pipeline/detect/survey.h"
#include "pipeline/detect/words.h"

enum { ROWS_SEARCHED = 60, COLUMNS_SEARCHED = 64 };

/* What a row looks like, with no knowledge of its columns. */
typedef struct {
    int filled;
    int known_names; /* fields that are header words */
    int values;      /* fields that are numbers, marks or results */
    bool has_play;   /* some field is a board or a list of moves */
    bool is_a_short_game;
} Look;

static bool is_value(Span text, const Reading *reading) {
    bool may_be_a_heading = is_closer(text.at[text.len - 1]); /* "Time (X)" */
    return (!may_be_a_heading && form_claim(reading, text) != CLAIM_UNKNOWN) ||
           is_digit(text.at[0]) || cell_read(text, &reading->options) >= 0 ||
           span_is_any(text, "true|false") || span_starts(text, "b'") || is_opener(text.at[0]);
}

static bool has_letter(Span text) {
    for (size_t i = 0; i < text.len; i++)
        if (is_letter(text.at[i]) || (signed char)text.at[i] < 0)
            return true;
    return false;
}

static bool is_known_name(Span text, const Request *request) {
    for (int role = 0; role < ROLE_COUNT; role++)
        if (request->map[role] && words_same(text, span_of(request->map[role])))
            return true;
    Fits fits = words_fits(text);
    return words_are_known(&fits);
}

/*
 * The length of the run 0, 1, 2, ... or 1, 2, 3, ... that starts at `column`, or the same
 * backwards.
 */
static int series_at(const Record *row, int column) {
    int64_t start = 0, value = 0;
    if (!span_whole(record_text(row, column), &start))
        return 0;
    int length = 1, step = start > 1 ? -1 : 1;
    while (span_whole(record_text(row, column + length), &value) &&
           value == start + (int64_t)step * length)
        length++;
    return start >= 0 && length >= CLASSIC_CELLS ? length : 0;
}

static bool same_row(const Record *a, const Record *b) {
    for (int column = 0; column < a->count; column++)
        if (!span_alike(record_text(a, column), record_text(b, column)))
            return false;
    return true;
}

/* A column's name does not turn up among its values, except where the whole header is repeated. */
static bool recurs_below(const Sample *sample, const Record *row, int column) {
    for (const Record *below = row + 1;
         below < sample->rows + sample->count && below <= row + ROWS_SEARCHED; below++)
        if (span_equal(record_text(row, column), record_text(below, column)) &&
            (row->count == 1 || !same_row(row, below)))
            return true;
    return false;
}

static bool is_comment(const Record *row, const Sample *sample) {
    Span text = record_text(row, 0);
    return (span_starts(text, "#") || span_starts(text, "//")) && row->count != sample->usual_width;
}

/* A short row that starts with squares is no title, but a game that was cut short. */
static bool is_a_short_game(const Sample *sample, const Record *row, const Reading *reading) {
    unsigned forms = row->count > 2 && row->count < sample->usual_width ? 1U << FORM_SQUARE : 0;
    for (int column = 0; forms && column < 2; column++)
        forms &= forms_of(record_text(row, column), reading, false, &(Spelling){0});
    return forms;
}

static bool may_be_data(const Record *row, const Sample *sample) {
    return !is_comment(row, sample) && row->count * 2 > sample->usual_width;
}

static bool has_play(const Record *row, const Reading *reading) {
    for (int column = 0; column < row->count && column < COLUMNS_SEARCHED; column++) {
        int series = series_at(row, column);
        if (series)
            column += series - 1;
        else if (row->fields[column].text.len && form_is_play(row, column, reading))
            return true;
    }
    return false;
}

static Look look_at(const Sample *sample, const Record *row, const Reading *reading) {
    Look look = {.has_play = has_play(row, reading),
                 .is_a_short_game = is_a_short_game(sample, row, reading)};
    if (look.has_play && may_be_data(row, sample))
        return look; /* it is a game whatever its words are, and they are slow to look up */
    int letters[3] = {0};
    bool has_y = false;
    for (int column = 0; column < row->count && column < COLUMNS_SEARCHED; column++) {
        Span text = row->fields[column].text;
        int series = series_at(row, column);
        if (series) {
            look.filled += series;
            look.known_names++;
            column += series - 1;
        } else if (text.len) {
            look.filled++;
            has_y |= span_is(text, "y") && !recurs_below(sample, row, column);
            if (text.len == 1 && is_letter(text.at[0]))
                letters[mark_of_letter(text.at[0])]++;
            else if (has_letter(text) && is_known_name(text, reading->request))
                *(!recurs_below(sample, row, column) ? &look.known_names
                  : is_value(text, reading)          ? &look.values
                                                     : &(int){0}) += 1;
            else
                look.values += is_value(text, reading) || recurs_below(sample, row, column);
        }
    }
    look.values += look.known_names ? 0 : letters[MARK_NONE]; /* b, D; or columns called a and b */
    if (letters[MARK_X] == 1 && !letters[MARK_O] && has_y)    /* coordinates */
        look.known_names += letters[MARK_X]--;
    bool letters_name_players = letters[MARK_X] == 1 && letters[MARK_O] == 1 &&
                                (look.known_names || !look.values) && look.filled > 2;
    *(letters_name_players ? &look.known_names : &look.values) += letters[MARK_X] + letters[MARK_O];
    return look;
}

static int searched_width(const Sample *sample) {
    return sample->usual_width < COLUMNS_SEARCHED ? sample->usual_width : COLUMNS_SEARCHED;
}

static bool is_data(const Look *look, const Record *row, const Sample *sample) {
    if (look->is_a_short_game || !may_be_data(row, sample))
        return look->is_a_short_game;
    return look->has_play || (look->values && (look->values * 2 >= look->filled ||
                                               look->filled * 2 > searched_width(sample)));
}

/*
 * The best row above any board or move list with two header words, or one if it is just above. Or
 * -1.
 */
static int find_sure_header(const Sample *sample, const Look *looks, int count) {
    int best = -1, best_score = 0;
    for (int i = 0;
         i < count && !(looks[i].has_play && is_data(&looks[i], &sample->rows[i], sample)); i++) {
        int score = 3 * looks[i].known_names + looks[i].filled - 2 * looks[i].values;
        bool heads_play = i + 2 == count && looks[i + 1].has_play && !looks[i].values &&
                          sample->rows[i].count == sample->usual_width;
        bool qualifies = looks[i].known_names >= 2 - heads_play &&
                         looks[i].values < looks[i].known_names &&
                         !is_comment(&sample->rows[i], sample);
        if (qualifies && score > best_score &&
            (best < 0 || looks[i].values <= looks[best].values)) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

/* The best of the rows above the data that is wide enough to name its columns, or -1. */
static int find_likely_header(const Sample *sample, const Look *looks, int first_data) {
    int best = -1, best_score = 0;
    for (int i = 0; i < first_data; i++) {
        int score = 3 * looks[i].known_names + looks[i].filled;
        if (looks[i].filled * 2 > searched_width(sample) - looks[i].known_names &&
            score > best_score - (first_data < sample->count) &&
            !is_comment(&sample->rows[i], sample)) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

/* Titles and headers end at a row with a board or moves, or at two rows of data. */
static bool ends_the_top(const Sample *sample, const Look *looks, int i) {
    const Record *row = &sample->rows[i];
    bool follows_data = i && is_data(&looks[i - 1], row - 1, sample) &&
                        row[-1].count == sample->usual_width &&
                        looks[i - 1].filled * 2 > searched_width(sample) &&
                        looks[i - 1].values > looks[i - 1].known_names;
    return is_data(&looks[i], row, sample) &&
           (looks[i].has_play || (follows_data && looks[i].values > looks[i].known_names));
}

/*
 * Words that fill the first row, above rows with a number, a mark or play: no need to weigh them.
 */
static bool starts_with_a_plain_header(const Sample *sample, const Reading *reading) {
    const Record *top = sample->rows;
    bool has_values_below = false;
    if (sample->count < 2 || top->count < 2 || top->count != sample->usual_width ||
        top[1].count != top->count || is_comment(top, sample))
        return false;
    for (int column = 0; column < top->count; column++) {
        Span text = top->fields[column].text, below = top[1].fields[column].text;
        bool is_a_player =
            span_is_any(text, "x|o") && !span_is_any(below, "x|o") && has_letter(below);
        if (!text.len || recurs_below(sample, top, column) ||
            (!is_a_player && (is_value(text, reading) || form_is_play(top, column, reading))))
            return false;
        has_values_below |= below.len && is_digit(below.at[0]);
    }
    return has_values_below && form_claim(reading, top->raw) == CLAIM_UNKNOWN;
}

/* Under --no-header, a title is a comment, or one field alone above rows that all have several. */
static int count_plain_titles(const Sample *sample, const Look *looks, int count) {
    int titles = 0;
    while (titles + 1 < count &&
           (is_comment(&sample->rows[titles], sample) ||
            (looks[titles].filled == 1 && !looks[titles].values && !looks[titles].has_play &&
             sample->usual_width > 2 && sample->usual_count > sample->count - count)))
        titles++;
    return titles;
}

/* Whether the field is a number, a square, a mark or a result. */
static bool is_plain_value(const Record *row, int column, const Reading *reading) {
    unsigned forms = forms_of(record_text(row, column), reading, false, &(Spelling){0});
    return forms & (1U << FORM_NUMBER | 1U << FORM_SQUARE | 1U << FORM_MARK | 1U << FORM_RESULT);
}

/* Whatever its words are, a row is a header if it mostly has one where all the rows below have
 * values.
 */
static bool is_unlike_the_rest(const Sample *sample, const Record *top, const Reading *reading) {
    enum { ROWS_BELOW = 8 };
    int unlike = 0, like = 0;
    if (sample->rows + sample->count - top <= ROWS_BELOW / 2 || has_play(top, reading))
        return false;
    for (int column = 0; column < top->count && column < COLUMNS_SEARCHED; column++) {
        bool has_values = top->fields[column].text.len;
        for (const Record *row = top + 1;
             has_values && row <= top + ROWS_BELOW && row < sample->rows + sample->count; row++)
            has_values = record_text(row, column).len && is_plain_value(row, column, reading);
        if (has_values)
            ++*(is_plain_value(top, column, reading) || recurs_below(sample, top, column)
                    ? &like
                    : &unlike);
    }
    return unlike >= 2 && unlike > like;
}

Header header_find(const Sample *sample, const Request *request) {
    Reading plain = {.request = request, .options = request->options, .shape = SHAPE_CLASSIC};
    const Reading *reading = &plain;
    if (!sample->count)
        return (Header){0};
    if (request->options.shape.rows)
        plain.shape = request->options.shape;
    if (request->header != HEADER_NO && starts_with_a_plain_header(sample, reading))
        return (Header){sample->rows, request->dialect.skip};
    Look looks[ROWS_SEARCHED];
    int count = request->dialect.has_skip       ? 1
                : sample->count < ROWS_SEARCHED ? sample->count
                                                : ROWS_SEARCHED;
    int first_data = -1;
    for (int i = 0; i < count; i++) {
        looks[i] = look_at(sample, &sample->rows[i], reading);
        if (first_data < 0 && is_data(&looks[i], &sample->rows[i], sample))
            first_data = i;
        if (ends_the_top(sample, looks, i))
            count = i + 1;
    }
    int header = find_sure_header(sample, looks, count);
    if (header < 0)
        header =
            find_likely_header(sample, looks, first_data < 0 ? count < 3 ? count : 3 : first_data);
    int top = header >= 0 ? header : first_data > 0 ? first_data : 0;
    if (header < 0 &&
        (request->header == HEADER_YES || is_unlike_the_rest(sample, &sample->rows[top], reading)))
        header = top;
    if (request->header == HEADER_NO) {
        header = -1;
        top = count_plain_titles(sample, looks, count);
    }
    return (Header){header >= 0 ? &sample->rows[header] : NULL, request->dialect.has_skip
                                                                    ? request->dialect.skip
                                                                : top ? sample->rows[top].line - 1
                                                                      : 0};
}
