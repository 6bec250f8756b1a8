// What a for-in loop calls when its collection changes under it.
#include "runtime/support/log.h"

static void (*mutation_handler)(id);

void objc_setEnumerationMutationHandler(void (*handler)(id)) {
    STORE_RELEASE(mutation_handler, handler);
}

void objc_enumerationMutation(id collection) {
    void (*handler)(id) = LOAD_ACQUIRE(mutation_handler);
    if (!handler)
        fatal("mutation detected during 'for(... in ...)'  enumeration of object %p.",
              (void *)collection);
    handler(collection);
}
