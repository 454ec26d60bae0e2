/* Splits a line that has no quote. The tests hold this equal to what libcsv makes of the line. */
#ifndef TTT_UNQUOTED_H
#define TTT_UNQUOTED_H

#include "pipeline/read/record.h"

/*
 * Reads the first line of `text` into `fields`, and sets the record's raw, count and
 * is_ascii. Returns false if the line has a quote or too many fields, or ends in the last few bytes
 * of the text.
 */
bool unquoted_split(Span text, char delimiter, Record *record, Field fields[RECORD_MAX_FIELDS]);

#endif
