// Shows what the runtime has done to a class so far. Apple's runtime has nothing like it.
#ifndef QUINCE_INTROSPECT_H
#define QUINCE_INTROSPECT_H

#include <objc/objc.h>

enum {
    // It is laid out, linked to its superclass and given its categories.
    QUINCE_CLASS_REALIZED = 1 << 0,
    // It has an rwe: the record that holds lists changed by a category or at run time.
    QUINCE_CLASS_EXTENDED = 1 << 1,
    // Its +initialize has finished.
    QUINCE_CLASS_INITIALIZED = 1 << 2,
};

// A mask of the above for a class or a metaclass, and 0 for Nil. Asking changes nothing.
OBJC_EXPORT unsigned quince_classState(Class cls);

#endif
