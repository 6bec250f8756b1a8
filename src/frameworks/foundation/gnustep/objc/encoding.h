// The functions of GNU's runtimes that GNUstep reads type encodings with. encoding.m has them.
#pragma once

#include <objc/runtime.h>

int objc_sizeof_type(const char *type);
int objc_alignof_type(const char *type);
const char *objc_skip_typespec(const char *type);
const char *objc_skip_type_qualifiers(const char *type);

// A walk over the members of a structure.
struct objc_struct_layout {
    const char *member, *next;
    size_t offset, alignment, end;
};

void objc_layout_structure(const char *type, struct objc_struct_layout *layout);
BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);
void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned *offset,
                                    unsigned *alignment, const char **type);
