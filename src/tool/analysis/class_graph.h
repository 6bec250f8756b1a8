// The nodes of a launch: each class with its superclass and its categories. For launch.c alone.
#pragma once

#include "tool/analysis/launch.h"

// The launch has its orders already.
void build_graph(struct launch *launch);

// Many executables may load the same libraries. The graph of those is then built once, and each
// executable's launch adds to it, with its own copy of only the nodes that its categories change.
void build_graph_to_share(struct launch *libraries);
bool can_share_graph(const struct launch *libraries, const struct image *executable);
void build_graph_upon(struct launch *launch, struct launch *libraries);

struct class_node *node_of(struct launch *launch, const struct class_def *def,
                           const struct module *module);
// Null for the superclass of a root class.
struct class_node *resolve_class(struct launch *launch, const struct module *module,
                                 struct class_ref ref);
