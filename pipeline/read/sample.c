#include "pipeline/read/sample.h"

#include <stdlib.h>

enum { MOST_BYTES = 8 << 20 };

static Span copy(Span text, char **room) {
    if (!text.at)
        return text;
    Span kept = {memcpy(*room, text.at, text.len), text.len};
    *room += text.len;
    return kept;
}

/* A row's fields, and after them its text, are one allocation. */
void sample_add(Sample *sample, const Record *record) {
    size_t size = (size_t)record->count * sizeof(Field) + record->raw.len + 1;
    for (int i = 0; i < record->count; i++)
        size += record->fields[i].padded.len;
    Field *fields = memory_needed(malloc(size));
    Record *row = buffer_push(&sample->records, sizeof *row);
    char *room = (char *)(fields + record->count);
    *row = *record;
    row->fields = fields;
    row->raw = copy(record->raw, &room);
    for (int i = 0; i < record->count; i++) {
        Field field = record->fields[i];
        Span padded = copy(field.padded, &room);
        size_t padding = field.text.len ? (size_t)(field.text.at - field.padded.at) : 0;
        fields[i] = (Field){{padding ? padded.at + padding : padded.at, field.text.len}, padded};
    }
    sample->rows = BUFFER_ITEMS(sample->records, Record);
    sample->count++;
    sample->bytes += size;
}

bool sample_take(Sample *sample, RecordSource *source, int most, Error *error) {
    size_t most_bytes = sample->bytes + MOST_BYTES;
    for (int i = 0; i < most && sample->bytes < most_bytes && !sample->is_whole; i++) {
        const Record *record = NULL;
        if (!source->next(source, &record, error))
            return false;
        if (record)
            sample_add(sample, record);
        sample->is_whole = !record;
    }
    int widths[RECORD_MAX_FIELDS + 1] = {0};
    sample->usual_count = 0;
    for (int i = 0; i < sample->count; i++) {
        const Record *row = &sample->rows[i];
        if (!row->bad_quoting && ++widths[row->count] >= sample->usual_count) {
            sample->usual_width = row->count;
            sample->usual_count = widths[row->count];
        }
    }
    return true;
}

void sample_destroy(Sample *sample) {
    for (int i = 0; i < sample->count; i++)
        free((void *)sample->rows[i].fields);
    buffer_destroy(&sample->records);
    *sample = (Sample){0};
}
