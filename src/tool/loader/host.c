#include "tool/loader/host.h"

#include "tool/support/text.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_INCLUDE_DEPTH = 4 };

// Debian and its kin keep each processor's libraries in a folder of its own.
const char *host_library_folder(const char *architecture) {
    return access("/etc/debian_version", F_OK) == 0 ? format("lib/%s-linux-gnu", architecture)
                                                    : "lib64";
}

// From 1 to 4, as in x86-64-v3. It is 1 for a file that this processor does not run.
static int x86_level(const char *architecture) {
    int level = 1;
#ifdef __x86_64__
#define HAS(feature) __builtin_cpu_supports(feature)
    const bool adds[] = {
        HAS("sse3") && HAS("ssse3") && HAS("sse4.1") && HAS("sse4.2") && HAS("popcnt"),
        HAS("avx") && HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma"),
        HAS("avx512f") && HAS("avx512bw") && HAS("avx512cd") && HAS("avx512dq") && HAS("avx512vl"),
    };
    while (level <= (int)COUNT_OF(adds) && adds[level - 1])
        level++;
#endif
    return same(architecture, "x86_64") ? level : 1;
}

const char *host_platform(const char *architecture) {
#ifdef __x86_64__
    if (__builtin_cpu_is("intel") && x86_level(architecture) >= 3)
        return "haswell";
#endif
    return architecture;
}

// Before 2.37, glibc also tries every choice among "tls", the platform and some of the processor's
// features, in that order.
static void add_legacy_subfolders(string_vector *subfolders, const char *architecture) {
#if defined __GLIBC__ && __GLIBC_MINOR__ < 37
    string_vector parts = split(format("tls %s", host_platform(architecture)), " ");
    if (x86_level(architecture) >= 4 && contains(parts, "haswell"))
        APPEND(parts, "avx512_1");
    if (same(architecture, "x86_64"))
        APPEND(parts, architecture);
    for (unsigned choice = (1u << parts.count) - 1; choice; choice--) {
        string_vector chosen = {0};
        FOR_EACH (part, parts)
            if (choice >> (parts.count - 1 - part_at) & 1)
                APPEND(chosen, part);
        APPEND(*subfolders, join(chosen, "/"));
    }
#else
    (void)subfolders;
    (void)architecture;
#endif
}

string_vector host_subfolders(const char *architecture) {
    string_vector subfolders = {0};
    for (int level = x86_level(architecture); level > 1; level--)
        APPEND(subfolders, format("glibc-hwcaps/x86-64-v%d", level));
    add_legacy_subfolders(&subfolders, architecture);
    return subfolders;
}

static void read_configuration(string_vector *folders, const char *root, const char *pattern,
                               unsigned depth);

static void read_line(string_vector *folders, const char *root, const char *file, const char *line,
                      unsigned depth) {
    string_vector words = split(arena_copy(line, strcspn(line, "#")), " \t\r\n");
    if (!words.count)
        return;
    if (*words.items[0] == '/')
        APPEND(*folders, format("%s%s", root, join(words, " ")));
    for (size_t index = 1; same(words.items[0], "include") && index < words.count; index++) {
        const char *pattern = words.items[index];
        read_configuration(folders, root,
                           *pattern == '/' ? format("%s%s", root, pattern)
                                           : format("%s/%s", path_folder(file), pattern),
                           depth + 1);
    }
}

static void read_configuration(string_vector *folders, const char *root, const char *pattern,
                               unsigned depth) {
    glob_t found = {0};
    if (depth > MAX_INCLUDE_DEPTH || glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t index = 0; index < found.gl_pathc; index++) {
        FILE *file = fopen(found.gl_pathv[index], "r");
        if (!file)
            continue;
        char *line = NULL;
        for (size_t room = 0; getline(&line, &room, file) >= 0;)
            read_line(folders, root, found.gl_pathv[index], line, depth);
        free(line);
        fclose(file);
    }
    globfree(&found);
}

string_vector host_system_folders(const char *architecture, const char *sysroot) {
    const char *root = sysroot ? sysroot : "", *own = host_library_folder(architecture);
    string_vector folders = {0};
    read_configuration(&folders, root, format("%s/etc/ld.so.conf", root), 0);
    // The last is where a cross compiler keeps the libraries that qemu loads.
    string_vector built_in = split(
        format("/%s /usr/%s /lib /usr/lib /usr/%s-linux-gnu/lib", own, own, architecture), " ");
    FOR_EACH (folder, built_in)
        APPEND(folders, format("%s%s", root, folder));
    return folders;
}
