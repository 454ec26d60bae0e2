#include "ext/game_aggregate.h"

#include <stdlib.h>

#include "ext/rules/move_list.h"

typedef struct {
    int64_t ply;
    char *text; /* from sqlite3_malloc */
    size_t len;
} NumberedMove;

/* One group's rows. SQLite hands it over zeroed, and frees it after game_aggregate_final. */
typedef struct {
    NumberedMove *moves;
    size_t count, capacity;
    char *options_text; /* NULL until the first row */
    size_t options_len;
    Options options;
    Shape shape;
    bool no_result; /* a row raised an error, or had a move and no ply */
} LoggedGame;

static char *copy_of(const Call *call, Span text) {
    char *copy = sqlite3_malloc64(text.len + 1);
    if (copy)
        memcpy(copy, text.at, text.len);
    else
        sqlite3_result_error_nomem(call->context);
    return copy;
}

static bool take_game_options(const Call *call, LoggedGame *game) {
    Span text = span_of("");
    Why why;
    if (call->count > 2 && !call_text(call, 2, &text))
        return false;
    if (game->options_text) {
        Span first = {game->options_text, game->options_len};
        if (span_equal(text, first))
            return true;
        why_not(&why, "the rows of one game must have the same options, not '%s' and '%s'",
                span_excerpt(first).text, span_excerpt(text).text);
    } else if (options_read(text, &game->options, &why) &&
               options_shape(&game->options, &game->shape, &why)) {
        game->options_text = copy_of(call, text);
        game->options_len = text.len;
        return game->options_text != NULL;
    }
    call_raise(call, "%s", why.text);
    return false;
}

/* Text is read as a number, since that is how the shell's .import stores a ply. */
static bool read_ply(const Call *call, int64_t *ply) {
    Span text;
    if (sqlite3_value_type(call->values[0]) == SQLITE_INTEGER) {
        *ply = sqlite3_value_int64(call->values[0]);
        return true;
    }
    if (!call_text(call, 0, &text))
        return false;
    if (span_whole(span_trim(text), ply) && *ply > -SPAN_HUGE && *ply < SPAN_HUGE)
        return true;
    call_raise(call, "the ply must be a whole number, not '%s'", span_excerpt(text).text);
    return false;
}

static bool add_logged_move(const Call *call, LoggedGame *game) {
    int64_t ply = 0;
    Span text;
    if (!read_ply(call, &ply) || !call_text(call, 1, &text))
        return false;
    if (game->count == game->capacity) {
        size_t capacity = game->capacity ? 2 * game->capacity : CLASSIC_CELLS;
        NumberedMove *moves = sqlite3_realloc64(game->moves, capacity * sizeof *moves);
        if (!moves) {
            sqlite3_result_error_nomem(call->context);
            return false;
        }
        game->moves = moves;
        game->capacity = capacity;
    }
    text = span_trim(text);
    char *copy = copy_of(call, text);
    if (copy)
        game->moves[game->count++] = (NumberedMove){ply, copy, text.len};
    return copy != NULL;
}

void game_aggregate_step(sqlite3_context *context, int argc, sqlite3_value **argv) {
    Call call = {.context = context, .name = "ttt_game", .count = argc, .values = argv};
    LoggedGame *game = sqlite3_aggregate_context(context, sizeof *game);
    if (!game)
        sqlite3_result_error_nomem(context);
    else if (!take_game_options(&call, game))
        game->no_result = true;
    else if (sqlite3_value_type(argv[1]) != SQLITE_NULL)
        game->no_result |=
            sqlite3_value_type(argv[0]) == SQLITE_NULL || !add_logged_move(&call, game);
}

static int compare_plies(const void *a, const void *b) {
    int64_t first = ((const NumberedMove *)a)->ply, second = ((const NumberedMove *)b)->ply;
    return (first > second) - (first < second);
}

static Span logged_text(const LoggedGame *game, int i) {
    return (Span){game->moves[i].text, game->moves[i].len};
}

