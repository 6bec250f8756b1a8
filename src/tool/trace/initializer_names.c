#include "tool/trace/initializer_names.h"

#include "tool/analysis/demangle.h"
#include "tool/analysis/steps.h"
#include "tool/container/files.h"
#include "tool/loader/frameworks.h"
#include "tool/model/program.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

#include <inttypes.h>

struct image_request {
    struct constructors *constructors;
    const char *path, *file;
};

static void read_one(void *context) {
    const struct image_request *request = context;
    struct view *view = view_open(request->file, file_read(&(struct files){0}, request->file));
    const struct image *image = read_image(view, DETAIL_OUTLINE);
    if (view->kind != IMAGE_EXECUTABLE && !image->has_objc && came_with_the_system(request->path))
        return;
    FOR_EACH (initializer, image->initializers) {
        struct constructor *constructor = NEW(struct constructor);
        *constructor = (struct constructor){
            .name = initializer.symbol ? demangled(initializer.symbol) : UNNAMED,
            .symbol = initializer.symbol,
            .image = request->path};
        void **place = table_place(&request->constructors->by_place,
                                   format("%" PRIx64 " %s", initializer.address, request->path));
        if (!*place)
            APPEND(request->constructors->all, *place = constructor);
    }
}

void read_constructors(struct constructors *constructors, const char *path, const char *file) {
    if (is_quince_library(path_name(path)))
        return;
    const char *problem = attempt(read_one, &(struct image_request){constructors, path, file});
    if (problem)
        APPEND(constructors->unread, problem);
}

struct constructor *find_constructor(const struct constructors *constructors, const char *path,
                                     const char *address) {
    return table_get(&constructors->by_place, format("%s %s", address, path));
}
