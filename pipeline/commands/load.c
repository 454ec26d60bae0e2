/* ttt load: reads, audits and stores logs. */
#include "pipeline/base/interrupt.h"
#include "pipeline/base/text.h"
#include "pipeline/commands/common.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/commands/operand.h"
#include "pipeline/commands/receipt.h"
#include "pipeline/print/terminal.h"

enum { TRIAL_GAMES = 10, FEWEST_GAMES_A_COMMIT = 500000 };

typedef struct {
    Destination destination;
    Intake intake;
    Buffer lines;                         /* for JSON */
    int64_t files, games;                 /* committed */
    int64_t pending_files, pending_games; /* stored, but not yet committed */
    int first_pending;                    /* the operand of the first of those */
    int operands;                         /* that stored something */
    Exit status;
} Load;

static void print_pending(Load *load, const char *next, const char *last_words) {
    Outcome *outcome = &load->intake.outcome;
    receipt_print(outcome, outcome->wants_json ? (ReceiptPlace){.lines = &load->lines}
                                               : (ReceiptPlace){stdout, NULL, next, last_words});
    outcome_end_pending(outcome);
}

static void add_failure(Load *load, Span label, const Error *error) {
    Buffer text = {0};
    buffer_add_span(&text, label);
    outcome_start_operand(&load->intake.outcome);
    outcome_add_refusal(&load->intake.outcome, buffer_text(&text), NULL, error);
    buffer_destroy(&text);
    load->status = EXIT_NOT_DONE;
}

static Span first_pending(const Load *load) {
    const Outcome *outcome = &load->intake.outcome;
    return outcome_text(outcome, outcome_operand(outcome, load->first_pending)->label);
}

/* After a failure that took the whole write with it. */
static void lose_pending(Load *load, bool is_said) {
    Error error;
    outcome_undo(&load->intake.outcome, load->first_pending);
    error_set(&error, 0, "that error also undid the %s file%s from %.*s on, so load them again too",
              COUNTED(load->pending_files), SPAN_ARGS(first_pending(load)));
    if (!is_said)
        add_failure(load, (Span){0}, &error);
    load->pending_files = load->pending_games = 0;
}

static void commit(Load *load) {
    sqlite3 *db = load->destination.db;
    Error error;
    if (load->pending_files &&
        !(outcome_fill_in(&load->intake.outcome, db, &error) && database_commit(db, &error))) {
        database_abandon(db);
        add_failure(load, load->pending_files == 1 ? first_pending(load) : (Span){0}, &error);
        lose_pending(load, load->pending_files == 1);
    }
    load->files += load->pending_files;
    load->games += load->pending_games;
    load->pending_files = load->pending_games = 0;
}

static void load_file(Load *load, const char *file) {
    const OperandOutcome *operand = operand_take(&load->intake, file);
    int64_t stored = outcome_count(&load->intake.outcome, operand, FATE_STORED);
    if (stored && !load->pending_files)
        load->first_pending = outcome_operand_count(&load->intake.outcome) - 1;
    load->operands += stored > 0;
    load->pending_files += stored;
    load->pending_games += stored ? operand->games : 0;
    if (outcome_has_refusal(&load->intake.outcome, operand))
        load->status = EXIT_NOT_DONE;
    else if (operand->unreadable_rows && load->status == EXIT_DONE)
        load->status = EXIT_FOUND;
    if (load->pending_files && !database_is_writing(load->destination.db))
        lose_pending(load, false);
}

static void print_the_end(Load *load) {
    const Summary *total = &load->intake.outcome.total;
    Buffer next = {0}, in_all = {0};
    if (load->files && terminal_is(stderr)) {
        buffer_printf(&next, "Next: ttt %s ",
                      summary_errors(total) + summary_warnings(total) ? "check" : "standings");
        text_add_shell_word(&next, span_of(load->destination.database));
        buffer_add_char(&next, '\n');
    }
    if (load->files > 1 && load->operands > 1) {
        buffer_printf(&in_all, "In all: %s game%s from %s log%s; ", COUNTED(load->games),
                      COUNTED(load->files));
        summary_write_findings(total, &in_all);
        buffer_add_char(&in_all, '\n');
    }
    print_pending(load, buffer_text(&next), buffer_text(&in_all));
    buffer_destroy(&next);
    buffer_destroy(&in_all);
}

