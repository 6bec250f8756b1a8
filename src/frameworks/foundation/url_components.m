// NSURLComponents, as RFC 3986 divides a reference. GNUstep's goes through NSURL and keeps its
// parts decoded, so it loses escapes and last slashes, and cannot hold a relative reference.
#include "frameworks/foundation/seam.h"

enum part { SCHEME, USER, PASSWORD, HOST, PORT, PATH, QUERY, FRAGMENT, PART_COUNT };

// What needs no escape, beside letters and digits.
#define ANYWHERE "-._~!$&'()*+,;="
static const char *const allowed[PART_COUNT] = {[SCHEME] = "+-.",
                                                [USER] = ANYWHERE,
                                                [PASSWORD] = ANYWHERE,
                                                [HOST] = ANYWHERE ":[]",
                                                [PORT] = "",
                                                [PATH] = ANYWHERE ":@/",
                                                [QUERY] = ANYWHERE ":@/?",
                                                [FRAGMENT] = ANYWHERE ":@/?"};
static const char allowed_in_item[] = "-._~!$'()*+,;:@/?";

static bool is_allowed(char byte, const char *others) {
    return byte > 0 && (isalnum(byte) || strchr(others, byte));
}

static NSString *escape(NSString *text, const char *others) {
    if (!text)
        return nil;
    NSData *data = [text dataUsingEncoding:NSUTF8StringEncoding];
    NSMutableString *escaped = [NSMutableString string];
    for (const char *byte = data.bytes, *end = byte + data.length; byte < end; byte++)
        [escaped appendFormat:is_allowed(*byte, others) ? @"%c" : @"%%%02X", (unsigned char)*byte];
    return escaped;
}

static bool is_escaped(NSString *text, const char *others) {
    for (const char *byte = text.UTF8String; byte && *byte; byte++)
        if (!is_allowed(*byte, others) && !(*byte == '%' && isxdigit(byte[1]) && isxdigit(byte[2])))
            return false;
    return true;
}

static NSString *take(const char **text, size_t length) {
    *text += length;
    return [[[NSString alloc] initWithBytes:*text - length
                                     length:length
                                   encoding:NSUTF8StringEncoding] autorelease];
}

static bool skip(const char **text, char wanted) {
    bool is_there = **text == wanted;
    *text += is_there;
    return is_there;
}

// Returns whether the text is a valid reference.
static bool divide(const char *text, NSString *parts[PART_COUNT]) {
    size_t length = strcspn(text, ":/?#");
    if (text[length] == ':' && isalpha(*text)) {
        parts[SCHEME] = take(&text, length);
        text++;
    }
    if (strncmp(text, "//", 2) == 0) {
        text += 2;
        if (text[strcspn(text, "@/?#")] == '@') {
            parts[USER] = take(&text, strcspn(text, ":@"));
            if (skip(&text, ':'))
                parts[PASSWORD] = take(&text, strcspn(text, "@"));
            text++;
        }
        length = *text == '[' ? strcspn(text, "]/?#") : 0;
        parts[HOST] = take(&text, length + strcspn(text + length, ":/?#"));
        if (skip(&text, ':') && isdigit(*text))
            parts[PORT] = take(&text, strspn(text, "0123456789"));
        if (strcspn(text, "/?#") > 0)
            return false;
    }
    parts[PATH] = take(&text, strcspn(text, "?#"));
    if (skip(&text, '?'))
        parts[QUERY] = take(&text, strcspn(text, "#"));
    if (skip(&text, '#'))
        parts[FRAGMENT] = take(&text, strlen(text));
    for (enum part part = 0; part < PART_COUNT; part++)
        if (!is_escaped(parts[part], allowed[part]))
            return false;
    return true;
}

// Gives nil if the path would be read as a part of the host. Tells where each part is.
static NSString *join(NSString *const parts[PART_COUNT], NSRange ranges[PART_COUNT]) {
    static NSString *const before[PART_COUNT] = {
        [PASSWORD] = @":", [PORT] = @":", [QUERY] = @"?", [FRAGMENT] = @"#"};
    bool has_user = parts[USER] || parts[PASSWORD];
    bool has_authority = has_user || parts[HOST] || parts[PORT];
    NSMutableString *text = [NSMutableString string];
    for (enum part part = 0; part < PART_COUNT; part++) {
        if (part == USER)
            [text appendFormat:@"%s%s", parts[SCHEME] ? ":" : "", has_authority ? "//" : ""];
        if (part == HOST && has_user)
            [text appendString:@"@"];
        if (parts[part] && before[part])
            [text appendString:before[part]];
        ranges[part] = NSMakeRange(parts[part] ? text.length : NSNotFound, parts[part].length);
        [text appendString:parts[part] ?: @""];
    }
    if (has_authority)
        return parts[PATH].length == 0 || [parts[PATH] hasPrefix:@"/"] ? text : nil;
    return [parts[PATH] hasPrefix:@"//"] ? nil : text;
}

static NSArray *items_of(NSString *query, bool decodes) {
    if (query.length == 0)
        return query ? @[] : nil;
    NSMutableArray *items = [NSMutableArray array];
    for (NSString *pair in [query componentsSeparatedByString:@"&"]) {
        NSUInteger sign = [pair rangeOfString:@"="].location;
        NSString *name = [pair substringToIndex:MIN(sign, pair.length)];
        NSString *value = sign == NSNotFound ? nil : [pair substringFromIndex:sign + 1];
        if (decodes) {
            name = name.stringByRemovingPercentEncoding;
            value = value.stringByRemovingPercentEncoding;
        }
        [items addObject:[NSURLQueryItem queryItemWithName:name value:value]];
    }
    return items;
}

