// Reads JSON straight from its bytes, by Apple's rules: an integer keeps all its digits, a comma
// may follow a container's last item, and anything else that is not JSON is refused.
#include "frameworks/foundation/json.h"
#include "frameworks/foundation/narrow_strings.h"

enum { KNOWN_KEY_COUNT = 64, SAFE_DIGITS = 18 };

// The items of all the containers that are open, outermost first. It owns them.
struct stack {
    id *items;
    size_t count, capacity;
};

struct reader {
    const uint8_t *start, *next, *end;
    NSJSONReadingOptions options;
    int depth;
    NSString *fault;
    struct stack keys, values;
    // The dictionaries of one text tend to have the same keys, and share them.
    NSString *known_keys[KNOWN_KEY_COUNT];
    void *scratch;
    size_t scratch_size;
};

static void push(struct stack *stack, id item) {
    if (stack->count == stack->capacity) {
        stack->capacity = 2 * stack->capacity + 32;
        stack->items = require_memory(reallocarray(stack->items, stack->capacity, sizeof(id)));
    }
    stack->items[stack->count++] = item;
}

static void pop_to(struct stack *stack, size_t count) {
    while (stack->count > count)
        [stack->items[--stack->count] release];
}

static void close_reader(struct reader *reader) {
    pop_to(&reader->keys, 0);
    pop_to(&reader->values, 0);
    for (size_t i = 0; i < KNOWN_KEY_COUNT; i++)
        [reader->known_keys[i] release];
    free(reader->keys.items);
    free(reader->values.items);
    free(reader->scratch);
}

// It lasts until the next call.
static void *scratch(struct reader *reader, size_t size) {
    if (size > reader->scratch_size) {
        reader->scratch_size = 2 * size;
        reader->scratch = require_memory(realloc(reader->scratch, reader->scratch_size));
    }
    return reader->scratch;
}

static id refuse(struct reader *reader, const char *fault) {
    reader->fault = [NSString
        stringWithFormat:@"%s around character %ld.", fault, reader->next - reader->start];
    return nil;
}

// Zero at the end.
static uint8_t peek(const struct reader *reader) {
    return reader->next < reader->end ? *reader->next : 0;
}

static bool take(struct reader *reader, uint8_t wanted) {
    bool is_there = peek(reader) == wanted;
    reader->next += is_there;
    return is_there;
}

static void skip_space(struct reader *reader) {
    for (uint8_t byte;
         (byte = peek(reader)) == ' ' || byte == '\n' || byte == '\r' || byte == '\t';)
        reader->next++;
}

static bool take_after_space(struct reader *reader, uint8_t wanted) {
    skip_space(reader);
    return take(reader, wanted);
}

// ---- Strings

enum { MALFORMED = -1 };

// After a backslash.
static int32_t read_escape(struct reader *reader) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    if (!take(reader, 'u')) {
        const char *letter = memchr(letters, peek(reader), sizeof letters - 1);
        reader->next += letter != NULL;
        return letter ? meanings[letter - letters] : MALFORMED;
    }
    int32_t unit = 0;
    for (int i = 0; i < 4; i++, reader->next++) {
        uint8_t digit = peek(reader);
        if (!isxdigit(digit))
            return MALFORMED;
        unit = 16 * unit + (digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
    }
    return unit;
}

// After the first byte of a character that takes several in UTF-8.
static int32_t read_sequence(struct reader *reader, uint8_t first) {
    static const int32_t least[] = {0, 0x80, 0x800, 0x10000};
    if (first < 0xc0 || first >= 0xf8)
        return MALFORMED;
    int more = 1 + (first >= 0xe0) + (first >= 0xf0);
    int32_t code = first & 0x3f >> more;
    for (int i = 0; i < more; i++) {
        if ((peek(reader) & 0xc0) != 0x80)
            return MALFORMED;
        code = code << 6 | (*reader->next++ & 0x3f);
    }
    bool is_surrogate = code >= 0xd800 && code < 0xe000;
    return code < least[more] || code > 0x10ffff || is_surrogate ? MALFORMED : code;
}

// After the opening quote. No character takes more units than it has bytes.
static NSString *read_any_string(struct reader *reader) {
    size_t size = 0, left = (size_t)(reader->end - reader->next), count = 0;
    while (size < left && reader->next[size] != '"')
        size += reader->next[size] == '\\' ? 2 : 1;
    if (size >= left)
        return refuse(reader, "Unterminated string");
    unichar *units = scratch(reader, (size + 1) * sizeof *units);
    while (!take(reader, '"')) {
        int32_t code = *reader->next++;
        if (code < ' ')
            return refuse(reader, "Unescaped control character");
        if (code == '\\' && (code = read_escape(reader)) == MALFORMED)
            return refuse(reader, "Invalid escape sequence");
        if (reader->next[-1] >= 0x80 && (code = read_sequence(reader, (uint8_t)code)) == MALFORMED)
            return refuse(reader, "Invalid UTF-8");
        if (code > 0xffff) {
            units[count++] = (unichar)(0xd800 + ((code - 0x10000) >> 10));
            code = 0xdc00 + (code & 0x3ff);
        }
        units[count++] = (unichar)code;
    }
    return new_string_of_units(units, count);
}

