#include "pipeline/map/later_header.h"

static uint64_t length_bit(Span text) {
    return UINT64_C(1) << text.len % 64;
}

void headers_init(Headers *headers, const Reading *reading) {
    *headers = (Headers){.reading = reading};
    for (int i = 0; reading->header && !reading->source_has_names && i < reading->header->count;
         i++) {
        Span name = reading_name(reading, i);
        if (name.len)
            headers->lengths[(unsigned char)lower(name.at[0])] |= length_bit(name);
    }
}

void headers_destroy(Headers *headers) {
    buffer_destroy(&headers->order);
    buffer_destroy(&headers->fields);
}

static inline bool may_be_a_name(const Headers *headers, Span text) {
    return text.len && headers->lengths[(unsigned char)lower(text.at[0])] & length_bit(text);
}

/* A quick test, which almost every row fails. */
static inline bool may_be_a_header(const Headers *headers, const Record *record) {
    const Field *fields = record->fields;
    return record->count && !record->bad_quoting &&
           (may_be_a_name(headers, fields[record->count - 1].text) ||
            may_be_a_name(headers, fields[record->count / 2].text) ||
            may_be_a_name(headers, fields[0].text) ||
            !(fields[0].text.len | fields[record->count - 1].text.len));
}

static bool is_the_same(const Record *header, const Record *record) {
    for (int i = 0; i < record->count || i < header->count; i++)
        if (!span_alike(record_text(record, i), record_text(header, i)))
            return false;
    return true;
}

static bool has(const Buffer *order, int field) {
    for (int i = 0; i < BUFFER_COUNT(*order, int); i++)
        if (BUFFER_ITEMS(*order, int)[i] == field)
            return true;
    return false;
}

/* Whether it names every column that is read, and so can be followed. Sets `order` if so. */
static bool takes_over(Headers *headers, const Record *record) {
    const Reading *reading = headers->reading;
    int words = 0, found = 0, missing = 0;
    for (int i = 0; i < record->count; i++)
        words += record->fields[i].text.len > 1 && !is_digit(record->fields[i].text.at[0]) &&
                 may_be_a_name(headers, record->fields[i].text);
    if (!words || record->count > 256)
        return false;
    Buffer order = {0};
    for (int column = 0; column < reading->header->count; column++) {
        int field = 0;
        while (field < record->count &&
               (!span_alike(record_text(record, field), reading_name(reading, column)) ||
                has(&order, field)))
            field++;
        found += field < record->count && reading_name(reading, column).len;
        missing += field == record->count && reading_uses(reading, column);
        buffer_add(&order, &(int){field < record->count ? field : NO_COLUMN}, sizeof field);
    }
    for (int field = 0; field < record->count; field++)
        if (!has(&order, field))
            buffer_add(&order, &field, sizeof field);
    bool is_header = found >= 2 && found * 2 > record->count;
    if (is_header && missing && words >= 2 && !headers->unusable_line)
        headers->unusable_line = record->line;

    buffer_destroy(is_header && !missing ? &headers->order : &order);
    if (!is_header || missing)
        return false;
    headers->order = order;
    headers->width = record->count;
    return true;
}

void headers_sift(Headers *headers, const Record **record) {
    const Record *row = *record;
    const Reading *reading = headers->reading;
    if (reading->header && !reading->source_has_names && may_be_a_header(headers, row)) {
        bool is_first_again = is_the_same(reading->header, row);
        headers->order.len = is_first_again ? 0 : headers->order.len;
        if (is_first_again || takes_over(headers, row))
            *record = NULL;
    }
    if (*record && headers->order.len) {
        headers->fields.len = 0;
        for (int i = 0; i < BUFFER_COUNT(headers->order, int) + row->count - headers->width ||
                        i < BUFFER_COUNT(headers->order, int);
             i++) {
            int field = i < BUFFER_COUNT(headers->order, int)
                            ? BUFFER_ITEMS(headers->order, int)[i]
                            : i - BUFFER_COUNT(headers->order, int) + headers->width;
            buffer_add(&headers->fields, field < row->count ? &row->fields[field] : &(Field){0},
                       sizeof(Field));
        }
        headers->record = *row;
        headers->record.fields = BUFFER_ITEMS(headers->fields, Field);
        headers->record.count = BUFFER_COUNT(headers->fields, Field);
        *record = &headers->record;
    }
}
