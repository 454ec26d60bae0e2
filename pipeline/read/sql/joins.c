/*
 * Writes the queries that may give a database's games. For games(id, x_id, winner), users(id, name)
 * and moves(id, game_id, square), one of them is:
 *
 *   SELECT g.id AS game, coalesce(t1.name, g.x_id) AS x, g.winner, m.square FROM games AS g
 *   LEFT JOIN moves AS m ON m.game_id = +g.id LEFT JOIN users AS t1 ON t1.id = +g.x_id
 *   ORDER BY g.rowid, m.rowid
 *
 * Without the plus signs, SQLite can use no index to join columns that were declared with
 * different types, and reads all the moves for each game.
 */
#include <stdio.h>

#include "pipeline/base/dict.h"
#include "pipeline/read/sql/schema.h"

typedef struct {
    Schema *schema;
    Buffer select, from, name;
    Dict taken; /* the names of its columns, in lower case */
    int joins;
    uint64_t parts, names_taken;
    bool is_reshaped; /* it is more than SELECT * */
} Query;

typedef struct {
    char text[16];
} Alias;

/* Adds the text, with a quoted name for each %n in it, and plain text for each %s. */
static void add_sql(Buffer *sql, const char *text, ...) {
    va_list args;
    va_start(args, text);
    for (; *text; text++) {
        if (*text != '%')
            buffer_add_char(sql, *text);
        else if (*++text == 'n')
            connection_add_name(sql, span_of(va_arg(args, const char *)));
        else
            buffer_add_text(sql, va_arg(args, const char *));
    }
    va_end(args);
}

static uint64_t bit_of(const Query *query, const SchemaTable *table) {
    return UINT64_C(1) << (table - query->schema->tables);
}

/* Joins the table's rows whose `key` equals a column of what is there, and returns their alias. */
static Alias join(Query *query, const SchemaTable *table, const char *key, const char *other,
                  const char *its) {
    Alias alias;
    snprintf(alias.text, sizeof alias.text, "t%d", ++query->joins);
    add_sql(&query->from, " LEFT JOIN %n AS %s ON %s.%n = +%s.%n", table->name, alias.text,
            alias.text, key, other, its);
    query->is_reshaped = true;
    return alias;
}

static bool claim_name(Query *query) {
    Buffer folded = {0};
    for (size_t i = 0; i < query->name.len; i++)
        buffer_add_char(&folded, lower(query->name.data[i]));
    int count = query->taken.count;
    bool is_new = dict_add(&query->taken, buffer_span(&folded)) == count;
    buffer_destroy(&folded);
    return is_new;
}

/* Ends a selected value. If its name is taken, it goes by the table's and the column's. */
static void name_value(Query *query, const SchemaTable *table, const SchemaColumn *column,
                       bool is_plain) {
    if (!claim_name(query)) {
        query->name.len = 0;
        buffer_printf(&query->name, "%s.%s", table->name, column->name);
    }
    if (!is_plain || strcmp(buffer_text(&query->name), column->name) != 0)
        add_sql(&query->select, " AS %n", buffer_text(&query->name));
}

/* A move's game is not called by its name, but a game's tournament is. */
static bool leads_to_names(const SchemaTable *table, const SchemaColumn *column) {
    const SchemaTable *target = column->target;
    const SchemaColumn *label =
        target && (!table_is_of_games(target) || table->topic == TOPIC_GAME) ? target->label : NULL;
    if (label && label->target)
        label = label->target->label;
    return label && !label->target;
}

/*
 * Selects the name that a link leads to, or the id if there is none. Namesakes get their ids too.
 */
