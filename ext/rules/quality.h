/* What can be said of one legal move. */
#ifndef TTT_QUALITY_H
#define TTT_QUALITY_H

#include <stdbool.h>

typedef struct {
    bool blunder : 1; /* it makes the mover's result worse under perfect play */
    bool could_win : 1, missed_win : 1;
    bool had_to_block : 1, missed_block : 1; /* only where the mover could not win at once */
} Quality;

/* Whether a side could complete a line: on any square, and on the one that is played. */
typedef struct {
    bool anywhere, here;
} WinAtOnce;

static inline Quality quality_of_wins(WinAtOnce own, WinAtOnce other) {
    bool had_to_block = !own.anywhere && other.anywhere;
    return (Quality){.could_win = own.anywhere,
                     .missed_win = own.anywhere && !own.here,
                     .had_to_block = had_to_block,
                     .missed_block = had_to_block && !other.here};
}

#endif
