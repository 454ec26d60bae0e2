#include "pipeline/commands/preview.h"

#include <inttypes.h>

#include "pipeline/base/file_name.h"
#include "pipeline/base/quoted.h"
#include "pipeline/base/text.h"
#include "pipeline/map/claim.h"

enum { MOST_ROWS = 10, LONGEST_CELL = 200, MOST_GAMES = 5, MOST_RESULTS = 50 };

/* --accepted takes a column as a role does, so here it is the role after the last. */
enum { ROLE_ACCEPTED = ROLE_COUNT };

static const char *name_of(int role) {
    return role == ROLE_ACCEPTED ? "accepted" : role_name((Role)role);
}

static const Columns *columns_of(const Reading *reading, int role) {
    return role == ROLE_ACCEPTED ? &reading->accepted : &reading->roles[role];
}

static const char *words_of(int role) {
    return role == ROLE_ACCEPTED ? "whether the move was accepted" : role_words((Role)role);
}

void json_add_text(Buffer *out, const char *key, Span text) {
    json_add_key(out, key);
    if (text.len)
        text_add_json(out, text);
    else
        buffer_add_text(out, "null");
}

/* Adds the text, and empties it. */
static void add_made_text(Buffer *out, const char *key, Buffer *text) {
    json_add_key(out, key);
    text_add_json(out, buffer_span(text));
    out->failed |= text->failed;
    text->len = 0;
}

void preview_write_choices(Buffer *out) {
    json_add_key(out, "roles");
    for (int role = 0; role <= ROLE_ACCEPTED; role++)
        buffer_printf(out, "%c{\"role\":\"%s\",\"words\":\"%s\"}", role ? ',' : '[', name_of(role),
                      words_of(role));
    buffer_add_text(out, "],\"meanings\":");
    for (Claim claim = CLAIM_NONE; claim <= CLAIM_NAME; claim++)
        buffer_printf(out, "%c\"%s\"", claim ? ',' : '[', claim_name(claim));
    buffer_add_text(out, ",\"not-X\",\"not-O\"]");
}

/* Takes the rest of the line off `flags`. */
static void write_arguments(Span *flags, Buffer *out) {
    Buffer word = {0};
    buffer_add_char(out, '[');
    while (quoted_take_shell_word(flags, &word)) {
        json_separate(out);
        text_add_json(out, buffer_span(&word));
    }
    buffer_add_char(out, ']');
    out->failed |= word.failed;
    buffer_destroy(&word);
}

void preview_write_suggestions(Span message, Span command, Buffer *out) {
    buffer_add_char(out, '[');
    for (const char *at; message.len && command.len &&
                         (at = memmem(message.at, message.len, command.at, command.len));) {
        message = span_between(at + command.len, message.at + message.len);
        json_separate(out);
        write_arguments(&message, out);
    }
    buffer_add_char(out, ']');
}

typedef struct {
    const Log *log;
    const Sample *sample;
    const Dialect *dialect;
    int width; /* the log's own columns; those of --set follow */
    Buffer text;
} Preview;

/* The number that a reading has for the column at this place in the preview. */
static int column_at(const Preview *preview, int place) {
    return place < preview->width ? place : FIRST_CONSTANT_COLUMN + place - preview->width;
}

static int place_count(const Preview *preview) {
    return preview->width + preview->dialect->constant_count;
}

static bool has_place(const Preview *preview, const Columns *columns, int place) {
    if (!columns->count)
        return false;
    if (place >= preview->width)
        return !columns->until && columns_have(columns, column_at(preview, place));
    if (columns->until)
        return place >= columns->first && place <= preview->width + columns->until;
    return columns_have(columns, place) || columns_have(columns, place - preview->width);
}

static void write_columns(Preview *preview, const Reading *reading, Buffer *out) {
    for (int place = 0; place < place_count(preview); place++) {
        int column = column_at(preview, place), role = 0;
        while (role <= ROLE_ACCEPTED && !has_place(preview, columns_of(reading, role), place))
            role++;
        json_separate(out);
        buffer_add_text(out, "{\"name\":");
        text_add_json(out, reading_name(reading, column));
        reading_write_column(reading, column, &preview->text);
        add_made_text(out, "map", &preview->text);
        json_add_text(out, "role", span_of(role <= ROLE_ACCEPTED ? name_of(role) : NULL));
        buffer_add_char(out, '}');
    }
}

