// Two classes that have changed size since their subclasses in layout.m were compiled.
#include "support.h"

@interface Grown : NSObject {
    char added[41];
}
@end

@implementation Grown
- (void)fill {
    memset(added, 0x55, sizeof added);
}
- (BOOL)isFilled {
    return (BOOL)(added[0] == 0x55 && memcmp(added, added + 1, sizeof added - 1) == 0);
}
@end

EMPTY_CLASS(Shrunk, NSObject);
