/* Finds the three signs that a log's boards are written in, and what each may stand for. */
#ifndef TTT_SIGNS_H
#define TTT_SIGNS_H

#include "pipeline/detect/survey.h"

enum { MOST_WAYS_TO_MARK = 6, SIGN_NEVER = 1000 };

/* How unlikely it is, in bits, that a sign stands for `mark`; SIGN_NEVER if it cannot. */
double sign_bits(Span sign, Mark mark);

/*
 * How many signs fill nearly all the cells of the board in these columns: 2 or 3, or else 0.
 * Letters for the marks count as 3, since they are as telling.
 */
int signs_count(const Survey *survey, const Columns *board);

/*
 * Fills `ways` with the reading's options under each way of giving out those signs. Returns how
 * many.
 */
int signs_give_out(const Survey *survey, const Reading *reading, const Columns *board,
                   Options ways[MOST_WAYS_TO_MARK]);

/* Whether most of the column's values are boards under the options; and the shape of most. */
bool signs_make_boards(const Survey *survey, const Options *options, int column, Shape *shape);

#endif
