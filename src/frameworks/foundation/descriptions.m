// The text that Apple's collections and ranges give for themselves, which ends up in logs and
// in what tests expect.
#include "frameworks/foundation/seam.h"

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

// As in an old property list: only letters and digits go without quotes, and only ASCII unescaped.
static NSString *quoted(NSString *text) {
    NSMutableString *escaped = [NSMutableString string];
    bool is_plain = text.length > 0;
    for (NSUInteger i = 0, length = text.length; i < length; i++) {
        unichar unit = [text characterAtIndex:i];
        static const char special[] = "\"\\\n\t\r", letters[] = "\"\\ntr";
        const char *found = unit && unit < 0x80 ? strchr(special, unit) : NULL;
        is_plain &= unit < 0x80 && isalnum(unit);
        if (found)
            [escaped appendFormat:@"\\%c", letters[found - special]];
        else
            [escaped appendFormat:unit < 0x80 ? @"%c" : @"\\U%04x", unit];
    }
    return is_plain ? text : [NSString stringWithFormat:@"\"%@\"", escaped];
}

static NSString *describe_item(id item, id locale, NSUInteger level) {
    if (descends_from(object_getClass(item), CLASS(NSArray)) ||
        descends_from(object_getClass(item), CLASS(NSDictionary)))
        return [(NSArray *)item descriptionWithLocale:locale indent:level];
    if (descends_from(object_getClass(item), CLASS(NSData)))
        return [item description];
    return quoted([item description] ?: @"(null)");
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

@implementation NSOrderedSet (Description)

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    return describe_list(self, @"{(", @")}", locale, level);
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
