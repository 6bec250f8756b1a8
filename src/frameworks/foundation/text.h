// Text as UTF-16 units in memory of our own, and its conversion from and to UTF-8.
#pragma once

#include <Foundation/Foundation.h>

struct text {
    unichar *units;
    size_t length, capacity;
};

void text_free(struct text *text);

// Declares an empty text that is freed however its scope is left.
#define LOCAL_TEXT(name) __attribute__((cleanup(text_free))) struct text name = {0}

void text_append(struct text *text, const unichar *units, size_t count);
void text_append_range(struct text *text, NSString *string, NSRange range);

// Raises for nil.
void text_append_string(struct text *text, NSString *string);

// Returns whether all was UTF-8. Each byte that is not becomes U+FFFD.
bool text_append_utf8(struct text *text, const char *bytes, size_t count);

// In format.m.
void text_append_format(struct text *text, NSString *format, va_list arguments);

// Terminated, and for the caller to free. `count`, unless null, gets the bytes before that end.
char *text_copy_utf8(const struct text *text, size_t *count);

// An autoreleased string.
NSString *text_string(const struct text *text);

// Raises unless the range lies within a string of this length.
void check_range(NSRange range, NSUInteger length);

// reallocarray that raises when memory runs out.
void *resize_array(void *array, size_t count, size_t size);
