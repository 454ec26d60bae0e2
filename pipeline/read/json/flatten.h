/*
 * Turns one JSON record into rows. Nested keys become dotted columns, and a list stays one field,
 * but for the list of move objects: that gives a row a move, each with the game's other fields.
 */
#ifndef TTT_JSON_FLATTEN_H
#define TTT_JSON_FLATTEN_H

#include "pipeline/read/json/columns.h"
#include "pipeline/read/json/tree.h"

typedef struct {
    JsonColumns *columns;
    Record row;     /* the caller sets its line, part and is_ascii */
    bool is_a_game; /* it has a list of move objects, perhaps an empty one */
    const JsonNode *move_list, *next_move;
    JsonKey *move_key;
    bool in_move, has_plain_moves, has_board;
    size_t game_bytes;
    Buffer object_lists; /* those of the record that may be its moves */
    Buffer move_columns; /* of int: those that the last move filled */
    Buffer written;      /* lists, as text */
    Field fields[RECORD_MAX_FIELDS];
} Flattener;

/* The columns stay the caller's. */
void flattener_init(Flattener *flat, JsonColumns *columns);
void flattener_destroy(Flattener *flat);

/* Makes `row` the record's first row. The nodes must last until its last. */
bool flattener_start(Flattener *flat, const JsonNode *record, Error *error);

/* While `next_move` is set, this makes `row` the next. */
bool flattener_advance(Flattener *flat, Error *error);

#endif