static void select_name(Query *query, const char *alias, const SchemaColumn *link) {
    Alias at = join(query, link->target, link->target_key, alias, link->name);
    const SchemaTable *table = link->target;
    query->names_taken |= bit_of(query, table);
    if (table->label->target) {
        Alias profile = at;
        at = join(query, table->label->target, table->label->target_key, profile.text,
                  table->label->name);
        table = table->label->target;
        query->names_taken |= bit_of(query, table);
    }
    add_sql(&query->select, "coalesce(%s.%n", at.text, table->label->name);
    if (table->labels_repeat)
        add_sql(&query->select, " || ' #' || %s.%n", alias, link->name);
    add_sql(&query->select, ", %s.%n)", alias, link->name);
}

static void start_value(Query *query, Span name, const char *ending) {
    buffer_add_text(&query->select, query->select.len ? ", " : "");
    query->name.len = 0;
    buffer_printf(&query->name, "%.*s%s", SPAN_ARGS(name), ending);
}

static void select_column(Query *query, const SchemaTable *table, const char *alias,
                          const SchemaColumn *column, Span name, const char *ending) {
    start_value(query, name, ending);
    if (leads_to_names(table, column))
        select_name(query, alias, column);
    else
        add_sql(&query->select, "%s.%n", alias, column->name);
    name_value(query, table, column, !leads_to_names(table, column));
}

/* All but `link`, by which it is joined, and its own key. */
static void select_columns(Query *query, const SchemaTable *table, const char *alias,
                           const SchemaColumn *link) {
    query->parts |= bit_of(query, table);
    FOR_EACH_COLUMN(column, table) {
        bool is_left_out = (link && (column == link || column == table->key)) ||
                           (table->is_of_people && column->topic == TOPIC_PRIVATE);
        query->is_reshaped |= is_left_out;
        if (!is_left_out)
            select_column(query, table, alias, column,
                          leads_to_names(table, column) ? schema_stem(column->name)
                                                        : span_of(column->name),
                          "");
    }
}

/*
 * The column by which the table's rows are parts of those games, or NULL. With NULL, of any games.
 */
static const SchemaColumn *link_to(const SchemaTable *table, const SchemaTable *games) {
    FOR_EACH_COLUMN(column, table)
    if (column->target && (!games || column->target == games) && table->topic != TOPIC_GAME &&
        (table_is_of_games(column->target) ||
         (column->topic == TOPIC_GAME && !column->target->is_of_people)))
        return column;
    return NULL;
}

static bool has_orphans(const Query *query, const SchemaTable *table, const SchemaColumn *link) {
    return connection_ask(
               query->schema->db,
               "SELECT 1 FROM \"%w\" WHERE (\"%w\" IN (SELECT +\"%w\" FROM \"%w\")) IS NOT 1",
               table->name, link->name, link->target_key, link->target->name) == 1;
}

static const struct {
    const char *values[2], *endings[2];
    bool needs_a_name; /* the column must be called a seat or the like */
} SIDES[] = {{{"X", "O"}, {"_x", "_o"}, false},
             {{"1", "2"}, {"_1", "_2"}, true},
             {{"0", "1"}, {"_1", "_2"}, true}};

/* Of a table with a row for each player of a game, it takes only the name and the result. */
static void select_sides(Query *query, const SchemaTable *table, const SchemaColumn *link,
                         const SchemaColumn *side, int kind) {
    query->parts |= bit_of(query, table);
    for (int i = 0; i < 2; i++) {
        Alias at = join(query, table, link->name, "g", link->target_key);
        add_sql(&query->from, " AND upper(%s.%n) = '%s'", at.text, side->name,
                SIDES[kind].values[i]);
        FOR_EACH_COLUMN(column, table)
        if (column->topic == TOPIC_RESULT || column->topic == TOPIC_REWARD)
            select_column(query, table, at.text, column, span_of(column->name),
                          SIDES[kind].endings[i]);
        else if (column == table->label ||
                 (leads_to_names(table, column) && column->target->is_of_people))
            select_column(query, table, at.text, column, span_of("player"), SIDES[kind].endings[i]);
    }
}

