#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <stdio.h>

@protocol Named
- (NSString *)name;
@end

@interface Person : NSObject <Named>
@property int age;
- (const char *)who;
@end
