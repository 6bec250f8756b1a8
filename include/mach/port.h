// Mach's basic types. There are no ports: a thread's "port" is the kernel's id for it.
#ifndef QUINCE_MACH_PORT_H
#define QUINCE_MACH_PORT_H

#include <stdint.h>

typedef int kern_return_t, integer_t, boolean_t;
typedef unsigned int natural_t, mach_port_t, thread_t;
typedef uintptr_t vm_address_t, vm_offset_t, vm_size_t;

#define KERN_SUCCESS 0
#define KERN_INVALID_ARGUMENT 4
#define KERN_FAILURE 5
#define MACH_PORT_NULL 0

#endif
