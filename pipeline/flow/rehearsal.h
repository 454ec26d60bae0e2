/* Reads logs as a load would, with some flags added, and stores nothing. */
#ifndef TTT_REHEARSAL_H
#define TTT_REHEARSAL_H

#include "pipeline/flow/file_set.h"

enum { REHEARSED_GAMES = 10000 }; /* of each log */

/* What the first games of a log come to. All is zero if it is refused. */
typedef struct {
    bool is_read, is_stepwise, is_cut_short;
    bool has_own_doubt, leaves_a_part; /* of the reading; and of what is in no record */
    int64_t verdicts[STATUS_COUNT], claims[STATUS_COUNT], errors;
    int64_t games, with_moves, with_boards, with_results, with_players;
    int64_t rows, unreadable_rows;
    uint64_t digest; /* of each game's verdict, result and players */
} Yield;

/* Adds a Yield for each log of the set. It fails only if it is interrupted. */
bool rehearse(const FileSet *files, const Flags *added, Buffer *yields, Error *error);

#endif
