// GNUstep's header, with Apple's names for the fields of NSDecimal that mean the same. _length is 0
// for zero and for what is not a number, which is also negative. There is no _mantissa.
#ifndef QUINCE_FOUNDATION_NSDECIMAL_H
#define QUINCE_FOUNDATION_NSDECIMAL_H

#ifdef GNUSTEP_BASE_INTERNAL
#import <GNUstepBase/Foundation/NSDecimal.h>
#else
#import <Foundation/NSObject.h>
#define exponent _exponent
#define isNegative _isNegative
#define length _length
#import <GNUstepBase/Foundation/NSDecimal.h>
#undef exponent
#undef isNegative
#undef length
#endif

#endif
