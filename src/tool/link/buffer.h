// Bytes that the link step can edit, in buffers and in files.
#pragma once

#include "tool/support/bytes.h"

// Whole objects pass through these, so they are on the heap and not in the arena.
typedef struct {
    uint8_t *items;
    size_t count, capacity;
} buffer;

// Adds `size` bytes, zeroes if `data` is null, and returns where they begin. A buffer with a
// capacity of zero borrows its items, and copies them when it first grows.
size_t append_bytes(buffer *to, const void *data, size_t size);
size_t align_buffer(buffer *to, size_t alignment);

// Maps a regular file privately, so that it can be edited. `data` is null if it is empty or
// cannot be read.
struct bytes map_file(const char *path);
// Reads a descriptor to its end, and adds a zero byte that `size` does not count.
struct bytes read_to_end(int descriptor, const char *name);
void write_all(int descriptor, struct bytes bytes, const char *name);
void write_file(const char *path, struct bytes bytes);
