// Reads one file of any format into images: one for a linked file or an object, one for each member
// of a static library.
#pragma once

#include "tool/container/files.h"
#include "tool/model/image.h"

enum { MAGIC_SIZE = 8 }; // Enough of a file for is_binary().

struct unread {
    const char *path;
    const char *reason;
};
typedef VECTOR(struct unread) unread_vector;

struct binary {
    image_vector images;
    unread_vector unread;
    string_vector architectures; // All that the file has.
    const char *architecture;    // The one read. Null if the one asked for is not there.
};

bool is_binary(struct bytes file);

// With a null `architecture`, reads the likeliest to be shipped. With `or_kindred`, one that can
// share a process with the one asked for will do, such as x86_64 for x86_64h.
struct request {
    const char *architecture;
    bool or_kindred;
    enum detail detail;
    const struct files *files; // Holds a thin archive's members. Without it they are unread.
};
struct binary read_binary(const char *path, struct bytes file, struct request request);
