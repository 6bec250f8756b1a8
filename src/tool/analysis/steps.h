// What runs before main: +load methods, and C and C++ initializers.
#pragma once

#include "tool/analysis/owners.h"

enum step_kind { STEP_LOAD, STEP_INITIALIZER, STEP_KIND_COUNT };

struct step_facts {
    enum step_kind kind;
    // A +load by where it stands in the file, as "+[Person(Chat) load]". An initializer's function,
    // demangled, or UNNAMED.
    const char *name;
    struct location image;
    const char *process;
    size_t position;    // Among the steps of its process, from 1.
    bool is_after_main; // Its image is taken to be opened later, as a plug-in is.

    const struct image *file; // The linked image or the object that has the code,
    uint64_t address;         // and where.

    const char *class_name;
    const char *category; // Null for a class's +load.
    const char *origin;   // "Person(Chat)" or "Person": where it was written. Null if unknown.
    const char *symbol;   // Of an initializer. Null if it is unknown.
};
typedef VECTOR(struct step_facts) step_vector;
#define UNNAMED "<unnamed>"

// In running order, one process after another.
step_vector list_steps(struct study *study);
step_vector launch_steps(struct study *study, const struct launch *launch);
step_vector steps_of_kind(step_vector steps, enum step_kind kind);

// Whether the image is a plug-in of an executable, or is loaded only for one.
bool is_opened_later(const struct launch *launch, const struct module *module);

struct step_facts describe_turn(struct study *study, const struct launch *launch, struct turn turn);
step_vector launch_loads(struct study *study, const struct launch *launch);
// The classes and categories that are non-lazy but have no +load, named "Person" or "Person(Chat)".
step_vector list_nonlazy_without_load(struct study *study);

// A +load by where it was written, if that is known. An initializer by its name.
const char *written_name(struct step_facts step);

// The steps of one process, or of one owner in it.
struct share {
    const char *process, *owner;
    size_t counts[STEP_KIND_COUNT];
};
typedef VECTOR(struct share) share_vector;
share_vector shares_by_process(const struct study *study, step_vector steps);
share_vector shares_by_owner(step_vector steps); // Within each process, the largest first.

// The most steps of each kind that one process may have. Negative where there is no limit.
struct budget {
    long limits[STEP_KIND_COUNT];
};
bool has_limit(struct budget budget);
size_t excess(struct share share, struct budget budget, enum step_kind kind);
bool is_over_budget(const struct study *study, step_vector steps, struct budget budget);
// An object of a predicted link that may have steps, but could not be read. Null if there is none.
const struct unread *uncounted_object(const struct study *study);
