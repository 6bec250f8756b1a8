// Reads back JSON that quince wrote: baselines and traces.
#pragma once

#include "report/json.h"

// Whether the path is a file that begins as JSON does. A pipe is not looked into.
bool is_saved_json(const char *path);

// Takes the output of baseline, loads, categories or check.
struct snapshot read_baseline(const char *path);

// The "loads" of a trace, each checked to have a name and a time.
json_t *read_trace(const char *path);
