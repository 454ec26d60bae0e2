#include "pipeline/commands/command.h"

#include <errno.h>
#include <getopt.h>

#include "ext/tttext.h"
#include "pipeline/commands/open_logs.h"
#include "pipeline/print/terminal.h"

enum { MOST_FLAGS = 64, FIRST_FLAG = 256, WIDTH = 80, HELP_COLUMN = 28 };

static const Command *const COMMANDS[] = {&LOAD,      &CHECK,   &CAUSES,  &GAMES,    &SHOW,
                                          &STANDINGS, &RATINGS, &COMPARE, &ACCURACY, &MISTAKES,
                                          &REPORT,    &RULE,    &ALIAS,   &UNLOAD,   &MERGE};

/* Any other flag that takes a value is refused if it is given two. */
static const char REPEATABLE[] = "map|result|pattern|set|where|by|mean|code";

const char *arguments_flag(const Arguments *arguments, const char *name) {
    const Given *given = BUFFER_ITEMS(arguments->given, Given);
    for (int i = BUFFER_COUNT(arguments->given, Given) - 1; i >= 0; i--)
        if (strcmp(given[i].flag->name, name) == 0)
            return given[i].value;
    return NULL;
}

void command_complain(const Error *error) {
    terminal_say(stderr, "ttt: %s\n", error->text);
}

static const Flag HELP_FLAG = {"help", NULL, "show this help", 'h'};

/* Prints words from `start`, where the cursor already is, and further lines from `indent`. */
static void print_wrapped(FILE *out, const char *text, int start, int indent) {
    int column = start;
    for (Span rest = span_of(text); rest.len;) {
        Span word = span_take(&rest, ' ');
        if (column > start && column + 1 + (int)word.len > WIDTH)
            column = start = fprintf(out, "\n%*s", indent, "") - 1;
        column += fprintf(out, "%s%.*s", column > start ? " " : "", SPAN_ARGS(word));
    }
    fputc('\n', out);
}

/* The man page and the completions are made from the help. */
static void print_overview(FILE *out) {
    fputs("usage: ttt COMMAND ARGUMENTS... [FLAGS]\n\nLoads tic-tac-toe logs into SQLite, audits "
          "every game, and reports on the\ntournament.\n\ncommands:\n",
          out);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        fprintf(out, "  %-11s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    fputs("\nexit status:\n"
          "  0          done; faulty games are data, and load stores them\n"
          "  1          load: some rows were unreadable. check: an error is unsettled.\n"
          "             compare: --require is not met\n"
          "  2          not done, or not for some file; the message says why\n"
          "\nexample:\n  ttt load cup.db round1.csv && ttt check cup.db && ttt standings cup.db\n"
          "\nttt COMMAND --help describes a command, and ttt --version gives the version.\n",
          out);
}

static void print_flag(const Flag *flag) {
    int column = flag->letter ? printf("  -%c, ", flag->letter) : printf("  ");
    column +=
        printf("--%s%s%s", flag->name, flag->value ? " " : "", flag->value ? flag->value : "");
    column += printf("%*s", column + 2 < HELP_COLUMN ? HELP_COLUMN - column : 2, "");
    print_wrapped(stdout, flag->help, column, HELP_COLUMN);
}

static void print_help(const Command *command) {
    printf("usage: ttt %s %s [FLAGS]\n\n", command->name, command->operands);
    print_wrapped(stdout, command->details, 0, 0);
    if (command->takes_logs)
        puts("\nA log or a folder may stand in place of DB, and no file is left behind. It is\n"
             "read as ttt load reads it, and takes the same reading flags.");
    puts("\nflags:");
    for (int group = 0; group < FLAG_GROUPS; group++)
        for (const Flag *flag = command->groups[group]; flag && flag->name; flag++)
            print_flag(flag);
    print_flag(&HELP_FLAG);
    printf("\nexample:\n  %s\n", command->example);
}

/* Of two flags with one name, the first is kept. */
static int add_flags(const Flag *group, const Flag **flags, int count) {
    for (const Flag *flag = group; flag && flag->name && count < MOST_FLAGS; flag++) {
        int same = 0;
        while (same < count && strcmp(flags[same]->name, flag->name) != 0)
            same++;
        if (same == count)
            flags[count++] = flag;
    }
    return count;
}

