/* ttt check: lists the findings of a database, or of logs without keeping them. */
#include "pipeline/ask/checked.h"
#include "pipeline/ask/listing.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/commands/reading_flags.h"
#include "pipeline/commands/results.h"
#include "pipeline/print/terminal.h"
#include "pipeline/store/rulings.h"

enum { SCREENFUL = 20 };

typedef struct {
    const Arguments *arguments;
    const char *database; /* "" for logs */
    sqlite3 *db;
    Listing listing;
    bool some_refused;
    Buffer codes, player;
    Sources source;
    SourceRange sources;
    Slicing slicing;
    Selection selection; /* by --where */
} Check;

static bool open_operands(Check *check, Error *error) {
    Opened opened;
    bool ok = open_logs(check->arguments, check->arguments->count, false, &opened, error);
    check->db = opened.db;
    check->database = opened.is_private ? "" : check->arguments->operands[0];
    check->some_refused = opened.has_refusal;
    return ok;
}

static bool refuse_code(Span name, Error *error) {
    error_set(error, 0, "--code: there is no finding '%.*s'. The codes are:", SPAN_ARGS(name));
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++)
        error_set(error, 0, "%s %s", error->text, code_name(code));
    return false;
}

static bool read_codes(Check *check, Error *error) {
    Buffer given = {0};
    arguments_all(check->arguments, "code", &given);
    bool ok = buffer_check(&given, error);
    for (int i = 0; i < BUFFER_COUNT(given, const char *); i++)
        for (Span rest = span_of(BUFFER_ITEMS(given, const char *)[i]); ok && rest.len;) {
            Span name = span_take(&rest, ',');
            ok = code_of_name(name) || refuse_code(name, error);
            buffer_printf(&check->codes, ",%.*s,", SPAN_ARGS(name));
        }
    buffer_destroy(&given);
    return ok && buffer_check(&check->codes, error);
}

static void write_counts(const Check *check, const Summary *summary, Buffer *out) {
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++) {
        int64_t open = summary->open[code], settled = summary->settled[code],
                most = check->listing.most_of_a_kind;
        if (!open && !settled)
            continue;
        buffer_printf(out, "%9s  %-7s  %s", count_text(open + settled).text, code_severity(code),
                      code_name(code));
        if (settled)
            buffer_printf(out, " (%s settled)", count_text(settled).text);
        if (most && (open > most || settled > most))
            buffer_printf(out, " (the first %d shown; for all, add --all --code %s)",
                          check->listing.most_of_a_kind, code_name(code));
        buffer_add_char(out, '\n');
    }
}

/* A line for each log asked for; or one for all, if they are many or are a folder's single games.
 */
static bool write_checked(const Check *check, Buffer *out, Error *error) {
    const Scope *scope = check->listing.only;
    int64_t most = arguments_flag(check->arguments, "all") ? INT64_MAX : SCREENFUL, count = 0;
    bool are_single_games = most == SCREENFUL && !scope;
    size_t start = out->len;
    Query logs = query_start(check->db, SQL_LOGS_BY_NAME, NO_VALUES);
    bool ok = true;
    while (ok && count <= most && query_next(&logs)) {
        int64_t id = query_int(&logs, 0);
        if (id < check->sources.first || id > check->sources.last ||
            (scope && !filter_fits_source(scope->filter, query_span(&logs, 1))))
            continue;
        count++;
        are_single_games &= query_int(&logs, 3) <= 1 && span_has(query_span(&logs, 1), '/');
        text_add_printable(out, query_span(&logs, 1));
        buffer_add_text(out, ": ");
        ok = checked_say(check->db, (SourceRange){id, id}, out, error);
        buffer_add_char(out, '\n');
    }
    ok = ok && query_check(&logs, error);
    query_free(&logs);
    if (!ok || (count <= most && (count < 2 || !are_single_games)))
        return ok;
    out->len = start;
    buffer_add_text(out, "All the logs (--all gives a line for each): ");
    ok = checked_say(check->db, ALL_SOURCES, out, error);
    buffer_add_char(out, '\n');
    return ok;
}

static bool write_tally(const Check *check, const Summary *summary, Buffer *out, Error *error) {
    const char *database = check->database;
    Summary findings = *summary;
    summary_write_games(summary, out);
    buffer_add_char(out, '\n');
    if (check->player.len || check->codes.len) {
        buffer_printf(out, "Listed by %s: ",
                      !check->player.len ? "--code"
                      : check->codes.len ? "--code and --player"
                                         : "--player");
        findings.by_claim = findings.by_forfeit = findings.other_accounts = findings.without_ids =
            0;
    }
    summary_write_findings(&findings, out);
    buffer_add_char(out, '\n');
    write_counts(check, summary, out);
    if (!*database)
        buffer_add_text(out, "Next: to keep the games, run ttt load DB LOG...\n");
    else if (summary_errors(summary))
        buffer_printf(out,
                      "Next: see a game with ttt show %s GAME, and settle it with ttt rule %s GAME "
                      "X|O|D|void --why TEXT\n",
                      database, database);
    else
        buffer_printf(out, "Next: ttt standings %s\n", database);
    return summary_write_starter_hints(summary, check->db, check->sources, out, error) &&
           summary_write_id_hints(summary, check->db, check->sources, out, error);
}

