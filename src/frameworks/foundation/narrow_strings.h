// Most strings are "narrow": they keep a byte for each character, which is then Latin-1.
#pragma once

#include "frameworks/foundation/seam.h"

// Set in a literal's `flags` if its characters are UTF-16. Otherwise they are ASCII.
enum { LITERAL_IS_UTF16 = 0x10 };

// The compiler lays these objects out, so their variables are fixed.
__attribute__((visibility("default")))
@interface QuinceLiteralString : NSString {
  @public
    int flags;
    uint32_t known_hash; // In what the compiler leaves as padding. GNUstep's hash is never zero.
    const void *characters;
    NSUInteger count;
}
@end

struct narrow_text {
    const uint8_t *bytes;
    NSUInteger count;
};

// The bytes are null for any other object, for nil, and for some empty strings.
struct narrow_text narrow_text_of(id object);

// Each makes an immutable string that the caller owns.
NSString *new_string_of_bytes(const uint8_t *bytes, NSUInteger count);
NSString *new_string_of_units(const unichar *units, NSUInteger count);
