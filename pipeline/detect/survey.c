#include "pipeline/detect/survey.h"

#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/hash.h"
#include "pipeline/detect/header.h"
#include "pipeline/map/claim.h"
#include "pipeline/map/mapper.h"

enum { VALUES_PROBED = 48, LONGEST_PROBED = 1 << 13, MOST_LISTED = 40 };

static const Shape LARGEST = {BOARD_MAX_SIDE, BOARD_MAX_SIDE, 5};

Span survey_text(const Survey *survey, int row, int column) {
    const Record *record = survey->rows[row];
    for (int last = record->count - 1; column < 0 && last >= 0; last--)
        if (record->fields[last].text.len)
            return record->fields[last].text;
    return column < 0 ? (Span){0} : record_text(record, column);
}

Claim survey_claim_of(const Reading *reading, Span text) {
    ClaimReader reader = {0};
    Claim claim = claim_read(&reader, &(Statement){.text = text, .side = MARK_X}, reading, NULL);
    buffer_destroy(&reader.scratch);
    return claim;
}

bool survey_board_shape(const Record *record, int column, const Options *options, Shape *shape) {
    Board board;
    Options tried = *options;
    if (column < 0 || column >= record->count || record->fields[column].padded.len < 4 ||
        record->fields[column].padded.len > LONGEST_PROBED)
        return false;
    bool ok = row_read_board_field(record, column, &tried, &board, NULL);
    bool lacks_k = !ok && !options->shape.k;
    tried.shape.k = lacks_k ? 3 : tried.shape.k;
    /* Rows show a board's size. With no rows, try the squares that the text could hold. */
    size_t len = record->fields[column].padded.len;
    for (uint8_t side = 3;
         !ok && !options->shape.rows && side <= BOARD_MAX_SIDE && (size_t)side * side <= len;
         side++) {
        tried.shape.rows = tried.shape.cols = side == 3 ? 0 : side;
        Why why = {""};
        ok = row_read_board_field(record, column, &tried, &board, &why);
        if (!ok && !span_starts(span_of(why.text), "it has "))
            break;
    }
    if (!ok || board.shape.rows < 3 || board.shape.cols < 3)
        return ok && options->shape.rows && (*shape = board.shape, true);
    *shape = board.shape;
    shape->k = lacks_k ? 0 : shape->k;
    return true;
}

/*
 * Three or more moves, nearly all on the board, from 0 or from 1. `rises` is whether they are
 * sorted.
 */
static bool is_list(Span text, Shape shape, const Options *options, MoveList *list, bool *rises) {
    move_list_read(text, shape, options, SPELLING_ANY, list);
    int on_board = 0, readable = 0;
    *rises = true;
    for (int i = 0; i < list->count; i++) {
        on_board += list->moves[i].action >= 0;
        readable += list->moves[i].action != ACTION_UNREADABLE;
        *rises &=
            !i || list->moves[i].action > list->moves[i - 1].action || list->moves[i].action < 0;
    }
    return readable >= 3 && readable * 2 >= list->count && on_board * 4 >= readable * 3 - 1;
}

