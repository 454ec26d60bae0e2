#include "pipeline/commands/preview.h"

#include <inttypes.h>
#include <stdlib.h>

#include "pipeline/base/file_name.h"
#include "pipeline/base/text.h"
#include "pipeline/detect/header.h"
#include "pipeline/map/claim.h"

enum { MOST_ROWS = 10, LONGEST_CELL = 200, MOST_GAMES = 5, MOST_RESULTS = 50 };
enum { MOST_VALUES = 3, WIDEST_VALUES = 36 };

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

void json_add_arguments(Buffer *out, const Flags *flags) {
    buffer_add_char(out, '[');
    for (FlagItem flag = {0}; flags_next(flags, &flag);) {
        json_separate(out);
        buffer_printf(out, "\"--%s\"%s", flag.name, *flag.value ? "," : "");
        if (*flag.value)
            text_add_json(out, span_of(flag.value));
    }
    buffer_add_char(out, ']');
}

typedef struct {
    const Log *log;
    const Sample *sample;
    const Dialect *dialect;
    int width; /* the log's own columns; those of --set follow */
    Buffer text;
} View;

/* The number that a reading has for the column at this place in the preview. */
static int column_at(const View *view, int place) {
    return place < view->width ? place : FIRST_CONSTANT_COLUMN + place - view->width;
}

static int place_count(const View *view) {
    return view->width + view->dialect->constant_count;
}

static bool has_place(const View *view, const Columns *columns, int place) {
    if (!columns->count)
        return false;
    if (place >= view->width)
        return !columns->until && columns_have(columns, column_at(view, place));
    if (columns->until)
        return place >= columns->first && place <= view->width + columns->until;
    return columns_have(columns, place) || columns_have(columns, place - view->width);
}

/* Fields that follow moves of any number stand under the last columns. */
static Span cell_at(const View *view, const Reading *reading, const Record *row, int place) {
    int after_moves = reading_is_open_ended(reading) ? -reading->roles[ROLE_MOVES].until - 1 : 0;
    int from_end = view->width - place;
    if (from_end <= 0)
        return view->dialect->constants[-from_end].value;
    if (from_end <= after_moves)
        return from_end <= row->count ? record_text(row, row->count - from_end) : (Span){0};
    return place < row->count - after_moves ? record_text(row, place) : (Span){0};
}

static bool is_below_the_header(const Reading *reading, const Record *row) {
    return row->line > reading->skip &&
           (!reading->header || reading->source_has_names || row->line > reading->header->line);
}

/* Its first few different values, cut to fit a line. */
static void write_values(const View *view, const Reading *reading, int place, Buffer *out) {
    const Record *end = sample_after(view->sample, view->sample->count);
    Dict seen = DICT_OF(char);
    Buffer all = {0};
    for (const Record *row = view->sample->rows; row < end && seen.count <= MOST_VALUES; row++) {
        Span cell = cell_at(view, reading, row, place);
        int known = seen.count;
        if (!cell.len || !is_below_the_header(reading, row) || dict_add(&seen, cell) < known)
            continue;
        const char *quote = span_has(cell, ',') ? "\"" : "";
        buffer_printf(&all, "%s%s", known ? ", " : "", known < MOST_VALUES ? quote : "...");
        if (known < MOST_VALUES) {
            text_add_printable(&all, span_of(span_excerpt(cell).text));
            buffer_add_text(&all, quote);
        }
    }
    Span shown = buffer_span(&all);
    bool is_cut = text_width(shown) > WIDEST_VALUES;
    while (is_cut && text_width(shown) > WIDEST_VALUES - 3)
        shown.len = utf8_valid_length((Span){shown.at, shown.len - 1});
    buffer_printf(out, "%.*s%s", SPAN_ARGS(shown), is_cut ? "..." : all.len ? "" : "(nothing)");
    dict_destroy(&seen);
    buffer_destroy(&all);
}

static void add_column(View *view, const Reading *reading, int place, Preview *preview) {
    int column = column_at(view, place), role = 0;
    while (role <= ROLE_ACCEPTED && !has_place(view, columns_of(reading, role), place))
        role++;
    ShownColumn *shown = buffer_push(&preview->columns, sizeof *shown);
    shown->role = role <= ROLE_ACCEPTED ? name_of(role) : NULL;
    shown->name = buffer_keep(&preview->text, reading_name(reading, column));
    reading_write_column(reading, column, &view->text);
    shown->map = buffer_keep(&preview->text, buffer_span(&view->text));
    view->text.len = 0;
    write_values(view, reading, place, &view->text);
    shown->holds = buffer_keep(&preview->text, buffer_span(&view->text));
    view->text.len = 0;
}

