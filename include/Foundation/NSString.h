// Immutable text. Lengths and indexes count UTF-16 units, and comparisons go unit by unit. An index
// out of range raises NSRangeException, and a nil argument NSInvalidArgumentException.
#ifndef QUINCE_FOUNDATION_NSSTRING_H
#define QUINCE_FOUNDATION_NSSTRING_H

#include <Foundation/NSObject.h>
#include <Foundation/NSRange.h>

typedef unsigned short unichar;

__attribute__((visibility("default")))
@interface NSString : NSObject<NSCopying>

// A subclass has to supply these two, and gets the rest of the questions from them.
@property(readonly) NSUInteger length;
- (unichar)characterAtIndex:(NSUInteger)index;

+ (instancetype)string;
+ (instancetype)stringWithString:(NSString *)string;
+ (instancetype)stringWithCharacters:(const unichar *)characters length:(NSUInteger)length;
- (instancetype)initWithString:(NSString *)string;
- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length;

// nil if the bytes are not UTF-8.
+ (instancetype)stringWithUTF8String:(const char *)bytes;
- (instancetype)initWithUTF8String:(const char *)bytes;

// printf's conversions, with %@ for an object's -description, %C for a unichar and %S for several.
+ (instancetype)stringWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (instancetype)initWithFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);
- (instancetype)initWithFormat:(NSString *)format
                     arguments:(va_list)arguments NS_FORMAT_FUNCTION(1, 0);

// Valid while both the string and the current pool are. Half a surrogate pair becomes U+FFFD.
@property(readonly) const char *UTF8String NS_RETURNS_INNER_POINTER;
- (void)getCharacters:(unichar *)buffer range:(NSRange)range;

// NO for nil.
- (BOOL)isEqualToString:(NSString *)string;
- (NSComparisonResult)compare:(NSString *)string;

// The empty string is never found. The range of what is not found is {NSNotFound, 0}.
- (NSRange)rangeOfString:(NSString *)string;
- (BOOL)containsString:(NSString *)string;
- (BOOL)hasPrefix:(NSString *)string;
- (BOOL)hasSuffix:(NSString *)string;

- (NSString *)substringFromIndex:(NSUInteger)index;
- (NSString *)substringToIndex:(NSUInteger)index;
- (NSString *)substringWithRange:(NSRange)range;
- (NSString *)stringByAppendingString:(NSString *)string;
- (NSString *)stringByAppendingFormat:(NSString *)format, ... NS_FORMAT_FUNCTION(1, 2);

// The decimal number at the start, after any spaces, or 0. One too large gives the type's limit.
@property(readonly) int intValue;
@property(readonly) NSInteger integerValue;

@end

// The class of literals under -fno-constant-cfstrings.
__attribute__((visibility("default")))
@interface NSConstantString : NSString {
    const char *bytes;
    unsigned byteCount;
}
@end

#endif
