// The start object, linked into every image. It stands in for dyld's callbacks: its note lets the
// runtime find the image, and its initializer and finalizer report the image's turn and its end.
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

// clang-format off
__asm__(IMAGE_SECTIONS(DECLARE_SECTION)
        ".pushsection .note.quince,\"a\",%note\n"
        ".balign 4\n"
        ".long 2f - 1f, 3f - quince_image_note, " TEXT(IMAGE_NOTE_TYPE) "\n"
        "1: .asciz \"" IMAGE_NOTE_OWNER "\"\n"
        "2: .balign 4\n"
        "quince_image_note:\n"
        ".long " TEXT(IMAGE_NOTE_VERSION) "\n"
        ".long quince_image_slot - .\n"
        IMAGE_SECTIONS(SECTION_BOUNDS)
        "3: .popsection\n"
        ".local quince_image_slot\n"
        ".comm quince_image_slot, 8, 8\n");
// clang-format on

__attribute__((visibility("hidden"))) extern const struct image_note quince_image_note;

// Every class and metaclass points at this. A copy in each image spares the loader two symbol
// look-ups for each class. All zeroes is a method cache with no entries.
#ifdef QUINCE_IS_RUNTIME
__attribute__((visibility("default"))) const uint64_t _objc_empty_cache[8] = {0};
// Older compilers put this in every class, where the runtime expects zero.
__asm__(".globl _objc_empty_vtable\n.set _objc_empty_vtable, 0");
#else
__attribute__((visibility("hidden"))) const uint64_t _objc_empty_cache[8] = {0};
#endif

static void load(void) {
    quince_loadImage(&quince_image_note);
}

static void unload(void) {
    quince_unloadImage(&quince_image_note);
}

// Priority 1 puts +load ahead of the image's constructors, and unloading behind its destructors.
__attribute__((used, section(".init_array.00001"))) static void (*load_entry)(void) = load;
__attribute__((used, section(".fini_array.00001"))) static void (*unload_entry)(void) = unload;
