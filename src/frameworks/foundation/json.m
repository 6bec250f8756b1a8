// GNUstep writes JSON. Around that, this file brings in Apple's rules: what cannot be written is
// refused, and the text is laid out as on a Mac. json_reader.m does the reading.
#include "frameworks/foundation/json.h"

static bool is_container(id object) {
    return [object isKindOfClass:[NSArray class]] || [object isKindOfClass:[NSDictionary class]];
}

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
