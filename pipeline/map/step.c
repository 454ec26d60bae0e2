/* One row of a log with a row a move, read but not yet placed in a game. */
#include "pipeline/map/steps.h"

static inline Span text_in(const Row *row, Role role, int slot) {
    const Columns *columns = &row->reading->roles[role];
    return slot < columns->count ? row_field(row, columns_at(columns, slot)) : (Span){0};
}

static inline bool read_whole(Span text, int64_t *value) {
    if (text.len != 1)
        return span_whole(text, value);
    *value = text.at[0] - '0';
    return is_digit(text.at[0]);
}

static Mark read_mark(Row *row, int slot) {
    Span text = text_in(row, ROLE_MARK, slot);
    Mark mark = mark_of_word(text, &row->reading->options);
    if (!mark && !is_unplayed(text))
        row_refuse(row, "its mark '%s' is neither X nor O; correct it%s", span_excerpt(text).text,
                   row_or_give_marks(row));
    return mark;
}

static bool read_coordinate(Span text, const Options *options, int64_t *value) {
    if (text.len != 1 || !is_letter(text.at[0]))
        return read_whole(text, value);
    *value = lower(text.at[0]) - 'a' + options->base;
    return true;
}

/* Returns false if the slot holds no move. */
static bool read_move(Row *row, int slot, bool rejected, Move *move, Span *name) {
    const Reading *reading = row->reading;
    Span text = text_in(row, reading_has(reading, ROLE_MOVE) ? ROLE_MOVE : ROLE_ROW, slot);
    Span col_text = text_in(row, ROLE_COL, slot);
    if (is_unplayed(text) && is_unplayed(col_text))
        return false;
    int64_t r = 0, c = 0;
    if (reading_has(reading, ROLE_MOVE))
        *move = move_read(text, row->shape, &reading->options, name);
    else if (read_coordinate(text, &reading->options, &r) &&
             read_coordinate(col_text, &reading->options, &c))
        *move = move_of_pair(r, c, row->shape, &reading->options);
    else
        *move = (Move){.action = ACTION_UNREADABLE};
    if (move->action == ACTION_UNREADABLE && !rejected)
        row_refuse(row, "its move '%s%s%s' cannot be read; correct it%s", span_excerpt(text).text,
                   reading_has(reading, ROLE_COL) ? "," : "", span_excerpt(col_text).text,
                   reading->accepted.count || reading->request->accepted
                       ? ""
                       : ", or give --accepted if the log marks it as refused");
    return true;
}

static bool is_rejected(const Row *row) {
    const Reading *reading = row->reading;
    if (!reading->accepted.count)
        return false;
    Span text = row_field(row, reading->accepted.first);
    if (!reading->accepted_value.len)
        return !is_blank(text);
    return !span_alike(without_point_zero(text), without_point_zero(reading->accepted_value));
}

static void read_moves(Step *step, Row *row) {
    const Reading *reading = row->reading;
    int slots = reading->roles[ROLE_MOVE].count + reading->roles[ROLE_ROW].count;
    step->move_count = 0;
    step->mark = read_mark(row, 0);
    step->movers[0] = step->movers[1] = (Span){0};
    for (int slot = 0; slot < slots; slot++) {
        Move *move = &step->moves[step->move_count];
        Span *mover = &step->movers[step->move_count];
        if (!read_move(row, slot, step->rejected, move, mover))
            continue;
        Mark mark = slot ? read_mark(row, slot) : step->mark;
        move->mark = mark ? (uint8_t)mark : move->mark;
        if (slot && text_in(row, ROLE_PLAYER, slot).len)
            *mover = text_in(row, ROLE_PLAYER, slot);
        step->move_count++;
    }
    if (text_in(row, ROLE_PLAYER, 0).len || reading_joins(reading, ROLE_PLAYER))
        step->movers[0] = row_name(row, ROLE_PLAYER);
}

