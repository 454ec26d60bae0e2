/* Prints --help from the commands' tables. The man page and the completions are made from it. */
#ifndef TTT_HELP_H
#define TTT_HELP_H

#include <stdio.h>

#include "pipeline/commands/command.h"

extern const Flag HELP_FLAG;

void help_print_overview(FILE *out, const Command *const *commands, int count);
void help_print_command(const Command *command);

#endif