static void write_rows(const View *view, const Reading *reading, Buffer *out) {
    for (int i = 0, shown = 0; i < view->sample->count && shown < MOST_ROWS; i++) {
        const Record *row = &view->sample->rows[i];
        if (!is_below_the_header(reading, row))
            continue;
        buffer_add_text(out, shown++ ? ",[" : "[");
        for (int place = 0; place < place_count(view); place++) {
            Span cell = cell_at(view, reading, row, place);
            if (cell.len > LONGEST_CELL)
                cell.len = utf8_valid_length((Span){cell.at, LONGEST_CELL});
            json_separate(out);
            text_add_json(out, cell);
        }
        buffer_add_char(out, ']');
    }
}

/* "a row a game: the game's id in id, all the moves in m1 to m9". */
static void describe(const View *view, const Reading *reading, Buffer *out) {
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
                                 columns->until ? view->width + columns->until
                                                : columns_at(columns, columns->count - 1),
                                 out);
        }
    }
}

static void write_roles(const View *view, const Reading *reading, Buffer *out) {
    buffer_add_char(out, '{');
    for (int role = 0; role <= ROLE_ACCEPTED; role++) {
        if (!columns_of(reading, role)->count)
            continue;
        json_add_key(out, name_of(role));
        buffer_add_char(out, '[');
        for (int place = 0; place < place_count(view); place++)
            if (has_place(view, columns_of(reading, role), place)) {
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
static void write_results_and_games(const View *view, const Reading *reading, int most_games,
                                    Buffer *out) {
    SampleAudit rows = {.source = {.next = next_row},
                        .sample = view->sample,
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

static void write_reading(View *view, const Reading *reading, int most_games, Buffer *out) {
    Buffer *text = &view->text;
    buffer_add_char(out, '{');
    describe(view, reading, text);
    add_made_text(out, "words", text);
    Flags flags = {0};
    log_add_flags(view->log, reading, &flags);
    json_add_key(out, "arguments");
    json_add_arguments(out, &flags);
    flags_write_shell(&flags, text);
    flags_destroy(&flags);
    add_made_text(out, "flags", text);
    json_add_key(out, "roles");
    write_roles(view, reading, out);
    write_results_and_games(view, reading, most_games, out);
    buffer_add_char(out, '}');
}

static void write_json(View *view, const Reading *layout, Buffer *out) {
    const Plan *plan = &view->log->plan;
    buffer_add_text(out, ",\"rows\":[");
    write_rows(view, layout, out);
    buffer_add_text(out, plan_reading(plan) ? "],\"reading\":" : "],\"reading\":null");
    if (plan_reading(plan))
        write_reading(view, plan_reading(plan), MOST_GAMES, out);
    buffer_add_text(out, ",\"rivals\":[");
    for (int i = 0; plan_rival(plan, i); i++) {
        json_separate(out);
        write_reading(view, plan_rival(plan, i), 1, out);
    }
    buffer_add_char(out, ']');
}

/* A log that was refused before any reading was found shows its rows as they came. */
Preview *preview_new(const Log *log, bool with_json) {
    Preview *preview = memory_new(sizeof *preview);
    View view = {.log = log, .sample = &log->plan.detection->sample};
    const Reading *reading = plan_reading(&log->plan);
    Header header = reading ? (Header){0} : header_find(view.sample, log->job.request);
    Reading no_roles = {.request = log->job.request,
                        .header = log->source->names ? log->source->names : header.row,
                        .skip = log->source->names ? 0 : header.skip,
                        .source_has_names = log->source->names,
                        .width = view.sample->usual_width};
    const Reading *layout = reading ? reading : &no_roles;
    view.dialect = &layout->request->dialect;
    view.width = layout->header ? layout->header->count : layout->width;
    for (int i = 0; !layout->header && i < view.sample->count && i < MOST_ROWS; i++)
        if (view.sample->rows[i].count > view.width)
            view.width = view.sample->rows[i].count;
    for (int place = 0; place < place_count(&view); place++)
        add_column(&view, layout, place, preview);
    preview->is_a_table = !log->is_prose && !log->has_rivals;
    if (with_json)
        write_json(&view, layout, &preview->json);
    buffer_destroy(&view.text);
    return preview;
}

void preview_free(Preview *preview) {
    if (!preview)
        return;
    buffer_destroy(&preview->text);
    buffer_destroy(&preview->columns);
    buffer_destroy(&preview->json);
    free(preview);
}

void preview_write_json(const Preview *preview, Buffer *out) {
    buffer_add_text(out, ",\"columns\":[");
    for (int i = 0; preview && i < BUFFER_COUNT(preview->columns, ShownColumn); i++) {
        const ShownColumn *column = &BUFFER_ITEMS(preview->columns, ShownColumn)[i];
        buffer_add_text(out, i ? ",{\"name\":" : "{\"name\":");
        text_add_json(out, buffer_slice(&preview->text, column->name));
        json_add_text(out, "map", buffer_slice(&preview->text, column->map));
        json_add_text(out, "role", span_of(column->role));
        buffer_add_char(out, '}');
    }
    buffer_printf(out, "]%s",
                  preview ? buffer_text(&preview->json)
                          : ",\"rows\":[],\"reading\":null,\"rivals\":[]");
}
