// Whose code is this, what is it called, and where was it written? A linked file alone says little,
// so the answers also draw on the evidence that was given with it: link maps, debug information
// and static libraries.
#pragma once

#include "tool/analysis/study.h"

struct location {
    // A linked image, or the object that a predicted one would take the code from.
    const char *path, *name;
    const char *archive; // The path of the one that holds the object, if any.
    const char *owner;   // The static library that it came from, if known; otherwise `name`.
    const char *source;  // The source file, if debug information tells.
    unsigned line;
    bool is_object;
};

// These fail, naming the file, unless it belongs to an image of the study.
void use_link_map(struct study *study, const char *path);
void use_debug_information(struct study *study, const char *path);

struct location location_of(const struct image *image); // For the image as a whole.

// Each of these takes an address in a linked image or an object, never in a predicted image.
struct location locate(struct study *study, const struct image *image, uint64_t address);
// Prefer this for a method, whose code a linker may have shared with another owner's identical one.
// `symbol` is its likely name, as in "+[Person(Chat) load]".
struct location locate_method(struct study *study, const struct image *image,
                              const struct method_def *method, const char *symbol);
// The symbol of the function that starts there, and the same demangled. Null if nothing tells.
const char *symbol_at(struct study *study, const struct image *image, uint64_t address);
const char *name_at(struct study *study, const struct image *image, uint64_t address);

// A method's symbol, such as "-[Person(Chat) greet]", taken apart.
struct method_symbol {
    enum side side;
    const char *class_name, *selector;
    const char *category; // Or ORIGIN_CLASS.
};
bool parse_method_symbol(const char *symbol, struct method_symbol *parts);

// As `origin` in struct method_def, but drawing on the evidence too.
const char *origin_of(struct study *study, const struct image *image, const char *class_name,
                      const struct method_def *method);

// Loose objects are all the program's own, whatever their names.
bool same_owner(struct location a, struct location b);
