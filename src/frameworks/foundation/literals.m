// The objects that clang makes for literals when it compiles for Apple's runtime, which GNUstep
// does not have: @"...", @[] and @{}.
#include "frameworks/foundation/narrow_strings.h"

// The name by which clang refers to the class.
__asm__(".globl __CFConstantStringClassReference\n"
        ".set __CFConstantStringClassReference, OBJC_CLASS_$_QuinceLiteralString\n");

@implementation QuinceLiteralString

NEVER_FREED;

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (NSUInteger)length {
    return count;
}

- (unichar)characterAtIndex:(NSUInteger)index {
    unichar unit;
    [self getCharacters:&unit range:NSMakeRange(index, 1)];
    return unit;
}

- (void)getCharacters:(unichar *)buffer range:(NSRange)range {
    if (range.location > count || range.length > count - range.location)
        raise_formatted(NSRangeException, @"the range {%lu, %lu} is beyond a string of length %lu",
                        range.location, range.length, count);
    if (flags & LITERAL_IS_UTF16) {
        // GNUstep's binary property lists pass a buffer at an odd address.
        if (range.length)
            memcpy((void *)buffer, (const unichar *)characters + range.location,
                   range.length * sizeof(unichar));
    } else {
        const uint8_t *bytes = (const uint8_t *)characters + range.location;
        for (NSUInteger i = 0; i < range.length; i++)
            buffer[i] = bytes[i];
    }
}

- (const char *)UTF8String {
    return flags & LITERAL_IS_UTF16 ? [super UTF8String] : characters;
}

- (NSUInteger)hash {
    uint32_t hash = __atomic_load_n(&known_hash, __ATOMIC_RELAXED);
    if (!hash) {
        hash = (uint32_t)[super hash];
        __atomic_store_n(&known_hash, hash, __ATOMIC_RELAXED);
    }
    return hash;
}

@end

@interface QuinceEmptyArray : NSArray
@end

@implementation QuinceEmptyArray

NEVER_FREED;

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (NSUInteger)count {
    return 0;
}

- (id)objectAtIndex:(NSUInteger)index {
    raise_formatted(NSRangeException, @"index %lu beyond bounds for empty array", index);
}

@end

@interface QuinceEmptyDictionary : NSDictionary
@end

@implementation QuinceEmptyDictionary

NEVER_FREED;

- (id)copyWithZone:(NSZone *)zone {
    return self;
}

- (NSUInteger)count {
    return 0;
}

- (id)objectForKey:(id)key {
    return nil;
}

- (NSEnumerator *)keyEnumerator {
    return [@[] objectEnumerator];
}

- (NSEnumerator *)objectEnumerator {
    return [@[] objectEnumerator];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    return 0;
}

@end

extern struct objc_class array_class __asm__("OBJC_CLASS_$_QuinceEmptyArray");
extern struct objc_class dictionary_class __asm__("OBJC_CLASS_$_QuinceEmptyDictionary");
static struct objc_object empty_array = {&array_class}, empty_dictionary = {&dictionary_class};

OBJC_VISIBLE void *const empty_array_literal __asm__("__NSArray0__") = &empty_array;
OBJC_VISIBLE void *const empty_dictionary_literal __asm__("__NSDictionary0__") = &empty_dictionary;
