// These methods of GNUstep's keep a block by retaining it, which leaves one that is on the stack
// there. Each is given a copy instead.
#include "frameworks/foundation/seam.h"

@implementation NSTimer (QuinceKeptBlocks)

- (instancetype)initWithFireDate:(NSDate *)date
                        interval:(NSTimeInterval)interval
                         repeats:(BOOL)repeats
                           block:(GSTimerBlock)block {
    __attribute__((cleanup(release_variable))) id copy = [block copy];
    return REPLACED(CLASS(NSTimer), id, NSDate *, NSTimeInterval, BOOL,
                    id)(self, _cmd, date, interval, repeats, copy);
}

@end

@implementation NSPredicate (QuinceKeptBlocks)

+ (NSPredicate *)predicateWithBlock:(GSBlockPredicateBlock)block {
    __attribute__((cleanup(release_variable))) id copy = [block copy];
    return REPLACED(METACLASS(NSPredicate), id, id)(self, _cmd, copy);
}

@end

@implementation NSSortDescriptor (QuinceKeptBlocks)

- (id)initWithKey:(NSString *)key ascending:(BOOL)ascending comparator:(NSComparator)comparator {
    __attribute__((cleanup(release_variable))) id copy = [comparator copy];
    return REPLACED(CLASS(NSSortDescriptor), id, NSString *, BOOL, id)(self, _cmd, key, ascending,
                                                                       copy);
}

@end

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define COPY_DEALLOCATOR(name)                                                                    \
    @interface name : NSData @end                                                                 \
    @implementation name (QuinceKeptBlocks)                                                       \
    - (id)initWithBytesNoCopy:(void *)bytes length:(NSUInteger)length                             \
                  deallocator:(GSDataDeallocatorBlock)deallocator {                               \
        __attribute__((cleanup(release_variable))) id copy = [deallocator copy];                  \
        return REPLACED(CLASS(name), id, void *, NSUInteger, id)(self, _cmd, bytes, length, copy); \
    }                                                                                             \
    @end
// NOLINTEND(bugprone-macro-parentheses)

COPY_DEALLOCATOR(NSDataMalloc)
COPY_DEALLOCATOR(NSDataWithDeallocatorBlock)
COPY_DEALLOCATOR(NSMutableDataMalloc)
COPY_DEALLOCATOR(NSMutableDataWithDeallocatorBlock)
// clang-format on
