#include "pipeline/ask/roles.h"

#include <stdlib.h>

#include "ext/rules/board_read.h"
#include "ext/rules/game.h"
#include "ext/rules/move_list.h"

LogStyle roles_read_style(const char *options) {
    LogStyle style = {.delimiter = ','};
    flags_read_shell(&style.flags, options);
    for (FlagItem flag = {0}; flags_next(&style.flags, &flag);) {
        Span name = span_of(flag.name), value = span_of(flag.value);
        if (span_is_any(name, "base|order|origin"))
            options_set(&style.options, name, value, NULL);
        if (span_is(name, "delimiter"))
            style.delimiter = flag.value[0];
        style.in_pairs |= span_is(name, "map")
                              ? value.len > 4 && span_starts(value, "row=")
                              : span_is_any(name, "spelling|digits") && span_starts(value, "pair");
    }
    return style;
}

static int logged_row(const Options *options, Shape shape, int square) {
    return options->from_bottom ? shape.rows - 1 - square / shape.cols : square / shape.cols;
}

void roles_write_square(const LogStyle *style, Shape shape, int square, Buffer *out) {
    const Options *options = &style->options;
    int row = logged_row(options, shape, square), col = square % shape.cols, base = options->base;
    int major = options->cols_first ? col : row, minor = options->cols_first ? row : col;
    if (style->in_pairs)
        buffer_printf(out, "%d,%d", major + base, minor + base);
    else
        buffer_printf(out, "%d",
                      major * (options->cols_first ? shape.rows : shape.cols) + minor + base);
}

static Shape shape_of(const RoleValue *value) {
    return value->game->kind->options.shape;
}

/* A run of moves or cells is taken to be as long as the board is large. */
static int place_of(const RoleValue *value) {
    return value->at.place < 0 ? shape_cells(shape_of(value)) - 1 : value->at.place;
}

static void write_id(const RoleValue *value, Buffer *out) {
    Span id = value->game->id;
    for (int i = 0; i < value->at.place; i++)
        span_take(&id, '/');
    buffer_add_span(out, value->at.place < value->at.of - 1 ? span_take(&id, '/') : id);
}

/* The mover, or the side that the role's name starts with, if any. */
static Mark side_of(const RoleValue *value) {
    return value->turn ? value->turn->mark : mark_of_letter(value->at.role->name[0]);
}

static void write_name(const RoleValue *value, Buffer *out) {
    int player = side_of(value) ? value->game->players[side_of(value) - MARK_X] : -1;
    if (player >= 0)
        buffer_add_span(out, dict_key(&value->league->players, player));
}

static void write_mark(const RoleValue *value, Buffer *out) {
    Mark mark = value->turn ? value->turn->mark : value->game->kind->first;
    buffer_add(out, &(char){mark_letter(mark)}, mark != MARK_NONE);
}

static void write_shape(const RoleValue *value, Buffer *out) {
    buffer_add_text(out, value->game->kind->shape);
}

static void write_claim(const RoleValue *value, Buffer *out) {
    buffer_add_span(out, span_of(status_name(value->game->kind->claimed)));
}

static void write_whether_claimed(const RoleValue *value, Buffer *out) {
    Status own = side_of(value) ? (Status)side_of(value) : STATUS_DRAW;
    buffer_add_text(out, value->game->kind->claimed == own ? "true" : "false");
}

static void read_moves(const RoleValue *value, MoveList *list) {
    move_list_read(value->game->moves, shape_of(value), &(Options){0}, SPELLING_ACTIONS, list);
}

/* All the moves, or one side's; of which a column of a run has one. */
static void write_moves(const RoleValue *value, Buffer *out) {
    MoveList list;
    read_moves(value, &list);
    Mark side = side_of(value);
    for (int i = side && side != value->game->kind->first, n = 0; i < list.count;
         i += side ? 2 : 1, n++)
        if (value->at.of == 1 || n == place_of(value)) {
            buffer_add(out, " ", out->len > 0);
            roles_write_square(value->style, shape_of(value), list.moves[i].action, out);
        }
}

/* In standard form; of which a column of a run has one cell. */
static void write_cells(const RoleValue *value, const Board *board, bool is_whole, Buffer *out) {
    char text[BOARD_TEXT_SIZE];
    int place = place_of(value);
    if (is_whole)
        buffer_add(out, text, board_write(board->shape, board->cells, text));
    else if (place < shape_cells(board->shape) && board->cells[place])
        buffer_add_char(out, mark_letter(board->cells[place]));
}

static void write_last_board(const RoleValue *value, Buffer *out) {
    Board board;
    if (board_read(value->game->board, &(Options){0}, &board, NULL))
        write_cells(value, &board, value->at.of == 1, out);
}

/*
 * The board before a turn, after it or after the reply; or after the move that its column is for.
 */
static void write_board_in_play(const RoleValue *value, Buffer *out) {
    const LoggedTurn *turn = value->turn;
    Span role = span_of(value->at.role->name);
    int made = span_is(role, "reply") ? 2 : span_is(role, "after");
    int plies = turn ? turn->ply - 1 + (turn->was_refused ? 0 : made) : place_of(value) + 1;
    MoveList list;
    Game game;
    read_moves(value, &list);
    game_start(&game, shape_of(value), value->game->kind->options.first);
    game_play(&game, list.moves, plies < list.count ? plies : list.count, &(Fault){0});
    if (turn || plies <= list.count)
        write_cells(value, &game.board, !turn || value->at.of == 1, out);
}

