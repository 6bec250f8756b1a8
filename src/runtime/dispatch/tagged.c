#include "runtime/dispatch/tagged.h"

#include <sys/random.h>

enum { ENTRIES_PER_BASIC_TAG = 256, FIRST_EXTENDED_ENTRY = 7 * ENTRIES_PER_BASIC_TAG };

Class tagged_classes[TAG_COUNT];
uintptr_t objc_debug_taggedpointer_mask = _OBJC_TAG_MASK;
uintptr_t objc_debug_taggedpointer_obfuscator;

static bool any_is_registered;

// It keeps code from depending on a payload's bits. If the kernel has no entropy yet, it stays 0.
void tagged_start(void) {
    uintptr_t random = 0;
    if (!option_on(DISABLE_TAG_OBFUSCATION) && getrandom(&random, sizeof random, GRND_NONBLOCK) > 0)
        objc_debug_taggedpointer_obfuscator = random & (((uintptr_t)1 << TAG_SHIFT) - 1);
}

static Class *first_entry(objc_tag_index_t tag) {
    if (tag <= OBJC_TAG_Last60BitPayload)
        return &tagged_classes[tag * ENTRIES_PER_BASIC_TAG];
    if (tag >= OBJC_TAG_First52BitPayload && tag <= OBJC_TAG_Last52BitPayload)
        return &tagged_classes[FIRST_EXTENDED_ENTRY + tag - OBJC_TAG_First52BitPayload];
    return NULL;
}

void _objc_registerTaggedPointerClass(objc_tag_index_t tag, Class cls) {
    Class *entries = first_entry(tag);
    if (!entries)
        fatal("tag index %u is invalid", (unsigned)tag);
    HOLD_RUNTIME_LOCK();
    if (cls && *entries && *entries != cls)
        fatal("tag index %u used for two different classes (was %p %s, now %p %s)", (unsigned)tag,
              (void *)*entries, class_name(*entries), (void *)cls, class_name(cls));
    for (int i = 0; i < (tag <= OBJC_TAG_Last60BitPayload ? ENTRIES_PER_BASIC_TAG : 1); i++)
        STORE_RELEASE(entries[i], cls);
    any_is_registered = true;
}

Class _objc_getClassForTag(objc_tag_index_t tag) {
    Class *entries = first_entry(tag);
    return entries ? LOAD_ACQUIRE(*entries) : Nil;
}

void tagged_forget_class(Class cls) {
    ASSERT_RUNTIME_LOCKED();
    for (int i = 0; any_is_registered && i < TAG_COUNT; i++)
        if (tagged_classes[i] == cls)
            STORE_RELEASE(tagged_classes[i], Nil);
}
