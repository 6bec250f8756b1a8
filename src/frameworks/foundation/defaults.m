// GNUstep consults the user's defaults for many things, such as sorting an array, and the first
// time makes a folder in their home. Here the switches are fixed, and only a program that changes a
// default writes anything.
#include "frameworks/foundation/seam.h"

// The first value of GSUserDefaultFlagType. The others switch on GNUstep's older formats and logs.
enum { MAC_OS_X_COMPATIBLE = 0 };

BOOL GSPrivateDefaultsFlag(int flag);

BOOL GSPrivateDefaultsFlag(int flag) {
    return flag == MAC_OS_X_COMPATIBLE;
}

@interface GSTimSortPlaceHolder : NSObject
+ (void)install; // Its +load, which gnustep.cmake renames.
+ (void)setUnstable;
@end

// Every sort sends this class a message first.
@implementation NSSortDescriptor (FixedAlgorithm)

+ (void)initialize {
    [GSTimSortPlaceHolder install];
    [GSTimSortPlaceHolder setUnstable];
}

@end

static _Thread_local bool is_synchronizing;

static void restore_is_synchronizing(const bool *before) {
    is_synchronizing = *before;
}

// A first reading adds two empty domains, which would count as changes that have to be saved.
@implementation NSUserDefaults (SavedOnlyWhenChanged)

- (BOOL)synchronize {
    __attribute__((cleanup(restore_is_synchronizing), unused)) bool before = is_synchronizing;
    is_synchronizing = true;
    // GNUstep's gives NO while there is no folder to lock, even if there is nothing to save.
    return REPLACED(CLASS(NSUserDefaults), BOOL)(self, _cmd) ||
           !*(id *)variable_of(self, "_changedDomains");
}

- (void)_changePersistentDomain:(NSString *)name {
    if (!is_synchronizing || [self persistentDomainForName:name].count)
        REPLACED(CLASS(NSUserDefaults), void, id)(self, _cmd, name);
}

@end
