#include "runtime/image/loaded.h"

#include "runtime/support/lock.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <unistd.h>

const ElfW(Dyn) * dynamic_find(const ElfW(Dyn) * entry, ElfW(Sxword) tag) {
    for (; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry;
    return NULL;
}

static void read_dynamic(struct loaded *object) {
    const ElfW(Dyn) *strings = dynamic_find(object->dynamic, DT_STRTAB);
    const ElfW(Dyn) *soname = dynamic_find(object->dynamic, DT_SONAME);
    if (!strings)
        return;
    // The loader relocates this address, except where the section is read-only, as in the vDSO.
    uintptr_t address = strings->d_un.d_ptr;
    object->strings = (const char *)(address < object->bias ? address + object->bias : address);
    object->soname = soname ? object->strings + soname->d_un.d_val : NULL;
}

static int add_object(struct dl_phdr_info *info, size_t size __attribute__((unused)), void *data) {
    loaded_vector *objects = data;
    struct loaded object = {.path = info->dlpi_name,
                            .bias = info->dlpi_addr,
                            .segments = info->dlpi_phdr,
                            .segment_count = info->dlpi_phnum};
    for (size_t i = 0; i < object.segment_count; i++)
        if (object.segments[i].p_type == PT_DYNAMIC)
            object.dynamic = (const ElfW(Dyn) *)(object.bias + object.segments[i].p_vaddr);
    // Another thread's dlopen may have yet to relocate it, and may still fail and take it away.
    struct dl_find_object found;
    if (_dl_find_object((void *)object.dynamic, &found) != 0)
        return 0;
    object.link_map = found.dlfo_link_map;
    read_dynamic(&object);
    VECTOR_PUSH(*objects, object);
    return 0;
}

loaded_vector loaded_objects(void) {
    ASSERT_NO_LOCKS();
    loaded_vector objects = {0};
    dl_iterate_phdr(add_object, &objects);
    return objects;
}

const ElfW(Phdr) * loaded_segment(const struct loaded *object, const void *start, size_t size) {
    for (size_t i = 0; i < object->segment_count; i++) {
        const ElfW(Phdr) *segment = &object->segments[i];
        uintptr_t offset = (uintptr_t)start - object->bias - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && offset <= segment->p_memsz &&
            size <= segment->p_memsz - offset)
            return segment;
    }
    return NULL;
}

const char *loaded_path(const struct loaded *object, char *buffer) {
    if (*object->path)
        return object->path;
    ssize_t length = readlink("/proc/self/exe", buffer, PATH_MAX - 1);
    if (length <= 0)
        return program_invocation_name;
    buffer[length] = '\0';
    return buffer;
}
