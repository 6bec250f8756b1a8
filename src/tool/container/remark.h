// What reading the inputs chose, assumed or left out. report/notes.c puts these into words.
#pragma once

#include "tool/support/arena.h"

enum remark_kind {
    // `subject` is a path unless the comment says otherwise.
    REMARK_NO_EXECUTABLE,
    REMARK_NOT_OPENED,         // A zip within a folder.
    REMARK_CHOSE_LIBRARY,      // Of an .xcframework: `detail` among `choices`.
    REMARK_CHOSE_ARCHITECTURE, // `detail` among `choices`.
    REMARK_OTHER_ARCHITECTURE, // An extension has `detail`, and not the program's.
    REMARK_OTHER_PLATFORM,     // A Mac tool or an ELF file among the libraries in a folder.
    REMARK_OPENED_LATER,       // Nothing links to it. `detail` is the process.
    REMARK_EMBEDDED,           // Nothing loads it. `detail` says why it is unreadable, if it is.
    REMARK_DELAYED,
    REMARK_TAKEN_AS_LINKED, // The objects are taken to be linked into this library already.
    REMARK_MISSING,         // `subject` is a dependency's name, and `detail` who needs it.
    REMARK_MISSING_WEAK,
    REMARK_UNSEEN_SYSTEM, // `count` system libraries, which are not on any disk.
    REMARK_SYSTEM_STUBS,  // `count` system libraries, of which only .tbd stubs were seen.
    REMARK_DYLD_ORDER,    // A winner may rest on dyld's order of images.
    REMARK_PREDICTED,     // `count` libraries are linked too.
    REMARK_UNSEEN_SHAPES, // `choices` are classes of a kind that no file of that linker's has
                          // shown.
    REMARK_UNREAD,        // `detail` is the reason.
};

struct remark {
    enum remark_kind kind;
    const char *subject, *detail;
    string_vector choices;
    size_t count;
};
typedef VECTOR(struct remark) remark_vector;
