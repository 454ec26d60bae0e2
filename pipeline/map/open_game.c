/* A game whose rows are still arriving, in any order. It owns copies of all that they say. */
#include "pipeline/map/steps.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/base/hash.h"

enum { MAX_ROWS = 1 << 16, MAX_BYTES = 64 << 20, MOST_BYTES_KEPT = 1 << 16 };

typedef struct {
    int64_t line, ply;
    Slice raw, problem, before, after, extra, result, movers[STEP_LOGGED_MOVES];
    Move moves[STEP_MAX_MOVES];
    uint8_t move_count, mark, flagged, side, done;
    bool rejected, has_ply;
} KeptRow;

void open_game_reset(OpenGame *game) {
    if (game->text.capacity + game->rows.capacity > MOST_BYTES_KEPT)
        open_game_destroy(game);
    game->rows.len = game->text.len = 0;
    *game = (OpenGame){.rows = game->rows, .text = game->text};
}

void open_game_destroy(OpenGame *game) {
    buffer_destroy(&game->rows);
    buffer_destroy(&game->text);
}

static inline Slice keep(OpenGame *game, Span text) {
    return text.len ? buffer_keep(&game->text, text) : (Slice){0};
}

static inline Span kept(const OpenGame *game, Slice slice) {
    return slice.len ? (Span){game->text.data + slice.at, slice.len} : (Span){0};
}

static inline void keep_first(OpenGame *game, Slice *slice, Span text) {
    if (!slice->len && text.len)
        *slice = keep(game, text);
}

static void note_progress(OpenGame *game, const Step *step, const KeptRow *row) {
    if (step->has_ply) {
        game->is_out_of_order |= game->has_ply && step->ply < game->highest_ply;
        game->lowest_ply =
            game->has_ply && game->lowest_ply < step->ply ? game->lowest_ply : step->ply;
        game->highest_ply =
            game->has_ply && game->highest_ply > step->ply ? game->highest_ply : step->ply;
        game->has_ply = true;
    }
    if (!step->rejected && step->move_count) {
        if (!game->move_count) {
            game->first_mark = step->moves[0].mark;
            game->first_mover = row->movers[0];
        }
        game->move_count += step->move_count;
        game->has_move = true;
    }
    const Board *board = step->has_after ? &step->after : step->has_before ? &step->before : NULL;
    for (int square = 0; board && !game->has_move && square < shape_cells(board->shape); square++)
        game->has_move = board->cells[square];
}

/*
 * A joined name may have a part, such as a prompt, that is the mover's. Its own rows then give it.
 */
static void keep_players(OpenGame *game, const Step *step, const Reading *reading) {
    for (int side = 0; side < 2; side++) {
        bool o_starts =
            game->first_mark ? game->first_mark == MARK_O : reading->options.first == FIRST_O;
        int mover = step->mark ? (int)step->mark - 1 : (game->move_count + o_starts) % 2;
        if (reading_joins(reading, side ? ROLE_O : ROLE_X) && !game->has_own_name[side] &&
            mover == side && step->move_count && step->players[side].len) {
            game->has_own_name[side] = true;
            game->players[side].len = 0;
        }
        keep_first(game, &game->players[side], step->players[side]);
    }
}

static Span cells_of(const Board *board) {
    return (Span){(const char *)board->cells, (size_t)shape_cells(board->shape)};
}

bool open_game_add(OpenGame *game, const Step *step, Mapping *mapping, Error *error) {
    Row *from = &mapping->row;
    if (game->row_count == MAX_ROWS || game->text.len > MAX_BYTES)
        return fail_at(error, from->record->line,
                       "one game has reached 65,536 rows or 64 MiB, the limit; name the column "
                       "that tells games apart with --map game=COLUMN or --map ply=COLUMN");
    KeptRow *row = (KeptRow *)(void *)buffer_room(&game->rows, sizeof *row);

    *row = (KeptRow){.line = from->record->line,
                     .ply = step->ply,
                     .moves = {step->moves[0], step->moves[1], step->moves[2]},
                     .move_count = (uint8_t)step->move_count,
                     .mark = (uint8_t)step->mark,
                     .done = (uint8_t)step->done,
                     .rejected = step->rejected,
                     .has_ply = step->has_ply};
    game->rows.len += sizeof *row;
    game->row_count++;
    keep_first(game, &game->id, step->id);
    keep_players(game, step, from->reading);
    keep_first(game, &game->first, step->first);
    row->problem = keep(game, row_problem(from));
    row->movers[0] = keep(game, step->movers[0]);
    row->movers[1] = keep(game, step->movers[1]);
    row->before = step->has_before ? keep(game, cells_of(&step->before)) : (Slice){0};
    row->after = step->has_after ? keep(game, cells_of(&step->after)) : (Slice){0};
    if (step->has_final && !span_equal(cells_of(&step->final), kept(game, game->final_board)))
        game->final_board = keep(game, cells_of(&step->final));
    if (!from->problem[0] ||
        (!from->record->bad_quoting && !from->is_ragged)) { /* its fields are in place */
        Span result = step->statement.text;
        if (result.len && !(game->text.data && span_equal(result, kept(game, game->result))))
            game->result = keep(game, result);
        row->result = result.len ? game->result : (Slice){0};
        row->flagged = step->statement.flagged;
        row->side = (uint8_t)step->statement.side;
    }
    note_progress(game, step, row);
    game->has_sound_row |= !from->problem[0] || step->has_ply;
    if (!mapping->is_trial) {
        row->raw = keep(game, from->record->raw);
        row->extra = keep(game, extras_of_row(&mapping->extras, from));
        game->has_gaps |= mapping->extras.has_gaps;
        game->hash += step->id.len
                          ? row_hash(from) * (uint64_t)(step->has_ply ? 1 : 2 * game->row_count + 1)
                          : 0;
    }
    return true;
}

