/* ttt check and ttt causes: what is wrong with a database, or with logs that are not kept. */
#include <ctype.h>

#include "pipeline/ask/causes/causes.h"
#include "pipeline/ask/checked.h"
#include "pipeline/ask/findings.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/commands/questions.h"
#include "pipeline/print/terminal.h"

enum { SCREENFUL = 20 };

typedef struct {
    const Arguments *arguments;
    Format format;
    Opened opened;
    const char *database; /* "" for logs */
    Inquiry inquiry;
    Causes causes;
    Listing listing;
    Buffer codes;
    Sources source;
    SourceRange sources;
} Check;

static bool refuse_code(Span name, Error *error) {
    error_set(error, 0, "--code: there is no finding '%.*s'. The codes are:", SPAN_ARGS(name));
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++)
        error_set(error, 0, "%s %s", error->text, code_name(code));
    return false;
}

static bool read_codes(const Flags *flags, Buffer *codes, Error *error) {
    for (FlagItem flag = {0}; flags_next(flags, &flag);)
        for (Span rest = span_of(flag.value); strcmp(flag.name, "code") == 0 && rest.len;) {
            Span name = span_take(&rest, ',');
            if (!code_of_name(name))
                return refuse_code(name, error);
            buffer_printf(codes, ",%.*s,", SPAN_ARGS(name));
        }
    return true;
}

static bool read_source(Check *check, sqlite3 *db, const Flags *flags, Error *error) {
    const char *source = flags_find(flags, "source");
    if (!source)
        return true;
    if (flags_find(flags, "where"))
        return fail(error, "with --where, name a log as --where source=NAME, not with --source");
    if (!sources_resolve(db, *check->database ? check->database : "the check", source,
                         &check->source, error))
        return false;
    check->sources.first = check->sources.last = sources_at(&check->source, 0)->id;
    check->listing.source = sources_at(&check->source, 0)->name;
    return true;
}

static void write_counts(const Listing *listing, Buffer *out) {
    for (Code code = CODE_NONE + 1; code < CODE_COUNT; code++) {
        int64_t open = listing->summary.open[code], settled = listing->summary.settled[code];
        if (!(open + settled) || (code == CODE_REJECTED_ATTEMPT && !listing->lists_attempts))
            continue;
        buffer_printf(out, "%9s  %-7s  %s", count_text(open + settled).text, code_severity(code),
                      code_name(code));
        if (settled)
            buffer_printf(out, " (%s settled)", count_text(settled).text);
        if (listing->folded[code])
            buffer_printf(out, " (%s explained above)", count_text(listing->folded[code]).text);
        if (listing->most_of_a_kind && (listing->unexplained[0][code] > SCREENFUL ||
                                        listing->unexplained[1][code] > SCREENFUL))
            buffer_printf(out, " (the first %d shown; for all, add --all --code %s)", SCREENFUL,
                          code_name(code));
        buffer_add_char(out, '\n');
    }
}

/* A line for each log; or one for all, if they are many or are a folder's single games. A lone
 * log that is named already is not named again. */
static bool write_checked(Check *check, bool log_is_named, Buffer *out, Error *error) {
    Selection *selection = &check->inquiry.selection;
    sqlite3 *db = selection->whole.db;
    int64_t most = flags_find(check->inquiry.flags, "all") ? INT64_MAX : SCREENFUL, count = 0;
    bool are_single_games = most == SCREENFUL && !selection->is_narrowed, ok = true;
    size_t start = out->len, words = start;
    Query logs = query_start(db, SQL_LOGS_BY_NAME, NO_VALUES);
    while (ok && count <= most && query_next(&logs)) {
        int64_t id = query_int(&logs, 0);
        if (id < check->sources.first || id > check->sources.last ||
            !filter_fits_source(&selection->filter, query_span(&logs, 1)))
            continue;
        count++;
        are_single_games &= query_int(&logs, 3) <= 1 && span_has(query_span(&logs, 1), '/');
        text_add_printable(out, query_span(&logs, 1));
        buffer_add_text(out, ": ");
        words = out->len;
        ok = checked_say(db, (SourceRange){id, id}, out, error);
        buffer_add_char(out, '\n');
    }
    ok = query_end(&logs, error) && ok;
    if (ok && count == 1 && log_is_named) {
        memmove(out->data + start, out->data + words, out->len - words);
        out->len -= words - start;
        out->data[start] = (char)toupper(out->data[start]);
    }
    if (!ok || (count <= most && (count < 2 || !are_single_games)))
        return ok;
    out->len = start;
    buffer_add_text(out, "All the logs (--all gives a line for each): ");
    ok = checked_say(db, ALL_SOURCES, out, error);
    buffer_add_char(out, '\n');
    return ok;
}

