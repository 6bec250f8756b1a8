// Strings. CoreFoundation needs no pool from its caller, so whatever autoreleases makes its own.
#include "bridge.h"

// ---- Encodings

// Foundation's number for an encoding that has no name of its own there.
#define EXTENDED(name) kCFStringEncoding##name, 0x80000000UL | kCFStringEncoding##name

static const struct encoding {
    CFStringEncoding core;
    NSStringEncoding foundation;
    NSString *name;
    CFIndex most_bytes; // For one unit of a string.
} encodings[] = {
    {kCFStringEncodingUTF8, NSUTF8StringEncoding, @"utf-8", 3},
    {kCFStringEncodingASCII, NSASCIIStringEncoding, @"us-ascii", 1},
    {kCFStringEncodingISOLatin1, NSISOLatin1StringEncoding, @"iso-8859-1", 1},
    {kCFStringEncodingWindowsLatin1, NSWindowsCP1252StringEncoding, @"windows-1252", 1},
    {kCFStringEncodingMacRoman, NSMacOSRomanStringEncoding, @"macintosh", 1},
    {kCFStringEncodingNextStepLatin, NSNEXTSTEPStringEncoding, @"x-nextstep", 1},
    {kCFStringEncodingNonLossyASCII, NSNonLossyASCIIStringEncoding, nil, 6},
    {kCFStringEncodingUTF16, NSUTF16StringEncoding, @"utf-16", 2},
    {kCFStringEncodingUTF16BE, NSUTF16BigEndianStringEncoding, @"utf-16be", 2},
    {kCFStringEncodingUTF16LE, NSUTF16LittleEndianStringEncoding, @"utf-16le", 2},
    {kCFStringEncodingUTF32, NSUTF32StringEncoding, @"utf-32", 4},
    {kCFStringEncodingUTF32BE, NSUTF32BigEndianStringEncoding, @"utf-32be", 4},
    {kCFStringEncodingUTF32LE, NSUTF32LittleEndianStringEncoding, @"utf-32le", 4},
    {EXTENDED(MacCyrillic), @"x-mac-cyrillic", 1},
    {kCFStringEncodingISOLatin2, NSISOLatin2StringEncoding, @"iso-8859-2", 1},
    {EXTENDED(ISOLatin3), @"iso-8859-3", 1},
    {EXTENDED(ISOLatin4), @"iso-8859-4", 1},
    {EXTENDED(ISOLatinCyrillic), @"iso-8859-5", 1},
    {EXTENDED(ISOLatinArabic), @"iso-8859-6", 1},
    {EXTENDED(ISOLatinGreek), @"iso-8859-7", 1},
    {EXTENDED(ISOLatinHebrew), @"iso-8859-8", 1},
    {EXTENDED(ISOLatin5), @"iso-8859-9", 1},
    {EXTENDED(ISOLatin6), @"iso-8859-10", 1},
    {EXTENDED(ISOLatinThai), @"iso-8859-11", 1},
    {EXTENDED(ISOLatin7), @"iso-8859-13", 1},
    {EXTENDED(ISOLatin8), @"iso-8859-14", 1},
    {EXTENDED(ISOLatin9), @"iso-8859-15", 1},
    {EXTENDED(ISOLatin10), @"iso-8859-16", 1},
    {EXTENDED(DOSLatinUS), @"cp437", 1},
    {EXTENDED(DOSLatin1), @"cp850", 1},
    {EXTENDED(DOSRussian), @"cp866", 1},
    {EXTENDED(DOSThai), @"cp874", 1},
    {EXTENDED(DOSJapanese), @"cp932", 2},
    {EXTENDED(DOSChineseSimplif), @"cp936", 2},
    {EXTENDED(DOSKorean), @"cp949", 2},
    {EXTENDED(DOSChineseTrad), @"cp950", 2},
    {kCFStringEncodingWindowsLatin2, NSWindowsCP1250StringEncoding, @"windows-1250", 1},
    {kCFStringEncodingWindowsCyrillic, NSWindowsCP1251StringEncoding, @"windows-1251", 1},
    {kCFStringEncodingWindowsGreek, NSWindowsCP1253StringEncoding, @"windows-1253", 1},
    {kCFStringEncodingWindowsLatin5, NSWindowsCP1254StringEncoding, @"windows-1254", 1},
    {EXTENDED(WindowsHebrew), @"windows-1255", 1},
    {EXTENDED(WindowsArabic), @"windows-1256", 1},
    {EXTENDED(WindowsBalticRim), @"windows-1257", 1},
    {EXTENDED(WindowsVietnamese), @"windows-1258", 2},
    {EXTENDED(GBK_95), @"gbk", 2},
    {EXTENDED(GB_18030_2000), @"gb18030", 4},
    {kCFStringEncodingISO_2022_JP, NSISO2022JPStringEncoding, @"iso-2022-jp", 8},
    {EXTENDED(ISO_2022_KR), @"iso-2022-kr", 8},
    {kCFStringEncodingEUC_JP, NSJapaneseEUCStringEncoding, @"euc-jp", 3},
    {EXTENDED(EUC_CN), @"gb2312", 2},
    {EXTENDED(EUC_KR), @"euc-kr", 2},
    {kCFStringEncodingShiftJIS, NSShiftJISStringEncoding, @"shift_jis", 2},
    {EXTENDED(KOI8_R), @"koi8-r", 1},
    {EXTENDED(Big5), @"big5", 2},
    {EXTENDED(HZ_GB_2312), @"hz-gb-2312", 6},
    {EXTENDED(KOI8_U), @"koi8-u", 1},
    {EXTENDED(UTF7_IMAP), @"utf7-imap", 6},
    {EXTENDED(UTF7), @"utf-7", 6},
    {kCFStringEncodingInvalidId, kCFStringEncodingInvalidId, nil, 0},
};