static NSString *share_key(struct reader *reader, const uint8_t *bytes, size_t count) {
    size_t hash = count;
    for (size_t i = 0; i < count; i++)
        hash = 31 * hash + bytes[i];
    NSString **known = &reader->known_keys[hash % KNOWN_KEY_COUNT];
    struct narrow_text text = narrow_text_of(*known);
    if (!text.bytes || text.count != count || memcmp(text.bytes, bytes, count) != 0) {
        NSString *key = new_string_of_bytes(bytes, count);
        [*known release];
        *known = key;
    }
    return [*known retain];
}

// After the opening quote.
static NSString *read_string(struct reader *reader, bool is_key) {
    const uint8_t *start = reader->next, *next = start;
    while (next < reader->end && *next >= ' ' && *next < 0x80 && *next != '"' && *next != '\\')
        next++;
    if (next == reader->end || *next != '"')
        return read_any_string(reader);
    reader->next = next + 1;
    size_t count = (size_t)(next - start);
    return is_key ? share_key(reader, start, count) : new_string_of_bytes(start, count);
}

// ---- Numbers

static size_t skip_digits(struct reader *reader) {
    const uint8_t *start = reader->next;
    while (peek(reader) >= '0' && peek(reader) <= '9')
        reader->next++;
    return (size_t)(reader->next - start);
}

// The number ends where the reader stands. An integer that 64 bits cannot hold becomes a double.
static NSNumber *convert_number(struct reader *reader, const uint8_t *start, bool is_integer) {
    size_t length = (size_t)(reader->next - start);
    char *text = scratch(reader, length + 1);
    *(char *)mempcpy(text, start, length) = 0;
    if (is_integer) {
        errno = 0;
        NSNumber *number = *text == '-' ? @(strtoll(text, NULL, 10)) : @(strtoull(text, NULL, 10));
        if (errno != ERANGE)
            return number;
    }
    // For "C", glibc gives a constant.
    double real = strtod_l(text, NULL, newlocale(LC_ALL_MASK, "C", NULL));
    return isfinite(real) ? @(real) : refuse(reader, "Number is too large");
}

static NSNumber *read_number(struct reader *reader) {
    const uint8_t *start = reader->next;
    bool is_negative = take(reader, '-');
    const uint8_t *digits = reader->next;
    size_t count = skip_digits(reader);
    if (count == 0 || (count > 1 && *digits == '0'))
        return refuse(reader, "Invalid value");
    if (take(reader, '.') && !skip_digits(reader))
        return refuse(reader, "No digits after the decimal point");
    if (take(reader, 'e') || take(reader, 'E')) {
        reader->next += peek(reader) == '+' || peek(reader) == '-';
        if (!skip_digits(reader))
            return refuse(reader, "No digits in the exponent");
    }
    bool is_integer = reader->next == digits + count;
    if (!is_integer || count > SAFE_DIGITS)
        return [convert_number(reader, start, is_integer) retain];
    long long value = 0;
    for (size_t i = 0; i < count; i++)
        value = 10 * value + (digits[i] - '0');
    return [@(is_negative ? -value : value) retain];
}

// ---- Containers

// It and the other readers of values return what the caller owns, or nil after a fault.
static id read_value(struct reader *reader);

static bool read_item(struct reader *reader, bool has_key) {
    if (has_key) {
        NSString *key = take(reader, '"') ? read_string(reader, true)
                                          : refuse(reader, "No string key for value in object");
        if (!key)
            return false;
        push(&reader->keys, key);
        if (!take_after_space(reader, ':')) {
            refuse(reader, "No value for key in object");
            return false;
        }
    }
    id value = read_value(reader);
    if (value)
        push(&reader->values, value);
    return value != nil;
}

// Takes the last `count` items off the stacks.
static id new_container(struct reader *reader, size_t count, bool has_keys) {
    bool is_mutable = reader->options & NSJSONReadingMutableContainers;
    id *values = count ? reader->values.items + reader->values.count - count : NULL, container;
    if (has_keys) {
        id *keys = count ? reader->keys.items + reader->keys.count - count : NULL;
        Class cls = is_mutable ? CLASS(NSMutableDictionary) : CLASS(NSDictionary);
        container = [[cls alloc] initWithObjects:values forKeys:keys count:count];
        pop_to(&reader->keys, reader->keys.count - count);
    } else {
        Class cls = is_mutable ? CLASS(NSMutableArray) : CLASS(NSArray);
        container = [[cls alloc] initWithObjects:values count:count];
    }
    pop_to(&reader->values, reader->values.count - count);
    return container;
}

