#include "base.h"

BOOL program_class_was_realized, program_category_was_attached;

@implementation Base
+ (void)load {
    note("Base");
    Class *realized = objc_copyRealizedClassList(NULL);
    for (Class *cls = realized; *cls; cls++)
        if (strcmp(class_getName(*cls), "Program") == 0)
            program_class_was_realized = YES;
    free(realized);
    program_category_was_attached = class_respondsToSelector(self, @selector(fromProgram));
}
ANSWER(who, "Base");
ANSWER(other, "Base");
CLASS_ANSWER(who, "+Base");
@end

@implementation Derived
@end

@implementation LazyBase
ANSWER(who, "LazyBase");
CLASS_ANSWER(who, "+LazyBase");
@end

DECLARE_CLASS(Twin, NSObject);
@implementation Twin
CLASS_ANSWER(who, "first");
@end

NOTE_CONSTRUCTOR("base-constructor");

struct references references_of_base(void) {
    return (struct references) {
        @selector(sharedName:), @protocol(Shared)
    };
}
