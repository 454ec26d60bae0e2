/*
 * The parts that read a log with a row a move. Each row becomes a Step, and the Joiner adds it to
 * its OpenGame. If a game's rows lie too far apart for that, Regroup sorts them first.
 */
#ifndef TTT_STEPS_H
#define TTT_STEPS_H

#include <sqlite3.h>

#include "pipeline/map/mapper.h"
#include "pipeline/map/mapping.h"

/* ---- step.c ---- */

/* A row logs at most two moves. Its boards may show one more, which opened the game. */
enum { STEP_LOGGED_MOVES = 2, STEP_MAX_MOVES = 3 };

typedef struct {
    Span id, players[2], first;
    Statement statement;
    Span movers[STEP_LOGGED_MOVES];
    Move moves[STEP_MAX_MOVES];
    int move_count;
    Mark mark; /* the row's own, even if it has no move */
    Done done;
    bool rejected, has_ply, has_before, has_after, has_final;
    int64_t ply;
    Board before, after, final;
} Step;

/* What cannot be read is noted in the row, and the rest is still filled in. */
void step_read(Step *step, Mapping *mapping);

/* Whether the row's board holds at most its own marks, as at the start of a game. */
bool step_board_is_fresh(const Step *step, const Mapping *mapping);

/* ---- open_game.c ---- */

/* A zeroed one is ready for open_game_reset. */
typedef struct {
    Buffer rows, text;
    int64_t place, part;
    int64_t lowest_ply, highest_ply;
    uint64_t hash;
    Slice id, players[2], first, result, first_mover, final_board;
    Shape shape;
    bool has_own_name[2]; /* from a row in which that side moves */
    int row_count, move_count;
    uint8_t first_mark;
    bool has_ply, has_move, has_fresh_board, has_sound_row, has_gaps, is_out_of_order;
} OpenGame;

/* Empties the game for reuse, keeping its memory unless that is much. */
void open_game_reset(OpenGame *game);
void open_game_destroy(OpenGame *game);

bool open_game_add(OpenGame *game, const Step *step, Mapping *mapping, Error *error);

/* Puts its rows in order, and hands it on as an entry. `turns` is room to do that in. */
bool open_game_close(OpenGame *game, Mapping *mapping, Buffer *turns, Error *error);

/* ---- joiner.c ---- */

typedef struct Joiner Joiner;

/* Keeps `most_open` games open. That is 0 if each game's rows are known to come together. */
Joiner *joiner_new(Mapping *mapping, int most_open);
void joiner_free(Joiner *joiner);

/* Takes the mapping's row. These two also fail if they find that a game was split. */
bool joiner_add(Joiner *joiner, Error *error);
bool joiner_finish(Joiner *joiner, Error *error);

Lateness joiner_lateness(const Joiner *joiner);

/* ---- regroup.c ---- */

/* A zeroed one is ready. */
typedef struct {
    sqlite3 *db;
    sqlite3_stmt *statement;
    bool is_sorted;
    Buffer id, packed;
    Record record;
} Regroup;

void regroup_destroy(Regroup *regroup);

/* Copies the row. One with no id goes with the row before it. */
bool regroup_add(Regroup *regroup, Row *row, Error *error);

/*
 * After the last is added: sets `*record` to each in turn, and then to NULL. Games come in the
 * order of their first rows, and a game's rows in the file's. Fails past the limit on interleaved
 * games.
 */
bool regroup_next(Regroup *regroup, const Record **record, Error *error);

#endif
