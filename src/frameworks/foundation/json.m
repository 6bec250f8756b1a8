// GNUstep reads and writes JSON. Around that, this file brings in Apple's rules: an integer keeps
// all its digits, what is not wholly JSON is refused, and the text is laid out as on a Mac.
#include "frameworks/foundation/seam.h"

enum { MAX_DEPTH = 512, SORTED_KEYS = 2, FRAGMENTS = 4, BARE_SLASHES = 8, BAD_JSON_CODE = 3840 };

// ---- Numbers. GNUstep's parser calls strtod and then -initWithDouble:, which gnustep.cmake
// renames.

static _Thread_local struct {
    enum { REAL, SIGNED, UNSIGNED } kind;
    unsigned long long bits;
} last_number;

double read_json_number(const char *text, char **end);

double read_json_number(const char *text, char **end) {
    last_number.kind = REAL;
    if (!strpbrk(text, ".eE")) {
        errno = 0;
        bool is_negative = *text == '-';
        last_number.bits =
            is_negative ? (unsigned long long)strtoll(text, end, 10) : strtoull(text, end, 10);
        if (!errno) {
            last_number.kind = is_negative || last_number.bits <= LLONG_MAX ? SIGNED : UNSIGNED;
            return 0;
        }
    }
    // For "C", glibc gives a constant.
    return strtod_l(text, end, newlocale(LC_ALL_MASK, "C", NULL));
}

@implementation NSNumber (JSON)

- (instancetype)initWithJSONNumber:(double)real {
    switch (last_number.kind) {
    case SIGNED:
        return [self initWithLongLong:(long long)last_number.bits];
    case UNSIGNED:
        return [self initWithUnsignedLongLong:last_number.bits];
    case REAL:
        return [self initWithDouble:real];
    }
}

@end

// ---- Reading

static const char *skip_string(const char *quote, const char *end) {
    const char *next = quote + 1;
    while (next < end && *next != '"')
        next += 1 + (*next == '\\' && next + 1 < end);
    return MIN(next + 1, end);
}

