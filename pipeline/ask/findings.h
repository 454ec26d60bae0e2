/* What is wrong with the games? Lists and counts the findings that an inquiry is about. */
#ifndef TTT_FINDINGS_H
#define TTT_FINDINGS_H

#include "pipeline/ask/causes/causes.h"
#include "pipeline/ask/inquiry.h"

/* The columns of ttt check; and the cards of a report, which never quote a row. */
extern const TableForm FINDINGS_FORM, ERRORS_FORM, WARNINGS_FORM;

typedef struct {
    /*
     * Where unsettled errors go, and the rest. They may be one table. In FORMAT_TABLE each is
     * printed at once, as "file:line: severity: message [code]".
     */
    Table *errors, *others;
    const char *codes, *source; /* unless NULL, only of the codes in ",a,b,", and of this log */
    bool lists_attempts;        /* refused attempts are otherwise only counted */
    int64_t most_of_a_kind;     /* unless 0; settled and unsettled ones are counted apart */
    const Causes *causes;       /* unless NULL, what these explain is folded: counted, not listed */

    Summary summary; /* of all that were found, listed or not */
    int64_t folded[CODE_COUNT], unexplained[2][CODE_COUNT]; /* the latter unsettled, then settled */
} Listing;

/* Doubts about a reading come first; a report leaves them to findings_write_doubts. */
bool findings_list(Inquiry *inquiry, Listing *listing, Error *error);
bool findings_count(Inquiry *inquiry, Summary *summary, Error *error);

/* Prints those of one game, or of one row that made no game, as lines. */
bool findings_print_subject(sqlite3 *db, Span source, int64_t game_key, int64_t finding_key,
                            Error *error);

/*
 * A line for each log that may have been misread, or for the first few. The cause may quote any
 * column of the log, so a page that is handed out goes without it.
 */
bool findings_write_doubts(Inquiry *inquiry, bool with_causes, Buffer *out, Error *error);

/* Adds to a buffer for each player of the league the keys of the findings that concern them. */
bool findings_share_out(Inquiry *inquiry, Buffer *by_player, Error *error);

#endif
