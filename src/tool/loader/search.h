// What the two platforms' loaders share.
#pragma once

#include "tool/loader/loader.h"

// One process in the making.
struct builder {
    struct process process; // First, so that open_in_process() can get from that to this.
    struct loader *loader;
    struct table by_source;
    struct table by_name;    // The names that lead to a loaded module without a search.
    source_vector link_line; // Of a planned root: one for each of its dependencies.
};

bool is_apple_system_path(const char *path);

// Null if the first root is a library.
const struct module *executable_of_process(const struct builder *builder);

// The module for dependency number `index` of `user`, which is added if it is new. `candidates` are
// the paths to try, in order. Null if nothing is found.
struct module *load_dependency(struct builder *builder, const struct module *user, size_t index,
                               string_vector candidates);

// These load all that a new root needs.
void load_as_dyld(struct builder *builder, struct module *root);
void load_as_glibc(struct builder *builder, struct module *root);

// In delay.c. Sets `is_delayed` in the modules that `root` brought in.
void mark_delayed(struct process *process, const struct module *root);
