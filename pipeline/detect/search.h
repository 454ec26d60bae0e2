/*
 * The search for a reading. Each stage takes a reading that has been tried, and offers those that
 * may follow from it. It need not mind the flags: the search drops what goes against them.
 */
#ifndef TTT_SEARCH_H
#define TTT_SEARCH_H

#include "pipeline/detect/rules.h"
#include "pipeline/detect/trial.h"

/* Fills `candidates` with at least one Candidate, each tried on the sample. */
void search_readings(const Survey *survey, Buffer *candidates);

/*
 * Sorts the candidates, and moves the best one's rivals up behind it. A rival is close, and gives
 * other verdicts, claims or players than those before it. Returns the number of rivals.
 */
int rivals_find(const Survey *survey, Candidate *candidates, int count);

typedef struct {
    const Survey *survey;
    const Reading *from;
    const Evidence *evidence, *best; /* of `from`, and of the best reading so far */
    Buffer readings;
} Offers;

static inline void offer(Offers *offers, const Reading *reading) {
    buffer_add(&offers->readings, reading, sizeof *reading);
}

typedef void Stage(Offers *offers);

/* These say where the play is. They offer `from` itself only if no column is surely theirs. */
Stage offer_boards, offer_moves;

/* Where the moves may be (places.c). */

enum { MOST_PLACES = 32 };

typedef struct {
    Role role;
    Columns columns, partner; /* O's list, or the columns that go with rows */
} Place;

typedef struct {
    const Survey *survey;
    const Reading *from;
    Place places[MOST_PLACES];
    int count;
    Sureness best;
    bool has_whole_games; /* in a column that is named for them */
} Places;

/* Both add to `places`, whose survey and reading must be set. Ask for a row a game first. */
void places_find_games(Places *places, bool has_positions);
void places_find_steps(Places *places);

/* Whether the column holds boards, in the reading's marks. */
ColumnTest holds_boards;

/* How well the name of the reading's column of moves says so. */
int fit_of_moves(const Survey *survey, const Reading *reading);

/* Other ways to read the same play (ways.c). The search always keeps `from` beside them. */
Stage offer_marks, offer_numberings, offer_view, offer_turns, offer_sizes, offer_accepted;

/* The numbering that the least and greatest moves suggest, and the size that the boards show. */
void guess_options(const Survey *survey, Reading *reading);

/* This adds the result, and what its values mean (results.c). */
Stage offer_result;

/* Returns whether its values say much of the verdicts. If each has its own, it adds the flags. */
bool results_suggest_meanings(const Survey *survey, const Reading *reading, Flags *flags);

/* An unread column that looks like the results, or NO_COLUMN. Adds such flags for it too. */
int results_find_unread(const Survey *survey, const Reading *reading, Flags *meanings);

/* Gives the values of the reading's result their meanings (codes.c). */
Candidate codes_choose(const Survey *survey, const Reading *reading);

/* Finds meanings that fit the games better, though they are not the usual ones. */
bool codes_find_other(const Survey *survey, const Candidate *taken, Reading *other);

#endif
