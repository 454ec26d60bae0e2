/*
 * Zip and tar archives, through libarchive. The members that may be logs are checked and copied
 * into one spool before any is read, so nothing is ever unpacked to a path.
 */
#ifndef TTT_ARCHIVES_H
#define TTT_ARCHIVES_H

#include "pipeline/read/input.h"
#include "pipeline/read/members.h"

/* Whether content that starts like this is an archive. */
bool archives_recognize(Span start);

/* Reads the input to its end. */
bool archives_list(Input *input, Members *members, Error *error);

/*
 * Fails if it is one, or another kind of file that people mistake for a log, and says what to do.
 */
bool archives_refuse_foreign(Span start, Error *error);

#endif