/* Fields that follow moves of any number stand under the last columns. */
static Span cell_at(const Preview *preview, const Reading *reading, const Record *row, int place) {
    int after_moves = reading_is_open_ended(reading) ? -reading->roles[ROLE_MOVES].until - 1 : 0;
    int from_end = preview->width - place;
    if (from_end <= 0)
        return preview->dialect->constants[-from_end].value;
    if (from_end <= after_moves)
        return from_end <= row->count ? record_text(row, row->count - from_end) : (Span){0};
    return place < row->count - after_moves ? record_text(row, place) : (Span){0};
}

static void write_rows(const Preview *preview, const Reading *reading, Buffer *out) {
    for (int i = 0, shown = 0; i < preview->sample->count && shown < MOST_ROWS; i++) {
        const Record *row = &preview->sample->rows[i];
        if (row->line <= reading->skip ||
            (reading->header && !reading->source_has_names && row->line <= reading->header->line))
            continue;
        buffer_add_text(out, shown++ ? ",[" : "[");
        for (int place = 0; place < place_count(preview); place++) {
            Span cell = cell_at(preview, reading, row, place);
            if (cell.len > LONGEST_CELL)
                cell.len = utf8_valid_length((Span){cell.at, LONGEST_CELL});
            json_separate(out);
            text_add_json(out, cell);
        }
        buffer_add_char(out, ']');
    }
}

/* "a row a game: the game's id in id, all the moves in m1 to m9". */
static void describe(const Preview *preview, const Reading *reading, Buffer *out) {
    buffer_add_text(out, reading_shape_name(reading));
    for (int role = 0, said = 0; role <= ROLE_ACCEPTED; role++) {
        const Columns *columns = columns_of(reading, role);
        if (!columns->count)
            continue;
        buffer_printf(out, "%s %s in ", said++ ? "," : ":", words_of(role));
        reading_write_column(reading, columns_at(columns, 0), out);
        if (columns->count > 1 || columns->until) {
            buffer_add_text(out, columns->count == 2 && !columns->until ? " and " : " to ");
            reading_write_column(reading,
                                 columns->until ? preview->width + columns->until
                                                : columns_at(columns, columns->count - 1),
                                 out);
        }
    }
}

static void write_roles(const Preview *preview, const Reading *reading, Buffer *out) {
    buffer_add_char(out, '{');
    for (int role = 0; role <= ROLE_ACCEPTED; role++) {
        if (!columns_of(reading, role)->count)
            continue;
        json_add_key(out, name_of(role));
        buffer_add_char(out, '[');
        for (int place = 0; place < place_count(preview); place++)
            if (has_place(preview, columns_of(reading, role), place)) {
                json_separate(out);
                buffer_printf(out, "%d", place);
            }
        buffer_add_char(out, ']');
    }
    buffer_add_char(out, '}');
}

/* The first rows, as a source for the real mapper and referee, and what those make of them. */
typedef struct {
    RecordSource source;
    const Sample *sample;
    int next;
    const Reading *reading;
    Audit audit;
    Batch batch;
    Dict results; /* each spelling, to its Claim */
} SampleAudit;

static bool next_row(RecordSource *source, const Record **record, Error *error) {
    SampleAudit *rows = (SampleAudit *)source;
    (void)error;
    *record = rows->next < rows->sample->count ? &rows->sample->rows[rows->next++] : NULL;
    return true;
}

/* What --result would have to say of the entry's spelling of its result. */
static Claim meaning_of(const Reading *reading, const Entry *entry) {
    Span text = entry->claim_text;
    const Meaning *meaning = reading_find_meaning(reading, text);
    if (meaning)
        return meaning->claim;
    for (int side = 0; side < 2 && entry->claim != CLAIM_UNKNOWN; side++)
        if (span_alike(text, entry->names.players[side]) ||
            span_alike(text, entry->names.seats[side]))
            return CLAIM_NAME;
    return entry->claim;
}

static bool take_entry(void *context, const Entry *entry, Error *error) {
    SampleAudit *rows = context;
    if (entry->is_game && entry->claim_text.len && rows->results.count < MOST_RESULTS) {
        Claim *meaning = dict_put(&rows->results, entry->claim_text);

        *meaning = meaning_of(rows->reading, entry);
    }
    (void)error;
    audit_entry(&rows->audit, entry, &rows->batch);
    return true;
}

