// What the paths on a command line come to: processes, each with the images that it loads, and
// objects that are not linked yet.
#pragma once

#include "tool/container/remark.h"
#include "tool/loader/system.h"
#include "tool/model/image.h"

struct program {
    process_vector processes; // None if a link is to be predicted.
    // Instead of those: the program that the objects would make, with the libraries that were
    // given. Its root has no image until predict_process() gives it one.
    struct process *planned;
    image_vector objects;  // In the order given, an archive's members in the archive's order.
    image_vector embedded; // With DETAIL_FULL: what is in a bundle and loaded by nothing.
    unread_vector unread;
    remark_vector remarks;
    const char *architecture;
    enum image_format format;
};

struct program_options {
    const char *architecture; // These may be null.
    const char *sysroot;
    enum detail detail;
    bool wants_prediction; // Objects are never taken to be part of a library that is given too.
};

struct program *read_inputs(string_vector paths, struct program_options options);

// Whether an ELF library's path is in the system's own folders.
bool came_with_the_system(const char *path);
