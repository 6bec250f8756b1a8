// One link, as its passes see it. ld.c lists them in order, and each has a file in passes/.
#pragma once

#include "tool/link/catalog.h"
#include "tool/link/line.h"
#include "tool/link/linker.h"
#include "tool/link/stand_ins.h"
#include "tool/support/map.h"

struct link {
    struct link_settings settings;
    linker_options given; // The linker's arguments, as clang wrote them.
    struct linker linker;
    struct link_line line;
    struct stand_ins stand_ins;

    struct unit *start;  // The start object, linked ahead of all others. Null in a partial link.
    object_list objects; // The linked objects that have Objective-C in them, in link order.
    struct catalog catalog;
    struct table spent_archives; // By real path: those that the linker must take no more from.

    // The passes take it that no other class or category is linked. The last one checks that.
    bool assumes_every_class;
    struct table extended_classes; // The symbols of classes that a library has categories on.
    const char *obstacle;          // Why no category can be merged, or null.
    size_t compact_classes, merged_into_classes, merged_into_categories;

    int status;                   // The linker's. The passes end when it is not zero.
    const char *earlier_messages; // What it said when it ran for LTO.
    bool must_start_again;        // It did not take what was expected, and `obstacle` now says so.
};

// Notes why nothing can be merged. The first reason stands.
void decline_merging(struct link *link, const char *reason);

// Whether bitcode that the link step has work to do on is linked.
bool optimizes_objc(const struct link *link);
// Gives an object that LTO made an empty function for each of ARC's calls that it still has.
void define_arc_calls(struct object *object);
// The line that says how to supply Foundation, or null if it was built.
const char *why_foundation_is_absent(const struct link *link);

// The passes.
void read_line(struct link *link);
void add_runtime(struct link *link);
void settle_forms(struct link *link);
void choose_members(struct link *link);
void export_from_program(struct link *link);
void run_lto(struct link *link);
void read_objects(struct link *link);
void bind_in_library(struct link *link);
void share_literals(struct link *link);
void make_catalog(struct link *link);
void restore_order(struct link *link);
void index_names(struct link *link);
void make_compact(struct link *link);
void read_libraries(struct link *link);
void merge_categories(struct link *link);
void write_lists(struct link *link);
void prune_objects(struct link *link);
void join_sections(struct link *link);
void write_objects(struct link *link);
void run_linker(struct link *link);
