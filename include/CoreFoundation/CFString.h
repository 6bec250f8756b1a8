// Strings.
#ifndef QUINCE_COREFOUNDATION_CFSTRING_H
#define QUINCE_COREFOUNDATION_CFSTRING_H

#include <CoreFoundation/CFData.h>

CF_IMPLICIT_BRIDGING_ENABLED

#if defined(__OBJC__) && !defined(__CONSTANT_CFSTRINGS__) && __has_feature(objc_arc)
#define CFSTR(text) ((__bridge CFStringRef) @"" text)
#elif defined(__OBJC__) && !defined(__CONSTANT_CFSTRINGS__)
#define CFSTR(text) ((CFStringRef) @"" text)
#else
#define CFSTR(text) ((CFStringRef)__builtin___CFStringMakeConstantString("" text ""))
#endif

typedef const struct CF_BRIDGED_TYPE(NSLocale) __CFLocale *CFLocaleRef;
CF_EXPORT CFLocaleRef CFLocaleCopyCurrent(void);

typedef UInt32 CFStringEncoding;
typedef CF_ENUM(CFStringEncoding, CFStringBuiltInEncodings) {
    kCFStringEncodingMacRoman = 0,
    kCFStringEncodingWindowsLatin1 = 0x0500,
    kCFStringEncodingISOLatin1 = 0x0201,
    kCFStringEncodingNextStepLatin = 0x0B01,
    kCFStringEncodingASCII = 0x0600,
    kCFStringEncodingUnicode = 0x0100,
    kCFStringEncodingUTF8 = 0x08000100,
    kCFStringEncodingNonLossyASCII = 0x0BFF,
    kCFStringEncodingUTF16 = 0x0100,
    kCFStringEncodingUTF16BE = 0x10000100,
    kCFStringEncodingUTF16LE = 0x14000100,
    kCFStringEncodingUTF32 = 0x0c000100,
    kCFStringEncodingUTF32BE = 0x18000100,
    kCFStringEncodingUTF32LE = 0x1c000100,
};
typedef CF_ENUM(CFIndex, CFStringEncodings) {
    kCFStringEncodingMacCyrillic = 0x0007,
    kCFStringEncodingISOLatin2 = 0x0202,
    kCFStringEncodingISOLatin3 = 0x0203,
    kCFStringEncodingISOLatin4 = 0x0204,
    kCFStringEncodingISOLatinCyrillic = 0x0205,
    kCFStringEncodingISOLatinArabic = 0x0206,
    kCFStringEncodingISOLatinGreek = 0x0207,
    kCFStringEncodingISOLatinHebrew = 0x0208,
    kCFStringEncodingISOLatin5 = 0x0209,
    kCFStringEncodingISOLatin6 = 0x020a,
    kCFStringEncodingISOLatinThai = 0x020b,
    kCFStringEncodingISOLatin7 = 0x020d,
    kCFStringEncodingISOLatin8 = 0x020e,
    kCFStringEncodingISOLatin9 = 0x020f,
    kCFStringEncodingISOLatin10 = 0x0210,
    kCFStringEncodingDOSLatinUS = 0x0400,
    kCFStringEncodingDOSLatin1 = 0x0410,
    kCFStringEncodingDOSRussian = 0x041b,
    kCFStringEncodingDOSThai = 0x041d,
    kCFStringEncodingDOSJapanese = 0x0420,
    kCFStringEncodingDOSChineseSimplif = 0x0421,
    kCFStringEncodingDOSKorean = 0x0422,
    kCFStringEncodingDOSChineseTrad = 0x0423,
    kCFStringEncodingWindowsLatin2 = 0x0501,
    kCFStringEncodingWindowsCyrillic = 0x0502,
    kCFStringEncodingWindowsGreek = 0x0503,
    kCFStringEncodingWindowsLatin5 = 0x0504,
    kCFStringEncodingWindowsHebrew = 0x0505,
    kCFStringEncodingWindowsArabic = 0x0506,
    kCFStringEncodingWindowsBalticRim = 0x0507,
    kCFStringEncodingWindowsVietnamese = 0x0508,
    kCFStringEncodingGBK_95 = 0x0631,
    kCFStringEncodingGB_18030_2000 = 0x0632,
    kCFStringEncodingISO_2022_JP = 0x0820,
    kCFStringEncodingISO_2022_KR = 0x0840,
    kCFStringEncodingEUC_JP = 0x0920,
    kCFStringEncodingEUC_CN = 0x0930,
    kCFStringEncodingEUC_KR = 0x0940,
    kCFStringEncodingShiftJIS = 0x0a01,
    kCFStringEncodingKOI8_R = 0x0a02,
    kCFStringEncodingBig5 = 0x0a03,
    kCFStringEncodingHZ_GB_2312 = 0x0a05,
    kCFStringEncodingKOI8_U = 0x0a08,
    kCFStringEncodingUTF7_IMAP = 0x0a10,
    kCFStringEncodingUTF7 = 0x4000100,
};
#define kCFStringEncodingInvalidId (0xffffffffU)

