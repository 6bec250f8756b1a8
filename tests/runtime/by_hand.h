// Metadata laid out in C, as another compiler would emit it.
#pragma once

#include "abi/metadata.h"
#include "harness.h"

#include <objc/objc-internal.h>

extern struct compiled_class OBJC_CLASS_$_NSObject, OBJC_METACLASS_$_NSObject;
#define ROOT ((Class)&OBJC_CLASS_$_NSObject)
#define ROOT_META ((Class)&OBJC_METACLASS_$_NSObject)

struct pair {
    struct compiled_class cls;
    void *swift_fields[8];
    struct compiled_class meta;
    struct class_ro ro;
    _objc_swiftMetadataInitializer initializer;
    struct class_ro meta_ro;
};

#define CLASS_OF(pair) ((Class) & (pair).cls)

// The initializer of a `struct pair` called `self`. The rest are fields of its class_ro.
#define PAIR_UNDER(self, super, super_meta, class_name, bits, ...)                           \
    .cls = {(Class) & (self).meta, super, &_objc_empty_cache, NULL,                          \
            (uintptr_t) & (self).ro + (bits)},                                               \
    .meta = {ROOT_META, super_meta, &_objc_empty_cache, NULL, (uintptr_t) & (self).meta_ro}, \
    .ro = {.instance_start = 8, .instance_size = 8, .name = (class_name), __VA_ARGS__},      \
    .meta_ro = {.flags = RO_META, .instance_start = 40, .instance_size = 40, .name = (class_name)}
#define PAIR(self, ...) PAIR_UNDER(self, ROOT, ROOT_META, __VA_ARGS__)

// Puts an address in one of the image's lists.
#define LIST_IN(list, variable) \
    __attribute__((used, section(#list))) static void *list##_##variable = &(variable)

// A list of methods that each answer with a text.
#define METHOD(name, function) \
    { (SEL)(name), "*@:", (IMP)(function) }
#define METHOD_LIST(variable, count, ...) \
    static struct method_list variable = {{sizeof(struct objc_method), count}, {__VA_ARGS__}}
#define ANSWER_FUNCTION(name)                    \
    static const char *name(id self, SEL _cmd) { \
        return #name;                            \
    }

static inline const char *ask(void *receiver, const char *selector) {
    return ((const char *(*)(void *, SEL))objc_msgSend)(receiver, sel_registerName(selector));
}
