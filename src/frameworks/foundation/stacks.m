// The stacks of -callStackSymbols and -callStackReturnAddresses. GNUstep's drop the caller's own
// frames, name only exported functions, and give addresses as NSValues.
#include "frameworks/foundation/seam.h"

#include <dlfcn.h>
#include <quince/diagnose.h>

enum { MAX_FRAMES = 128 };

@interface GSStackTrace : NSObject
@end

static const char frames_key;

static bool is_in_foundation(const void *address) {
    struct dl_find_object ours, theirs;
    return !_dl_find_object((void *)&frames_key, &ours) &&
           !_dl_find_object((void *)address, &theirs) && ours.dlfo_link_map == theirs.dlfo_link_map;
}

@implementation GSStackTrace (Apple)

// A stack starts at the code that called Foundation.
- (void)trace {
    const void *frames[MAX_FRAMES];
    unsigned count = quince_captureStack(frames, MAX_FRAMES), first = 0;
    while (first < count && is_in_foundation(frames[first]))
        first++;
    NSData *kept = [[NSData alloc] initWithBytes:frames + first
                                          length:(count - first) * sizeof *frames];
    objc_setAssociatedObject(self, &frames_key, kept, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [kept release];
}

- (NSArray *)addresses {
    NSData *kept = objc_getAssociatedObject(self, &frames_key);
    const uintptr_t *frames = kept.bytes;
    NSMutableArray *addresses = [NSMutableArray array];
    // The runtime gives an address within each call, and a return address is just past that.
    for (size_t i = 0; i < kept.length / sizeof *frames; i++)
        [addresses addObject:@(frames[i] + 1)];
    return addresses;
}

// In Apple's columns, which programs split at spaces.
- (NSArray *)symbols {
    NSMutableArray *lines = [NSMutableArray array];
    for (NSNumber *number in self.addresses) {
        char *address = (char *)number.unsignedLongValue, name[512];
        Dl_info image = {.dli_fname = "???"};
        dladdr(address - 1, &image);
        bool has_name = quince_getCodeName(address - 1, name, sizeof name);
        [lines addObject:[NSString stringWithFormat:@"%-3lu %-35s 0x%016lx %s", lines.count,
                                                    basename(image.dli_fname), (uintptr_t)address,
                                                    has_name ? name : "???"]];
    }
    return lines;
}

@end
