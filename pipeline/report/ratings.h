/* Elo-scale ratings with 95% intervals, and plain words where a rating does not exist. */
#ifndef TTT_RATINGS_H
#define TTT_RATINGS_H

#include "pipeline/report/scope.h"
#include "pipeline/report/table.h"

enum { RATING_COLUMNS = 7, RATINGS_MAX_PLAYERS = 2000 };

extern const Column RATING_COLUMN_LIST[RATING_COLUMNS];

typedef struct {
    int player, pool;
    bool is_rated;
    double rating, low, high;
    int64_t games, wins, losses;
    const char *note;
} Rating;

typedef struct {
    Buffer rows;  /* of Rating, the best first within each pool */
    Buffer notes; /* lines: the first-move term, then any warnings */
} Ratings;

/* `anchor` is a player's name, or NULL. Destroy the ratings even if this fails. */
bool ratings_of(const Scope *scope, bool with_first_move, const char *anchor, Ratings *ratings,
                Error *error);
void ratings_destroy(Ratings *ratings);

void ratings_values(const League *league, const Rating *row, Value values[RATING_COLUMNS]);

#endif
