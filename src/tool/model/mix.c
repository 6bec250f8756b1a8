#include "tool/model/mix.h"

#include "tool/support/map.h"
#include "tool/support/text.h"

// A link leaves out members that nothing needs, so half is enough. Two vendors may each carry a
// copy of some class, so a few are not.
static bool was_made_from(const struct image *library, image_vector objects) {
    struct table defined = {0};
    FOR_EACH (class_def, library->classes)
        *table_place(&defined, class_def->name) = class_def;
    size_t classes = 0, shared = 0;
    FOR_EACH (object, objects) {
        classes += object->classes.count;
        FOR_EACH (class_def, object->classes)
            shared += table_get(&defined, class_def->name) != NULL;
    }
    if (classes)
        return 2 * shared >= classes;

    // With only categories to go by: nobody ships a loose object to extend another's library.
    FOR_EACH (object, objects)
        FOR_EACH (category, object->categories)
            if (!object->archive && table_get(&defined, category->target.name))
                return true;
    return false;
}

const struct image *library_made_from(image_vector objects, image_vector libraries) {
    FOR_EACH (library, libraries)
        if (was_made_from(library, objects))
            return library;
    return NULL;
}
