/* ttt load: reads, audits and stores logs. */
#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/commands/operand.h"
#include "pipeline/commands/reading_flags.h"
#include "pipeline/print/terminal.h"

enum { TRIAL_GAMES = 10, FEWEST_GAMES_A_COMMIT = 500000 };

typedef struct {
    Destination destination;
    Neighbours loose;
    Receipts receipts;
    LoadJson *json;                       /* NULL unless it was asked for */
    int json_committed;                   /* how many of its logs */
    int64_t files, games;                 /* committed */
    int64_t pending_files, pending_games; /* stored, but not yet committed */
    Buffer first_pending;                 /* its name */
    int operands;                         /* that stored something */
    Exit status;
} Load;

static void drop_pending(Load *load) {
    load->pending_files = load->pending_games = 0;
    receipts_clear(&load->receipts);
    if (load->json)
        load_json_undo(load->json, load->json_committed);
}

static bool fill_in_tallies(Load *load, sqlite3 *db, Error *error) {
    return receipts_fill_in(&load->receipts, db, error) &&
           (!load->json || load_json_fill_in(load->json, db, error));
}

static void print_receipts(Load *load) {
    if (load->json) {
        load_json_add_notes(load->json, &load->receipts);
        load->json_committed = load_json_count(load->json);
    }
    receipts_print(&load->receipts, load->json ? NULL : stdout);
}

static void note_failure(Load *load) {
    load->status = EXIT_NOT_DONE;
    if (!load->pending_files || database_is_writing(load->destination.db))
        return;
    terminal_say(stderr,
                 "ttt: that error also undid the %s file%s from %s on, so load them again too\n",
                 COUNTED(load->pending_files), buffer_text(&load->first_pending));
    drop_pending(load);
}

static void commit(Load *load) {
    sqlite3 *db = load->destination.db;
    Error error;
    if (load->pending_files &&
        !(fill_in_tallies(load, db, &error) && database_commit(db, &error))) {
        database_abandon(db);
        if (load->pending_files == 1) { /* the error then names it, and says all */
            error_locate(&error, buffer_text(&load->first_pending));
            drop_pending(load);
        }
        command_complain(&error);
        if (load->json)
            load_json_add_refused(load->json, load->destination.database, NULL, false, &error);
        note_failure(load);
        drop_pending(load);
    }
    load->files += load->pending_files;
    load->games += load->pending_games;
    load->pending_files = load->pending_games = 0;
    print_receipts(load);
}

static void load_file(Load *load, const char *file) {
    Operand operand = {.destination = &load->destination,
                       .loose = &load->loose,
                       .wants_tally = true,
                       .receipts = &load->receipts,
                       .json = load->json};
    operand_take(&operand, file);
    if (operand.logs && !load->pending_files) {
        load->first_pending.len = 0;
        text_add_file_name(&load->first_pending,
                           span_of(strcmp(file, "-") == 0 ? "standard input" : file));
    }
    load->operands += operand.logs > 0;
    load->pending_files += operand.logs;
    load->pending_games += operand.games;
    if (operand.has_refusal)
        note_failure(load);
    else if (operand.has_unreadable_rows && load->status == EXIT_DONE)
        load->status = EXIT_FOUND;
}

/*
 * A commit syncs the disk and ranks everyone, so each takes at least as many games as all before
 * it. Logs that share ids go in one, since the tally of each depends on the others.
 */
static Exit load_all(Load *load, char **files, int count) {
    const Summary *total = &load->receipts.total;
    file_set_list_loose(load->destination.database, files, count, &load->loose);
    for (int i = 0; i < count && !interrupt_signal(); i++) {
        load_file(load, files[i]);
        if (load->pending_games >= FEWEST_GAMES_A_COMMIT && load->pending_games >= load->games &&
            !load->destination.shared_ids)
            commit(load);
    }
    commit(load);
    if (load->files && terminal_is(stderr))
        terminal_say(stderr, "Next: ttt %s %s\n",
                     summary_errors(total) + summary_warnings(total) ? "check" : "standings",
                     load->destination.database);
    bool is_unchecked = load->files && summary_checked_nothing(total); /* which is the last word */
    if (!load->json &&
        ((load->files > 1 && load->operands > 1) ||
         (is_unchecked && (!load->receipts.ends_in_verdict || terminal_is(stderr))))) {
        terminal_say(stdout, "In all: %s game%s from %s log%s", COUNTED(load->games),
                     COUNTED(load->files));
        if (total->other_accounts)
            printf(", with %s that another log has too", count_text(total->other_accounts).text);
        puts(is_unchecked ? "; nothing was checked" : "");
    }
    return interrupt_signal() ? EXIT_NOT_DONE : load->status;
}

static bool print_first_games(sqlite3 *db, Error *error) {
    return table_print_query(query_start(db, SQL_FIRST_GAMES, VALUES(value_int(TRIAL_GAMES))),
                             error);
}

/*
 * The first games go to a private database, so that they are shown just as they would be stored.
 * For JSON all of them do, since it has the tally.
 */