CF_EXPORT unsigned long CFStringConvertEncodingToNSStringEncoding(CFStringEncoding encoding);
CF_EXPORT CFStringEncoding CFStringConvertNSStringEncodingToEncoding(unsigned long encoding);
CF_EXPORT CFStringRef CFStringConvertEncodingToIANACharSetName(CFStringEncoding encoding);
CF_EXPORT CFStringEncoding CFStringConvertIANACharSetNameToEncoding(CFStringRef name);
// The list ends with kCFStringEncodingInvalidId. A name is IANA's.
CF_EXPORT const CFStringEncoding *CFStringGetListOfAvailableEncodings(void);
CF_EXPORT CFStringRef CFStringGetNameOfEncoding(CFStringEncoding encoding);
CF_EXPORT CFIndex CFStringGetMaximumSizeForEncoding(CFIndex length, CFStringEncoding encoding);

CF_INLINE Boolean CFStringIsSurrogateHighCharacter(UniChar unit) {
    return (unit & 0xfc00) == 0xd800;
}

CF_INLINE Boolean CFStringIsSurrogateLowCharacter(UniChar unit) {
    return (unit & 0xfc00) == 0xdc00;
}

CF_INLINE UTF32Char CFStringGetLongCharacterForSurrogatePair(UniChar high, UniChar low) {
    return 0x10000U + ((high & 0x3ffU) << 10) + (low & 0x3ffU);
}

// False if the character is one unit, which is then the first.
CF_INLINE Boolean CFStringGetSurrogatePairForLongCharacter(UTF32Char character, UniChar *units) {
    Boolean is_pair = character > 0xffff && character <= 0x10ffff;
    if (units && is_pair) {
        units[0] = (UniChar)(0xd800 + ((character - 0x10000) >> 10));
        units[1] = (UniChar)(0xdc00 + (character & 0x3ff));
    } else if (units) {
        units[0] = (UniChar)character;
    }
    return is_pair;
}

// ---- Making strings. Bytes that are not in the encoding give NULL.

CF_EXPORT CFTypeID CFStringGetTypeID(void);
CF_EXPORT CFStringRef CFStringCreateWithCString(CFAllocatorRef allocator, const char *text,
                                                CFStringEncoding encoding);
CF_EXPORT CFStringRef CFStringCreateWithCStringNoCopy(CFAllocatorRef allocator, const char *text,
                                                      CFStringEncoding encoding,
                                                      CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithBytes(CFAllocatorRef allocator, const UInt8 *bytes,
                                              CFIndex length, CFStringEncoding encoding,
                                              Boolean isExternal);
CF_EXPORT CFStringRef CFStringCreateWithBytesNoCopy(CFAllocatorRef allocator, const UInt8 *bytes,
                                                    CFIndex length, CFStringEncoding encoding,
                                                    Boolean isExternal, CFAllocatorRef deallocator);
CF_EXPORT CFStringRef CFStringCreateWithCharacters(CFAllocatorRef allocator,
                                                   const UniChar *characters, CFIndex length);
CF_EXPORT CFStringRef CFStringCreateWithSubstring(CFAllocatorRef allocator, CFStringRef string,
                                                  CFRange range);
CF_EXPORT CFStringRef CFStringCreateWithFormat(CFAllocatorRef allocator, CFTypeRef options,
                                               CFStringRef format, ...) CF_FORMAT_FUNCTION(3, 4);
CF_EXPORT CFStringRef CFStringCreateWithFormatAndArguments(CFAllocatorRef allocator,
                                                           CFTypeRef options, CFStringRef format,
                                                           va_list arguments)
    CF_FORMAT_FUNCTION(3, 0);
CF_EXPORT CFStringRef CFStringCreateCopy(CFAllocatorRef allocator, CFStringRef string);
CF_EXPORT CFMutableStringRef CFStringCreateMutable(CFAllocatorRef allocator, CFIndex capacity);
CF_EXPORT CFMutableStringRef CFStringCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity,
                                                       CFStringRef string);

