// Queues, groups and their kin are Objective-C objects. In Objective-C their types say so, and ARC
// manages them. In C, or with OS_OBJECT_USE_OBJC defined as 0, they are pointers to structs.
#ifndef QUINCE_OS_OBJECT_H
#define QUINCE_OS_OBJECT_H

#include <os/base.h>

#ifdef __OBJC__
#define OS_OBJECT_HAVE_OBJC_SUPPORT 1
#else
#define OS_OBJECT_HAVE_OBJC_SUPPORT 0
#undef OS_OBJECT_USE_OBJC
#endif
#ifndef OS_OBJECT_USE_OBJC
#define OS_OBJECT_USE_OBJC OS_OBJECT_HAVE_OBJC_SUPPORT
#endif

#if OS_OBJECT_USE_OBJC
#include <objc/NSObject.h>
#define OS_OBJECT_CLASS(name) OS_##name
#define OS_OBJECT_DECL(name) OS_OBJECT_DECL_ADOPTING(name, NSObject)
#define OS_OBJECT_DECL_SUBCLASS(name, base) OS_OBJECT_DECL_ADOPTING(name, OS_##base)
// clang-format off
#define OS_OBJECT_DECL_ADOPTING(name, adopted) \
    @protocol OS_##name <adopted> @end         \
    typedef NSObject<OS_##name> *__attribute__((objc_independent_class)) name##_t
// clang-format on
#define OS_OBJECT_RETURNS_RETAINED OBJC_RETURNS_RETAINED
#define OS_OBJECT_ARC_UNAVAILABLE OBJC_ARC_UNAVAILABLE
#else
#define OS_OBJECT_DECL(name) typedef struct name##_s *name##_t
#define OS_OBJECT_DECL_SUBCLASS(name, base) OS_OBJECT_DECL(name)
#define OS_OBJECT_RETURNS_RETAINED
#define OS_OBJECT_ARC_UNAVAILABLE
#endif

// Whether code has to call dispatch_retain and dispatch_release itself.
#if OS_OBJECT_USE_OBJC && __has_feature(objc_arc)
#define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 1
#else
#define OS_OBJECT_USE_OBJC_RETAIN_RELEASE 0
#endif

#endif
