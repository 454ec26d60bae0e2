#include "pipeline/ask/summary.h"

#include <stdlib.h>

#include "pipeline/ask/selection.h"
#include "pipeline/base/text.h"

static void add_games(Summary *summary, Status verdict, Span basis, bool o_started, int64_t games) {
    summary->games += games;
    summary->verdicts[verdict] += games;
    summary->o_started += o_started ? games : 0;
    summary->by_claim += span_is(basis, "claim") ? games : 0;
    summary->by_forfeit += span_is(basis, "forfeit") ? games : 0;
    summary->other_accounts += span_is(basis, "other_account") ? games : 0;
}

/* `filter`, unless NULL, says which of the sources. */
static bool add_unchecked(Summary *summary, sqlite3 *db, SourceRange sources, Filter *filter,
                          Error *error) {
    Query logs = query_start(db, SQL_WINNERS_UNCHECKED, SOURCE_RANGE_VALUES(sources));
    while (query_next(&logs))
        if (!filter || filter_fits_source(filter, query_span(&logs, 0)))
            summary->winners_unchecked += query_int(&logs, 1);
    return query_end(&logs, error);
}

bool summary_add_games(Summary *summary, sqlite3 *db, SourceRange sources, Error *error) {
    Query kinds = query_start(db, SQL_SUMMARY_KINDS, SOURCE_RANGE_VALUES(sources));
    while (query_next(&kinds))
        add_games(summary, status_of_name(query_string(&kinds, 1)), query_span(&kinds, 2),
                  query_int(&kinds, 3), query_int(&kinds, 0));
    if (!query_end(&kinds, error))
        return false;
    Query logs = query_start(db, SQL_SHARED_LOGS_WITHOUT_IDS, SOURCE_RANGE_VALUES(sources));
    while (query_next(&logs))
        summary->without_ids += query_int(&logs, 1);
    return query_end(&logs, error) && add_unchecked(summary, db, sources, NULL, error);
}

typedef struct {
    const GameKind *kinds;
    int64_t *games; /* by kind */
} KindCount;

static void count_kind(void *context, const ScopeGame *game) {
    KindCount *count = context;
    count->games[game->kind - count->kinds]++;
}

bool summary_add_selection(Summary *summary, Selection *selection, Error *error) {
    const Scope *scope = &selection->whole;
    int kinds = BUFFER_COUNT(scope->kinds, GameKind);
    KindCount count = {BUFFER_ITEMS(scope->kinds, GameKind),
                       memory_new((size_t)kinds * sizeof(int64_t))};
    bool ok = !scope->games || scope_scan(scope, SCAN_GAMES, count_kind, &count, error);
    for (const GameKind *kind = count.kinds; kind < count.kinds + kinds; kind++)
        if (!kind->is_other_account)
            add_games(summary, kind->verdict, span_of(kind->basis), kind->first == MARK_O,
                      scope->games ? count.games[kind - count.kinds] : kind->games);
    free(count.games);
    summary->is_narrowed = selection->is_narrowed;
    return ok && add_unchecked(summary, scope->db, ALL_SOURCES, &selection->filter, error);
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
    summary->o_started += more->o_started;
    summary->winners_unchecked += more->winners_unchecked;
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

const char *summary_verdict_in_words(Status verdict) {
    static const char *const WORDS[STATUS_COUNT] = {
        "with no moves or board", "won by X", "won by O", "drawn", "unfinished", "illegal"};
    return WORDS[verdict];
}

/* Where O started fewer than one game in twenty, each is an error, and is counted as one. */
void summary_write_starters(const Summary *summary, Buffer *out) {
    if (summary->o_started && 20 * summary->o_started >= summary->games)
        buffer_printf(out, "; O started %s game%s", COUNTED(summary->o_started));
    if (summary->winners_unchecked)
        buffer_printf(out,
                      "; the winner's side could not be checked in %s game%s%s, where only the "
                      "logged result tells who started",
                      COUNTED(summary->winners_unchecked),
                      summary->is_narrowed ? " of these logs" : "");
}

void summary_write_games(const Summary *summary, Buffer *out) {
    buffer_printf(out, "%s game%s", COUNTED(summary->games));
    for (int i = 1, written = 0; i <= STATUS_COUNT; i++) {
        Status status = (Status)(i % STATUS_COUNT); /* STATUS_NONE comes last */
        if (summary->verdicts[status] && summary_checked_nothing(summary))
            buffer_printf(out, ", all %s", summary_verdict_in_words(status));
        else if (summary->verdicts[status])
            buffer_printf(out, "%s %s %s", written++ ? "," : ":",
                          count_text(summary->verdicts[status]).text,
                          summary_verdict_in_words(status));
    }
    summary_write_starters(summary, out);
}

void summary_write_findings(const Summary *summary, Buffer *out) {
    int64_t errors = summary_errors(summary);
    bool is_in_doubt = summary->open[CODE_DOUBTFUL_READING];
    if (summary_checked_nothing(summary))
        buffer_add_text(out, errors ? "nothing was checked on a board; " : "nothing was checked");
    else if (!errors)
        buffer_add_text(out, is_in_doubt ? "errors may have been missed (the reading is in doubt)"
                                         : "no errors");
    if (errors)
        buffer_printf(out, "%s error%s", COUNTED(errors));
    if (summary->open[CODE_CONFLICTING_ACCOUNTS])
        buffer_printf(out, " (%s conflict%s between logs)",
                      COUNTED(summary->open[CODE_CONFLICTING_ACCOUNTS]));
    if (errors && is_in_doubt)
        buffer_add_text(out, " by a reading that is in doubt");
    summary_write_asides(summary, out);
}

/*
 * Refused attempts are data about a player, so they are not called warnings here. They come last.
 */
void summary_write_asides(const Summary *summary, Buffer *out) {
    int64_t attempts = summary->open[CODE_REJECTED_ATTEMPT];
    if (summary_warnings(summary) > attempts)
        buffer_printf(out, ", %s warning%s", COUNTED(summary_warnings(summary) - attempts));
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
        buffer_printf(out, "; %s result%s taken as logged, with no finished game to check",
                      COUNTED(summary->by_claim));
    if (attempts)
        buffer_printf(out, "; %s refused attempt%s", COUNTED(attempts));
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
    return query_end(&log, error);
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
