// Makes a string from a format that has only common conversions, much sooner than
// GNUstep's formatter would. Any other format, and any locale, goes to that one (format.m).
#include "frameworks/foundation/narrow_strings.h"

#include <langinfo.h>

// A plain conversion has at most one flag, and two digits each of width and precision. The longest
// result is then the largest double with 99 decimals.
enum { MAX_CONVERSION = sizeof "%-99.99llu", MAX_NUMBER = 512, FIRST_CAPACITY = 256 };

struct conversion {
    const char *end;
    char letter;
    bool is_bare, is_long;
};

static const char *skip_digits(const char *next) {
    for (int i = 0; i < 2 && *next >= '0' && *next <= '9'; i++)
        next++;
    return next;
}

static bool is_plain(struct conversion conversion) {
    switch (conversion.letter) {
    case 'd':
    case 'i':
    case 'u':
    case 'x':
    case 'X':
        return true;
    case 'e':
    case 'f':
    case 'g':
        return !conversion.is_long && *nl_langinfo(RADIXCHAR) == '.';
    case '%':
    case '@':
    case 's':
        return conversion.is_bare && !conversion.is_long;
    default:
        return false;
    }
}

static struct conversion read_conversion(const char *percent) {
    const char *next = percent + 1;
    next = skip_digits(next + (*next == '0' || *next == '-'));
    if (*next == '.')
        next = skip_digits(next + 1);
    const char *size = next;
    if (*next == 'z' || *next == 'l')
        next += next[0] == 'l' && next[1] == 'l' ? 2 : 1;
    return (struct conversion){next + 1, *next, size == percent + 1, next != size};
}

static bool is_plain_format(const char *next) {
    while ((next = strchr(next, '%'))) {
        struct conversion conversion = read_conversion(next);
        if (!is_plain(conversion))
            return false;
        next = conversion.end;
    }
    return true;
}

struct output {
    unichar *units; // `first`, until that is outgrown.
    size_t count, capacity;
    unichar first[FIRST_CAPACITY];
};

static void free_output(struct output *output) {
    if (output->units != output->first)
        free(output->units);
}

// Returns the place of that many more units.
static unichar *extend(struct output *output, size_t count) {
    if (count > output->capacity - output->count) {
        output->capacity = 2 * (output->count + count);
        unichar *larger = require_memory(reallocarray(NULL, output->capacity, sizeof *larger));
        memcpy(larger, output->units, output->count * sizeof *larger);
        free_output(output);
        output->units = larger;
    }
    output->count += count;
    return output->units + output->count - count;
}

static void append_bytes(struct output *output, const void *bytes, size_t count) {
    unichar *units = extend(output, count);
    for (size_t i = 0; i < count; i++)
        units[i] = ((const uint8_t *)bytes)[i];
}

static void append_string(struct output *output, NSString *string) {
    NSUInteger count = string.length;
    [string getCharacters:extend(output, count) range:NSMakeRange(0, count)];
}

static NSString *description_of(id object) {
    if ([object respondsToSelector:@selector(descriptionWithLocale:)])
        return [object descriptionWithLocale:nil];
    return [object description];
}

static void append_c_string(struct output *output, const char *text) {
    size_t count = 0;
    while (text && (signed char)text[count] > 0)
        count++;
    if (text && !text[count])
        append_bytes(output, text, count);
    else // With its position given, the conversion is not plain.
        append_string(output, [NSString stringWithFormat:@"%1$s", text]);
}

static void append_decimal(struct output *output, long value) {
    char digits[sizeof "-9223372036854775808"], *end = digits + sizeof digits, *start = end;
    unsigned long rest = value < 0 ? -(unsigned long)value : (unsigned long)value;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--start = '-';
    append_bytes(output, start, (size_t)(end - start));
}

static void append_number(struct output *output, const char *percent, struct conversion conversion,
                          va_list *arguments) {
    if (conversion.is_bare && (conversion.letter == 'd' || conversion.letter == 'i')) {
        append_decimal(output,
                       conversion.is_long ? va_arg(*arguments, long) : va_arg(*arguments, int));
        return;
    }
    char format[MAX_CONVERSION] = "", text[MAX_NUMBER];
    memcpy(format, percent, (size_t)(conversion.end - percent));
    int count;
    // NOLINTBEGIN(bugprone-branch-clone): the types differ.
    if (conversion.letter >= 'e' && conversion.letter <= 'g')
        count = snprintf(text, sizeof text, format, va_arg(*arguments, double));
    else if (conversion.is_long)
        count = snprintf(text, sizeof text, format, va_arg(*arguments, long));
    else
        count = snprintf(text, sizeof text, format, va_arg(*arguments, int));
    // NOLINTEND(bugprone-branch-clone)
    append_bytes(output, text, (size_t)MAX(count, 0));
}

static NSString *new_formatted(const char *next, va_list *arguments) {
    __attribute__((cleanup(free_output))) struct output output;
    output.units = output.first;
    output.count = 0;
    output.capacity = FIRST_CAPACITY;
    for (const char *percent; (percent = strchr(next, '%'));) {
        append_bytes(&output, next, (size_t)(percent - next));
        struct conversion conversion = read_conversion(percent);
        if (conversion.letter == '%')
            append_bytes(&output, "%", 1);
        else if (conversion.letter == '@')
            append_string(&output, description_of(va_arg(*arguments, id)) ?: @"(null)");
        else if (conversion.letter == 's')
            append_c_string(&output, va_arg(*arguments, const char *));
        else
            append_number(&output, percent, conversion, arguments);
        next = conversion.end;
    }
    append_bytes(&output, next, strlen(next));
    return new_string_of_units(output.units, output.count);
}

@interface GSPlaceholderString : NSString
@end

@implementation GSPlaceholderString (PlainFormats)

// Only for a literal, which ends in a zero byte and which no description can change.
- (id)initWithFormat:(NSString *)format locale:(id)locale arguments:(va_list)arguments {
    const char *text = (const char *)narrow_text_of(format).bytes;
    if (locale || !text || object_getClass(format) != CLASS(QuinceLiteralString) ||
        !is_plain_format(text))
        return REPLACED(CLASS(GSPlaceholderString), id, id, id, va_list)(self, _cmd, format, locale,
                                                                         arguments);
    va_list copy;
    va_copy(copy, arguments);
    id result = new_formatted(text, &copy);
    va_end(copy);
    return result;
}

@end
