// The keys of an Info.plist that code reads through NSBundle. There is no CFBundleRef.
#ifndef QUINCE_COREFOUNDATION_CFBUNDLE_H
#define QUINCE_COREFOUNDATION_CFBUNDLE_H

#include <CoreFoundation/CFString.h>

CF_EXPORT const CFStringRef kCFBundleExecutableKey, kCFBundleIdentifierKey, kCFBundleNameKey,
    kCFBundleVersionKey;

#endif
