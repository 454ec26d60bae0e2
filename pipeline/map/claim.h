/*
 * Reads what a log says of a game's result. The rules play no part: that would audit the log
 * against itself.
 */
#ifndef TTT_CLAIM_H
#define TTT_CLAIM_H

#include "pipeline/map/row.h"

/* What one row says, which may not be understood until the players are known. */
typedef struct {
    Span text;
    uint8_t flagged; /* the Claim that its draw, x_won and o_won columns make */
    Claim side;      /* as an Entry's claim_side */
} Statement;

void claim_take_statement(const Row *row, Statement *statement);

/* Remembers the last few spellings. A zeroed one is ready. */
typedef struct {
    struct {
        uint8_t len, claim;
        bool outranks_names;
        char text[29];
    } known[32];
    Buffer scratch; /* its `failed` says whether memory ran out */
} ClaimReader;

/* `entry` gives the players' names, and may be NULL. */
Claim claim_read(ClaimReader *reader, const Statement *statement, const Reading *reading,
                 const Entry *entry);

/*
 * The one whose word is this text, but for case, a full stop or how a number is written; or NULL.
 */
const Meaning *claim_find_meaning(Span text, const Meaning *meanings, int count);

/* The win of the other side: O for X, second for first, opponent for side. Others stay. */
Claim claim_opposite(Claim claim);

/* 1 for a word such as True, yes or 1; 0 for False, no, 0 or nothing; and otherwise -1. */
int truth_of(Span text);

#endif
