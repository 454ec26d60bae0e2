#include "pipeline/ask/checked.h"

#include "pipeline/ask/inquiry.h"
#include "pipeline/base/text.h"

enum { MOST_COLUMNS_NAMED = 8 };

bool checked_read(Checked *checked, sqlite3 *db, SourceRange sources, Error *error) {
    Values range = SOURCE_RANGE_VALUES(sources);
    int64_t games[5], results[5];
    *checked = (Checked){0};
    if (!sql_ints(db, SQL_CHECKED_GAMES, range, games, COUNT_OF(games), error) ||
        !sql_ints(db, SQL_CHECKED_RESULTS, range, results, COUNT_OF(results), error))
        return false;
    *checked = (Checked){.logs = games[0],
                         .old_logs = games[1],
                         .moves = games[2],
                         .boards = games[3],
                         .results = results[0] + games[4],
                         .with_play = results[1],
                         .claims = {0, results[2], results[3], results[4]}};
    Query kept = query_start(db, SQL_KEPT_COLUMNS, range);
    while (query_next(&kept)) {
        Span name = query_span(&kept, 0);
        buffer_printf(&checked->kept, "%.*s%c", SPAN_ARGS(name), '\0');
    }
    return query_end(&kept, error);
}

static void write_counts(const Checked *checked, Buffer *out) {
    static const char *const WHAT[] = {"moves", "boards", "results"}, *const BEFORE[] = {"checked ",
                                                                                         ", ",
                                                                                         " and "};
    const int64_t counts[] = {checked->moves, checked->boards, checked->results};
    bool has_said_games = false;
    for (int i = 0; i < COUNT_OF(counts); i++) {
        buffer_add_text(out, BEFORE[i]);
        if (!counts[i])
            buffer_printf(out, "no %s", WHAT[i]);
        else if (has_said_games)
            buffer_printf(out, "the %s of %s", WHAT[i], count_text(counts[i]).text);
        else
            buffer_printf(out, "the %s of %s game%s", WHAT[i], COUNTED(counts[i]));
        has_said_games |= counts[i] > 0;
    }
}

static void write_claims(const int64_t *claims, Buffer *out) {
    buffer_add_text(out, "no moves or boards were read, so nothing was checked");
    if (claims[STATUS_X] + claims[STATUS_O] + claims[STATUS_DRAW])
        buffer_printf(out, "; it claims %s win%s for X, %s for O and %s draw%s",
                      COUNTED(claims[STATUS_X]), count_text(claims[STATUS_O]).text,
                      COUNTED(claims[STATUS_DRAW]));
}

static void write_kept(Span names, Buffer *out) {
    for (int i = 0; names.len && i < MOST_COLUMNS_NAMED; i++) {
        buffer_add_text(out, i ? ", " : "; kept but not checked: ");
        text_add_printable(out, span_of(span_excerpt(span_take(&names, '\0')).text));
    }
    if (names.len)
        buffer_printf(out, " and %zu more", span_count(names, '\0'));
}

void checked_write(const Checked *checked, Buffer *out) {
    if (!checked->with_play)
        write_claims(checked->claims, out);
    else if (!checked->old_logs)
        write_counts(checked, out);
    else if (checked->logs == 1)
        buffer_add_text(
            out,
            "an earlier ttt loaded it, and did not note what it checked; load it again to see");
    else
        buffer_printf(out,
                      "an earlier ttt loaded %s of them, and did not note what it checked; load "
                      "them again to see",
                      count_text(checked->old_logs).text);
    write_kept(buffer_span(&checked->kept), out);
}

bool checked_say(sqlite3 *db, SourceRange sources, Buffer *out, Error *error) {
    Checked checked;
    bool ok = checked_read(&checked, db, sources, error);
    checked_write(&checked, out);
    buffer_destroy(&checked.kept);
    return ok;
}

