#include "frameworks/foundation/text.h"
#include "frameworks/foundation/raise.h"

enum {
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_SPAN = 0x400,
    REPLACEMENT = 0xfffd,
    FIRST_PAIRED = 0x10000,
    LAST_CODE_POINT = 0x10ffff,
};

// By the number of continuation bytes: the first code point that needs them, and the lead's mark.
static const uint32_t first_needing[] = {0, 0x80, 0x800, FIRST_PAIRED};
static const uint8_t lead_marks[] = {0, 0xc0, 0xe0, 0xf0};

void *resize_array(void *array, size_t count, size_t size) {
    void *resized = reallocarray(array, count ? count : 1, size);
    if (!resized)
        @throw [NSException exceptionWithName:NSMallocException
                                       reason:@"out of memory"
                                     userInfo:nil];
    return resized;
}

void check_range(NSRange range, NSUInteger length) {
    if (range.location > length || range.length > length - range.location)
        raise_formatted(NSRangeException, @"Range {%lu, %lu} out of bounds; string length %lu",
                        range.location, range.length, length);
}

void text_free(struct text *text) {
    free(text->units);
}

// Returns the place for `count` more units, which is never null.
static unichar *extend(struct text *text, size_t count) {
    if (!text->units || count > text->capacity - text->length) {
        size_t capacity = text->length + MIN(MAX(count, text->length), SIZE_MAX / 2);
        text->units = resize_array(text->units, capacity, sizeof(unichar));
        text->capacity = capacity;
    }
    text->length += count;
    return text->units + text->length - count;
}

void text_append(struct text *text, const unichar *units, size_t count) {
    if (count)
        memcpy(extend(text, count), units, count * sizeof *units);
}

void text_append_range(struct text *text, NSString *string, NSRange range) {
    check_range(range, string.length);
    [string getCharacters:extend(text, range.length) range:range];
}

void text_append_string(struct text *text, NSString *string) {
    if (!string)
        raise_formatted(NSInvalidArgumentException, @"nil argument where a string is needed");
    text_append_range(text, string, NSMakeRange(0, string.length));
}

static bool is_among(uint32_t point, uint32_t surrogates) {
    return point - surrogates < SURROGATE_SPAN;
}

static bool is_surrogate(uint32_t point) {
    return is_among(point, HIGH_SURROGATES) || is_among(point, LOW_SURROGATES);
}

// Returns how many bytes the first code point takes, or 0 if they are not UTF-8.
static size_t decode(const uint8_t *bytes, size_t count, uint32_t *point) {
    size_t more = 3;
    while (bytes[0] < lead_marks[more])
        more--;
    if (more >= count || (more == 0 && bytes[0] >= 0x80))
        return 0;
    *point = bytes[0] - lead_marks[more];
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *point = *point << 6 | (bytes[i] & 0x3f);
    }
    bool valid =
        *point >= first_needing[more] && *point <= LAST_CODE_POINT && !is_surrogate(*point);
    return valid ? more + 1 : 0;
}

bool text_append_utf8(struct text *text, const char *bytes, size_t count) {
    bool valid = true;
    for (size_t at = 0, used; at < count; at += used) {
        uint32_t point;
        if (!(used = decode((const uint8_t *)bytes + at, count - at, &point))) {
            valid = false;
            point = REPLACEMENT;
            used = 1;
        }
        if (point >= FIRST_PAIRED) {
            *extend(text, 1) = HIGH_SURROGATES + (point - FIRST_PAIRED) / SURROGATE_SPAN;
            point = LOW_SURROGATES + point % SURROGATE_SPAN;
        }
        *extend(text, 1) = point;
    }
    return valid;
}

char *text_copy_utf8(const struct text *text, size_t *count) {
    // A unit takes at most three bytes, and a pair four.
    uint8_t *bytes = resize_array(NULL, text->length + 1, 3), *end = bytes;
    for (size_t i = 0; i < text->length; i++) {
        uint32_t point = text->units[i];
        if (is_among(point, HIGH_SURROGATES) && i + 1 < text->length &&
            is_among(text->units[i + 1], LOW_SURROGATES))
            point = FIRST_PAIRED + (point - HIGH_SURROGATES) * SURROGATE_SPAN +
                    (text->units[++i] - LOW_SURROGATES);
        else if (is_surrogate(point))
            point = REPLACEMENT;
        size_t more = 3;
        while (point < first_needing[more])
            more--;
        *end++ = lead_marks[more] | point >> 6 * more;
        while (more > 0)
            *end++ = 0x80 | (point >> 6 * --more & 0x3f);
    }
    *end = 0;
    if (count)
        *count = (size_t)(end - bytes);
    return (char *)bytes;
}

NSString *text_string(const struct text *text) {
    return [NSString stringWithCharacters:text->units length:text->length];
}