// ---- Reading them

CF_EXPORT CFIndex CFStringGetLength(CFStringRef string);
CF_EXPORT UniChar CFStringGetCharacterAtIndex(CFStringRef string, CFIndex index);
CF_EXPORT void CFStringGetCharacters(CFStringRef string, CFRange range, UniChar *buffer);
CF_EXPORT Boolean CFStringGetCString(CFStringRef string, char *buffer, CFIndex size,
                                     CFStringEncoding encoding);
CF_EXPORT SInt32 CFStringGetIntValue(CFStringRef string);
CF_EXPORT double CFStringGetDoubleValue(CFStringRef string);

// Converts whole characters while they fit, and gives how many units of the string that was.
CF_EXPORT CFIndex CFStringGetBytes(CFStringRef string, CFRange range, CFStringEncoding encoding,
                                   UInt8 lossByte, Boolean isExternal, UInt8 *buffer, CFIndex size,
                                   CFIndex *used);

// These may give NULL for any string, as on a Mac. Here the first works for ASCII text, while the
// current autorelease pool lasts, and the second never does.
CF_EXPORT const char *CFStringGetCStringPtr(CFStringRef string, CFStringEncoding encoding);
CF_EXPORT const UniChar *CFStringGetCharactersPtr(CFStringRef string);

typedef struct {
    CFStringRef theString;
    CFRange rangeToBuffer;
} CFStringInlineBuffer;
CF_EXPORT void CFStringInitInlineBuffer(CFStringRef string, CFStringInlineBuffer *buffer,
                                        CFRange range);
CF_EXPORT UniChar CFStringGetCharacterFromInlineBuffer(CFStringInlineBuffer *buffer, CFIndex index);

typedef CF_OPTIONS(CFOptionFlags, CFStringCompareFlags) {
    kCFCompareCaseInsensitive = 1,
    kCFCompareBackwards = 4,
    kCFCompareAnchored = 8,
    kCFCompareNonliteral = 16,
    kCFCompareNumerically = 64,
};
CF_EXPORT CFComparisonResult CFStringCompare(CFStringRef a, CFStringRef b,
                                             CFStringCompareFlags options);
CF_EXPORT CFRange CFStringFind(CFStringRef string, CFStringRef part, CFStringCompareFlags options);
CF_EXPORT Boolean CFStringHasPrefix(CFStringRef string, CFStringRef prefix);
CF_EXPORT Boolean CFStringHasSuffix(CFStringRef string, CFStringRef suffix);

// ---- Changing them

CF_EXPORT void CFStringAppend(CFMutableStringRef string, CFStringRef more);
CF_EXPORT void CFStringAppendCharacters(CFMutableStringRef string, const UniChar *characters,
                                        CFIndex length);
CF_EXPORT void CFStringAppendCString(CFMutableStringRef string, const char *text,
                                     CFStringEncoding encoding);
CF_EXPORT void CFStringAppendFormat(CFMutableStringRef string, CFTypeRef options,
                                    CFStringRef format, ...) CF_FORMAT_FUNCTION(3, 4);
CF_EXPORT void CFStringInsert(CFMutableStringRef string, CFIndex index, CFStringRef part);
CF_EXPORT void CFStringDelete(CFMutableStringRef string, CFRange range);
CF_EXPORT void CFStringReplace(CFMutableStringRef string, CFRange range, CFStringRef replacement);
CF_EXPORT void CFStringTrimWhitespace(CFMutableStringRef string);
CF_EXPORT void CFStringLowercase(CFMutableStringRef string, CFLocaleRef locale);
CF_EXPORT void CFStringUppercase(CFMutableStringRef string, CFLocaleRef locale);

CF_IMPLICIT_BRIDGING_DISABLED

#endif
