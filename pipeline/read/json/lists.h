/* What a list inside a JSON record holds. `kind` is that of the key which it lies under. */
#ifndef TTT_JSON_LISTS_H
#define TTT_JSON_LISTS_H

#include "pipeline/read/json/tree.h"
#include "pipeline/read/json/words.h"

/* How sure it is that a list of objects holds the game's moves. */
enum { NOT_MOVES, BY_SHORT_VALUES, BY_SQUARES, BY_HISTORY_AND_SQUARES, BY_NAME };
int json_move_score(const JsonNode *list, KeyKind kind);

/*
 * Whether an object is a list under ids. Short ones, as in {"1": ..., "2": ...}, make good column
 * names, so they count only for move objects.
 */
bool json_is_keyed_list(const JsonNode *object, KeyKind kind);

/* Whether it has a name or a reward for each of the two players. */
bool json_is_pair(const JsonNode *list, KeyKind kind);

/*
 * Whether a string holds move objects whose keys the reader of move lists cannot go by. As rows,
 * detection can. Of "index" and "move", either may be the square.
 */
bool json_needs_unquoting(Span text);

/* Whether a record is a row of fields, and not one value: a list that mixes types, or has words. */
bool json_is_row(const JsonNode *list);

/*
 * Whether the key over an item's list names the item's game, as it does for a move. Over whole
 * games it only names their list. `is_id` says that the key looks like an id.
 */
bool json_is_named_by_its_key(const JsonNode *item, bool is_id);

/* Whether the text is a board, or enough legal moves for a whole game. */
bool json_text_is_play(Span text);

#endif
