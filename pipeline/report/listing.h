/* Lists findings, as "file:line: severity: message [code]" or as rows. */
#ifndef TTT_LISTING_H
#define TTT_LISTING_H

#include "pipeline/report/summary.h"
#include "pipeline/report/table.h"

/*
 * Prints the rows of a query for the columns of `findings` and is_settled, ends the query, and
 * counts every row into the summary. Unless `most_of_a_kind` is 0, it prints at most that many
 * settled findings of each code, and as many unsettled ones.
 */
bool listing_print(Query *findings, Format format, int most_of_a_kind, Summary *summary,
                   Error *error);

#endif
