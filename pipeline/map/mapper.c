#include "pipeline/map/mapper.h"

#include "pipeline/map/later_header.h"
#include "pipeline/map/steps.h"

typedef struct {
    Mapping mapping;
    RowCounts *counts;
    bool is_first_row, regroups;
    Headers headers;
    Joiner *joiner; /* for a row a move */
    Regroup regroup;
    WholeGame game; /* for a row a game */
} Mapper;

static void note_ragged(Mapper *mapper, const Record *record) {
    const Reading *reading = mapper->mapping.row.reading;
    RowCounts *counts = mapper->counts;
    bool games_vary_in_length = !reading->header && reading->roles[ROLE_MOVES].count > 1;
    if (games_vary_in_length || counts->ragged_rows++)
        return;
    counts->first_ragged_line = record->line;
    counts->first_ragged_width = record->count;
    buffer_add_span(&counts->first_ragged_raw, record->raw);
}

static int filled_in(const Row *row, Role role) {
    const Columns *columns = &row->reading->roles[role];
    int filled = 0;
    for (int i = 0; i < columns->count; i++) {
        Span text = row_field(row, columns_at(columns, i));
        filled += text.len && !span_is(text, "-");
    }
    return filled;
}

/* An empty board is a run of spaces, or a column a cell. */
static bool may_have_an_empty_board(const Row *row) {
    static const Role BOARDS[] = {ROLE_BOARD, ROLE_BEFORE, ROLE_AFTER};
    for (int i = 0; i < COUNT_OF(BOARDS); i++) {
        const Columns *columns = &row->reading->roles[BOARDS[i]];
        if (columns->count > 1 ||
            (columns->count && columns->first >= 0 && columns->first < row->record->count &&
             row->record->fields[columns->first].padded.len >= CLASSIC_CELLS))
            return true;
    }
    return false;
}

static inline bool starts_as_a_total(const Record *record) {
    Span first = {0};
    for (int i = 0; i < record->count && !first.len; i++)
        first = record->fields[i].text;
    return first.len >= 5 && lower(first.at[2]) == 't' && span_is_any(first, "total|totals|total:");
}

/* "#12" may be an id, "#bot" a name, and "# X O" a board whose blank is #. */
static inline bool is_comment(const Reading *reading, const Record *record) {
    Span first = record->count ? record->fields[0].text : (Span){0};
    if (!first.len || first.at[0] != '#' || reading->source_has_names || record->raw.at[0] == '"')
        return false;
    bool has_a_word = false;
    for (size_t i = 1; i < first.len; i++)
        has_a_word |= !strchr("#xo /|,", lower(first.at[i]));
    bool stands_apart = first.len > 1 && !is_digit(first.at[1]) && !is_letter(first.at[1]);
    return record->count == reading->width ? has_a_word && stands_apart
                                           : first.len < 2 || !is_digit(first.at[1]);
}

bool mapper_is_note(const Reading *reading, const Record *record) {
    return !reading->source_has_names &&
           (is_comment(reading, record) || starts_as_a_total(record) ||
            (record->count == 1 && reading->width > 2));
}

/* Totals, units under the header, and stray lines have the look of a row, but no game in them. */
static bool is_note(const Mapper *mapper) {
    const Row *row = &mapper->mapping.row;
    const Reading *reading = row->reading;
    bool is_short = row->record->count < reading->width, is_total = starts_as_a_total(row->record);
    if (reading->source_has_names ||
        (!is_short && !is_total && !(mapper->is_first_row && reading->header)))
        return false;
    int filled = 0;
    for (Role role = 0; role < ROLE_COUNT; role++)
        filled += filled_in(row, role);
    if (is_total)
        return !filled_in(row, ROLE_X) || !filled_in(row, ROLE_O) ||
               is_digit(row_text(row, ROLE_O).at[0]);
    if (is_short)
        return filled == 0 || (filled == 1 && row->record->count == 1 &&
                               !filled_in(row, ROLE_BOARD) && !filled_in(row, ROLE_MOVES));
    for (size_t i = 0; i < row->record->raw.len;
         i++) /* units have no digits, and a game's date has */
        filled += is_digit(row->record->raw.at[i]);
    return filled == 0 && !may_have_an_empty_board(row);
}

