// All that a string does on top of -length and -characterAtIndex:, and the class of the strings
// that are made at run time.
#include "frameworks/foundation/raise.h"
#include "frameworks/foundation/text.h"

#include <objc/runtime.h>

@interface QuinceString : NSString
@end

@implementation QuinceString {
    struct text text;
    _Atomic(char *) utf8; // Made when first asked for.
}

- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    text_append(&text, characters, length);
    return self;
}

- (void)dealloc {
    text_free(&text);
    free(utf8);
    [super dealloc];
}

- (NSUInteger)length {
    return text.length;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    check_range(NSMakeRange(index, 1), text.length);
    return text.units[index];
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    check_range(range, text.length);
    if (range.length)
        memcpy(buffer, text.units + range.location, range.length * sizeof *buffer);
}

- (const char *)UTF8String {
    if (!utf8) {
        char *made = text_copy_utf8(&text, NULL), *none = NULL;
        if (!__c11_atomic_compare_exchange_strong(&utf8, &none, made, __ATOMIC_SEQ_CST,
                                                  __ATOMIC_SEQ_CST))
            free(made);
    }
    return utf8;
}

@end

static OBJC_NORETURN void require_override(id self, SEL _cmd) {
    raise_formatted(NSInvalidArgumentException,
                    @"%s is a subclass of NSString and must implement -%s",
                    object_getClassName(self), sel_getName(_cmd));
}

// Whether `part` is in `whole` at `index`. The empty text is nowhere.
static bool stands_at(const struct text *whole, const struct text *part, size_t index) {
    return part->length && index < whole->length && part->length <= whole->length - index &&
           memcmp(whole->units + index, part->units, part->length * sizeof(unichar)) == 0;
}

// Declares a text with the units of a string.
#define TEXT_OF(name, string) \
    LOCAL_TEXT(name);         \
    text_append_string(&(name), string)

// Appends to `text` in a variadic method whose last named parameter is `format`.
#define APPEND_FORMATTED(text, format)               \
    do {                                             \
        va_list arguments;                           \
        va_start(arguments, format);                 \
        text_append_format(text, format, arguments); \
        va_end(arguments);                           \
    } while (0)

@implementation NSString

+ (instancetype)allocWithZone:(NSZone *)zone {
    return self == [NSString class] ? [QuinceString allocWithZone:zone]
                                    : [super allocWithZone:zone];
}

- (NSUInteger)length {
    require_override(self, _cmd);
}

- (unichar)characterAtIndex:(NSUInteger)index {
    require_override(self, _cmd);
}

- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    require_override(self, _cmd);
}

// ---- Making strings

- (instancetype)initWithString:(NSString *)string {
    TEXT_OF(text, string);
    return [self initWithCharacters:text.units length:text.length];
}

- (instancetype)initWithUTF8String:(const char *)bytes {
    if (!bytes)
        raise_formatted(NSInvalidArgumentException, @"NULL where a C string is needed");
    LOCAL_TEXT(text);
    if (text_append_utf8(&text, bytes, strlen(bytes)))
        return [self initWithCharacters:text.units length:text.length];
    [self release];
    return nil;
}

- (instancetype)initWithFormat:(NSString *)format arguments:(va_list)arguments {
    LOCAL_TEXT(text);
    text_append_format(&text, format, arguments);
    return [self initWithCharacters:text.units length:text.length];
}

- (instancetype)initWithFormat:(NSString *)format, ... {
    LOCAL_TEXT(text);
    APPEND_FORMATTED(&text, format);
    return [self initWithCharacters:text.units length:text.length];
}

+ (instancetype)string {
    return [[self new] autorelease];
}

+ (instancetype)stringWithString:(NSString *)string {
    return [[[self alloc] initWithString:string] autorelease];
}

+ (instancetype)stringWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    return [[[self alloc] initWithCharacters:characters length:length] autorelease];
}

+ (instancetype)stringWithUTF8String:(const char *)bytes {
    return [[[self alloc] initWithUTF8String:bytes] autorelease];
}

+ (instancetype)stringWithFormat:(NSString *)format, ... {
    LOCAL_TEXT(text);
    APPEND_FORMATTED(&text, format);
    return [self stringWithCharacters:text.units length:text.length];
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (NSString *)description {
    return self;
}

- (NSString *)substringWithRange:(NSRange)range {
    LOCAL_TEXT(text);
    text_append_range(&text, self, range);
    return text_string(&text);
}

- (NSString *)substringFromIndex:(NSUInteger)index {
    return [self substringWithRange:NSMakeRange(index, self.length - MIN(index, self.length))];
}

- (NSString *)substringToIndex:(NSUInteger)index {
    return [self substringWithRange:NSMakeRange(0, index)];
}

- (NSString *)stringByAppendingString:(NSString *)string {
    TEXT_OF(text, self);
    text_append_string(&text, string);
    return text_string(&text);
}

- (NSString *)stringByAppendingFormat:(NSString *)format, ... {
    TEXT_OF(text, self);
    APPEND_FORMATTED(&text, format);
    return text_string(&text);
}

// ---- Reading strings

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    check_range(range, self.length);
    for (NSUInteger i = 0; i < range.length; i++)
        buffer[i] = [self characterAtIndex:range.location + i];
}

- (const char *)UTF8String {
    return [NSString stringWithString:self].UTF8String;
}

- (NSInteger)integerValue {
    TEXT_OF(text, self);
    char *bytes = text_copy_utf8(&text, NULL);
    NSInteger value = strtol(bytes, NULL, 10);
    free(bytes);
    return value;
}

- (int)intValue {
    return (int)MAX(MIN(self.integerValue, INT_MAX), INT_MIN);
}

// FNV-1a.
- (NSUInteger)hash {
    TEXT_OF(text, self);
    NSUInteger hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ text.units[i]) * 0x100000001b3;
    return hash;
}

- (BOOL)isEqual:(id)object {
    return (BOOL)([object isKindOfClass:[NSString class]] && [self isEqualToString:object]);
}

- (BOOL)isEqualToString:(NSString *)string {
    return (BOOL)(string == self || (string && string.length == self.length &&
                                     [self compare:string] == NSOrderedSame));
}

- (NSComparisonResult)compare:(NSString *)string {
    TEXT_OF(ours, self);
    TEXT_OF(theirs, string);
    for (size_t i = 0; i < ours.length && i < theirs.length; i++)
        if (ours.units[i] != theirs.units[i])
            return ours.units[i] < theirs.units[i] ? NSOrderedAscending : NSOrderedDescending;
    return (ours.length > theirs.length) - (ours.length < theirs.length);
}

- (NSRange)rangeOfString:(NSString *)string {
    TEXT_OF(whole, self);
    TEXT_OF(part, string);
    for (size_t index = 0; index < whole.length; index++)
        if (stands_at(&whole, &part, index))
            return NSMakeRange(index, part.length);
    return NSMakeRange(NSNotFound, 0);
}

- (BOOL)containsString:(NSString *)string {
    return (BOOL)([self rangeOfString:string].location != NSNotFound);
}

- (BOOL)hasPrefix:(NSString *)string {
    TEXT_OF(whole, self);
    TEXT_OF(part, string);
    return (BOOL)stands_at(&whole, &part, 0);
}

- (BOOL)hasSuffix:(NSString *)string {
    TEXT_OF(whole, self);
    TEXT_OF(part, string);
    return (BOOL)(part.length <= whole.length &&
                  stands_at(&whole, &part, whole.length - part.length));
}

@end
