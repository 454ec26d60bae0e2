/* Says when a reading that was taken may be wrong: the likely cause, and a command to try. */
#ifndef TTT_DOUBT_H
#define TTT_DOUBT_H

#include "pipeline/detect/detect.h"

/*
 * Follows the games of a load, to see whether errors are the rule in it or in some stretch of it.
 */
typedef struct {
    int64_t games, errors, first_line; /* each unreadable row counts as a game */
    int64_t stored;                    /* the games that were made */
    int64_t lead, lead_line;      /* of errors over sound games in the stretch that ends here */
    int64_t most_lead, most_line; /* the worst such stretch, and where it starts */
    int64_t header_line;          /* as in RowCounts */
    bool shares_a_doubt;          /* other logs with its reading have many errors */
} Suspicion;

static inline void suspicion_note(Suspicion *suspicion, int64_t line, bool has_error) {
    suspicion->games++;
    suspicion->lead -= !has_error && suspicion->lead;
    if (!has_error)
        return;
    suspicion->first_line = suspicion->errors++ ? suspicion->first_line : line;
    suspicion->lead_line = suspicion->lead++ ? suspicion->lead_line : line;
    if (suspicion->lead > suspicion->most_lead) {
        suspicion->most_lead = suspicion->lead;
        suspicion->most_line = suspicion->lead_line;
    }
}

/* Whether so many errors are more likely a misreading than true faults. */
bool doubt_errors_are_many(int64_t errors, int64_t games);

/* Writes the warning, if there is cause for one, and sets the line that it belongs to. */
bool doubt_write(const Detection *detection, const Suspicion *suspicion, const char *command,
                 Buffer *message, int64_t *line, Error *error);

/*
 * Returns whether the reading leaves unread a column that looks like the moves or the board, and if
 * so says that. `mended`, unless NULL, becomes the reading with that column.
 */
bool doubt_explain_unread(const Survey *survey, const Reading *reading, Buffer *message,
                          Reading *mended);

/* A whole command, quoted for the shell, that gives just this reading. */
void advice_write_command(const char *command, const Reading *reading, Buffer *out);
void advice_write_tally(const Evidence *evidence, Buffer *out);

#endif
