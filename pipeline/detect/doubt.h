/* Says when a reading that was taken may be wrong: the likely cause, and a command to try. */
#ifndef TTT_DOUBT_H
#define TTT_DOUBT_H

#include "pipeline/detect/detect.h"

/*
 * Follows the games of a load, to see whether errors are the rule in it or in some stretch of it.
 */
typedef struct {
    int64_t games, errors, first_line; /* each unreadable row counts as a game */
    int64_t by_code[CODE_FIRST_WARNING];
    int64_t stored;               /* the games that were made */
    int64_t lead, lead_line;      /* of errors over sound games in the stretch that ends here */
    int64_t most_lead, most_line; /* the worst such stretch, and where it starts */
    int64_t header_line;          /* as in RowCounts */
    int64_t change_line; /* where a game with an error has an unread column's first new value */
    int change_column;
    bool shares_a_doubt; /* other logs with its reading have many errors */
} Suspicion;

/* `code` is the game's error, or CODE_NONE. */
static inline void suspicion_note(Suspicion *suspicion, int64_t line, Code code) {
    suspicion->games++;
    suspicion->lead -= !code && suspicion->lead;
    if (!code)
        return;
    suspicion->by_code[code]++;
    suspicion->first_line = suspicion->errors++ ? suspicion->first_line : line;
    suspicion->lead_line = suspicion->lead++ ? suspicion->lead_line : line;
    if (suspicion->lead > suspicion->most_lead) {
        suspicion->most_lead = suspicion->lead;
        suspicion->most_line = suspicion->lead_line;
    }
}

/* Whether so many errors are more likely a misreading than true faults. */
static inline bool doubt_errors_are_many(int64_t errors, int64_t games) {
    return errors >= 5 && errors * 4 >= games;
}

/* Writes the warning, if there is cause for one, and sets the line that it belongs to. */
bool doubt_write(const Detection *detection, const Suspicion *suspicion, const char *command,
                 Buffer *message, int64_t *line, Error *error);

#endif
