// Help and the man page, both made from the commands' descriptions and the table of options.
#pragma once

#include "tool/cli/command.h"
#include "tool/support/arena.h"

#include <stdio.h>

void print_command_help(const struct command *command);

// Short and long, with their dashes.
string_vector option_names(const struct command *command);

// `commands` ends with null.
void print_overview(FILE *stream, const struct command *const *commands);
void print_manual(const struct command *const *commands);
