#include "tool/analysis/owners.h"

#include "tool/analysis/demangle.h"
#include "tool/support/text.h"

struct location location_of(const struct image *image) {
    return (struct location){.path = image->path,
                             .name = image->name,
                             .owner = image->archive ? path_name(image->archive) : image->name,
                             .is_object = image->kind == IMAGE_OBJECT};
}

const char *owner_at(struct study *study, const struct image *image, uint64_t address) {
    (void)study, (void)address;
    return location_of(image).owner;
}

struct location locate(struct study *study, const struct image *image, uint64_t address) {
    struct location location = location_of(image);
    location.owner = owner_at(study, image, address);
    return location;
}

const char *symbol_at(struct study *study, const struct image *image, uint64_t address) {
    (void)study;
    return view_name_at(image->view, address);
}

const char *name_at(struct study *study, const struct image *image, uint64_t address) {
    const char *symbol = symbol_at(study, image, address);
    return symbol ? demangled(symbol) : NULL;
}

static bool is_loose_object(struct location location) {
    return location.is_object && ends_with(location.owner, ".o");
}

bool same_owner(struct location a, struct location b) {
    return same(a.owner, b.owner) || (is_loose_object(a) && is_loose_object(b));
}
