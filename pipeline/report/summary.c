#include "pipeline/report/summary.h"

#include "pipeline/base/text.h"

#define SOURCE_RANGE(source) VALUES(value_int(source), value_int((source) ? (source) : INT64_MAX))

static bool add_kinds(Summary *summary, Query kinds, const Scope *narrowed, Error *error) {
    while (query_next(&kinds)) {
        int64_t games =
            narrowed ? scope_kind(narrowed, query_int(&kinds, 0))->games : query_int(&kinds, 1);
        Span basis = query_span(&kinds, 4);
        summary->games += games;
        summary->verdicts[status_of_name(query_string(&kinds, 2))] += games;
        summary->by_claim += span_is(basis, "claim") ? games : 0;
        summary->by_forfeit += span_is(basis, "forfeit") ? games : 0;
        summary->by_ruling += span_is(basis, "ruling") ? games : 0;
    }
    return query_end(&kinds, error);
}

static bool add_counts(Summary *summary, Query counts, Error *error) {
    while (query_next(&counts))
        (query_int(&counts, 1) ? summary->settled
                               : summary->open)[code_of_name(query_span(&counts, 0))] +=
            query_int(&counts, 2);
    return query_end(&counts, error);
}

bool summary_add_games(Summary *summary, sqlite3 *db, int64_t source, Error *error) {
    return add_kinds(summary, query_start(db, SQL_SUMMARY_KINDS, SOURCE_RANGE(source)), NULL,
                     error);
}

bool summary_add_findings(Summary *summary, sqlite3 *db, int64_t source, Error *error) {
    return add_counts(summary, query_start(db, SQL_SUMMARY_FINDINGS, SOURCE_RANGE(source)), error);
}

bool summary_add_scope(Summary *summary, const Scope *scope, Error *error) {
    return add_kinds(summary, query_start(scope->db, SQL_SUMMARY_KINDS, SOURCE_RANGE(ALL_SOURCES)),
                     scope->where_count ? scope : NULL, error) &&
           add_counts(summary, query_start(scope->db, SQL_SUMMARY_FINDINGS_IN_SCOPE, NO_VALUES),
                      error);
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
    if (summary_warnings(summary))
        buffer_printf(out, ", %s warning%s", COUNTED(summary_warnings(summary)));
    if (summary_settled(summary))
        buffer_printf(out, ", %s settled by rulings", count_text(summary_settled(summary)).text);
    if (summary->by_forfeit)
        buffer_printf(out, "; %s forfeit%s", COUNTED(summary->by_forfeit));
    if (summary->by_claim)
        buffer_printf(out, "; %s result%s on the log's word alone",
                      count_text(summary->by_claim).text,
                      summary->by_claim == 1 ? " rests" : "s rest");
}

void summary_write_hints(const Summary *summary, Buffer *out) {
    for (Code code = CODE_O_STARTED; code <= CODE_X_STARTED; code++)
        if (summary->open[code])
            buffer_printf(out,
                          "%s game%s only because %c started. If either side may start, load with "
                          "--first any\n",
                          count_text(summary->open[code]).text,
                          summary->open[code] == 1 ? " fails" : "s fail",
                          code == CODE_O_STARTED ? 'O' : 'X');
}
