// Files and folders. Once a zip or tar file is mounted, its path serves as a folder. Its contents
// stay in memory, so nothing is ever written.
#pragma once

#include "tool/support/arena.h"
#include "tool/support/bytes.h"
#include "tool/support/map.h"

#include <stdbool.h>

enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER };

struct files {
    VECTOR(struct zip *) zips;
    struct table spellings; // For apple_spelling().
};

enum file_kind file_kind(const struct files *files, const char *path);

// One spelling for each file: links followed, and relative if it is below the current folder.
// Null if it does not exist.
const char *file_identity(const struct files *files, const char *path);

// Equal for two paths just if they lead to one file, through links of either kind.
const char *file_key(const struct files *files, const char *path);

// A Mac's file system tells neither upper from lower case, nor a composed letter from its
// decomposed form, so a name in a plist or a load command may differ from its file's. Gives the
// file's spelling, or else `path`.
const char *apple_spelling(struct files *files, const char *path);

// In a zip, only binaries and property lists have contents. The others read as empty.
struct bytes file_read(const struct files *files, const char *path);

bool is_pipe(const char *path);
// Reads to the end, or until there is more than `limit`. One that has no writer reads as empty.
struct bytes pipe_read(const char *path, size_t limit);

// Whether a regular file begins as a binary does. It is not kept open.
bool file_is_binary(const struct files *files, const char *path);

// The paths of what is in a folder, sorted. None if it is not a folder.
string_vector folder_list(const struct files *files, const char *path);

// A zip file, or a tar file that may be compressed.
bool is_zip(struct bytes file);
void mount_zip(struct files *files, const char *path, struct bytes file);
