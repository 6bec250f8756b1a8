// Extended attributes. A Mac's functions take a position and options besides, and any name: those
// forms are overloads here, and keep their attributes under Linux's prefix "user.".
#pragma GCC system_header
#include_next <sys/xattr.h>

#if !defined(QUINCE_SYS_XATTR_H) && defined(__clang__)
#define QUINCE_SYS_XATTR_H

#include <errno.h>

// XATTR_CREATE and XATTR_REPLACE are Linux's.
#define XATTR_NOFOLLOW 0x100
#define ENOATTR ENODATA

#define QUINCE_OVERLOAD(name) \
    __asm__("quince_" #name) __attribute__((overloadable, visibility("default")))
__BEGIN_DECLS
ssize_t getxattr(const char *path, const char *name, void *value, size_t size, unsigned position,
                 int options) QUINCE_OVERLOAD(getxattr);
int setxattr(const char *path, const char *name, const void *value, size_t size, unsigned position,
             int options) QUINCE_OVERLOAD(setxattr);
int removexattr(const char *path, const char *name, int options) QUINCE_OVERLOAD(removexattr);
__END_DECLS
#undef QUINCE_OVERLOAD

#endif
