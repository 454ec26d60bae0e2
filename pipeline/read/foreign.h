/* Knows the files that people mistake for a CSV log, and how to turn each into one. */
#ifndef TTT_FOREIGN_H
#define TTT_FOREIGN_H

#include "ext/rules/span.h"
#include "pipeline/base/error.h"

/* Fails if a file that starts with these bytes is a workbook, an archive, a database or the like.
 */
bool foreign_refuse_binary(Span start, Error *error);

/* Fails if text that starts like this is JSON. */
bool foreign_refuse_json(Span start, Error *error);

#endif
