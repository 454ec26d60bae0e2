#include "pipeline/ask/causes/played.h"

#include <stdlib.h>

#include "ext/rules/board_read.h"

_Static_assert(CODE_COUNT <= 32, "a set of codes must fit an unsigned");

/* Sorts the findings by game, and makes one item of each game's. */
static void merge_faults(Buffer *list) {
    Faults *all = BUFFER_ITEMS(*list, Faults), *last = all;
    if (!list->len)
        return;
    qsort(all, list->len / sizeof *all, sizeof *all, keyed_compare);
    for (const Faults *next = all + 1; next < all + BUFFER_COUNT(*list, Faults); next++) {
        if (next->key != last->key) {
            *++last = *next;
            continue;
        }
        last->codes |= next->codes;
        last->ply = last->ply ? last->ply : next->ply;
        last->offender = last->offender >= 0 ? last->offender : next->offender;
        last->done_line = last->done_line ? last->done_line : next->done_line;
    }
    list->len = (size_t)(last + 1 - all) * sizeof *all;
}

static bool read_faults(PlayedLog *log, unsigned codes, Error *error) {
    enum { KEY, CODE, PLY, LINE, PLAYER };
    Query rows = query_start(log->db, SQL_FAULTS_OF_LOG, VALUES(value_int(log->id)));
    while (query_next(&rows)) {
        Code code = code_of_name(query_span(&rows, CODE));
        Span player = query_span(&rows, PLAYER);
        Faults faults = {query_int(&rows, KEY), CODE_BIT(code), (int)query_int(&rows, PLY),
                         player.len ? dict_add(&log->players, player) : -1,
                         code == CODE_WRONG_DONE ? query_int(&rows, LINE) : 0};
        if (codes & faults.codes)
            buffer_add(&log->faults, &faults, sizeof faults);
    }
    merge_faults(&log->faults);
    return query_end(&rows, error);
}

static bool read_kinds(PlayedLog *log, Error *error) {
    enum { ID, FIRST, RULES, VERDICT, CLAIMED, LAST_IS_BAD };
    Query rows = query_start(log->db, SQL_KINDS_OF_LOG, VALUES(value_int(log->id)));
    while (query_next(&rows)) {
        int64_t id = query_int(&rows, ID);
        GameKind *kind = dict_put(&log->kinds, KEY_OF(id));
        kind->first = (Mark)status_of_name(query_string(&rows, FIRST));
        kind->verdict = status_of_name(query_string(&rows, VERDICT));
        kind->claimed = status_of_name(query_string(&rows, CLAIMED));
        kind->last_move_is_bad = query_int(&rows, LAST_IS_BAD);
        options_read(query_span(&rows, RULES), &kind->options, NULL);
        options_shape(&kind->options, &kind->options.shape, NULL);
    }
    return query_end(&rows, error);
}

static bool read_names(PlayedLog *log, Error *error) {
    Query rows = query_start(log->db, SQL_PLAYERS_OF_LOG, VALUES(value_int(log->id)));
    while (query_next(&rows)) {
        int64_t id = query_int(&rows, 0);
        *(int *)dict_put(&log->names, KEY_OF(id)) = dict_add(&log->players, query_span(&rows, 1));
    }
    return query_end(&rows, error);
}

static bool has_role(const PlayedLog *log, const char *role) {
    for (FlagItem flag = {0}; flags_next(&log->style.flags, &flag);)
        if (strcmp(flag.name, "map") == 0 && span_starts(span_of(flag.value), role))
            return true;
    return false;
}

bool played_start(PlayedLog *log, unsigned codes, Error *error) {
    log->players = DICT_OF(int64_t);
    log->kinds = DICT_OF(GameKind);
    log->names = DICT_OF(int);
    log->has_done = has_role(log, "done=");
    log->has_both_boards = has_role(log, "before=") && has_role(log, "after=");
    log->games = query_start(log->db, SQL_GAMES_FROM, NO_VALUES);
    if (log->has_packed_moves)
        log->moves = query_start(log->db, SQL_PACKED_MOVES_OF_GAME, NO_VALUES);
    return read_faults(log, codes, error) && read_kinds(log, error) && read_names(log, error);
}

bool played_end(PlayedLog *log, Error *error) {
    flags_destroy(&log->style.flags);
    buffer_destroy(&log->faults);
    dict_destroy(&log->players);
    dict_destroy(&log->kinds);
    dict_destroy(&log->names);
    bool ok = query_end(&log->moves, error);
    return query_end(&log->games, error) && ok;
}

static int number_in(Span digits) {
    int number = 0;
    for (size_t i = 0; i < digits.len && i < 4; i++)
        number = 10 * number + digits.at[i] - '0';
    return number;
}

static void add_move(Played *game, int square, Mark mark) {
    if (game->count == MOVE_LIST_MAX)
        return;
    bool is_on_board = square >= 0 && square < shape_cells(game->board.shape);
    game->squares[game->count] = (int16_t)(is_on_board ? square : -1);
    game->marks[game->count++] = (uint8_t)mark;
}