/* Turns the opponent's moves, which only the boards show, into moves of the row. */
static void add_replies(Step *step) {
    Move own = step->moves[0];
    Board board = step->before, empty;
    if (step->move_count != 1 || step->rejected || own.action < 0 || board.cells[own.action])
        return;
    board.cells[own.action] = step->after.cells[own.action];
    int reply = board_added_square(&board, step->after.cells);
    board_clear(&empty, board.shape);
    int opening = board_added_square(&empty, step->before.cells);
    if (opening >= 0) {
        step->moves[0] = (Move){.action = (int16_t)opening, .mark = step->before.cells[opening]};
        step->moves[step->move_count++] = own;
        step->movers[1] = step->movers[0];
        step->movers[0] = (Span){0};
        step->before = empty;
    }
    if (!own.mark)
        step->moves[step->move_count - 1].mark = board.cells[own.action];
    if (reply >= 0)
        step->moves[step->move_count++] =
            (Move){.action = (int16_t)reply, .mark = step->after.cells[reply]};
}

static void read_boards(Step *step, Row *row) {
    const Reading *reading = row->reading;
    bool has_reply = reading_has(reading, ROLE_REPLY);
    Options sized = reading->options;
    sized.shape = row->shape;
    step->has_before = row_board(row, &reading->roles[ROLE_BEFORE], &sized, &step->before);
    step->has_after =
        row_board(row, &reading->roles[has_reply ? ROLE_REPLY : ROLE_AFTER], &sized, &step->after);
    step->has_final = row_board(row, &reading->roles[ROLE_BOARD], &sized, &step->final);
    Mark next = step->mark && !has_reply && !step->rejected ? mark_other(step->mark) : step->mark;
    if (reading->view_is_movers && step->has_before)
        board_from_movers_side(&step->before, step->mark);
    if (reading->view_is_movers && step->has_after)
        board_from_movers_side(&step->after, next);
    if (has_reply && step->has_before && step->has_after)
        add_replies(step);
}

static Done read_done(Row *row) {
    Span text = row_text(row, ROLE_DONE);
    if (truth_of(row_text(row, ROLE_TRUNCATED)) > 0 || span_is(text, "truncated"))
        return DONE_TRUNCATED;
    if (truth_of(text) < 0)
        row_refuse(row, "'%s' does not say whether the episode is done; write true or false",
                   span_excerpt(text).text);
    return is_blank(text) ? DONE_NOT_LOGGED : truth_of(text) > 0 ? DONE_TRUE : DONE_FALSE;
}

void step_read(Step *step, Mapping *mapping) {
    Row *row = &mapping->row;
    const Reading *reading = row->reading;
    step->id = row_id(row);
    row_players(row, step->players);
    step->first = row_name(row, ROLE_FIRST);
    claim_take_statement(row, &step->statement);
    step->rejected = is_rejected(row);
    step->done = reading_has(reading, ROLE_DONE) ? read_done(row) : DONE_NOT_LOGGED;
    read_moves(step, row);
    Span ply = row_text(row, ROLE_PLY);
    step->has_ply = read_whole(ply, &step->ply);
    if (!step->has_ply && step->move_count && !is_unplayed(ply))
        row_refuse(row, "its move number '%s' is not a whole number; correct it",
                   span_excerpt(ply).text);
    if (step->rejected && !step->move_count) {
        /* A row that says neither move nor outcome only closes the game. */
        step->rejected = row_field(row, reading->accepted.first).len &&
                         !(step->statement.text.len && !step->mark && !step->movers[0].len);
        if (step->rejected)
            step->moves[step->move_count++] =
                (Move){.action = ACTION_UNREADABLE, .mark = (uint8_t)step->mark};
    }
    step->has_before = step->has_after = step->has_final = false;
    if (mapping->has_boards || reading_has(reading, ROLE_BOARD))
        read_boards(step, row);
}

bool step_board_is_fresh(const Step *step, const Mapping *mapping) {
    const Board *board = step->has_before ? &step->before : step->has_after ? &step->after : NULL;
    if (!board)
        return false;
    int allowed = step->has_before || step->rejected ? 0
                  : mapping->has_moves               ? step->move_count
                                                     : 1;
    for (int square = 0; square < shape_cells(board->shape); square++) {
        if (!board->cells[square])
            continue;
        bool own = step->move_count > 1 || ((!step->mark || step->mark == board->cells[square]) &&
                                            (!step->move_count || step->moves[0].action == square));
        if (!own || --allowed < 0)
            return false;
    }
    return true;
}
