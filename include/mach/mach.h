// The little of Mach that has a meaning on Linux.
#ifndef QUINCE_MACH_MACH_H
#define QUINCE_MACH_MACH_H

#include <mach/mach_time.h>
#include <unistd.h>

#define vm_page_size ((vm_size_t)getpagesize())

OS_EXPORT mach_port_t mach_thread_self(void);

#endif
