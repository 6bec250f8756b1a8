// The start object, linked into every image. It stands in for dyld's callbacks: its note and table
// let the runtime find the image, and its initializer and finalizer report the image's turn and its
// end (R1, R79). hit_path.S is its other half.
#include "abi/hit_path.h"
#include "abi/note.h"

#define TEXT_OF(value) #value
#define TEXT(macro) TEXT_OF(macro)

// An empty section makes the linker define the bounds even if no other object has the section.
#define DECLARE_SECTION(enumerator, name, flags)       \
    ".pushsection " #name ",\"" flags "\",%progbits\n" \
    ".popsection\n"                                    \
    ".hidden __start_" #name ", __stop_" #name "\n"
#define SECTION_BOUNDS(enumerator, name, flags) \
    ".long __start_" #name " - ., __stop_" #name " - .\n"

// The runtime's own sends are the real ones.
#ifdef QUINCE_IS_RUNTIME
#define HIT_PATH_FIELDS ".long 0, -4, 0, 0\n"
#else
#define HIT_PATH_FIELDS                                             \
    ".long quince_functions_start - ., quince_functions_stop - .\n" \
    ".long " TEXT(HIT_LAYOUT) ", quince_hit_gate - .\n"
#endif

// clang-format off
__asm__(IMAGE_SECTIONS(DECLARE_SECTION)
        DECLARE_SECTION(, objc_prepared, "a")

        // A struct image_locator.
        ".pushsection .note.quince,\"a\",%note\n"
        ".balign " TEXT(IMAGE_NOTE_ALIGNMENT) "\n"
        ".long 2f - 1f, 4f - 3f, " TEXT(IMAGE_NOTE_TYPE) "\n"
        "1: .asciz \"" IMAGE_NOTE_OWNER "\"\n"
        "2: .balign " TEXT(IMAGE_NOTE_ALIGNMENT) "\n"
        "3: .long " TEXT(IMAGE_NOTE_VERSION_TABLE) "\n"
        ".long quince_image_table - ., quince_load_entry - .\n"
        "4: .popsection\n"

        ".pushsection .rodata.quince_table,\"a\",%progbits\n"
        ".balign 4\n"
        "quince_image_table:\n"
        ".long " TEXT(IMAGE_NOTE_VERSION_TABLE) "\n"
        ".long quince_image_slot - .\n"
        IMAGE_SECTIONS(SECTION_BOUNDS)
        ".long " TEXT(IMAGE_TABLE_MARK) ", quince_load_entry - .\n"
        HIT_PATH_FIELDS
        SECTION_BOUNDS(, objc_prepared, "a")
        ".popsection\n"

        ".local quince_image_slot\n"
        ".comm quince_image_slot, 8, 8\n");
// clang-format on

__attribute__((visibility("hidden"))) extern const struct image_table quince_image_table;

// Every class and metaclass points at this, a method cache with no entries. A copy in each image
// spares the loader two symbol look-ups for each class.
#ifdef QUINCE_IS_RUNTIME
__attribute__((visibility("default")))
#else
__attribute__((visibility("hidden")))
#endif
const uint64_t _objc_empty_cache[8] = {[CACHE_SLOTS / sizeof(uint64_t)] = NO_SELECTOR};

#ifdef QUINCE_IS_RUNTIME
// Older compilers put this in every class, where the runtime expects zero.
__asm__(".globl _objc_empty_vtable\n.set _objc_empty_vtable, 0");
#endif

static void load(void) {
    quince_loadImage(&quince_image_table.head);
}

static void unload(void) {
    quince_unloadImage(&quince_image_table.head);
}

// Priority 1 puts +load ahead of the image's constructors, and unloading behind its destructors.
__attribute__((used, section(".init_array.00001"))) static void (*quince_load_entry)(void) = load;
__attribute__((used, section(".fini_array.00001"))) static void (*unload_entry)(void) = unload;