/*
 * A commit syncs the disk and ranks everyone, so each takes at least as many games as all before
 * it. Logs that share ids go in one, since the tally of each depends on the others.
 */
static Exit load_all(Load *load, char **files, int count) {
    for (int i = 0; i < count && !interrupt_signal(); i++) {
        load_file(load, files[i]);
        if (i + 1 < count && load->pending_games >= FEWEST_GAMES_A_COMMIT &&
            load->pending_games >= load->games && !load->destination.shared_ids) {
            commit(load);
            print_pending(load, NULL, NULL);
        }
    }
    commit(load);
    print_the_end(load);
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
    Outcome *outcome = &load->intake.outcome;
    Destination trial = {.database = "",
                         .flags = load->destination.flags,
                         .namesakes = &load->intake.namesakes,
                         .append = load->destination.append || !outcome->wants_json,
                         .most_games = outcome->wants_json ? INT64_MAX : TRIAL_GAMES,
                         .shared_ids = load->destination.shared_ids};
    Error error;
    load->intake.trial = &trial;
    const OperandOutcome *operand = operand_take(&load->intake, file);
    bool has_games = outcome_count(outcome, operand, FATE_STORED);
    bool ok = !has_games || !outcome->wants_json || outcome_fill_in(outcome, trial.db, &error);
    if (outcome_has_refusal(&load->intake.outcome, operand))
        load->status = EXIT_NOT_DONE;
    print_pending(load, NULL, NULL);
    if (!ok || (has_games && !outcome->wants_json && !print_first_games(trial.db, &error))) {
        command_complain(&error);
        load->status = EXIT_NOT_DONE;
    }
    load->intake.trial = NULL;
    database_close(trial.db);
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

/* Takes a destination with no database open yet. */
static Exit load_files(Load *load, char **files, int count, bool dry_run, bool wants_json,
                       Error *error) {
    Destination *destination = &load->destination;
    Outcome *outcome = &load->intake.outcome;
    Exit status = EXIT_NOT_DONE;
    if (database_open_if_there(destination->database, dry_run ? DATABASE_READ : DATABASE_CREATE,
                               &destination->db, error)) {
        intake_start(&load->intake, destination, files, count);
        outcome->wants_json = wants_json;
        outcome->wants_counts = !dry_run || wants_json;
        status = (dry_run ? try_all : load_all)(load, files, count);
        if (wants_json)
            receipt_print_json(outcome, &load->lines, dry_run);
        intake_destroy(&load->intake);
    }
    database_close(destination->db);
    buffer_destroy(&load->lines);
    return status;
}

Exit load_again(const char *database, char **files, int count, Error *error) {
    Flags none = {0};
    Load load = {.destination = {.database = database, .flags = &none}};
    return load_files(&load, files, count, false, false, error);
}

static Exit run(const Arguments *arguments, Error *error) {
    Flags flags = {0};
    Buffer event = {0};
    Load load = {0};
    Exit status = EXIT_NOT_DONE;
    interrupt_watch();
    if (read_flags(arguments, &load.destination, &flags, &event, error))
        status = load_files(&load, arguments->operands + 1, arguments->count - 1,
                            arguments_flag(arguments, "dry-run"),
                            span_is(span_of(arguments_flag(arguments, "format")), "json"), error);
    buffer_destroy(&event);
    flags_destroy(&flags);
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
    .example = "ttt load cup.db round1.csv round2.csv.gz",
    .least = 2,
    .most = ANY_NUMBER,
    .groups = {FLAGS, SHARING_FLAGS, READING_FLAGS},
    .run = run,
};
