// Opens one file of any format as views: one for a linked file or an object, one for each member of
// a static library.
#pragma once

#include "tool/container/files.h"
#include "tool/object/view.h"

struct unread {
    const char *path;
    const char *reason;
};
typedef VECTOR(struct unread) unread_vector;
typedef VECTOR(struct view *) view_vector;

struct binary {
    view_vector views;
    unread_vector unread;
    string_vector architectures; // All that the file has.
    const char *architecture;    // The one opened. Null if the one asked for is not there.
};

// With a null `architecture`, opens the likeliest to be shipped. With `or_kindred`, one that can
// share a process with the one asked for will do, such as x86_64 for x86_64h.
struct request {
    const char *architecture;
    bool or_kindred;
    const struct files *files; // Holds a thin archive's members. Without it they are unread.
};
struct binary open_binary(const char *path, struct bytes file, struct request request);

_Noreturn void fail_for_architecture(const char *path, const char *wanted,
                                     const struct binary *binary);

// Whether it is an ELF file or a static library of them, for any processor.
bool holds_elf(const char *path, struct bytes file);
