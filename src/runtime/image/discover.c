// Finds images by their notes, and orders them as the loader orders constructors.
#include "runtime/image/discover.h"

#include "runtime/image/locate.h"
#include "runtime/image/needed.h"

#include <errno.h>
#include <limits.h>

static void measure(struct image *image, const struct loaded *object) {
    uintptr_t start = UINTPTR_MAX, end = 0;
    for (size_t i = 0; i < object->segment_count; i++) {
        const ElfW(Phdr) *segment = &object->segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        if (segment->p_vaddr < start)
            start = segment->p_vaddr;
        if (segment->p_vaddr + segment->p_memsz > end)
            end = segment->p_vaddr + segment->p_memsz;
    }
    image->start = object->bias + start;
    image->size = end - start;
}

static struct image *create_image(const struct loaded *object, const struct image_note *note) {
    char buffer[PATH_MAX];
    const char *path = loaded_path(object, buffer);
    struct image *image = allocate(sizeof *image + strlen(path) + 1);
    memcpy(image->path, path, strlen(path));
    image->note = note;
    image->link_map = object->link_map;
    const ElfW(Dyn) *flags = dynamic_find(object->dynamic, DT_FLAGS_1);
    image->is_bundle = *object->path && !(flags && flags->d_un.d_val & DF_1_NODELETE);
    measure(image, object);
    return image;
}

// Null unless the object is an image that is still to be mapped.
static struct image *new_image_in(const struct loaded *object, const struct image_note *caller) {
    const struct image_note *note = locate_note(object);
    if (!note && loaded_segment(object, caller, sizeof *caller))
        note = locate_without_note(object, caller);
    return note && !LOAD_RELAXED(*note_slot(note)) ? create_image(object, note) : NULL;
}

static bool is_cxx_library(const struct loaded *object) {
    const char *name = basename(object->path);
    return !strncmp(name, "libstdc++.so", 12) || !strncmp(name, "libc++abi.so", 12);
}

static void visit(struct loaded *object, image_vector *order) {
    if (object->is_visited)
        return;
    object->is_visited = true;
    for (uint32_t i = 0; i < object->dependencies.count; i++)
        visit(object->dependencies.items[i], order);
    free(object->dependencies.items);
    if (object->image)
        VECTOR_PUSH(*order, object->image);
}

// Nothing is unloaded meanwhile: the caller is a constructor, at launch or under the loader's lock.
struct discovery discover_images(const struct image_note *caller) {
    int saved_errno = errno;
    struct discovery result = {0};
    loaded_vector objects = loaded_objects();
    unsigned new_count = 0;
    for (struct loaded *object = objects.items; object < objects.items + objects.count; object++) {
        object->image = new_image_in(object, caller);
        new_count += object->image != NULL;
        if (!result.cxx_library && is_cxx_library(object))
            result.cxx_library = duplicate_string(object->path);
    }
    // With one new image, there is nothing to put in order.
    if (new_count > 1)
        find_dependencies(objects);
    // glibc's order: depth first from the last object loaded, each after its dependencies (R16).
    for (uint32_t i = objects.count; i-- > 0;)
        visit(&objects.items[i], &result.images);
    free(objects.items);
    errno = saved_errno;
    return result;
}