static void probe(const Survey *survey, int column, Profile *profile) {
    const Reading *given = &survey->given;
    Options options = given->options;
    int probed = 0, sorted = 0, spellings[SPELLING_DIGITS + 1] = {0};
    for (int row = 0, seen = 0; row < survey->row_count; row++) {
        Span text = survey_text(survey, row, column);
        if (!text.len || (seen++ * VALUES_PROBED) % profile->filled >= VALUES_PROBED ||
            is_unplayed(text))
            continue;
        probed++;
        profile->length +=
            (float)(column < 0 ? text.len : survey->rows[row]->fields[column].padded.len);
        if (text.len > LONGEST_PROBED)
            continue;
        int64_t number = 0;
        MoveList list;
        bool rises = false, is_whole = span_whole(text, &number);
        /* Dates pass for 11-22-01, so two digits a move need a name. */
        int ways = profile->name.fit[ROLE_MOVES] && !is_whole ? 4 : 2;
        bool lists = false;
        for (int way = 0; !lists && way < ways; way++) {
            options.base = given->options.base || way % 2;
            options.digits_are_pairs = given->options.digits_are_pairs || way / 2;
            lists = is_list(text, given->shape, &options, &list, &rises);
        }
        lists = lists || (!is_whole && is_list(text, LARGEST, &given->options, &list, &rises));
        profile->lists += (float)lists;
        sorted += lists && rises;
        spellings[list.spelling] += lists;
        profile->has_a_leading_zero |= text.at[0] == '0';
        profile->wholes += (float)is_whole;
        profile->marks += (float)(mark_of_word(text, &given->options) != MARK_NONE);
        bool is_a_square = is_whole ? number >= -1 && number <= BOARD_MAX_CELLS
                                    : move_read(text, given->shape, &given->options, NULL).action !=
                                          ACTION_UNREADABLE;
        profile->squares += (float)is_a_square;
        profile->results +=
            (float)(survey_claim_of(given, text) != CLAIM_UNKNOWN || span_is(text, "t"));
    }
    /* A list that is always sorted is a set, such as the free squares or the winning line. */
    if (sorted >= 5 && (float)sorted == profile->lists && profile->distinct > 2)
        profile->lists = 0;
    for (Spelling spelling = SPELLING_ACTIONS; spelling <= SPELLING_DIGITS; spelling++)
        if (spellings[spelling] > (profile->spelling ? spellings[profile->spelling] : 0))
            profile->spelling = spelling;
    float *shares[] = {&profile->wholes, &profile->marks,   &profile->squares,
                       &profile->lists,  &profile->results, &profile->length};
    for (int i = 0; probed && i < COUNT_OF(shares); i++)
        *shares[i] /= (float)probed;
}

uint64_t survey_hash(const Survey *survey, const Columns *columns, int row) {
    uint64_t hash = (uint64_t)survey->rows[row]->part;
    for (int i = 0; i < columns->count; i++)
        hash = hash_with(hash, survey_text(survey, row, columns_at(columns, i)));
    return hash;
}

int survey_count_different(const Survey *survey, const Columns *columns) {
    Dict seen = DICT_OF(char);
    for (int row = 0; row < survey->row_count; row++) {
        uint64_t hash = survey_hash(survey, columns, row);
        survey->pool->lists.failed |= dict_add(&seen, KEY_OF(hash)) < 0;
    }
    int count = seen.count;
    dict_destroy(&seen);
    return count;
}

static void count_values(const Survey *survey, int column, Profile *profile) {
    Span above = {0};
    int64_t number = 0, last = INT64_MIN;
    profile->least = INT64_MAX;
    for (int row = 0; row < survey->row_count; row++) {
        Span text = survey_text(survey, row, column);
        profile->changes += row && !span_equal(text, above);
        above = text;
        if (!text.len)
            continue;
        profile->filled++;
        if (span_whole(text, &number)) {
            profile->rises += number - 1 == last;
            profile->least = number < profile->least ? number : profile->least;
            profile->most = number > profile->most ? number : profile->most;
            last = number;
        }
        int i = 0;
        while (i < profile->distinct && i < FEW_VALUES && !span_alike(text, profile->values[i]))
            i++;
        profile->distinct += i == profile->distinct;
        if (i < FEW_VALUES) {
            profile->values[i] = profile->counts[i] ? profile->values[i] : text;
            profile->counts[i]++;
        }
    }
}

static bool repeats_header(const Record *header, const Record *row) {
    int same = 0;
    for (int i = 0; i < row->count && i < 8; i++)
        for (int j = 0; row->fields[i].text.len && j < header->count && j < 16; j++)
            if (!is_digit(row->fields[i].text.at[0]) &&
                span_alike(row->fields[i].text, header->fields[j].text)) {
                same++;
                break;
            }
    return same == (row->count < 8 ? row->count : 8);
}