// After the opening bracket or brace.
static id read_container(struct reader *reader, uint8_t closer) {
    if (++reader->depth > MAX_DEPTH)
        return refuse(reader, "Too many nested arrays or dictionaries");
    size_t count = 0;
    for (bool may_go_on = true; !take_after_space(reader, closer); count++) {
        if (!may_go_on)
            return refuse(reader, closer == '}' ? "Badly formed object" : "Badly formed array");
        if (!read_item(reader, closer == '}'))
            return nil;
        may_go_on = take_after_space(reader, ',');
    }
    reader->depth--;
    return new_container(reader, count, closer == '}');
}

static id read_word(struct reader *reader, const char *word, id value) {
    while (*word)
        if (!take(reader, (uint8_t)*word++))
            return refuse(reader, "Invalid value");
    return [value retain];
}

static id read_value(struct reader *reader) {
    if (take_after_space(reader, '"')) {
        NSString *string = read_string(reader, false);
        return reader->options & NSJSONReadingMutableLeaves ? [[string autorelease] mutableCopy]
                                                            : string;
    }
    if (take(reader, '{'))
        return read_container(reader, '}');
    if (take(reader, '['))
        return read_container(reader, ']');
    switch (peek(reader)) {
    case 't':
        return read_word(reader, "true", @YES);
    case 'f':
        return read_word(reader, "false", @NO);
    case 'n':
        return read_word(reader, "null", [NSNull null]);
    default:
        return read_number(reader);
    }
}

// ---- The whole text

static id read_text(struct reader *reader) {
    skip_space(reader);
    if (reader->next == reader->end)
        return refuse(reader, "No value");
    if (!(reader->options & FRAGMENTS) && peek(reader) != '[' && peek(reader) != '{')
        return refuse(reader, "JSON text did not start with array or object and option to allow "
                              "fragments not set");
    id value = [read_value(reader) autorelease];
    skip_space(reader);
    return value && reader->next != reader->end ? refuse(reader, "Garbage at end") : value;
}

// The text in UTF-8 with no byte order mark, or nil. JSON starts with an ASCII character, so the
// zeros around that tell a wider encoding.
static NSData *as_utf8(NSData *data) {
    const uint8_t *bytes = data.bytes;
    NSUInteger length = data.length;
    if (length >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3))
        return [data subdataWithRange:NSMakeRange(3, length - 3)];
    if (length < 2 || (bytes[0] && bytes[1] && bytes[0] < 0xfe))
        return data;
    bool is_big = bytes[0] == 0 || bytes[0] == 0xfe;
    bool is_32 = length >= 4 && !memcmp(is_big ? bytes : bytes + 2, "\0", 2);
    const NSStringEncoding encodings[2][2] = {
        {NSUTF16LittleEndianStringEncoding, NSUTF16BigEndianStringEncoding},
        {NSUTF32LittleEndianStringEncoding, NSUTF32BigEndianStringEncoding}};
    NSString *text = [[[NSString alloc] initWithData:data
                                            encoding:encodings[is_32][is_big]] autorelease];
    if (text.length && [text characterAtIndex:0] == 0xfeff)
        text = [text substringFromIndex:1];
    return [text dataUsingEncoding:NSUTF8StringEncoding];
}

@implementation NSJSONSerialization (Reading)

+ (id)JSONObjectWithData:(NSData *)data
                 options:(NSJSONReadingOptions)options
                   error:(NSError **)error {
    if (!data)
        raise_formatted(NSInvalidArgumentException, @"data parameter is nil");
    data = as_utf8(data);
    const uint8_t *text = data.bytes ?: "";
    __attribute__((cleanup(close_reader))) struct reader reader = {
        .start = text, .next = text, .end = text + data.length, .options = options};
    id value = read_text(&reader);
    if (value)
        return value;
    if (error)
        *error = [NSError
            errorWithDomain:NSCocoaErrorDomain
                       code:BAD_JSON_CODE
                   userInfo:@{
                       NSLocalizedDescriptionKey :
                           @"The data couldn’t be read because it isn’t in the correct format.",
                       @"NSDebugDescription" : reader.fault
                   }];
    return nil;
}

+ (id)JSONObjectWithStream:(NSInputStream *)stream
                   options:(NSJSONReadingOptions)options
                     error:(NSError **)error {
    NSMutableData *data = [NSMutableData data];
    uint8_t buffer[4096];
    for (NSInteger count; (count = [stream read:buffer maxLength:sizeof buffer]) > 0;)
        [data appendBytes:buffer length:(NSUInteger)count];
    return [self JSONObjectWithData:data options:options error:error];
}

@end
