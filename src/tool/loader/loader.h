// Follows dependencies as dyld or glibc would. A loader opens each file once, however many of its
// processes load it. docs/inputs.md gives the rules.
#pragma once

#include "tool/loader/binary.h"
#include "tool/loader/module.h"

// A linked file that the user gave.
struct source {
    struct view *view;
    bool is_named;  // By its own path, and not only as part of a folder.
    bool is_loaded; // By some process.
    bool is_given;
};
typedef VECTOR(struct source *) source_vector;

// All zeroes is a loader that knows no file yet.
struct loader {
    struct files files;
    const char *sysroot;            // Where the system's own libraries are. May be null.
    string_vector fallback_folders; // glibc: tried after all that it would try.
    source_vector libraries;        // Those given, which stand in for what cannot be found.

    struct table sources; // By architecture and file.
    struct table loaded;  // The files of every process.
    struct table folders; // glibc.c's: which of a folder's variants exist.
    string_vector system_folders;
    size_t candidates_tried;
};

struct source *give_to_loader(struct loader *loader, struct view *view, bool is_named);
bool loader_has_loaded(struct loader *loader, const char *path);

struct process *load_process(struct loader *loader, struct source *root);
// Adds a root to a process of this loader's, as dlopen would.
void open_in_process(struct process *process, struct source *root);

// An image that is not linked yet.
struct planned_image {
    const char *path;
    enum image_format format;
    const char *architecture;
    bool is_library;
    source_vector libraries; // On its link line.
    string_vector run_paths;
    bool has_old_run_paths; // They are DT_RPATH, which its libraries inherit, and not DT_RUNPATH.
};

// The root has a view of its own, which has dependencies but no contents.
struct process *load_planned(struct loader *loader, struct planned_image planned);

// For the link step: opens a library of the link line. Null if the file is none for `architecture`.
struct source *open_library(struct loader *loader, const char *path, enum image_format wanted,
                            const char *architecture);
