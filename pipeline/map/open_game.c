#include "pipeline/map/open_game.h"

#include "pipeline/base/hash.h"
#include "pipeline/map/claim.h"

enum { MAX_TURNS = 1 << 16, MAX_BYTES = 64 << 20 };

/* It is followed by the row's text, its problem and its boards. */
typedef struct {
    int64_t line;
    uint32_t previous, raw_len;
    Move moves[STEP_MAX_MOVES];
    uint16_t problem_len;
    uint8_t move_count;
    bool rejected, has_before, has_after;
    Slice player, extra;
} PackedTurn;

void open_game_reset(OpenGame *game, Span id) {
    Buffer packed = game->packed;
    packed.len = 0;
    *game = (OpenGame){.packed = packed};
    game->id = buffer_keep(&game->packed, id);
}

static void keep_first(OpenGame *game, Slice *slice, Span text) {
    if (!slice->len && text.len)
        *slice = buffer_keep(&game->packed, text);
}

/* A mover's name either goes with a mark, or stands in for one. */
static void note_mover(OpenGame *game, Span name, Move *move) {
    if (!name.len)
        return;
    if (move->mark) {
        keep_first(game, &game->players[move->mark - 1], name);
        return;
    }
    bool x = span_equal(name, buffer_slice(&game->packed, game->players[0]));
    bool o = span_equal(name, buffer_slice(&game->packed, game->players[1]));
    if (x || o) {
        move->mark = x == o ? MARK_NONE : x ? MARK_X : MARK_O;
        return;
    }
    Span seats[2] = {buffer_slice(&game->packed, game->seats[0]),
                     buffer_slice(&game->packed, game->seats[1])};
    move->seat = (uint8_t)move_seat(name, seats);
    if (move->seat != SEAT_STRANGER)
        keep_first(game, &game->seats[move->seat - SEAT_FIRST], name);
}

static void add_turn(OpenGame *game, const Step *step, const Row *row) {
    Span raw = row->record->raw, problem = row->problem[0] ? span_of(row->problem) : (Span){0};
    size_t cells = (size_t)shape_cells(row->reading->shape);
    PackedTurn turn = {row->record->line,
                       game->last_turn,
                       (uint32_t)raw.len,
                       {step->moves[0], step->moves[1]},
                       (uint16_t)problem.len,
                       (uint8_t)step->move_count,
                       step->rejected,
                       step->has_before,
                       step->has_after,
                       buffer_keep(&game->packed, step->movers[0]),
                       game->extra};
    for (int i = 0; i < step->move_count; i++)
        note_mover(game, step->movers[i], &turn.moves[i]);
    if (!step->move_count && (step->mark || step->has_after))
        note_mover(game, step->movers[0], &(Move){.mark = (uint8_t)step->mark});
    buffer_push(&game->packed, -game->packed.len % _Alignof(PackedTurn));
    game->last_turn = (uint32_t)game->packed.len;
    buffer_add(&game->packed, &turn, sizeof turn);
    buffer_add_span(&game->packed, raw);
    buffer_add_span(&game->packed, problem);
    buffer_add(&game->packed, step->before.cells, step->has_before ? cells : 0);
    buffer_add(&game->packed, step->after.cells, step->has_after ? cells : 0);
    game->turn_count++;
}

static void note_progress(OpenGame *game, const Step *step, const Reading *reading) {
    if (step->has_ply && !game->has_ply)
        game->first_ply = step->ply;
    if (step->has_ply)
        game->last_ply = step->ply;
    game->has_ply |= step->has_ply;
    if (!step->rejected && step->move_count) {
        game->first_mark = game->move_count ? game->first_mark : step->moves[0].mark;
        game->move_count += step->move_count;
        game->has_move = true;
    }
    const Board *board = step->has_after ? &step->after : step->has_before ? &step->before : NULL;
    for (int square = 0; board && !game->has_move && square < shape_cells(reading->shape); square++)
        game->has_move = board->cells[square];
}

