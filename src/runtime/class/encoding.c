// Splits a method's type encoding, such as "v24@0:8@16", into the types of its result and
// arguments.
#include "runtime/class/class.h"

#include <ctype.h>

struct span {
    const char *start; // Null if there is no such type.
    size_t length;
};

// Stops after the character that closes what `text` opens.
static const char *skip_nested(const char *text, const char *openers, const char *closers) {
    for (int depth = 0; *text;) {
        char c = *text++;
        depth += (strchr(openers, c) != NULL) - (strchr(closers, c) != NULL);
        if (depth == 0)
            break;
    }
    return text;
}

static const char *skip_type(const char *text) {
    text += strspn(text, "rnNoORV^Aj"); // Qualifiers, and what makes one type from the next.
    if (*text == '[' || *text == '{' || *text == '(')
        return skip_nested(text, "[{(", "]})");
    if (text[0] == '@' && text[1] == '?')
        return text[2] == '<' ? skip_nested(text + 2, "<", ">") : text + 2;
    if (text[0] == '@' && text[1] == '"') {
        text = strchrnul(text + 2, '"');
    }
    return *text ? text + 1 : text;
}

static const char *skip_offset(const char *text) {
    text += *text == '+';
    text += *text == '-';
    while (isdigit((unsigned char)*text))
        text++;
    return text;
}

// Position 0 is the result, and 1 is self.
static struct span type_at(Method method, size_t position) {
    const char *text = method ? method->types : NULL;
    for (; text && *text && position > 0; position--)
        text = skip_offset(skip_type(text));
    if (!text || !*text)
        return (struct span){0};
    return (struct span){text, skip_type(text) - text};
}

static char *copy_span(struct span span) {
    return span.start ? strndup(span.start, span.length) : NULL;
}

// As strncpy would: the rest is zeroed, and a full buffer has no terminator.
static void fill_buffer(struct span span, char *buffer, size_t size) {
    if (!buffer)
        return;
    memset(buffer, 0, size);
    if (span.start)
        memcpy(buffer, span.start, span.length < size ? span.length : size);
}

unsigned method_getNumberOfArguments(Method method) {
    unsigned count = 0;
    for (const char *text = type_at(method, 1).start; text && *text; count++)
        text = skip_offset(skip_type(text));
    return count;
}

char *method_copyReturnType(Method method) {
    return copy_span(type_at(method, 0));
}

char *method_copyArgumentType(Method method, unsigned index) {
    return copy_span(type_at(method, index + (size_t)1));
}

void method_getReturnType(Method method, char *buffer, size_t size) {
    fill_buffer(type_at(method, 0), buffer, size);
}

void method_getArgumentType(Method method, unsigned index, char *buffer, size_t size) {
    fill_buffer(type_at(method, index + (size_t)1), buffer, size);
}
