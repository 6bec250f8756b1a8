// Each command's answer as text, on standard output.
#pragma once

#include "tool/analysis/diff.h"
#include "tool/analysis/why.h"

void put_process_heading(const struct study *study, const char *process); // If there are several.

void print_images(const struct study *study);
void print_classes(const struct study *study, class_entries classes, bool is_verbose);
void print_categories(struct study *study, category_entries categories, bool is_verbose);
// `details` may be null. Otherwise it has, for each step, the lines to print below it.
void print_steps(struct study *study, step_vector steps, struct budget budget,
                 const string_vector *details);

// Long lists are shortened unless `is_verbose`.
void print_findings(const struct study *study, const struct review *review, bool is_verbose);
void print_changes(const struct changes *changes, bool is_verbose);
void print_answers(const struct study *study, answer_vector answers);
