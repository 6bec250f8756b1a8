// Memory, text and files for the driver and the link step. Both are short-lived processes, so
// they free nothing and stop at the first fault.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Prints "quince: error: ..." and exits with 1, as a compiler does.
__attribute__((noreturn, format(printf, 1, 2))) void die(const char *format, ...);
__attribute__((format(printf, 1, 2))) void warn_user(const char *format, ...);

void *zeroed(size_t count, size_t size);
void *resized(void *items, size_t count, size_t size);
__attribute__((format(printf, 1, 2))) char *text_of(const char *format, ...);

#define VECTOR(type)            \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define PUSH(vector, ...)                                                                   \
    do {                                                                                    \
        __auto_type vector_ = (vector);                                                     \
        if (vector_->count == vector_->capacity) {                                          \
            vector_->capacity = vector_->capacity ? vector_->capacity * 2 : 4;              \
            vector_->items =                                                                \
                resized((void *)vector_->items, vector_->capacity, sizeof *vector_->items); \
        }                                                                                   \
        vector_->items[vector_->count++] = (__VA_ARGS__);                                   \
    } while (0)

#define FOR_EACH_ITEM(item, vector)                                                              \
    for (__auto_type(item) = (vector).items; (item) && (item) < (vector).items + (vector).count; \
         (item)++)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

bool same_text(const char *a, const char *b);
// The rest of `text` after `prefix`, or null if it begins otherwise.
const char *after_prefix(const char *text, const char *prefix);
// Whether `text` is among the words, which are separated by spaces.
bool is_one_of(const char *text, const char *words);
const char *last_component(const char *path);

struct bytes {
    uint8_t *data;
    size_t size;
};

typedef VECTOR(uint8_t) buffer;

// Adds `size` bytes, zeroes if `data` is null, and returns where they begin. A buffer with a
// capacity of zero borrows its items, and copies them when it first grows.
size_t append_bytes(buffer *to, const void *data, size_t size);
size_t align_buffer(buffer *to, size_t alignment);

// Maps a regular file privately. `data` is null if it is empty or cannot be read.
struct bytes map_file(const char *path);
// Reads a descriptor to its end, and adds a zero byte that `size` does not count.
struct bytes read_to_end(int descriptor, const char *name);
void write_all(int descriptor, struct bytes bytes, const char *name);
void write_file(const char *path, struct bytes bytes);
bool begins_with_bytes(struct bytes bytes, const char *magic);
