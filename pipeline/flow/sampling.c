#include "pipeline/flow/sampling.h"

#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/interrupt.h"

enum {
    SAMPLE_ROWS = 1000,
    SAMPLE_GAMES = 100,
    MOST_ROWS = 8000,
    MOST_BYTES = 16 << 20,
    LATE_ROWS = 300,
    MOST_ROUNDS = 4
};

void sampling_free(Detection *detection) {
    if (detection)
        detection_destroy(detection);
    free(detection);
}

static Detection *or_free(Detection *detection, bool ok) {
    if (!ok)
        sampling_free(detection);
    return ok ? detection : NULL;
}

Detection *sampling_start(RecordSource *source, Error *error) {
    Detection *detection = calloc(1, sizeof *detection);
    return or_free(detection, detection
                                  ? sample_take(&detection->sample, source, SAMPLE_ROWS, error)
                                  : fail_memory(error));
}

Detection *sampling_by_id(const Detection *first, RecordSource *source, int id, Error *error) {
    Detection *detection = calloc(1, sizeof *detection);
    Sample *sample = detection ? &detection->sample : NULL;
    Dict ids = DICT_OF(char);
    int64_t first_line = first->survey.rows[0]->line;
    bool ok = (detection || fail_memory(error)) && source->restart(source, error);
    for (const Record *record;
         ok && (ok = source->next(source, &record, error) && interrupt_check(error)) && record;) {
        Span text = record_text(record, id);
        bool is_wanted =
            ids.count < SAMPLE_GAMES || record->line < first_line || dict_find(&ids, text) >= 0;
        if (is_wanted && sample->count < MOST_ROWS && sample->bytes < MOST_BYTES)
            ok = (dict_add(&ids, text) >= 0 || fail_memory(error)) &&
                 sample_add(sample, record, error);
    }
    dict_destroy(&ids);
    return or_free(detection, ok && sample_take(sample, source, 0, error));
}

static bool fills_a_watched_column(const Watch *watch, const Record *record) {
    for (int i = 0; i < BUFFER_COUNT(watch->empty, int); i++)
        if (record_text(record, BUFFER_ITEMS(watch->empty, int)[i]).len)
            return true;
    for (int column = watch->width; column < record->count; column++)
        if (record->fields[column].text.len)
            return true;
    return false;
}

static bool watch_columns_of(Watch *watch, const Sample *sample, int64_t after_line, int width,
                             Error *error) {
    watch->empty.len = 0;
    watch->width = width;
    for (int i = 0; i < sample->count; i++)
        watch->width = sample->rows[i].count > watch->width ? sample->rows[i].count : watch->width;
    for (int column = 0; column < watch->width; column++) {
        int i = 0;
        while (i < sample->count &&
               (sample->rows[i].line < after_line || !record_text(&sample->rows[i], column).len))
            i++;
        if (i == sample->count)
            buffer_add(&watch->empty, &column, sizeof column);
    }
    return buffer_check(&watch->empty, error);
}

static int64_t first_line_of(const Detection *detection) {
    return detection->survey.row_count ? detection->survey.rows[0]->line : INT64_MAX;
}

static bool start_gathering(Watch *watch, Error *error) {
    const Sample *sample = &watch->detection->sample;
    bool ok = (watch->wider = calloc(1, sizeof *watch->wider)) || fail_memory(error);
    for (int i = 0; ok && i < sample->count; i++)
        ok = sample_add(&watch->wider->sample, &sample->rows[i], error);
    watch->wanted = LATE_ROWS;
    return ok;
}

static bool end_gathering(Watch *watch, Error *error) {
    Detection *wider = watch->wider;
    watch->wider = NULL;
    bool ok = sample_take(&wider->sample, watch->rest, 0, error) &&
              watch_columns_of(watch, &wider->sample, first_line_of(watch->detection), watch->width,
                               error);
    if (++watch->rounds == MOST_ROUNDS) {
        watch->empty.len = 0;
        watch->width = RECORD_MAX_FIELDS;
    }
    return or_free(wider, ok) && watch->weigh(watch->context, wider, error);
}

static bool watch_next(RecordSource *source, const Record **record, Error *error) {
    Watch *watch = (Watch *)source;
    if (watch->stop || watch->replay < watch->replay_end) {
        *record = watch->stop ? NULL : watch->replay++;
        return true;
    }
    if (!watch->rest->next(watch->rest, record, error))
        return false;
    if (!watch->wider) {
        if (!*record || (*record)->bad_quoting || !fills_a_watched_column(watch, *record))
            return true;
        if (!start_gathering(watch, error))
            return false;
    }
    if (*record && !sample_add(&watch->wider->sample, *record, error))
        return false;
    return (*record && --watch->wanted && watch->wider->sample.bytes < MOST_BYTES) ||
           end_gathering(watch, error);
}

bool watch_start(Watch *watch, Error *error) {
    const Detection *detection = watch->detection;
    watch->source = (RecordSource){.names = watch->rest->names, .next = watch_next};
    watch->width = RECORD_MAX_FIELDS;
    return !detection ||
           watch_columns_of(watch, &detection->sample, first_line_of(detection), 0, error);
}

void watch_destroy(Watch *watch) {
    buffer_destroy(&watch->empty);
    sampling_free(watch->wider);
}
