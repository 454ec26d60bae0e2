/* ttt load: reads, audits and stores logs. */
#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/commands/operand.h"
#include "pipeline/commands/reading_flags.h"
#include "pipeline/report/terminal.h"

enum { TRIAL_GAMES = 10, FEWEST_GAMES_A_COMMIT = 500000 };

typedef struct {
    Destination destination;
    Buffer receipt;
    int64_t files, games, findings;       /* committed */
    int64_t pending_files, pending_games; /* stored, but not yet committed */
    Buffer first_pending;                 /* its name */
    int operands;                         /* that stored something */
    Exit status;
} Load;

static void drop_pending(Load *load) {
    load->pending_files = load->pending_games = 0;
    load->receipt.len = 0;
}

static void note_failure(Load *load) {
    load->status = EXIT_NOT_DONE;
    if (!load->pending_files || database_is_writing(load->destination.db))
        return;
    terminal_say(stderr, "ttt: that undid the %s file%s from %s on, so load them again too\n",
                 COUNTED(load->pending_files), buffer_text(&load->first_pending));
    drop_pending(load);
}

static void commit(Load *load) {
    sqlite3 *db = load->destination.db;
    Error error;
    if (load->pending_files && !database_commit(db, true, &error)) {
        database_abandon(db);
        if (load->pending_files == 1) { /* the error then names it, and says all */
            error_locate(&error, buffer_text(&load->first_pending));
            drop_pending(load);
        }
        command_complain(&error);
        note_failure(load);
        drop_pending(load);
    }
    load->files += load->pending_files;
    load->games += load->pending_games;
    load->pending_files = load->pending_games = 0;
    receipt_print(&load->receipt, stdout);
}

static void load_file(Load *load, const char *file) {
    Operand operand = {
        .destination = &load->destination, .wants_tally = true, .receipt = &load->receipt};
    operand_take(&operand, file);
    if (operand.logs && !load->pending_files) {
        load->first_pending.len = 0;
        text_add_file_name(&load->first_pending,
                           span_of(strcmp(file, "-") == 0 ? "standard input" : file));
    }
    load->operands += operand.logs > 0;
    load->pending_files += operand.logs;
    load->pending_games += operand.games;
    load->findings += operand.findings;
    if (operand.has_refusal)
        note_failure(load);
    else if (operand.has_unreadable_rows && load->status == EXIT_DONE)
        load->status = EXIT_FOUND;
}

/* Accounts are compared at the commit, so no log's own tally shows this. */
static void say_accounts(Load *load) {
    enum { OTHER_ACCOUNTS, CONFLICTS, COUNTS };
    int64_t counts[COUNTS];
    Error error;
    if (!sql_ints(load->destination.db, SQL_COUNT_ACCOUNTS, NO_VALUES, counts, COUNTS, &error)) {
        command_complain(&error);
        return;
    }
    if (counts[OTHER_ACCOUNTS])
        terminal_say(stdout,
                     "With shared ids, the database holds %s further account%s of its games\n",
                     COUNTED(counts[OTHER_ACCOUNTS]));
    if (counts[CONFLICTS])
        terminal_say(stdout, "The accounts of %s game%s conflict; ttt check shows how\n",
                     COUNTED(counts[CONFLICTS]));
    load->findings += counts[CONFLICTS];
}

/*
 * A commit syncs the disk and ranks everyone, so each takes at least as many games as all before
 * it.
 */
static Exit load_all(Load *load, char **files, int count) {
    for (int i = 0; i < count && !interrupt_signal(); i++) {
        load_file(load, files[i]);
        if (load->pending_games >= FEWEST_GAMES_A_COMMIT && load->pending_games >= load->games)
            commit(load);
    }
    commit(load);
    if (load->files > 1 && load->operands > 1)
        terminal_say(stdout, "In all: %s game%s from %s logs\n", COUNTED(load->games),
                     count_text(load->files).text);
    if (load->files && load->destination.shared_ids)
        say_accounts(load);
    if (load->files && terminal_is(stderr))
        terminal_say(stderr, "Next: ttt %s %s\n", load->findings ? "check" : "standings",
                     load->destination.database);
    return interrupt_signal() ? EXIT_NOT_DONE : load->status;
}

static bool print_first_games(sqlite3 *db, Error *error) {
    static const Column COLUMNS[] = {{"line", 0},
                                     {"game", TEXT_COLUMN},
                                     {"player_x", TEXT_COLUMN},
                                     {"player_o", TEXT_COLUMN},
                                     {"moves", TEXT_COLUMN},
                                     {"board", TEXT_COLUMN},
                                     {"verdict", TEXT_COLUMN},
                                     {"claimed", TEXT_COLUMN}};
    Table table = table_start(stdout, FORMAT_TABLE, COLUMNS, COUNT_OF(COLUMNS));
    Query games = query_start(db, SQL_FIRST_GAMES, VALUES(value_int(TRIAL_GAMES)));
    while (query_next(&games))
        table_add_row_of(&table, &games);
    bool ok = table_finish(&table, error);
    return query_end(&games, error) && ok;
}

/* The first games go to a private database, so that they are shown just as they would be stored. */
static void try_file(Load *load, const char *file) {
    Destination trial = {.database = "",
                         .request = load->destination.request,
                         .append = true,
                         .most_games = TRIAL_GAMES};
    Operand operand = {
        .destination = &load->destination, .trial = &trial, .receipt = &load->receipt};
    Error error;
    operand_take(&operand, file);
    receipt_print(&load->receipt, stdout);
    if (operand.logs && !print_first_games(trial.db, &error)) {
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
        pipes += lot_names_a_pipe(arguments->operands[i]);
    return !name || (*name && pipes == 1) ||
           fail(error, "--name gives a name to one log that is piped in, as in: ttt load DB - "
                       "--name live.csv");
}

static Exit run(const Arguments *arguments, Error *error) {
    Request request;
    bool dry_run = arguments_flag(arguments, "dry-run");
    Load load = {.destination = {
                     arguments->operands[0], NULL, &request, arguments_flag(arguments, "replace"),
                     arguments_flag(arguments, "append"), dry_run ? TRIAL_GAMES : 0,
                     arguments_flag(arguments, "shared-ids"), arguments_flag(arguments, "name")}};
    Destination *destination = &load.destination;
    if (!reading_flags_request(arguments, &request, error) ||
        !check_pipe_name(destination->pipe_name, arguments, error))
        return EXIT_NOT_DONE;
    if (destination->replace && destination->append)
        return exit_of(fail(
            error,
            "--replace drops a changed log's old games and --append keeps them; give only one"));
    interrupt_watch();
    if (!database_open_if_there(destination->database, dry_run ? DATABASE_READ : DATABASE_CREATE,
                                &destination->db, error))
        return EXIT_NOT_DONE;
    Exit status =
        (dry_run ? try_all : load_all)(&load, arguments->operands + 1, arguments->count - 1);
    database_close(destination->db);
    buffer_destroy(&load.receipt);
    buffer_destroy(&load.first_pending);
    return status;
}

static const Flag FLAGS[] = {
    {"dry-run", NULL, "show the reading and the first games, and store nothing", 0},
    {"replace", NULL, "if a log has changed, drop its old games", 0},
    {"append", NULL, "if a log has changed, keep both, as two sources", 0},
    {"name", "NAME", "what to call standard input, so that it is reloaded as a file would be", 0},
    {"shared-ids", NULL, "a logged id names the same game in every log that is loaded so", 0},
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
    .groups = {FLAGS, READING_FLAGS},
    .run = run,
};
