/*
 * What the search has proved: a transposition table of fixed size. It keeps each key whole, so it
 * may forget a position but never takes one for another. A zeroed table is empty.
 */
#ifndef TTT_PROOFS_H
#define TTT_PROOFS_H

#include "ext/rules/bitboard.h"

enum {
    PROOF_BUCKET_BITS = 18, /* 8 MiB in all */
    PROOFS_A_BUCKET = 4,
    SQUARES_A_GROUP = 5,
    SQUARE_GROUPS = BITBOARD_MAX_CELLS / SQUARES_A_GROUP,
};

typedef struct {
    uint64_t buckets[1 << PROOF_BUCKET_BITS][PROOFS_A_BUCKET];
    uint64_t shape_number;
    /* Where each symmetry takes each subset of each group of squares. */
    Squares images[SQUARE_GROUPS][1 << SQUARES_A_GROUP][BOARD_MAX_SYMMETRIES];
} Proofs;

/* The attacker cannot force a win with `too_few` moves, and can with `enough`. */
typedef struct {
    int too_few, enough;
} Proof;

/* Keys are for this shape from now on. The proofs about other shapes stay. */
void proofs_use_shape(Proofs *proofs, Shape shape);

/*
 * The key of a position, and of its rotations and reflections. A square in both sets is empty, and
 * one in neither matters to nobody.
 */
uint64_t proofs_key(const Proofs *proofs, Squares attacker, Squares defender, bool defender_moves);

/* If nothing is known, `too_few` is 0 and `enough` more than any side has. */
Proof proofs_find(const Proofs *proofs, uint64_t key);

/* When a bucket is full, the position with the fewest `empty_squares` is forgotten. */
void proofs_keep(Proofs *proofs, uint64_t key, Proof proof, int empty_squares);

#endif