// The last one if none matches.
static const struct encoding *find_encoding(NS_NOESCAPE bool (^matches)(const struct encoding *)) {
    const struct encoding *encoding = encodings;
    while (encoding->core != kCFStringEncodingInvalidId && !matches(encoding))
        encoding++;
    return encoding;
}

static const struct encoding *encoding_of(CFStringEncoding core) {
    return find_encoding(^bool(const struct encoding *each) {
        return each->core == core;
    });
}

unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding) {
    return encoding_of(encoding)->foundation;
}

CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding) {
    const struct encoding *found = find_encoding(^bool(const struct encoding *each) {
        return each->foundation == encoding;
    });
    return found->core;
}

CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding encoding) {
    return (CFStringRef)encoding_of(encoding)->name;
}

CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef name) {
    const struct encoding *found = find_encoding(^bool(const struct encoding *each) {
        return each->name && [each->name caseInsensitiveCompare:(NSString *)name] == NSOrderedSame;
    });
    return found->core;
}

const CFStringEncoding *CFStringGetListOfAvailableEncodings(void) {
    static CFStringEncoding list[sizeof encodings / sizeof *encodings];
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        size_t count = 0;
        for (const struct encoding *each = encodings; each->core != kCFStringEncodingInvalidId;
             each++)
            if ([@"a" dataUsingEncoding:each->foundation])
                list[count++] = each->core;
        list[count] = kCFStringEncodingInvalidId;
    });
    return list;
}

CFStringRef CFStringGetNameOfEncoding(CFStringEncoding encoding) {
    return CFStringConvertEncodingToIANACharSetName(encoding);
}

CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding) {
    return length * encoding_of(encoding)->most_bytes;
}

// Only the external form of UTF-16 or UTF-32 has a mark of its byte order.
static NSStringEncoding form_of(CFStringEncoding encoding, bool is_external) {
    if (!is_external && encoding == kCFStringEncodingUTF16)
        return NSUTF16LittleEndianStringEncoding;
    if (!is_external && encoding == kCFStringEncodingUTF32)
        return NSUTF32LittleEndianStringEncoding;
    return encoding_of(encoding)->foundation;
}

