// The text that Apple's collections and ranges give for themselves, which ends up in logs and
// in what tests expect.
#include "frameworks/foundation/seam.h"

void GSPropertyListMake(id object, NSDictionary *locale, BOOL as_xml, BOOL for_description,
                        unsigned indentation, id *result);

NSString *NSStringFromRange(NSRange range) {
    return [NSString stringWithFormat:@"{%lu, %lu}", range.location, range.length];
}

// The first two numbers, whatever stands around them.
NSRange NSRangeFromString(NSString *text) {
    NSUInteger numbers[2] = {0};
    char *next = (char *)text.UTF8String;
    for (size_t i = 0; next && i < COUNT_OF(numbers); i++)
        numbers[i] = strtoul(next + strcspn(next, "0123456789"), &next, 10);
    return NSMakeRange(numbers[0], numbers[1]);
}

static NSString *indentation(NSUInteger level) {
    return [@"" stringByPaddingToLength:4 * level withString:@" " startingAtIndex:0];
}

// Anything but a collection is quoted as in an old property list.
static NSString *describe_item(id item, id locale, NSUInteger level) {
    if (descends_from(object_getClass(item), CLASS(NSArray)) ||
        descends_from(object_getClass(item), CLASS(NSDictionary)))
        return [(NSArray *)item descriptionWithLocale:locale indent:level];
    NSString *quoted = nil;
    GSPropertyListMake([item description] ?: @"(null)", locale, NO, YES, 0, &quoted);
    return quoted;
}

static NSString *describe_list(id<NSFastEnumeration> items, NSString *open, NSString *close,
                               id locale, NSUInteger level) {
    NSMutableString *text = [NSMutableString stringWithFormat:@"%@%@", indentation(level), open];
    NSString *separator = @"";
    for (id item in items) {
        [text appendFormat:@"%@\n%@%@", separator, indentation(level + 1),
                           describe_item(item, locale, level + 1)];
        separator = @",";
    }
    [text appendFormat:@"\n%@%@", indentation(level), close];
    return text;
}

@implementation NSArray (Description)

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    return describe_list(self, @"(", @")", locale, level);
}

@end

@implementation NSSet (Description)

- (NSString *)descriptionWithLocale:(id)locale {
    return describe_list(self, @"{(", @")}", locale, 0);
}

@end

@implementation NSDictionary (Description)

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSArray *keys = [self.allKeys sortedArrayUsingComparator:^(id a, id b) {
        return [[a description] compare:[b description] ?: @""];
    }];
    NSMutableString *text = [NSMutableString stringWithFormat:@"%@{\n", indentation(level)];
    for (id key in keys)
        [text appendFormat:@"%@%@ = %@;\n", indentation(level + 1),
                           describe_item(key, locale, level + 1),
                           describe_item([self objectForKey:key], locale, level + 1)];
    [text appendFormat:@"%@}", indentation(level)];
    return text;
}

@end
