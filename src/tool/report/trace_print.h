// A timeline in each format, on standard output.
#pragma once

#include "tool/trace/timeline.h"

// What was lost or went wrong. If the timeline is not complete, the first one says why.
string_vector trace_notes(const struct timeline *timeline);

// Unless `is_verbose`, long lists are cut to their first few. Every +load is always listed.
void print_trace_text(const struct timeline *timeline, bool is_verbose);
void print_trace_json(const struct timeline *timeline);
void print_trace_chrome(const struct timeline *timeline);
