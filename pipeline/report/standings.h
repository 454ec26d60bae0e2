/* The standings, results between two players, and what a reader should know beside them. */
#ifndef TTT_STANDINGS_H
#define TTT_STANDINGS_H

#include "pipeline/report/scope.h"
#include "pipeline/report/table.h"
#include "pipeline/store/ranking.h"

extern const Column STANDING_COLUMN_LIST[STANDING_COLUMNS];

#define NO_NAMES_NOTE                                                                              \
    "No game names its players; load the log again with --map x=COLUMN --map o=COLUMN.\n"

/* For Table.spare. */
extern const uint8_t STANDING_SPARE_COLUMNS[STANDING_COLUMNS];

/* One player's results against another, with either mark. */
typedef struct {
    int64_t wins, draws, losses;
} Score;

static inline int64_t score_games(Score score) {
    return score.wins + score.draws + score.losses;
}
static inline double score_points(Score score) {
    return (double)score.wins + (double)score.draws / 2;
}
static inline void score_add(Score *score, const Meeting *meeting, int side) {
    score->wins += meeting->wins[side];
    score->draws += meeting->draws;
    score->losses += meeting->wins[!side];
}

/* The league must be folded. */
Score standings_score(const League *league, int player, int opponent);

/* Lines on games left out and uneven pairings, if there are any. `standings` is from ranking_of. */
void standings_write_notes(const Scope *scope, const Buffer *standings, Buffer *out);

/* A line for each two names that differ only in letter case. */
void standings_write_look_alikes(const League *league, const Buffer *standings, Buffer *out);

#endif
