#include "ext/rules/proofs.h"

/*
 * An entry is the low 48 bits of its key, then a byte for its empty squares, and four bits for each
 * half of the proof. The key's high bits are the number of its bucket. `enough` is counted down
 * from MOST_IN_FIELD, so that a zeroed entry says nothing.
 */
enum { ENTRY_KEY_SHIFT = 16, ENTRY_EMPTY_SHIFT = 8, ENTRY_ENOUGH_SHIFT = 4, MOST_IN_FIELD = 15 };
enum { SHAPE_NUMBER_BITS = 13 };

_Static_assert((int)PROOF_BUCKET_BITS >= (int)ENTRY_KEY_SHIFT, "no bit of a key may be lost");
_Static_assert(2 * BITBOARD_MAX_CELLS + 1 + SHAPE_NUMBER_BITS <= 64, "a key must fit");
_Static_assert((int)BITBOARD_MAX_MOVES < (int)MOST_IN_FIELD, "a count of moves must fit");

void proofs_use_shape(Proofs *proofs, Shape shape) {
    /* At most 7,812, for 25x1. A k above BITBOARD_MAX_MOVES cannot be won, so is never searched. */
    int size_number = (shape.rows - 1) * BITBOARD_MAX_CELLS + shape.cols - 1;
    proofs->shape_number = (uint64_t)size_number * BITBOARD_MAX_MOVES + shape.k - 1;
    memset(proofs->images, 0, sizeof proofs->images);
    for (int symmetry = 0; symmetry < BOARD_MAX_SYMMETRIES; symmetry++)
        for (int square = 0; square < shape_cells(shape); square++) {
            int image = shape_square_before(shape, symmetry % shape_symmetries(shape), square);
            int group = square / SQUARES_A_GROUP, bit = 1 << square % SQUARES_A_GROUP;
            for (int lower = 0; lower < bit; lower++)
                proofs->images[group][bit | lower][symmetry] =
                    proofs->images[group][lower][symmetry] | 1U << image;
        }
}

static inline void find_images(const Proofs *proofs, Squares squares, Squares *restrict images) {
    for (int group = 0; group < SQUARE_GROUPS; group++, squares >>= SQUARES_A_GROUP)
        for (int symmetry = 0; symmetry < BOARD_MAX_SYMMETRIES; symmetry++)
            images[symmetry] |= proofs->images[group][squares % (1 << SQUARES_A_GROUP)][symmetry];
}

uint64_t proofs_key(const Proofs *proofs, Squares attacker, Squares defender, bool defender_moves) {
    Squares attackers[BOARD_MAX_SYMMETRIES] = {0}, defenders[BOARD_MAX_SYMMETRIES] = {0};
    find_images(proofs, attacker, attackers);
    find_images(proofs, defender, defenders);
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < BOARD_MAX_SYMMETRIES; symmetry++) {
        uint64_t image = (uint64_t)attackers[symmetry] << BITBOARD_MAX_CELLS | defenders[symmetry];
        least = image < least ? image : least;
    }
    uint64_t key = (least << 1 | defender_moves) << SHAPE_NUMBER_BITS | proofs->shape_number;
    /* Multiplying by an odd number spreads the keys, and makes no two the same. */
    return key * UINT64_C(0x9E3779B97F4A7C15);
}

static size_t bucket_of_key(uint64_t key) {
    return (size_t)(key >> (64 - PROOF_BUCKET_BITS));
}

static bool entry_has_key(uint64_t entry, uint64_t key) {
    return (entry ^ key << ENTRY_KEY_SHIFT) >> ENTRY_KEY_SHIFT == 0;
}

static int entry_empty_squares(uint64_t entry) {
    return (uint8_t)(entry >> ENTRY_EMPTY_SHIFT);
}

Proof proofs_find(const Proofs *proofs, uint64_t key) {
    const uint64_t *bucket = proofs->buckets[bucket_of_key(key)];
    uint64_t entry = 0;
    for (int i = 0; i < PROOFS_A_BUCKET; i++)
        entry = entry_has_key(bucket[i], key) ? bucket[i] : entry;
    return (Proof){(int)(entry & MOST_IN_FIELD),
                   MOST_IN_FIELD - (int)(entry >> ENTRY_ENOUGH_SHIFT & MOST_IN_FIELD)};
}

void proofs_keep(Proofs *proofs, uint64_t key, Proof proof, int empty_squares) {
    uint64_t *bucket = proofs->buckets[bucket_of_key(key)];
    int place = 0;
    for (int i = 1; i < PROOFS_A_BUCKET && !entry_has_key(bucket[place], key); i++)
        if (entry_has_key(bucket[i], key) ||
            entry_empty_squares(bucket[i]) < entry_empty_squares(bucket[place]))
            place = i;
    int fields = empty_squares << ENTRY_EMPTY_SHIFT |
                 (MOST_IN_FIELD - proof.enough) << ENTRY_ENOUGH_SHIFT | proof.too_few;
    bucket[place] = key << ENTRY_KEY_SHIFT | (uint64_t)fields;
}
