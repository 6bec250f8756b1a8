#include "tool/analysis/owners.h"

#include "tool/analysis/demangle.h"
#include "tool/analysis/evidence/archive_match.h"
#include "tool/analysis/evidence/debug_info.h"
#include "tool/analysis/evidence/link_map.h"
#include "tool/support/message.h"
#include "tool/support/text.h"

struct image_evidence {
    const struct link_map *map;
    struct debug_info *debug;
    struct archive_match *archives;
};

struct evidence {
    struct table by_image;
    struct object_index *objects;
};

static struct image_evidence *evidence_on(struct study *study, const struct image *image) {
    if (!study->evidence)
        study->evidence = NEW(struct evidence);
    void **place = table_place_number(&study->evidence->by_image, (uintptr_t)image);
    return *place ? *place : (*place = NEW(struct image_evidence));
}

// Those that are delayed or only embedded have their evidence too, though it may go unused.
static image_vector linked_images(const struct study *study, const char *evidence) {
    image_vector images = {0};
    FOR_EACH (launch, study->launches)
        FOR_EACH (module, launch->process->modules)
            if (module->image && module->image->view && !module->is_system)
                APPEND(images, module->image);
    FOR_EACH (image, study->program->embedded)
        APPEND(images, image);
    if (!images.count)
        fail("%s: is for a linked file, and only objects were given", evidence);
    return images;
}

// The image to name in a refusal.
static const struct image *likeliest(image_vector images, const char *name) {
    FOR_EACH (image, images)
        if (same(image->name, name))
            return image;
    return images.items[0];
}

void use_link_map(struct study *study, const char *path) {
    const struct link_map *map = read_link_map(path);
    image_vector images = linked_images(study, path);
    const struct image *meant = likeliest(images, map->output ? path_name(map->output) : NULL);
    const char *misfit = map_misfit(map, meant);
    FOR_EACH (image, images) {
        if (misfit && image != meant && !map_misfit(map, image)) {
            meant = image;
            misfit = NULL;
        }
    }
    if (misfit)
        fail("%s: not the link map of this build of %s: %s", path, meant->path, misfit);
    evidence_on(study, meant)->map = map;
}

static bool same_id(const struct view *a, const struct view *b) {
    return a->id.size && a->id.size == b->id.size &&
           memcmp(a->id.data, b->id.data, a->id.size) == 0;
}

static const char *id_text(const struct view *view) {
    const char *text = view->id.size ? "" : "none";
    for (size_t index = 0; index < view->id.size && index < 32; index++)
        text = format("%s%02X", text, view->id.data[index]);
    return text;
}

static bool attach(struct study *study, image_vector images, debug_infos slices) {
    bool is_used = false;
    FOR_EACH (info, slices) {
        FOR_EACH (image, images) {
            if (same_id(info->view, image->view)) {
                evidence_on(study, image)->debug = info;
                is_used = true;
            }
        }
    }
    return is_used;
}

static _Noreturn void refuse(debug_infos slices, const struct image *image) {
    const struct debug_info *info = slices.items[0];
    FOR_EACH (slice, slices)
        if (same(slice->view->architecture, image->architecture))
            info = slice;
    fail("%s: not the debug information of this build of %s: its %s is %s, and the image's is %s",
         info->path, image->path, image->format == FORMAT_ELF ? "build id" : "UUID",
         id_text(info->view), id_text(image->view));
}

// A folder may also hold the dSYMs of what was not given, and of other platforms' builds.
void use_debug_information(struct study *study, const char *path) {
    debug_files files = open_debug_files(path), unused = {0};
    image_vector images = linked_images(study, path);
    FOR_EACH (slices, files)
        if (!attach(study, images, slices))
            APPEND(unused, slices);
    FOR_EACH (slices, unused) {
        const char *name = path_name(slices.items[0]->path);
        const struct image *image = likeliest(images, name);
        if (same(image->name, name) && !evidence_on(study, image)->debug)
            refuse(slices, image);
    }
    if (unused.count && unused.count == files.count)
        refuse(unused.items[0], images.items[0]);
}

// Objects are evidence only beside a linked program. Otherwise they are the program.
static struct archive_match *archives_in(struct study *study, const struct image *image) {
    if (study->is_predicted || !study->program->objects.count || image->kind == IMAGE_OBJECT)
        return NULL;
    struct image_evidence *evidence = evidence_on(study, image);
    if (!study->evidence->objects)
        study->evidence->objects = index_objects(study->program->objects);
    if (!evidence->archives)
        evidence->archives = match_archives(study->evidence->objects, image);
    return evidence->archives;
}

static struct provenance provenance_in(struct study *study, const struct image *image,
                                       uint64_t address) {
    struct archive_match *archives = address ? archives_in(study, image) : NULL;
    return archives ? provenance_at(archives, address) : (struct provenance){0};
}

static const char *owner_by_object(const struct image *image, const struct image *object) {
    bool is_library = object && (object->archive || !ends_with(object->name, ".o"));
    return location_of(is_library ? object : image).owner;
}

static const struct image_evidence *given_for(const struct study *study,
                                              const struct image *image) {
    static const struct image_evidence nothing;
    const struct image_evidence *evidence =
        study->evidence ? table_get_number(&study->evidence->by_image, (uintptr_t)image) : NULL;
    return evidence ? evidence : &nothing;
}

