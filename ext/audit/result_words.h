/*
 * Reads a result that is told in words or by a name: "X", "1-0", "ann wins", "It is a tie!". These
 * mean what they say, and the play never overrules them.
 */
#ifndef TTT_RESULT_WORDS_H
#define TTT_RESULT_WORDS_H

#include "ext/rules/options.h"

/* What a log says of a result. The first three after NONE equal their Status. */
typedef enum {
    CLAIM_NONE,
    CLAIM_X,
    CLAIM_O,
    CLAIM_DRAW,
    CLAIM_FIRST,
    CLAIM_SECOND,
    CLAIM_FORFEIT,
    CLAIM_UNKNOWN,
    /* These three are only what a word may mean. No entry has one. */
    CLAIM_SIDE, /* a win for the role `side` or, if there is none, for whoever moves in that row */
    CLAIM_OPPONENT,
    CLAIM_NAME,
    CLAIM_NOT = 16, /* added to a win: that side did not win, as the label "negative" says */
} Claim;

/* The win of the other side: O for X, second for first, opponent for side. Others stay. */
Claim claim_opposite(Claim claim);

/* Who plays a game. A name that the log does not give is empty. */
typedef struct {
    Span players[2]; /* X and O */
    Span seats[2];   /* the first and second movers, where the log names them but not their marks */
} Names;

/*
 * Which of two names the text is, as bits: 1, 2, both or neither. Failing an exact match, case and
 * spaces are ignored, and then one part of a joined name such as "gpt/cot" will do.
 */
unsigned names_matching(Span text, const Span names[2]);

/* The side that a word such as X, 2, "black" or "Player O" names; MARK_NONE if it names none. */
Mark mark_of_word(Span text, const Options *options);

/* Each of these is CLAIM_UNKNOWN if the text is no such thing. `names` may be NULL. */
Claim result_of_name(Span text, const Names *names);
Claim result_of_word(Span text);
Claim result_of_sentence(Span text, const Names *names);

/* The winner in "X wins!" or "winner: ann". Leaves other text as it is. */
Span result_winner_in(Span text);

/* "X wins." without its full stop, and likewise with "!". */
Span without_stops(Span text);

/* Whether a field is empty, or only holds a place: n/a, None, null, "?" or a lone "-". */
static inline bool is_blank(Span text) {
    return !text.len ||
           (text.len == 1 ? text.at[0] == '?' || text.at[0] == '-' : span_is_null(text));
}

#endif
