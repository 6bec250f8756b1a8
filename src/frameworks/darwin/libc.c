// What a Mac's C library has and glibc lacks.
#include <Block.h>
#include <errno.h>
#include <malloc.h>
#include <malloc/malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>

// ---- Strings

#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char *to, const char *from, size_t size) {
    size_t length = strlen(from);
    if (size > 0)
        *(char *)mempcpy(to, from, length < size ? length : size - 1) = 0;
    return length;
}

size_t strlcat(char *to, const char *from, size_t size) {
    size_t used = strnlen(to, size);
    return used + strlcpy(to + used, from, size - used);
}
#endif

char *strnstr(const char *text, const char *part, size_t limit) {
    return memmem(text, strnlen(text, limit), part, strlen(part));
}

static void repeat(char *to, const char *pattern, size_t period, size_t size) {
    for (size_t i = 0; i < size; i++)
        to[i] = pattern[i % period];
}

void memset_pattern4(void *to, const void *pattern, size_t size) {
    repeat(to, pattern, 4, size);
}

void memset_pattern8(void *to, const void *pattern, size_t size) {
    repeat(to, pattern, 8, size);
}

void memset_pattern16(void *to, const void *pattern, size_t size) {
    repeat(to, pattern, 16, size);
}

const char *getprogname(void) {
    return program_invocation_short_name;
}

// ---- Memory

void *reallocf(void *memory, size_t size) {
    // For a size of 0 glibc frees the memory, and a Mac gives the smallest block.
    void *moved = realloc(memory, size ? size : 1);
    if (!moved)
        free(memory);
    return moved;
}

size_t malloc_size(const void *memory) {
    return malloc_usable_size((void *)memory);
}

size_t malloc_good_size(size_t size) {
    return size ? (size + 15) & ~(size_t)15 : 16;
}

// ---- Functions that take blocks

static void run_at_exit(int status, void *block) {
    (void)status;
    ((void (^)(void))block)();
}

int atexit_b(void (^block)(void)) {
    return on_exit(run_at_exit, _Block_copy(block));
}

static int call_block(const void *a, const void *b, void *block) {
    return ((quince_compare_block_t)block)(a, b);
}

void qsort_b(void *items, size_t count, size_t size,
             __attribute__((noescape)) quince_compare_block_t compare) {
    qsort_r(items, count, size, call_block, compare);
}

struct search {
    const void *key;
    quince_compare_block_t compare;
};

static int compare_with_key(const void *context, const void *item) {
    const struct search *search = context;
    return search->compare(search->key, item);
}

void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                __attribute__((noescape)) quince_compare_block_t compare) {
    return bsearch(&(struct search){key, compare}, items, count, size, compare_with_key);
}

// ---- Extended attributes. Only a resource fork has positions.

// One byte longer than any that Linux takes, so that a name which was cut short is refused.
struct linux_name {
    char text[256 + 1];
};

static const char *linux_name(struct linux_name *buffer, const char *name) {
    snprintf(buffer->text, sizeof buffer->text, "user.%s", name);
    return buffer->text;
}

static int invalid(void) {
    errno = EINVAL;
    return -1;
}

__attribute__((overloadable)) ssize_t getxattr(const char *path, const char *name, void *value,
                                               size_t size, unsigned position, int options) {
    struct linux_name buffer;
    if (position)
        return invalid();
    if (options & XATTR_NOFOLLOW)
        return lgetxattr(path, linux_name(&buffer, name), value, value ? size : 0);
    return getxattr(path, linux_name(&buffer, name), value, value ? size : 0);
}

__attribute__((overloadable)) int setxattr(const char *path, const char *name, const void *value,
                                           size_t size, unsigned position, int options) {
    struct linux_name buffer;
    if (position)
        return invalid();
    if (options & XATTR_NOFOLLOW)
        return lsetxattr(path, linux_name(&buffer, name), value, size, options & ~XATTR_NOFOLLOW);
    return setxattr(path, linux_name(&buffer, name), value, size, options);
}

__attribute__((overloadable)) int removexattr(const char *path, const char *name, int options) {
    struct linux_name buffer;
    if (options & XATTR_NOFOLLOW)
        return lremovexattr(path, linux_name(&buffer, name));
    return removexattr(path, linux_name(&buffer, name));
}
