// A second class with the name of one in base.m.
#include "support.h"

DECLARE_CLASS(Twin, NSObject);
@implementation Twin
+ (void)load {
    note("%s", [Twin who]);
}
CLASS_ANSWER(who, "second");
@end
