/*
 * Stores one source's logged moves in ttt_packed_moves, up to 64 to a row, as sql/schema.sql
 * describes. It also learns the source's JSON keys, and which columns differ within a game.
 */
#ifndef TTT_MOVE_PACKER_H
#define TTT_MOVE_PACKER_H

#include "pipeline/audit/batch.h"
#include "pipeline/base/dict.h"
#include "pipeline/store/query.h"

typedef struct {
    sqlite3 *db;
    int64_t source;
    Dict keys;    /* as in ttt_move_keys */
    Dict varying; /* the columns' names, as JSON spells them */
    Buffer rows, text, scratch;
    Buffer members[2];
} MovePacker;

MovePacker move_packer_start(sqlite3 *db, int64_t source);
void move_packer_destroy(MovePacker *packer);

/* `first_game` is the key of the batch's first game. */
bool move_packer_add(MovePacker *packer, const Batch *batch, int64_t first_game, Error *error);

/* After the last batch. */
bool move_packer_finish(MovePacker *packer, Error *error);

#endif
