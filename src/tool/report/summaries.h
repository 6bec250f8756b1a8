// The notes and closing lines that text, Markdown, JSON and SARIF all give.
#pragma once

#include "tool/analysis/diff.h"

void word_notes(struct study *study); // Fills in its `notes`.

// What the answer rests on, and what was ignored, stale or not compared.
string_vector input_notes(const struct study *study);
string_vector review_notes(const struct study *study, const struct review *review);
string_vector change_notes(const struct changes *changes);

const char *steps_summary(const struct study *study, step_vector steps, struct budget budget);
const char *review_summary(const struct review *review);
const char *changes_summary(const struct changes *changes);

const char *count_of_steps(size_t count, enum step_kind kind); // "2 +load methods".
// The owner, then the image if that is another: "libChat.a in MyApp".
const char *place_text(struct location location);
const char *source_text(struct location location);    // "Chat.m:12", or null.
const char *step_text(const struct step_facts *step); // Its name, or its address if it has none.
const char *
merged_from(const struct step_facts *step); // The category that wrote a class's +load, or null.
const char *reordering_text(struct reordering reordering);
const char *cost_change_text(struct cost_change change);

// As keys of JSON, and as in "2 Swift conformances".
extern const char *const count_keys[COUNT_ID_COUNT];
const char *count_text(size_t count, enum count_id id);

// The parts, by their keys in JSON, that are covered or that are not.
string_vector covered_parts(const struct coverage *covers, bool are_covered);
string_vector covered_rules(const struct coverage *covers, bool are_covered);