/* Reads --source and --where. */
static bool choose_games(Check *check, Error *error) {
    const char *source = arguments_flag(check->arguments, "source");
    Buffer *wheres = &check->slicing.wheres;
    arguments_all(check->arguments, "where", wheres);
    check->sources = ALL_SOURCES;
    if (source && wheres->len)
        return fail(error, "with --where, name a log as --where source=NAME, not with --source");
    if (source) {
        if (!sources_resolve(check->db, *check->database ? check->database : "the check", source,
                             &check->source, error))
            return false;
        check->sources.first = check->sources.last = sources_at(&check->source, 0)->id;
    }
    if (!wheres->len)
        return buffer_check(wheres, error);
    check->slicing.counts = COUNTS_GAMES;
    check->listing.only = &check->selection.whole;
    return buffer_check(wheres, error) &&
           selection_init(&check->selection, check->db, &check->slicing, error);
}

static bool list(Check *check, Summary *summary, Error *error) {
    const char *player = NULL;
    const char *source = sources_count(&check->source) ? sources_at(&check->source, 0)->name : NULL;
    if (!common_name(arguments_flag(check->arguments, "player"), &check->player, &player, error) ||
        (player && !rulings_check_player(check->db, player, error)))
        return false;
    Query findings = query_start(
        check->db, SQL_FINDINGS_TO_LIST,
        VALUES(value_span(buffer_span(&check->codes)), value_string(source), value_string(player)));
    return listing_print(&findings, check->listing, summary, error) &&
           (check->listing.only ? summary_add_scope_games(summary, check->listing.only, error)
                                : summary_add_games(summary, check->db, check->sources, error));
}

static bool print_tally(const Check *check, const Summary *summary, Error *error) {
    Buffer tally = {0};
    if (check->listing.format == FORMAT_TABLE &&
        summary_errors(summary) + summary_warnings(summary) + summary_settled(summary))
        buffer_add_char(&tally, '\n');
    bool ok = write_checked(check, &tally, error) && write_tally(check, summary, &tally, error) &&
              buffer_check(&tally, error);
    if (ok)
        terminal_print(common_notes_stream(check->listing.format), buffer_span(&tally));
    buffer_destroy(&tally);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    Check check = {.arguments = arguments, .database = ""};
    Summary summary = {0};
    bool ok = common_format(arguments, &check.listing.format, error) && read_codes(&check, error);
    if (ok && check.listing.format == FORMAT_TABLE && terminal_is(stdout) &&
        !arguments_flag(arguments, "all"))
        check.listing.most_of_a_kind = SCREENFUL;
    ok = ok && open_operands(&check, error) && choose_games(&check, error) &&
         list(&check, &summary, error) && print_tally(&check, &summary, error) &&
         !check.some_refused;
    if (check.listing.only)
        selection_destroy(&check.selection);
    sources_destroy(&check.source);
    buffer_destroy(&check.slicing.wheres);
    buffer_destroy(&check.codes);
    buffer_destroy(&check.player);
    database_close(check.db);
    bool found = summary_errors(&summary) ||
                 (arguments_flag(arguments, "strict") && summary_warnings(&summary));
    return !ok ? EXIT_NOT_DONE : found ? EXIT_FOUND : EXIT_DONE;
}

static const Flag FLAGS[] = {
    {"code", "CODE", "only findings of this kind; may be repeated", 0},
    {"player", "NAME", "only this player's faults, and findings in their games that blame nobody",
     0},
    {"source", "SOURCE", "only findings in this log", 0},
    {"all", NULL,
     "show more than 20 findings of a kind on a terminal, and what was checked in each log", 0},
    {"strict", NULL, "exit 1 for warnings too", 0},
    {0},
};

const Command CHECK = {
    .name = "check",
    .operands = "DB|LOG...",
    .summary = "list what is wrong with the games",
    .details =
        "Lists the findings as file:line: severity: message [code], then what was checked, and the "
        "tally. Exits 1 if it "
        "lists an error that no ruling has settled. "
        "Given logs instead of a database, it takes the reading flags and leaves no file behind.",
    .example = "ttt check cup.db --code wrong_result",
    .least = 1,
    .most = ANY_NUMBER,
    .groups = {FLAGS, WHERE_FLAGS, FORMAT_FLAGS, SHARING_FLAGS, READING_FLAGS},
    .run = run,
};
