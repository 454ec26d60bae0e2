/* What the parts of the map stage share while they read one log. */
#ifndef TTT_MAPPING_H
#define TTT_MAPPING_H

#include "pipeline/map/claim.h"

/* The columns that no role takes (extra.c). A zeroed one is ready. What its functions return lasts
 * until the same one is called again. */
typedef struct {
    Buffer columns, keys; /* those columns, and their keys as JSON */
    int columns_seen;
    bool has_gaps; /* the last row lacked one of them altogether */
    Buffer of_row, of_game, scratch;
} Extras;

void extras_destroy(Extras *extras);

/* Empty if the row has no such column. */
Span extras_of_row(Extras *extras, Row *row);

/* Sets the entry's object from its turns'. Where some have gaps, each key keeps its last value. */
void extras_finish_entry(Extras *extras, Row *row, Entry *entry, bool has_gaps);

typedef struct {
    Row row;
    ClaimReader claims;
    Extras extras;
    bool is_trial;            /* so extras and hashes are not wanted */
    bool has_play, has_moves; /* of the reading */
    bool has_boards;          /* before or after each move */
    bool o_seldom_starts;
    int64_t places; /* the games so far */
    EntrySink sink;
    void *context;
} Mapping;

/* Room to read a row that is a whole game (whole_game.c), used again for each row. Its `entry` and
 * `turn` must start zeroed. */
typedef struct {
    Entry entry;
    Turn turn;
    Board board;
    MoveList list, sides[2];
} WholeGame;

/* Reads the mapping's row, and hands the game on. */
bool whole_game_map(WholeGame *game, Mapping *mapping, Error *error);

#endif
