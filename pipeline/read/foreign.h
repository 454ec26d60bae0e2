/* Knows the files that people mistake for a log, and how to turn each into one. */
#ifndef TTT_FOREIGN_H
#define TTT_FOREIGN_H

#include "ext/rules/span.h"
#include "pipeline/base/error.h"

#define FOREIGN_WORKBOOK "it is a workbook, not CSV; open it and save the sheet as CSV"
#define FOREIGN_PACKED_TWICE "it is compressed twice; unpack it once and load the result"

/* Fails if content that starts with these bytes is a workbook, a document or the like. */
bool foreign_refuse(Span start, Error *error);

#endif
