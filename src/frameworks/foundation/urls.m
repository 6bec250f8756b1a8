// Apple's answers where GNUstep's URLs differ. It drops the slash that ends a path, and leaves
// dots in a path that was relative.
#include "frameworks/foundation/seam.h"

// As in section 5.2.4 of RFC 3986, for a path that starts with a slash.
static NSString *without_dot_segments(NSString *path) {
    NSArray *segments = [path componentsSeparatedByString:@"/"];
    NSMutableArray *kept = [NSMutableArray array];
    bool is_dots = false;
    for (NSString *segment in segments) {
        is_dots = [segment isEqual:@"."] || [segment isEqual:@".."];
        if (!is_dots)
            [kept addObject:segment];
        else if (segment.length == 2 && kept.count > 1)
            [kept removeLastObject];
    }
    if (is_dots)
        [kept addObject:@""];
    return [kept componentsJoinedByString:@"/"];
}

static NSUInteger find_any(NSString *text, NSString *characters, NSUInteger start) {
    NSCharacterSet *set = [NSCharacterSet characterSetWithCharactersInString:characters];
    NSRange rest = NSMakeRange(start, text.length - start);
    return MIN([text rangeOfCharacterFromSet:set options:NSLiteralSearch range:rest].location,
               text.length);
}

// Where the path is in a URL's text: after any scheme and host, and before any query or fragment.
static NSRange range_of_path(NSString *text) {
    NSUInteger start = find_any(text, @":/?#", 0);
    start = start < text.length && [text characterAtIndex:start] == ':' ? start + 1 : 0;
    if ([[text substringFromIndex:start] hasPrefix:@"//"])
        start = find_any(text, @"/?#", start + 2);
    return NSMakeRange(start, find_any(text, @"?#", start) - start);
}

static NSString *escaped_path(NSString *text) {
    return [text substringWithRange:range_of_path(text)];
}

static NSString *with_path(NSString *text, NSString *path) {
    return [text stringByReplacingCharactersInRange:range_of_path(text) withString:path];
}

@implementation NSURL (Apple)

// GNUstep's would also change the case of all but the first letter of the scheme.
- (NSString *)absoluteString {
    if (!self.baseURL)
        return self.relativeString;
    NSString *text = REPLACED(CLASS(NSURL), id)(self, _cmd), *path = escaped_path(text);
    return [path hasPrefix:@"/"] ? with_path(text, without_dot_segments(path)) : text;
}

- (BOOL)hasDirectoryPath {
    return [escaped_path(self.absoluteString) hasSuffix:@"/"];
}

- (NSURL *)URLByDeletingLastPathComponent {
    NSString *text = self.absoluteString, *path = escaped_path(text);
    if (path.length <= 1)
        return self;
    NSRange slash = [path rangeOfString:@"/"
                                options:NSBackwardsSearch
                                  range:NSMakeRange(0, path.length - 1)];
    NSString *parent = slash.length ? [path substringToIndex:NSMaxRange(slash)] : @"./";
    return [NSURL URLWithString:with_path(text, parent)];
}

@end

@implementation NSString (PercentEscapes)

// A percent sign that two hexadecimal digits do not follow gives nil.
- (NSString *)stringByRemovingPercentEncoding {
    for (const char *sign = self.UTF8String; (sign = strchr(sign, '%')); sign++)
        if (!isxdigit(sign[1]) || !isxdigit(sign[2]))
            return nil;
    return REPLACED(CLASS(NSString), id)(self, _cmd);
}

@end

@implementation NSHTTPURLResponse (QuinceAdded)

- (NSString *)valueForHTTPHeaderField:(NSString *)field {
    NSDictionary *fields = self.allHeaderFields;
    for (NSString *name in fields)
        if ([name caseInsensitiveCompare:field] == NSOrderedSame)
            return fields[name];
    return nil;
}

@end
