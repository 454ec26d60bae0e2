#include "pipeline/detect/survey.h"

#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/hash.h"
#include "pipeline/detect/header.h"
#include "pipeline/map/mapper.h"

enum { VALUES_PROBED = 40 };

Span survey_text(const Survey *survey, int row, int column) {
    const Record *record = survey->rows[row];
    for (int last = record->count - 1; column < 0 && last >= 0; last--)
        if (record->fields[last].text.len)
            return record->fields[last].text;
    return column < 0 ? (Span){0} : record_text(record, column);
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
        dict_add(&seen, KEY_OF(hash));
    }
    int count = seen.count;
    dict_destroy(&seen);
    return count;
}

int survey_count_naming(const Survey *survey, const Reading *reading, int column) {
    static const Role ROLES[] = {ROLE_X, ROLE_O, ROLE_KEEPER, ROLE_OPPONENT, ROLE_PLAYER};
    int count = 0;
    for (int row = 0; row < survey->row_count; row++) {
        Span text = without_point_zero(survey_text(survey, row, column));
        bool names = false;
        for (int i = 0; text.len && i < COUNT_OF(ROLES);
             i++) /* a mover's opponent is a row above */
            for (int back = 0;
                 reading_has(reading, ROLES[i]) && back <= (row && ROLES[i] == ROLE_PLAYER); back++)
                names |= names_matching(
                    text, (Span[]){without_point_zero(survey_text(survey, row - back,
                                                                  reading->roles[ROLES[i]].first)),
                                   {0}});
        count += names;
    }
    return count;
}

double survey_share_understood(const Survey *survey, const Reading *reading,
                               const Profile *column) {

    return column->shares[FORM_RESULT] +
           (column->filled && reading_has_players(reading)
                ? (double)survey_count_naming(survey, reading, column->number) / column->filled
                : 0);
}

int profile_count_true(const Profile *profile, bool truth) {
    int count = 0;
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++)
        count += truth_of(profile->values[i]) == truth ? profile->counts[i] : 0;
    return count;
}

typedef struct {
    int count, first_row;
    bool is_common;
} Value;

static uint64_t hash_in_any_case(Span text) {
    char folded[32];
    for (size_t i = 0; text.len <= sizeof folded && i < text.len; i++)
        folded[i] = lower(text.at[i]);
    return hash_of(text.len <= sizeof folded ? (Span){folded, text.len} : text);
}

static void count_values(const Survey *survey, int column, Profile *profile, Dict *values) {
    Span above = {0};
    int64_t number = 0, last = INT64_MIN;
    profile->least = INT64_MAX;
    for (int row = 0; row < survey->row_count; row++) {
        Span text = survey_text(survey, row, column);
        profile->changes += row && !span_equal(text, above);
        profile->extends +=
            above.len > 1 && text.len >= above.len && !memcmp(text.at, above.at, above.len - 1);
        profile->has_text |= text.len > 0;
        above = text;
        if (text.len < CLASSIC_CELLS && is_unplayed(text)) /* nine dashes are a board */
            continue;
        uint64_t hash = hash_in_any_case(text);
        Value *value = dict_put(values, KEY_OF(hash));
        if (!value->count++)
            value->first_row = row;
        profile->filled++;
        profile->has_a_leading_zero |= text.at[0] == '0';
        if (span_whole(text, &number)) {
            profile->rises += number - 1 == last;
            profile->least = number < profile->least ? number : profile->least;
            profile->most = number > profile->most ? number : profile->most;
            last = number;
        }
    }
    profile->distinct = values->count;
}

static void find_commonest(const Survey *survey, int column, Profile *profile, const Dict *values) {
    Value *all = BUFFER_ITEMS(values->values, Value);
    int covered = 0;
    for (int rank = 0; rank < FEW_VALUES && rank < values->count; rank++) {
        Value *best = NULL;
        for (Value *value = all; value < all + values->count; value++)
            best = !value->is_common && (!best || value->count > best->count) ? value : best;
        if (!best)
            return;
        best->is_common = true;
        profile->values[rank] = survey_text(survey, best->first_row, column);
        profile->counts[rank] = best->count;
        profile->usual += covered * 10 < profile->filled * 9;
        covered += best->count;
    }
    profile->usual += covered * 10 < profile->filled * 9;
}

/* No value counts for more than an eighth of the rows, so that no placeholder hides the others. */
static void find_forms(const Survey *survey, int column, Profile *profile, const Dict *values) {
    const Reading *given = &survey->given;
    int stride = values->count / VALUES_PROBED + 1, most_rows = survey->row_count / 8 + 3;
    float total = 0, spellings[SPELLING_DIGITS + 1] = {0};
    for (int i = 0; i < values->count; i++) {
        const Value *value = dict_value(values, i);
        if (!value->is_common && i % stride)
            continue;
        const Record *row = survey->rows[value->first_row];
        Span text = survey_text(survey, value->first_row, column);
        Spelling spelling = SPELLING_ANY;
        Shape shape = profile->shape;
        float weight = (float)((value->count < most_rows ? value->count : most_rows) *
                               (value->is_common ? 1 : stride));
        unsigned forms =
            forms_of(text, given, profile->name.fit[ROLE_MOVES] || profile->name.fit[ROLE_X_MOVES],
                     &spelling) |
            (unsigned)form_is_board(row, column, &given->options, &shape) << FORM_BOARD;
        for (Form form = 0; form < FORM_COUNT; form++)
            profile->shares[form] += forms >> form & 1 ? weight : 0;
        profile->length += weight * (float)(column < 0 ? text.len : row->fields[column].padded.len);
        profile->shape = profile->shape.rows ? profile->shape : shape;
        spellings[spelling] += spelling ? weight : 0;
        profile->spelling =
            spellings[spelling] > spellings[profile->spelling] ? spelling : profile->spelling;
        total += weight;
    }
    for (Form form = 0; total > 0 && form < FORM_COUNT; form++)
        profile->shares[form] /= total;
    profile->length /= total > 0 ? total : 1;
}

