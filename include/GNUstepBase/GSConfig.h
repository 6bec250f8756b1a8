// Replaces the header that GNUstep's configure script writes: these are its answers for 64-bit
// Linux with glibc, on either processor.
#ifndef QUINCE_GNUSTEP_CONFIG_H
#define QUINCE_GNUSTEP_CONFIG_H

// GNUstep's headers, and programs, expect these to come along.
#include <Block.h>
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <objc/objc.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>
#include <unistd.h>

#define GNUSTEP_BASE_MAJOR_VERSION 1
#define GNUSTEP_BASE_MINOR_VERSION 31
#define GNUSTEP_BASE_SUBMINOR_VERSION 1

#define GS_WORDS_BIGENDIAN 0
#define GS_SIZEOF_SHORT 2
#define GS_SIZEOF_INT 4
#define GS_SIZEOF_LONG 8
#define GS_SIZEOF_LONG_LONG 8
#define GS_SIZEOF_FLOAT 4
#define GS_SIZEOF_DOUBLE 8
#define GS_SIZEOF_VOIDP 8
#define GS_HAVE_I64 1
#define GS_HAVE_I128 0

typedef uint8_t gsu8;
typedef uint16_t gsu16;
typedef uint32_t gsu32;
typedef uint64_t gsu64;
typedef struct {
    uint8_t a[16];
} gsu128;
typedef char GSNativeChar;
typedef uint32_t UTF32Char;

// Room for a pthread_cond_t or a pthread_mutex_t.
typedef struct {
    uint64_t words[6];
} gs_cond_public_t, gs_cond_mutex_public_t, gs_mutex_public_t;

#define OBJC2RUNTIME 1
#define GS_NONFRAGILE 1
#define GS_WITH_GC 0
#define BASE_NATIVE_OBJC_EXCEPTIONS 1
#define _NATIVE_OBJC_EXCEPTIONS 1

#define USE_GMP 0
#define USE_ZLIB 1
#define GS_USE_ICU 1
#define GS_USE_LIBXML 1
#define GS_USE_GNUTLS 0
#define GS_USE_LIBCURL 0
#define GS_USE_AVAHI 0
#define GS_USE_MDNS 0
#define GS_USE_WIN32_THREADS_AND_LOCKS 0
#define GS_HAVE_NSURLSESSION 0

// The class of literals under -fno-constant-cfstrings, by the names that Quince has released.
#define NXConstantString NSConstantString
#define nxcsptr bytes
#define nxcslen byteCount

#endif
