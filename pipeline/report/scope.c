#include "pipeline/report/scope.h"

#include "pipeline/base/text.h"

enum { KEY, KIND, X, O, DETAIL };

static Span column_of(const char *where) {
    Span rest = span_of(where);
    return span_trim(span_take(&rest, '='));
}

static Span wanted_by(const char *where) {
    return span_trim(span_of(strchr(where, '=') + 1));
}

static bool is_about_sources(const char *where) {
    return span_equal(column_of(where), span_of("source"));
}

static bool source_fits(const Scope *scope, Span source) {
    bool asked = false;
    for (int i = 0; i < scope->where_count; i++)
        if (is_about_sources(scope->wheres[i])) {
            if (span_equal(wanted_by(scope->wheres[i]), source))
                return true;
            asked = true;
        }
    return !asked;
}

/* Extras are written one way only, so a member can be found as text: "round":"3" after { or , */
static bool has_member(Span extra, Span member) {
    for (const char *found;
         extra.len && (found = memmem(extra.at, extra.len, member.at, member.len));) {
        if (found[-1] == '{' || found[-1] == ',')
            return true;
        extra = span_after(extra, (size_t)(found + 1 - extra.at));
    }
    return false;
}

static bool extra_fits(const Scope *scope, Span extra) {
    for (int i = 0; i < scope->where_count; i++) {
        bool fits = is_about_sources(scope->wheres[i]);
        for (int j = 0; j < scope->where_count && !fits; j++)
            fits =
                (i == j || span_equal(column_of(scope->wheres[i]), column_of(scope->wheres[j]))) &&
                has_member(extra, buffer_slice(&scope->needle_text,
                                               BUFFER_ITEMS(scope->needles, Slice)[j]));
        if (!fits)
            return false;
    }
    return true;
}

const ScopeKind *scope_kind(const Scope *scope, int64_t key) {
    static const ScopeKind UNKNOWN = {.is_duplicate = true};
    return key > 0 && key < BUFFER_COUNT(scope->kinds, ScopeKind)
               ? &BUFFER_ITEMS(scope->kinds, ScopeKind)[key]
               : &UNKNOWN;
}

static bool is_chosen(const Scope *scope, int64_t key) {
    return !scope->where_count || (key >= 0 && (size_t)key / 8 < scope->chosen.len &&
                                   scope->chosen.data[key / 8] >> key % 8 & 1);
}

static bool read_kinds(Scope *scope, Error *error) {
    Query query = query_start(scope->db, SQL_SCOPE_KINDS, NO_VALUES);
    while (query_next(&query) && query_int(&query, 0) > 0) {
        if (!scope->kinds.len &&
            !buffer_push(&scope->kinds, ((size_t)query_int(&query, 1) + 1) * sizeof(ScopeKind)))
            break;
        ScopeKind *kind = &BUFFER_ITEMS(scope->kinds, ScopeKind)[query_int(&query, 0)];
        *kind = (ScopeKind){.first = (Mark)status_of_name(query_string(&query, 3)),
                            .result = status_of_name(query_string(&query, 5)),
                            .by_forfeit = span_is(query_span(&query, 6), "forfeit"),
                            .last_move_is_bad = query_int(&query, 7),
                            .is_duplicate = query_int(&query, 8),
                            .source_fits = source_fits(scope, query_span(&query, 2))};
        options_read(query_span(&query, 4), &kind->options, NULL);
        options_shape(&kind->options, &kind->options.shape, NULL);
    }
    return query_end(&query, error) && buffer_check(&scope->kinds, error);
}

static void choose_game(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    Scope *scope = sqlite3_user_data(context);
    ScopeKind *kind = (ScopeKind *)scope_kind(scope, sqlite3_value_int64(argv[KIND]));
    size_t key = (size_t)sqlite3_value_int64(argv[KEY]);
    if (!kind->source_fits || !extra_fits(scope, sql_argument(context, argv[DETAIL])))
        return;
    if (key / 8 >= scope->chosen.len &&
        !buffer_push(&scope->chosen, key / 8 + 1 - scope->chosen.len))
        return;
    BUFFER_ITEMS(scope->chosen, uint8_t)[key / 8] |= (uint8_t)(1U << key % 8);
    kind->games++;
    Meeting meeting = {{league_player(&scope->league, sqlite3_value_int64(argv[X])),
                        league_player(&scope->league, sqlite3_value_int64(argv[O]))},
                       .first = kind->first};
    meeting_add_game(&meeting, kind->result, kind->by_forfeit);
    league_add(&scope->league, &meeting);
}