static void take_rows(Survey *survey, const Sample *sample) {
    const Reading *given = &survey->given;
    survey->width = given->width;
    survey->row_count = 0;
    for (const Record *row = sample->rows; row < sample_after(sample, sample->count); row++) {
        bool is_header = given->header && !given->source_has_names &&
                         (row == given->header || repeats_header(given->header, row));
        if (row->line <= given->skip || is_header || row->bad_quoting || mapper_is_note(given, row))
            continue;
        survey->rows[survey->row_count++] = row;
        survey->width = row->count > survey->width ? row->count : survey->width;
    }
}

bool survey_init(Survey *survey, const Sample *sample, const Record *names, const Request *request,
                 ColumnPool *pool, Error *error) {
    Header header = names ? (Header){names, 0} : header_find(sample, request);
    *survey = (Survey){.request = request,
                       .pool = pool,
                       .given = {.request = request,
                                 .skip = header.skip,
                                 .header = header.row,
                                 .source_has_names = names,
                                 .width = header.row ? header.row->count : sample->usual_width,
                                 .options = request->options,
                                 .spelling = request->spelling}};
    Reading *given = &survey->given;
    Why why;
    if (!options_shape(&given->options, &given->shape, &why))
        return fail(error, "%s; give --k", why.text);
    if (!(survey->rows = calloc((size_t)sample->count + 1, sizeof(const Record *))))
        return fail_memory(error);
    take_rows(survey, sample);
    Profile *profiles = calloc((size_t)survey->width + 2, sizeof *profiles);
    if (!profiles)
        return fail_memory(error);
    survey->profiles = profiles + 1;
    for (int column = LAST_FIELD; column < survey->width; column++) {
        Profile *profile = &survey->profiles[column];
        profile->name = words_fits(reading_name(given, column));
        profile->place = words_place(reading_name(given, column), &profile->stem);
        count_values(survey, column, profile);
        profile->different =
            survey_count_different(survey, &(Columns){.count = 1, .first = (int16_t)column});
        probe(survey, column, profile);
    }
    const Profile *first = survey_profile(survey, 0);
    given->has_index = given->header &&
                       (!reading_name(given, 0).len || first->name.fit[NAME_INDEX]) &&
                       first->wholes > 0.9;
    given->roles_are_guesses = !survey->row_count;
    return true;
}

void survey_destroy(Survey *survey) {
    free(survey->rows);
    free(survey->profiles ? survey->profiles - 1 : NULL);
}

bool survey_is_free(const Reading *reading, int column) {
    return !reading_uses(reading, column) && !(column == 0 && reading->has_index);
}

int survey_find(const Survey *survey, const Reading *reading, int meaning, int least_fit,
                ValuesFit values_fit) {
    int best = NO_COLUMN;
    for (int column = 0; column < survey->width; column++) {
        int fit = survey->profiles[column].name.fit[meaning];
        if (fit >= least_fit && survey_is_free(reading, column) &&
            values_fit(survey, reading, column)) {
            best = column;
            least_fit = fit + 1;
        }
    }
    return best;
}

Excerpt survey_name(const Survey *survey, int column) {
    Buffer name = {0};
    reading_write_column(&survey->given, column, &name);
    Excerpt excerpt = span_excerpt(buffer_span(&name));
    buffer_destroy(&name);
    return excerpt;
}

void survey_list_columns(const Survey *survey, Buffer *out) {
    const Record *row =
        survey->given.header || !survey->row_count ? survey->given.header : survey->rows[0];
    for (int column = 0; row && column < row->count && column < MOST_LISTED; column++)
        buffer_printf(out, "%s@%d '%s'", column ? ", " : "", column + 1,
                      span_excerpt(row->fields[column].text).text);
    if (row && row->count > MOST_LISTED)
        buffer_printf(out, " and %d more", row->count - MOST_LISTED);
}
