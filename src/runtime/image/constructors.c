#include "runtime/image/constructors.h"

#include "runtime/image/loaded.h"
#include "runtime/support/trace.h"

#include <limits.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void constructor(int argc, char **argv, char **environment);

// Its code passes its own address as a fourth argument to `run`.
struct thunk {
    unsigned char code[24];
    void (*run)(int argc, char **argv, char **environment, const struct thunk *thunk);
    constructor *original;
    const char *path;
    char address[24]; // Of the original, in its file.
    bool is_before_main;
};

static const unsigned char thunk_code[sizeof((struct thunk *)0)->code] = {
#ifdef __x86_64__
    0xf3, 0x0f, 0x1e, 0xfa,                   // endbr64
    0x48, 0x8d, 0x0d, 0xf5, 0xff, 0xff, 0xff, // lea thunk(%rip), %rcx
    0xff, 0x61, 0x18,                         // jmp *24(%rcx)
#else
    0x03, 0x00, 0x00, 0x10, // adr x3, thunk
    0x70, 0x0c, 0x40, 0xf9, // ldr x16, [x3, #24]
    0x00, 0x02, 0x1f, 0xd6, // br x16
#endif
};

static void run_constructor(int argc, char **argv, char **environment, const struct thunk *thunk) {
    {
        TRACE_SCOPE(TRACE_CONSTRUCTOR, thunk->path, thunk->address);
        thunk->original(argc, argv, environment);
    }
    if (thunk->is_before_main)
        TRACE(TRACE_MAIN, "", "");
}

// The loader has made the array read-only, if it lies within the part that asks for that.
static bool set_writable(const struct loaded *object, bool is_writable) {
    uintptr_t page_mask = ~((uintptr_t)getpagesize() - 1);
    for (size_t i = 0; i < object->segment_count; i++) {
        const ElfW(Phdr) *segment = &object->segments[i];
        uintptr_t start = object->bias + segment->p_vaddr, end = start + segment->p_memsz;
        if (segment->p_type == PT_GNU_RELRO)
            return !mprotect((void *)(start & page_mask), (end & page_mask) - (start & page_mask),
                             is_writable ? PROT_READ | PROT_WRITE : PROT_READ);
    }
    return true;
}

// The thunks and the path lie together, and stay: the image may be unloaded while one runs.
static struct thunk *make_thunks(const struct loaded *object, constructor **entries, size_t count,
                                 const char *path) {
    size_t size = count * sizeof(struct thunk) + strlen(path) + 1;
    struct thunk *thunks =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (thunks == MAP_FAILED)
        return NULL;
    const char *kept_path = memcpy(thunks + count, path, strlen(path) + 1);
    for (size_t i = 0; i < count; i++) {
        thunks[i] = (struct thunk){.run = run_constructor,
                                   .original = entries[i],
                                   .path = kept_path,
                                   .is_before_main = !*object->path && i == count - 1};
        memcpy(thunks[i].code, thunk_code, sizeof thunk_code);
        snprintf(thunks[i].address, sizeof thunks[i].address, "%lx",
                 (uintptr_t)entries[i] - object->bias);
    }
    __builtin___clear_cache((char *)thunks, (char *)(thunks + count));
    return mprotect(thunks, size, PROT_READ | PROT_EXEC) ? NULL : thunks;
}

static void trace_constructors_of(const struct loaded *object) {
    const ElfW(Dyn) *array = dynamic_find(object->dynamic, DT_INIT_ARRAY),
                    *size = dynamic_find(object->dynamic, DT_INIT_ARRAYSZ);
    size_t count = array && size ? size->d_un.d_val / sizeof(constructor *) : 0;
    constructor **entries = count ? (constructor **)(object->bias + array->d_un.d_ptr) : NULL;
    if (!count || (!loaded_segment(object, (void *)entries[0], 1) &&
                   !memcmp((void *)entries[0], thunk_code, sizeof thunk_code)))
        return;
    char buffer[PATH_MAX];
    const char *path = loaded_path(object, buffer);
    // The program may change its folder before the tool reads the file.
    char *full_path = realpath(path, NULL);
    TRACE(TRACE_IMAGE, path, full_path ? full_path : path);
    free(full_path);
    struct thunk *thunks = make_thunks(object, entries, count, path);
    if (!thunks || !set_writable(object, true))
        return;
    for (size_t i = 0; i < count; i++)
        entries[i] = (constructor *)&thunks[i];
    set_writable(object, false);
}

void trace_constructors(void) {
    loaded_vector objects = loaded_objects();
    for (size_t i = 0; i < objects.count; i++)
        trace_constructors_of(&objects.items[i]);
    free(objects.items);
}
