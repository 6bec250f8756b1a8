// What the cases written in Objective-C share.
#pragma once

#include "harness.h"

#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/objc-internal.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <quince/introspect.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
#define DECLARE_CLASS(name, super) @interface name : super @end
#define EMPTY_CLASS(name, super) DECLARE_CLASS(name, super) @implementation name @end

// Method definitions.
#define ANSWER(selector, text) - (const char *)selector { return text; }
#define CLASS_ANSWER(selector, text) + (const char *)selector { return text; }
#define NOTE_LOAD(text) + (void)load { note(text); }
// clang-format on

#define NOTE_CONSTRUCTOR(text)                                        \
    __attribute__((constructor)) static void note_constructor(void) { \
        note(text);                                                   \
    }

// A class by its symbol. A message or a look-up by name would realize it.
#define UNTOUCHED(name)                                              \
    ({                                                               \
        extern char symbol_of_##name __asm__("OBJC_CLASS_$_" #name); \
        (__bridge Class)(void *) & symbol_of_##name;                 \
    })

#define META(cls) object_getClass((id)(cls))
#define IS_REALIZED(cls) ((quince_classState(cls) & QUINCE_CLASS_REALIZED) != 0)
#define IS_EXTENDED(cls) ((quince_classState(cls) & QUINCE_CLASS_EXTENDED) != 0)
#define IS_INITIALIZED(cls) ((quince_classState(cls) & QUINCE_CLASS_INITIALIZED) != 0)

// Messages that any class of a test may implement.
@interface NSObject (TestMessages)
- (const char *)who;
+ (const char *)who;
- (const char *)other;
+ (const char *)other;
- (const char *)extra;
+ (const char *)extra;
@end

// An IMP for those messages.
#define ANSWERING(text)                          \
    imp_implementationWithBlock(^(id receiver) { \
        return (const char *)(text);             \
    })
#define ANSWER_TYPES "r*16@0:8"

static inline const char *call_answer(IMP imp, id receiver) {
    return ((const char *(*)(id, SEL))imp)(receiver, NULL);
}

// Notes the answer of each definition of a selector in a class, in class_copyMethodList's order.
static inline void note_definitions(Class cls, SEL selector) {
    Method *methods = class_copyMethodList(cls, NULL);
    for (Method *method = methods; method && *method; method++)
        if (method_getName(*method) == selector)
            note("%s", call_answer(method_getImplementation(*method), nil));
    free(methods);
}

static inline Class make_class(Class superclass, const char *name) {
    Class cls = objc_allocateClassPair(superclass, name, 0);
    CHECK(cls);
    objc_registerClassPair(cls);
    return cls;
}

// Whether a copied list of pointers holds `wanted`. It frees the list.
static inline bool list_holds(void *copied, const void *wanted) {
    bool found = false;
    for (void **entry = (void **)copied; entry && *entry; entry++)
        found |= *entry == wanted;
    free(copied);
    return found;
}

// Checks and frees a copied text.
#define CHECK_COPIED_TEXT(found, wanted)                        \
    do {                                                        \
        char *copied = (found);                                 \
        check_text(__FILE__, __LINE__, #found, copied, wanted); \
        free(copied);                                           \
    } while (0)

// Notes its name when it is deallocated. Its copy is called "copy-of-<name>".
@interface Tracked : NSObject
@property(readonly, nonatomic) const char *name;
+ (instancetype)newNamed:(const char *)name;
@end

#if !__has_feature(objc_arc)
static inline void *run_thread_body(void *body) {
    ((void (^)(void))body)();
    [(id)body release];
    return NULL;
}

static inline pthread_t start_thread(void (^body)(void)) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, run_thread_body, [body copy]) == 0);
    return thread;
}

static inline void join_thread(pthread_t thread) {
    CHECK(pthread_join(thread, NULL) == 0);
}

// Runs `body` on several threads at once, and waits for them.
static inline void on_threads(int count, void (^body)(int index)) {
    pthread_t threads[32];
    CHECK(count <= 32);
    for (int i = 0; i < count; i++)
        threads[i] = start_thread(^{
            body(i);
        });
    for (int i = 0; i < count; i++)
        join_thread(threads[i]);
}
#endif
