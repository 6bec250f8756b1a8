// The code of one process: a unit for each file, and the names by which units reach one another.
//
// The plan of this folder:
//   references   finds, without decoding, the users of an import, a selector or a function
//   listing      decodes one function into operations, and graph cuts them into blocks
//   flow         gives each argument of each call as an expression over the function's inputs
//   meaning      says what such an expression is, such as a class, given who called the function
//   known_calls  with collections and fields, knows what Foundation, literals and objects hold
//   choices      tries each caller and each branch that the meaning depends on
//   replacement  puts those together for the calls that replace a method
//   reach        follows calls forward from a +load or an initializer
#pragma once

#include "tool/code/operation.h"
#include "tool/model/image.h"
#include "tool/support/map.h"

// Limits. docs/swizzles.md states them.
enum {
    MAX_FUNCTION_SIZE = 512 << 10,
    MAX_CALL_DEPTH = 16,
    MAX_STEPS_FOR_A_CALL = 1000000,
    MAX_LOOP_TURNS = 1024,
};

enum { BLOCK_CODE_OFFSET = 16 };
#define SEND_STUB_PREFIX "objc_msgSend$"

enum code_limit { LIMIT_FUNCTION_SIZE, LIMIT_CALL_DEPTH, LIMIT_WORK };

struct code_place {
    struct unit *unit; // Null for no place.
    uint64_t address;
};
typedef VECTOR(struct code_place) place_vector;

static inline bool same_place(struct code_place a, struct code_place b) {
    return a.unit == b.unit && a.address == b.address;
}

struct reached_limit {
    enum code_limit limit;
    struct code_place function;
};

struct unit {
    struct scope *scope;
    size_t index; // In its scope.
    const struct image *image;
    struct view *view;
    const struct instruction_set *instructions;

    // By address, and filled as they are needed.
    struct table functions, fragments, classes, methods, exported_names;
    struct references *references;
};
typedef VECTOR(struct unit *) unit_vector;

struct scope {
    unit_vector units;
    void (*list_system_selectors)(struct table *selectors); // Called when they are first needed.
    VECTOR(struct reached_limit) limits;
    struct table limited;              // The functions in `limits`.
    uint64_t work_left;                // In steps, in proportion to the size of the code.
    unsigned nesting;                  // Of evaluations.
    operation_vector decoded, listing; // Scratch, for one function at a time.

    bool has_symbols, has_classes, has_selectors;
    struct table results;                     // By call: what known_calls.c takes it for.
    struct table exports, importers;          // By symbol.
    struct table classes, subclassed, fields; // By class name.
    struct table implementations, selector_senders, system_selectors; // By selector.
};

// Null if the image's processor is not one whose code can be read. Units come in launch order.
struct unit *add_unit(struct scope *scope, const struct image *image);

void note_limit(struct code_place function, enum code_limit limit);
// Counts work against the scope's budget. False once that is spent.
bool spend(struct code_place function, uint64_t steps);

bool is_code(struct code_place place);
// The function that holds the place, as far as the file says where functions start.
struct span function_around(struct code_place place);

// The pointer at an address, as an operand. Null is the number 0; junk is unknown.
struct operand pointer_at(struct unit *unit, uint64_t address);
bool is_block_literal(struct unit *unit, uint64_t address);
// Whether the program may change what is there, unlike its constants and the runtime's references.
bool is_variable(struct code_place place);

struct code_place find_export(struct scope *scope, const char *symbol);
const char *exported_name(struct code_place place);
unit_vector importers_of(struct scope *scope, const char *symbol);
// The units that have a reference to the selector.
unit_vector senders_of(struct scope *scope, const char *selector);
typedef void selector_visitor(const char *selector, void *context);
void visit_selectors(const struct image *image, selector_visitor *visit, void *context);
// Whether a well-known class of the system has it.
bool is_system_selector(struct scope *scope, const char *selector);
bool is_selector_reference(struct code_place place);
