#include "pipeline/map/mapper.h"

#include <stdlib.h>

#include "pipeline/map/joiner.h"
#include "pipeline/map/plain_game.h"
#include "pipeline/map/whole_game.h"

struct Mapper {
    EntrySink sink;
    void *context;
    RowCounts counts;
    int64_t rows, places;
    Row row;
    Joiner *joiner; /* for a row a move */
    WholeGame game; /* for a row a game */
    PlainGame plain;
};

Mapper *mapper_new(const Reading *reading, EntrySink sink, void *context, Error *error) {
    Mapper *mapper = calloc(1, sizeof *mapper);
    if (!mapper) {
        fail_memory(error);
        return NULL;
    }
    mapper->sink = sink;
    mapper->context = context;
    mapper->row.reading = reading;
    plain_game_init(&mapper->plain, reading);
    if (reading->stepwise)
        mapper->joiner = joiner_new(&mapper->row, sink, context, error);
    if (!reading->stepwise || mapper->joiner)
        return mapper;
    mapper_free(mapper);
    return NULL;
}

void mapper_free(Mapper *mapper) {
    if (!mapper)
        return;
    joiner_free(mapper->joiner);
    whole_game_destroy(&mapper->game);
    row_destroy(&mapper->row);
    buffer_destroy(&mapper->counts.first_ragged_raw);
    free(mapper);
}

bool mapper_is_header(const Reading *reading, const Record *record) {
    const Record *header = reading->header;
    if (!header || record->bad_quoting)
        return false;
    for (int i = 0; i < record->count || i < header->count; i++) {
        Span text = record_text(record, i), name = record_text(header, i);
        if (text.len != name.len || !span_alike(text, name))
            return false;
    }
    return true;
}

static bool note_ragged(Mapper *mapper, const Record *record, Error *error) {
    const Reading *reading = mapper->row.reading;
    RowCounts *counts = &mapper->counts;
    bool games_vary_in_length = !reading->header && reading->roles[ROLE_MOVES].count > 1;
    if (record->bad_quoting || games_vary_in_length || counts->ragged_rows++)
        return true;
    counts->first_ragged_line = record->line;
    counts->first_ragged_width = record->count;
    buffer_add_span(&counts->first_ragged_raw, record->raw);
    return buffer_check(&counts->first_ragged_raw, error);
}

static int filled_in(const Row *row, Role role) {
    int filled = 0;
    for (int i = 0; i < row->reading->roles[role].count; i++) {
        Span text = record_text(row->record, row->reading->roles[role].at[i]);
        filled += text.len && !span_is(text, "-");
    }
    return filled;
}

static bool starts_as_a_total(const Record *record) {
    Span first = {0};
    for (int i = 0; i < record->count && !first.len; i++)
        first = record->fields[i].text;
    return first.len >= 5 && lower(first.at[2]) == 't' && span_is_any(first, "total|totals|total:");
}

bool mapper_is_note(const Reading *reading, const Record *record) {
    return starts_as_a_total(record) || (record->count == 1 && reading->width > 2);
}

/* Totals, units under the header, and stray lines have the look of a row, but no game in them. */
static bool is_note(const Mapper *mapper) {
    const Row *row = &mapper->row;
    const Reading *reading = row->reading;
    bool is_short = row->record->count < reading->width, is_total = starts_as_a_total(row->record);
    if (!is_short && !is_total && !(mapper->rows == 0 && reading->header))
        return false;
    int filled = 0;
    for (Role role = 0; role < ROLE_COUNT; role++)
        filled += filled_in(row, role);
    bool has_both_players =
        filled_in(row, ROLE_X) && filled_in(row, ROLE_O) && !is_digit(row_text(row, ROLE_O).at[0]);
    if (is_total)
        return !has_both_players;
    if (is_short)
        return filled == 0 || (filled == 1 && row->record->count == 1 &&
                               !filled_in(row, ROLE_BOARD) && !filled_in(row, ROLE_MOVES));
    return filled == 0 && !(reading_has_boards(reading) && row_has_blank_board(row));
}

static bool hand_on_note(Mapper *mapper, Error *error) {
    row_refuse(&mapper->row, "it holds no game; remove it if it is a total or a note");
    return row_hand_on_alone(&mapper->row, mapper->sink, mapper->context, error);
}

bool mapper_add(Mapper *mapper, const Record *record, Error *error) {
    const Reading *reading = mapper->row.reading;
    if (mapper_is_header(reading, record)) {
        mapper->counts.headers++;
        return true;
    }
    if (record->count != reading->width && !note_ragged(mapper, record, error))
        return false;
    row_start(&mapper->row, record);
    bool note = is_note(mapper);
    mapper->rows++;
    if (note)
        return hand_on_note(mapper, error);
    if (mapper->joiner)
        return joiner_add(mapper->joiner, error) && row_check(&mapper->row, error);
    bool is_plain = plain_game_read(&mapper->plain, &mapper->row);
    if ((!is_plain && !whole_game_read(&mapper->game, &mapper->row, error)) ||
        !row_check(&mapper->row, error))
        return false;
    Entry *entry = is_plain ? &mapper->plain.entry : &mapper->game.entry;
    entry->place = ++mapper->places;
    return mapper->sink(mapper->context, entry, error);
}

bool mapper_finish(Mapper *mapper, Error *error) {
    return !mapper->joiner || joiner_finish(mapper->joiner, error);
}

const RowCounts *mapper_counts(const Mapper *mapper) {
    return &mapper->counts;
}
