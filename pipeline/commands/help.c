#include "pipeline/commands/help.h"

enum { WIDTH = 80, HELP_COLUMN = 28 };

const Flag HELP_FLAG = {"help", NULL, "show this help", 'h'};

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

void help_print_overview(FILE *out, const Command *const *commands, int count) {
    fputs("usage: ttt COMMAND ARGUMENTS... [FLAGS]\n\nLoads tic-tac-toe logs into SQLite, audits "
          "every game, and reports on the\ntournament.\n\ncommands:\n",
          out);
    for (int i = 0; i < count; i++)
        fprintf(out, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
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

void help_print_command(const Command *command) {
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