static void write_game(const Judged *game, const Buffer *text, Buffer *out) {
    char rules[RULES_TEXT_SIZE];
    options_write_rules(game->kind.shape, game->kind.o_starts, rules);
    json_separate(out);
    buffer_printf(out, "{\"line\":%" PRId64, game->line);
    if (game->id.len)
        json_add_text(out, "game", buffer_slice(text, game->id));
    else
        buffer_printf(out, ",\"game\":\"%" PRId64 "\"", game->number);
    json_add_text(out, "player_x", buffer_slice(text, game->players[0]));
    json_add_text(out, "player_o", buffer_slice(text, game->players[1]));
    json_add_text(out, "first", span_of(status_name(game->kind.first)));
    json_add_text(out, "moves", buffer_slice(text, game->moves));
    json_add_text(out, "board", buffer_slice(text, game->board));
    json_add_text(out, "rules", span_of(rules));
    json_add_text(out, "verdict", span_of(status_name(game->kind.verdict)));
    json_add_text(out, "claimed", span_of(status_name(game->kind.claimed)));
    buffer_add_char(out, '}');
}

/* A reading that fails part of the way still shows the games before that. */
static void write_results_and_games(const Preview *preview, const Reading *reading, int most_games,
                                    Buffer *out) {
    SampleAudit rows = {.source = {.next = next_row},
                        .sample = preview->sample,
                        .reading = reading,
                        .results = DICT_OF(Claim)};
    MapPlan plan = {
        .reading = reading, .sink = take_entry, .context = &rows, .most_open = JOINER_MAX_OPEN};
    RowCounts counts = {0};
    Error error = {0};
    audit_init(&rows.audit);
    map_records(&rows.source, &plan, &counts, &error);
    buffer_add_text(out, ",\"results\":[");
    for (int i = 0; i < rows.results.count; i++) {
        buffer_add_text(out, i ? ",{" : "{");
        json_add_text(out, "value", dict_key(&rows.results, i));
        json_add_text(out, "meaning", span_of(claim_name(*(Claim *)dict_value(&rows.results, i))));
        buffer_add_char(out, '}');
    }
    buffer_add_text(out, "],\"games\":[");
    for (int i = 0; i < most_games && i < BUFFER_COUNT(rows.batch.games, Judged); i++)
        write_game(&BUFFER_ITEMS(rows.batch.games, Judged)[i], &rows.batch.text, out);
    buffer_add_char(out, ']');
    buffer_destroy(&counts.first_ragged_raw);
    dict_destroy(&rows.results);
    batch_destroy(&rows.batch);
    audit_destroy(&rows.audit);
}

static void write_reading(Preview *preview, const Reading *reading, int most_games, Buffer *out) {
    const Log *log = preview->log;
    Buffer *text = &preview->text;
    buffer_add_char(out, '{');
    describe(preview, reading, text);
    add_made_text(out, "words", text);
    /* The log's command ends with the flags that made its records. */
    if (log->command.len > strlen(log->plan.command))
        buffer_add_span(text,
                        span_after(buffer_span(&log->command), strlen(log->plan.command) + 1));
    Flags own = {0};
    reading_add_flags(reading, &own);
    flags_write_shell(&own, text);
    flags_destroy(&own);
    Span flags = buffer_span(text);
    json_add_key(out, "arguments");
    write_arguments(&flags, out);
    add_made_text(out, "flags", text);
    json_add_key(out, "roles");
    write_roles(preview, reading, out);
    write_results_and_games(preview, reading, most_games, out);
    buffer_add_char(out, '}');
}

void preview_write(const Log *log, Buffer *out) {
    const Reading *reading = pass_reading(&log->pass), *rival;
    Preview preview = {.log = log, .sample = pass_sample(&log->pass)};
    if (!preview.sample) {
        buffer_add_text(out, ",\"columns\":[],\"rows\":[],\"reading\":null,\"rivals\":[]");
        return;
    }
    Reading no_roles = {.request = log->plan.request,
                        .header = log->source->names,
                        .source_has_names = true,
                        .width = preview.sample->usual_width};
    const Reading *layout = reading ? reading : &no_roles;
    preview.dialect = &layout->request->dialect;
    preview.width = layout->header ? layout->header->count : layout->width;
    for (int i = 0; !layout->header && i < preview.sample->count && i < MOST_ROWS; i++)
        if (preview.sample->rows[i].count > preview.width)
            preview.width = preview.sample->rows[i].count;
    buffer_add_text(out, ",\"columns\":[");
    write_columns(&preview, layout, out);
    buffer_add_text(out, "],\"rows\":[");
    write_rows(&preview, layout, out);
    buffer_add_text(out, reading ? "],\"reading\":" : "],\"reading\":null");
    if (reading)
        write_reading(&preview, reading, MOST_GAMES, out);
    buffer_add_text(out, ",\"rivals\":[");
    for (int i = 0; (rival = pass_rival(&log->pass, i)); i++) {
        json_separate(out);
        write_reading(&preview, rival, 1, out);
    }
    buffer_add_char(out, ']');
    buffer_destroy(&preview.text);
}
