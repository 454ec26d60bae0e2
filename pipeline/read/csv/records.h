/*
 * Lines of CSV to records. Valid CSV is read as the standard says. A row with bad quoting is handed
 * on as such, and costs one line.
 */
#ifndef TTT_RECORDS_H
#define TTT_RECORDS_H

#include "pipeline/read/lines.h"
#include "pipeline/read/record.h"
#include "pipeline/read/ways.h"

typedef struct Records Records;

/* Drops the first `skip` lines. The lines stay the caller's. */
Records *records_open(Lines *lines, char delimiter, int64_t skip);
void records_close(Records *records);

/* Sets `*record` to the next row that is not blank, or to NULL. It lasts until the next call. */
bool records_next(Records *records, const Record **record, Error *error);

/* How many lines or rows were dropped so far as blank or skipped. */
int64_t records_skipped(const Records *records);

/* The C of a line that reads "sep=C", else 0. */
char records_declared_delimiter(Span line);

/*
 * Lists the delimiters that are worth trying on a text that starts like this, the likeliest first.
 */
void records_list_ways(Span text, int64_t skip, Ways *ways);

/* Whether it is no table, but prose or a console's output: its lines have words, split anyhow. */
bool records_are_prose(Span text, char delimiter, int64_t skip);

/*
 * The short cut for a line whose only quotes stand around whole fields, as nearly all lines are.
 * Reads the first line of `text` into `fields`, and sets the record's raw, count and is_ascii.
 * Returns false if the line has any other quote or too many fields, or ends in the last few bytes
 * of the text. The tests hold this equal to what libcsv makes of the line.
 */
bool plain_row_split(Span text, char delimiter, Record *record, Field fields[RECORD_MAX_FIELDS]);

#endif