static NSString *query_of(NSArray *items, bool escapes) {
    NSMutableArray *pairs = [NSMutableArray array];
    for (NSURLQueryItem *item in items) {
        NSString *name = escapes ? escape(item.name, allowed_in_item) : item.name;
        NSString *value = escapes ? escape(item.value, allowed_in_item) : item.value;
        [pairs addObject:value ? [NSString stringWithFormat:@"%@=%@", name, value] : name];
    }
    return items ? [pairs componentsJoinedByString:@"&"] : nil;
}

@interface QuinceURLComponents : NSURLComponents
@end

@implementation QuinceURLComponents {
    NSString *parts[PART_COUNT]; // Escaped.
}

static void set_part(QuinceURLComponents *self, enum part part, NSString *text) {
    if (!is_escaped(text, allowed[part]))
        raise_formatted(NSInvalidArgumentException, @"invalid characters in a part of a URL: %@",
                        text);
    [self->parts[part] autorelease];
    self->parts[part] = [(part == PATH && !text ? @"" : text) copy];
}

static NSRange range_of(QuinceURLComponents *self, enum part part) {
    NSRange ranges[PART_COUNT];
    join(self->parts, ranges);
    return ranges[part];
}

- (instancetype)init {
    return [self initWithString:@""];
}

- (instancetype)initWithString:(NSString *)text {
    NSString *found[PART_COUNT] = {0};
    self = [super init];
    if (!text || !divide(text.UTF8String, found)) {
        [self release];
        return nil;
    }
    for (enum part part = 0; part < PART_COUNT; part++)
        parts[part] = [found[part] copy];
    return self;
}

- (instancetype)initWithURL:(NSURL *)url resolvingAgainstBaseURL:(BOOL)resolves {
    return [self initWithString:resolves ? url.absoluteString : url.relativeString];
}

- (void)dealloc {
    for (enum part part = 0; part < PART_COUNT; part++)
        [parts[part] release];
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    QuinceURLComponents *copy = [QuinceURLComponents new];
    for (enum part part = 0; part < PART_COUNT; part++)
        set_part(copy, part, parts[part]);
    return copy;
}

- (BOOL)isEqual:(QuinceURLComponents *)other {
    if (![other isKindOfClass:CLASS(QuinceURLComponents)])
        return NO;
    for (enum part part = 0; part < PART_COUNT; part++)
        if (parts[part] != other->parts[part] && ![parts[part] isEqual:other->parts[part]])
            return NO;
    return YES;
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define ACCESSORS(name, Name, part)                                                            \
    - (NSString *)name { return parts[part].stringByRemovingPercentEncoding; }                 \
    - (void)set##Name:(NSString *)text { set_part(self, part, escape(text, allowed[part])); }  \
    - (NSString *)percentEncoded##Name { return parts[part]; }                                 \
    - (void)setPercentEncoded##Name:(NSString *)text { set_part(self, part, text); }           \
    - (NSRange)rangeOf##Name { return range_of(self, part); }
// NOLINTEND(bugprone-macro-parentheses)

ACCESSORS(user, User, USER)
ACCESSORS(password, Password, PASSWORD)
ACCESSORS(host, Host, HOST)
ACCESSORS(path, Path, PATH)
ACCESSORS(query, Query, QUERY)
ACCESSORS(fragment, Fragment, FRAGMENT)

- (NSString *)scheme { return parts[SCHEME]; }
- (void)setScheme:(NSString *)scheme { set_part(self, SCHEME, scheme); }
- (NSRange)rangeOfScheme { return range_of(self, SCHEME); }

- (NSNumber *)port { return parts[PORT] ? @(parts[PORT].integerValue) : nil; }
- (void)setPort:(NSNumber *)port { set_part(self, PORT, port.stringValue); }
- (NSRange)rangeOfPort { return range_of(self, PORT); }

- (NSArray *)queryItems { return items_of(parts[QUERY], true); }
- (void)setQueryItems:(NSArray *)items { set_part(self, QUERY, query_of(items, true)); }
- (NSArray *)percentEncodedQueryItems { return items_of(parts[QUERY], false); }
- (void)setPercentEncodedQueryItems:(NSArray *)items { set_part(self, QUERY, query_of(items, false)); }

- (NSUInteger)hash { return parts[HOST].hash ^ parts[PATH].hash; }
- (NSString *)string { return join(parts, (NSRange[PART_COUNT]){0}); }
- (NSURL *)URL { return [self URLRelativeToURL:nil]; }
// clang-format on

- (NSURL *)URLRelativeToURL:(NSURL *)base {
    NSString *text = self.string;
    return text ? [NSURL URLWithString:text relativeToURL:base] : nil;
}

@end

@implementation NSURLComponents (Replaced)

+ (instancetype)allocWithZone:(NSZone *)zone {
    return NSAllocateObject(self == CLASS(NSURLComponents) ? CLASS(QuinceURLComponents) : self, 0,
                            zone);
}

@end

// On a Mac items are equal by value.
@implementation NSURLQueryItem (Apple)

- (BOOL)isEqual:(NSURLQueryItem *)other {
    return [other isKindOfClass:CLASS(NSURLQueryItem)] && [self.name isEqual:other.name] &&
           (self.value == other.value || [self.value isEqual:other.value]);
}

- (NSUInteger)hash {
    return self.name.hash;
}

@end
