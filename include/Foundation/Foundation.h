// All of Foundation. Most of its headers are GNUstep Base's, which the build puts beside this one:
// docs/foundation.md says which are ours, and why.
#ifndef QUINCE_FOUNDATION_H
#define QUINCE_FOUNDATION_H

#if __has_include(<CoreFoundation/CoreFoundation.h>)
#include <CoreFoundation/CoreFoundation.h>
#endif
#include <Foundation/DispatchOnce.h>
#include <Foundation/NSObjCRuntime.h>

// GNUstep's headers should give no warning in a build that names this folder with -I.
#pragma clang system_header

#ifdef __OBJC__
#import <GNUstepBase/Foundation/Foundation.h>
#if !defined(GNUSTEP_BASE_INTERNAL) && __has_include(<quince/foundation_extras.h>)
#include <quince/foundation_extras.h>
#endif
#endif

#endif
