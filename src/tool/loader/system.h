// What .tbd stubs say of Apple's system libraries, which are on no disk as files. Stubs come from
// the command line, or from the sysroot as they are needed. A library that was taken out of dyld's
// shared cache says as much as a stub does.
#pragma once

#include "tool/loader/loader.h"
#include "tool/object/tbd.h"

// All zeroes knows no stub.
struct stub_shelf {
    struct table by_name; // By install name. One that the sysroot lacks has an empty stub.
    bool has_listed_sysroot;
    string_vector given; // The install names of those on the command line.
};

void shelve_stubs(struct stub_shelf *shelf, struct loader *loader, const char *path);

// The system libraries of one process.
struct system_libraries {
    struct table classes; // The install name of the library that has each class, by its name.
    size_t stub_count;
    string_vector unseen; // Those that it links, and that have no stub.
};

// `names` are those that the process links. What they re-export counts too, as do all given stubs.
struct system_libraries *gather_system_libraries(struct stub_shelf *shelf, struct loader *loader,
                                                 const char *architecture, string_vector names);
