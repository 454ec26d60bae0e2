/* Lists findings, as "file:line: severity: message [code]" or as rows. */
#ifndef TTT_LISTING_H
#define TTT_LISTING_H

#include "pipeline/ask/summary.h"
#include "pipeline/print/table.h"

/*
 * Prints a query's rows to standard output, counts them into the summary, and ends the query. Its
 * columns are source, line, game_key, ply, player, code, severity, message, raw and is_settled.
 * FORMAT_TABLE gives a line for each; the other formats give all the columns but the last.
 */
typedef struct {
    Format format;
    /* Unless 0, no more of one code are printed. Settled and unsettled ones are counted apart. */
    int most_of_a_kind;
    /* Unless NULL, other rows are passed over. The query then ends with the counted account's key.
     */
    const Scope *only;
} Listing;
bool listing_print(Query *findings, Listing listing, Summary *summary, Error *error);

#endif
