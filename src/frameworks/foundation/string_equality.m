// Strings are equal if their units are, as on a Mac. This is what compares a literal with any other
// string, where GNUstep's would look up each character in its tables of accents.
#include "frameworks/foundation/seam.h"

enum { CHUNK = 64 };

@implementation NSString (Equality)

- (BOOL)isEqualToString:(NSString *)other {
    if (other == self)
        return YES;
    NSUInteger length = self.length;
    if (!other || other.length != length)
        return NO;
    unichar ours[CHUNK], theirs[CHUNK];
    for (NSUInteger start = 0; start < length; start += CHUNK) {
        NSRange range = NSMakeRange(start, MIN(length - start, CHUNK));
        [self getCharacters:ours range:range];
        [other getCharacters:theirs range:range];
        if (memcmp(ours, theirs, range.length * sizeof *ours) != 0)
            return NO;
    }
    return YES;
}

@end