static bool refuse_empty(const Scope *scope, Error *error) {
    Buffer message = {0};
    buffer_add_text(&message, "no game fits");
    for (int i = 0; i < scope->where_count; i++)
        buffer_printf(&message, " --where %s", scope->wheres[i]);
    buffer_add_text(&message, "; check the value, and that the column is one of: source");
    Query columns = query_start(scope->db, SQL_EXTRA_COLUMNS, NO_VALUES);
    while (query_next(&columns))
        buffer_printf(&message, ", %s", query_string(&columns, 0));
    if (query_end(&columns, error))
        error_set(error, 0, "%s", buffer_text(&message));
    buffer_destroy(&message);
    return false;
}

static bool narrow(Scope *scope, Error *error) {
    for (int i = 0; i < scope->where_count; i++) {
        Slice needle = {(uint32_t)scope->needle_text.len, 0};
        text_add_json(&scope->needle_text, column_of(scope->wheres[i]));
        buffer_add_char(&scope->needle_text, ':');
        text_add_json(&scope->needle_text, wanted_by(scope->wheres[i]));
        needle.len = (uint32_t)scope->needle_text.len - needle.at;
        buffer_add(&scope->needles, &needle, sizeof needle);
    }
    return buffer_check(&scope->needles, error) && buffer_check(&scope->needle_text, error) &&
           sql_visit(scope->db, SQL_SCOPE_SELECT, NO_VALUES, "ttt_visit", choose_game, scope,
                     error) &&
           buffer_check(&scope->chosen, error) && buffer_check(&scope->league.meetings, error) &&
           (scope->chosen.len || refuse_empty(scope, error));
}

/* A finding with no game has no columns, so it is in scope only if no column is asked for. */
static void finding_is_in_scope(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    const Scope *scope = sqlite3_user_data(context);
    if (sqlite3_value_type(argv[0]) != SQLITE_NULL)
        sqlite3_result_int(context, is_chosen(scope, sqlite3_value_int64(argv[0])));
    else
        sqlite3_result_int(context, source_fits(scope, sql_argument(context, argv[1])) &&
                                        extra_fits(scope, (Span){0}));
}

bool scope_init(Scope *scope, sqlite3 *db, const char *const *wheres, int where_count,
                Error *error) {
    *scope = (Scope){.db = db, .wheres = wheres, .where_count = where_count};
    for (int i = 0; i < where_count; i++)
        if (!strchr(wheres[i], '='))
            return fail(error, "--where %s: write --where COLUMN=VALUE, as in --where round=3",
                        wheres[i]);
    if (!league_init(&scope->league, db, error) || !read_kinds(scope, error) ||
        !(where_count ? narrow(scope, error) : league_add_all(&scope->league, db, error)))
        return false;
    league_fold(&scope->league);
    return sql_define(db, "ttt_in_scope", finding_is_in_scope, scope, error);
}

void scope_destroy(Scope *scope) {
    league_destroy(&scope->league);
    buffer_destroy(&scope->kinds);
    buffer_destroy(&scope->chosen);
    buffer_destroy(&scope->needles);
    buffer_destroy(&scope->needle_text);
}

typedef struct {
    const Scope *scope;
    void (*visit)(void *context, const ScopeGame *game);
    void *context;
} Scan;

static void scan_game(sqlite3_context *context, int argc, sqlite3_value **argv) {
    (void)argc;
    const Scan *scan = sqlite3_user_data(context);
    const League *league = &scan->scope->league;
    ScopeGame game = {scope_kind(scan->scope, sqlite3_value_int64(argv[KIND])),
                      {league_player(league, sqlite3_value_int64(argv[X])),
                       league_player(league, sqlite3_value_int64(argv[O]))},
                      sql_argument(context, argv[DETAIL])};
    if (!game.kind->is_duplicate && is_chosen(scan->scope, sqlite3_value_int64(argv[KEY])))
        scan->visit(scan->context, &game);
}

bool scope_scan(const Scope *scope, void (*visit)(void *context, const ScopeGame *game),
                void *context, Error *error) {
    Scan scan = {scope, visit, context};
    return sql_visit(scope->db, SQL_SCOPE_SCAN, NO_VALUES, "ttt_visit", scan_game, &scan, error);
}
