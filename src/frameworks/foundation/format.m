// Format strings. Since a conversion may name its argument by position, one pass learns the type of
// every argument, then they are read in order, and a second pass writes the text. The C library
// formats the numbers.
#include "frameworks/foundation/raise.h"
#include "frameworks/foundation/text.h"

enum { MAX_ARGUMENTS = 1024, NO_ARGUMENT = -1, NOT_GIVEN = -1 };

struct argument {
    enum { UNUSED, INT, LONG, DOUBLE, LONG_DOUBLE, POINTER } type;
    union {
        long integer;
        long double real;
        const void *pointer;
    };
};

// A width or a precision.
struct amount {
    int value, argument;
};

struct conversion {
    char flags[8];
    struct amount width, precision;
    int halvings; // 1 for h and 2 for hh.
    bool is_long, is_long_double;
    unichar letter;
    int argument;
};

struct parser {
    NSString *format;
    const unichar *next, *end;
    int next_argument;
};

static OBJC_NORETURN void reject(const struct parser *parser, const char *fault) {
    raise_formatted(NSInvalidArgumentException, @"the format \"%@\" %s", parser->format, fault);
}

// Takes the next unit if it is one of `choices`, and returns it or 0.
static char take(struct parser *parser, const char *choices) {
    if (parser->next == parser->end || !*parser->next || *parser->next > CHAR_MAX ||
        !strchr(choices, *parser->next))
        return 0;
    return (char)*parser->next++;
}

static int take_number(struct parser *parser) {
    long number = 0;
    for (char digit; (digit = take(parser, "0123456789"));)
        if ((number = number * 10 + digit - '0') > INT_MAX)
            reject(parser, "has a number that is too large");
    return (int)number;
}

// Takes "N$" if it is there, and returns the index of that argument.
static int take_position(struct parser *parser) {
    const unichar *start = parser->next;
    int position = take_number(parser);
    if (position > 0 && take(parser, "$"))
        return position - 1;
    parser->next = start;
    return NO_ARGUMENT;
}

static int choose_argument(struct parser *parser, int position) {
    int argument = position == NO_ARGUMENT ? parser->next_argument++ : position;
    if (argument >= MAX_ARGUMENTS)
        reject(parser, "has more than 1024 arguments");
    return argument;
}

static struct amount take_amount(struct parser *parser) {
    if (take(parser, "*"))
        return (struct amount){0, choose_argument(parser, take_position(parser))};
    return (struct amount){take_number(parser), NO_ARGUMENT};
}

// Passes literal text on to `output`, if there is one, and reads the conversion after it.
static bool next_conversion(struct parser *parser, struct text *output, struct conversion *result) {
    for (;; parser->next++) {
        bool after_percent = take(parser, "%");
        if (parser->next == parser->end)
            return false;
        if (after_percent && *parser->next != '%')
            break;
        if (output)
            text_append(output, parser->next, 1);
    }
    *result = (struct conversion){.precision = {NOT_GIVEN, NO_ARGUMENT}};
    int position = take_position(parser);
    for (char flag; (flag = take(parser, "-+ #0'"));)
        if (!strchr(result->flags, flag))
            result->flags[strlen(result->flags)] = flag;
    result->width = take_amount(parser);
    if (take(parser, "."))
        result->precision = take_amount(parser);
    for (char size; (size = take(parser, "hlqLjzt"));) {
        result->halvings += size == 'h';
        result->is_long |= size != 'h';
        result->is_long_double |= size == 'L';
    }
    if (!(result->letter = (unichar)take(parser, "diouxXcCaAeEfFgGpsS@")))
        reject(parser, "has an unknown conversion");
    result->argument = choose_argument(parser, position);
    return true;
}

static int type_for(const struct conversion *conversion) {
    if (strchr("psS@", conversion->letter))
        return POINTER;
    if (strchr("aAeEfFgG", conversion->letter))
        return conversion->is_long_double ? LONG_DOUBLE : DOUBLE;
    return conversion->is_long && !strchr("cC", conversion->letter) ? LONG : INT;
}

