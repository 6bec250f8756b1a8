// `quince swizzles`, and what `quince loads -v` says of each step, in each format.
#pragma once

#include "tool/analysis/effects.h"
#include "tool/analysis/swizzles.h"
#include "tool/report/json.h"

void print_swizzles(const struct study *study, swizzle_vector swizzles, bool is_verbose);
void print_swizzles_markdown(const struct study *study, swizzle_vector swizzles);
void add_swizzles_json(json_t *document, const struct study *study, swizzle_vector swizzles);
// The fields besides the name, the place and the process.
void add_swizzle_fields(json_t *object, const struct swizzle *swizzle);

// What could not be read of the code that was asked about.
string_vector code_notes(const struct study *study);

// For each step, the line to print below it.
string_vector *effect_lines(const struct effects *effects, size_t count);
// Adds "does" to each entry of the document's "loads" and "initializers".
void add_effects_json(json_t *document, step_vector steps, const struct effects *effects);
