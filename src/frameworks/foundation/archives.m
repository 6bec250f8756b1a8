// The keyed archiver's methods that take an NSError. GNUstep's gives nil whenever secure coding is
// asked for, and lets exceptions through.
#include "frameworks/foundation/seam.h"

enum { READ_CORRUPT_CODE = 4864, INVALID_VALUE_CODE = 4866 };

static id fail(NSError **error, NSInteger code, NSString *reason) {
    if (error)
        *error = [NSError errorWithDomain:NSCocoaErrorDomain
                                     code:code
                                 userInfo:@{@"NSDebugDescription" : reason ?: @""}];
    return nil;
}

@implementation NSKeyedArchiver (Apple)

+ (NSData *)archivedDataWithRootObject:(id)root
                 requiringSecureCoding:(BOOL)secure
                                 error:(NSError **)error {
    @try {
        return REPLACED(METACLASS(NSKeyedArchiver), id, id, BOOL, NSError **)(self, _cmd, root, NO,
                                                                              NULL);
    } @catch (NSException *exception) {
        return fail(error, INVALID_VALUE_CODE, exception.reason);
    }
}

@end

@implementation NSKeyedUnarchiver (Apple)

// Only the root's class is checked, and only once it has been decoded.
+ (id)unarchivedObjectOfClasses:(NSSet *)classes fromData:(NSData *)data error:(NSError **)error {
    @try {
        id root = [self unarchiveObjectWithData:data];
        for (Class cls in classes)
            if ([root isKindOfClass:cls])
                return root;
        return fail(error, READ_CORRUPT_CODE, @"the archive's root is not of an allowed class");
    } @catch (NSException *exception) {
        return fail(error, READ_CORRUPT_CODE, exception.reason);
    }
}

@end
