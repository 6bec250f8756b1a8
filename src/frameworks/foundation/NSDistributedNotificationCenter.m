// Replaces GNUstep's NSDistributedNotificationCenter.m, which starts a daemon. Here a notification
// reaches the observers in this process only. NSHTTPCookieStorage needs the class.
#include "frameworks/foundation/seam.h"

@implementation NSDistributedNotificationCenter

+ (id)defaultCenter {
    static NSDistributedNotificationCenter *center;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        center = [NSDistributedNotificationCenter new];
    });
    return center;
}

@end