static bool join_sides(Query *query, const SchemaTable *table, const SchemaColumn *link) {
    for (int kind = 0; kind < COUNT_OF(SIDES); kind++)
        FOR_EACH_COLUMN(side, table) {
            bool is_a_seat = side->topic == TOPIC_PLAYER &&
                             !span_starts(span_of(side->name), "is") &&
                             schema_stem(side->name).len == strlen(side->name);
            if (!side->target && (is_a_seat || !SIDES[kind].needs_a_name) &&
                connection_ask(
                    query->schema->db,
                    "SELECT min(n = 1 AND upper(side) IN (%Q, %Q)) FROM (SELECT \"%w\" AS side, "
                    "count(*) AS n FROM \"%w\" WHERE side NOT NULL GROUP BY \"%w\", upper(side))",
                    SIDES[kind].values[0], SIDES[kind].values[1], side->name, table->name,
                    link->name) == 1) {
                select_sides(query, table, link, side, kind);
                return true;
            }
        }
    return false;
}

/*
 * Joins the tables that have a row for each side of a game, or one row with its result or its play.
 */
static void join_details(Query *query, const SchemaTable *games, const SchemaTable *moves) {
    FOR_EACH_TABLE(table, query->schema) {
        const SchemaColumn *link = table == moves ? NULL : link_to(table, games);
        bool has_players = table->topic == TOPIC_PLAYER ||
                           (!table_has_play(table) && table_has(table, TOPIC_PLAYER));
        if (!link ||
            (has_players && table->rows > games->rows / 2 && join_sides(query, table, link)))
            continue;
        if (!table->is_of_people && (table_has_play(table) || table_has(table, TOPIC_RESULT)) &&
            connection_ask(query->schema->db, "SELECT count(DISTINCT \"%w\") FROM \"%w\"",
                           link->name, table->name) == table->rows &&
            !has_orphans(query, table, link))
            select_columns(query, table, join(query, table, link->name, "g", link->target_key).text,
                           link);
    }
}

static void add_order(Buffer *sql, const SchemaTable *table, const char *alias) {
    FOR_EACH_COLUMN(column, table)
    if (column->is_in_key && !table->has_rowid)
        add_sql(sql, "%s.%n, ", alias, column->name);
    add_sql(sql, table->has_rowid ? "%s.rowid, " : "", alias);
}

/* Moves whose game is missing are kept too, as are games with no moves. */
static void start_with_moves(Query *query, const SchemaTable *games, const SchemaTable *moves,
                             const SchemaColumn *link) {
    bool keeps_orphans = has_orphans(query, moves, link);
    const char *key = link->target_key;
    if (keeps_orphans)
        add_sql(&query->from,
                "(SELECT +%n AS id FROM %n UNION SELECT %n FROM %n WHERE (%n IN (SELECT +%n FROM "
                "%n)) IS NOT 1) AS i "
                "LEFT JOIN %n AS g ON g.%n = +i.id LEFT JOIN %n AS m ON m.%n IS +i.id",
                key, games->name, link->name, moves->name, link->name, key, games->name,
                games->name, key, moves->name, link->name);
    else
        add_sql(&query->from, "%n AS g LEFT JOIN %n AS m ON m.%n = +g.%n", games->name, moves->name,
                link->name, key);
    start_value(query, span_of("game"), "");
    claim_name(query);
    add_sql(&query->select, keeps_orphans ? "i.id AS game" : "g.%n AS game", key);
}

