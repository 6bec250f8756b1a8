// Replaces GNUstep's header of this name, which every other one of its headers starts with. That
// one hides declarations according to MAC_OS_X_VERSION_MAX_ALLOWED, which it also defines, and
// gives programs GNUstep's own additions, whose short names clash with theirs.
#ifndef QUINCE_GNUSTEP_VERSION_MACROS_H
#define QUINCE_GNUSTEP_VERSION_MACROS_H

#include <GNUstepBase/GSConfig.h>

#ifndef NO_GNUSTEP
#define NO_GNUSTEP 1
#endif
#define OS_API_VERSION(added, removed) 1
#define GS_API_VERSION(added, removed) 1

#define GS_EXPORT extern __attribute__((visibility("default")))
#define GS_EXPORT_CLASS __attribute__((visibility("default")))
#define GS_IMPORT
#define GS_DECLARE
#define GS_ROOT_CLASS OBJC_ROOT_CLASS
#define GS_DEPRECATED_FUNC
#define GS_UNIMPLEMENTED __attribute__((deprecated("GNUstep Base does not implement this")))
#define GS_UNUSED_ARG __attribute__((unused))
#define GS_UNUSED_FUNC __attribute__((unused))
#define GS_UNUSED_IVAR __attribute__((unused))
#define GS_PROTOCOLS_HAVE_OPTIONAL 1
#define GS_HAS_DECLARED_PROPERTIES 1

// A custom assertion handler may return, and so may a mock of NSException.
#define GS_NORETURN_METHOD

// A class's variables are declared only in the file that implements it.
#define GS_EXPOSE(name) defined(EXPOSE_##name##_IVARS)

// GNUstep bounds a dictionary's key type to id<NSCopying>. Apple does not, and a block that takes
// its key as an NSString * needs that. So a list of type parameters whose second is `ValT` or
// `__covariant ValT` is written anew, and any other stands as it is.
#define GS_GENERIC_CLASS(name, ...) \
    name<QUINCE_SPREAD(QUINCE_WITHOUT_BOUND((__VA_ARGS__), __VA_ARGS__, , ))>
#define QUINCE_WITHOUT_BOUND(list, first, second, ...) QUINCE_SECOND(QUINCE_KEYED_##second, list, )
#define QUINCE_KEYED_ValT , (KeyT, ValT)
#define QUINCE_KEYED___covariant , (__covariant KeyT, __covariant ValT),
#define QUINCE_SECOND(...) QUINCE_SECOND_OF(__VA_ARGS__)
#define QUINCE_SECOND_OF(first, second, ...) second
#define QUINCE_SPREAD(list) QUINCE_ITEMS list
#define QUINCE_ITEMS(...) __VA_ARGS__

#define BLOCK_SCOPE __block
#define GS_GENERIC_TYPE(type) type
#define GS_GENERIC_TYPE_F(type, fallback) type

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
#define DEFINE_BLOCK_TYPE(name, result, ...) typedef result (^name)(__VA_ARGS__)
#define DEFINE_BLOCK_TYPE_NO_ARGS(name, result) typedef result (^name)(void)
// NOLINTEND(bugprone-macro-parentheses)

#endif
