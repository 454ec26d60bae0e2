#include "pipeline/ask/summary.h"

#include "pipeline/base/text.h"

static void add_games(Summary *summary, const GameKind *kind, int64_t games) {
    summary->games += games;
    summary->verdicts[kind->verdict] += games;
    summary->by_claim += kind->by_claim ? games : 0;
    summary->by_forfeit += kind->by_forfeit ? games : 0;
    summary->other_accounts += kind->is_other_account ? games : 0;
}

bool summary_add_games(Summary *summary, sqlite3 *db, SourceRange sources, Error *error) {
    Query kinds = query_start(db, SQL_SUMMARY_KINDS, SOURCE_RANGE_VALUES(sources));
    while (query_next(&kinds))
        add_games(summary,
                  &(GameKind){.verdict = status_of_name(query_string(&kinds, 1)),
                              .by_claim = span_is(query_span(&kinds, 2), "claim"),
                              .by_forfeit = span_is(query_span(&kinds, 2), "forfeit"),
                              .is_other_account = span_is(query_span(&kinds, 2), "other_account")},
                  query_int(&kinds, 0));
    if (!query_end(&kinds, error))
        return false;
    Query logs = query_start(db, SQL_SHARED_LOGS_WITHOUT_IDS, SOURCE_RANGE_VALUES(sources));
    while (query_next(&logs))
        summary->without_ids += query_int(&logs, 1);
    return query_end(&logs, error);
}

static bool add_findings(Summary *summary, sqlite3 *db, SourceRange sources, Error *error) {
    Query counts = query_start(db, SQL_SUMMARY_FINDINGS, SOURCE_RANGE_VALUES(sources));
    while (query_next(&counts)) {
        int64_t *by_code = query_int(&counts, 1) ? summary->settled : summary->open;
        by_code[code_of_name(query_span(&counts, 0))] += query_int(&counts, 2);
    }
    return query_end(&counts, error);
}

bool summary_of_sources(Summary *summary, sqlite3 *db, SourceRange sources, Error *error) {
    Values range = SOURCE_RANGE_VALUES(sources);
    *summary = (Summary){0};
    return summary_add_games(summary, db, sources, error) &&
           add_findings(summary, db, sources, error) &&
           sql_ints(db, SQL_COUNT_CONFLICTS, range, &summary->open[CODE_CONFLICTING_ACCOUNTS], 1,
                    error) &&
           sql_ints(db, SQL_COUNT_STALE_RULINGS, range, &summary->open[CODE_STALE_RULING], 1,
                    error);
}

void summary_add(Summary *summary, const Summary *more) {
    summary->games += more->games;
    summary->by_claim += more->by_claim;
    summary->without_ids += more->without_ids;
    summary->by_forfeit += more->by_forfeit;
    summary->other_accounts += more->other_accounts;
    for (int status = 0; status < STATUS_COUNT; status++)
        summary->verdicts[status] += more->verdicts[status];
    for (Code code = CODE_NONE; code < CODE_COUNT; code++) {
        summary->open[code] += more->open[code];
        summary->settled[code] += more->settled[code];
    }
}

static void add_game(void *summary, const ScopeGame *game) {
    add_games(summary, game->kind, 1);
}

bool summary_add_scope_games(Summary *summary, const Scope *scope, Error *error) {
    const GameKind *kinds = BUFFER_ITEMS(scope->kinds, GameKind);
    if (scope->games || scope->player != EVERY_PLAYER)
        return scope_scan(scope, SCAN_GAMES, add_game, summary, error);
    for (int i = 0; i < BUFFER_COUNT(scope->kinds, GameKind); i++)
        if (!kinds[i].is_other_account)
            add_games(summary, &kinds[i], kinds[i].games);
    return true;
}

static void add_finding(void *context, Code code, Query *finding) {
    Summary *summary = context;
    (query_int(finding, FINDING_IS_SETTLED) ? summary->settled : summary->open)[code]++;
}

bool summary_add_scope_findings(Summary *summary, const Scope *scope, Error *error) {
    return scope_scan_findings(scope, add_finding, summary, error);
}

bool summary_write_doubts(const Scope *scope, Buffer *out, Error *error) {
    enum { MOST_SHOWN = 5 };
    Query doubts = query_start(scope->db, SQL_DOUBTFUL_READINGS, NO_VALUES);
    int64_t count = 0;
    while (query_next(&doubts)) {
        if (!filter_fits_source(scope->filter, query_span(&doubts, 0)) || count++ >= MOST_SHOWN)
            continue;
        text_add_printable(out, query_span(&doubts, 0));
        buffer_add_text(out, ": warning: ");
        text_add_printable(out, query_span(&doubts, 1));
        buffer_printf(out, " [%s]\n", code_name(CODE_DOUBTFUL_READING));
    }
    if (count > MOST_SHOWN)
        buffer_printf(out,
                      "The reading of %s more log%s is in doubt; ttt check lists them first.\n",
                      COUNTED(count - MOST_SHOWN));
    return query_end(&doubts, error) && buffer_check(out, error);
}

static int64_t sum_of(const int64_t *counts, Code from, Code to) {
    int64_t sum = 0;
    for (Code code = from; code < to; code++)
        sum += counts[code];
    return sum;
}