// GNUstep's parser recurses without limit, and ignores what follows the first value.
static NSString *fault_in_outline(const char *next, const char *end) {
    int depth = 0;
    for (bool has_value = false; next < end;) {
        if (isspace((unsigned char)*next)) {
            next++;
            continue;
        }
        if (has_value && depth <= 0)
            return @"Garbage at end.";
        has_value = true;
        depth += (*next == '[' || *next == '{') - (*next == ']' || *next == '}');
        if (depth > MAX_DEPTH)
            return @"Too many nested arrays or dictionaries.";
        if (*next == '"')
            next = skip_string(next, end);
        else if (strchr("[]{},:", *next++) == NULL)
            while (next < end && (isalnum((unsigned char)*next) || (*next && strchr("+-.", *next))))
                next++;
    }
    return NULL;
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

static bool is_container(id object) {
    return [object isKindOfClass:[NSArray class]] || [object isKindOfClass:[NSDictionary class]];
}

// ---- Writing

// A dictionary that gives its keys in order.
@interface QuinceSortedDictionary : NSDictionary
@property(retain) NSDictionary *contents;
@end

static id with_sorted_keys(id object) {
    if ([object isKindOfClass:[NSDictionary class]]) {
        QuinceSortedDictionary *sorted = [[QuinceSortedDictionary alloc] autorelease];
        sorted.contents = object;
        return sorted;
    }
    if (![object isKindOfClass:[NSArray class]])
        return object;
    NSMutableArray *elements = [NSMutableArray array];
    for (id element in object)
        [elements addObject:with_sorted_keys(element)];
    return elements;
}

@implementation QuinceSortedDictionary {
    NSArray *keys;
}

- (id)objectForKey:(id)key {
    return with_sorted_keys(_contents[key]);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    keys = keys ?: [_contents.allKeys sortedArrayUsingComparator:^(NSString *a, NSString *b) {
                       return [a compare:b options:NSNumericSearch | NSCaseInsensitiveSearch]
                                  ?: [a compare:b];
                   }].retain;
    return [keys countByEnumeratingWithState:state objects:buffer count:capacity];
}

- (void)dealloc {
    [keys release];
    [_contents release];
    [super dealloc];
}

@end

// GNUstep's writer would leave out what it cannot write.
static bool can_write(id object, int depth) {
    if ([object isKindOfClass:[NSNumber class]])
        return isfinite([object doubleValue]);
    if (!is_container(object))
        return [object isKindOfClass:[NSString class]] || object == [NSNull null];
    if (depth == MAX_DEPTH)
        return false;
    bool has_keys = [object isKindOfClass:[NSDictionary class]];
    for (id item in object)
        if ((has_keys && ![item isKindOfClass:[NSString class]]) ||
            !can_write(has_keys ? object[item] : item, depth + 1))
            return false;
    return true;
}

// Copies a string of GNUstep's output. That escapes all that is not ASCII, and Apple's only a
// slash.
static const unichar *copy_string(const unichar *next, NSMutableData *output,
                                  bool escapes_slashes) {
    const unichar *run = next++;
    for (; *next != '"'; next++) {
        unichar unit = *next;
        const unichar *start = next;
        if (unit == '\\' && *++next == 'u') {
            char digits[] = {(char)next[1], (char)next[2], (char)next[3], (char)next[4], 0};
            unit = (unichar)strtoul(digits, NULL, 16);
            next += 4;
        }
        if (unit < 0x80 && (unit != '/' || !escapes_slashes))
            continue;
        [output appendBytes:run length:(size_t)(start - run) * sizeof unit];
        if (unit == '/')
            [output appendBytes:u"\\" length:sizeof unit];
        [output appendBytes:&unit length:sizeof unit];
        run = next + 1;
    }
    [output appendBytes:run length:(size_t)(++next - run) * sizeof *run];
    return next;
}

static void start_line(NSMutableData *output, int depth) {
    [output appendBytes:u"\n" length:sizeof(unichar)];
    while (depth--)
        [output appendBytes:u"  " length:2 * sizeof(unichar)];
}

static NSData *lay_out(NSData *compact, NSUInteger options) {
    NSString *text = [[[NSString alloc] initWithData:compact
                                            encoding:NSASCIIStringEncoding] autorelease];
    unichar *units =
        [NSMutableData dataWithLength:(text.length + 1) * sizeof(unichar)].mutableBytes;
    [text getCharacters:units range:NSMakeRange(0, text.length)];
    NSMutableData *output = [NSMutableData dataWithCapacity:text.length * sizeof(unichar)];
    bool is_pretty = options & NSJSONWritingPrettyPrinted;
    int depth = 0;
    for (const unichar *next = units; *next;) {
        if (*next == '"') {
            next = copy_string(next, output, !(options & BARE_SLASHES));
            continue;
        }
        unichar unit = *next++;
        if (is_pretty && (unit == ']' || unit == '}'))
            start_line(output, --depth);
        if (is_pretty && unit == ':')
            [output appendBytes:u" " length:sizeof unit];
        if (is_pretty || unit != ' ')
            [output appendBytes:&unit length:sizeof unit];
        if (is_pretty && (unit == '[' || unit == '{' || unit == ',')) {
            depth += unit != ',';
            start_line(output, *next == ']' || *next == '}' ? 0 : depth);
        }
    }
    return [[NSString stringWithCharacters:output.bytes length:output.length / sizeof(unichar)]
        dataUsingEncoding:NSUTF8StringEncoding];
}

@implementation NSJSONSerialization (Apple)

+ (id)JSONObjectWithData:(NSData *)data
                 options:(NSJSONReadingOptions)options
                   error:(NSError **)error {
    if (!data)
        raise_formatted(NSInvalidArgumentException, @"data parameter is nil");
    data = as_utf8(data);
    const char *text = data.bytes;
    NSString *fault = data.length ? fault_in_outline(text, text + data.length) : @"No value.";
    if (!fault) {
        // GNUstep tells the encoding by the first four bytes, whether or not there are so many.
        if (data.length < 4) {
            data = [[data mutableCopy] autorelease];
            [(NSMutableData *)data appendBytes:"   " length:3];
        }
        NSError *refusal = nil;
        id object = REPLACED(METACLASS(NSJSONSerialization), id, id, NSUInteger,
                             NSError **)(self, _cmd, data, options, &refusal);
        if (object && !refusal && (options & FRAGMENTS || is_container(object)))
            return object;
        fault = object && !refusal ? @"JSON text did not start with array or object and option to "
                                     @"allow fragments not set."
                                   : refusal.localizedFailureReason ?: @"Invalid value.";
    }
    if (error)
        *error = [NSError
            errorWithDomain:NSCocoaErrorDomain
                       code:BAD_JSON_CODE
                   userInfo:@{
                       NSLocalizedDescriptionKey :
                           @"The data couldn’t be read because it isn’t in the correct format.",
                       @"NSDebugDescription" : fault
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

+ (BOOL)isValidJSONObject:(id)object {
    return is_container(object) && can_write(object, 0);
}

+ (NSData *)dataWithJSONObject:(id)object
                       options:(NSJSONWritingOptions)options
                         error:(NSError **)error {
    if (!(options & FRAGMENTS || is_container(object)) || !can_write(object, 0))
        raise_formatted(NSInvalidArgumentException, @"Invalid type or value in JSON write");
    NSData *compact = REPLACED(METACLASS(NSJSONSerialization), id, id, NSUInteger, NSError **)(
        self, _cmd, options & SORTED_KEYS ? with_sorted_keys(object) : object, 0, NULL);
    return lay_out(compact, options);
}

@end