static bool is_a_move(const KeptRow *row) {
    return !row->rejected && (row->move_count || row->before.len || row->after.len);
}

/* Rows with no number go first if they only open the game, and otherwise last. */
static int64_t place_of(const KeptRow *row) {
    return row->has_ply                                         ? row->ply
           : row->result.len || row->flagged || row->move_count ? INT64_MAX
                                                                : INT64_MIN;
}

static int by_line(const void *a, const void *b) {
    const KeptRow *one = a, *other = b;
    return (one->line > other->line) - (one->line < other->line);
}

static int by_ply(const void *a, const void *b) {
    const KeptRow *one = a, *other = b;
    if (place_of(one) != place_of(other))
        return place_of(one) > place_of(other) ? 1 : -1;
    int order = (other->rejected + !!other->move_count) - (one->rejected + !!one->move_count);
    return order ? order : by_line(a, b);
}

/* The move numbers give the order if no two moves share one. Otherwise the file does. */
static void sort_rows(KeptRow *rows, int count) {
    qsort(rows, (size_t)count, sizeof *rows, by_ply);
    const KeptRow *last = NULL;
    for (const KeptRow *row = rows; row < rows + count; row++) {
        if (!row->move_count && !is_a_move(row))
            continue;
        if (!row->has_ply || (last && last->ply == row->ply && is_a_move(row) &&
                              !last->move_count == !row->move_count)) {
            qsort(rows, (size_t)count, sizeof *rows, by_line);
            return;
        }
        last = is_a_move(row) ? row : last;
    }
}

/* With no marks, names or boards to show it, a missing row would give moves to the wrong side. */
static void check_numbers(const KeptRow *rows, int count, Turn *turns, Why *why) {
    const KeptRow *last = NULL;
    for (const KeptRow *row = rows; row < rows + count; last = row->has_ply ? row : last, row++) {
        if (!last || !row->has_ply || !row->move_count || row->rejected ||
            row->ply == last->ply + 1)
            continue;
        bool counts_by_one = last > rows && last->ply - rows->ply == last - rows;
        bool shows_side = row->mark || row->movers[0].len || row->before.len || row->after.len;
        if (!row->problem.len &&
            (row->ply < last->ply || (row->ply > last->ply && counts_by_one && !shows_side))) {
            why_not(why,
                    "move number %" PRId64 " comes after %" PRId64
                    "; number each game's rows in order, with none missing",
                    row->ply, last->ply);
            turns[row - rows].problem = span_of(why->text);
            return;
        }
    }
}

/* A mover's name either goes with a mark, or stands in for one. */
static void place_mover(Entry *entry, Span name, Move *move) {
    if (move->mark) {
        if (!entry->names.players[move->mark - 1].len)
            entry->names.players[move->mark - 1] = name;
        return;
    }
    unsigned named = names_matching(name, entry->names.players);
    if (named)
        move->mark = named == (MARK_X | MARK_O) ? MARK_NONE : (uint8_t)named;
    else
        move->seat = (uint8_t)move_seat(name, entry->names.seats);
}

static void place_movers(const OpenGame *game, KeptRow *rows, Entry *entry) {
    for (KeptRow *row = rows; row < rows + game->row_count; row++) {
        for (int i = 0; i < row->move_count && i < STEP_LOGGED_MOVES; i++)
            if (row->movers[i].len)
                place_mover(entry, kept(game, row->movers[i]), &row->moves[i]);
        if (!row->move_count && row->movers[0].len && (row->mark || row->after.len))
            place_mover(entry, kept(game, row->movers[0]), &(Move){.mark = row->mark});
    }
    /* One name throughout is a player against itself, which says nothing about turns. */
    if (!entry->names.seats[0].len || entry->names.seats[1].len || game->move_count < 2)
        return;
    entry->names.seats[1] = entry->names.seats[0];
    for (KeptRow *row = rows; row < rows + game->row_count; row++)
        row->moves[0].seat = row->moves[1].seat = SEAT_UNKNOWN;
}

