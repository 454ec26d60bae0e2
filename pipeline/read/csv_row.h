/* One row of CSV, through libcsv. */
#ifndef TTT_CSV_ROW_H
#define TTT_CSV_ROW_H

#include <csv.h>

#include "pipeline/base/buffer.h"
#include "pipeline/read/record.h"

typedef enum { PARSED, IN_QUOTES, MALFORMED, NO_MEMORY } Parse;

typedef struct {
    struct csv_parser parser;
    char delimiter;
    Record record;
    const char *cursor, *end; /* follow libcsv through the row's text */
    bool quoting, row_ended;
    bool had_escapes; /* or spaces before a quote: either keeps it from plain_row_split */
    Buffer unescaped;
    Field fields[RECORD_MAX_FIELDS];
} CsvRow;

void csv_row_init(CsvRow *row, char delimiter);
void csv_row_destroy(CsvRow *row);

/*
 * Sets the record's raw, fields and count. The fields lie in the text, or in `unescaped`
 * if they held a quote. The count may pass RECORD_MAX_FIELDS. Without `quoting`, a quote is mere
 * text.
 */
Parse csv_row_parse(CsvRow *row, Span text, bool quoting);

#endif
