// The list of mapped images.
#include "runtime/image/image.h"

image_vector images;
unsigned bundle_count;

static struct image *last_found;

bool image_is_system(const struct image *image) {
    const char *slash = strrchr(image->path, '/');
    return strstr(slash ? slash : image->path, "-quince.so") != NULL;
}

void image_add(struct image *image) {
    ASSERT_RUNTIME_LOCKED();
    VECTOR_PUSH(images, image);
    bundle_count += image->is_bundle;
    *note_slot(image->note) = image;
}

void image_remove(struct image *image) {
    ASSERT_RUNTIME_LOCKED();
    uint32_t kept = 0;
    for (uint32_t i = 0; i < images.count; i++)
        if (images.items[i] != image)
            images.items[kept++] = images.items[i];
    images.count = kept;
    bundle_count -= image->is_bundle;
    last_found = NULL;
    *note_slot(image->note) = IMAGE_IS_GONE;
}

struct image *image_containing(const void *address) {
    ASSERT_RUNTIME_LOCKED();
    if (last_found && image_contains(last_found, address))
        return last_found;
    FOR_EACH_IMAGE (image)
        if (image_contains(image, address))
            return last_found = image;
    return NULL;
}

struct image *image_of_class(Class cls) {
    return image_containing(cls->state & STATE_MOVED_HERE ? cls->isa : cls);
}
