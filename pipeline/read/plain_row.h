/*
 * Splits a line of CSV whose only quotes stand around whole fields, as nearly all lines are. The
 * tests hold this equal to what libcsv makes of the line.
 */
#ifndef TTT_PLAIN_ROW_H
#define TTT_PLAIN_ROW_H

#include "pipeline/read/record.h"

/*
 * Reads the first line of `text` into `fields`, and sets the record's raw, count and
 * is_ascii. Returns false if the line has any other quote or too many fields, or ends in the last
 * few bytes of the text.
 */
bool plain_row_split(Span text, char delimiter, Record *record, Field fields[RECORD_MAX_FIELDS]);

#endif
