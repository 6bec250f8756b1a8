// All of Apple's SDK that the Mach-O fixtures need. The stubs beside this folder export the rest.
#pragma once

__attribute__((objc_root_class))
@interface NSObject {
    Class isa;
}
+ (Class)class;
@end

@interface UIView : NSObject
@end
