/*
 * Turns one JSON record into rows. Nested keys become dotted columns, and a list stays one field,
 * but for the list of move objects: that gives a row a move, each with the game's other fields.
 * An object whose keys are ids counts as a list.
 */
#ifndef TTT_JSON_FLATTEN_H
#define TTT_JSON_FLATTEN_H

#include "pipeline/read/json/columns.h"
#include "pipeline/read/json/tree.h"

typedef struct {
    const JsonNode *node;
    int64_t number; /* that ends its key */
} ListedMove;

typedef struct {
    JsonColumns *columns;
    Record row;            /* the caller sets its line, part and is_ascii */
    bool is_a_game;        /* it has a list of move objects, perhaps an empty one */
    const char *id_column; /* the caller names it */
    bool keeps_lists;      /* the caller may set it, to have a row a record */
    const JsonNode *move_list;
    Buffer moves;  /* its members, in the order of play */
    int next_move; /* among those */
    JsonKey *move_key;
    bool in_move, has_plain_moves, has_board;
    size_t game_bytes;
    Buffer object_lists; /* those of the record that may be its moves */
    Buffer move_columns; /* of int: those that the last move filled */
    JsonTree unquoted;   /* a list of move objects that came inside a string */
    bool has_unquoted;
    Buffer written; /* lists, as text */
    Field fields[RECORD_MAX_FIELDS];
} Flattener;

/* The columns stay the caller's. */
void flattener_init(Flattener *flat, JsonColumns *columns);
void flattener_destroy(Flattener *flat);

/*
 * Makes `row` the record's first row. The nodes must last until its last. `id` is the key that the
 * record lies under, or all zero.
 */
bool flattener_start(Flattener *flat, const JsonNode *record, Span id, Error *error);

/* Whether a record is a row of fields, and not one value: a list that mixes types, or has words. */
bool flattener_is_row(const JsonNode *list);

/* Makes `row` of a list, with a field for each item and no names, as a line of CSV would be. */
bool flattener_spread(Flattener *flat, const JsonNode *list, Error *error);

static inline bool flattener_has_more(const Flattener *flat) {
    return flat->next_move < BUFFER_COUNT(flat->moves, ListedMove);
}

/* While it has more, this makes `row` the next. */
bool flattener_advance(Flattener *flat, Error *error);

#endif
