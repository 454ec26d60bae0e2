/* The standings, results between two players, and what a reader should know beside them. */
#ifndef TTT_STANDINGS_H
#define TTT_STANDINGS_H

#include "pipeline/ask/figure.h"
#include "pipeline/ask/scope.h"
#include "pipeline/print/table.h"
#include "pipeline/store/ranking.h"

/* The columns of the standings view, and then the score's interval. */
enum { STANDING_TABLE_COLUMNS = STANDING_COLUMNS + 2 };

extern const Column STANDING_COLUMN_LIST[STANDING_TABLE_COLUMNS];
extern const Measure SCORE_MEASURE;

void standings_values(const League *league, const Standing *standing,
                      Value values[STANDING_TABLE_COLUMNS]);

/* For Table.spare. */
extern const uint8_t STANDING_SPARE_COLUMNS[STANDING_TABLE_COLUMNS];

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

/* A line on the pairs that met more or less often than most. `standings` is from ranking_of. */
void standings_write_uneven(const League *league, const Buffer *standings, Buffer *out);

/* A line for each two names that differ only in letter case. */
void standings_write_look_alikes(const League *league, const Buffer *standings, Buffer *out);

#endif
