// What `@import Darwin` brings: the common headers of the C library, and the Mac's own.
#ifndef QUINCE_DARWIN_H
#define QUINCE_DARWIN_H

#include <assert.h>
#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include <MacTypes.h>
#include <libkern/OSAtomic.h>
#include <mach/mach.h>
#include <os/availability.h>

#endif