// ---- Making strings

CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes, CFIndex length,
                                    CFStringEncoding encoding, Boolean isExternal) {
    return (CFStringRef)[[NSString alloc] initWithBytes:bytes
                                                 length:length
                                               encoding:form_of(encoding, isExternal)];
}

CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes,
                                          CFIndex length, CFStringEncoding encoding,
                                          Boolean isExternal, CFAllocatorRef deallocator) {
    CFStringRef string = CFStringCreateWithBytes(allocator, bytes, length, encoding, isExternal);
    if (string)
        free_with(deallocator, bytes);
    return string;
}

CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text,
                                            CFStringEncoding encoding, CFAllocatorRef deallocator) {
    return CFStringCreateWithBytesNoCopy(allocator, (const UInt8 *)text, strlen(text), encoding,
                                         false, deallocator);
}

CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text,
                                      CFStringEncoding encoding) {
    return CFStringCreateWithBytes(allocator, (const UInt8 *)text, strlen(text), encoding, false);
}

CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator, const UniChar *characters,
                                         CFIndex length) {
    return (CFStringRef)[[NSString alloc] initWithCharacters:characters length:length];
}

CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string,
                                        CFRange range) {
    @autoreleasepool {
        return (CFStringRef)[[(NSString *)string substringWithRange:range_of(range)] copy];
    }
}

CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef allocator, CFTypeRef options,
                                                 CFStringRef format, va_list arguments) {
    @autoreleasepool {
        return (CFStringRef)[[NSString alloc] initWithFormat:(NSString *)format
                                                   arguments:arguments];
    }
}

CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFTypeRef options,
                                     CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    CFStringRef string =
        CFStringCreateWithFormatAndArguments(allocator, options, format, arguments);
    va_end(arguments);
    return string;
}

CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string) {
    return (CFStringRef)[(id)string copy];
}

CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex capacity) {
    return (CFMutableStringRef)[NSMutableString new];
}

CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                             CFStringRef string) {
    return (CFMutableStringRef)[(id)string mutableCopy];
}

CFLocaleRef CFLocaleCopyCurrent(void) {
    @autoreleasepool {
        return (CFLocaleRef)[[NSLocale currentLocale] retain];
    }
}

// ---- Reading them

CFIndex CFStringGetLength(CFStringRef string) {
    return [(NSString *)string length];
}

UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index) {
    return [(NSString *)string characterAtIndex:index];
}

void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer) {
    [(NSString *)string getCharacters:buffer range:range_of(range)];
}

CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding,
                         UInt8 lossByte, Boolean isExternal, UInt8 *buffer, CFIndex size,
                         CFIndex *used) {
    NSRange rest = range_of(range);
    NSUInteger total = 0, room = buffer ? size : NSUIntegerMax;
    for (;;) {
        NSUInteger added = 0;
        [(NSString *)string getBytes:buffer ? buffer + total : NULL
                           maxLength:room - total
                          usedLength:&added
                            encoding:form_of(encoding, isExternal && total == 0)
                             options:isExternal && total == 0
                                         ? NSStringEncodingConversionExternalRepresentation
                                         : 0
                               range:rest
                      remainingRange:&rest];
        total += added;
        // With room left in an encoding of single bytes, it stopped at a character that it lacks.
        if (!rest.length || !lossByte || total == room || encoding_of(encoding)->most_bytes != 1)
            break;
        if (buffer)
            buffer[total] = lossByte;
        total++;
        rest = NSMakeRange(rest.location + 1, rest.length - 1);
    }
    if (used)
        *used = total;
    return range.length - rest.length;
}

Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size,
                           CFStringEncoding encoding) {
    if (size < 1)
        return false;
    CFIndex length = CFStringGetLength(string), used;
    bool fits = CFStringGetBytes(string, CFRangeMake(0, length), encoding, 0, false,
                                 (UInt8 *)buffer, size - 1, &used) == length;
    buffer[fits ? used : 0] = 0;
    return fits;
}

