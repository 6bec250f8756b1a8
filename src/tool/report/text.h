// Each command's answer as text, on standard output.
#pragma once

#include "tool/analysis/diff.h"
#include "tool/analysis/why.h"

void print_images(const struct study *study);
void print_classes(const struct study *study, class_entries classes, bool is_verbose);
void print_categories(struct study *study, category_entries categories, bool is_verbose);
// `budget` is negative if there is none.
void print_loads(const struct study *study, load_vector loads, long budget);

void print_findings(const struct study *study, finding_vector findings);
void print_answers(const struct study *study, answer_vector answers);
void print_changes(const struct study *study, const struct changes *changes);
