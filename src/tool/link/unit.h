// What the linker takes or leaves as a whole: an object file, or one member of an archive.
#pragma once

#include "tool/link/arguments.h"
#include "tool/link/object.h"

enum file_kind { FILE_OTHER, FILE_OBJECT, FILE_BITCODE, FILE_ARCHIVE, FILE_SHARED };

struct file_summary {
    enum file_kind kind;
    bool has_objc;        // It defines a class or a category.
    bool is_for_full_lto; // Of bitcode, which is otherwise for ThinLTO.
    bool needs_arc_pass;  // Of bitcode: it has calls that only clang's own back end removes.
    bool has_categories;  // Known of native files only, as are those below.
    bool has_nonlazy;     // It has a class that does something without being referred to.
    bool is_start_object;
};

struct unit {
    const char *name;
    struct bytes bytes;
    struct file_summary summary;
    const char *real_path; // Of a thin archive's member.
    struct object *object; // Once it has been read for editing.
    bool is_loaded;        // The link is known to include it.
    bool is_replaced;      // `bytes` is no longer what the linker would find.
};

typedef VECTOR(struct unit) unit_list;

struct file_summary summarize(struct bytes file);
