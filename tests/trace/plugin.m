#import <objc/NSObject.h>

#include <unistd.h>

@interface View : NSObject
@end

@implementation View (Plugin)
+ (void)load {
    usleep(10000);
}

- (void)layOut {
}
@end