static int list_flags(const Command *command, const Flag **flags, struct option *options) {
    int count = 0;
    flags[count++] = &HELP_FLAG;
    for (int group = 0; group < FLAG_GROUPS; group++)
        count = add_flags(command->groups[group], flags, count);
    if (command->takes_logs)
        count = add_flags(READING_FLAGS, flags, add_flags(SHARING_FLAGS, flags, count));
    for (int i = 0; i < count; i++)
        options[i] =
            (struct option){flags[i]->name, flags[i]->value ? required_argument : no_argument, NULL,
                            FIRST_FLAG + i};
    return count;
}

static bool parse(const Command *command, int argc, char **argv, Arguments *arguments,
                  Error *error) {
    const Flag *flags[MOST_FLAGS];
    struct option options[MOST_FLAGS + 1] = {{0}};
    int count = list_flags(command, flags, options);
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, ":ho:", options, NULL)) != -1;) {
        const Flag *flag = code >= FIRST_FLAG ? flags[code - FIRST_FLAG] : NULL;
        for (int i = 0; i < count && !flag; i++)
            flag = flags[i]->letter == code ? flags[i] : NULL;
        if (code == ':')
            return fail(error, "%s needs a value; see ttt %s --help", argv[optind - 1],
                        command->name);
        if (!flag && (code != '?' || (optopt && optopt < FIRST_FLAG)))
            return fail(error,
                        "ttt %s has no flag -%c; see ttt %s --help. Put -- before an argument that "
                        "starts with a dash",
                        command->name, code == '?' ? optopt : code, command->name);
        if (!flag)
            return fail(error, "ttt %s has no flag %s; see ttt %s --help", command->name,
                        argv[optind - 1], command->name);
        const char *value = flag->value ? optarg : "",
                   *earlier = arguments_flag(arguments, flag->name);
        if (earlier && strcmp(earlier, value) != 0 && !span_is_any(span_of(flag->name), REPEATABLE))
            return fail(error, "--%s takes one value, but was given both '%s' and '%s'; keep one",
                        flag->name, earlier, value);
        buffer_add(&arguments->given, &(Given){flag, value}, sizeof(Given));
        flags_add(&arguments->flags, flag->name, span_of(value));
    }
    arguments->operands = argv + optind;
    arguments->count = argc - optind;
    arguments->logs = command->takes_logs && command->most == 1 ? arguments->count : 1;
    return true;
}

static bool check_operands(const Command *command, const Arguments *arguments, Error *error) {
    if (arguments->count < command->least || arguments->count - arguments->logs >= command->most)
        return fail(error, "too %s arguments\nusage:   ttt %s %s\nexample: %s",
                    arguments->count < command->least ? "few" : "many", command->name,
                    command->operands, command->example);
    for (int i = 0; i < arguments->count; i++)
        if (!*arguments->operands[i])
            return fail(error, "argument %d is empty\nusage: ttt %s %s", i + 1, command->name,
                        command->operands);
    return true;
}

static Exit run(const Command *command, int argc, char **argv, Error *error) {
    Arguments arguments = {.command = command};
    Exit status = exit_of(parse(command, argc, argv, &arguments, error));
    if (status == EXIT_DONE && arguments_flag(&arguments, "help"))
        print_help(command);
    else if (status == EXIT_DONE)
        status = check_operands(command, &arguments, error) ? command->run(&arguments, error)
                                                            : EXIT_NOT_DONE;
    buffer_destroy(&arguments.given);
    flags_destroy(&arguments.flags);
    return status;
}

static Exit dispatch(int argc, char **argv, Error *error) {
    Span word = span_of(argc > 1 ? argv[1] : NULL);
    bool wants_help = span_is_any(word, "help|--help|-h");
    if (span_is(word, "--version")) {
        puts("ttt " TTTEXT_VERSION);
        return EXIT_DONE;
    }
    if (argc < 2 || (wants_help && argc == 2)) {
        print_overview(argc < 2 ? stderr : stdout);
        return exit_of(wants_help);
    }
    const char *name = argv[1 + wants_help];
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i]->name) != 0)
            continue;
        if (!wants_help)
            return run(COMMANDS[i], argc - 1, argv + 1, error);
        print_help(COMMANDS[i]);
        return EXIT_DONE;
    }
    if (strchr(name, '.'))
        return exit_of(
            fail(error, "'%s' is not a command; to audit it, run: ttt check %s", name, name));
    return exit_of(fail(error, "'%s' is not a command; ttt --help lists them", name));
}

int command_main(int argc, char **argv) {
    Error error = {0};
    Exit status = dispatch(argc, argv, &error);
    if (status == EXIT_NOT_DONE && error.text[0])
        command_complain(&error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        terminal_say(stderr, "ttt: cannot write the output: %s\n", strerror(errno));
        status = EXIT_NOT_DONE;
    }
    return (int)status;
}
