// As on a Mac, errors are equal by value, and always have a dictionary and a sentence.
#include "frameworks/foundation/seam.h"

@implementation NSError (Apple)

// GNUstep's gives nil.
- (instancetype)init {
    return [self initWithDomain:@"" code:0 userInfo:nil];
}

- (NSString *)helpAnchor {
    return self.userInfo[NSHelpAnchorErrorKey];
}

- (BOOL)isEqual:(id)object {
    if (![object isKindOfClass:[NSError class]])
        return NO;
    NSError *other = object;
    return self.code == other.code && [self.domain isEqual:other.domain] &&
           [self.userInfo isEqual:other.userInfo];
}

- (NSUInteger)hash {
    return self.domain.hash ^ (NSUInteger)self.code;
}

- (NSDictionary *)userInfo {
    return REPLACED(CLASS(NSError), id)(self, _cmd) ?: @{};
}

- (NSString *)localizedDescription {
    NSString *given = self.userInfo[NSLocalizedDescriptionKey],
             *reason = self.localizedFailureReason;
    if (given)
        return given;
    reason = reason ?: [NSString stringWithFormat:@"(%@ error %ld.)", self.domain, self.code];
    return [@"The operation couldn’t be completed. " stringByAppendingString:reason];
}

- (NSString *)description {
    NSDictionary *info = self.userInfo;
    NSMutableString *text = [NSMutableString
        stringWithFormat:@"Error Domain=%@ Code=%ld \"%@\"", self.domain, self.code,
                         info[NSLocalizedDescriptionKey] ?: self.localizedFailureReason];
    NSMutableArray *entries = [NSMutableArray array];
    for (id key in info)
        [entries addObject:[NSString stringWithFormat:@"%@=%@", key, info[key]]];
    [entries sortUsingSelector:@selector(compare:)];
    if (entries.count)
        [text appendFormat:@" UserInfo={%@}", [entries componentsJoinedByString:@", "]];
    return text;
}

@end
