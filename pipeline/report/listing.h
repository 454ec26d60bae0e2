/* Lists findings, as "file:line: severity: message [code]" or as rows. */
#ifndef TTT_LISTING_H
#define TTT_LISTING_H

#include "pipeline/report/summary.h"
#include "pipeline/report/table.h"

/*
 * Prints the rows of a query for the columns of `findings` and is_settled, ends the query, and
 * counts the rows into the summary. Only `most_of_a_kind` of each code are printed, unless that is
 * 0.
 */
bool listing_print(Query *findings, Format format, int most_of_a_kind, Summary *summary,
                   Error *error);

#endif
