// What the linker takes or leaves as a whole: an object file, or one member of an archive.
#pragma once

#include "tool/link/arguments.h"
#include "tool/link/editor.h"

// Calls that ARC leaves for a last pass of its optimizer, which ELF linkers lack.
#define ARC_CALL_PREFIX "llvm.objc.clang.arc."

enum input_kind { INPUT_OTHER, INPUT_OBJECT, INPUT_BITCODE, INPUT_ARCHIVE, INPUT_SHARED };

struct file_summary {
    enum input_kind kind;
    const char *damage;       // Why a file that is INPUT_OTHER could not be read, or null.
    struct view *view;        // Of an ELF file.
    struct bytes fat_bitcode; // What -ffat-lto-objects adds to an object.
    bool has_lists;           // It defines a class or a category.
    bool has_literals;
    bool has_arc_calls;   // Of bitcode, as is the next.
    bool is_for_full_lto; // Otherwise it is for ThinLTO.
    bool acts_by_itself;  // Of an ELF file: it has a category, or a class with +load.
    bool is_start_object;
};

struct unit {
    const char *name;
    struct bytes bytes; // Mapped privately, so they can be edited in place.
    struct file_summary summary;
    const char *stand_in;     // The file that `bytes` went to, if they have been written.
    size_t position;          // Among all the units on the line.
    struct object *object;    // Once it has been read for editing.
    bool is_loaded;           // The link is known to include it.
    bool is_replaced;         // `bytes` is no longer what the linker would find.
    bool original_is_misread; // The linker must not be left to find it by itself.
    bool is_compiled;         // It is bitcode, and what the linker made of it stands in its place.
};

typedef VECTOR(struct unit) unit_list;

struct file_summary summarize(const char *name, struct bytes file);
void replace_unit(struct unit *unit, struct bytes bytes);

// Whether the link step has to know if it is linked, and may have to edit it.
bool needs_link_step(const struct unit *unit);

// The symbols that other units can see. Those of bitcode are given as an object would have them.
typedef VECTOR(struct elf_symbol) symbol_list;
symbol_list external_symbols(const struct unit *unit);
