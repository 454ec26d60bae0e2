/* What makes one bug of a model, such as a side or a line; and which of them a game points to. */
#ifndef TTT_DETAIL_H
#define TTT_DETAIL_H

#include "pipeline/ask/causes/played.h"

/* Lines by their direction, as bits. */
enum { ROWS = 1, COLUMNS = 2, FALLING = 4, RISING = 8 };

/* It has no padding, and what it does not use is 0, so it can be a key. */
typedef struct {
    int32_t number; /* a side, a player, or the directions of a family of lines */
    Shape shape;    /* for lines and squares */
    uint8_t count;
    int16_t squares[BOARD_MAX_SIDE]; /* in order */
} Detail;

typedef struct {
    /* Adds each Detail that may explain a faulty game. */
    void (*propose)(const Played *game, Buffer *details);
    void (*write)(const PlayedLog *log, const Detail *detail, Buffer *out); /* or NULL */
} DetailKind;

extern const DetailKind NO_DETAIL, A_SIDE, A_PLAYER, A_LINE, SOME_SQUARES;

/* Counts the lines on a board that the detail of A_LINE stands for. */
int detail_count_lines(const Detail *detail, const Board *board);

/* Whether the board has any other line. */
bool detail_leaves_a_line(const Detail *detail, const Board *board);

/* The side that has all its squares, if any. */
Mark detail_holder(const Detail *detail, const Board *board);

#endif
