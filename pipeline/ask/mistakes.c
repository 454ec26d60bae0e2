#include "pipeline/ask/mistakes.h"

#include "ext/rules/board_read.h"

enum { MOST_IN_MEMORY = 100000 };

const Column MISTAKE_COLUMN_LIST[MISTAKE_COLUMNS] = {
    {"board", TEXT_COLUMN}, {"action", 0}, {"best", 0}, {"count", 0}};

static bool has_failed(const Mistakes *mistakes) {
    return mistakes->query.status != SQLITE_OK;
}

static void open_database(Mistakes *mistakes) {
    int status = sqlite3_open("", &mistakes->db);
    if (status == SQLITE_OK)
        status = sqlite3_exec(mistakes->db, SQL_CREATE_BLUNDERS, NULL, NULL, NULL);
    mistakes->query = status == SQLITE_OK ? query_start(mistakes->db, SQL_INSERT_BLUNDER, NO_VALUES)
                                          : (Query){.db = mistakes->db, .status = status};
}

static void store_recent(Mistakes *mistakes) {
    if (!mistakes->db && !has_failed(mistakes))
        open_database(mistakes);
    for (int i = 0; i < mistakes->recent.count && !has_failed(mistakes); i++) {
        PlayedMove move;
        Board board, canonical;
        char text[BOARD_TEXT_SIZE];
        memcpy(&move, dict_key(&mistakes->recent, i).at, sizeof move);
        bitboard_unpack(move.before, &board);
        board_canonical(&board, &canonical);
        board_write(canonical.shape, canonical.cells, text);
        query_restart(&mistakes->query,
                      VALUES(value_string(text), value_int(move.before.turn),
                             value_int(board_canonical_square(&board, move.square)),
                             value_int(*(const int64_t *)dict_value(&mistakes->recent, i))));
        query_next(&mistakes->query);
    }
    dict_clear(&mistakes->recent);
}

void mistakes_add(Mistakes *mistakes, PlayedMove blunder) {
    int64_t *count = dict_put(&mistakes->recent, KEY_OF(blunder));
    if (count)
        ++*count;
    else
        mistakes->query.status = SQLITE_NOMEM;
    if (mistakes->recent.count == MOST_IN_MEMORY)
        store_recent(mistakes);
}

static void start_reading(Mistakes *mistakes) {
    mistakes->is_reading = true;
    if (mistakes->recent.count)
        store_recent(mistakes);
    if (!mistakes->db || has_failed(mistakes))
        return;
    query_free(&mistakes->query);
    mistakes->query = query_start(mistakes->db, SQL_MISTAKES, NO_VALUES);
}

bool mistakes_next(Mistakes *mistakes, MoveJudge *judge, Mistake *mistake) {
    enum { BOARD, MOVER, ACTION, ACTION_COUNT, COUNT, POSITIONS };
    Query *row = &mistakes->query;
    if (!mistakes->is_reading)
        start_reading(mistakes);
    if (!mistakes->db || !query_next(row))
        return false;
    mistake->text = query_span(row, BOARD);
    mistake->mover = (Mark)query_int(row, MOVER);
    mistake->action = (int)query_int(row, ACTION);
    mistake->action_count = query_int(row, ACTION_COUNT);
    mistake->count = query_int(row, COUNT);
    mistakes->positions = query_int(row, POSITIONS);
    bool has_board = board_read(mistake->text, &(Options){0}, &mistake->board, NULL);
    if (has_board)
        mistake->best = judging_best(judge, bitboard_of(&mistake->board, mistake->mover));
    if (!has_board || judge->failed)
        row->status = SQLITE_NOMEM;
    return !has_failed(mistakes);
}

bool mistakes_finish(Mistakes *mistakes, Error *error) {
    bool ok = query_end(&mistakes->query, error);
    sqlite3_close(mistakes->db);
    dict_destroy(&mistakes->recent);
    return ok;
}
