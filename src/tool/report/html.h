// The report page: one HTML file that holds its style, its script and its data.
#pragma once

#include "tool/report/json.h"

// `changes` and `trace` may be null.
void print_page(struct study *study, const struct snapshot *snapshot, const struct changes *changes,
                json_t *trace);
