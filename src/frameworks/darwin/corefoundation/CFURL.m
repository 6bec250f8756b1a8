// Percent escapes.
#include "bridge.h"

static bool has_character(CFStringRef characters, unsigned char byte) {
    return characters && byte && byte < 0x80 && strchr([(NSString *)characters UTF8String], byte);
}

static NSData *bytes_of(CFStringRef string, CFStringEncoding encoding) {
    return
        [(NSString *)string dataUsingEncoding:CFStringConvertEncodingToNSStringEncoding(encoding)];
}

CFStringRef CFURLCreateStringByAddingPercentEscapes(CFAllocatorRef allocator, CFStringRef string,
                                                    CFStringRef kept, CFStringRef escaped,
                                                    CFStringEncoding encoding) {
    @autoreleasepool {
        NSData *data = bytes_of(string, encoding);
        if (!data)
            return NULL;
        NSMutableString *result = [NSMutableString new];
        const unsigned char *bytes = data.bytes;
        for (NSUInteger i = 0; i < data.length; i++) {
            bool is_legal = (isascii(bytes[i]) && isalnum(bytes[i])) ||
                            has_character(CFSTR("!$&'()*+,-./:;=?@_~"), bytes[i]);
            bool stays =
                is_legal ? !has_character(escaped, bytes[i]) : has_character(kept, bytes[i]);
            [result appendFormat:stays ? @"%c" : @"%%%02X", bytes[i]];
        }
        return (CFStringRef)result;
    }
}

CFStringRef CFURLCreateStringByReplacingPercentEscapesUsingEncoding(CFAllocatorRef allocator,
                                                                    CFStringRef string,
                                                                    CFStringRef kept,
                                                                    CFStringEncoding encoding) {
    if (!string || !kept)
        return CFStringCreateCopy(allocator, string);
    @autoreleasepool {
        NSData *data = bytes_of(string, encoding);
        NSMutableData *result = [NSMutableData data];
        const unsigned char *bytes = data.bytes;
        for (NSUInteger i = 0; i < data.length; i++) {
            unsigned char byte = bytes[i];
            if (byte == '%') {
                if (data.length - i < 3 || !isxdigit(bytes[i + 1]) || !isxdigit(bytes[i + 2]))
                    return NULL;
                unsigned char meant = strtol((char[]){bytes[i + 1], bytes[i + 2], 0}, NULL, 16);
                if (!has_character(kept, meant)) {
                    byte = meant;
                    i += 2;
                }
            }
            [result appendBytes:&byte length:1];
        }
        return data ? CFStringCreateWithBytes(allocator, result.bytes, result.length, encoding,
                                              false)
                    : NULL;
    }
}

CFStringRef CFURLCreateStringByReplacingPercentEscapes(CFAllocatorRef allocator, CFStringRef string,
                                                       CFStringRef kept) {
    return CFURLCreateStringByReplacingPercentEscapesUsingEncoding(allocator, string, kept,
                                                                   kCFStringEncodingUTF8);
}
