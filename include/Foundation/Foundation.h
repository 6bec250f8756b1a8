// The few Foundation names that short Objective-C programs use. This is no full Foundation:
// docs/foundation.md lists all that it holds.
#ifndef QUINCE_FOUNDATION_H
#define QUINCE_FOUNDATION_H

// Programs expect these to come along.
#include <Block.h>
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <Foundation/DispatchOnce.h>
#include <Foundation/NSException.h>
#include <Foundation/NSObjCRuntime.h>
#include <Foundation/NSObject.h>
#include <Foundation/NSRange.h>
#include <Foundation/NSString.h>

#endif
