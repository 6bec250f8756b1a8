// A start object with the note that Quince wrote before it had tables. VERSION is 1 or 2.
#include "abi/note.h"

#ifndef VERSION
#define VERSION 1
#endif

#define TEXT_OF(value) #value
#define TEXT(macro) TEXT_OF(macro)
#define DECLARE(enumerator, name, flags)                            \
    ".pushsection " #name ",\"" flags "\",%progbits\n.popsection\n" \
    ".hidden __start_" #name ", __stop_" #name "\n"
#define BOUNDS(enumerator, name, flags) ".long __start_" #name " - ., __stop_" #name " - .\n"

// clang-format off
__asm__(IMAGE_SECTIONS(DECLARE)
        ".pushsection .note.quince,\"a\",%note\n"
        ".balign 4\n"
        ".long 7, 104, 1\n"
        ".ascii \"Quince\\0\\0\"\n"
        "old_note: .long " TEXT(VERSION) ", old_slot - .\n"
        IMAGE_SECTIONS(BOUNDS)
        ".popsection\n"
        ".local old_slot\n"
        ".comm old_slot, 8, 8\n");
// clang-format on

__attribute__((visibility("hidden"))) extern const struct image_note old_note;
__attribute__((visibility("hidden"))) const uint64_t _objc_empty_cache[8] = {0};

static void load(void) {
    quince_loadImage(&old_note);
}

__attribute__((used, section(".init_array.00001"))) static void (*load_entry)(void) = load;