bool open_game_add(OpenGame *game, const Step *step, Row *row, Error *error) {
    if (game->turn_count == MAX_TURNS || game->packed.len > MAX_BYTES)
        return fail_at(
            error, row->record->line,
            "one game has reached 65,536 rows or 64 MiB, the limit; name the column that tells "
            "games apart with --map game=COLUMN or --map ply=COLUMN");
    game->extra = buffer_keep(&game->packed, row_extra(row));
    keep_first(game, &game->players[0], step->players[0]);
    keep_first(game, &game->players[1], step->players[1]);
    keep_first(game, &game->first, step->first);
    bool fields_are_in_place =
        !row->record->bad_quoting && row->record->count == row->reading->width;
    if (step->result.len && (fields_are_in_place || !row->problem[0])) {
        Claim claim = claim_read(step->result, row->reading, NULL, &row->scratch);
        if (claim && !span_equal(step->result, buffer_slice(&game->packed, game->result)))
            game->result = buffer_keep(&game->packed, step->result);
        game->result_turn = claim ? game->turn_count : game->result_turn;
    }
    add_turn(game, step, row);
    note_progress(game, step, row->reading);
    game->has_sound_row |= !row->problem[0] || step->has_ply;
    if (game->id.len)
        game->hash = hash_with(game->hash,
                               (Span){(const char *)&(uint64_t){row_hash(row)}, sizeof(uint64_t)});
    return buffer_check(&game->packed, error);
}

static void unpack_turns(OpenGame *game, int cells, Turn *turns) {
    /* One name throughout is a player against itself, which says nothing about turns. */
    bool one_name = game->seats[0].len && !game->seats[1].len && game->move_count > 1;
    uint32_t at = game->last_turn;
    for (int i = game->turn_count - 1; i >= 0; i--) {
        PackedTurn *turn = (PackedTurn *)(void *)(game->packed.data + at);
        const char *raw = (const char *)(turn + 1);
        const uint8_t *boards = (const uint8_t *)raw + turn->raw_len + turn->problem_len;
        if (one_name)
            turn->moves[0].seat = turn->moves[1].seat = SEAT_UNKNOWN;
        turns[i] = (Turn){turn->line,
                          {raw, turn->raw_len},
                          {raw + turn->raw_len, turn->problem_len},
                          turn->has_before ? boards : NULL,
                          turn->has_after ? boards + (turn->has_before ? cells : 0) : NULL,
                          turn->moves,
                          turn->move_count,
                          turn->rejected,
                          buffer_slice(&game->packed, turn->player),
                          buffer_slice(&game->packed, turn->extra),
                          {0}};
        at = turn->previous;
    }
    if (one_name)
        game->seats[1] = game->seats[0];
}

bool open_game_entry(OpenGame *game, Row *row, Buffer *turns, Entry *entry, Error *error) {
    const Reading *reading = row->reading;
    const Buffer *packed = &game->packed;
    turns->len = 0;
    Turn *unpacked = (Turn *)(void *)buffer_room(turns, (size_t)game->turn_count * sizeof(Turn));
    if (!unpacked)
        return fail_memory(error);
    unpack_turns(game, shape_cells(reading->shape), unpacked);
    *entry = (Entry){
        .is_game = game->has_sound_row,
        .stepwise = true,
        .has_play = reading_has_play(reading),
        .place = game->place,
        .id = buffer_slice(packed, game->id),
        .players = {buffer_slice(packed, game->players[0]), buffer_slice(packed, game->players[1])},
        .seats = {buffer_slice(packed, game->seats[0]), buffer_slice(packed, game->seats[1])},
        .shape = reading->shape,
        .base = reading->options.base,
        .claim_text = buffer_slice(packed, game->result),
        .claim_turn = game->result_turn,
        .extra = buffer_slice(packed, game->extra),
        .hash = game->hash,
        .shows_start = game->shows_start,
        .turns = unpacked,
        .turn_count = game->turn_count,
    };
    if (!row_read_first(buffer_slice(packed, game->first), reading, entry) &&
        !unpacked->problem.len)
        unpacked->problem =
            span_of("it does not say who moved first; write X, O or a player's name");
    entry->claim = claim_read(entry->claim_text, reading, entry, &row->scratch);
    if (entry->claim == CLAIM_UNKNOWN)
        entry->extra = row_extra_with_result(row, entry->extra, entry->claim_text);
    return row_check(row, error);
}
