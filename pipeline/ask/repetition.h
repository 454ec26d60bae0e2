/* Games that one pair plays again and again, move for move, as bots with no randomness do. */
#ifndef TTT_REPETITION_H
#define TTT_REPETITION_H

#include "pipeline/ask/scope.h"

/* Keeps one of each game in the picks: the first with a result, or else the first. */
bool repetition_drop(const Scope *scope, Picks *picks, Error *error);

/*
 * Where most games of a meeting are one game, its repeats are no evidence. This gives each meeting
 * of the scope's league the share of its games that are, as a double; or leaves `shares` empty if
 * there is no such meeting.
 */
bool repetition_find(const Scope *scope, Buffer *shares, Error *error);

/* Whether a sample of the games has signs of such a meeting. It needs no meetings, and is quick. */
bool repetition_sample(const Scope *scope, bool *has_signs, Error *error);

/* The same share for each player, over all its games. */
void repetition_by_player(const League *league, const Buffer *shares, Buffer *by_player);

/* A line that names those meetings, if there are any. */
void repetition_write(const League *league, const Buffer *shares, Buffer *out);

#endif