/* As in a table that was drawn in text. */
static bool is_a_border(const Record *record) {
    size_t signs = 0;
    for (const char *sign = "+-=|: "; record->raw.len && *sign; sign++)
        signs += span_count(record->raw, *sign);
    return signs == record->raw.len && span_starts(record->raw, "+");
}

static bool map_record(Mapper *mapper, const Record *record, Error *error) {
    Mapping *mapping = &mapper->mapping;
    Row *row = &mapping->row;
    if (record->line <= row->reading->skip ||
        (record->count < row->reading->width && is_a_border(record)))
        record = NULL;
    else
        headers_sift(&mapper->headers, &record);
    if (record && is_comment(row->reading, record)) {
        if (!mapper->counts->comments++)
            mapper->counts->first_comment_line = record->line;
        record = NULL;
    }
    if (!record) {
        mapper->counts->skipped++;
        return true;
    }
    row_start(row, record);
    if (mapper->headers.order.len && record->count == BUFFER_COUNT(mapper->headers.order, int))
        row->is_ragged = false;
    if (row->is_ragged)
        note_ragged(mapper, record);
    bool note = is_note(mapper);
    mapper->is_first_row = false;
    if (note) {
        row_refuse(row, "it holds no game; remove it if it is a total or a note");
        return row_hand_on_alone(row, mapping->sink, mapping->context, error);
    }
    if (!mapper->joiner)
        return whole_game_map(&mapper->game, mapping, error);
    return mapper->regroups ? regroup_add(&mapper->regroup, row, error)
                            : joiner_add(mapper->joiner, error);
}

static bool join_regrouped(Mapper *mapper, Error *error) {
    for (const Record *record; regroup_next(&mapper->regroup, &record, error);) {
        if (!record)
            return true;
        row_start(&mapper->mapping.row, record);
        if (!joiner_add(mapper->joiner, error))
            break;
    }
    return false;
}

bool map_records(RecordSource *source, const MapPlan *plan, RowCounts *counts, Error *error) {
    const Reading *reading = plan->reading;
    Mapper mapper = {.mapping = {.is_trial = plan->is_trial,
                                 .has_play = reading_has_play(reading),
                                 .o_seldom_starts = plan->o_seldom_starts,
                                 .has_moves = reading_has_moves(reading),
                                 .has_boards = reading_has_any(reading, ROLE_BEFORE, ROLE_REPLY),
                                 .sink = plan->sink,
                                 .context = plan->context},
                     .counts = counts,
                     .is_first_row = true,
                     .regroups = plan->most_open == MAP_REGROUP};
    *counts = (RowCounts){0};
    row_init(&mapper.mapping.row, reading);
    mapper.mapping.row.namesakes = plan->namesakes;
    mapper.mapping.row.loose_names = plan->loose_names;
    headers_init(&mapper.headers, reading);
    if (reading_is_stepwise(reading))
        mapper.joiner = joiner_new(&mapper.mapping, plan->most_open);
    bool ok = true;
    for (const Record *record = NULL; ok && (ok = source->next(source, &record, error)) && record;)
        ok = map_record(&mapper, record, error);
    if (mapper.joiner) {
        ok = ok && (!mapper.regroups || join_regrouped(&mapper, error)) &&
             joiner_finish(mapper.joiner, error);
        counts->lateness = joiner_lateness(mapper.joiner);
    }
    counts->unusable_header_line = mapper.headers.unusable_line;
    joiner_free(mapper.joiner);
    regroup_destroy(&mapper.regroup);
    headers_destroy(&mapper.headers);
    extras_destroy(&mapper.mapping.extras);

    row_destroy(&mapper.mapping.row);
    return ok;
}
