// An integer keeps the type that it was boxed from, as on a Mac, where code reads objCType to learn
// how many bytes getValue: writes. GNUstep would make an int of whatever fits in one. An unsigned
// integer takes the next wider signed type, if there is one.
#include "frameworks/foundation/seam.h"

// GNUstep's base for signed integers, which compares them with any number.
@interface NSSignedIntegerNumber : NSNumber
@end

@interface NSLongLongNumber : NSSignedIntegerNumber {
  @public
    long long value;
}
@end

// As on a Mac, all but the largest integers are tagged pointers: they take no memory and no
// counting, and code gets away with comparing two by address. The payload is the value, then its
// width.
@interface QuinceTaggedInteger : NSSignedIntegerNumber
@end

enum width { WIDTH_CHAR, WIDTH_SHORT, WIDTH_INT, WIDTH_LONG_LONG, WIDTH_COUNT };

#define LARGEST_TAGGED ((1LL << 57) - 1)

static bool is_tagged(const void *object) {
    return _objc_isTaggedPointer(object) && _objc_getTaggedPointerTag(object) == OBJC_TAG_NSNumber;
}

static enum width width_of(const void *tagged) {
    return _objc_decodeTaggedPointer(tagged) % WIDTH_COUNT;
}

static long long value_of(const void *tagged) {
    unsigned head = _objc_taggedPointerHeadBits(OBJC_TAG_NSNumber);
    return (long long)(_objc_decodeTaggedPointer(tagged) << head) >> (head + 2);
}

static NSNumber *box_integer(enum width width, long long value) {
    if (value > LARGEST_TAGGED || value < -LARGEST_TAGGED) {
        NSLongLongNumber *number = NSAllocateObject(CLASS(NSLongLongNumber), 0, NULL);
        number->value = value;
        return [number autorelease];
    }
    static _Atomic bool is_registered; // A second time does no harm.
    if (!is_registered) {
        _objc_registerTaggedPointerClass(OBJC_TAG_NSNumber, [QuinceTaggedInteger class]);
        is_registered = true;
    }
    return _objc_makeTaggedPointer(OBJC_TAG_NSNumber, (uintptr_t)value * WIDTH_COUNT + width);
}

@implementation QuinceTaggedInteger

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define GETTER(type, name) - (type)name##Value { return (type)value_of(self); }
GETTER(signed char, char)
GETTER(unsigned char, unsignedChar)
GETTER(short, short)
GETTER(unsigned short, unsignedShort)
GETTER(int, int)
GETTER(unsigned, unsignedInt)
GETTER(long, long)
GETTER(unsigned long, unsignedLong)
GETTER(long long, longLong)
GETTER(unsigned long long, unsignedLongLong)
GETTER(NSInteger, integer)
GETTER(NSUInteger, unsignedInteger)
GETTER(float, float)
GETTER(double, double)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

- (BOOL)boolValue {
    return value_of(self) != 0;
}

- (const char *)objCType {
    static const char types[WIDTH_COUNT][2] = {"c", "s", "i", "q"};
    return types[width_of(self)];
}

// The low bytes come first on both processors.
- (void)getValue:(void *)buffer {
    memcpy(buffer, &(long long){value_of(self)}, (size_t)1 << width_of(self));
}

- (NSString *)descriptionWithLocale:(id)locale {
    return [[[NSString alloc] initWithFormat:@"%lld" locale:locale, value_of(self)] autorelease];
}

- (NSComparisonResult)compare:(NSNumber *)other {
    if (!is_tagged(other))
        return [super compare:other];
    return (value_of(self) > value_of(other)) - (value_of(self) < value_of(other));
}

- (BOOL)isEqual:(id)other {
    return is_tagged(other) ? value_of(self) == value_of(other) : [super isEqual:other];
}

// GNUstep's is the value as a double, converted to unsigned.
- (NSUInteger)hash {
    NSUInteger value = (NSUInteger)value_of(self);
    return value <= UINT_MAX ? value : [super hash];
}

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

@end

// GNUstep's other factories, and its initializers, lead to these. A subclass gets GNUstep's.
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define FACTORY(name, type, width)                                             \
    +(NSNumber *)numberWith##name : (type)value {                              \
        if (self != CLASS(NSNumber))                                           \
            return REPLACED(METACLASS(NSNumber), id, type)(self, _cmd, value); \
        return box_integer(width, value);                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

@implementation NSNumber (Widths)

FACTORY(Char, signed char, WIDTH_CHAR)
FACTORY(UnsignedChar, unsigned char, WIDTH_SHORT)
FACTORY(Short, short, WIDTH_SHORT)
FACTORY(UnsignedShort, unsigned short, WIDTH_INT)
FACTORY(Int, int, WIDTH_INT)
FACTORY(UnsignedInt, unsigned, WIDTH_LONG_LONG)
FACTORY(LongLong, long long, WIDTH_LONG_LONG)

- (id)initWithBytes:(const void *)bytes objCType:(const char *)type {
    switch (type[0]) {
    case 'B':
        return [self initWithBool:*(const bool *)bytes];
    case 'c':
        return [self initWithChar:*(const signed char *)bytes];
    case 'C':
        return [self initWithUnsignedChar:*(const unsigned char *)bytes];
    case 's':
        return [self initWithShort:*(const short *)bytes];
    case 'S':
        return [self initWithUnsignedShort:*(const unsigned short *)bytes];
    case 'i':
        return [self initWithInt:*(const int *)bytes];
    default:
        return REPLACED(CLASS(NSNumber), id, const void *, const char *)(self, _cmd, bytes, type);
    }
}

@end

@interface GSBinaryPLGenerator : NSObject
@end

// It would write a char that is 0 or 1 as a Boolean.
@implementation GSBinaryPLGenerator (Widths)

- (void)storeNumber:(NSNumber *)number {
    if (is_tagged(number) && width_of(number) == WIDTH_CHAR)
        number = @(number.intValue);
    REPLACED(CLASS(GSBinaryPLGenerator), void, id)(self, _cmd, number);
}

@end