static void write_ply(const RoleValue *value, Buffer *out) {
    buffer_printf(out, "%d", value->turn->ply);
}

/* Where a row has two moves, the first column has the odd ones. */
static void write_move(const RoleValue *value, Buffer *out) {
    const Options *options = &value->style->options;
    int square = value->turn->square;
    char role = value->at.role->name[0];
    if (square < 0 || (value->at.of > 1 && value->at.place == value->turn->ply % 2))
        return;
    if (role == 'm')
        roles_write_square(value->style, shape_of(value), square, out);
    else
        buffer_printf(out, "%d",
                      options->base + (role == 'r' ? logged_row(options, shape_of(value), square)
                                                   : square % shape_of(value).cols));
}

static void write_whether_accepted(const RoleValue *value, Buffer *out) {
    buffer_add_text(out, value->turn->was_refused ? "false" : "true");
}

enum { BUILT_IN_ROLES = 3 };

static const ColumnRole ROLES[] = {
    {"first", false, "X|O", write_mark},
    {"mark", true, "X|O", write_mark},
    {"shape", false, NULL, write_shape},
    {"game", false, NULL, write_id},
    {"x", false, NULL, write_name},
    {"o", false, NULL, write_name},
    {"player", true, NULL, write_name},
    {"result", false, "X|O|D", write_claim},
    {"draw", false, "true|false", write_whether_claimed},
    {"x_won", false, "true|false", write_whether_claimed},
    {"o_won", false, "true|false", write_whether_claimed},
    {"moves", false, NULL, write_moves},
    {"x_moves", false, NULL, write_moves},
    {"o_moves", false, NULL, write_moves},
    {"board", false, NULL, write_last_board},
    {"boards", false, NULL, write_board_in_play},
    {"before", true, NULL, write_board_in_play},
    {"after", true, NULL, write_board_in_play},
    {"reply", true, NULL, write_board_in_play},
    {"ply", true, NULL, write_ply},
    {"move", true, NULL, write_move},
    {"row", true, NULL, write_move},
    {"col", true, NULL, write_move},
    {"accepted", true, "true|false", write_whether_accepted},
    {"keeper", false, NULL, NULL},
    {"opponent", false, NULL, NULL},
    {"side", false, NULL, NULL},
};

static const ColumnRole *role_named(Span name, int among) {
    for (int i = 0; i < among; i++)
        if (span_equal(name, span_of(ROLES[i].name)))
            return &ROLES[i];
    return NULL;
}

const ColumnRole *roles_built_in(Span name) {
    return role_named(name, BUILT_IN_ROLES);
}

/* The role that a flag gives, or NULL, and its columns. */
static const ColumnRole *role_of_flag(FlagItem flag, Span *columns) {
    Span value = span_of(flag.value), left = span_take(&value, '=');
    bool is_map = strcmp(flag.name, "map") == 0;
    *columns = is_map ? value : left;
    if (is_map || (strcmp(flag.name, "accepted") == 0 && span_has(span_of(flag.value), '=')))
        return role_named(is_map ? left : span_of(flag.name), COUNT_OF(ROLES));
    return NULL;
}

/* Takes the number off the end of a name such as move7. It is -1 if there is none. */
static int64_t take_number(Span *name) {
    Span digits = span_after(*name, name->len);
    int64_t number = -1;
    for (; name->len && digits.len < 6 && is_digit(name->at[name->len - 1]); name->len--)
        digits = (Span){digits.at - 1, digits.len + 1};
    return span_whole(digits, &number) ? number : -1;
}

/* The header is not stored, so the columns inside a run are known only if they are numbered. */
static bool find_in_run(Span run, Span column, RolePlace *at) {
    const char *dots = memmem(run.at, run.len, "..", 2);
    Span first = dots ? span_between(run.at, dots) : run,
         last = dots ? span_after(run, first.len + 2) : run;
    bool is_first = span_equal(column, first), is_last = span_equal(column, last);
    int64_t from = take_number(&first), to = take_number(&last), own = take_number(&column);
    bool is_numbered = from >= 0 && to >= 0 && span_equal(first, last);
    bool is_inside =
        is_numbered && own >= 0 && span_equal(column, first) && (own - from) * (to - own) >= 0;
    if (is_inside || is_first || is_last)
        at->place = is_inside ? at->of + (int)llabs(own - from) : is_first ? at->of : -1;
    at->of += is_numbered ? (int)llabs(to - from) + 1 : dots ? 2 : 1;
    return is_inside || is_first || is_last;
}

RolePlace roles_find(const LogStyle *style, Span column) {
    for (FlagItem flag = {0}; flags_next(&style->flags, &flag);) {
        Span runs;
        RolePlace at = {.role = role_of_flag(flag, &runs)};
        bool is_found = false;
        while (at.role && runs.len)
            is_found |= find_in_run(span_take(&runs, '+'), column, &at);
        at.is_name = at.of == 1 && at.role && at.role->write == write_name;
        if (is_found)
            return at;
    }
    return (RolePlace){0};
}

void roles_list(const LogStyle *style, Dict *names) {
    for (FlagItem flag = {0}; flags_next(&style->flags, &flag);) {
        Span runs;
        for (bool has_role = role_of_flag(flag, &runs); has_role && runs.len;)
            dict_add(names, span_take(&runs, '+'));
    }
}
