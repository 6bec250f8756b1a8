// On x86-64 the compiler does not mark a claim, so the call itself has to be followed. Only
// instructions that are about to run are read.
#include "runtime/memory/claim.h"

#ifdef __x86_64__

#include <dlfcn.h>
#include <link.h>

#define CLAIMING_FUNCTION(name) \
    { #name, name }
static const struct {
    char name[40];
    id (*function)(id);
} claiming_functions[] = {
    CLAIMING_FUNCTION(objc_retainAutoreleasedReturnValue),
    CLAIMING_FUNCTION(objc_claimAutoreleasedReturnValue),
    CLAIMING_FUNCTION(objc_unsafeClaimAutoreleasedReturnValue),
};

#define ENDBR64 "\xf3\x0f\x1e\xfa"
#define BND_PREFIX "\xf2"
#define CALL_NEAR "\xe8"
#define CALL_THROUGH_SLOT "\xff\x15"
#define JUMP_THROUGH_SLOT "\xff\x25"
#define PUSH_NUMBER "\x68"
#define MOVE_NUMBER_TO_R11 "\x41\xbb"
#define PUSH_R11 "\x41\x53"

// Moves past the bytes, if they come next.
INLINE bool accept(const uint8_t **code, const char *bytes) {
    size_t length = strlen(bytes);
    for (size_t i = 0; i < length; i++)
        if ((*code)[i] != (uint8_t)bytes[i])
            return false;
    *code += length;
    return true;
}

INLINE int32_t read_number(const uint8_t **code) {
    int32_t number;
    memcpy(&number, *code, sizeof number);
    *code += sizeof number;
    return number;
}

// For an instruction that ends in an offset from its own end.
INLINE const void *read_target(const uint8_t *code) {
    int32_t offset = read_number(&code);
    return code + offset;
}

INLINE bool is_move_between_registers(const uint8_t *code) {
    return (code[0] == 0x48 || code[0] == 0x49) && code[1] == 0x89 && code[2] >= 0xc0;
}

enum { NO_RELOCATION = -1 };

struct call {
    const uint8_t *const *slot; // In the GOT. Null if the code is no call through one.
    int32_t relocation;         // The index of the slot's, if the PLT entry gave it, as mold's do.
};

INLINE struct call follow_call(const uint8_t *code) {
    struct call call = {NULL, NO_RELOCATION};
    if (accept(&code, CALL_THROUGH_SLOT)) {
        call.slot = read_target(code);
    } else if (accept(&code, CALL_NEAR)) {
        code = read_target(code);
        accept(&code, ENDBR64);
        if (accept(&code, MOVE_NUMBER_TO_R11))
            call.relocation = read_number(&code);
        accept(&code, BND_PREFIX);
        if (accept(&code, JUMP_THROUGH_SLOT))
            call.slot = read_target(code);
    }
    return call;
}

// Until the loader binds a slot, it leads to code that pushes the index of its relocation.
INLINE int32_t relocation_if_unbound(struct call call, const uint8_t *callee) {
    accept(&callee, ENDBR64);
    if (accept(&callee, PUSH_NUMBER))
        return read_number(&callee);
    return accept(&callee, PUSH_R11) ? call.relocation : NO_RELOCATION;
}

static uintptr_t dynamic_value(const struct link_map *image, int64_t tag) {
    for (const Elf64_Dyn *entry = image->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

// The loader adds the image's base to these entries only where they are writable.
static const void *dynamic_table(const struct link_map *image, int64_t tag) {
    uintptr_t address = dynamic_value(image, tag);
    return (const void *)(address < image->l_addr ? address + image->l_addr : address);
}

// Null if that is not the slot's relocation after all.
static const char *name_to_be_bound(const void *slot, size_t index) {
    struct dl_find_object found;
    if (_dl_find_object((void *)slot, &found) != 0)
        return NULL;
    const struct link_map *image = found.dlfo_link_map;
    if (index >= dynamic_value(image, DT_PLTRELSZ) / sizeof(Elf64_Rela))
        return NULL;
    const Elf64_Rela *relocation = (const Elf64_Rela *)dynamic_table(image, DT_JMPREL) + index;
    if (image->l_addr + relocation->r_offset != (uintptr_t)slot)
        return NULL;
    const Elf64_Sym *symbols = dynamic_table(image, DT_SYMTAB);
    const char *names = dynamic_table(image, DT_STRTAB);
    return names + symbols[ELF64_R_SYM(relocation->r_info)].st_name;
}

NOINLINE static bool will_be_bound_to_claim(const void *slot, size_t relocation) {
    const char *name = name_to_be_bound(slot, relocation);
    for (size_t i = 0; name && i < LENGTH_OF(claiming_functions); i++)
        if (strcmp(name, claiming_functions[i].name) == 0)
            return true;
    return false;
}

bool caller_will_claim(const uint8_t *code) {
    for (int moves = 0; moves < 2 && is_move_between_registers(code); moves++)
        code += 3;
    struct call call = follow_call(code);
    if (!call.slot || (uintptr_t)call.slot % sizeof *call.slot != 0)
        return false;
    const uint8_t *callee = LOAD_RELAXED(*call.slot);
    for (size_t i = 0; i < LENGTH_OF(claiming_functions); i++)
        if (callee == (const void *)claiming_functions[i].function)
            return true;
    int32_t relocation = callee ? relocation_if_unbound(call, callee) : NO_RELOCATION;
    return relocation >= 0 && will_be_bound_to_claim(call.slot, relocation);
}

#endif
