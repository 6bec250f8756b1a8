// The basic types of Objective-C, and selectors.
#ifndef _OBJC_OBJC_H_
#define _OBJC_OBJC_H_

#include <objc/objc-api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h> // As on a Mac.

typedef struct objc_class *Class;

// Read the class with object_getClass: `isa` may hold other bits, and a tagged pointer has none.
struct objc_object {
    Class isa;
};
typedef struct objc_object *id;

// A method name. Equal names have equal selectors, so compare them with ==.
typedef struct objc_selector *SEL;

// The function behind a method. It takes the receiver, the selector and then the method's
// arguments. Cast it to that exact type before calling it.
#if OBJC_OLD_DISPATCH_PROTOTYPES
typedef id (*IMP)(id, SEL, ...);
#else
typedef void (*IMP)(void);
#endif

// clang's choice for Linux on both architectures, and Apple's for Intel Macs.
typedef signed char BOOL;
#define OBJC_BOOL_IS_BOOL 0
#define OBJC_BOOL_IS_CHAR 1
#define OBJC_BOOL_DEFINED

#if __has_feature(objc_bool) && defined(__OBJC__)
#define YES __objc_yes
#define NO __objc_no
#else
#define YES ((BOOL)1)
#define NO ((BOOL)0)
#endif

#if defined(__cplusplus) && __cplusplus >= 201103L
#define OBJC_NULL_POINTER nullptr
#else
#define OBJC_NULL_POINTER NULL
#endif
#ifndef nil
#define nil OBJC_NULL_POINTER
#endif
#ifndef Nil
#define Nil OBJC_NULL_POINTER
#endif

// The compiler defines this only for Objective-C. <quince/predefined.h> has the other qualifiers.
#ifndef __autoreleasing
#define __autoreleasing
#endif

// The text of a selector, valid for the life of the process. NULL gives "<null selector>".
OBJC_EXPORT const char *sel_getName(SEL sel);

// The selector for a name, made from a copy of the text if it is new. The two are the same.
OBJC_EXPORT SEL sel_registerName(const char *name);
OBJC_EXPORT SEL sel_getUid(const char *name);

// Whether `sel` is a registered selector, and not merely a pointer to the same text.
OBJC_EXPORT BOOL sel_isMapped(SEL sel);

// The name of an object's class, or "nil".
OBJC_EXPORT const char *object_getClassName(id obj);

// The extra bytes that class_createInstance put after the object's instance variables.
OBJC_EXPORT void *object_getIndexedIvars(id obj) OBJC_ARC_UNAVAILABLE;

#endif
