// The report page: one HTML file that holds its style, its script and its data.
#pragma once

#include "tool/report/saved.h"

// `changes` and `trace` may be null. Fails if the trace is of another program.
json_t *page_data(struct study *study, const struct snapshot *snapshot, const struct policy *policy,
                  const struct changes *changes, const struct saved_trace *trace);
void print_page(const json_t *data);
