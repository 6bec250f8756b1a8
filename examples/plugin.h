// What plugin.m and its plug-in, plugin_loud.m, both know.
#import <objc/NSObject.h>

@interface Speaker : NSObject
- (const char *)greeting;
@end
