// Checks, and what they need to know about the process.
#include "harness.h"

#include <dlfcn.h>
#include <limits.h>
#include <malloc.h>
#include <sanitizer/allocator_interface.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Not 1, which is how a sanitizer's report and OBJC_DEBUG_DONT_CRASH end.
enum { CHECK_FAILED = 3 };

void fail_at(const char *file, int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    _exit(CHECK_FAILED);
}

void check_equal(const char *file, int line, const char *what, intptr_t found, intptr_t wanted) {
    if (found != wanted)
        fail_at(file, line, "%s is %ld (%#lx), not %ld (%#lx)", what, found, found, wanted, wanted);
}

void check_text(const char *file, int line, const char *what, const char *found,
                const char *wanted) {
    if (!found || strcmp(found, wanted) != 0)
        fail_at(file, line, "%s is\n  \"%s\", not\n  \"%s\"", what, found ? found : "(null)",
                wanted);
}

const char *image_path(const char *file) {
    static _Thread_local char path[PATH_MAX];
    CHECK(realpath("/proc/self/exe", path));
    char *name = strrchr(path, '/') + 1;
    snprintf(name, sizeof path - (size_t)(name - path), "%s", file);
    return path;
}

void *open_image(const char *file) {
    void *handle = dlopen(image_path(file), RTLD_NOW);
    if (!handle)
        FAIL("%s", dlerror());
    return handle;
}

// Resident memory counts everything, but under a sanitizer or an emulator it is mostly theirs.
long memory_in_use(void) {
#if SANITIZED
    return (long)__sanitizer_get_current_allocated_bytes();
#elif defined(__x86_64__)
    char line[256];
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fgets(line, sizeof line, file));
    fclose(file);
    char *rest = strchr(line, ' ');
    long resident = strtol(rest, &rest, 10), from_files = strtol(rest, NULL, 10);
    return (resident - from_files) * getpagesize();
#else
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
#endif
}