/* A way to read the table, with a row for each row of `moves` unless that is NULL. */
static Way *add_way(Schema *schema, Ways *ways, const SchemaTable *games,
                    const SchemaTable *moves) {
    Query query = {.schema = schema, .taken = DICT_OF(char)};
    const SchemaColumn *link = moves ? link_to(moves, games) : NULL;
    Buffer sql = {0};
    if (moves)
        start_with_moves(&query, games, moves, link);
    else
        add_sql(&query.from, "%n AS g", games->name);
    select_columns(&query, games, "g", moves ? games->key : NULL);
    join_details(&query, games, moves);
    if (moves)
        select_columns(&query, moves, "m", link);
    if (query.is_reshaped) {
        add_sql(&sql, "SELECT %s FROM %s ORDER BY ", buffer_text(&query.select),
                buffer_text(&query.from));
        add_order(&sql, games, "g");
        if (moves)
            add_order(&sql, moves, "m");
        sql.len -= strlen(", ");
    } else {
        add_sql(&sql, "SELECT * FROM %n", games->name);
    }
    Way *way =
        ways_add(ways, games->is_of_people ? WAY_ASIDE : WAY_PLAIN, "query", buffer_span(&sql));
    sql.len = 0;
    add_sql(&sql, "the table %n", (moves ? moves : games)->name);
    way->name = span_excerpt(buffer_span(&sql));
    way->parts = query.parts;
    way->names_taken = query.names_taken;
    way->rows = moves ? 0 : games->rows;
    way->names_play =
        !moves && !games->is_of_people && (table_has_play(games) || table_has(games, TOPIC_RESULT));
    Buffer *buffers[] = {&sql, &query.select, &query.from, &query.name};
    for (int i = 0; i < COUNT_OF(buffers); i++)
        buffer_destroy(buffers[i]);
    dict_destroy(&query.taken);
    return way;
}

/* A view may leave rows out, so it is only suggested. */
static int add_view(void *ways, int count, char **values, char **names) {
    (void)count, (void)names;
    Buffer sql = {0};
    add_sql(&sql, "SELECT * FROM %n", values[0]);
    Way *way = ways_add(ways, WAY_ASIDE, "query", buffer_span(&sql));
    sql.len = 0;
    add_sql(&sql, "the view %n", values[0]);
    way->name = span_excerpt(buffer_span(&sql));
    way->parts = UINT64_MAX;
    buffer_destroy(&sql);
    return 0;
}

/*
 * Joins come first, and those with squares before those with boards. Then games, then their parts.
 */
static void add_tables(Schema *schema, Ways *ways) {
    int alone[MOST_PARTS], joined[MOST_PARTS * 2], joins = 0;
    for (int with_squares = 1; with_squares >= 0; with_squares--)
        FOR_EACH_TABLE(moves, schema)
    FOR_EACH_TABLE(games, schema)
    if (table_has(moves, TOPIC_SQUARE) == with_squares && !moves->is_of_people &&
        link_to(moves, games) && joins < COUNT_OF(joined)) {
        add_way(schema, ways, games, moves);
        joined[joins++] = (int)(moves - schema->tables);
    }
    int64_t most = -1;
    for (int is_a_part = 0; is_a_part <= 1; is_a_part++)
        FOR_EACH_TABLE(table, schema) {
            if ((link_to(table, NULL) != NULL) != is_a_part)
                continue;
            alone[table - schema->tables] = ways_count(ways);
            int64_t weight = table->is_of_people          ? 0
                             : table->topic == TOPIC_GAME ? INT64_MAX
                                                          : table->rows;
            ways->likeliest = weight > most ? ways_count(ways) : ways->likeliest;
            most = weight > most ? weight : most;
            add_way(schema, ways, table, NULL);
        }
    for (int i = 0; i < joins; i++)
        ways_at(ways, i)->extends = alone[joined[i]];
}

bool schema_list_ways(sqlite3 *db, TopicOf topic_of, Ways *ways, Error *error) {
    Schema schema;
    bool ok = schema_read(&schema, db, topic_of, error) &&
              (schema.count ||
               fail_as(error, ERROR_NO_GAMES,
                       "it is an SQLite database with no rows; check that this is the right file"));
    if (ok) {
        add_tables(&schema, ways);
        sqlite3_exec(db, "SELECT name FROM sqlite_master WHERE type = 'view'", add_view, ways,
                     NULL);
    }
    schema_destroy(&schema);
    return ok;
}