/* Who moves in the row, which brings the game to so many moves. */
static Claim mover_of(const KeptRow *row, int moves) {
    Mark mark = row->move_count ? row->moves[0].mark : row->mark;
    if (mark)
        return (Claim)mark;
    return (moves + row->rejected) % 2 ? CLAIM_FIRST : CLAIM_SECOND;
}

/* The last row that names a result gives the game's. */
static void read_claims(const OpenGame *game, const KeptRow *rows, Mapping *mapping, Entry *entry) {
    const Reading *reading = mapping->row.reading;
    int moves = 0;
    for (const KeptRow *row = rows; row < rows + game->row_count; row++) {
        moves += row->rejected ? 0 : mapping->has_moves ? row->move_count : is_a_move(row);
        if (!row->result.len && !row->flagged)
            continue;
        Statement statement = {kept(game, row->result), row->flagged,
                               reading_has(reading, ROLE_SIDE) ? row->side : mover_of(row, moves)};
        Claim claim = claim_read(&mapping->claims, &statement, &mapping->row, &entry->names);
        if (entry->claim && (!claim || is_blank(statement.text)) && !row->flagged)
            continue;
        entry->claim = claim;
        entry->claim_text = statement.text;

        entry->claim_turn = (int)(row - rows);
    }
    if (!entry->claim && !game->result.len) { /* the empty text may have a meaning */
        entry->claim = claim_read(&mapping->claims, &(Statement){0}, &mapping->row, &entry->names);
        entry->claim_turn = game->row_count - 1;
    }
    entry->claim_needs_an_end = entry->claim && !rows[entry->claim_turn].flagged &&
                                claim_needs_an_end(entry->claim, entry->claim_text, true);
}

/* The game's final board is checked as the board after its last move. */
static void place_final_board(const OpenGame *game, Turn *turns) {
    Turn *last = turns + game->row_count - 1;
    while (last > turns && (last->rejected || !last->move_count))
        last--;
    if (!last->after)
        last->after = (const uint8_t *)kept(game, game->final_board).at;
}

bool open_game_close(OpenGame *game, Mapping *mapping, Buffer *room, Error *error) {
    const Reading *reading = mapping->row.reading;
    KeptRow *rows = BUFFER_ITEMS(game->rows, KeptRow);
    Turn *turns = (Turn *)(void *)buffer_room(room, (size_t)game->row_count * sizeof *turns);

    if (game->is_out_of_order && game->id.len)
        sort_rows(rows, game->row_count);
    Entry entry = {.is_game = game->has_sound_row,
                   .stepwise = true,
                   .has_play = mapping->has_play,
                   .place = game->place,
                   .id = kept(game, game->id),
                   .names.players = {kept(game, game->players[0]), kept(game, game->players[1])},
                   .o_seldom_starts = mapping->o_seldom_starts,
                   .shape = game->shape,
                   .base = reading->options.base,
                   .extra = kept(game, rows[game->row_count - 1].extra),
                   .hash = game->hash,
                   .turns = turns,
                   .turn_count = game->row_count};
    place_movers(game, rows, &entry);
    for (int i = 0; i < game->row_count; i++)
        turns[i] = (Turn){.line = rows[i].line,
                          .raw = kept(game, rows[i].raw),
                          .problem = kept(game, rows[i].problem),
                          .before = (const uint8_t *)kept(game, rows[i].before).at,
                          .after = (const uint8_t *)kept(game, rows[i].after).at,
                          .moves = rows[i].moves,
                          .move_count = rows[i].move_count,
                          .rejected = rows[i].rejected,
                          .done = rows[i].done,
                          .player = kept(game, rows[i].movers[0]),
                          .extra = kept(game, rows[i].extra)};
    Why why;
    place_final_board(game, turns);
    check_numbers(rows, game->row_count, turns, &why);
    if (!row_read_first(&mapping->row, kept(game, game->first), rows->side, &entry) &&
        !turns->problem.len)
        turns->problem = span_of("it does not say who moved first; write X, O or a player's name");
    read_claims(game, rows, mapping, &entry);
    if (!mapping->is_trial)
        extras_finish_entry(&mapping->extras, &mapping->row, &entry, game->has_gaps);
    return mapping->sink(mapping->context, &entry, error);
}
