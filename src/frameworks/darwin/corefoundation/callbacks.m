#include "callbacks.h"

static const void *retain(CFAllocatorRef allocator, const void *value) {
    return CFRetain(value);
}

static const void *copy(CFAllocatorRef allocator, const void *value) {
    return [(id)value copy];
}

static void release(CFAllocatorRef allocator, const void *value) {
    CFRelease(value);
}

#define FOR_VALUES(take) 0, take, release, CFCopyDescription, CFEqual

const CFArrayCallBacks kCFTypeArrayCallBacks = {FOR_VALUES(retain)};
const CFDictionaryValueCallBacks kCFTypeDictionaryValueCallBacks = {FOR_VALUES(retain)};
const CFDictionaryKeyCallBacks kCFTypeDictionaryKeyCallBacks = {FOR_VALUES(retain), CFHash};
const CFDictionaryKeyCallBacks kCFCopyStringDictionaryKeyCallBacks = {FOR_VALUES(copy), CFHash};
const CFSetCallBacks kCFTypeSetCallBacks = {FOR_VALUES(retain), CFHash};
const CFSetCallBacks kCFCopyStringSetCallBacks = {FOR_VALUES(copy), CFHash};
