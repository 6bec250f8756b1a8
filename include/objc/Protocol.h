// The class of protocol objects. Ask about them with the protocol_ functions.
#ifndef _OBJC_PROTOCOL_H_
#define _OBJC_PROTOCOL_H_

#include <objc/NSObject.h>
#include <objc/runtime.h>

#ifdef __OBJC__
OBJC_VISIBLE @interface Protocol : NSObject
@end
#endif

#endif
