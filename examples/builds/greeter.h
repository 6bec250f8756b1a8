#import <objc/NSObject.h>

@interface Greeter : NSObject
- (const char *)greeting;
@end
