// Help and the man page, both made from the commands' own descriptions.
#pragma once

#include "tool/cli/command.h"
#include "tool/support/arena.h"

#include <stdio.h>

void print_command_help(const struct command *command);

// As its help spells them.
string_vector option_names(const struct command *command);

// `commands` ends with null.
void print_overview(FILE *stream, const struct command *const *commands);
void print_manual(const struct command *const *commands);
