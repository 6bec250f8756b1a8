// Mapping touches an image's references, protocols, categories and non-lazy classes. For a lazy
// class it only fills in a few words.
#include "runtime/image/map.h"

#include "runtime/class/category.h"
#include "runtime/class/protocol.h"
#include "runtime/class/realize.h"
#include "runtime/class/registry.h"
#include "runtime/class/shortcuts.h"
#include "runtime/dispatch/send.h"
#include "runtime/image/complete.h"
#include "runtime/image/observer.h"
#include "runtime/image/shuffle.h"
#include "runtime/language/block.h"
#include "runtime/support/trace.h"

static observer_list observers;

// OBJC_PRINT_IMAGES logs it, in Apple's words (R84).
static void admit(struct image *image) {
    LOG_IF(PRINT_IMAGES, "IMAGES: loading image for %s%s\n", image->path,
           image->is_bundle ? " (bundle)" : "");
    // Each object file brought its own record, and nothing says which category came from which.
    const struct image_info *infos = image_section(image, SECTION_IMAGE_INFO);
    size_t count = image_count(image, SECTION_IMAGE_INFO);
    image->has_class_properties = count > 0;
    for (size_t i = 0; i < count; i++)
        if (!(infos[i].flags & IMAGE_HAS_CATEGORY_CLASS_PROPERTIES))
            image->has_class_properties = false;
    image_add(image);
}

static void open_gate(struct image *image) {
    if (image_has_our_layout(image))
        send_open_gate(note_target(&image_table(image)->hit_gate));
}

static void register_selectors(struct image *image) {
    selectors_register(image_section(image, SECTION_SELECTOR_REFS),
                       image_count(image, SECTION_SELECTOR_REFS), sizeof(SEL));
}

static void resolve_classes_in(struct image *image, enum image_section section) {
    Class *references = image_section(image, section);
    for (size_t i = 0, count = image_count(image, section); i < count; i++) {
        if ((uintptr_t)references[i] & 1) // It is for objc_loadClassref (R24).
            continue;
        Class cls = class_resolve(references[i]);
        if (cls != references[i])
            references[i] = cls;
    }
}

static void resolve_class_references(struct image *image) {
    resolve_classes_in(image, SECTION_CLASS_REFS);
    resolve_classes_in(image, SECTION_SUPER_REFS);
}

static void register_protocols(struct image *image) {
    struct protocol **protocols = image_section(image, SECTION_PROTOCOLS);
    for (size_t i = 0; i < image_count(image, SECTION_PROTOCOLS); i++) {
        if (image->is_bundle)
            protocol_register_copy(protocols[i]);
        else if (!protocol_named(protocols[i]->name))
            protocol_register(protocols[i]);
    }
}

static void resolve_protocol_references(struct image *image) {
    struct protocol **references = image_section(image, SECTION_PROTOCOL_REFS);
    for (size_t i = 0; i < image_count(image, SECTION_PROTOCOL_REFS); i++)
        references[i] = protocol_canonical(references[i]);
}

// Other classes wait for their first use (R5). Swift cannot have its say this early (R25).
static void realize_nonlazy_classes(struct image *image) {
    for (size_t i = 0; i < image_count(image, SECTION_NONLAZY_CLASSES); i++) {
        Class cls = class_resolve(image_class(image, SECTION_NONLAZY_CLASSES, i));
        if (!cls)
            continue;
        if (!class_is_realized(cls) && class_needs_swift(cls))
            fatal("Swift class %s with a metadata initializer is not allowed to be non-lazy",
                  class_name(cls));
        class_realize_now(cls);
    }
}

static void run_phase(image_vector arrivals, void (*phase)(struct image *)) {
    for (uint32_t i = 0; i < arrivals.count; i++) {
        struct image *image = arrivals.items[i];
        TRACE_SCOPE(phase == categories_register ? TRACE_CATEGORIES : TRACE_MAP, image->path, "");
        phase(image);
    }
}

static void run_phases(image_vector arrivals, bool is_first) {
    LOG_IF(PRINT_IMAGES, "IMAGES: processing %u newly-mapped images...\n", arrivals.count);
    run_phase(arrivals, admit);
    run_phase(arrivals, complete_classes);
    if (UNLIKELY(is_shuffling))
        run_phase(arrivals, shuffle_image);
    run_phase(arrivals, open_gate);
    run_phase(arrivals, register_selectors);
    if (is_first) {
        block_classes_install();
        class_realize_now(&root_class);
    }
    if (class_names_are_watched())
        class_names_update();
    run_phase(arrivals, resolve_class_references);
    run_phase(arrivals, register_protocols);
    run_phase(arrivals, resolve_protocol_references);
    // At launch categories come last (R1), so they find non-lazy classes realized.
    run_phase(arrivals, is_first ? realize_nonlazy_classes : categories_register);
    run_phase(arrivals, is_first ? categories_register : realize_nonlazy_classes);
}

void map_images(image_vector arrivals, bool is_first) {
    runtime_lock();
    // Counted as the images are admitted: a later observer is told of them when it registers.
    uint32_t observer_count = observers.count;
    run_phases(arrivals, is_first);
    for (uint32_t i = 0; i < observer_count; i++) {
        objc_func_loadImage observer = observers.items[i].function;
        runtime_unlock();
        for (uint32_t k = 0; observer && k < arrivals.count; k++)
            observer((const struct mach_header *)arrivals.items[k]->start);
        runtime_lock();
    }
    runtime_unlock();
}

void objc_addLoadImageFunc(objc_func_loadImage observer) {
    pointer_vector headers = {0};
    runtime_lock();
    FOR_EACH_IMAGE (image)
        VECTOR_PUSH(headers, (const void *)image->start);
    VECTOR_PUSH(observers, (struct observer){observer, NULL});
    runtime_unlock();
    for (uint32_t i = 0; i < headers.count; i++)
        observer(headers.items[i]);
    free(headers.items);
}

void map_forget_observers(const struct image *image) {
    observers_forget(&observers, image);
}
