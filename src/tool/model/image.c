#include "tool/model/metadata_reader.h"
#include "tool/support/text.h"

// There may be thousands of these or of objects, and their fixups are soon read again.
enum { SMALL_FILE = 1 << 20 };

// Says of each method whose origin is unknown that it is `origin`.
static void settle_origins(struct members *members, const char *origin) {
    for (enum side side = 0; side < SIDE_COUNT; side++)
        FOR_EACH (method, members->methods[side])
            if (!method.origin)
                members->methods[side].items[method_at].origin = origin;
}

struct image *read_image(struct view *view, enum detail detail) {
    if (view->is_only_debug_information)
        view_fail(view, "holds only debug information; give the file that it was taken from");
    if (view->is_from_shared_cache)
        view_fail(view, "taken from dyld's shared cache, so it points at data that it lacks");
    struct image *image = NEW(struct image);
    *image = (struct image){.view = view,
                            .path = view->path,
                            .name = view->name,
                            .format = view->format,
                            .kind = view->kind,
                            .architecture = view->architecture,
                            .install_name = view->install_name,
                            .archive = view->archive};
    if (view->format == FORMAT_ELF)
        image->traces = TRACES_COMPLETE;
    else if (view->maker != MAKER_UNKNOWN)
        image->traces = TRACES_NAMES;

    struct metadata metadata = {.image = image, .view = view, .detail = detail};
    find_lists(&metadata);
    image->selector_references = metadata.lists[LIST_SELECTOR_REFS];
    read_initializers(&metadata);
    if (image->has_objc)
        read_metadata(&metadata);
    if (image->kind == IMAGE_OBJECT || image->traces == TRACES_COMPLETE) {
        FOR_EACH (class_def, image->classes)
            settle_origins(&class_def->members, ORIGIN_CLASS);
        FOR_EACH (category, image->categories)
            settle_origins(&category->members, category->name);
    } else {
        trace_origins(image);
    }
    if (image->kind == IMAGE_OBJECT || view->file.size < SMALL_FILE)
        view_rest(view);
    return image;
}

const char *runtime_function_at(const struct image *image, uint64_t address) {
    FOR_EACH (function, image->linked_functions)
        if (function.address == address)
            return function.name;
    return NULL;
}

const struct method_def *load_method(const struct members *members) {
    FOR_EACH (method, members->methods[SIDE_CLASS])
        if (same(method.name, "load"))
            return &members->methods[SIDE_CLASS].items[method_at];
    return NULL;
}

static members_vector arrange(const struct members *host, bool host_is_class, members_vector parts,
                              bool newest_first) {
    members_vector arranged = {0};
    bool host_leads = !host_is_class && !newest_first;
    if (host_leads)
        APPEND(arranged, host);
    for (size_t index = 0; index < parts.count; index++)
        APPEND(arranged, parts.items[newest_first ? parts.count - 1 - index : index]);
    if (!host_leads)
        APPEND(arranged, host);
    return arranged;
}

void merge_members(struct members *host, bool host_is_class, members_vector parts,
                   enum merge_order order) {
    struct members merged = {0};
    members_vector arranged = arrange(host, host_is_class, parts, order != MERGE_AS_LLD);
    FOR_EACH (part, arranged)
        for (enum side side = 0; side < SIDE_COUNT; side++)
            FOR_EACH (method, part->methods[side])
                APPEND(merged.methods[side], method);

    arranged = arrange(host, host_is_class, parts, order == MERGE_AS_ATTACHED);
    FOR_EACH (part, arranged) {
        for (enum side side = 0; side < SIDE_COUNT; side++)
            FOR_EACH (property, part->properties[side])
                APPEND(merged.properties[side], property);
        FOR_EACH (protocol, part->protocols)
            APPEND(merged.protocols, protocol);
    }
    *host = merged;
}
