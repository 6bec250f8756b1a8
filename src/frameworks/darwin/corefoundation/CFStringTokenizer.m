// A tokenizer asks NSString for all the ranges at once, and hands them out one by one.
#include "bridge.h"

@interface QuinceStringTokenizer : NSObject {
  @public
    NSStringEnumerationOptions unit;
    NSMutableData *ranges;
    NSUInteger advances;
}
@end

@implementation QuinceStringTokenizer

- (void)dealloc {
    [ranges release];
    [super dealloc];
}

@end

CFStringTokenizerRef CFStringTokenizerCreate(CFAllocatorRef allocator, CFStringRef string,
                                             CFRange range, CFOptionFlags unit,
                                             CFLocaleRef locale) {
    static const NSStringEnumerationOptions units[] = {NSStringEnumerationByWords,
                                                       NSStringEnumerationBySentences,
                                                       NSStringEnumerationByParagraphs};
    if (unit >= sizeof units / sizeof *units)
        return NULL;
    QuinceStringTokenizer *tokenizer = [QuinceStringTokenizer new];
    tokenizer->unit = units[unit] | NSStringEnumerationSubstringNotRequired;
    tokenizer->ranges = [NSMutableData new];
    CFStringTokenizerSetString((CFStringTokenizerRef)tokenizer, string, range);
    return (CFStringTokenizerRef)tokenizer;
}

void CFStringTokenizerSetString(CFStringTokenizerRef reference, CFStringRef string, CFRange range) {
    QuinceStringTokenizer *tokenizer = (id)reference;
    tokenizer->ranges.length = tokenizer->advances = 0;
    if (range.length == 0)
        return;
    @autoreleasepool {
        [(NSString *)string
            enumerateSubstringsInRange:range_of(range)
                               options:tokenizer->unit
                            usingBlock:^(NSString *text, NSRange token, NSRange around,
                                         BOOL *stop) {
                                CFRange found = CFRangeMake(token.location, token.length);
                                [tokenizer->ranges appendBytes:&found length:sizeof found];
                            }];
    }
}

CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef reference) {
    QuinceStringTokenizer *tokenizer = (id)reference;
    NSUInteger advances = tokenizer->advances, count = tokenizer->ranges.length / sizeof(CFRange);
    if (advances == 0 || advances > count)
        return CFRangeMake(kCFNotFound, 0);
    return ((const CFRange *)tokenizer->ranges.bytes)[advances - 1];
}

CFStringTokenizerTokenType CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef reference) {
    ((QuinceStringTokenizer *)reference)->advances++;
    bool is_over = CFStringTokenizerGetCurrentTokenRange(reference).location == kCFNotFound;
    return is_over ? kCFStringTokenizerTokenNone : kCFStringTokenizerTokenNormal;
}
