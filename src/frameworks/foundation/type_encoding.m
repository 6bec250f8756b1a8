// Replaces GNUstep's GSTypeEncoding.c, which aborts on the encodings of blocks, and the functions
// that GNU's runtimes have for the purpose.
#include "frameworks/foundation/type_encoding.h"

#include "frameworks/foundation/gnustep/objc/encoding.h"
#include "frameworks/foundation/seam.h"

enum { MAX_NESTING = 200 };
static const size_t max_size = INT_MAX;

// Where a type stands within the one that is being read.
struct place {
    const char *whole;
    int depth;
    bool has_names; // Its structure gives each member's name in quotes.
    size_t offset;
    scalar_visitor visit;
    void *context;
};

static const char *read_type(const char *type, struct place place, struct type_layout *layout);

static OBJC_NORETURN void reject(struct place place, const char *fault) {
    raise_formatted(NSInvalidArgumentException, @"the type encoding '%.200s' %s", place.whole,
                    fault);
}

static size_t round_up(size_t size, size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

const char *skip_qualifiers(const char *type) {
    return type + strspn(type, "rnNoORVA");
}

static const char *read_number(const char *text, struct place place, size_t *number) {
    if (!isdigit((unsigned char)*text))
        reject(place, "lacks a number");
    char *end;
    *number = strtoul(text, &end, 10);
    if (*number > max_size)
        reject(place, "is of a type larger than 2 GiB");
    return end;
}

// `text` starts with `open`. Returns what follows the `close` that matches it.
static const char *skip_enclosed(const char *text, char open, char close, struct place place) {
    for (size_t depth = 1; *++text;) {
        if (*text == close && --depth == 0)
            return text + 1;
        depth += *text == open;
    }
    reject(place, "ends too soon");
}

// After an @ may come a block's signature or a class's name. Where members have names, the quoted
// text is the class's only if no type follows it.
static const char *skip_object_details(const char *text, struct place place) {
    if (*text == '?')
        return text[1] == '<' ? skip_enclosed(text + 1, '<', '>', place) : text + 1;
    if (*text != '"')
        return text;
    const char *end = skip_enclosed(text, '"', '"', place);
    return !place.has_names || strchr("\"})", *end) ? end : text;
}

// A structure's tag may be a C++ name with anything in its angle brackets.
static const char *skip_tag(const char *text, char close, struct place place) {
    while (*text != '=' && *text != close) {
        if (!*text)
            reject(place, "ends too soon");
        text = *text == '<' ? skip_enclosed(text, '<', '>', place) : text + 1;
    }
    return text + (*text == '=');
}

// The encoding leaves out a bit field's declared type, so it is taken to be the usual one.
static const char *read_bit_field(const char *type, struct place place, size_t *bit,
                                  struct type_layout *unit) {
    size_t width;
    type = read_number(type + 1, place, &width);
    unit->size = unit->alignment = width > 32 ? 8 : 4;
    size_t unit_bits = unit->size * CHAR_BIT;
    if (!width || *bit % unit_bits + width > unit_bits)
        *bit = round_up(*bit, unit_bits);
    if (place.visit && width)
        place.visit('I', place.offset + *bit / unit_bits * unit->size, unit->size, place.context);
    *bit += width;
    return type;
}

// Reads a member that starts no earlier than `*bit`, and moves that to its end.
static const char *read_member(const char *type, struct place place, size_t *bit,
                               struct type_layout *member) {
    if (*type == 'b')
        return read_bit_field(type, place, bit, member);
    // Its offset depends on its alignment, so it is measured before it is visited.
    struct place unvisited = place;
    unvisited.visit = NULL;
    const char *end = read_type(type, unvisited, member);
    size_t offset = round_up(round_up(*bit, CHAR_BIT) / CHAR_BIT, member->alignment);
    place.offset += offset;
    if (place.visit)
        read_type(type, place, member);
    *bit = (offset + member->size) * CHAR_BIT;
    return end;
}

static const char *read_members(const char *type, struct place place, struct type_layout *layout) {
    bool is_union = *type == '(';
    char close = is_union ? ')' : '}';
    size_t end_bit = 0;
    layout->alignment = 1;
    type = skip_tag(type + 1, close, place);
    place.has_names = *type == '"';
    while (*type != close) {
        if (*type == '"')
            type = skip_enclosed(type, '"', '"', place);
        size_t bit = is_union ? 0 : end_bit;
        struct type_layout member;
        type = read_member(type, place, &bit, &member);
        end_bit = MAX(end_bit, bit);
        layout->alignment = MAX(layout->alignment, member.alignment);
    }
    layout->size = round_up(round_up(end_bit, CHAR_BIT) / CHAR_BIT, layout->alignment);
    return type + 1;
}

static const char *read_elements(const char *type, size_t count, struct place place,
                                 struct type_layout *layout) {
    struct place unvisited = place;
    unvisited.visit = NULL;
    const char *end = read_type(type, unvisited, layout);
    for (size_t i = 0; place.visit && layout->size && i < count; i++) {
        read_type(type, place, layout);
        place.offset += layout->size;
    }
    layout->size *= count;
    return end;
}

// As in Apple's encodings, l is 32 bits wide: clang writes q for a long.
static size_t scalar_size(char code, struct place place) {
    static const char *const codes_by_size[] = {"cCB", "sS", "iIlLf", "qQd*%@#:^?", "tTD"};
    if (!code)
        reject(place, "ends too soon");
    for (size_t i = 0; i < sizeof codes_by_size / sizeof *codes_by_size; i++)
        if (strchr(codes_by_size[i], code))
            return (size_t)1 << i;
    reject(place, "has an unknown type");
}

static const char *skip_pointee(const char *type, struct place place) {
    struct type_layout ignored;
    place.visit = NULL;
    return read_type(type, place, &ignored);
}

static const char *read_type(const char *type, struct place place, struct type_layout *layout) {
    if (++place.depth > MAX_NESTING)
        reject(place, "is nested more than 200 deep");
    type = skip_qualifiers(type);
    char code = *type;
    if (code == 'v') {
        *layout = (struct type_layout){.size = 0, .alignment = 1};
        type++;
    } else if (code == '{' || code == '(') {
        type = read_members(type, place, layout);
    } else if (code == 'j') {
        type = read_elements(type + 1, 2, place, layout);
    } else if (code == '[') {
        size_t count;
        type = read_number(type + 1, place, &count);
        type = read_elements(type, count, place, layout);
        if (*type++ != ']')
            reject(place, "has an array with no end");
    } else {
        layout->size = layout->alignment = scalar_size(code, place);
        if (place.visit)
            place.visit(code, place.offset, layout->size, place.context);
        type++;
        if (code == '@')
            type = skip_object_details(type, place);
        else if (code == '^')
            type = skip_pointee(type, place);
    }
    if (layout->size > max_size)
        reject(place, "is of a type larger than 2 GiB");
    return type;
}

const char *measure_type(const char *type, struct type_layout *layout) {
    return read_type(type, (struct place){.whole = type}, layout);
}

void visit_scalars(const char *type, scalar_visitor visit, void *context) {
    struct type_layout ignored;
    read_type(type, (struct place){.whole = type, .visit = visit, .context = context}, &ignored);
}

// ---- GNU's functions

int objc_sizeof_type(const char *type) {
    struct type_layout layout;
    measure_type(type, &layout);
    return (int)layout.size;
}

int objc_alignof_type(const char *type) {
    struct type_layout layout;
    measure_type(type, &layout);
    return (int)layout.alignment;
}

const char *objc_skip_typespec(const char *type) {
    struct type_layout ignored;
    return measure_type(type, &ignored);
}

const char *objc_skip_type_qualifiers(const char *type) {
    return skip_qualifiers(type);
}

void objc_layout_structure(const char *type, struct objc_struct_layout *layout) {
    *layout = (struct objc_struct_layout){
        .next = skip_tag(type + 1, '}', (struct place){.whole = type}),
    };
}

BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout) {
    if (*layout->next == '}')
        return NO;
    struct place place = {.whole = layout->next, .has_names = *layout->next == '"'};
    layout->member = place.has_names ? skip_enclosed(layout->next, '"', '"', place) : layout->next;
    struct type_layout member;
    layout->next = read_type(layout->member, place, &member);
    layout->alignment = member.alignment;
    layout->offset = round_up(layout->end, member.alignment);
    layout->end = layout->offset + member.size;
    return YES;
}

void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned *offset,
                                    unsigned *alignment, const char **type) {
    if (offset)
        *offset = (unsigned)layout->offset;
    if (alignment)
        *alignment = (unsigned)layout->alignment;
    if (type)
        *type = layout->member;
}
