// What the paths on a command line come to: processes, each with the images that it loads, and
// objects that are not linked yet.
#pragma once

#include "tool/model/binary.h"

struct need {
    struct dependency dependency;
    struct module *module; // Null if it was not found.
    bool is_system;        // Part of Apple's system, so not looked for.
};

// An image as one process loads it.
struct module {
    struct image *image;
    const char *identity;
    const struct module *loader; // The first to need it. Null for a root.
    VECTOR(struct need) needs;
    size_t index;   // In the process's `modules`.
    size_t root;    // The index of the root that brought it in.
    bool is_system; // ELF: the runtime's own libraries, and the system's that have no Objective-C.
};
typedef VECTOR(struct module *) module_vector;

// The first module is a root. Any other root was given too but is needed by nothing: it is taken to
// be opened later, as a plug-in is.
struct process {
    const char *name;
    module_vector modules; // In the order that the loader finds them.
};

struct program {
    VECTOR(struct process *) processes;
    image_vector objects; // In the order given, an archive's members in the archive's order.
    unread_vector unread;
    string_vector notes; // What was chosen or left out.
    const char *architecture;
    enum image_format format;
};

// `architecture` may be null.
struct program *read_program(string_vector paths, const char *architecture, enum detail detail);
