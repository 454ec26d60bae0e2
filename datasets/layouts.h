/* The ways in which the generator writes a game down. README.md shows each. */
#ifndef TTT_LAYOUTS_H
#define TTT_LAYOUTS_H

#include <stdbool.h>

#include "datasets/bots.h"

typedef struct {
    long place; /* in the log, from 0 */
    long id;
    uint64_t noise; /* seeds random ids and times */
    bool random_id;
    int x, o; /* the players' numbers */
    Played play;
} GeneratedGame;

typedef struct {
    const char *name;
    const char *header, *footer;
    void (*print)(const GeneratedGame *game);
} LogLayout;

/* NULL if there is none of that name. */
const LogLayout *layout_named(const char *name);

/* A row of the layout "plain". `label` is the id, the round and the players. */
void layout_print_plain(const char *label, const Played *game);

#endif