/*
 * The standard form has no marks or names. If the log's agree with the turns that it implies, they
 * are dropped. Otherwise every move gets its mover's mark, so that the referee sees the same game.
 */
static void settle_movers(MoveList *list, const LoggedGame *logged) {
    Game game;
    game_start(&game, logged->shape, logged->options.first);
    Mark implied = game.turn;
    if (game.either_starts)
        game.turn = game.starter = game_mover(&game, list->moves[0]);
    bool all_implied = true;
    for (Move *move = list->moves; move < list->moves + list->count; move++) {
        bool third_player = move->seat == SEAT_STRANGER && !move->mark;
        move->mark = (uint8_t)(third_player ? mark_other(game.turn) : game_mover(&game, *move));
        all_implied &= move->mark == implied;
        implied = mark_other(implied);
        game.turn = mark_other(game.turn);
    }
    for (int i = 0; i < list->count && all_implied; i++)
        list->moves[i].mark = MARK_NONE;
}

/* A bad move is written as it was logged if `verbatim`, and otherwise as "?" or -1. */
static char *write_moves(const LoggedGame *game, const MoveList *list, bool verbatim) {
    sqlite3_str *out = sqlite3_str_new(NULL);
    for (int i = 0; i < list->count; i++) {
        Move move = list->moves[i];
        Span text = logged_text(game, i);
        int64_t number = 0;
        sqlite3_str_appendall(out, i ? " " : "");
        if (move.mark && move.action >= 0)
            sqlite3_str_appendf(out, "%c:", mark_letter(move.mark));
        if (move.action >= 0)
            sqlite3_str_appendf(out, "%d", move.action);
        else if (!verbatim || !text.len)
            sqlite3_str_appendall(out, move.action == ACTION_OFF_BOARD ? "-1" : "?");
        else if (span_whole(text, &number))
            sqlite3_str_appendf(out, "%lld", (sqlite3_int64)number - game->options.base);
        else
            sqlite3_str_appendall(out, span_excerpt(text).text);
    }
    return sqlite3_str_finish(out);
}

/* Within a list, a bad move could pass for good ones: "408" and "4 0 8" are three moves there. */
static bool reads_back(const char *text, Shape shape, const MoveList *list) {
    MoveList again;
    move_list_read(span_of(text), shape, &(Options){0}, SPELLING_ANY, &again);
    bool same = again.count == list->count;
    for (int i = 0; i < list->count && same; i++)
        same = again.moves[i].action == list->moves[i].action;
    return same;
}

static void result_game(const Call *call, LoggedGame *game) {
    qsort(game->moves, game->count, sizeof *game->moves, compare_plies);
    for (size_t i = 1; i < game->count; i++)
        if (game->moves[i].ply == game->moves[i - 1].ply) {
            call_raise(call,
                       "ply %lld is given twice. GROUP BY all the columns that tell games apart, "
                       "and leave out refused attempts",
                       (sqlite3_int64)game->moves[i].ply);
            return;
        }
    MoveList list;
    move_list_clear(&list);
    for (int i = 0; i < MOVE_LIST_MAX && (size_t)i < game->count; i++)
        move_list_add(&list, logged_text(game, i), game->shape, &game->options);
    move_list_finish(&list);
    settle_movers(&list, game);
    char *text = write_moves(game, &list, true);
    if (text && !reads_back(text, game->shape, &list)) {
        sqlite3_free(text);
        text = write_moves(game, &list, false);
    }
    if (text)
        sqlite3_result_text(call->context, text, -1, sqlite3_free);
    else
        sqlite3_result_error_nomem(call->context);
}

void game_aggregate_final(sqlite3_context *context) {
    LoggedGame *game = sqlite3_aggregate_context(context, 0);
    if (!game)
        return;
    if (game->count && !game->no_result)
        result_game(&(Call){.context = context, .name = "ttt_game"}, game);
    for (size_t i = 0; i < game->count; i++)
        sqlite3_free(game->moves[i].text);
    sqlite3_free(game->moves);
    sqlite3_free(game->options_text);
}
