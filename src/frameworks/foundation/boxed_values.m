// Where GNUstep's NSValue differs from Apple's in ways that libraries notice.
#include "frameworks/foundation/seam.h"

// The structures that Apple's Foundation archives as text, and describes by name.
enum special { SPECIAL_NONE, SPECIAL_POINT, SPECIAL_SIZE, SPECIAL_RECT, SPECIAL_RANGE };

static enum special special_of(NSValue *value) {
    const char *types[] = { @encode(NSPoint), @encode(NSSize), @encode(NSRect), @encode(NSRange) };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(value.objCType, types[i]) == 0)
            return SPECIAL_POINT + i;
    return SPECIAL_NONE;
}

static NSData *bytes_of(NSValue *value) {
    NSUInteger size;
    NSGetSizeAndAlignment(value.objCType, &size, NULL);
    NSMutableData *bytes = [NSMutableData dataWithLength:size];
    [value getValue:bytes.mutableBytes];
    return bytes;
}

static NSString *exact_pair(double first, double second) {
    return [NSString stringWithFormat:@"{%.17g, %.17g}", first, second];
}

static NSString *exact_rect(NSRect rect) {
    return [NSString stringWithFormat:@"{%@, %@}", exact_pair(rect.origin.x, rect.origin.y),
                                      exact_pair(rect.size.width, rect.size.height)];
}

// The first four kinds get Apple's keys. A Mac has none for the rest, though iOS archives some.
static void encode_keyed(NSValue *value, NSCoder *coder) {
    enum special special = special_of(value);
    [coder encodeInt:special forKey:@"NS.special"];
    switch (special) {
    case SPECIAL_POINT:
        [coder encodeObject:exact_pair(value.pointValue.x, value.pointValue.y)
                     forKey:@"NS.pointval"];
        break;
    case SPECIAL_SIZE:
        [coder encodeObject:exact_pair(value.sizeValue.width, value.sizeValue.height)
                     forKey:@"NS.sizeval"];
        break;
    case SPECIAL_RECT:
        [coder encodeObject:exact_rect(value.rectValue) forKey:@"NS.rectval"];
        break;
    case SPECIAL_RANGE:
        [coder encodeObject:@(value.rangeValue.location) forKey:@"NS.rangeval.location"];
        [coder encodeObject:@(value.rangeValue.length) forKey:@"NS.rangeval.length"];
        break;
    case SPECIAL_NONE:
        if (strpbrk(value.objCType, "@#:*^"))
            raise_formatted(NSInvalidArgumentException,
                            @"a value with pointers cannot be archived: %s", value.objCType);
        [coder encodeObject:@(value.objCType) forKey:@"Quince.type"];
        [coder encodeObject:bytes_of(value) forKey:@"Quince.bytes"];
    }
}

static NSValue *decode_bytes(NSCoder *coder) {
    NSString *type = [coder decodeObjectForKey:@"Quince.type"];
    NSData *bytes = [coder decodeObjectForKey:@"Quince.bytes"];
    NSUInteger size = 0;
    if ([type isKindOfClass:CLASS(NSString)] && [bytes isKindOfClass:CLASS(NSData)] &&
        type.length && !strpbrk(type.UTF8String, "@#:*^"))
        NSGetSizeAndAlignment(type.UTF8String, &size, NULL);
    if (size == 0 || size != bytes.length)
        raise_formatted(NSInvalidUnarchiveOperationException, @"an archived NSValue is damaged");
    return [NSValue valueWithBytes:bytes.bytes objCType:type.UTF8String];
}

static NSValue *decode_keyed(NSCoder *coder) {
    switch ([coder decodeIntForKey:@"NS.special"]) {
    case SPECIAL_POINT:
        return
            [NSValue valueWithPoint:NSPointFromString([coder decodeObjectForKey:@"NS.pointval"])];
    case SPECIAL_SIZE:
        return [NSValue valueWithSize:NSSizeFromString([coder decodeObjectForKey:@"NS.sizeval"])];
    case SPECIAL_RECT:
        return [NSValue valueWithRect:NSRectFromString([coder decodeObjectForKey:@"NS.rectval"])];
    case SPECIAL_RANGE: {
        NSNumber *location = [coder decodeObjectForKey:@"NS.rangeval.location"];
        NSNumber *length = [coder decodeObjectForKey:@"NS.rangeval.length"];
        return [NSValue
            valueWithRange:NSMakeRange(location.unsignedIntegerValue, length.unsignedIntegerValue)];
    }
    default:
        return decode_bytes(coder);
    }
}

// GNUstep raises for a structure in a keyed archive.
@implementation NSValue (QuinceBoxedValues)

- (void)encodeWithCoder:(NSCoder *)coder {
    if (coder.allowsKeyedCoding && self.objCType[0] == '{')
        encode_keyed(self, coder);
    else
        REPLACED(CLASS(NSValue), void, id)(self, _cmd, coder);
}

- (id)initWithCoder:(NSCoder *)coder {
    if (!coder.allowsKeyedCoding || ![coder containsValueForKey:@"NS.special"])
        return REPLACED(CLASS(NSValue), id, id)(self, _cmd, coder);
    [self release];
    return [decode_keyed(coder) retain];
}

@end

// GNUstep's classes for particular types.
// clang-format off
@interface GSValue : NSValue @end
@interface GSNonretainedObjectValue : NSValue @end
@interface GSPointerValue : NSValue @end

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define DESCRIBE(kind, getter)                                                                     \
    @interface GS##kind##Value : NSValue @end                                                      \
    @implementation GS##kind##Value (QuinceBoxedValues)                                            \
    - (NSString *)description {                                                                    \
        return [@"NS" #kind ": " stringByAppendingString:NSStringFrom##kind(self.getter)];         \
    }                                                                                              \
    @end
// NOLINTEND(bugprone-macro-parentheses)

DESCRIBE(Point, pointValue)
DESCRIBE(Size, sizeValue)
DESCRIBE(Rect, rectValue)
DESCRIBE(Range, rangeValue)

// On a Mac these two are one kind of value.
@implementation GSNonretainedObjectValue (QuinceBoxedValues)
- (void *)pointerValue { return self.nonretainedObjectValue; }
@end

@implementation GSPointerValue (QuinceBoxedValues)
- (id)nonretainedObjectValue { return self.pointerValue; }
@end
// clang-format on

@implementation GSValue (QuinceBoxedValues)

// From a keyed archive, GNUstep's would come back with its bytes swapped.
- (void)encodeWithCoder:(NSCoder *)coder {
    if (coder.allowsKeyedCoding)
        encode_keyed(self, coder);
    else
        REPLACED(CLASS(GSValue), void, id)(self, _cmd, coder);
}

// A value equals a number that has the same type and bytes.
- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:CLASS(NSValue)] && [self isEqualToValue:other];
}

- (BOOL)isEqualToValue:(NSValue *)other {
    if (![other isKindOfClass:CLASS(NSNumber)])
        return REPLACED(CLASS(GSValue), BOOL, id)(self, _cmd, other);
    return strcmp(self.objCType, other.objCType) == 0 && [bytes_of(self) isEqual:bytes_of(other)];
}

@end
