/* Opens an SQLite file as a log, and finds its table of games. */
#include "pipeline/flow/log_parts.h"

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
        if (is_unrelated)
            buffer_printf(&log->table_notes, "passed over a table that cannot be read: %s\n",
                          span_excerpt(span_of(query)).text);
        *with_games |= (uint64_t)(reads || (error->kind != ERROR_NO_GAMES && !is_unrelated)) << i;
        with_results_alone |= (uint64_t)(reads && !pass_has_play(&log->pass)) << i;
    }
    for (int i = 0; i < count; i++)
        *with_games |= (uint64_t)((tables[i].parents & with_results_alone) != 0) << i;
    return buffer_check(&log->table_notes, error);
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
    const char *query = tables_query(&log->tables, with_games ? __builtin_ctzll(with_games) : 0);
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
