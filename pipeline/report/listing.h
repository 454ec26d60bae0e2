/* Lists findings, as "file:line: severity: message [code]" or as rows. */
#ifndef TTT_LISTING_H
#define TTT_LISTING_H

#include "pipeline/report/summary.h"
#include "pipeline/report/table.h"

/*
 * Prints a query's rows to standard output, counts every row into the summary, and ends the query.
 * Its columns are source, line, game_key, ply, player, code, severity, message, raw and is_settled.
 * FORMAT_TABLE gives a line for each; the other formats give all the columns but the last. Unless
 * `most_of_a_kind` is 0, a row is printed only while the summary holds at most that many of its
 * code, with settled and unsettled findings counted apart.
 */
bool listing_print(Query *findings, Format format, int most_of_a_kind, Summary *summary,
                   Error *error);

#endif
