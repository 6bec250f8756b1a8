// Every format passes through here on its way to GNUstep's formatter, which reads two conversions
// otherwise than Apple's: it takes %qx for an int, and writes a null %p as "(null)". It would also
// store through a %n.
#include "frameworks/foundation/seam.h"

void GSPrivateFormat(id output, const unichar *format, va_list arguments, NSDictionary *locale);
void format_as_gnustep_does(id output, const unichar *format, va_list arguments,
                            NSDictionary *locale);

static bool is_among(unichar unit, const char *choices) {
    return unit && unit < 0x80 && strchr(choices, unit);
}

// Where the conversion that starts at this % has its size or its letter.
static const unichar *skip_options(const unichar *percent) {
    do
        percent++;
    while (is_among(*percent, "0123456789$-+ #'*.hlLjzt"));
    return percent;
}

static const unichar *append_text(unichar **end, const unichar *from, const unichar *to,
                                  const char *text) {
    while (from < to)
        *(*end)++ = *from++;
    while (*text)
        *(*end)++ = (unichar)*text++;
    return to + 1;
}

static void rewrite(const unichar *format, unichar *end) {
    while (*format) {
        const unichar *letter = *format == '%' ? skip_options(format) : format;
        if (letter == format + 1 && *letter == 'p')
            format = append_text(&end, letter, letter, "0x%lx");
        else if (letter != format && *letter == 'q')
            format = append_text(&end, format, letter, "ll");
        else if (*letter)
            format = append_text(&end, format, letter + 1, "") - 1;
        else
            break;
    }
    *end = 0;
}

static void free_variable(unichar **variable) {
    free(*variable);
}

void GSPrivateFormat(id output, const unichar *format, va_list arguments, NSDictionary *locale) {
    size_t rewrites = 0;
    const unichar *next = format;
    for (; *next; next++) {
        if (*next != '%')
            continue;
        if (!*(next = skip_options(next))) {
            rewrites++; // An unfinished conversion is dropped.
            break;
        }
        if (*next == 'n')
            raise_formatted(NSInvalidArgumentException, @"a format has an unknown conversion, %%n");
        rewrites += *next == 'p' || *next == 'q';
    }
    __attribute__((cleanup(free_variable))) unichar *rewritten = NULL;
    if (rewrites) {
        rewritten = allocate_zeroed(((size_t)(next - format) + 3 * rewrites + 1) * sizeof *format);
        rewrite(format, rewritten);
    }
    format_as_gnustep_does(output, rewritten ?: format, arguments, locale);
}

int print_long_double(char *buffer, size_t size, const char *conversion, long double value);

int print_long_double(char *buffer, size_t size, const char *conversion, long double value) {
    char mended[128];
    int options = (int)strlen(conversion) - 1;
    snprintf(mended, sizeof mended, "%.*sL%s", options, conversion, conversion + options);
    return snprintf(buffer, size, mended, value);
}
