#include "pipeline/flow/late_rows.h"

#include "pipeline/map/row.h"

enum { FEWEST_ROWS = 300, MOST_ROWS = 4000, ROWS_OF_A_GAME = 30, MOST_BYTES = 32 << 20 };

static inline bool is_new(const Profile *profile, Span text) {
    if (!text.len || span_equal(text, profile->values[0]))
        return false;
    for (int i = 0; i < profile->distinct && i < FEW_VALUES; i++)
        if (span_alike(text, profile->values[i]))
            return false;
    return text.len >= CLASSIC_CELLS || !is_unplayed(text);
}

int late_rows_new_value(const Detection *detection, const Record *record) {
    for (int column = 0; column < record->count; column++)
        if (detect_depends_on(detection, column) &&
            is_new(survey_profile(&detection->survey, column), record->fields[column].text))
            return column;
    return NO_COLUMN;
}

static const Detection *newest(const LateRows *late) {
    return late->latest ? late->latest : late->first;
}

/* As late_rows_new_value, but quick. */
static inline int find_change(const LateRows *late, const Record *record) {
    const int *watched = BUFFER_ITEMS(late->watched, int);
    for (int i = 0; i < BUFFER_COUNT(late->watched, int); i++)
        if (is_new(&newest(late)->survey.profiles[watched[i]], record_text(record, watched[i])))
            return watched[i];
    for (int column = late->width; column < record->count; column++)
        if (is_new(&(Profile){0}, record->fields[column].text))
            return column;
    return NO_COLUMN;
}

static void choose_columns(LateRows *late) {
    const Detection *detection = newest(late);
    bool is_open =
        detection && late->change_count < MOST_CHANGES && detection->sample.bytes < MOST_BYTES;
    late->watched.len = 0;
    late->width = is_open && !reading_is_open_ended(&detection->reading) ? detection->survey.width
                                                                         : RECORD_MAX_FIELDS;
    for (int column = 0; is_open && column < detection->survey.width; column++)
        if (detect_depends_on(detection, column))
            buffer_add(&late->watched, &column, sizeof column);
}

static void start_gathering(LateRows *late, Change change) {
    const Sample *sample = &newest(late)->sample;
    late->gathering = detection_new();
    for (int i = 0; i < sample->count; i++)
        sample_add(&late->gathering->sample, &sample->rows[i]);
    late->changes[late->change_count++] = change;
    late->gathered = 0;
    late->wanted = MOST_ROWS;
}

static bool search_again(LateRows *late, Error *error) {
    detection_free(late->latest);
    Detection *latest = late->latest = late->gathering;
    late->gathering = NULL;
    if (!sample_take(&latest->sample, late->rest, 0, error) ||
        !detect_search(latest, late->rest->names, late->first->survey.request, error))
        return false;
    late->calls_for_another_reading =
        latest->rivals || !reading_equal(&latest->reading, &late->first->reading);
    choose_columns(late);
    return !late->calls_for_another_reading || fail(error, "later rows call for another reading");
}

static bool next(RecordSource *source, const Record **record, Error *error) {
    LateRows *late = (LateRows *)source;
    if (late->stop || late->replay < late->replay_end) {
        *record = late->stop ? NULL : late->replay++;
        return true;
    }
    if (!late->rest->next(late->rest, record, error))
        return false;
    if (!late->gathering) {
        int column = *record ? find_change(late, *record) : NO_COLUMN;
        if (column == NO_COLUMN || !survey_takes_row(&newest(late)->survey, *record))
            return true;
        start_gathering(late, (Change){(*record)->line, column});
    }
    if (*record)
        sample_add(&late->gathering->sample, *record);
    /* The game in which the change came has lost its first rows, so wait for it to come again. */
    int column = late->changes[late->change_count - 1].column;
    if (*record && ++late->gathered > ROWS_OF_A_GAME && late->wanted == MOST_ROWS &&
        is_new(survey_profile(&newest(late)->survey, column), record_text(*record, column)))
        late->wanted = late->gathered + FEWEST_ROWS;
    return (*record && late->gathered < late->wanted &&
            late->gathering->sample.bytes < MOST_BYTES) ||
           search_again(late, error);
}

void late_rows_start(LateRows *late, RecordSource *rest, const Sample *sample,
                     const Detection *first) {
    *late = (LateRows){.source = {.names = rest->names, .next = next},
                       .rest = rest,
                       .replay = sample ? sample->rows : NULL,
                       .replay_end = sample ? sample_after(sample, sample->count) : NULL,
                       .first = first};
    choose_columns(late);
}

void late_rows_destroy(LateRows *late) {
    buffer_destroy(&late->watched);
    detection_free(late->gathering);
}
