#include "pipeline/ask/checked.h"

#include "pipeline/base/text.h"

enum { MOST_COLUMNS_NAMED = 8 };

bool checked_read(Checked *checked, sqlite3 *db, SourceRange sources, Error *error) {
    Values range = SOURCE_RANGE_VALUES(sources);
    int64_t games[4], results[5];
    *checked = (Checked){0};
    if (!sql_ints(db, SQL_CHECKED_GAMES, range, games, COUNT_OF(games), error) ||
        !sql_ints(db, SQL_CHECKED_RESULTS, range, results, COUNT_OF(results), error))
        return false;
    *checked = (Checked){.logs = games[0],
                         .old_logs = games[1],
                         .moves = games[2],
                         .boards = games[3],
                         .results = results[0],
                         .with_play = results[1],
                         .claims = {0, results[2], results[3], results[4]}};
    Query kept = query_start(db, SQL_KEPT_COLUMNS, range);
    while (query_next(&kept)) {
        Span name = query_span(&kept, 0);
        buffer_printf(&checked->kept, "%.*s%c", SPAN_ARGS(name), '\0');
    }
    return query_end(&kept, error) && buffer_check(&checked->kept, error);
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
    return ok && buffer_check(out, error);
}

bool checked_each_log(sqlite3 *db, LogVisit visit, void *context, Error *error) {
    Query logs = query_start(db, SQL_LOGS_BY_NAME, NO_VALUES);
    Buffer line = {0};
    bool ok = true;
    while (ok && query_next(&logs)) {
        int64_t id = query_int(&logs, 0);
        Summary summary = {0};
        line.len = 0;
        ok = checked_say(db, (SourceRange){id, id}, &line, error) &&
             summary_of_sources(&summary, db, (SourceRange){id, id}, error);
        int64_t conflicts = summary.open[CODE_CONFLICTING_ACCOUNTS];
        if (ok)
            visit(context, &(LogAudit){.id = id,
                                       .name = query_span(&logs, 1),
                                       .event = query_span(&logs, 2),
                                       .checked = buffer_span(&line),
                                       .games = query_int(&logs, 3),
                                       .warnings = summary_warnings(&summary),
                                       .errors = summary_errors(&summary) - conflicts,
                                       .conflicts = conflicts});
    }
    buffer_destroy(&line);
    ok = ok && query_check(&logs, error);
    query_free(&logs);
    return ok;
}
