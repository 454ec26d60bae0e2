/* Keeps the columns that no role takes, as a JSON object of texts. */
#include "pipeline/map/mapping.h"

#include "pipeline/base/text.h"

typedef struct {
    int column;
    Slice key; /* with the comma before it and the colon after */
    bool is_named;
} ExtraColumn;

void extras_destroy(Extras *extras) {
    Buffer *buffers[] = {&extras->columns, &extras->keys, &extras->of_row, &extras->of_game,
                         &extras->scratch};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
}

static void add_key(Extras *extras, const Reading *reading, int column, Buffer *out) {
    Span name = reading_name(reading, column);
    bool taken = false;
    for (int other = 0; other < column && name.len && !taken; other++)
        taken = span_equal(reading_name(reading, other), name);
    extras->scratch.len = 0;
    buffer_add_span(&extras->scratch, name);
    if (taken || !name.len)
        buffer_printf(&extras->scratch, "@%d", column + (column >= 0));
    buffer_add_char(out, ',');
    text_add_json(out, buffer_span(&extras->scratch));
    buffer_add_char(out, ':');
}

static bool is_also_kept(const Reading *reading, int column) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (reading->also_kept >> role & 1 && columns_have(&reading->roles[role], column))
            return true;
    return column >= FIRST_CONSTANT_COLUMN;
}

static void learn_column(Extras *extras, Row *row, int column) {
    const Reading *reading = row->reading;
    if ((reading_uses(reading, column) && !is_also_kept(reading, column)) ||
        (column == 0 && reading->has_index))
        return;
    ExtraColumn extra = {
        column, {(uint32_t)extras->keys.len, 0}, reading_name(reading, column).len};
    add_key(extras, reading, column, &extras->keys);
    extra.key.len = (uint32_t)extras->keys.len - extra.key.at;
    buffer_add(&extras->columns, &extra, sizeof extra);
}

/* Turns members that each start with a comma into an object. */
static Span close_object(Buffer *members) {
    if (members->len) {
        members->data[0] = '{';
        buffer_add_char(members, '}');
    }
    return buffer_span(members);
}

Span extras_of_row(Extras *extras, Row *row) {
    const Reading *reading = row->reading;
    if (!extras->columns_seen && !extras->columns.len) {
        for (int column = reading->roles[ROLE_MOVES].until + 1; column < 0; column++)
            learn_column(extras, row, column);
        for (int i = 0; i < reading->request->dialect.constant_count; i++)
            learn_column(extras, row, FIRST_CONSTANT_COLUMN + i);
    }
    while (extras->columns_seen < row->record->count || extras->columns_seen < reading->width)
        learn_column(extras, row, extras->columns_seen++);
    extras->of_row.len = 0;
    extras->has_gaps = false;
    const ExtraColumn *column = BUFFER_ITEMS(extras->columns, ExtraColumn);
    for (int left = BUFFER_COUNT(extras->columns, ExtraColumn); left; left--, column++) {
        Span text = row_field(row, column->column);
        bool is_gap = !text.at && reading->source_has_names;
        extras->has_gaps |= is_gap;
        if (is_gap || (!text.len && !column->is_named))
            continue;
        buffer_add_span(&extras->of_row, buffer_slice(&extras->keys, column->key));
        text_add_json(&extras->of_row, text);
    }
    return close_object(&extras->of_row);
}

/* Where the value of the key starts and ends in one of our objects. `at` is NULL if it has none. */
static Span value_in(Span object, Span key) {
    for (const char *at = object.at; object.len && at < object.at + object.len - 1;) {
        const char *member = at++;
        for (int quotes = 0; quotes < 4; at += 1 + (*at == '\\'))
            quotes += *at == '"';
        if ((size_t)(at - member) > key.len && memcmp(member + 1, key.at + 1, key.len - 1) == 0)
            return span_between(member + key.len, at);
    }
    return (Span){0};
}

static void add_last_values(Extras *extras, const Entry *entry) {
    for (int i = 0; i < BUFFER_COUNT(extras->columns, ExtraColumn); i++) {
        Span key = buffer_slice(&extras->keys, BUFFER_ITEMS(extras->columns, ExtraColumn)[i].key),
             value = {0};
        for (int turn = entry->turn_count - 1; turn >= 0 && !value.at; turn--)
            value = value_in(entry->turns[turn].extra, key);
        buffer_add(&extras->of_game, key.at, value.at ? key.len : 0);
        buffer_add_span(&extras->of_game, value);
    }
}

void extras_finish_entry(Extras *extras, Row *row, Entry *entry, bool has_gaps) {
    /* A result that is not understood would otherwise be lost. */
    bool adds_result =
        entry->claim == CLAIM_UNKNOWN && !(row->reading->also_kept >> ROLE_RESULT & 1);
    if (!has_gaps && !adds_result)
        return;
    extras->of_game.len = 0;
    if (has_gaps)
        add_last_values(extras, entry);
    else
        buffer_add(&extras->of_game, entry->extra.at, entry->extra.len ? entry->extra.len - 1 : 0);
    if (adds_result) {
        Role role = ROLE_RESULT;
        while (role < ROLE_O_WON && !reading_has(row->reading, role))
            role++;
        add_key(extras, row->reading, row->reading->roles[role].first, &extras->of_game);
        text_add_json(&extras->of_game, entry->claim_text);
    }
    entry->extra = close_object(&extras->of_game);
}
