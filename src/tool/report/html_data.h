// The parts of the page's data that no command prints. For html.c alone.
#pragma once

#include "tool/report/saved.h"

// The classes that the files define, and the others that their categories extend.
json_t *class_table_json(struct study *study);

// Gives each of the data's "loads" and "initializers" that ran its event, as "traced", and adds
// "trace" for the rest. Fails if the trace is of another program.
void add_trace_json(json_t *data, const struct snapshot *build, const struct saved_trace *trace);
