// The structures that clang emits for Apple's non-fragile ABI, as a 64-bit process sees them.
#pragma once

#include <stdint.h>

struct objc_class;
struct objc_selector;

// Method, ivar and property lists begin with this. Entries follow at once.
struct list_header {
    uint32_t entry_size_and_flags;
    uint32_t count;
};

#define METHOD_LIST_FLAG_MASK 0xffff0003u
#define METHOD_LIST_IS_RELATIVE 0x80000000u

struct objc_method {
    struct objc_selector *name; // As compiled, the text of the name.
    const char *types;
    void (*imp)(void);
};

// Each offset counts from its own address. `name` leads to a selector reference.
struct relative_method {
    int32_t name, types, imp;
};

struct method_list {
    struct list_header header;
    struct objc_method entries[];
};

struct objc_ivar {
    int32_t *offset; // Null for an unnamed bit-field. Only the low 32 bits count.
    const char *name;
    const char *type;
    uint32_t alignment_log2; // All ones means the size of a pointer.
    uint32_t size;
};

struct ivar_list {
    struct list_header header;
    struct objc_ivar entries[];
};

struct objc_property {
    const char *name;
    const char *attributes;
};

struct property_list {
    struct list_header header;
    struct objc_property entries[];
};

struct protocol_list {
    uintptr_t count;
    struct protocol *entries[];
};

struct protocol {
    struct objc_class *isa;
    const char *name;
    struct protocol_list *protocols;
    // Required instance, required class, optional instance, optional class.
    struct method_list *methods[4];
    struct property_list *instance_properties;
    uint32_t size; // Says which of the fields after `flags` exist.
    uint32_t flags;
    const char **extended_types; // One for each method, in the order of `methods`.
    const char *demangled_name;
    struct property_list *class_properties;
};

enum class_ro_flags {
    RO_META = 1 << 0,
    RO_ROOT = 1 << 1,
    RO_HAS_CXX_STRUCTORS = 1 << 2,
    RO_HAS_SWIFT_INITIALIZER = 1 << 6,
    RO_IS_ARC = 1 << 7,
    RO_HAS_CXX_DESTRUCTOR_ONLY = 1 << 8,
    RO_HAS_WEAK_WITHOUT_ARC = 1 << 9,
    RO_FORBIDS_ASSOCIATED_OBJECTS = 1 << 10,
};

struct class_ro {
    uint32_t flags;
    uint32_t instance_start;
    uint32_t instance_size;
    uint32_t reserved;
    const uint8_t *ivar_layout;
    const char *name;
    struct method_list *methods;
    struct protocol_list *protocols;
    struct ivar_list *ivars;
    const uint8_t *weak_ivar_layout;
    struct property_list *properties;
    // With RO_HAS_SWIFT_INITIALIZER, a function pointer follows.
};

// The low bits of a class's data word.
enum class_data_bits { CLASS_IS_SWIFT_LEGACY = 1, CLASS_IS_SWIFT_STABLE = 2, CLASS_DATA_BITS = 7 };

struct compiled_class {
    struct objc_class *isa;
    struct objc_class *superclass;
    const void *cache;  // _objc_empty_cache.
    const void *vtable; // Null.
    uintptr_t data;     // The class_ro, with class_data_bits.
};

// Stands where a class would, until Swift makes the real one.
#define STUB_CLASS_MAX_ISA 15
struct stub_class {
    uintptr_t isa; // 1 to STUB_CLASS_MAX_ISA.
    struct objc_class *(*initializer)(struct objc_class *stub, void *unused);
};

struct category {
    const char *name;
    struct objc_class *cls;
    struct method_list *instance_methods;
    struct method_list *class_methods;
    struct protocol_list *protocols;
    struct property_list *instance_properties;
    struct property_list *class_properties; // Only with IMAGE_HAS_CATEGORY_CLASS_PROPERTIES.
};

// An ELF image holds one of these, not aligned, for each object file that went into it.
#define IMAGE_HAS_CATEGORY_CLASS_PROPERTIES (1u << 6)
struct __attribute__((packed)) image_info {
    uint32_t version;
    uint32_t flags;
};
