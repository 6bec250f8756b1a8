// Translates the compiler's class_ro and category structures into compact records (abi/compact.h),
// in the object that they came from.
#pragma once

#include "tool/link/editor.h"

// Each returns the new record and retires the lists that it replaces. Given anything that is not
// exactly what clang writes, it returns no place and leaves the object's contents as they were.
struct place compact_class_ro(struct place ro);
struct place compact_category(struct place category, bool is_nonlazy);

// Writes a compact_folds that lists these records, which may be in any object.
struct place write_folds(struct object *object, uint32_t flags, const struct place *records,
                         size_t count);
void set_offset_field(struct place field, struct place target);

// Makes a pointer lead to a record, with COMPACT_TAG.
void point_at_record(struct place field, struct place record);
void clear_pointer(struct place field);
void retire(struct place start, uint64_t size);
