// What a debugger's `po` calls.
#include "runtime/debug/zombie.h"

#include <stdio.h>

EXPORT const char *_NSPrintForDebugger(id object);

// Nil if the object has no such method.
static id ask(id object, const char *name) {
    SEL sel = sel_registerName(name);
    return class_respondsToSelector(object_getClass(object), sel) ? SEND(id, object, sel) : nil;
}

// The text lasts until the next call. Without Foundation there are no strings, so NSObject's own
// description is nil.
const char *_NSPrintForDebugger(id object) {
    static char *text;
    if (!object)
        return "nil";
    free(text);
    void *pool = objc_autoreleasePoolPush();
    const char *name = object_getClassName(object);
    bool is_zombie = strncmp(name, ZOMBIE_PREFIX, strlen(ZOMBIE_PREFIX)) == 0;
    id description = is_zombie ? nil : ask(object, "debugDescription");
    const char *characters = (const char *)ask(description, "UTF8String");
    if (characters)
        text = strdup(characters);
    else if (object_isClass(object))
        text = strdup(name);
    else if (asprintf(&text, "<%s: %p>", name, (void *)object) < 0)
        text = NULL;
    objc_autoreleasePoolPop(pool);
    return text;
}
