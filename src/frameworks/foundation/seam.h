// What the files of this folder share.
#pragma once

#import <Foundation/Foundation.h>
#include <objc/objc-internal.h>

// A category here replaces a method of GNUstep's or of the runtime's on purpose, and a class
// implements only the part of GNUstep's interface that Apple's has too.
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
#pragma clang diagnostic ignored "-Wincomplete-implementation"
// The parameters are Apple's or GNUstep's, and so are the formats that are passed on.
#pragma clang diagnostic ignored "-Wunused-parameter"
#pragma clang diagnostic ignored "-Wformat-nonliteral"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

OBJC_NORETURN void raise_formatted(NSExceptionName name, NSString *format, ...)
    NS_FORMAT_FUNCTION(2, 3);
OBJC_NORETURN void raise_unrecognized(id receiver, SEL selector);

// Each raises NSMallocException where it would return NULL.
void *allocate_zeroed(size_t size);
void *require_memory(void *memory);

// For __attribute__((cleanup)), which also runs when an exception passes.
static inline void release_variable(id *variable) {
    [*variable release];
}

// Where an object keeps a variable that GNUstep does not expose.
void *variable_of(id object, const char *name);

// Whether `cls` is `ancestor` or below it. No message is sent.
bool descends_from(Class cls, Class ancestor);

// The method that `cls` had before a category of this folder replaced it.
IMP replaced_method(Class cls, SEL selector);

// In a category's method, the method that it replaces, as a function of these types.
#define REPLACED(cls, result, ...)                      \
    ({                                                  \
        static _Atomic(IMP) found;                      \
        if (!found)                                     \
            found = replaced_method(cls, _cmd);         \
        (result(*)(id, SEL, ##__VA_ARGS__))(IMP) found; \
    })

// A class by its symbol. A message would send +initialize, and a look-up would name every class.
#define CLASS_SYMBOL(kind, name)                                                \
    ({                                                                          \
        extern struct objc_class kind##name __asm__("OBJC_" #kind "_$_" #name); \
        (Class) & kind##name;                                                   \
    })
#define CLASS(name) CLASS_SYMBOL(CLASS, name)
#define METACLASS(name) CLASS_SYMBOL(METACLASS, name)

// For an object that is not on the heap, or that lasts as long as the process.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): these are methods.
#define NEVER_FREED                                      \
    - (instancetype)retain { return self; }              \
    - (oneway void)release {}                            \
    - (instancetype)autorelease { return self; }         \
    - (NSUInteger)retainCount { return NSUIntegerMax; }  \
    - (BOOL)allowsWeakReference { return YES; }          \
    - (BOOL)retainWeakReference { return YES; }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
