// The tool allocates from one arena and frees nothing until it is done. That lets fail() abandon
// work at any depth without a leak.
#pragma once

#include <stdarg.h>
#include <stddef.h>

// Zeroed memory. Never null.
void *arena_allocate(size_t count, size_t size) __attribute__((returns_nonnull));
#define NEW(type) ((type *)arena_allocate(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)arena_allocate((count), sizeof(type)))

char *arena_copy(const char *text, size_t length) __attribute__((returns_nonnull));
char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
char *format_list(const char *pattern, va_list arguments)
    __attribute__((format(printf, 1, 0), returns_nonnull));

// Something outside the arena that must be given back, at the latest by arena_reset().
struct resource;
struct resource *arena_adopt(void *object, void (*release)(void *object));
void arena_release(struct resource *resource);

void arena_reset(void);

// A growing array in the arena. All zeroes is an empty one.
#define VECTOR(type)            \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

typedef VECTOR(const char *) string_vector;

// Returns `items`, or a larger copy if it has no room for one more.
void *vector_with_room(void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

#define APPEND(vector, ...)                                                               \
    do {                                                                                  \
        __typeof__(vector) *into_ = &(vector);                                            \
        __typeof__(*into_->items) item_ = __VA_ARGS__;                                    \
        into_->items =                                                                    \
            vector_with_room(into_->items, into_->count, &into_->capacity, sizeof item_); \
        into_->items[into_->count++] = item_;                                             \
    } while (0)

// Gives an empty vector room for this many items, which spares the copies that growing leaves.
#define RESERVE(vector, room) \
    ((vector).items = arena_allocate((vector).capacity = (room), sizeof *(vector).items))

// NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared here.
// Visits a copy of each item of anything with `items` and `count`, those appended meanwhile too.
#define FOR_EACH(item, vector)                                                \
    for (size_t item##_at = 0, item##_more = 1; item##_more; item##_more = 0) \
        for (__typeof__(*(vector).items) item;                                \
             item##_at < (vector).count && (item = (vector).items[item##_at], 1); item##_at++)

// Visits the address of each item.
#define FOR_EACH_ITEM(item, vector)                                                              \
    for (__auto_type(item) = (vector).items; (item) && (item) < (vector).items + (vector).count; \
         (item)++)
// NOLINTEND(bugprone-macro-parentheses)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
