#include "pipeline/map/whole_game.h"

#include "ext/rules/game.h"
#include "pipeline/base/text.h"
#include "pipeline/map/claim.h"

void whole_game_destroy(WholeGame *game) {
    buffer_destroy(&game->seat_names[0]);
    buffer_destroy(&game->seat_names[1]);
}

/* Unused columns may be filled to the last with the number before the first square: -1, or 0. */
static bool is_filler(Span text, int base) {
    int64_t number = 0;
    return span_whole(text, &number) && (number == -1 || number == base - 1);
}

static void read_list(const Row *row, Role role, Shape shape, MoveList *list) {
    const Reading *reading = row->reading;
    const Columns *columns = &reading->roles[role];
    int count = columns->count;
    Span text = row_text(row, role);
    if (count == 1 && !row_is_unplayed(text)) {
        move_list_read(text, shape, &reading->options, reading->spelling, list);
        return;
    }
    while (count > 1 &&
           is_filler(record_text(row->record, columns->at[count - 1]), reading->options.base))
        count--;
    while (count && row_is_unplayed(record_text(row->record, columns->at[count - 1])))
        count--;
    move_list_clear(list);
    for (int i = 0; i < count; i++)
        move_list_add(list, record_text(row->record, columns->at[i]), shape, &reading->options);
    move_list_finish(list);
}

static void interleave(WholeGame *game, Mark starter) {
    MoveList *list = &game->list;
    move_list_clear(list);
    for (int i = 0; i < 2 * MOVE_LIST_MAX && list->count < MOVE_LIST_MAX; i++) {
        Mark mark = i % 2 ? mark_other(starter) : starter;
        const MoveList *side = &game->sides[mark - 1];
        if (i / 2 < side->count)
            list->moves[list->count++] =
                (Move){.action = side->moves[i / 2].action, .mark = (uint8_t)mark};
        else if (i / 2 >= game->sides[mark_other(mark) - 1].count)
            break;
    }
    list->unreadable = game->sides[!game->sides[0].unreadable.at].unreadable;
}

static bool is_legal_from(WholeGame *game, Mark starter) {
    Game replay;
    Fault fault;
    interleave(game, starter);
    game_start(&replay, game->entry.shape, first_of(starter));
    game_play(&replay, game->list.moves, game->list.count, &fault);
    return !fault;
}

static void read_sides(WholeGame *game, const Row *row) {
    read_list(row, ROLE_X_MOVES, game->entry.shape, &game->sides[0]);
    read_list(row, ROLE_O_MOVES, game->entry.shape, &game->sides[1]);
    int x_lead = game->sides[0].count - game->sides[1].count;
    Mark starter = x_lead < 0 || (!x_lead && game->entry.first == FIRST_O) ? MARK_O : MARK_X;
    if (!x_lead && game->entry.first == FIRST_ANY && !is_legal_from(game, MARK_X) &&
        is_legal_from(game, MARK_O))
        starter = MARK_O;
    interleave(game, starter);
}

/* Names in the move list: the players, or the key to each move's mark if the players are known. */
static void read_seats(WholeGame *game) {
    Entry *entry = &game->entry;
    Mark marks[2] = {MARK_NONE, MARK_NONE};
    for (int seat = 0; seat < 2; seat++) {
        game->seat_names[seat].len = 0;
        text_add_name(&game->seat_names[seat], game->list.seats[seat]);
        Span name = entry->seats[seat] = buffer_span(&game->seat_names[seat]);
        bool x = span_equal(name, entry->players[0]), o = span_equal(name, entry->players[1]);
        if (name.len && x != o)
            marks[seat] = x ? MARK_X : MARK_O;
    }
    for (Move *move = game->list.moves; move < game->list.moves + game->list.count; move++)
        if (!move->mark && (move->seat == SEAT_FIRST || move->seat == SEAT_SECOND))
            move->mark = (uint8_t)marks[move->seat - SEAT_FIRST];
}

static void read_play(WholeGame *game, Row *row) {
    Entry *entry = &game->entry;
    bool has_board = row_board(row, ROLE_BOARD, &row->reading->options, &game->board);
    entry->shape = has_board ? game->board.shape : row->reading->shape;
    if (reading_has(row->reading, ROLE_X_MOVES))
        read_sides(game, row);
    else
        read_list(row, ROLE_MOVES, entry->shape, &game->list);
    entry->seats[0] = entry->seats[1] = (Span){0};
    if (game->list.seats[0].len)
        read_seats(game);
    game->turn = (Turn){.line = row->record->line,
                        .raw = row->record->raw,
                        .after = has_board ? game->board.cells : NULL,
                        .moves = game->list.moves,
                        .move_count = game->list.count,
                        .standard = game->list.standard};
}

static void refuse_if_move_unreadable(const MoveList *list, Row *row) {
    for (int i = 0; i < list->count; i++)
        if (list->moves[i].action == ACTION_UNREADABLE)
            row_refuse(row, "move %d, '%s', cannot be read; correct it", i + 1,
                       span_excerpt(list->unreadable).text);
}

bool whole_game_read(WholeGame *game, Row *row, Error *error) {
    const Reading *reading = row->reading;
    Entry *entry = &game->entry;
    entry->turns = &game->turn;
    entry->turn_count = 1;
    entry->has_play = reading_has_play(reading);
    entry->base = reading->options.base;
    entry->id = row_id(row);
    entry->players[0] = row_name(row, ROLE_X);
    entry->players[1] = row_name(row, ROLE_O);
    if (!row_read_first(row_name(row, ROLE_FIRST), reading, entry))
        row_refuse(row, "'%s' does not say who moved first; write X, O or a player's name",
                   span_excerpt(row_text(row, ROLE_FIRST)).text);
    read_play(game, row);
    entry->claim_text = row_text(row, ROLE_RESULT);
    entry->claim = claim_read(entry->claim_text, reading, entry, &row->scratch);
    bool ragged = row->record->count != reading->width;
    bool may_have_shifted =
        ragged && (!entry->has_play || record_text(row->record, reading->width).len);
    if (entry->claim == CLAIM_UNKNOWN && may_have_shifted)
        row_refuse(row,
                   "'%s' stands where the result should; quote any field that holds the delimiter, "
                   "or name the word with --result",
                   span_excerpt(entry->claim_text).text);
    entry->is_game = !row->problem[0];
    if (game->list.unreadable.at || (game->list.count && reading->roles[ROLE_MOVES].count > 1))
        refuse_if_move_unreadable(&game->list, row);
    game->turn.problem = row->problem[0] ? span_of(row->problem) : (Span){0};
    entry->is_game &= !(ragged && row->problem[0]);
    entry->extra = row_extra(row);
    if (entry->claim == CLAIM_UNKNOWN)
        entry->extra = row_extra_with_result(row, entry->extra, entry->claim_text);
    entry->hash = entry->id.len ? row_hash(row) : 0;
    return buffer_check(&game->seat_names[0], error) && buffer_check(&game->seat_names[1], error);
}
