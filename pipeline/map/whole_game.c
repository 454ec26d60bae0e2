/* Reads a row that is a whole game: its moves, its final board, its result, or any of them. */
#include "pipeline/map/mapping.h"

#include "ext/audit/findings.h"
#include "pipeline/base/text.h"

/* Unused columns may be filled to the last with the number before the first square: -1, or 0. */
static bool is_filler(Span text, int base) {
    int64_t number = 0;
    return span_whole(text, &number) && (number == -1 || number == base - 1);
}

static void read_list(const Row *row, Role role, Shape shape, MoveList *list) {
    const Reading *reading = row->reading;
    const Columns *columns = &reading->roles[role];
    /*
     * Of two columns, the one that is filled may hold the whole list, as where a key was renamed.
     */
    Span text = row_field(row, columns->first),
         second = columns->count == 2 ? row_field(row, columns_at(columns, 1)) : (Span){0};
    if (columns->count && columns->count <= 2 && !columns->until &&
        (is_unplayed(text) || is_unplayed(second))) {
        text = is_unplayed(text) ? second : text;
        move_list_read(is_unplayed(text) ? span_of("") : text, shape, &reading->options,
                       reading->spelling, list);
        return;
    }
    int count = columns->until ? row->end + columns->until + 1 - columns->first : columns->count;
    while (count > 1 &&
           is_filler(row_field(row, columns_at(columns, count - 1)), reading->options.base))
        count--;
    while (count > 0 && is_unplayed(row_field(row, columns_at(columns, count - 1))))
        count--;
    move_list_clear(list);
    for (int i = 0; i < count; i++) {
        text = row_field(row, columns_at(columns, i));
        move_list_add(list, text.at ? text : span_of(""), shape, &reading->options);
    }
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
    if (!x_lead && either_may_start(game->entry.first) && !is_legal_from(game, MARK_X) &&
        is_legal_from(game, MARK_O))
        starter = MARK_O;
    interleave(game, starter);
}

/* Names in the move list: the players, or the key to each move's mark if the players are known. */
static void read_seats(WholeGame *game, Row *row) {
    Entry *entry = &game->entry;
    Mark marks[2] = {MARK_NONE, MARK_NONE};
    for (int seat = 0; seat < 2; seat++) {
        Buffer *kept = &row->texts[ROLE_X_MOVES + seat];
        kept->len = 0;
        text_add_name(kept, game->list.seats[seat]);
        Span name = entry->names.seats[seat] = buffer_span(kept);
        unsigned named = names_matching(name, entry->names.players);
        if (named != (MARK_X | MARK_O))
            marks[seat] = (Mark)named;
    }
    for (Move *move = game->list.moves; move < game->list.moves + game->list.count; move++)
        if (!move->mark && (move->seat == SEAT_FIRST || move->seat == SEAT_SECOND))
            move->mark = (uint8_t)marks[move->seat - SEAT_FIRST];
}

static bool read_board(WholeGame *game, Row *row) {
    const Reading *reading = row->reading;
    const Columns *each = &reading->roles[ROLE_BOARDS];
    if (!each->count)
        return row_board(row, &reading->roles[ROLE_BOARD], &row->options, &game->board);
    int last = each->count - 1;
    while (last && is_unplayed(row_field(row, columns_at(each, last))))
        last--;
    Columns column = columns_one(columns_at(each, last));
    return row_board(row, &column, &row->options, &game->board);
}

static void read_play(WholeGame *game, Row *row) {
    Entry *entry = &game->entry;
    bool has_board = read_board(game, row);
    if (has_board && row->reading->view_is_movers)
        board_from_movers_side(&game->board, MARK_NONE);
    entry->shape = has_board ? game->board.shape : row->shape;
    if (reading_has(row->reading, ROLE_X_MOVES))
        read_sides(game, row);
    else
        read_list(row, ROLE_MOVES, entry->shape, &game->list);
    entry->names.seats[0] = entry->names.seats[1] = (Span){0};
    if (game->list.seats[0].len)
        read_seats(game, row);
    game->turn.line = row->record->line;
    game->turn.raw = row->record->raw;
    game->turn.after = has_board ? game->board.cells : NULL;
    game->turn.moves = game->list.moves;
    game->turn.move_count = game->list.count;
    game->turn.standard = game->list.standard;
}

static void refuse_if_move_unreadable(const MoveList *list, Row *row) {
    Sentence problem;
    for (int i = 0; i < list->count; i++)
        if (list->moves[i].action == ACTION_UNREADABLE)
            row_refuse(row, "%s", explain_unreadable_move(list, &problem).at);
}

bool whole_game_map(WholeGame *game, Mapping *mapping, Error *error) {
    Row *row = &mapping->row;
    const Reading *reading = row->reading;
    Entry *entry = &game->entry;
    entry->turns = &game->turn;
    entry->turn_count = 1;
    entry->place = ++mapping->places;
    entry->part = reading->source_has_names && row->record->part > 0 ? row->record->part : 0;
    entry->has_play = mapping->has_play;
    entry->o_seldom_starts = mapping->o_seldom_starts;
    entry->base = reading->options.base;
    entry->id = row_id(row);
    row_players(row, entry->names.players);
    entry->first = reading->options.first;
    if (reading_has(reading, ROLE_FIRST) &&
        !row_read_first(row, row_name(row, ROLE_FIRST), row_side(row), entry))
        row_refuse(row, "'%s' does not say who moved first; write X, O or a player's name",
                   span_excerpt(row_text(row, ROLE_FIRST)).text);
    read_play(game, row);
    Statement statement;
    claim_take_statement(row, &statement);
    entry->claim_text = statement.text;

    bool lacks_the_field = row->is_ragged && !statement.text.at && !statement.flagged;
    entry->claim =
        lacks_the_field ? CLAIM_NONE : claim_read(&mapping->claims, &statement, row, &entry->names);
    entry->claim_needs_an_end = entry->claim == CLAIM_DRAW && !statement.flagged &&
                                claim_needs_an_end(entry->claim, statement.text, false);
    if (entry->claim == CLAIM_UNKNOWN && row->is_ragged &&
        (!entry->has_play || row_field(row, reading->width).len))
        row_refuse(row,
                   "'%s' stands where the result should; quote any field that holds the delimiter, "
                   "or name the word with --result",
                   span_excerpt(entry->claim_text).text);
    entry->is_game = !row->problem[0];
    if (game->list.unreadable.at)
        refuse_if_move_unreadable(&game->list, row);
    game->turn.problem = row_problem(row);
    entry->is_game &= !(row->is_ragged && row->problem[0]);
    if (!mapping->is_trial) {
        entry->extra = extras_of_row(&mapping->extras, row);
        extras_finish_entry(&mapping->extras, row, entry, false);
        entry->hash = entry->id.len ? row_hash(row) : 0;
    }
    return mapping->sink(mapping->context, entry, error);
}
