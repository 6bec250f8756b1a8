#include "tool/analysis/demangle.h"

#include "tool/support/text.h"

#include <ctype.h>
#include <setjmp.h>
#include <stdlib.h>

#define HAVE_DECL_BASENAME 1 // Or libiberty.h declares it again, differently.
#include <libiberty/demangle.h>

// A short symbol can refer back to its own parts so often that it spells out to gigabytes.
enum { LONGEST_DEMANGLED = 4096 };

struct spelling {
    char text[LONGEST_DEMANGLED];
    size_t length;
    jmp_buf overflow;
};

static void spell(const char *text, size_t length, void *context) {
    struct spelling *spelling = context;
    if (length > LONGEST_DEMANGLED - spelling->length)
        longjmp(spelling->overflow, 1); // The demangler keeps nothing on the heap.
    memcpy(spelling->text + spelling->length, text, length);
    spelling->length += length;
}

static const char *cxx_name(const char *symbol) {
    struct spelling spelling;
    spelling.length = 0;
    if (setjmp(spelling.overflow))
        return symbol;
    if (!cplus_demangle_v3_callback(symbol, DMGL_PARAMS | DMGL_ANSI, spell, &spelling))
        return symbol;
    return arena_copy(spelling.text, spelling.length);
}

// Objective-C sees a Swift class by its name in Swift's old mangling, where a type is a letter for
// its kind, then its context, then its own name. So the letters of all the levels come first:
//
//     _TtCO4Shop7Billing4Cart               Shop.Billing.Cart
//     _TtC4ShopP33_0123...4Cart             the same with a private name's discriminator
//     _TtCE4ShopCSo6UIView5Badge            declared in Shop's extension of UIView
//     _TtCF4Shop3payFT_T_L_4Bill            Shop.pay.Bill, declared in a function
//
// Each function here moves the cursor over what it reads, and gives null if that is malformed.

static const char *read_identifier(const char **cursor) {
    if (!isdigit((unsigned char)**cursor))
        return NULL;
    char *start;
    size_t length = strtoul(*cursor, &start, 10);
    if (!length || strnlen(start, length) < length)
        return NULL;
    *cursor = start + length;
    return arena_copy(start, length);
}

static const char *read_module(const char **cursor, const char *first_module) {
    const char *const abbreviations[][2] = {
        {"s", "Swift"}, {"So", ""}, {"SC", ""}, {"S_", first_module}};
    for (size_t index = 0; index < COUNT_OF(abbreviations); index++) {
        const char *rest = after(*cursor, abbreviations[index][0]);
        if (rest) {
            *cursor = rest;
            return abbreviations[index][1];
        }
    }
    return read_identifier(cursor);
}

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

// A function's signature may be any type. It ends where the last name starts, with "L_" or "L3_".
static const char *read_local_name(const char **cursor) {
    for (const char *at = *cursor; is_name_character(*at); at++) {
        const char *end = *at == 'L' ? at + 1 + strspn(at + 1, "0123456789") : NULL;
        if (!end || *end++ != '_')
            continue;
        const char *name = read_identifier(&end);
        if (name && !is_name_character(*end)) {
            *cursor = end;
            return name;
        }
    }
    return NULL;
}

static const char *read_context(const char **cursor, const char *first_module, unsigned depth) {
    enum { DEEPEST = 32 };
    char kind = **cursor;
    if (depth > DEEPEST || !kind)
        return NULL;
    if (!strchr("CVOE", kind))
        return read_module(cursor, first_module);
    ++*cursor;
    if (kind == 'E') {
        const char *module = read_module(cursor, first_module);
        return module ? read_context(cursor, module, depth + 1) : NULL;
    }
    size_t functions = strspn(*cursor, "FZI");
    *cursor += functions;
    const char *context = read_context(cursor, first_module, depth + 1);
    if (context && functions) {
        const char *function = read_identifier(cursor), *name = read_local_name(cursor);
        return name ? format("%s.%s%s%s", context, function ? function : "", function ? "." : "",
                             name)
                    : NULL;
    }
    if (context && **cursor == 'P') {
        ++*cursor;
        context = read_identifier(cursor) ? context : NULL;
    }
    const char *name = context ? read_identifier(cursor) : NULL;
    return name && *context ? format("%s.%s", context, name) : name;
}

const char *with_swift_names(const char *text) {
    string_vector parts = {0};
    const char *rest = text;
    for (const char *at = text; (at = strstr(at, "_TtC"));) {
        const char *end = at + strlen("_Tt");
        bool starts_word = at == text || !is_name_character(at[-1]);
        const char *name = starts_word ? read_context(&end, NULL, 0) : NULL;
        if (name && !is_name_character(*end)) {
            APPEND(parts, arena_copy(rest, at - rest));
            APPEND(parts, name);
            rest = end;
        }
        at = end;
    }
    if (!parts.count)
        return text;
    APPEND(parts, rest);
    return join(parts, "");
}

const char *demangled(const char *name) {
    return after(name, "_Z") ? cxx_name(name) : with_swift_names(name);
}
