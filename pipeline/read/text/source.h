/*
 * Lines of text to records, by --pattern. The first pattern starts a record, as does any that
 * shares a column with it. The others add columns, and a column that comes again starts a new row,
 * unless it is one that comes once in a record: then a record has lost its start, and is
 * unreadable.
 */
#ifndef TTT_TEXT_SOURCE_H
#define TTT_TEXT_SOURCE_H

#include "pipeline/read/dialect.h"
#include "pipeline/read/lines.h"
#include "pipeline/read/ways.h"

typedef struct PatternSource PatternSource;

/* Takes the dialect's patterns. `sample` is the start of the text. Call restart before next. */
PatternSource *pattern_source_open(const Dialect *dialect, Span sample, TopicOf topic_of,
                                   Error *error);
void pattern_source_close(PatternSource *source);

/* Starts on these lines, which stay the caller's. */
void pattern_source_restart(PatternSource *source, Lines *lines);

/* They last until it is closed. */
const Record *pattern_source_names(const PatternSource *source);

/* Sets `*record` to the next row, or to NULL. It lasts until the next call. */
bool pattern_source_next(PatternSource *source, const Record **record, Error *error);

/* These two are about the lines so far that are in no record. */
int64_t pattern_source_skipped(const PatternSource *source);
void pattern_source_add_remarks(const PatternSource *source, Buffer *remarks);

/*
 * Makes a --pattern for each of the commonest kinds of line in a text. The words in which lines of
 * one kind differ become columns, which are called {c1}, {c2} and so on unless their role is plain.
 * The patterns that have such a role also go in `with_roles`.
 */
void pattern_suggest(Span text, TopicOf topic_of, Flags *patterns, Flags *with_roles);

/* How many lines, from the start of the text, are one board; or 0. */
int pattern_board_lines(Span text);

#endif
