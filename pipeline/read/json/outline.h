/*
 * What is known of a list or an object once it has been streamed past, and what that makes it: a
 * game, a move, a table, or games under their ids.
 */
#ifndef TTT_JSON_OUTLINE_H
#define TTT_JSON_OUTLINE_H

#include "pipeline/read/json/words.h"

/* How much an object looks like a game. Its shape tells, where its keys are not known. */
typedef enum {
    RANK_NONE,
    RANK_ANY_OBJECT,
    RANK_HAS_SHORT_LIST, /* values of its own, and a list of objects that could be moves */
    RANK_HAS_RESULT,
    RANK_HAS_PLAY
} Rank;

/* The key that a value lies under. A list's items have the list's `kind`, and nothing else. */
typedef struct {
    KeyKind kind;
    KeyForm form;
    KeyPart part;
} Label;

typedef struct {
    Label label;
    bool is_list, is_top; /* no key leads to the top */
    int64_t members, ids, seats, containers;
    int64_t leaves; /* plain values, at any depth */
    bool has_long;  /* a member is too long for one move or one row of a board */
    bool has_known_key, has_lists;
    bool has_play_text; /* a list of no known name starts with texts that are boards or games */
    uint64_t key_hash;

    /* As a game. These take in the plain objects inside it. */
    bool has_moves, has_board, has_result, has_square, has_short_list;
    Rank own;   /* by its own keys alone */
    int values; /* an object's plain members, or a list's objects of no rank */
    Rank inner; /* the best of the records found inside it */

    struct {                     /* as games under their ids or names */
        int64_t objects;         /* under ids, or with a game's own words in them */
        int64_t alike;           /* objects with the same keys as the first */
        int64_t lists, id_lists; /* a long text under an id counts as both */
        int64_t moves;           /* move objects under ids */
        uint64_t key_hash;
        Rank rank; /* the best of the objects */
        bool lists_have_moves;
    } keyed;

    struct { /* as a table, in which each list or object is a column */
        int64_t columns, length;
        int64_t game_lists; /* columns of no known name that hold long lists, or such texts */
        uint64_t key_hash;
        bool is_uneven, is_indexed, has_values, has_results, has_many_results, has_play,
            has_one_game;
        bool has_names, has_rows;
    } table;
} Outline;

/* Notes a member as it starts. `text` starts with it, and `key` is all zero in a list. */
Label outline_start_member(Outline *outline, Span key, Span text);

/* Notes a member that is a list or an object, once it has ended. */
void outline_end_member(Outline *outline, const Outline *member);

/* Each of these is RANK_NONE if the outline is not that. */
Rank outline_as_table(const Outline *object);
Rank outline_as_keyed_games(const Outline *object);

/* For an object in a list, under the list's kind. A lone object is the whole document. */
bool outline_is_move(const Outline *object, KeyKind list_kind);
Rank outline_as_game(const Outline *object, KeyKind list_kind, bool is_top, bool is_lone);

#endif
