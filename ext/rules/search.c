/*
 * A depth-first search with one question: can the attacker force a line within so many moves? The
 * defender stops that by blocking, or by completing a line first.
 *
 * Much of the pruning rests on one fact: an extra mark never hurts its owner, and never slows a
 * win. So a move on no open line, which is a pass, is never better than any other move.
 */
#include "ext/rules/search.h"

#include "ext/rules/open_lines.h"
#include "ext/rules/proofs.h"

struct Search {
    Proofs proofs;
    Shape shape; /* of the last position asked about */
    OpenLines empty_board;
};

typedef enum { ATTACKER, DEFENDER } Side;

typedef struct {
    Side mover;
    int moves; /* that the attacker has left */
    Squares marks[2];
    OpenLines lines[2];
} SearchNode;

size_t search_size(void) {
    return sizeof(Search);
}

/*
 * A line that lacks more marks than this is left out. The defender's lines count only if they can
 * be completed before the attacker's last move.
 */
static int moves_left(const SearchNode *node, Side side) {
    return node->moves - (side == DEFENDER && node->mover == ATTACKER);
}

// NOLINTBEGIN(misc-no-recursion): each level fills a square, so there are at most 25
static bool attacker_wins(Search *search, SearchNode *node);

static bool attacker_wins_after(Search *search, const SearchNode *node, Squares square) {
    Side mover = node->mover, other = !mover;
    SearchNode next;
    next.mover = other;
    next.moves = node->moves - (mover == ATTACKER);
    next.marks[mover] = node->marks[mover] | square;
    next.marks[other] = node->marks[other];
    open_lines_after_own_move(&node->lines[mover], square, moves_left(&next, mover),
                              &next.lines[mover]);
    open_lines_after_other_move(&node->lines[other], square, moves_left(&next, other),
                                &next.lines[other]);
    return attacker_wins(search, &next);
}

typedef struct {
    uint32_t weight;       /* of the open lines through it */
    Squares on_every_line; /* the empty squares that all of those lines hold */
} SquareRating;

static void rate_squares(const SearchNode *node, SquareRating ratings[BITBOARD_MAX_CELLS]) {
    /* By mover, and by whose line it is. They only order the moves, and were found by trial. */
    static const uint32_t FACTORS[2][2] = {{4, 1}, {4, 3}};
    for (int square = 0; square < BITBOARD_MAX_CELLS; square++)
        ratings[square] = (SquareRating){0, EVERY_SQUARE};
    for (Side side = ATTACKER; side <= DEFENDER; side++)
        for (int i = 0; i < node->lines[side].count; i++) {
            OpenLine line = node->lines[side].at[i];
            uint32_t weight = FACTORS[node->mover][side] * open_line_weight(line);
            for (Squares left = line.empty; left; left &= left - 1) {
                SquareRating *rating = &ratings[squares_lowest(left)];
                rating->weight += weight;
                rating->on_every_line &= line.empty;
            }
        }
}

static int heaviest_square(const SquareRating *ratings, Squares squares) {
    uint32_t most = 0; /* a weight, with its square in the low byte */
    for (; squares; squares &= squares - 1) {
        int square = squares_lowest(squares);
        uint32_t rated = ratings[square].weight << 8 | (uint32_t)square;
        most = rated > most ? rated : most;
    }
    return (uint8_t)most;
}

/* Whether one of the `candidates` gets the mover what it wants. */
static bool mover_succeeds(Search *search, const SearchNode *node, Squares candidates) {
    SquareRating ratings[BITBOARD_MAX_CELLS];
    rate_squares(node, ratings);
    for (Squares failed = 0; candidates;) {
        int square = heaviest_square(ratings, candidates);
        candidates &= ~(1U << square);
        /*
         * A square that lies on all of this one's lines is at least as good: its owner can play on
         * as if the two were swapped. So if that one failed, this one fails.
         */
        if (ratings[square].on_every_line & failed)
            continue;
        if (attacker_wins_after(search, node, 1U << square) == (node->mover == ATTACKER))
            return true;
        failed |= 1U << square;
    }
    return false;
}

/* Looks the position up, and otherwise works it out and keeps the proof. */
static bool prove(Search *search, const SearchNode *node, Squares empty, Squares candidates) {
    /* A mark on none of its owner's open lines is just a hole in the board, whoever made it. */
    const OpenLines *lines = node->lines;
    uint64_t key = proofs_key(
        &search->proofs, (node->marks[ATTACKER] & lines[ATTACKER].squares) | empty,
        (node->marks[DEFENDER] & lines[DEFENDER].squares) | empty, node->mover == DEFENDER);
    Proof proof = proofs_find(&search->proofs, key);
    if (node->moves <= proof.too_few || node->moves >= proof.enough)
        return node->moves >= proof.enough;
    bool wins = node->mover == ATTACKER ? !open_lines_have_pairing(&lines[ATTACKER]) &&
                                              mover_succeeds(search, node, candidates)
                                        : !mover_succeeds(search, node, candidates);
    if (wins)
        proof.enough = node->moves;
    else
        proof.too_few = node->moves;
    proofs_keep(&search->proofs, key, proof, squares_count(empty));
    return wins;
}

static bool attacker_wins(Search *search, SearchNode *node) {
    bool attacker_moves = node->mover == ATTACKER;
    const OpenLines *own = &node->lines[node->mover], *other = &node->lines[!node->mover];
    if (own->wins)
        return attacker_moves;
    if (squares_are_several(other->wins)) /* only one can be blocked */
        return !attacker_moves;
    if (open_lines_are_too_few(&node->lines[ATTACKER], attacker_moves))
        return false;

    /* Nobody gains by passing, so the attacker gets at most every second square that matters. */
    Squares empty = own->empty | other->empty;
    int most_moves = (squares_count(empty) + attacker_moves) / 2;
    node->moves = node->moves < most_moves ? node->moves : most_moves;

    if (other->wins) /* any move but the block loses at once */
        return attacker_wins_after(search, node, other->wins);
    /* With no block to make and no win to fear, a fork wins. */
    if (open_lines_fork_stops(own) != EVERY_SQUARE)
        return attacker_moves;
    /* So the mover must spoil the opponent's forks, or put them off by forcing a block. */
    Squares candidates = empty & (open_lines_fork_stops(other) | own->threats);
    return candidates ? prove(search, node, empty, candidates) : !attacker_moves;
}
// NOLINTEND(misc-no-recursion)

bool search_wins(Search *search, Bitboard position, Mark attacker, int moves) {
    if (!shape_equal(search->shape, position.shape)) {
        search->shape = position.shape;
        open_lines_of_shape(position.shape, &search->empty_board);
        proofs_use_shape(&search->proofs, position.shape);
    }
    SearchNode node;
    node.mover = position.turn == attacker ? ATTACKER : DEFENDER;
    node.moves = moves;
    node.marks[ATTACKER] = position.marks[attacker - 1];
    node.marks[DEFENDER] = position.marks[mark_other(attacker) - 1];
    for (Side side = ATTACKER; side <= DEFENDER; side++)
        if (!open_lines_after_marks(&search->empty_board, node.marks[side], node.marks[!side],
                                    moves_left(&node, side), &node.lines[side]))
            return side == ATTACKER;
    return attacker_wins(search, &node);
}
