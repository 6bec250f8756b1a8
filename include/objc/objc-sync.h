// The locks behind @synchronized. Each is recursive and belongs to an address: the object is
// neither read nor retained. nil locks nothing.
#ifndef __OBJC_SYNC_H_
#define __OBJC_SYNC_H_

#include <objc/objc.h>

enum { OBJC_SYNC_SUCCESS = 0, OBJC_SYNC_NOT_OWNING_THREAD_ERROR = -1 };

// Waits for the lock. Returns OBJC_SYNC_SUCCESS.
OBJC_EXPORT int objc_sync_enter(id obj);

// Undoes one objc_sync_enter, or returns OBJC_SYNC_NOT_OWNING_THREAD_ERROR.
OBJC_EXPORT int objc_sync_exit(id obj);

#endif
