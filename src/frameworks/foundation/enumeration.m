// A for-in loop watches a counter for changes to its collection. GNUstep's immutable collections
// offer their isa, but here that holds the reference count, so a retain in the loop would raise
// "mutated while being enumerated". They get a counter that never changes.
#include "frameworks/foundation/seam.h"

static unsigned long no_mutations;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): it is a category.
#define WITH_CONSTANT_COUNTER(name)                                                            \
    @implementation name (ConstantCounter)                                                     \
    - (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state                  \
                                      objects:(id[])buffer                                     \
                                        count:(NSUInteger)capacity {                           \
        NSUInteger count = REPLACED(CLASS(name), NSUInteger, void *, id *, NSUInteger)(        \
            self, _cmd, state, buffer, capacity);                                              \
        state->mutationsPtr = &no_mutations;                                                   \
        return count;                                                                          \
    }                                                                                          \
    @end
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

@interface GSArray : NSArray
@end
@interface GSDictionary : NSDictionary
@end
@interface _GSInsensitiveDictionary : NSDictionary
@end
@interface GSSet : NSSet
@end

WITH_CONSTANT_COUNTER(GSArray)
WITH_CONSTANT_COUNTER(GSDictionary)
WITH_CONSTANT_COUNTER(_GSInsensitiveDictionary)
WITH_CONSTANT_COUNTER(GSSet)
WITH_CONSTANT_COUNTER(NSEnumerator)
