// Runs a program with the runtime's recorder turned on.
#pragma once

#include "abi/trace.h"

#include <stddef.h>

enum { TRACE_BUFFER_MIB = 64 };

struct recording {
    const struct trace_header *header; // The program could write anything here.
    size_t capacity;                   // Bytes after the header.
    uint64_t started, ended;           // By trace_clock().
    int exit_status;                   // As a shell would give it.
    int signal;                        // That ended the program, or 0.
};

// The program gets the descriptor `output` as its standard output.
struct recording record_program(char **argv, int output);