/* The moves are in standard form, and all but a bad last one are legal. */
static void replay(Played *game, Span moves, bool last_is_bad) {
    Mark mover = game->starter;
    for (size_t at = 0, end = 0; at < moves.len; at = ++end, mover = mark_other(mover)) {
        while (end < moves.len && moves.at[end] != ' ')
            end++;
        add_move(game, number_in((Span){moves.at + at, end - at}), mover);
    }
    for (game->legal = 0; game->legal < game->count - last_is_bad; game->legal++) {
        if (game->squares[game->legal] < 0)
            break;
        game->board.cells[game->squares[game->legal]] = game->marks[game->legal];
    }
}

/* sql/schema.sql describes the rows. */
static void read_all_moves(PlayedLog *log, Played *game) {
    enum { MARKS, ACTIONS, LAST_LINE };
    query_restart(&log->moves, VALUES(value_int(game->faults.key)));
    for (int row = 0; query_next(&log->moves); row++) {
        Span marks = query_span(&log->moves, MARKS), actions = query_span(&log->moves, ACTIONS);
        size_t width = marks.len ? actions.len / marks.len : 0;
        game->count = row ? game->count : 0;
        game->last_line = query_int(&log->moves, LAST_LINE);
        for (size_t i = 0; i < marks.len; i++)
            if (marks.at[i] < 'a')
                add_move(game, number_in((Span){actions.at + i * width, width}) - 1,
                         mark_of_letter(marks.at[i]));
    }
}

static int player_of(const PlayedLog *log, int64_t name) {
    int number = dict_find(&log->names, KEY_OF(name));
    return number < 0 ? -1 : *(const int *)dict_value(&log->names, number);
}

static void read_row(PlayedLog *log, Played *game, const GameKind *kind) {
    enum { MOVES = 1, BOARD, X, O };
    Shape shape = kind->options.shape;
    game->players[0] = player_of(log, query_int(&log->games, X));
    game->players[1] = player_of(log, query_int(&log->games, O));
    game->starter = kind->options.first == FIRST_O ? MARK_O : MARK_X;
    game->verdict = game->ending = kind->verdict;
    game->claimed = kind->claimed;
    game->count = 0;
    board_clear(&game->board, shape);
    replay(game, query_span(&log->games, MOVES), kind->last_move_is_bad);
    game->sides_are_known = kind->first || !game->count;
    bool is_replayed = game->count && !played_has(game, CODE_BIT(CODE_BOARD_MISMATCH));
    if (is_replayed ||
        !board_read(query_span(&log->games, BOARD), &(Options){0}, &game->logged, NULL) ||
        !shape_equal(game->logged.shape, shape))
        board_set(&game->logged, shape, game->board.cells);
    if (!game->count && !played_has(game, CODE_BIT(CODE_BOARD_MISMATCH)))
        board_set(&game->board, shape, game->logged.cells);
    if (game->legal && played_has(game, CODE_BIT(FAULT_AFTER_END))) {
        Mark last = game->marks[game->legal - 1];
        bool has_won = referee_makes_line(&game->board, game->squares[game->legal - 1], last);
        game->ending = has_won ? (Status)last : STATUS_DRAW;
    }
    bool may_have_more = played_has(game, CODE_BIT(FAULT_AFTER_END) | CODE_BIT(CODE_WRONG_DONE) |
                                              CODE_BIT(CODE_BOARD_MISMATCH));
    game->has_all_moves = may_have_more ? log->has_packed_moves : game->verdict != STATUS_ILLEGAL;
    if (may_have_more && log->has_packed_moves)
        read_all_moves(log, game);
}

static Played *hold(PlayedLog *log, int64_t key) {
    enum { WIDEST_GAP = 8 }; /* to step over a few rows is quicker than to seek */
    Played *game = &log->held[key % COUNT_OF(log->held)];
    if (key < log->first_game || key >= log->end)
        return NULL;
    if (game->faults.key == key)
        return game;
    if (!log->next || key < log->next || key > log->next + WIDEST_GAP)
        query_restart(&log->games, VALUES(value_int(log->next = key)));
    for (; log->next <= key; log->next++)
        if (!query_next(&log->games))
            return NULL;
    int64_t kind = query_int(&log->games, 0);
    int number = dict_find(&log->kinds, KEY_OF(kind));
    if (number < 0)
        return NULL;
    const Faults *faults = keyed_find(&log->faults, sizeof *faults, key, &(int){0});
    game->faults = faults ? *faults : (Faults){key, .offender = -1};
    game->place = faults ? (int)(faults - BUFFER_ITEMS(log->faults, Faults)) : -1;
    game->log = log;
    read_row(log, game, dict_value(&log->kinds, number));
    return game;
}

const Played *played_game(PlayedLog *log, int64_t key) {
    const Played *before = hold(log, key - 1);
    Played *game = hold(log, key);
    const Played *after = hold(log, key + 1);
    if (game) {
        game->before = before;
        game->after = after;
    }
    return game;
}
