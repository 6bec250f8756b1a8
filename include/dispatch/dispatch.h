// Grand Central Dispatch. docs/dispatch.md says what is here and what is absent.
#ifndef QUINCE_DISPATCH_DISPATCH_H
#define QUINCE_DISPATCH_DISPATCH_H

#define DISPATCH_API_VERSION 20181008

// Programs expect these to come along.
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <dispatch/base.h>
#include <dispatch/block.h>
#include <dispatch/group.h>
#include <dispatch/object.h>
#include <dispatch/once.h>
#include <dispatch/queue.h>
#include <dispatch/semaphore.h>
#include <dispatch/source.h>
#include <dispatch/time.h>

#endif