static void try_file(Load *load, const char *file) {
    Destination trial = {.database = "",
                         .flags = load->destination.flags,
                         .append = load->destination.append || !load->json,
                         .most_games = load->destination.most_games,
                         .shared_ids = load->destination.shared_ids};
    Operand operand = {.destination = &load->destination,
                       .trial = &trial,
                       .wants_tally = load->json,
                       .receipts = &load->receipts,
                       .json = load->json};
    Error error;
    operand_take(&operand, file);
    bool ok = !operand.logs || !load->json || fill_in_tallies(load, trial.db, &error);
    print_receipts(load);
    if (!ok || (operand.logs && !load->json && !print_first_games(trial.db, &error))) {
        command_complain(&error);
        operand.has_refusal = true;
    }
    database_close(trial.db);
    if (operand.has_refusal)
        note_failure(load);
}

static Exit try_all(Load *load, char **files, int count) {
    for (int i = 0; i < count; i++)
        try_file(load, files[i]);
    terminal_say(stderr, "This was a dry run; nothing was stored.\n");
    return load->status;
}

static bool check_pipe_name(const char *name, const Arguments *arguments, Error *error) {
    int pipes = 0;
    for (int i = 1; name && i < arguments->count; i++)
        pipes += operand_is_a_pipe(arguments->operands[i]);
    return !name || (*name && pipes == 1) ||
           fail(error, "--name gives a name to one log that is piped in, as in: ttt load DB - "
                       "--name live.csv");
}

static bool read_flags(const Arguments *arguments, Destination *destination, Flags *flags,
                       Buffer *event, Error *error) {
    const char *format = arguments_flag(arguments, "format"),
               *typed = arguments_flag(arguments, "event");
    text_add_name(event, span_of(typed));
    *destination = (Destination){.database = arguments->operands[0],
                                 .flags = flags,
                                 .replace = arguments_flag(arguments, "replace"),
                                 .append = arguments_flag(arguments, "append"),
                                 .shared_ids = arguments_flag(arguments, "shared-ids"),
                                 .pipe_name = arguments_flag(arguments, "name"),
                                 .event = typed ? buffer_text(event) : NULL};
    if (format && !span_is_any(span_of(format), "table|json"))
        return fail(error, "the --format of a load is table or json, not '%s'", format);
    if (destination->replace && destination->append)
        return fail(
            error,
            "--replace drops a changed log's old games and --append keeps them; give only one");
    return open_logs_read_flags(arguments, flags, error) &&
           check_pipe_name(destination->pipe_name, arguments, error);
}

static Exit run(const Arguments *arguments, Error *error) {
    Flags flags = {0};
    LoadJson json = {0};
    Buffer event = {0};
    Load load = {.loose = neighbours_start(),
                 .json =
                     span_is(span_of(arguments_flag(arguments, "format")), "json") ? &json : NULL};
    Destination *destination = &load.destination;
    bool dry_run = arguments_flag(arguments, "dry-run");
    Exit status = EXIT_NOT_DONE;
    interrupt_watch();
    if (read_flags(arguments, destination, &flags, &event, error) &&
        database_open_if_there(destination->database, dry_run ? DATABASE_READ : DATABASE_CREATE,
                               &destination->db, error)) {
        if (dry_run)
            destination->most_games = load.json ? INT64_MAX : TRIAL_GAMES;
        status =
            (dry_run ? try_all : load_all)(&load, arguments->operands + 1, arguments->count - 1);
        if (load.json && !load_json_print(&json, dry_run, error))
            status = EXIT_NOT_DONE;
    }
    database_close(destination->db);
    receipts_destroy(&load.receipts);
    load_json_destroy(&json);
    buffer_destroy(&load.first_pending);
    buffer_destroy(&event);
    flags_destroy(&flags);
    neighbours_destroy(&load.loose);
    return status;
}

static const Flag FLAGS[] = {
    {"dry-run", NULL, "show the reading and the first games, and store nothing", 0},
    {"replace", NULL,
     "if a log has changed, drop its old games; and forget the flags that it was loaded with", 0},
    {"append", NULL,
     "keep both, as two sources, if a log has changed, begins with another log, or is read with "
     "another --query, --pattern, --records or --set",
     0},
    {"name", "NAME", "what to call standard input, so that it is reloaded as a file would be", 0},
    {"event", "NAME",
     "the week or round that the logs belong to; ids are shared only within an event", 0},
    {"format", "table|json",
     "json gives each log's columns, first rows, reading and tally, for a program to read", 0},
    {0},
};

const Command LOAD = {
    .name = "load",
    .operands = "DB LOG...",
    .summary = "read, audit and store logs",
    .details =
        "Reads logs, audits every game, and stores them in DB, which is made if need be. A LOG is "
        "CSV, JSON or JSON Lines, "
        "plain or compressed; an SQLite database; a folder, zip or tar of logs; or - for standard "
        "input. "
        "It finds what the columns mean and prints that as flags; give flags only to overrule it. "
        "Each log is stored whole or not at all, and loading it again is always safe.",
    .example = "ttt load cup.db round1.csv round2.csv.gz --first any",
    .least = 2,
    .most = ANY_NUMBER,
    .groups = {FLAGS, SHARING_FLAGS, READING_FLAGS},
    .run = run,
};
