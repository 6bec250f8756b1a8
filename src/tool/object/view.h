// One ELF or Mach-O file, linked or not, seen as the memory that it would be loaded into. A view
// knows nothing of Objective-C, and stays open as long as the arena.
//
// Opening reads only the headers. Fixups and each table of contents.h are read at their first use.
// Every read is checked, and every fault leaves through view_fail(), so the code on top reads like
// a description of the format.
//
// An object has no addresses yet, so the view gives each of its sections some. None is zero. Names
// of symbols lack Mach-O's underscore, and names of sections its two, so both formats spell alike.
#pragma once

#include "tool/support/arena.h"
#include "tool/support/bytes.h"

#include <stdbool.h>

// Limits. docs/inputs.md states them.
enum { MAX_NAME_LENGTH = 65535, MAX_NESTING = 4096 };

enum image_format { FORMAT_MACHO, FORMAT_ELF };
enum image_kind { IMAGE_EXECUTABLE, IMAGE_LIBRARY, IMAGE_BUNDLE, IMAGE_OBJECT, IMAGE_PREDICTED };
enum processor { PROCESSOR_OTHER, PROCESSOR_X86_64, PROCESSOR_ARM64 }; // arm64e is ARM64 too.

// The linker that a Mach-O file says made it.
enum maker { MAKER_UNKNOWN, MAKER_LD64, MAKER_APPLE_LD, MAKER_LLD };

enum platform { // Apple's numbers, of which only these matter here.
    PLATFORM_UNSTATED,
    PLATFORM_MACOS,
    PLATFORM_IOS,
    PLATFORM_TVOS,
    PLATFORM_WATCHOS,
    PLATFORM_WATCH_SIMULATOR = 9,
    PLATFORM_VISIONOS = 11,
};

enum dependency_kind { DEPENDENCY_PLAIN, DEPENDENCY_WEAK, DEPENDENCY_REEXPORT, DEPENDENCY_UPWARD };

struct dependency {
    const char *name;
    enum dependency_kind kind;
    bool is_weak;    // Whatever its kind.
    bool is_delayed; // Linked with -delay_library: it is initialized at its first use.
    uint32_t current_version, compatibility_version; // Mach-O packs X.Y.Z into 16, 8 and 8 bits.
};

// A pointer as the loader would leave it. All zeroes is null.
struct pointer {
    uint64_t address;
    const char *symbol;  // Set, in place of the address, if the target is in another image.
    const char *library; // The `name` of the dependency that it is bound to, if the file says.
    bool is_weak;
};

struct span {
    uint64_t address, size;
};

// A linked ELF file without section headers gets one for each segment, with an empty name.
struct view_section {
    const char *name;
    const char *segment; // Mach-O only.
    uint64_t address, size;
    uint64_t offset;     // In the file.
    bool is_loaded;      // Unlike debug information and the linker's own tables.
    bool is_zero_filled; // It has addresses, but no bytes that could be read.
    bool is_code;
    bool is_stubs;    // Code that the linker wrote: __stubs, __objc_stubs, .plt and their kin.
    bool is_writable; // By the program, unlike what is made read-only after the fixups.
};

struct view_note {
    const char *owner;
    uint32_t type;
    struct span body;
};

// Addresses that have bytes in the file.
struct region {
    uint64_t address, size, offset;
    size_t segment; // In a linked Mach-O file, its index.
};

struct view {
    const char *path;    // As reached from the command line; "libx.a(y.o)" for a member.
    const char *name;    // The same without folders.
    const char *archive; // The path of the archive that holds it, if any.
    struct bytes file;
    enum image_format format;
    enum image_kind kind;
    const char *architecture;
    enum processor processor;
    unsigned pointer_size;
    uint64_t base;   // The address of a linked file's header.
    struct bytes id; // Its UUID or build id. Empty if it has none.

    VECTOR(struct view_section) sections; // In the file's order; on ELF, by the file's indexes.
    VECTOR(struct view_note) notes;       // Of a linked ELF file.

    const char *install_name; // Or soname.
    VECTOR(struct dependency) dependencies;
    string_vector rpaths;       // Searched for this image and for those that it loads.
    string_vector runpaths;     // ELF: searched for this image only, in place of all rpaths.
    bool has_runpath;           // ELF: even an empty one switches the rpaths off.
    bool skips_default_folders; // ELF: linked with -z nodefaultlib.
    bool is_only_debug_information;
    bool is_from_shared_cache; // Its symbols are whole, but its data points at what it lacks.

    enum maker maker;
    enum platform platform;
    string_vector frameworks_asked_for; // Of the linker, by an object that imported their modules.
    bool targets_relative_lists;        // Its deployment target is iOS 14, macOS 11 or later.

    // The rest belongs to this folder.
    const struct view_reader *reader;
    VECTOR(struct region) regions;
    const struct region *recent_regions[2]; // Metadata and its names are read by turns.
    bool has_fixups;
    bool has_encoded_pointers; // A stored word that has no fixup may still be no plain address.
    uint8_t
        *fixup_bits;    // Whether each item of `fixup_at` is set. It spares touching most of those.
    uint32_t *fixup_at; // For each four bytes of the file: an index into `targets`.
    struct resource *fixup_memory;
    VECTOR(struct pointer) targets;
    uint64_t budget;
    struct view_tables *tables;
};

// `file` is an ELF file or a thin Mach-O file.
struct view *view_open(const char *path, struct bytes file);

// Gives back the memory of the fixups. They are read again if they are needed.
void view_rest(struct view *view);

_Noreturn void view_fail(const struct view *view, const char *pattern, ...)
    __attribute__((format(printf, 2, 3)));

// Counts work against a budget that is proportional to the file's size. Only a file whose
// structures overlap or repeat without end can use it up.
void view_charge(struct view *view, uint64_t bytes);

// By file offset. `what` names the thing, for the message if it is not all there.
struct bytes view_slice(const struct view *view, uint64_t offset, uint64_t size, const char *what);

// By address, for what must be there.
const uint8_t *view_bytes(struct view *view, uint64_t address, uint64_t size, const char *what);
uint32_t view_u32(struct view *view, uint64_t address, const char *what);
uint64_t view_word(struct view *view, uint64_t address, const char *what); // Not decoded.
// Also for a slot of the GOT or a lazy pointer, which gives what it will be bound to.
struct pointer view_pointer(struct view *view, uint64_t address, const char *what);
uint64_t view_local(struct view *view, uint64_t address, const char *what); // 0 for null.
// Where a 32-bit offset leads that counts from its own address.
uint64_t view_relative(struct view *view, uint64_t address, const char *what);
const char *view_string(struct view *view, uint64_t address, const char *what);

// By address, for one that may be junk. These charge nothing, and give all zeroes if there is
// nothing to read.
struct bytes view_probe(struct view *view, uint64_t address); // Up to the end of the region.
struct pointer view_probe_pointer(struct view *view, uint64_t address);
const char *view_probe_string(struct view *view, uint64_t address);
