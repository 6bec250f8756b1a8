// As on a Mac, a new UUID is of version 4, and describes itself by its text.
#include "frameworks/foundation/seam.h"

@implementation NSUUID (Apple)

- (instancetype)init {
    uint8_t bytes[16];
    if (getentropy(bytes, sizeof bytes) != 0)
        raise_formatted(NSGenericException, @"no random bytes for a UUID: %s", strerror(errno));
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return [self initWithUUIDBytes:bytes];
}

- (NSString *)description {
    return self.UUIDString;
}

- (NSComparisonResult)compare:(NSUUID *)other {
    return [self.UUIDString compare:other.UUIDString];
}

@end
