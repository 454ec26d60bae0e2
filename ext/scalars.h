/* The scalar SQL functions. Each is called with its options read and no NULL argument. */
#ifndef TTT_SCALARS_H
#define TTT_SCALARS_H

#include "ext/call.h"

/* judging.c */
void scalar_winner(const Call *call);
void scalar_valid(const Call *call);
void scalar_status(const Call *call);
void scalar_problem(const Call *call);
void scalar_turn(const Call *call);

/* Answers ttt_winner for nine plain letters. Returns false, having done nothing, for the rest. */
bool scalar_winner_quickly(sqlite3_context *context, sqlite3_value *value);

/* solving.c */
void scalar_value(const Call *call);
void scalar_best(const Call *call);
void scalar_optimal(const Call *call);

/* playing.c */
void scalar_new(const Call *call);
void scalar_next(const Call *call);
void scalar_legal(const Call *call);
void scalar_play(const Call *call);
void scalar_verdict(const Call *call);

/* converting.c */
void scalar_board(const Call *call);
void scalar_format(const Call *call);
void scalar_canonical(const Call *call);
void scalar_canonical_action(const Call *call);
void scalar_row(const Call *call);
void scalar_col(const Call *call);
void scalar_action(const Call *call);

#endif
