// An integer keeps the type that it was boxed from, as on a Mac, where code reads objCType to learn
// how many bytes getValue: writes. GNUstep would make an int of whatever fits in one. An unsigned
// integer takes the next wider signed type, if there is one.
#include "frameworks/foundation/seam.h"

#include <stdatomic.h>

// GNUstep's two classes for signed integers.
@interface NSIntNumber : NSNumber {
  @public
    int value;
}
@end

@interface NSLongLongNumber : NSNumber {
  @public
    long long value;
}
@end

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define NARROW_NUMBER(name, type)                                           \
    @interface name : NSIntNumber @end                                      \
    @implementation name                                                    \
    - (const char *)objCType { return @encode(type); }                      \
    - (void)getValue:(void *)buffer { *(type *)buffer = (type)value; }      \
    @end
// NOLINTEND(bugprone-macro-parentheses)

NARROW_NUMBER(QuinceCharNumber, signed char)
NARROW_NUMBER(QuinceShortNumber, short)
// clang-format on

enum width { WIDTH_CHAR, WIDTH_SHORT, WIDTH_INT, WIDTH_LONG_LONG, WIDTH_COUNT };

static NSNumber *new_integer(enum width width, long long value) {
    if (width == WIDTH_LONG_LONG) {
        NSLongLongNumber *number = NSAllocateObject(CLASS(NSLongLongNumber), 0, NULL);
        number->value = value;
        return number;
    }
    Class classes[] = {CLASS(QuinceCharNumber), CLASS(QuinceShortNumber), CLASS(NSIntNumber)};
    NSIntNumber *number = NSAllocateObject(classes[width], 0, NULL);
    number->value = (int)value;
    return number;
}

// On a Mac a small integer is a tagged pointer, so code gets away with comparing two by address.
enum { LEAST_SHARED = -128, SHARED_COUNT = 1152 };

static NSNumber *box_integer(enum width width, long long value) {
    static _Atomic(NSNumber *) shared[WIDTH_COUNT][SHARED_COUNT];
    unsigned long long index = (unsigned long long)value - LEAST_SHARED;
    if (index >= SHARED_COUNT)
        return [new_integer(width, value) autorelease];
    NSNumber *first = shared[width][index];
    if (first)
        return first;
    NSNumber *number = new_integer(width, value);
    if (atomic_compare_exchange_strong(&shared[width][index], &first, number))
        return number;
    [number release];
    return first;
}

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
    if (object_getClass(number) == CLASS(QuinceCharNumber))
        number = @(number.intValue);
    REPLACED(CLASS(GSBinaryPLGenerator), void, id)(self, _cmd, number);
}

@end
