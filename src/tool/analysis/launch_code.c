#include "tool/analysis/launch_code.h"

#include "tool/analysis/system_classes.h"
#include "tool/code/hierarchy.h"
#include "tool/support/text.h"

#include <inttypes.h>

// Many processes may load one library, so this is kept too, by the image's address.
struct means means_of(struct study *study, const struct image *file) {
    struct means **known =
        (struct means **)table_place_number(&study->launch_code, (uintptr_t)file);
    if (!*known)
        *(*known = NEW(struct means)) = find_means(file);
    return **known;
}

static void add_file(struct study *study, struct launch_code *code, const struct image *file) {
    bool can_swizzle = means_of(study, file).can_replace;
    struct unit *unit = *table_place_number(&code->units, (uintptr_t)file) =
        add_unit(&code->scope, file);
    code->can_swizzle |= unit && can_swizzle;
    if (!unit && can_swizzle)
        APPEND(code->unread, file);
}

const struct launch_code *code_if_read(const struct study *study, const struct launch *launch) {
    return table_get_number(&study->launch_code, (uintptr_t)launch);
}

struct launch_code *code_of(struct study *study, const struct launch *launch) {
    struct launch_code *code = table_get_number(&study->launch_code, (uintptr_t)launch);
    if (code)
        return code;
    code = *table_place_number(&study->launch_code, (uintptr_t)launch) = NEW(struct launch_code);
    code->scope.list_system_selectors = list_system_selectors;
    FOR_EACH (module, launch->order) {
        if (module->image->view && !module->is_system)
            add_file(study, code, module->image);
        FOR_EACH (object, module->image->objects)
            add_file(study, code, object);
    }
    return code;
}

struct code_place place_in(const struct launch_code *code, const struct image *file,
                           uint64_t address) {
    struct code_place place = {table_get_number(&code->units, (uintptr_t)file), address};
    return place.unit && is_code(place) ? place : (struct code_place){0};
}

const char *function_name(struct study *study, struct code_place function) {
    const char *name = name_at(study, function.unit->image, function.address);
    const struct implementation *method = method_at(function);
    if (method && !(name && strchr(name, '[')))
        return method_label(
            method->side,
            source_label(method->class_name, method->category ? method->category : ORIGIN_CLASS),
            method->selector);
    return name ? name : format("0x%" PRIx64, function.address);
}