const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding) {
    if (encoding != kCFStringEncodingUTF8 && encoding_of(encoding)->most_bytes != 1)
        return NULL;
    const char *text = [(NSString *)string UTF8String];
    return text && strlen(text) == [(NSString *)string length] ? text : NULL;
}

const UniChar *CFStringGetCharactersPtr(CFStringRef string) {
    return NULL;
}

void CFStringInitInlineBuffer(CFStringRef string, CFStringInlineBuffer *buffer, CFRange range) {
    *buffer = (CFStringInlineBuffer){string, range};
}

UniChar CFStringGetCharacterFromInlineBuffer(CFStringInlineBuffer *buffer, CFIndex index) {
    if (index < 0 || index >= buffer->rangeToBuffer.length)
        return 0;
    return CFStringGetCharacterAtIndex(buffer->theString, buffer->rangeToBuffer.location + index);
}

SInt32 CFStringGetIntValue(CFStringRef string) {
    return [(NSString *)string intValue];
}

double CFStringGetDoubleValue(CFStringRef string) {
    return [(NSString *)string doubleValue];
}

// The other flags have the same values in both.
static NSStringCompareOptions options_of(CFStringCompareFlags flags) {
    return flags & kCFCompareNonliteral ? flags & ~kCFCompareNonliteral : flags | NSLiteralSearch;
}

CFComparisonResult CFStringCompare(CFStringRef a, CFStringRef b, CFStringCompareFlags options) {
    return (CFComparisonResult)[(NSString *)a compare:(NSString *)b options:options_of(options)];
}

CFRange CFStringFind(CFStringRef string, CFStringRef part, CFStringCompareFlags options) {
    NSRange found = [(NSString *)string rangeOfString:(NSString *)part options:options_of(options)];
    return found.length ? CFRangeMake(found.location, found.length) : CFRangeMake(kCFNotFound, 0);
}

Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix) {
    return [(NSString *)string hasPrefix:(NSString *)prefix];
}

Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix) {
    return [(NSString *)string hasSuffix:(NSString *)suffix];
}

// ---- Changing them

void CFStringAppend(CFMutableStringRef string, CFStringRef more) {
    [(NSMutableString *)string appendString:(NSString *)more];
}

static void append_and_release(CFMutableStringRef string, CFStringRef more) {
    if (!more)
        return;
    CFStringAppend(string, more);
    CFRelease(more);
}

void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *characters,
                              CFIndex length) {
    append_and_release(string, CFStringCreateWithCharacters(NULL, characters, length));
}

void CFStringAppendCString(CFMutableStringRef string, const char *text, CFStringEncoding encoding) {
    append_and_release(string, CFStringCreateWithCString(NULL, text, encoding));
}

void CFStringAppendFormat(CFMutableStringRef string, CFTypeRef options, CFStringRef format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_and_release(string,
                       CFStringCreateWithFormatAndArguments(NULL, options, format, arguments));
    va_end(arguments);
}

void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef replacement) {
    [(NSMutableString *)string replaceCharactersInRange:range_of(range)
                                             withString:(NSString *)replacement];
}

void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef part) {
    CFStringReplace(string, CFRangeMake(index, 0), part);
}

void CFStringDelete(CFMutableStringRef string, CFRange range) {
    CFStringReplace(string, range, CFSTR(""));
}

static void transform(CFMutableStringRef string, NS_NOESCAPE NSString * (^change)(NSString *)) {
    @autoreleasepool {
        [(NSMutableString *)string setString:change([[(id)string copy] autorelease])];
    }
}

void CFStringTrimWhitespace(CFMutableStringRef string) {
    transform(string, ^(NSString *text) {
        return [text
            stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceAndNewlineCharacterSet]];
    });
}

void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale) {
    transform(string, ^(NSString *text) {
        return [text lowercaseStringWithLocale:(NSLocale *)locale];
    });
}

void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale) {
    transform(string, ^(NSString *text) {
        return [text uppercaseStringWithLocale:(NSLocale *)locale];
    });
}
