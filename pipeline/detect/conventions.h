/* What the values of a result column usually mean, going by the log's own words and signs alone. */
#ifndef TTT_CONVENTIONS_H
#define TTT_CONVENTIONS_H

#include "pipeline/detect/survey.h"

/*
 * Fills `claims` for the column's values that are not understood as they stand; CLAIM_UNKNOWN where
 * no convention holds. It may give the reading a `side`, for values such as win and loss.
 */
void conventions_apply(const Survey *survey, Reading *reading, const Span *words, int count,
                       Claim *claims);

/* 1 for a word such as "won", -1 for one such as "loss", and otherwise 0. */
int conventions_win_or_loss(Span word);

/* Gives a meaning to each value that is a player's name and also reads as something else. */
void conventions_spell_out_names(const Survey *survey, Reading *reading);

/* Whether the reading's results are its players' names, and not codes that happen to equal some. */
bool conventions_are_names(const Survey *survey, const Reading *reading);

void reading_add_meaning(Reading *reading, Span word, Claim claim);

#endif
