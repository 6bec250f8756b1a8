// Text for people, on standard output. Everything passes through printable() here, so no name from
// a binary can control the terminal, and Swift's class names are demangled.
#pragma once

#include "tool/support/arena.h"

enum style { PLAIN, BOLD, DIM, RED, GREEN, YELLOW, CYAN };

void put(enum style style, const char *text);
void put_line(enum style style, const char *text);

// Prints `label` and then the text, which on a terminal is wrapped to hang beside it.
void put_paragraph(enum style label_style, const char *label, const char *text);

// Begins a block of lines, with an empty line if anything came before.
void begin_block(void);

// Ends a report: the notes, and last the summary.
void put_ending(string_vector notes, enum style style, const char *summary);

enum { MAX_COLUMNS = 6 };
struct cell {
    const char *text; // Null ends the row early.
    enum style style;
};
struct row {
    struct cell cells[MAX_COLUMNS];
    string_vector details; // Lines to print below it.
};
typedef VECTOR(struct row) row_vector;

void put_rows(const char *indent, row_vector rows);
