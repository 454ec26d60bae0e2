/*
 * Lines of text to records, by --pattern. The first pattern starts a record, as does any that
 * shares a column with it. The others add columns, and a column that comes again starts a new row.
 */
#ifndef TTT_TEXT_SOURCE_H
#define TTT_TEXT_SOURCE_H

#include "pipeline/read/dialect.h"
#include "pipeline/read/lines.h"

typedef struct PatternSource PatternSource;

/* Takes the dialect's patterns. `sample` is the start of the text. Call restart before next. */
PatternSource *pattern_source_open(const Dialect *dialect, Span sample, Error *error);
void pattern_source_close(PatternSource *source);

/* Starts on these lines, which stay the caller's. */
void pattern_source_restart(PatternSource *source, Lines *lines);

/* They last until it is closed. */
const Record *pattern_source_names(const PatternSource *source);

/* Sets `*record` to the next row, or to NULL. It lasts until the next call. */
bool pattern_source_next(PatternSource *source, const Record **record, Error *error);

/* The next three are about the lines so far that are in no record. */
int64_t pattern_source_skipped(const PatternSource *source);
void pattern_source_write_note(const PatternSource *source, Buffer *out);

/* Says so if some look like parts of games, and then sets `*line`. */
void pattern_source_explain(const PatternSource *source, Buffer *message, int64_t *line);

#endif
