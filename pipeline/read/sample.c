#include "pipeline/read/sample.h"

#include "pipeline/read/records.h"

enum { MAX_FIELDS = 200000 };

static void keep_row(Sample *sample, const Record *record) {
    uintptr_t raw = (uintptr_t)record->raw.at;
    buffer_add(&sample->records, record, sizeof *record);
    for (int i = 0; i < record->count; i++) {
        Field field = record->fields[i];
        if ((uintptr_t)field.padded.at - raw >
            record->raw.len) { /* it lies in the reader's own buffer */
            size_t padding = (size_t)(field.text.at - field.padded.at);
            const char *copy =
                sample->unescaped.data + buffer_keep(&sample->unescaped, field.padded).at;
            field = (Field){{copy + padding, field.text.len}, {copy, field.padded.len}};
        }
        buffer_add(&sample->fields, &field, sizeof field);
    }
}

static void link_rows(Sample *sample) {
    Record *rows = BUFFER_ITEMS(sample->records, Record);
    const Field *fields = BUFFER_ITEMS(sample->fields, Field);
    int widths[RECORD_MAX_FIELDS + 1] = {0};
    sample->rows = rows;
    sample->count = BUFFER_COUNT(sample->records, Record);
    for (int i = 0; i < sample->count; i++) {
        rows[i].fields = fields;
        fields += rows[i].count;
        if (!rows[i].bad_quoting && ++widths[rows[i].count] >= sample->usual_count) {
            sample->usual_width = rows[i].count;
            sample->usual_count = widths[rows[i].count];
        }
    }
}

bool sample_init(Sample *sample, Span text, char delimiter, int64_t skip, int most, Error *error) {
    *sample = (Sample){0};
    Lines lines = lines_of_text(text);
    Records *records = records_open(&lines, delimiter, skip, error);
    bool ok = records && (buffer_room(&sample->unescaped, text.len) || fail_memory(error));
    for (int i = 0; ok && i < most && BUFFER_COUNT(sample->fields, Field) < MAX_FIELDS; i++) {
        const Record *record = NULL;
        ok = records_next(records, &record, error);
        if (!record)
            break;
        keep_row(sample, record);
    }
    records_close(records);
    ok = ok && buffer_check(&sample->records, error) && buffer_check(&sample->fields, error);
    if (ok)
        link_rows(sample);
    return ok;
}

void sample_destroy(Sample *sample) {
    buffer_destroy(&sample->records);
    buffer_destroy(&sample->fields);
    buffer_destroy(&sample->unescaped);
}