static void write_verdict(const Check *check, Buffer *out) {
    Summary summary = check->listing.summary;
    bool by_player = check->inquiry.scope.player != EVERY_PLAYER;
    if (by_player || check->codes.len) {
        buffer_printf(out, "Listed by %s: ",
                      !by_player         ? "--code"
                      : check->codes.len ? "--code and --player"
                                         : "--player");
        summary.by_claim = summary.by_forfeit = summary.other_accounts = summary.without_ids = 0;
    }
    summary_write_findings(&summary, out);
    buffer_add_text(out, summary.open[CODE_REJECTED_ATTEMPT] && !check->listing.lists_attempts
                             ? ", which --all lists\n"
                             : "\n");
}

/* The verdict is the last word. */
static bool write_tally(const Check *check, Buffer *out, Error *error) {
    const Summary *summary = &check->listing.summary;
    Buffer word = {0};
    text_add_shell_word(&word, span_of(check->database));
    const char *database = buffer_text(&word);
    write_counts(&check->listing, out);
    bool ok = summary_write_id_hints(summary, check->opened.db, check->sources, out, error);
    if (!*check->database)
        buffer_add_text(out, "Next: to keep the games, run ttt load DB LOG...\n");
    else if (summary_errors(summary))
        buffer_printf(out,
                      "Next: to see a game, run ttt show %s GAME\n"
                      "To settle it, run ttt rule %s GAME X|O|D|void --why TEXT\n",
                      database, database);
    else
        buffer_printf(out, "Next: ttt standings %s\n", database);
    summary_write_games(summary, out);
    buffer_add_char(out, '\n');
    write_verdict(check, out);
    buffer_destroy(&word);
    return ok;
}

/* The command that shows an example reads the logs as this one did. */
static bool write_causes(const Check *check, bool are_folded, Buffer *out, Error *error) {
    const Arguments *arguments = check->arguments;
    Flags flags = {0};
    bool ok = open_logs_read_flags(arguments, &flags, error);
    causes_write(&check->causes, are_folded, arguments->count == 1 ? arguments->operands[0] : NULL,
                 &flags, out);
    flags_destroy(&flags);
    return ok;
}

static bool find_causes(Check *check, Error *error) {
    return causes_find(&check->causes, check->opened.db, check->sources, &check->inquiry.selection,
                       error);
}

/* Whoever asks for one code or one player gets just those findings. */
static bool open_with_causes(Check *check, Error *error) {
    if (check->codes.len || check->inquiry.scope.player != EVERY_PLAYER)
        return true;
    bool folds = check->format == FORMAT_TABLE && !flags_find(check->inquiry.flags, "all");
    Buffer text = {0};
    bool ok = find_causes(check, error) && write_causes(check, folds, &text, error);
    terminal_print_prose(table_remarks_stream(check->format), buffer_span(&text));
    check->listing.causes = folds ? &check->causes : NULL;
    buffer_destroy(&text);
    return ok;
}

static bool print_findings(Check *check, Error *error) {
    Inquiry *inquiry = &check->inquiry;
    Listing *listing = &check->listing;
    Format format = check->format;
    Table table = table_start(&FINDINGS_FORM, format);
    Buffer tally = {0};
    bool lists_all = flags_find(inquiry->flags, "all");
    listing->errors = listing->others = &table;
    listing->codes = check->codes.len ? buffer_text(&check->codes) : NULL;
    listing->lists_attempts = lists_all || listing->codes || format != FORMAT_TABLE;
    listing->most_of_a_kind = table.is_on_screen && !lists_all ? SCREENFUL : 0;
    bool ok =
        (format == FORMAT_TABLE || table_begin(&table, error)) && open_with_causes(check, error) &&
        findings_list(inquiry, listing, error) &&
        (inquiry->selection.is_narrowed
             ? summary_add_selection(&listing->summary, &inquiry->selection, error)
             : summary_add_games(&listing->summary, inquiry->scope.db, check->sources, error));
    buffer_add(&tally, "\n", format == FORMAT_TABLE && table.rows);
    bool log_is_named = table.is_on_screen &&
                        (check->opened.is_private || table.rows || causes_count(&check->causes));
    ok = ok && write_checked(check, log_is_named, &tally, error) &&
         write_tally(check, &tally, error);
    if (ok && format != FORMAT_TABLE)
        table_print(&table);
    if (ok)
        terminal_print_prose(table_remarks_stream(format), buffer_span(&tally));
    listing->errors = listing->others = NULL;
    table_destroy(&table);
    buffer_destroy(&tally);
    return ok;
}

