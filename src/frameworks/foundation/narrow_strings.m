// Compares, searches and joins narrow strings as bytes. GNUstep would widen them first, and send a
// message for each character of a literal.
#include "frameworks/foundation/narrow_strings.h"

// How GNUstep's concrete strings begin, the mutable ones too.
struct concrete_string {
    Class isa;
    void *contents;
    unsigned count;
    unsigned is_wide : 1, owns_contents : 1, unused : 2, hash : 28;
};

struct narrow_text narrow_text_of(id object) {
    Class cls = object_getClass(object);
    if (cls == CLASS(QuinceLiteralString)) {
        QuinceLiteralString *literal = object;
        if (!(literal->flags & LITERAL_IS_UTF16))
            return (struct narrow_text){literal->characters, literal->count};
    } else if (cls == CLASS(GSCInlineString) || cls == CLASS(GSCBufferString) ||
               cls == CLASS(GSCSubString) || cls == CLASS(GSMutableString)) {
        const struct concrete_string *string = (const void *)object;
        if (!string->is_wide)
            return (struct narrow_text){string->contents, string->count};
    }
    return (struct narrow_text){0};
}

// Its characters follow it in the same block, and are left for the caller to fill in.
static struct concrete_string *new_inline_string(NSUInteger count, bool is_wide) {
    Class cls = is_wide ? CLASS(GSUInlineString) : CLASS(GSCInlineString);
    struct concrete_string *string =
        require_memory(count <= UINT_MAX ? class_createInstance(cls, count << is_wide) : nil);
    string->contents = (char *)string + class_getInstanceSize(cls);
    string->count = (unsigned)count;
    string->is_wide = is_wide;
    string->owns_contents = true;
    return string;
}

NSString *new_string_of_bytes(const uint8_t *bytes, NSUInteger count) {
    struct concrete_string *string = new_inline_string(count, false);
    memcpy(string->contents, bytes, count);
    return (id)string;
}

NSString *new_string_of_units(const unichar *units, NSUInteger count) {
    unichar all_bits = 0;
    for (NSUInteger i = 0; i < count; i++)
        all_bits |= units[i];
    struct concrete_string *string = new_inline_string(count, all_bits > 0xff);
    uint8_t *bytes = string->contents;
    if (string->is_wide)
        memcpy(bytes, units, count * sizeof *units);
    else
        for (NSUInteger i = 0; i < count; i++)
            bytes[i] = (uint8_t)units[i];
    return (id)string;
}

static bool is_within(NSRange range, NSUInteger count) {
    return range.location <= count && range.length <= count - range.location;
}

// Each of the next three fails if it leaves the work to the general method.

static bool try_comparing(id string, id other, BOOL *is_equal) {
    struct narrow_text ours = narrow_text_of(string), theirs = narrow_text_of(other);
    if (!ours.bytes || !theirs.bytes)
        return false;
    *is_equal = ours.count == theirs.count && memcmp(ours.bytes, theirs.bytes, ours.count) == 0;
    return true;
}

// Latin-1 has no combining marks, so every search in it is a literal one.
static bool try_searching(id string, id part, NSStringCompareOptions options, NSRange *range) {
    struct narrow_text whole = narrow_text_of(string), wanted = narrow_text_of(part);
    if (!whole.bytes || !wanted.bytes || !wanted.count || !is_within(*range, whole.count) ||
        options & ~(NSUInteger)(NSLiteralSearch | NSAnchoredSearch))
        return false;
    NSUInteger length = range->length;
    if (options & NSAnchoredSearch)
        length = MIN(length, wanted.count);
    const uint8_t *found =
        memmem(whole.bytes + range->location, length, wanted.bytes, wanted.count);
    *range = found ? NSMakeRange((NSUInteger)(found - whole.bytes), wanted.count)
                   : NSMakeRange(NSNotFound, 0);
    return true;
}

static NSString *try_joining(id string, id other) {
    struct narrow_text head = narrow_text_of(string), tail = narrow_text_of(other);
    if (!head.bytes || !tail.bytes)
        return nil;
    struct concrete_string *joined = new_inline_string(head.count + tail.count, false);
    memcpy(mempcpy(joined->contents, head.bytes, head.count), tail.bytes, tail.count);
    return [(id)joined autorelease];
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define SEARCHING_AND_JOINING                                                        \
    - (NSRange)rangeOfString:(NSString *)part                                        \
                     options:(NSStringCompareOptions)options                         \
                       range:(NSRange)range                                          \
                      locale:(NSLocale *)locale {                                    \
        if (!locale && try_searching(self, part, options, &range))                   \
            return range;                                                            \
        return [super rangeOfString:part options:options range:range locale:locale]; \
    }                                                                                \
    - (NSString *)stringByAppendingString:(NSString *)other {                        \
        return try_joining(self, other) ?: [super stringByAppendingString:other];    \
    }

#define EQUALITY(method, type, otherwise)                                            \
    - (BOOL)method:(type)other {                                                     \
        BOOL is_equal = YES;                                                         \
        if (other == self || try_comparing(self, other, &is_equal))                  \
            return is_equal;                                                         \
        return otherwise;                                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

@interface GSCString : NSString
@end

@implementation GSCString (Narrow)

SEARCHING_AND_JOINING
EQUALITY(isEqual, id, REPLACED(CLASS(GSCString), BOOL, id)(self, _cmd, other))
EQUALITY(isEqualToString, NSString *, REPLACED(CLASS(GSCString), BOOL, id)(self, _cmd, other))

@end

@implementation QuinceLiteralString (Narrow)

SEARCHING_AND_JOINING
EQUALITY(isEqual, id, [super isEqual:other])
EQUALITY(isEqualToString, NSString *, [super isEqualToString:other])

- (NSString *)substringWithRange:(NSRange)range {
    if (flags & LITERAL_IS_UTF16 || !range.length || !is_within(range, count))
        return [super substringWithRange:range];
    const uint8_t *bytes = characters;
    return [new_string_of_bytes(bytes + range.location, range.length) autorelease];
}

// Key-value coding reads each key in this way.
- (BOOL)getCString:(char *)buffer maxLength:(NSUInteger)room encoding:(NSStringEncoding)encoding {
    if (flags & LITERAL_IS_UTF16 || encoding != NSUTF8StringEncoding || !buffer || room <= count)
        return [super getCString:buffer maxLength:room encoding:encoding];
    memcpy(buffer, characters, count + 1);
    return YES;
}

@end

@interface GSMutableString : NSMutableString
@end

@implementation GSMutableString (Narrow)

// Every append and insertion comes here. GNUstep copies the bytes of its own strings, and converts
// all others, so a literal goes in as one of its own. Nothing keeps the argument.
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)string {
    struct concrete_string stand_in;
    if (object_getClass(string) == CLASS(QuinceLiteralString)) {
        struct narrow_text text = narrow_text_of(string);
        stand_in = (struct concrete_string){.isa = CLASS(GSCBufferString),
                                            .contents = (void *)text.bytes,
                                            .count = (unsigned)text.count};
        if (text.bytes)
            string = (id)&stand_in;
    }
    REPLACED(CLASS(GSMutableString), void, NSRange, id)(self, _cmd, range, string);
}

@end
