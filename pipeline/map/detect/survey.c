#include "pipeline/map/detect/survey.h"

#include <stdio.h>
#include <stdlib.h>

#include "ext/rules/cells.h"
#include "pipeline/base/text.h"
#include "pipeline/map/claim.h"
#include "pipeline/map/mapper.h"
#include "pipeline/map/row.h"

static void count_value(Profile *profile, Span text) {
    int i = 0;
    while (i < profile->distinct && i < FEW_VALUES && !span_alike(profile->values[i], text))
        i++;
    profile->distinct += i == profile->distinct;
    if (i < FEW_VALUES && !profile->value_counts[i]++)
        profile->values[i] = text;
}

static void count_moves(Profile *profile, Span text, const Reading *reading) {
    MoveList list;
    int64_t number = 0;
    bool is_large = span_whole(text, &number) && number > BOARD_MAX_CELLS;
    profile->squares +=
        !is_large &&
        move_read(text, reading->shape, &reading->options, NULL).action != ACTION_UNREADABLE;
    move_list_read(text, reading->shape, &reading->options, SPELLING_ANY, &list);
    int readable = 0;
    while (readable < list.count && list.moves[readable].action != ACTION_UNREADABLE)
        readable++;
    if (readable < 2 && !(readable == list.count && text.at[0] == '['))
        return;
    profile->lists++;
    profile->spellings[list.spelling]++;
    profile->led_by_zero += text.at[0] == '0';
}

bool survey_board_shape(const Record *row, int column, const Reading *reading, Shape *shape) {
    Options options = reading->options;
    Span text = record_text(row, column);
    Board board;
    bool lends_k = !options.shape.k && !span_has(text, ':');
    options.shape.k = lends_k ? 3 : options.shape.k;
    if (column >= row->count || row->fields[column].padded.len < 4 ||
        !row_read_board_field(row, column, &options, &board, NULL))
        return false;
    *shape = board.shape;
    if (lends_k && !shape_is_classic(*shape))
        shape->k = 0;
    /* Times such as 0:05, and dates, would read as tiny boards. */
    return options.shape.rows || (shape->rows >= 3 && shape->cols >= 3) || span_has(text, 'X');
}

static void count_field(Profile *profile, Row *row, int column) {
    const Reading *reading = row->reading;
    Span text = row->record->fields[column].text;
    Shape shape;
    bool is_board = survey_board_shape(row->record, column, reading, &shape);
    if (!text.len && !is_board)
        return;
    profile->filled++;
    profile->boards += is_board;
    if (!text.len)
        return;
    int64_t number = 0;
    bool whole = span_whole(text, &number);
    int mark = cell_read(text, &reading->options);
    bool letter = text.len == 1 && mark_of_letter(text.at[0]);
    profile->wholes += whole;
    profile->decimals += whole && (span_has(text, '.') || span_has(text, '+'));
    profile->cells += mark >= 0;
    profile->marks += mark > 0 || letter;
    profile->letters += letter;
    profile->unplayed += row_is_unplayed(text);
    profile->results += claim_read(text, reading, NULL, &row->scratch) != CLAIM_UNKNOWN;
    profile->bytes += text.len;
    count_value(profile, text);
    count_moves(profile, text, reading);
}

bool survey_init(Survey *survey, const Sample *sample, int first, Error *error) {
    const Reading *reading = survey->reading;
    survey->width = reading->width;
    for (int i = first; i < sample->count; i++)
        survey->width =
            sample->rows[i].count > survey->width ? sample->rows[i].count : survey->width;
    survey->rows = calloc((size_t)sample->count + 1, sizeof(const Record *));
    survey->profiles = calloc((size_t)survey->width + 1, sizeof *survey->profiles);
    if (!survey->rows || !survey->profiles)
        return fail_memory(error);
    for (int column = 0; column < survey->width; column++)
        survey->profiles[column].meanings = synonyms_of(reading_name(reading, column));
    Row row = {.reading = reading};
    for (int i = first; i < sample->count; i++) {
        row.record = &sample->rows[i];
        if (row.record->bad_quoting || mapper_is_header(reading, row.record) ||
            mapper_is_note(reading, row.record))
            continue;
        survey->rows[survey->row_count++] = row.record;
        for (int column = 0; column < row.record->count; column++)
            count_field(&survey->profiles[column], &row, column);
    }
    bool ok = row_check(&row, error);
    row_destroy(&row);
    return ok;
}

void survey_destroy(Survey *survey) {
    free(survey->rows);
    free(survey->profiles);
}

bool survey_is_free(const Survey *survey, int column) {
    return !reading_uses(survey->reading, column) && !(column == 0 && survey->reading->has_index);
}

int survey_find(const Survey *survey, int meaning, int least_fit, ContentTest bears_out) {
    int best = NO_COLUMN;
    for (int column = 0; column < survey->width; column++) {
        int fit = survey->profiles[column].meanings.fit[meaning];
        if (fit >= least_fit && survey_is_free(survey, column) && bears_out(survey, column)) {
            best = column;
            least_fit = fit + 1;
        }
    }
    return best;
}

void survey_give(Survey *survey, Role role, int column) {
    Columns *columns = &survey->reading->roles[role];
    if (column != NO_COLUMN && columns->count < COUNT_OF(columns->at))
        columns->at[columns->count++] = (int16_t)column;
}

ColumnName survey_name(const Survey *survey, int column) {
    Buffer plain = {0}, quoted = {0};
    ColumnName name;
    reading_write_column(survey->reading, column, &plain);
    text_add_shell_word(&quoted, buffer_span(&plain));
    snprintf(name.text, sizeof name.text, "%s", buffer_text(&quoted));
    survey->detection->notices.failed |= plain.failed || quoted.failed;
    buffer_destroy(&plain);
    buffer_destroy(&quoted);
    return name;
}

void survey_list_columns(const Survey *survey, Buffer *out) {
    enum { MOST_LISTED = 40 };
    const Record *row =
        survey->reading->header || !survey->row_count ? survey->reading->header : survey->rows[0];
    for (int column = 0; row && column < row->count && column < MOST_LISTED; column++)
        buffer_printf(out, "%s@%d '%s'", column ? ", " : "", column + 1,
                      span_excerpt(row->fields[column].text).text);
    if (row && row->count > MOST_LISTED)
        buffer_printf(out, " and %d more", row->count - MOST_LISTED);
}
