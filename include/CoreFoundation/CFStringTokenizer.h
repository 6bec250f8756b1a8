// Splitting a string into words, sentences or paragraphs.
#ifndef QUINCE_COREFOUNDATION_CFSTRINGTOKENIZER_H
#define QUINCE_COREFOUNDATION_CFSTRINGTOKENIZER_H

#include <CoreFoundation/CFString.h>

CF_IMPLICIT_BRIDGING_ENABLED

typedef struct CF_BRIDGED_TYPE(id) __CFStringTokenizer *CFStringTokenizerRef;

enum {
    kCFStringTokenizerUnitWord = 0,
    kCFStringTokenizerUnitSentence = 1,
    kCFStringTokenizerUnitParagraph = 2,
};

typedef CFOptionFlags CFStringTokenizerTokenType;
enum { kCFStringTokenizerTokenNone = 0, kCFStringTokenizerTokenNormal = 1 };

// The rules are Unicode's, whatever the locale.
CF_EXPORT CFStringTokenizerRef CFStringTokenizerCreate(CFAllocatorRef allocator, CFStringRef string,
                                                       CFRange range, CFOptionFlags unit,
                                                       CFLocaleRef locale);
CF_EXPORT void CFStringTokenizerSetString(CFStringTokenizerRef tokenizer, CFStringRef string,
                                          CFRange range);
CF_EXPORT CFStringTokenizerTokenType
CFStringTokenizerAdvanceToNextToken(CFStringTokenizerRef tokenizer);
// Its location is kCFNotFound before the first token and after the last.
CF_EXPORT CFRange CFStringTokenizerGetCurrentTokenRange(CFStringTokenizerRef tokenizer);

CF_IMPLICIT_BRIDGING_DISABLED

#endif
