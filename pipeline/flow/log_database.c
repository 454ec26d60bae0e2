/* Opens an SQLite file as a log, and finds its table of games. */
#include "pipeline/base/text.h"
#include "pipeline/flow/log_parts.h"
#include "pipeline/read/json/lists.h"

static bool open_query(Log *log, const char *query, Error *error) {
    pass_close(&log->pass);
    log->query = query;
    return log_query_database(log, error) && log_open_pass(log, error);
}

/*
 * Sets a bit for each table that may hold the games. Results alone will not do where another table
 * refers to them: that may hold their moves.
 */
static bool try_tables(Log *log, uint64_t *with_games, Error *error) {
    const UserTable *tables = BUFFER_ITEMS(log->tables.items, UserTable);
    int count = BUFFER_COUNT(log->tables.items, UserTable);
    uint64_t with_results_alone = 0;
    for (int i = 0; i < count; i++) {
        const char *query = tables_query(&log->tables, i);
        bool reads = open_query(log, query, error);
        if (!reads && error_is_final(error))
            return false;
        bool is_unrelated = !reads && log->select.is_unreadable && !tables[i].has_game_columns;
        *with_games |= (uint64_t)(reads || (error->kind != ERROR_NO_GAMES && !is_unrelated)) << i;
        with_results_alone |= (uint64_t)(reads && !pass_has_play(&log->pass)) << i;
    }
    for (int i = 0; i < count; i++)
        *with_games |= (uint64_t)((tables[i].parents & with_results_alone) != 0) << i;
    return true;
}

/* Whether the text, or some value in it if it is JSON, is a board or the moves of a game. */
static bool holds_play(JsonTree *tree, Span text, Error *error) {
    bool is_json = span_starts(text, "{") || span_starts(text, "[");
    const JsonNode *root = is_json ? json_tree_parse(tree, text, 0, error) : NULL;
    for (int i = 0; root && i < root->size; i++) {
        KeyKind kind = root[i].key.len ? json_key_kind(root[i].key) : KEY_UNKNOWN;
        if (((kind == KEY_MOVES || kind == KEY_BOARD) && root[i].size > 1) ||
            (root[i].type != NODE_LITERAL && json_text_is_play(root[i].text)))
            return true;
    }
    return !root && json_text_is_play(text);
}

/* A plain number, such as an id, may spell moves by chance, so most rows must have one. */
static bool sample_has_play(const Sample *sample, Error *error) {
    JsonTree tree = {0};
    bool found = false;
    int numbers = 0;
    for (const Record *row = sample->rows; !found && row < sample->rows + sample->count; row++)
        for (int i = 0; !found && i < row->count && !error_is_final(error); i++) {
            Span text = row->fields[i].text;
            int64_t number;
            if (holds_play(&tree, text, error))
                found = !span_whole(text, &number) || ++numbers > 1 + sample->count * 3 / 4;
        }
    json_tree_destroy(&tree);
    return found;
}

/* Names a table that is not read, and doubts the first that seems to hold games. */
static bool leave_out_table(Log *log, int table, Error *error) {
    enum { ROWS_SEEN = 200 };
    Sample sample = {0};
    Error own = {0};
    log->query = tables_query(&log->tables, table);
    Excerpt name = span_excerpt(span_after(span_of(log->query), strlen("SELECT * FROM ")));
    pass_close(&log->pass);
    bool reads =
        log_query_database(log, &own) && sample_take(&sample, log->records, ROWS_SEEN, &own);
    if (reads)
        buffer_printf(&log->table_notes, "left out the table %s, which has %s%s row%s\n", name.text,
                      sample.count < ROWS_SEEN ? "" : "at least ", COUNTED(sample.count));
    else
        buffer_printf(&log->table_notes, "passed over a table that cannot be read: %s\n",
                      span_excerpt(span_of(log->query)).text);
    if (!log->tables.doubt.len && sample_has_play(&sample, &own))
        buffer_printf(
            &log->tables.doubt,
            "the table %s seems to hold boards or moves, but was not checked. If so, load "
            "the file again with --append and a --query that gives its games; "
            "column ->> 'key' takes a value out of JSON",
            name.text);
    sample_destroy(&sample);
    if (error_is_final(&own))
        *error = own;
    return !error_is_final(&own) && buffer_check(&log->table_notes, error) &&
           buffer_check(&log->tables.doubt, error);
}

static bool open_table_of_games(Log *log, Error *error) {
    uint64_t with_games = 0;
    if (!tables_list(log->db, &log->tables, error) || !try_tables(log, &with_games, error))
        return false;
    int count = BUFFER_COUNT(log->tables.items, UserTable);
    if (!count)
        return fail_as(error, ERROR_NO_GAMES,
                       "it is an SQLite database with no rows; check that this is the right file");
    if (count > 1 && __builtin_popcountll(with_games) != 1)
        return log_refuse_tables(log, with_games, error);
    int chosen = with_games ? __builtin_ctzll(with_games) : 0;
    for (int i = 0; i < count; i++)
        if (i != chosen && !leave_out_table(log, i, error))
            return false;
    const char *query = tables_query(&log->tables, chosen);
    return open_query(log, query, error) ||
           (error->kind == ERROR_NO_GAMES && log_suggest_query(log->plan.command, query, error));
}

bool log_open_database(Log *log, const LogPlan *plan, Error *error) {
    const Dialect *given = &plan->request->dialect;
    *log = (Log){.plan = *plan, .is_database = true};
    if (given->pattern_count)
        return fail_as(error, ERROR_NO_GAMES,
                       "--pattern is for text, and this is an SQLite database; leave the flag out");
    return input_skip_to(plan->input, INT64_MAX, error) &&
           connection_open(plan->file, plan->input, &log->db, error) &&
           tables_refuse_ours(log->db, error) &&
           (given->query ? open_query(log, given->query, error) : open_table_of_games(log, error));
}
