/* What header words mean: one table of patterns over the vocabulary, matched word by word. */
#ifndef TTT_WORDS_H
#define TTT_WORDS_H

#include "pipeline/map/request.h"

/* What a header may stand for: any Role, or one of these. */
enum {
    NAME_FINAL_BOARD = ROLE_COUNT,
    NAME_X_ROW, /* these six are for two moves a row */
    NAME_X_COL,
    NAME_O_ROW,
    NAME_O_COL,
    NAME_X_MOVE,
    NAME_O_MOVE,

    NAME_X_RESULT, /* as in player1_result or x_reward */
    NAME_O_RESULT,
    NAME_STARTED, /* as in o_started */
    NAME_ACCEPTED,
    NAME_REJECTED,
    NAME_SERIES, /* a run or a round, within which ids may start again */
    NAME_INDEX,
    NAME_OTHER, /* it has a word, such as "time" or "best", that no role has */
    NAME_COUNT,
};

enum { FIT_NONE, FIT_WEAK, FIT_GOOD, FIT_BEST };

/* How well a header fits each meaning. */
typedef struct {
    uint8_t fit[NAME_COUNT];
} Fits;

Fits words_fits(Span header);

/* Whether it fits any meaning but NAME_OTHER. */
bool words_are_known(const Fits *fits);

/* Whether two headers have the same words, whatever their case and separators. */
bool words_same(Span a, Span b);

/* Whether a word of the text is among the choices, which are split by "|". */
bool words_have_any(Span text, const char *choices);

/* Whether two headers are the same, but that one has the word X where the other has O. */
bool words_differ_by_mark(Span for_x, Span for_o);

/* Whether the header is for the mark of `one` and not of `other`, as "a_plays" of "model_a". */
bool words_name_mark_of(Span header, Span one, Span other);

/*
 * Of a column in a series (move_3, c12, top-left): its place, or -1. `stem` is what the series
 * shares.
 */
int64_t words_place(Span header, uint64_t *stem);

#endif
