// Reads back what users keep: baselines and traces, which quince wrote as JSON, and accept files.
#pragma once

#include "tool/report/json.h"

// Whether the path is a file that begins as JSON does. A pipe is not looked into.
bool is_saved_json(const char *path);

// Takes the output of baseline, loads, categories or check.
struct snapshot read_baseline(const char *path);

acceptance_vector read_acceptances(const char *path);

struct saved_trace {
    const char *path;
    json_t *document;
    // The +load methods and the initializers, in the order of the document's lists. Each has a
    // time.
    entry_vector steps[PART_COUNT];
    const char *program;  // The file name of the last executable that ran, if the trace tells.
    string_vector images; // The file names of all that ran.
    bool reached_main;
};

// Gives the steps of an older trace the "after_main" that they lack.
struct saved_trace read_trace(const char *path);

// ---- What the readers share

// As UTF-8, and terminated. `kind` names the file in a refusal.
const char *read_saved_text(const char *path, const char *kind, size_t *size);
json_t *read_saved_document(const char *path, const char *kind);

// An object in one of a document's lists.
struct saved_entry {
    const char *path, *list;
    size_t index;
    const json_t *object;
};
typedef VECTOR(struct saved_entry) saved_entries;

saved_entries saved_list(const char *path, const json_t *parent,
                         const char *key); // Empty if absent.
const char *optional_text(struct saved_entry entry, const char *key);
const char *required_text(struct saved_entry entry, const char *key);
bool saved_flag(struct saved_entry entry, const char *key);
entry_vector read_part(saved_entries list, enum part_id id);
