// A short comment for a pull request, in GitHub's Markdown, on standard output.
#pragma once

#include "tool/analysis/diff.h"

void print_steps_markdown(struct study *study, step_vector steps, struct budget budget);
void print_findings_markdown(const struct study *study, const struct review *review);
void print_changes_markdown(const struct changes *changes);

// ---- What comments are made of

// Whatever comes from a binary or a user goes through one of these, which are also safe in a cell.
const char *markdown_code(const char *text);
const char *markdown_text(const char *text);

// "### Quince loads: passed" and a line of summary, which is escaped here.
void put_markdown_title(const char *command, const char *outcome, const char *summary);

// `columns` and each row are cells with " | " between them. Only the first rows are shown.
void put_markdown_table(const char *columns, string_vector rows);

void put_markdown_notes(string_vector notes); // Folded away. They are escaped here.
