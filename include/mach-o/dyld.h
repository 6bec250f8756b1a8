// The images of the process, the program first. They are ELF files.
#ifndef QUINCE_MACH_O_DYLD_H
#define QUINCE_MACH_O_DYLD_H

#include <os/base.h>
#include <stdint.h>

// A pointer to one is the address of an image's ELF header, as in <objc/runtime.h>.
struct mach_header;

// An index past the end gives NULL or 0.
OS_EXPORT uint32_t _dyld_image_count(void);
OS_EXPORT const char *_dyld_get_image_name(uint32_t index);
OS_EXPORT const struct mach_header *_dyld_get_image_header(uint32_t index);
OS_EXPORT intptr_t _dyld_get_image_vmaddr_slide(uint32_t index);

// Gives -1, and the size that is needed, if the path does not fit.
OS_EXPORT int _NSGetExecutablePath(char *buffer, uint32_t *size);

#endif
