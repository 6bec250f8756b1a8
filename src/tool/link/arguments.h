// Command lines, and the response files (@FILE) that stand for parts of them.
#pragma once

#include "tool/link/buffer.h"
#include "tool/support/arena.h"

#include <stdbool.h>

typedef string_vector arguments;

#define ADD_ARGUMENTS(list, ...) add_arguments(list, (const char *[]){__VA_ARGS__, NULL})
void add_arguments(arguments *list, const char *const *null_terminated);
void append_arguments(arguments *list, const arguments *more);

// The arguments with every response file replaced by its contents. As in clang and the linkers,
// an @FILE that cannot be opened stays as it is.
arguments expand_response_files(int count, char **given);

// An argv for the command. Arguments too long for the kernel go into a response file in memory.
char **argv_of(const arguments *command);
