// Results as JSON. docs/commands.md lists the fields: add to them freely, but change the meaning of
// one only with a new schema number. All values live in the arena.
#pragma once

#include "tool/analysis/diff.h"
#include "tool/analysis/why.h"

#include <jansson.h>

enum { JSON_SCHEMA = 1 };

void keep_json_in_arena(void);
json_t *text_json(const char *text); // Takes null, and bytes that are not UTF-8.
json_t *texts_json(string_vector texts);
void set_field(json_t *object, const char *key, json_t *value);
void print_json(const json_t *document);

// The fields that every command's answer has.
json_t *document_json(const struct study *study);

json_t *images_json(const struct study *study);
json_t *classes_json(class_entries classes, bool is_verbose);
json_t *categories_json(category_entries categories, bool is_verbose);
json_t *stray_names_json(struct study *study);
json_t *loads_json(load_vector loads);
json_t *findings_json(finding_vector findings);
json_t *answers_json(answer_vector answers);
void add_changes_json(json_t *object, const struct changes *changes);
void add_snapshot_json(json_t *object, const struct snapshot *snapshot);
