#include "pipeline/flow/sampling.h"

#include <stdlib.h>

#include "pipeline/base/dict.h"
#include "pipeline/base/interrupt.h"

enum {
    SAMPLE_ROWS = 1000,
    SAMPLE_GAMES = 100,
    MOST_ROWS = 8000,
    MOST_BYTES = 16 << 20,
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