/* A page that is handed out names no column that was only kept. */
static bool add_log(Table *table, Query *log, int64_t errors, int64_t conflicts, Error *error) {
    Checked checked;
    Buffer words = {0};
    bool ok =
        checked_read(&checked, log->db, (SourceRange){query_int(log, 0), query_int(log, 0)}, error);
    buffer_destroy(&checked.kept);
    checked_write(&checked, &words);
    table_add(table,
              (Value[]){query_value(log, 1), query_value(log, 2), value_span(buffer_span(&words)),
                        query_value(log, 3), value_int(errors), value_int(conflicts)});
    buffer_destroy(&words);
    return ok;
}

/* Clean logs have a limit of their own, so that they never crowd out a faulty one. */
static bool ask_logs(Inquiry *inquiry, Table *table, Error *error) {
    Query logs = query_start(inquiry->scope.db, SQL_LOGS_BY_NAME, NO_VALUES);
    int64_t most = table->most, shown[2] = {0};
    bool ok = true;
    table->most = INT64_MAX;
    while (ok && query_next(&logs)) {
        Summary summary;
        if (!filter_fits_source(&inquiry->selection.filter, query_span(&logs, 1)))
            continue;
        ok = summary_of_sources(&summary, logs.db,
                                (SourceRange){query_int(&logs, 0), query_int(&logs, 0)}, error);
        int64_t errors = summary_errors(&summary),
                conflicts = summary.open[CODE_CONFLICTING_ACCOUNTS];
        if (shown[errors > 0]++ >= most)
            table->left_out++;
        else
            ok = ok && add_log(table, &logs, errors - conflicts, conflicts, error);
    }
    if (inquiry->selection.is_narrowed)
        table_remark(table, "These figures are of the whole of each log.");
    return query_end(&logs, error) && ok;
}

static const Column LOG_COLUMNS[] = {
    {"source", TEXT_COLUMN, NEVER_SPARE},
    {"event", TEXT_COLUMN, NEVER_SPARE},
    {"checked", TEXT_COLUMN, NEVER_SPARE},
    {"games", 0, NEVER_SPARE},
    {"errors", 0, NEVER_SPARE},
    {"conflicts", 0, NEVER_SPARE},
    {0},
};

static const PageColumn LOG_PAGE[] = {
    {"source", "Log, and what was checked", "name", 0},
    {"event", "in ", "", SHOW_BELOW},
    {"checked", "", "", SHOW_BELOW},
    {"games", "Games", "", 0},
    {"errors", "Errors", "key", 0},
    {"conflicts", "Conflicts", "key", SHOW_IF_ANY},
    {0},
};

const Question ASK_LOGS = {
    {LOG_COLUMNS, .id = "logs", .title = "Logs",
     .intro = "With the errors that no ruling has settled. In a conflict, two logs tell one game "
              "differently.",
     .more = "logs. <code>ttt check --all</code> lists them all.", .page = LOG_PAGE},
    .ask = ask_logs,
};

static bool ask_rulings(Inquiry *inquiry, Table *table, Error *error) {
    Query rulings = query_start(inquiry->scope.db, SQL_LIST_RULINGS, NO_VALUES);
    while (query_next(&rulings))
        table_add(table, (Value[]){query_value(&rulings, 0), query_value(&rulings, 1),
                                   query_value(&rulings, 2)});
    return query_end(&rulings, error);
}

const Question ASK_RULINGS = {
    {(const Column[]){{"subject", TEXT_COLUMN, NEVER_SPARE},
                      {"result", TEXT_COLUMN, NEVER_SPARE},
                      {"reason", TEXT_COLUMN, NEVER_SPARE},
                      {0}},
     .id = "rulings", .title = "Rulings",
     .more = "rulings. The <code>rulings</code> view has them all.",
     .page = (const PageColumn[]){{"subject", "On", "name", 0},
                                  {"result", "Result", "text", 0},
                                  {"reason", "Reason", "text", 0},
                                  {0}}},
    .ask = ask_rulings,
};
