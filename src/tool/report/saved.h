// Reads back JSON that quince wrote: baselines and traces.
#pragma once

#include "tool/report/json.h"

// Whether the path is a file that begins as JSON does. A pipe is not looked into.
bool is_saved_json(const char *path);

// Takes the output of baseline, loads, categories or check.
struct snapshot read_baseline(const char *path);

struct saved_trace {
    json_t *loads;       // Each checked to have a name and a time.
    string_vector notes; // Such as that the program crashed, so that the loads are not all.
};

struct saved_trace read_trace(const char *path);
