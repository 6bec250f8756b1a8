// The classes of @"...". The compiler lays these objects out, so their variables are fixed.
#include "frameworks/foundation/text.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define NEVER_FREED                                      \
    - (instancetype)retain { return self; }              \
    - (oneway void)release {}                            \
    - (instancetype)autorelease { return self; }         \
    - (NSUInteger)retainCount { return NSUIntegerMax; }  \
    - (BOOL)allowsWeakReference { return YES; }          \
    - (BOOL)retainWeakReference { return YES; }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

// Set in `flags` if the characters are UTF-16. Otherwise they are ASCII.
enum { LITERAL_IS_UTF16 = 0x10 };

__attribute__((visibility("default")))
@interface QuinceLiteralString : NSString {
    int flags;
    const void *characters;
    long count;
}
@end

// The name by which clang refers to the class.
__asm__(".globl __CFConstantStringClassReference\n"
        ".set __CFConstantStringClassReference, OBJC_CLASS_$_QuinceLiteralString\n");

@implementation QuinceLiteralString

NEVER_FREED;

- (NSUInteger)length {
    return (NSUInteger)count;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    check_range(NSMakeRange(index, 1), (NSUInteger)count);
    return flags & LITERAL_IS_UTF16 ? ((const unichar *)characters)[index]
                                    : ((const uint8_t *)characters)[index];
}

- (const char *)UTF8String {
    return flags & LITERAL_IS_UTF16 ? [super UTF8String] : characters;
}

@end

// This one holds UTF-8, so each question about units decodes it.
@implementation NSConstantString

NEVER_FREED;

- (NSUInteger)length {
    LOCAL_TEXT(text);
    text_append_utf8(&text, bytes, byteCount);
    return text.length;
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    LOCAL_TEXT(text);
    text_append_utf8(&text, bytes, byteCount);
    check_range(range, text.length);
    if (range.length)
        memcpy(buffer, text.units + range.location, range.length * sizeof *buffer);
}

- (unichar)characterAtIndex:(NSUInteger)index {
    unichar unit;
    [self getCharacters:&unit range:NSMakeRange(index, 1)];
    return unit;
}

- (const char *)UTF8String {
    return bytes;
}

@end
