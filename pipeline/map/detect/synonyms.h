/* What header words mean: one table of general synonyms, matched word by word. */
#ifndef TTT_SYNONYMS_H
#define TTT_SYNONYMS_H

#include "pipeline/map/request.h"

/* What a header may stand for: any Role, or one of these. */
enum {
    NAME_FINAL_BOARD = ROLE_COUNT,
    NAME_X_ROW,
    NAME_X_COL,
    NAME_O_ROW,
    NAME_O_COL,
    NAME_X_MOVE,
    NAME_O_MOVE, /* two moves a row */
    NAME_ACROSS,
    NAME_DOWN,      /* x and y as coordinates */
    NAME_SEAT_MARK, /* the mark of player 1, who is then not always X */
    NAME_COLOUR,    /* white starts at chess, and black at gomoku */
    NAME_INDEX,
    NAME_COUNT,
};

enum { FIT_NONE, FIT_WEAK, FIT_GOOD, FIT_BEST };

/* How well a header fits each meaning. */
typedef struct {
    uint8_t fit[NAME_COUNT];
} Meanings;

Meanings synonyms_of(Span header);

/* Whether two headers have the same words, whatever their case and separators. */
bool synonyms_same_words(Span a, Span b);

/* Of a column in a series (move_3, c12, top-left): its place, or -1. `stem` is what the series
 * shares. */
int64_t synonyms_place(Span header, uint64_t *stem);

#endif
