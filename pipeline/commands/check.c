/* ttt check: lists the findings of a database, or of logs without keeping them. */
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/commands/reading_flags.h"
#include "pipeline/report/listing.h"
#include "pipeline/report/terminal.h"
#include "pipeline/store/rulings.h"

enum { SCREENFUL = 20 };

typedef struct {
    const Arguments *arguments;
    const char *database; /* "" for logs */
    sqlite3 *db;
    Format format;
    int most_of_a_kind;
    bool some_refused;
    Buffer codes, player;
    Sources source;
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
                most = check->most_of_a_kind;
        if (!open && !settled)
            continue;
        buffer_printf(out, "%9s  %-7s  %s", count_text(open + settled).text, code_severity(code),
                      code_name(code));
        if (settled)
            buffer_printf(out, " (%s settled)", count_text(settled).text);
        if (most && (open > most || settled > most))
            buffer_printf(out, " (the first %d shown; for all, add --all --code %s)",
                          check->most_of_a_kind, code_name(code));
        buffer_add_char(out, '\n');
    }
}

static void write_tally(const Check *check, const Summary *summary, bool narrowed, Buffer *out) {
    const char *database = check->database;
    summary_write_games(summary, out);
    buffer_add_text(out, narrowed ? "\nOf the findings asked for: " : "\n");
    summary_write_findings(summary, out);
    buffer_add_char(out, '\n');
    write_counts(check, summary, out);
    if (!*database)
        buffer_add_text(out,
                        "Next: to keep the games and rank the players, run ttt load DB LOG...\n");
    else if (summary_errors(summary))
        buffer_printf(out,
                      "Next: see a game with ttt show %s GAME, and settle it with ttt rule %s GAME "
                      "X|O|D|void --why TEXT\n",
                      database, database);
    else
        buffer_printf(out, "Next: ttt standings %s\n", database);
    summary_write_hints(summary, out);
}

static bool list(Check *check, Summary *summary, Error *error) {
    const char *source = arguments_flag(check->arguments, "source"), *player = NULL;
    if (!common_name(arguments_flag(check->arguments, "player"), &check->player, &player, error) ||
        (player && !rulings_check_player(check->db, player, error)) ||
        (source && !sources_resolve(check->db, *check->database ? check->database : "the check",
                                    source, &check->source, error)))
        return false;
    const Source *only = source ? sources_at(&check->source, 0) : &(Source){0};
    SourceRange sources = source ? (SourceRange){only->id, only->id} : ALL_SOURCES;
    Query findings = query_start(check->db, SQL_LIST_FINDINGS,
                                 VALUES(value_span(buffer_span(&check->codes)),
                                        value_string(only->name), value_string(player)));
    if (!listing_print(&findings, check->format, check->most_of_a_kind, summary, error) ||
        !summary_add_games(summary, check->db, sources, error))
        return false;
    Buffer tally = {0};
    if (check->format == FORMAT_TABLE &&
        summary_errors(summary) + summary_warnings(summary) + summary_settled(summary))
        buffer_add_char(&tally, '\n');
    write_tally(check, summary, player || check->codes.len, &tally);
    terminal_print(common_notes_stream(check->format), buffer_span(&tally));
    bool ok = buffer_check(&tally, error);
    buffer_destroy(&tally);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    Check check = {.arguments = arguments, .database = ""};
    Summary summary = {0};
    bool ok = common_format(arguments, &check.format, error) && read_codes(&check, error);
    if (ok && check.format == FORMAT_TABLE && terminal_is(stdout) &&
        !arguments_flag(arguments, "all"))
        check.most_of_a_kind = SCREENFUL;
    ok = ok && open_operands(&check, error) && list(&check, &summary, error) && !check.some_refused;
    sources_destroy(&check.source);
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
    {"all", NULL, "on a terminal, show more than 20 of a kind", 0},
    {"strict", NULL, "exit 1 for warnings too", 0},
    {0},
};

const Command CHECK = {
    .name = "check",
    .operands = "DB|LOG...",
    .summary = "list what is wrong with the games",
    .details =
        "Lists the findings as file:line: severity: message [code], then the tally. Exits 1 if it "
        "lists an error that no ruling has settled. "
        "Given logs instead of a database, it takes the reading flags and leaves no file behind.",
    .example = "ttt check cup.db --code wrong_result",
    .least = 1,
    .most = ANY_NUMBER,
    .groups = {FLAGS, FORMAT_FLAGS, SHARING_FLAGS, READING_FLAGS},
    .run = run,
};
