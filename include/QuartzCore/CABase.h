// Of QuartzCore, Quince has only the clock, for which code that draws nothing imports it.
#ifndef QUINCE_QUARTZCORE_CABASE_H
#define QUINCE_QUARTZCORE_CABASE_H

#include <CoreFoundation/CFDate.h>
#include <CoreGraphics/CGGeometry.h>
#include <mach/mach_time.h>

CF_INLINE CFTimeInterval CACurrentMediaTime(void) {
    return (CFTimeInterval)mach_absolute_time() / 1e9;
}

#endif
