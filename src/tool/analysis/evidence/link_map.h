// A linker's account of which input each address came from. Apple's two linkers and ld64.lld share
// one format, GNU ld and gold another, and ld.lld and mold a third.
#pragma once

#include "tool/model/image.h"

struct map_section {
    const char *name; // As a view spells it.
    struct span span;
};

// What one input put at an address.
struct map_piece {
    struct span span;
    const char *library; // Its file name. Null for the program's own objects.
};

// The name stays in the map's text, since few of them are ever read.
struct map_symbol {
    uint64_t address;
    struct bytes name;
    const char *library; // Only Apple's format tells, and then also for one that shares its code.
};

struct link_map {
    const char *path;
    enum image_format format;
    const char *output, *architecture; // Only Apple's format tells.
    VECTOR(struct map_section) sections;
    VECTOR(struct map_piece) pieces; // These two are sorted by address.
    VECTOR(struct map_symbol) symbols;
};

struct link_map *read_link_map(const char *path);
struct link_map *parse_link_map(const char *path, struct bytes text);

const struct map_piece *map_piece_at(const struct link_map *map, uint64_t address); // Or null.
// The names of what starts there, without the labels that compilers and linkers make up.
string_vector map_names_at(const struct link_map *map, uint64_t address);
const struct map_symbol *map_symbol_named(const struct link_map *map, uint64_t address,
                                          const char *name); // Or null.
bool map_has_symbol_at(const struct link_map *map, uint64_t address);

// In map_fit.c. How the map differs from the image, or null if it is that image's.
const char *map_misfit(const struct link_map *map, const struct image *image);
