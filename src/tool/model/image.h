// The one model of an image, whatever file it was read from. Analyses see nothing else.
#pragma once

#include "tool/object/contents.h"

enum side { SIDE_INSTANCE, SIDE_CLASS, SIDE_COUNT };

struct method_def {
    const char *name;
    // Where the source defined it, which differs from where it stands after merging: the name of a
    // category, ORIGIN_CLASS, or null if the file does not tell.
    const char *origin;
    uint64_t implementation; // An address in the view of the file that holds it.
    // That file, if a predicted link merged the method into a list from another. Otherwise null.
    const struct image *file;
};
#define ORIGIN_CLASS ""

struct property_def {
    const char *name;
    const char *attributes;
};

struct protocol_def;
typedef VECTOR(struct protocol_def *) protocol_vector;
typedef VECTOR(struct method_def) method_vector;
typedef VECTOR(struct property_def) property_vector;

// Each list is in file order, where the first of two entries with one name wins.
struct members {
    method_vector methods[SIDE_COUNT];
    property_vector properties[SIDE_COUNT];
    protocol_vector protocols;
    uint64_t lists[SIDE_COUNT + 1]; // Mach-O: the addresses of the method lists and the protocols.
};

struct protocol_def {
    const char *name;
    property_vector properties[SIDE_COUNT];
    protocol_vector parents;
};

// What a superclass pointer or a category's class pointer leads to.
struct class_ref {
    const char *name;        // Null for the superclass of a root class.
    struct class_def *local; // If it is in the same image.
    const char *library;     // The dependency that it is bound to, if the file says.
    bool is_weak;
    bool is_swift;
};

struct class_def {
    const char *name;
    uint64_t address, metaclass; // In the view of `file`. The metaclass is read with the members.
    struct class_ref superclass;
    struct members members;
    const struct image *file; // In a predicted image, the object that it came from.
    bool is_nonlazy;
    bool is_swift;
};

struct category_def {
    const char *name;
    uint64_t address; // In the view of `file`.
    struct class_ref target;
    struct members members;
    const struct image *file;
    bool is_nonlazy;
};

// A category that a link merged away, where the file or a prediction tells of it.
struct fold {
    const char *class_name;
    const char *name;
    const char *host; // The category that it went into, or ORIGIN_CLASS.
    const struct image *file;
    bool had_load;
    const struct category_def *source; // In a predicted link: the category, as its object has it.
};

// A C or C++ function that runs at launch.
struct initializer {
    uint64_t address;   // In the view of `file`. 0 if another file defines the function.
    const char *symbol; // Not demangled. Null if it was stripped.
    const struct image *file;
    unsigned priority;
    bool is_preinit; // ELF: it runs before everything else in the process.
};
typedef VECTOR(struct initializer) initializer_vector;

// A function of the runtime's that the link step put into the image, such as objc_msgSend.
struct linked_function {
    const char *name;
    uint64_t address;
};

// How much a linked image can be trusted to show of the categories that were merged in it.
enum merge_traces {
    TRACES_UNKNOWN, // From a linker whose habits were not measured.
    TRACES_NAMES,   // The names of merged categories stay behind, with nothing pointing at them.
    TRACES_COMPLETE // `folds` lists them all.
};

typedef VECTOR(struct class_def *) class_vector;
typedef VECTOR(struct category_def *) category_vector;
typedef VECTOR(struct image *) image_vector;

#define PREDICTED_NAME "<predicted link>"

struct image {
    struct view *view; // Null for a predicted image, where each part has its own `file`.
    const char *path;  // As reached from the command line; "libx.a(y.o)" for a member.
    const char *name;  // The same without folders.
    enum image_format format;
    enum image_kind kind;
    const char *architecture;

    const char *install_name; // Or soname.
    bool has_objc;            // ELF: it has Quince's note. Mach-O: it has image info.

    // In the order of the file's lists. Something non-lazy may be missing from the full list.
    class_vector classes, nonlazy_classes;
    category_vector categories, nonlazy_categories;
    protocol_vector protocols;
    span_vector selector_references;
    VECTOR(struct linked_function) linked_functions;

    // They run after the image's +load methods, in this order.
    initializer_vector initializers;

    VECTOR(struct fold) folds;
    enum merge_traces traces;
    struct bytes name_pool;  // The strings among which category names are kept.
    bool pool_is_only_names; // It holds no ordinary C strings.
    bool has_emptied_list;   // A category list is there, with no entries.

    const char *archive;  // The path of the archive that holds it, if any.
    image_vector objects; // Those of a predicted link, in the order that it lays them out.
};

// How much of each image to read.
enum detail {
    DETAIL_OUTLINE, // Classes and categories; members only of those that are non-lazy.
    DETAIL_FULL,
};

struct image *read_image(struct view *view, enum detail detail);

// Such as "objc_msgSend", for the image's own copy of it. Null for any other address.
const char *runtime_function_at(const struct image *image, uint64_t address);

// The first +load in the list, which is the one that the runtime calls. Null if there is none.
const struct method_def *load_method(const struct members *members);

// The order of a merged list. A class's own entries always come last.
enum merge_order {
    MERGE_AS_ATTACHED, // The last-linked category first.
    MERGE_AS_LD64,     // The same for methods; properties and protocols as below.
    MERGE_AS_LLD,      // The first-linked category first.
};

// Gives `host` new lists, with the entries of `parts`, which are in link order. A host that is a
// category was linked before them all.
typedef VECTOR(const struct members *) members_vector;
void merge_members(struct members *host, bool host_is_class, members_vector parts,
                   enum merge_order order);