static void study(const Survey *survey, int column, Profile *profile) {
    Dict values = DICT_OF(Value);
    Columns alone = columns_one(column);
    profile->number = column;
    profile->name = words_fits(reading_name(&survey->given, column));
    profile->place = words_place(reading_name(&survey->given, column), &profile->stem);
    profile->as_ids = survey_count_different(survey, &alone);
    count_values(survey, column, profile, &values);
    find_commonest(survey, column, profile, &values);
    find_forms(survey, column, profile, &values);
    forms_settle_type(survey, profile);
    dict_destroy(&values);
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

bool survey_takes_row(const Survey *survey, const Record *row) {
    const Reading *given = &survey->given;
    bool is_header = given->header && !given->source_has_names &&
                     (row == given->header || repeats_header(given->header, row));
    return row->line > given->skip && !is_header && !row->bad_quoting &&
           !mapper_is_note(given, row);
}

static void take_rows(Survey *survey, const Sample *sample) {
    survey->width = survey->given.width;
    survey->row_count = 0;
    for (const Record *row = sample->rows; row < sample_after(sample, sample->count); row++)
        if (survey_takes_row(survey, row)) {
            survey->rows[survey->row_count++] = row;
            survey->width = row->count > survey->width ? row->count : survey->width;
        }
}

void survey_init(Survey *survey, const Sample *sample, const Record *names, const Request *request,
                 ColumnLists *lists) {
    Header header = names ? (Header){names, 0} : header_find(sample, request);
    *survey = (Survey){.sample = sample,
                       .request = request,
                       .lists = lists,
                       .given = {.request = request,
                                 .skip = header.skip,
                                 .header = header.row,
                                 .source_has_names = names,
                                 .width = header.row ? header.row->count : sample->usual_width,
                                 .options = request->options,
                                 .view_is_movers = request->view_is_movers,
                                 .spelling = request->spelling}};
    Reading *given = &survey->given;
    if (!options_shape(&given->options, &given->shape, NULL))
        given->shape.k =
            given->shape.rows < 5 ? given->shape.rows : 5; /* until the log or the user says */
    if (!(request->given & GIVEN_FIRST))
        given->options.first = FIRST_SHOWN;
    survey->rows = memory_new(((size_t)sample->count + 1) * sizeof(const Record *));
    take_rows(survey, sample);
    survey->profiles = (Profile *)memory_new(((size_t)survey->width + 2) * sizeof(Profile)) + 1;
    survey->profiles[survey->width] = (Profile){.number = NO_COLUMN, .type = TYPE_EMPTY};
    for (int column = LAST_FIELD; column < survey->width; column++)
        study(survey, column, &survey->profiles[column]);
    const Profile *first = survey_profile(survey, 0);
    given->has_index = given->header &&
                       (!reading_name(given, 0).len || first->name.fit[NAME_INDEX]) &&
                       profile_is(first, FORM_WHOLE);
}

void survey_destroy(Survey *survey) {
    free(survey->rows);
    free(survey->profiles ? survey->profiles - 1 : NULL);
}

bool survey_is_free(const Reading *reading, int column) {
    return !reading_uses(reading, column) && !(column == 0 && reading->has_index);
}

Columns boards_of(const Reading *reading) {
    Role role = reading_first_role(reading, role_is_of_boards);
    return role == ROLE_COUNT    ? (Columns){0}
           : role == ROLE_BOARDS ? columns_one(reading->roles[role].first)
                                 : reading->roles[role];
}

Columns moves_of(const Reading *reading) {
    Role role = reading_first_role(reading, role_gives_moves);
    return role == ROLE_COUNT ? (Columns){0} : reading->roles[role];
}

Columns survey_series(const Survey *survey, const Reading *reading, int first, ColumnTest *test) {
    int16_t at[BOARD_MAX_CELLS];
    int count = 0;
    const Profile *profiles = survey->profiles;
    for (int column = 0;
         column < survey->width && count < COUNT_OF(at) && profiles[first].place >= 0; column++) {
        if (profiles[column].place < 0 || profiles[column].stem != profiles[first].stem ||
            !survey_is_free(reading, column) || !test(survey, reading, &profiles[column]))
            continue;
        int to = count++;
        for (; to && profiles[at[to - 1]].place > profiles[column].place; to--)
            at[to] = at[to - 1];
        at[to] = (int16_t)column;
        if (column < first || (to && profiles[at[to - 1]].place == profiles[column].place))
            return (Columns){0}; /* the series starts earlier, or is none */
    }
    return columns_list(survey->lists, at, count);
}

Excerpt survey_name(const Survey *survey, int column) {
    Buffer name = {0};
    reading_write_column(&survey->given, column, &name);
    Excerpt excerpt = span_excerpt(buffer_span(&name));
    buffer_destroy(&name);
    return excerpt;
}
