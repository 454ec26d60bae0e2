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
    Claim side;      /* whose win CLAIM_SIDE would be: X, O, first, second or none */
} Statement;

void claim_take_statement(const Row *row, Statement *statement);

/* Remembers the last few spellings. A zeroed one is ready. */
typedef struct {
    struct {
        uint8_t len, claim;
        bool outranks_names;
        char text[29];
    } known[32];

} ClaimReader;

/* `names` may be NULL. */
Claim claim_read(ClaimReader *reader, const Statement *statement, Row *row, const Names *names);

/* Whether the word that makes this claim may also stand beside a game that is not over. */
bool claim_needs_an_end(Claim claim, Span text, bool is_stepwise);

#endif
