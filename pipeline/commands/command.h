/* A subcommand: its flags and help in one table, and the arguments that it is run with. */
#ifndef TTT_COMMAND_H
#define TTT_COMMAND_H

#include "pipeline/base/flags.h"

typedef enum { EXIT_DONE, EXIT_FOUND, EXIT_NOT_DONE } Exit;

typedef struct {
    const char *name;
    const char *value; /* what to call its value in the help; NULL if it takes none */
    const char *help;
    char letter;
} Flag;

typedef struct {
    const Flag *flag;
    const char *value;
} Given;

/* Its operands and the values that were given are borrowed from argv. */
typedef struct {
    char **operands;
    int count;
    int logs;     /* how many operands stand in place of DB: all, if the command takes no other */
    Buffer given; /* of Given, in order */
    Flags flags;  /* the same, by name */
    const struct Command *command;
} Arguments;

enum { FLAG_GROUPS = 8, ANY_NUMBER = 1 << 30 };

typedef struct Command {
    const char *name, *operands, *summary, *details, *example;
    int least, most;                 /* operands */
    const Flag *groups[FLAG_GROUPS]; /* each ends with a flag that has no name */
    bool takes_logs; /* in place of DB, with the reading flags; it opens them with common_open */
    /* With EXIT_NOT_DONE, main prints the error unless it is empty. */
    Exit (*run)(const Arguments *arguments, Error *error);
    const struct Question *question; /* that it prints the answer to, if any */
} Command;

extern const Command LOAD, CHECK, CAUSES, SHOW, STANDINGS, RATINGS, COMPARE, ACCURACY, MISTAKES,
    GAMES, REPORT, RULE, ALIAS, UNLOAD, MERGE;

/* The last value of a flag, "" for one that takes none, or NULL if it was not given. */
const char *arguments_flag(const Arguments *arguments, const char *name);

/* Prints the error of one file among several, so that the others can go on. */
void command_complain(const Error *error);

static inline Exit exit_of(bool ok) {
    return ok ? EXIT_DONE : EXIT_NOT_DONE;
}

/* The whole program but for main itself. */
int command_main(int argc, char **argv);

#endif