static bool print_causes(Check *check, Error *error) {
    const Causes *causes = &check->causes;
    Table table = table_start(&CAUSES_FORM, check->format);
    Buffer text = {0};
    bool ok = table_begin(&table, error) && find_causes(check, error);
    if (ok && check->format != FORMAT_TABLE) {
        causes_add_rows(causes, false, &table);
        table_print(&table);
    } else if (ok && (ok = write_causes(check, false, &text, error))) {
        if (causes_count(causes))
            buffer_printf(&text, "%s the faults of %s game%s. ttt check lists any others.\n",
                          causes_count(causes) > 1 ? "These explain" : "That explains",
                          COUNTED(causes->games));
        else
            buffer_add_text(&text, "No cause was found. ttt check lists any faults.\n");
        terminal_print_prose(stdout, buffer_span(&text));
    }
    table_destroy(&table);
    buffer_destroy(&text);
    return ok;
}

static Exit run(const Arguments *arguments, Error *error) {
    const Flags *flags = &arguments->flags;
    Check check = {arguments, .sources = ALL_SOURCES};
    const Opened *opened = &check.opened;
    bool ok = table_read_format(flags_find(flags, "format"), &check.format, error) &&
              read_codes(flags, &check.codes, error) &&
              open_logs(arguments, arguments->count, false, &check.opened, error);
    check.database = opened->is_private ? "" : arguments->operands[0];
    ok = ok && read_source(&check, opened->db, flags, error) &&
         inquiry_init(&check.inquiry, opened->db, flags, COUNTS_GAMES, error) &&
         (arguments->command == &CAUSES ? print_causes : print_findings)(&check, error);
    inquiry_destroy(&check.inquiry);
    causes_destroy(&check.causes);
    sources_destroy(&check.source);
    buffer_destroy(&check.codes);
    database_close(opened->db);
    const Summary *summary = &check.listing.summary;
    bool found =
        summary_errors(summary) || (flags_find(flags, "strict") && summary_warnings(summary));
    if (ok && opened->has_refusal)
        ok = fail(error, "some logs were refused, as said above, and their games were not checked");
    return !ok ? EXIT_NOT_DONE : found ? EXIT_FOUND : EXIT_DONE;
}

static const Flag FLAGS[] = {
    {"code", "CODE", "only findings of this kind; may be repeated", 0},
    {"player", "NAME", "only this player's faults, and findings in their games that blame nobody",
     0},
    {"source", "SOURCE", "only findings in this log", 0},
    {"all", NULL,
     "list also the findings that a cause explains, refused attempts, more than 20 findings of a "
     "kind on a terminal, and what was "
     "checked in each log",
     0},
    {"strict", NULL, "exit 1 for warnings too", 0},
    {0},
};

const Command CHECK = {
    .name = "check",
    .operands = "DB|LOG...",
    .summary = "list what is wrong with the games",
    .details =
        "Opens with the causes, as ttt causes names them. Lists the other findings as file:line: "
        "severity: message [code], then what was checked, and the "
        "tally. Exits 1 if it finds an error that no ruling has settled. "
        "Given logs instead of a database, it takes the reading flags and leaves no file behind.",
    .example = "ttt check cup.db --code wrong_result",
    .least = 1,
    .most = ANY_NUMBER,
    .groups = {FLAGS, WHERE_FLAGS, FORMAT_FLAGS, SHARING_FLAGS, READING_FLAGS},
    .run = run,
};

static const Flag CAUSES_FLAGS[] = {{"source", "SOURCE", "only the causes in this log", 0}, {0}};

const Command CAUSES = {
    .name = "causes",
    .operands = "DB|LOG...",
    .summary = "name the bug in the program that wrote a log",
    .details = "Tries models of faulty programs on each log, such as one that does not see a line. "
               "It names a cause that explains at least five games, and nine in ten of those in "
               "which it would show. Given logs instead of a database, it takes the reading flags "
               "and leaves no file behind.",
    .example = "ttt causes cup.db --format csv",
    .least = 1,
    .most = ANY_NUMBER,
    .groups = {CAUSES_FLAGS, WHERE_FLAGS, FORMAT_FLAGS, SHARING_FLAGS, READING_FLAGS},
    .run = run,
};
