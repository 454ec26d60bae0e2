/* The standings, the crosstable, and what a reader should know beside them. */
#ifndef TTT_STANDINGS_H
#define TTT_STANDINGS_H

#include "pipeline/report/summary.h"
#include "pipeline/report/table.h"
#include "pipeline/store/ranking.h"

extern const Column STANDING_COLUMN_LIST[STANDING_COLUMNS];

/* `standings` is from ranking_of, throughout. */
bool standings_print(const League *league, const Buffer *standings, Format format, Error *error);
bool standings_print_cross(const League *league, const Buffer *standings, Format format,
                           Error *error);

/* What one player scored against another, with either mark. */
typedef struct {
    int64_t games, halves;
} Score;

/* The league must be folded. */
Score standings_score(const League *league, int player, int opponent);

/* A line for each thing to know: games left out, errors, uneven pairings, look-alike names. */
void standings_write_notes(const League *league, const Buffer *standings, const Summary *summary,
                           Buffer *out);

#endif
