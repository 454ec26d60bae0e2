/* The tally of an audit: games by verdict, and findings by kind. */
#ifndef TTT_SUMMARY_H
#define TTT_SUMMARY_H

#include "ext/audit/code.h"
#include "pipeline/store/sources.h"

typedef struct {
    int64_t games, verdicts[STATUS_COUNT];
    int64_t by_claim, by_forfeit, other_accounts;
    int64_t o_started;
    int64_t winners_unchecked; /* games in which the logged result told who started */
    bool is_narrowed;          /* and those are of the whole logs, where the games are not */
    int64_t without_ids;       /* games that --shared-ids cannot match */
    int64_t open[CODE_COUNT], settled[CODE_COUNT]; /* findings */
} Summary;

/*
 * The games and findings of some sources, once the database is recounted. The findings include the
 * rulings on them that are stale, and every conflict that they have a part in.
 */
bool summary_of_sources(Summary *summary, sqlite3 *db, SourceRange sources, Error *error);

void summary_add(Summary *summary, const Summary *more);

struct Selection;

/* Each adds games to the summary. The second takes a game that several logs hold once. */
bool summary_add_games(Summary *summary, sqlite3 *db, SourceRange sources, Error *error);
bool summary_add_selection(Summary *summary, struct Selection *selection, Error *error);

/* Whether no game has a move or a board. */
static inline bool summary_checked_nothing(const Summary *summary) {
    return summary->games == summary->verdicts[STATUS_NONE];
}

/* Findings that no ruling has settled. */
int64_t summary_errors(const Summary *summary);
int64_t summary_warnings(const Summary *summary);
int64_t summary_settled(const Summary *summary);

/* "won by X". */
const char *summary_verdict_in_words(Status verdict);

/* "12 games: 5 won by X, ..." and "2 errors, 1 warning", with no line end and no zeros. */
void summary_write_games(const Summary *summary, Buffer *out);
void summary_write_findings(const Summary *summary, Buffer *out);

/* The ends of those two, each of which may be empty: "; O started 6 games" and ", 1 warning". */
void summary_write_starters(const Summary *summary, Buffer *out);
void summary_write_asides(const Summary *summary, Buffer *out);

/* Lines on ids that seem to need --event, --shared-ids or a column, in one of these logs. */
bool summary_write_id_hints(const Summary *summary, sqlite3 *db, SourceRange sources, Buffer *out,
                            Error *error);

#endif
