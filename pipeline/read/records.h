/*
 * Lines of CSV to records. Valid CSV is read as the standard says. A row with bad quoting is handed
 * on as such, and costs one line.
 */
#ifndef TTT_RECORDS_H
#define TTT_RECORDS_H

#include "pipeline/read/lines.h"
#include "pipeline/read/record.h"

typedef struct Records Records;

/* Drops the first `skip` lines. The lines stay the caller's. */
Records *records_open(Lines *lines, char delimiter, int64_t skip, Error *error);
void records_close(Records *records);

/* Sets `*record` to the next row that is not blank, or to NULL. It lasts until the next call. */
bool records_next(Records *records, const Record **record, Error *error);

/* How many lines or rows were dropped so far as blank or skipped. */
int64_t records_skipped(const Records *records);

/* The C of a line that reads "sep=C", else 0. */
char records_declared_delimiter(Span line);

#endif
