/* What a command says of the logs of one operand: one reading and one tally for the set. */
#ifndef TTT_RECEIPT_H
#define TTT_RECEIPT_H

#include <stdio.h>

#include "pipeline/ask/summary.h"
#include "pipeline/flow/file_set.h"

typedef struct {
    const FileSet *files;
    bool has_tally;      /* else it says only how the logs were read */
    SourceRange sources; /* that were stored */
    int64_t games, stored, unchanged, copies, no_logs, refused, replaced, games_replaced;
    int64_t doubted_logs, doubts_shown, unreadable_rows, rows_shown;
    Dict readings, notes; /* to the logs that each is about */
    Buffer first_logs, doubts, rows, no_log_names, outcome;
} Receipt;

Receipt receipt_start(const FileSet *files, bool has_tally);
void receipt_destroy(Receipt *receipt);

/* Adds a log that was stored, or was found to be there. */
bool receipt_add(Receipt *receipt, const Import *import, const Destination *into, Error *error);

/* Remarks on a log, a line each. */
void receipt_write_notes(const Import *import, Buffer *out);

/* Adds a file that proved to hold no games. */
void receipt_add_no_log(Receipt *receipt, const char *label);

/*
 * Receipts that wait to be printed. Logs are compared with each other only at the
 * recount, so their tallies are filled in after that. A zeroed one is empty.
 */
typedef struct {
    Buffer lines;
    Buffer tallies, labels; /* that are still to be filled in */
    SourceRange sources;    /* that were stored since the last were; first is 0 for none */
    size_t verdict_end;     /* in the lines, of the last tally */
    bool ends_in_verdict;
    Summary total; /* of those that have been */
} Receipts;

/* Adds the receipt's lines, with a doubt first. */
void receipts_add(Receipts *receipts, const Receipt *receipt);

/* Recounts, and fills in the tallies. */
bool receipts_fill_in(Receipts *receipts, sqlite3 *db, Error *error);

/* Takes the next line off the text of `lines`. A notice is a line for standard error. */
Span receipts_take_line(Span *lines, bool *is_notice);

/* Prints results to `out`, unless it is NULL, and notices to standard error. Then it clears them.
 */
void receipts_print(Receipts *receipts, FILE *out);

void receipts_clear(Receipts *receipts);
void receipts_destroy(Receipts *receipts);

#endif
