/* Judged games and their findings: what the audit stage hands on. A batch owns all its text. */
#ifndef TTT_BATCH_H
#define TTT_BATCH_H

#include "ext/audit/verdict.h"
#include "pipeline/base/buffer.h"

/* Everything about a game that takes few values. It has no padding, so it can be a key. */
typedef struct {
    Shape shape;
    uint8_t first;                    /* a Mark */
    bool o_starts;                    /* its rules say first=O */
    uint8_t verdict, claimed, result; /* each a Status */
    uint8_t basis;
    bool has_id; /* the log gives it one */
    bool last_move_is_bad;
    bool is_duplicate;
} Kind;

/* An empty slice stands for NULL. In the text, O's name comes straight after X's. */
typedef struct {
    int64_t line;
    int64_t number; /* its id or place, unless `id` is set */
    Slice id, board, moves, players[2], extra;
    uint64_t hash; /* as in an Entry */
    Kind kind;
} Judged;

enum { NO_GAME = -1 };

typedef struct {
    int64_t line;
    int64_t game; /* counted from 0 through the log, or NO_GAME */
    int ply;
    Code code;
    Slice player, message, raw;
} Finding;

/* A logged move or attempt. A game has these if it was logged a row a move, or is illegal. */
typedef struct {
    int64_t line;
    int32_t game; /* counted from 0 through the batch */
    int32_t ply;
    int16_t action; /* negative if it is no square */
    uint8_t mark;
    bool accepted;
    Slice player; /* empty unless the row names someone other than the player of that mark */
    Slice extra;
} LoggedMove;

typedef struct {
    Buffer games, moves, findings, text;
} Batch;

enum { BATCH_GAMES = 4096, BATCH_MOVES = 16384, BATCH_TEXT = 1 << 20 };

static inline bool batch_is_full(const Batch *batch) {
    return batch->games.len >= BATCH_GAMES * sizeof(Judged) ||
           batch->moves.len >= BATCH_MOVES * sizeof(LoggedMove) || batch->text.len >= BATCH_TEXT;
}

static inline void batch_clear(Batch *batch) {
    batch->games.len = batch->moves.len = batch->findings.len = batch->text.len = 0;
}

static inline void batch_destroy(Batch *batch) {
    buffer_destroy(&batch->games);
    buffer_destroy(&batch->moves);
    buffer_destroy(&batch->findings);
    buffer_destroy(&batch->text);
}

#endif
