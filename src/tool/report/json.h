// Results as JSON. docs/json.md lists the fields: add to them freely, but change the meaning of one
// only with a new schema number. All values live in the arena.
#pragma once

#include "tool/analysis/diff.h"
#include "tool/analysis/why.h"

#include <jansson.h>

enum { JSON_SCHEMA = 1 };

void keep_json_in_arena(void);
json_t *text_json(const char *text); // Takes null, and bytes that are not UTF-8.
json_t *texts_json(string_vector texts);
json_t *count_json(size_t count);
void set_field(json_t *object, const char *key, json_t *value);
void print_json(const json_t *document);

// Appends an object with "name", and with "display_name" if text shows the name otherwise.
json_t *add_named(json_t *array, const char *name);
// Adds "image" and "owner", and "file" and "line" if they are known.
void add_location(json_t *object, struct location location);

// The fields that every command's answer has.
json_t *document_json(const struct study *study);

// ---- json_lists.c

json_t *images_json(const struct study *study);
json_t *classes_json(class_entries classes, bool is_verbose);
json_t *categories_json(category_entries categories, bool is_verbose);
json_t *stray_names_json(struct study *study);
json_t *costs_json(cost_vector costs);
json_t *entries_json(enum part_id part, entry_vector entries);
// All that `quince loads` says. `steps` are from list_steps().
void add_steps_json(json_t *document, struct study *study, step_vector steps, struct budget budget);

// ---- json_findings.c

json_t *answers_json(answer_vector answers);
json_t *coverage_json(const struct coverage *covers);
// All that `quince check` and `quince diff` say, their notes included.
void add_review_json(json_t *document, const struct study *study, const struct review *review);
void add_changes_json(json_t *document, const struct changes *changes);
void add_snapshot_json(json_t *document, const struct snapshot *snapshot);

// ---- baseline_file.c

void print_baseline(const struct study *study, const struct snapshot *snapshot);
