#include "runtime/image/complete.h"

#include "runtime/class/shortcuts.h"
#include "runtime/dispatch/cache.h"

// Metaclasses of one tree share their isa, so the nearest ancestor that has one can tell it.
// A class whose ancestor is missing, or is itself, is refused when it is first used.
static Class find_root_metaclass(Class cls) {
    for (int depth = 0; cls && depth < MAX_CLASS_DEPTH; depth++, cls = cls->superclass)
        if (cls->isa->isa)
            return cls->isa->isa;
    return root_class.isa;
}

// Classes mostly follow their superclass, whose metaclass is then complete.
INLINE void complete_metaclass(Class meta, Class superclass) {
    if (UNLIKELY(!superclass)) {
        meta->isa = root_class.isa;
        return;
    }
    meta->superclass = superclass->isa;
    Class root = meta->superclass->isa;
    meta->isa = LIKELY(root) ? root : find_root_metaclass(superclass);
}

void complete_classes(struct image *image) {
    bool has_other_cache = !image_has_our_layout(image);
    Class *next = image_section(image, SECTION_CLASSES);
    for (Class *end = next + image_count(image, SECTION_CLASSES); next < end; next++) {
        Class cls = *next, meta = cls->isa;
        if (!meta->isa)
            complete_metaclass(meta, cls->superclass);
        // The loader may have bound the entry to a realized class of another image.
        if (LIKELY(!cls->cache) || (has_other_cache && !class_is_realized(cls)))
            cls->cache = meta->cache = EMPTY_CACHE;
    }
}
