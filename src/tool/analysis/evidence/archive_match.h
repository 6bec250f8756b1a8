// Finds which of the given objects a linked image's function came from, with or without symbols.
#pragma once

#include "tool/model/image.h"

struct provenance {
    const struct image *object; // Null if no object can be shown to be the one.
    uint64_t address;           // In the object.
};

struct object_index *index_objects(image_vector objects);
struct archive_match *match_archives(struct object_index *objects, const struct image *image);
struct provenance provenance_at(struct archive_match *match, uint64_t address);
struct provenance provenance_of_method(struct archive_match *match,
                                       const struct method_def *method);
