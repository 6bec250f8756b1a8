// The plug-in that plugin.m opens.
#import "plugin.h"

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"

@implementation Speaker (Loud)
- (const char *)greeting {
    return "HELLO";
}
@end