int64_t summary_errors(const Summary *summary) {
    return sum_of(summary->open, CODE_NONE, CODE_FIRST_WARNING);
}
int64_t summary_warnings(const Summary *summary) {
    return sum_of(summary->open, CODE_FIRST_WARNING, CODE_COUNT);
}
int64_t summary_settled(const Summary *summary) {
    return sum_of(summary->settled, CODE_NONE, CODE_COUNT);
}

void summary_write_games(const Summary *summary, Buffer *out) {
    static const char *const LABELS[STATUS_COUNT] = {
        "with no moves or board", "won by X", "won by O", "drawn", "unfinished", "illegal"};
    buffer_printf(out, "%s game%s", COUNTED(summary->games));
    if (summary->games && summary->games == summary->verdicts[STATUS_NONE]) {
        buffer_printf(out, ", all %s", LABELS[STATUS_NONE]);
        return;
    }
    for (int i = 1, written = 0; i <= STATUS_COUNT; i++) {
        int status = i % STATUS_COUNT; /* STATUS_NONE comes last */
        if (summary->verdicts[status])
            buffer_printf(out, "%s %s %s", written++ ? "," : ":",
                          count_text(summary->verdicts[status]).text, LABELS[status]);
    }
}

void summary_write_findings(const Summary *summary, Buffer *out) {
    if (summary_errors(summary))
        buffer_printf(out, "%s error%s", COUNTED(summary_errors(summary)));
    else
        buffer_add_text(out, "no errors");
    if (summary->open[CODE_CONFLICTING_ACCOUNTS])
        buffer_printf(out, " (%s conflict%s between logs)",
                      COUNTED(summary->open[CODE_CONFLICTING_ACCOUNTS]));
    if (summary_warnings(summary))
        buffer_printf(out, ", %s warning%s", COUNTED(summary_warnings(summary)));
    if (summary_settled(summary))
        buffer_printf(out, ", %s settled by rulings", count_text(summary_settled(summary)).text);
    if (summary->by_forfeit)
        buffer_printf(out, "; %s forfeit%s", COUNTED(summary->by_forfeit));
    if (summary->other_accounts)
        buffer_printf(out, "; %s %s", count_text(summary->other_accounts).text,
                      summary->other_accounts == 1
                          ? "game is in another log too, and counts once"
                          : "games are in another log too, and count once");
    if (summary->without_ids)
        buffer_printf(out, "; %s game%s with no id may count twice", COUNTED(summary->without_ids));
    if (summary->by_claim)
        buffer_printf(out,
                      "; %s result%s taken as logged, with no finished game to check (basis "
                      "\"claim\" in ttt games)",
                      COUNTED(summary->by_claim));
}

static bool write_starter_hint(sqlite3 *db, SourceRange sources, Code code, int64_t most,
                               Buffer *out, Error *error) {
    int64_t games = 0;
    if (!sql_ints(db, SQL_COUNT_WRONG_STARTERS,
                  VALUES(value_int(sources.first), value_int(sources.last),
                         value_string(code_name(code))),
                  &games, 1, error))
        return false;
    games = games < most ? games : most;
    if (games)
        buffer_printf(out,
                      "%s game%s only because %c started. If either side may start, load with "
                      "--first any\n",
                      count_text(games).text, games == 1 ? " fails" : "s fail",
                      code == CODE_O_STARTED ? 'O' : 'X');
    return true;
}

static bool write_event_hint(sqlite3 *db, SourceRange sources, Buffer *out, Error *error) {
    Query log = query_start(db, SQL_LOG_WITH_CLASHING_IDS, SOURCE_RANGE_VALUES(sources));
    if (query_next(&log)) {
        text_add_printable(out, query_span(&log, 0));
        buffer_printf(
            out,
            ": %s of the %s ids that it shares name games of other players in other logs. %s\n",
            count_text(query_int(&log, 1)).text, count_text(query_int(&log, 2)).text,
            query_int(&log, 3) ? "If ids start again within its event, load those logs again under "
                                 "events of different names"
                               : "If ids start again each week or round, load each one's logs "
                                 "again with an --event NAME of its own");
    }
    return query_end(&log, error) && buffer_check(out, error);
}

bool summary_write_starter_hints(const Summary *summary, sqlite3 *db, SourceRange sources,
                                 Buffer *out, Error *error) {
    for (Code code = CODE_O_STARTED; code <= CODE_X_STARTED; code++)
        if (summary->open[code] &&
            !write_starter_hint(db, sources, code, summary->open[code], out, error))
            return false;
    return true;
}

/* The query gives a log's name, and the advice that follows it. */
static bool write_log_hint(Query log, Buffer *out, Error *error) {
    if (query_next(&log)) {
        text_add_printable(out, query_span(&log, 0));
        text_add_printable(out, query_span(&log, 2));
        buffer_add_char(out, '\n');
    }
    return query_end(&log, error);
}

bool summary_write_id_hints(const Summary *summary, sqlite3 *db, SourceRange sources, Buffer *out,
                            Error *error) {
    Values range = SOURCE_RANGE_VALUES(sources);
    return (!summary->open[CODE_CONFLICTING_ACCOUNTS] ||
            write_event_hint(db, sources, out, error)) &&
           (!summary->without_ids ||
            write_log_hint(query_start(db, SQL_SHARED_LOGS_WITHOUT_IDS, range), out, error)) &&
           (summary->open[CODE_REPEATED_GAME] ||
            write_log_hint(query_start(db, SQL_LOG_WITH_UNSHARED_IDS, range), out, error));
}