// On 32-bit ARM, the lowest bit of a function's address says that it is Thumb code.
static uint64_t code_address(const struct image *image, uint64_t address) {
    return after(image->architecture, "armv") ? address & ~(uint64_t)1 : address;
}

struct location location_of(const struct image *image) {
    return (struct location){.path = image->path,
                             .name = image->name,
                             .archive = image->archive,
                             .owner = image->archive ? path_name(image->archive) : image->name,
                             .is_object = image->kind == IMAGE_OBJECT};
}

static const char *owner_at(struct study *study, const struct image *image, uint64_t address) {
    const struct link_map *map = given_for(study, image)->map;
    if (map) {
        const struct map_piece *piece = map_piece_at(map, address);
        return piece && piece->library ? piece->library : image->name;
    }
    return owner_by_object(image, provenance_in(study, image, address).object);
}

struct location locate(struct study *study, const struct image *image, uint64_t address) {
    struct location location = location_of(image);
    location.owner = owner_at(study, image, address);
    struct debug_info *debug = given_for(study, image)->debug;
    if (debug) {
        struct source_line source = source_line_at(debug, code_address(image, address));
        location.source = source.file;
        location.line = source.line;
    }
    return location;
}

static const char *method_owner(struct study *study, const struct image *image,
                                const struct method_def *method, const char *symbol) {
    const struct link_map *map = given_for(study, image)->map;
    struct archive_match *archives = map ? NULL : archives_in(study, image);
    if (archives)
        return owner_by_object(image, provenance_of_method(archives, method).object);
    bool tells = map && map->format == FORMAT_MACHO;
    const struct map_symbol *listed =
        tells ? map_symbol_named(map, code_address(image, method->implementation), symbol) : NULL;
    if (listed)
        return listed->library ? listed->library : image->name;
    return owner_at(study, image, method->implementation);
}

struct location locate_method(struct study *study, const struct image *image,
                              const struct method_def *method, const char *symbol) {
    struct location location = locate(study, image, method->implementation);
    const char *owner = method_owner(study, image, method, symbol);
    if (same(owner, location.owner))
        return location;
    location = location_of(image); // The source line is that of the other's function.
    location.owner = owner;
    return location;
}

// What the image's own symbols do not say.
static string_vector names_from_evidence(struct study *study, const struct image *image,
                                         uint64_t address) {
    const struct image_evidence *evidence = given_for(study, image);
    string_vector names = {0};
    const char *name =
        evidence->debug ? view_name_at(evidence->debug->view, code_address(image, address)) : NULL;
    if (name)
        APPEND(names, name);
    else if (evidence->map)
        names = map_names_at(evidence->map, code_address(image, address));
    if (names.count)
        return names;
    struct provenance provenance = provenance_in(study, image, address);
    name = provenance.object && provenance.address
               ? view_name_at(provenance.object->view, provenance.address)
               : NULL;
    if (name)
        APPEND(names, name);
    return names;
}

const char *symbol_at(struct study *study, const struct image *image, uint64_t address) {
    const char *name = address ? view_name_at(image->view, code_address(image, address)) : NULL;
    if (name || !address)
        return name;
    string_vector names = names_from_evidence(study, image, address);
    return names.count ? names.items[0] : NULL;
}

bool parse_method_symbol(const char *symbol, struct method_symbol *parts) {
    const char *space = strchr(symbol, ' ');
    if (!(after(symbol, "+[") || after(symbol, "-[")) || !space || !ends_with(space, "]"))
        return false;
    const char *open = space[-1] == ')' ? memchr(symbol, '(', space - symbol) : NULL;
    *parts = (struct method_symbol){
        .side = *symbol == '+' ? SIDE_CLASS : SIDE_INSTANCE,
        .class_name = arena_copy(symbol + 2, (open ? open : space) - symbol - 2),
        .selector = arena_copy(space + 1, strlen(space) - 2),
        .category = open ? arena_copy(open + 1, space - open - 2) : ORIGIN_CLASS,
    };
    return true;
}

const char *origin_of(struct study *study, const struct image *image, const char *class_name,
                      const struct method_def *method) {
    if (method->origin)
        return method->origin;
    string_vector names = names_from_evidence(study, image, method->implementation);
    const char *origin = NULL;
    FOR_EACH (name, names) {
        struct method_symbol parts;
        if (!parse_method_symbol(name, &parts) || !same(parts.class_name, class_name) ||
            !same(parts.selector, method->name))
            continue;
        if (origin && !same(origin, parts.category))
            return NULL; // Identical functions were given one address.
        origin = parts.category;
    }
    return origin;
}

const char *name_at(struct study *study, const struct image *image, uint64_t address) {
    const char *symbol = symbol_at(study, image, address);
    return symbol ? demangled(symbol) : NULL;
}

static bool is_loose_object(struct location location) {
    return location.is_object && ends_with(location.owner, ".o");
}

bool same_owner(struct location a, struct location b) {
    return (same(a.owner, b.owner) && same(a.archive, b.archive)) ||
           (is_loose_object(a) && is_loose_object(b));
}
