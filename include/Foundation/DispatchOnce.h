// dispatch_once, and nothing else of libdispatch.
#ifndef QUINCE_FOUNDATION_DISPATCHONCE_H
#define QUINCE_FOUNDATION_DISPATCHONCE_H

#include <Foundation/NSObjCRuntime.h>

// It must start as zero, as a static variable does.
typedef intptr_t dispatch_once_t;
typedef void (^dispatch_block_t)(void);

// The first caller runs the code, and the others wait until it has. If it throws, the next caller
// runs it again. A call from within the code aborts.
FOUNDATION_EXPORT void dispatch_once(dispatch_once_t *once, NS_NOESCAPE dispatch_block_t block);
FOUNDATION_EXPORT void dispatch_once_f(dispatch_once_t *once, void *context,
                                       void (*function)(void *context));

#endif