static void expect(struct argument *all, int *count, int index, int type) {
    if (index == NO_ARGUMENT)
        return;
    while (*count <= index)
        all[(*count)++] = (struct argument){.type = UNUSED};
    all[index].type = type;
}

static void read_arguments(struct parser parser, struct argument *all, va_list given) {
    int count = 0;
    for (struct conversion conversion; next_conversion(&parser, NULL, &conversion);) {
        expect(all, &count, conversion.width.argument, INT);
        expect(all, &count, conversion.precision.argument, INT);
        expect(all, &count, conversion.argument, type_for(&conversion));
    }
    for (struct argument *argument = all; argument < all + count; argument++) {
        if (argument->type == UNUSED)
            reject(&parser, "skips an argument");
        else if (argument->type == POINTER)
            argument->pointer = va_arg(given, const void *);
        else if (argument->type == INT || argument->type == LONG)
            argument->integer = argument->type == INT ? va_arg(given, int) : va_arg(given, long);
        else
            argument->real =
                argument->type == DOUBLE ? va_arg(given, double) : va_arg(given, long double);
    }
}

static void append_printed(struct text *output, const char *format, ...) {
    char *printed;
    va_list values;
    va_start(values, format);
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wformat-nonliteral"
    int count = vasprintf(&printed, format, values);
#pragma clang diagnostic pop
    va_end(values);
    if (count < 0)
        raise_formatted(NSMallocException, @"a formatted value is too long");
    text_append_utf8(output, printed, (size_t)count);
    free(printed);
}

static void append_conversion(struct text *output, const struct conversion *conversion,
                              const struct argument *all) {
    struct amount amounts[] = {conversion->width, conversion->precision};
    for (int i = 0; i < 2; i++)
        if (amounts[i].argument != NO_ARGUMENT)
            amounts[i].value = (int)all[amounts[i].argument].integer;
    int width = amounts[0].value, precision = amounts[1].value, type = type_for(conversion);
    const struct argument *value = &all[conversion->argument];
    const char *size = type == LONG          ? "l"
                       : type == LONG_DOUBLE ? "L"
                       : type == INT         ? &"hh"[2 - MIN(conversion->halvings, 2)]
                                             : "";
    char format[sizeof conversion->flags + sizeof "%*.*hhd"];
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion->flags, size, conversion->letter);

    if (conversion->letter == '@') {
        text_append_string(output, [(id)value->pointer description] ?: @"(null)");
    } else if (conversion->letter == 'C') {
        text_append(output, &(unichar){(unichar)value->integer}, 1);
    } else if (conversion->letter == 'S') {
        const unichar *units = value->pointer ?: u"(null)";
        for (int i = 0; i != precision && units[i]; i++)
            text_append(output, &units[i], 1);
    } else if (conversion->letter == 'p' && !value->pointer) {
        // The C library would write "(nil)".
        append_printed(output, strchr(conversion->flags, '-') ? "%-*s" : "%*s", width, "0x0");
    } else if (type == POINTER) {
        append_printed(output, format, width, precision, value->pointer);
    } else if (type == INT) {
        append_printed(output, format, width, precision, (int)value->integer);
    } else if (type == LONG) {
        append_printed(output, format, width, precision, value->integer);
    } else if (type == DOUBLE) {
        append_printed(output, format, width, precision, (double)value->real);
    } else {
        append_printed(output, format, width, precision, value->real);
    }
}

static void free_arguments(struct argument **all) {
    free(*all);
}

void text_append_format(struct text *text, NSString *format, va_list arguments) {
    LOCAL_TEXT(units);
    text_append_string(&units, format);
    struct parser parser = {format, units.units, units.units + units.length, 0};
    __attribute__((cleanup(free_arguments))) struct argument *all =
        resize_array(NULL, MAX_ARGUMENTS, sizeof *all);
    read_arguments(parser, all, arguments);
    for (struct conversion conversion; next_conversion(&parser, text, &conversion);)
        append_conversion(text, &conversion, all);
}
