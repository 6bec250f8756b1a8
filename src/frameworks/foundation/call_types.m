// libffi knows no unions, arrays or bit fields. So an aggregate is described to it as a plain
// structure of the same size and alignment that the processor's rules would pass in the same way.
#include "frameworks/foundation/call_types.h"

#include "frameworks/foundation/seam.h"
#include "frameworks/foundation/type_encoding.h"

enum {
    WORD = 8,
    MAX_IN_WORDS = 2 * WORD, // A larger aggregate goes in memory, unless on aarch64 it has
    MAX_FLOATS = 4,          // only so many floating-point numbers, all of one type.
    MIXED = -1,
};

struct aggregate {
    ffi_type type;
    ffi_type *elements[MAX_FLOATS + 1];
};

struct contents {
    int only_code; // The type of every scalar, or MIXED.
    bool word_has_integer[MAX_IN_WORDS / WORD];
};

static ffi_type *scalar_type(int code) {
    static const struct {
        const char *codes;
        ffi_type *type;
    } scalars[] = {
        {"v", &ffi_type_void},          {"c", &ffi_type_sint8},  {"CB", &ffi_type_uint8},
        {"s", &ffi_type_sint16},        {"S", &ffi_type_uint16}, {"il", &ffi_type_sint32},
        {"IL", &ffi_type_uint32},       {"q", &ffi_type_sint64}, {"Q", &ffi_type_uint64},
        {"f", &ffi_type_float},         {"d", &ffi_type_double}, {"D", &ffi_type_longdouble},
        {"*%@#:^?", &ffi_type_pointer},
    };
    for (size_t i = 0; i < sizeof scalars / sizeof *scalars; i++)
        if (strchr(scalars[i].codes, code))
            return scalars[i].type;
    return NULL;
}

static bool is_floating(int code) {
    return code == 'f' || code == 'd' || code == 'D';
}

static void note_scalar(char code, size_t offset, size_t size, void *context) {
    struct contents *contents = context;
    contents->only_code = !contents->only_code || contents->only_code == code ? code : MIXED;
    for (size_t byte = offset; byte < offset + size && byte < MAX_IN_WORDS; byte++)
        contents->word_has_integer[byte / WORD] |= !is_floating(code);
}

#ifdef __x86_64__

// Each word goes in an integer register if any integer is in it, and else in a vector register.
static ffi_type *choose_elements(struct aggregate *aggregate, struct contents contents) {
    size_t size = aggregate->type.size;
    // libffi 3.4 would return a structure that holds just a long double in the wrong registers.
    if (contents.only_code == 'D' && size == sizeof(long double))
        return &ffi_type_longdouble;
    // It also sorts the words of anything up to 32 bytes, and an integer among them means memory.
    bool in_memory = size > MAX_IN_WORDS;
    for (size_t word = 0; word * WORD < MIN(size, MAX_FLOATS * WORD); word++)
        aggregate->elements[word] =
            in_memory || contents.word_has_integer[word] ? &ffi_type_uint64 : &ffi_type_double;
    return &aggregate->type;
}

int argument_to_split(const ffi_cif *interface) {
    enum { INTEGER_REGISTERS = 6, VECTOR_REGISTERS = 8 };
    unsigned integers = is_returned_in_memory(interface->rtype), vectors = 0;
    for (unsigned i = 0; i < interface->nargs; i++) {
        ffi_type *type = interface->arg_types[i], *alone[] = {type, NULL};
        if (type->size > MAX_IN_WORDS || type == &ffi_type_longdouble)
            continue;
        ffi_type **words = type->type == FFI_TYPE_STRUCT ? type->elements : alone;
        unsigned more_vectors = 0, count = 0;
        for (; words[count]; count++)
            more_vectors += words[count] == &ffi_type_double || words[count] == &ffi_type_float;
        unsigned more_integers = count - more_vectors;
        if (integers + more_integers > INTEGER_REGISTERS ||
            vectors + more_vectors > VECTOR_REGISTERS)
            continue;
        if (integers == INTEGER_REGISTERS - 1 && count == 2 && words[0] == &ffi_type_uint64)
            return (int)i;
        integers += more_integers;
        vectors += more_vectors;
    }
    return -1;
}

bool is_returned_in_memory(const ffi_type *type) {
    return type->type == FFI_TYPE_STRUCT && type->size > MAX_IN_WORDS;
}

#else

static ffi_type *choose_elements(struct aggregate *aggregate, struct contents contents) {
    aggregate->elements[0] = &ffi_type_uint64;
    if (is_floating(contents.only_code)) {
        ffi_type *element = scalar_type(contents.only_code);
        size_t count = aggregate->type.size / element->size;
        for (size_t i = 0; count <= MAX_FLOATS && i < count; i++)
            aggregate->elements[i] = element;
    }
    return &aggregate->type;
}

int argument_to_split(const ffi_cif *interface) {
    return -1;
}

// The address has a register of its own, and so changes nothing for a send.
bool is_returned_in_memory(const ffi_type *type) {
    return false;
}

#endif

ffi_type *call_type(const char *type) {
    type = skip_qualifiers(type);
    ffi_type *scalar = scalar_type(*type);
    if (scalar)
        return scalar;
    if (!strncmp(type, "jD", 2))
        return &ffi_type_complex_longdouble;

    struct type_layout layout;
    measure_type(type, &layout);
    if (!layout.size)
        return &ffi_type_void;
    struct contents contents = {0};
    if (layout.size <= MAX_FLOATS * sizeof(long double))
        visit_scalars(type, note_scalar, &contents);
    struct aggregate *aggregate = allocate_zeroed(sizeof *aggregate);
    aggregate->type = (ffi_type){layout.size, (unsigned short)layout.alignment, FFI_TYPE_STRUCT,
                                 aggregate->elements};
    ffi_type *chosen = choose_elements(aggregate, contents);
    if (chosen != &aggregate->type)
        free(aggregate);
    return chosen;
}
