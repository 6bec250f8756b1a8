// Comparing and searching without regard to accents or width. Without a locale GNUstep ignores
// those options, so they are applied to both strings first.
#include "frameworks/foundation/seam.h"

#include "frameworks/foundation/folding.h"

static NSString *fold(NSString *string, NSStringCompareOptions options) {
    return [string stringByFoldingWithOptions:options & FOLDING_OPTIONS locale:nil];
}

static NSComparisonResult compare_folded(NSString *string, NSString *other,
                                         NSStringCompareOptions options, NSRange range) {
    return [fold([string substringWithRange:range], options) compare:fold(other, options)
                                                             options:options & ~FOLDING_OPTIONS];
}

// Each character is folded by itself, so that a match can be traced back to where it came from.
NSRange search_folded(NSString *string, NSString *wanted, NSStringCompareOptions options,
                      NSRange range) {
    NSString *part = [string substringWithRange:range];
    NSMutableString *folded = [NSMutableString string];
    NSMutableData *origins = [NSMutableData data]; // For each unit of `folded`, a range of `part`.
    for (NSRange origin = {0, 0}; NSMaxRange(origin) < range.length;) {
        @autoreleasepool {
            origin = [part rangeOfComposedCharacterSequenceAtIndex:NSMaxRange(origin)];
            NSString *piece = [part substringWithRange:origin];
            if (origin.length > 1 || [piece characterAtIndex:0] >= 0x80)
                piece = fold(piece, options);
            [folded appendString:piece];
            for (NSUInteger i = 0; i < piece.length; i++)
                [origins appendBytes:&origin length:sizeof origin];
        }
    }
    NSRange found = [folded rangeOfString:fold(wanted, options) options:options & ~FOLDING_OPTIONS];
    if (found.length == 0)
        return found;
    const NSRange *origin_of = origins.bytes;
    found = NSUnionRange(origin_of[found.location], origin_of[NSMaxRange(found) - 1]);
    found.location += range.location;
    return found;
}

@implementation NSString (Folding)

- (NSComparisonResult)compare:(NSString *)other
                      options:(NSStringCompareOptions)options
                        range:(NSRange)range
                       locale:(id)locale {
    if (!other) // As on a Mac, where code gets away with it.
        return NSOrderedDescending;
    if (options & FOLDING_OPTIONS && !locale)
        return compare_folded(self, other, options, range);
    return REPLACED(CLASS(NSString), NSComparisonResult, id, NSStringCompareOptions, NSRange,
                    id)(self, _cmd, other, options, range, locale);
}

@end

@implementation NSComparisonPredicate (Folding)

// The [d] of a comparison, which GNUstep does not pass on.
- (BOOL)_evaluateLeftValue:(id)left rightValue:(id)right object:(id)object {
    if (self.options & NSDiacriticInsensitivePredicateOption &&
        [left isKindOfClass:CLASS(NSString)] && [right isKindOfClass:CLASS(NSString)]) {
        left = fold(left, NSDiacriticInsensitiveSearch);
        right = fold(right, NSDiacriticInsensitiveSearch);
    }
    return REPLACED(CLASS(NSComparisonPredicate), BOOL, id, id, id)(self, _cmd, left, right,
                                                                    object);
}

@end

// These classes compare without asking the method above.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): it is a category.
#define WITH_FOLDING(name, parent)                                                               \
    @interface name : parent @end                                                                \
    @implementation name (Folding)                                                               \
    - (NSComparisonResult)compare:(NSString *)other                                              \
                          options:(NSStringCompareOptions)options                                \
                            range:(NSRange)range {                                               \
        if (options & FOLDING_OPTIONS || !other)                                                 \
            return [self compare:other options:options range:range locale:nil];                  \
        return REPLACED(CLASS(name), NSComparisonResult, id, NSStringCompareOptions, NSRange)(   \
            self, _cmd, other, options, range);                                                  \
    }                                                                                            \
    @end
// NOLINTEND(bugprone-macro-parentheses)

WITH_FOLDING(GSCString, NSString)
WITH_FOLDING(GSUnicodeString, NSString)
WITH_FOLDING(GSMutableString, NSMutableString)
// clang-format on
